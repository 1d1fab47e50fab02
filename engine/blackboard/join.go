package blackboard

import "unsafe"

// textArrays holds the arrays of the long texts that a board has built lately, by where they begin. Each text that has been
// handed out is a beginning of one, and no byte that a text has ever changes.
type textArrays map[*byte][]byte

const (
	shortText     = 256
	mostTextArray = 64
)

// Join returns one text followed by another. A script that adds to a text on each tick would otherwise copy all of it
// each time, and the log and the snapshots would keep the copies. Here they all share one array.
func (b *Board) Join(first, second string) string {
	if len(first) < shortText {
		return first + second
	}
	length := len(first) + len(second)
	start := unsafe.StringData(first)
	array := b.texts[start]
	switch {
	case len(array) >= length && string(array[len(first):length]) == second: // A replay has come this way before.
		return unsafe.String(start, length)
	case len(array) == len(first) && cap(array) >= length:
		array = append(array, second...)
	default:
		// A text that has grown once is likely to grow again.
		room := length
		if len(array) == len(first) {
			room *= 2
			delete(b.texts, start)
		}
		array = append(append(make([]byte, 0, room), first...), second...)
	}
	if len(b.texts) == mostTextArray || b.texts == nil {
		b.texts = textArrays{}
	}
	b.texts[&array[0]] = array
	return unsafe.String(&array[0], length)
}
