package engine

import (
	"encoding/binary"
	"slices"
	"unsafe"
)

// A long run keeps thousands of states, most of each like the one before. These two forms of list
// store little more than what differs.

// packed is a list of plain data, kept as its differences from a base that many states share.
type packed[T any] struct {
	base   []uint32
	delta  []byte // It holds pairs of varints: how many words to skip, and the next word XOR the base's.
	length int
	uses   int // The base has served this many different deltas.
}

// rebaseAfter is how many deltas a base serves before the state has drifted too far from it.
const rebaseAfter = 64

// bytesOf returns how much memory the items of a list take.
func bytesOf[T any](list []T) int {
	var item T
	return len(list) * int(unsafe.Sizeof(item))
}

// withLength returns a list whose items may hold anything. It reuses the given list's array if that is large enough.
func withLength[T any](list []T, length int) []T { return slices.Grow(list[:0], length)[:length] }

// wordsOf returns the memory of a list as words.
func wordsOf[T any](list []T) []uint32 {
	const wordBytes = 4
	return unsafe.Slice((*uint32)(unsafe.Pointer(unsafe.SliceData(list))), bytesOf(list)/wordBytes)
}

// pack needs a T with no pointers, aligned to at least four bytes. scratch is reused between calls.
func pack[T any](list []T, earlier packed[T], scratch *[]byte) packed[T] {
	words := wordsOf(list)
	if earlier.base == nil || earlier.uses >= rebaseAfter {
		return packed[T]{base: append([]uint32{}, words...), length: len(list)}
	}
	delta := appendDelta((*scratch)[:0], words, earlier.base)
	*scratch = delta
	if len(list) == earlier.length && slices.Equal(delta, earlier.delta) {
		if len(delta) > len(words)/2 { // The state has settled far from its base, and a new base is quicker to compare with.
			return pack(list, packed[T]{}, scratch)
		}
		return earlier
	}
	return packed[T]{base: earlier.base, delta: slices.Clone(delta), length: len(list), uses: earlier.uses + 1}
}

// blockWords is how many words appendDelta compares at once.
const blockWords = 64

// appendDelta adds the differences of some words from a base, which counts as zeros past its end.
func appendDelta(delta []byte, words, base []uint32) []byte {
	next := 0 // This is the word after the last that differed.
	for start := 0; start < len(words); start += blockWords {
		block := words[start:min(start+blockWords, len(words))]
		before := base[min(start, len(base)):]
		if len(block) == blockWords && len(before) >= blockWords && *(*[blockWords]uint32)(block) == *(*[blockWords]uint32)(before) {
			continue
		}
		for i, word := range block {
			if i < len(before) {
				word ^= before[i]
			}
			if word != 0 {
				delta = binary.AppendUvarint(delta, uint64(start+i-next))
				delta = binary.AppendUvarint(delta, uint64(word))
				next = start + i + 1
			}
		}
	}
	return delta
}

// applyDelta turns a copy of a base into the words of which appendDelta gave the differences.
func applyDelta(words []uint32, delta []byte) {
	for next := 0; len(delta) > 0; next++ {
		skipped, size := binary.Uvarint(delta)
		delta = delta[size:]
		word, size := binary.Uvarint(delta)
		delta = delta[size:]
		next += int(skipped)
		words[next] ^= uint32(word)
	}
}

// unpackInto reuses the list's array if it is large enough.
func (p packed[T]) unpackInto(list []T) []T {
	list = withLength(list, p.length)
	words := wordsOf(list)
	copied := copy(words, p.base)
	clear(words[copied:])
	applyDelta(words, p.delta)
	return list
}

func (p packed[T]) bytesBeyond(earlier packed[T]) int {
	return bytesUnlessShared(p.base, earlier.base) + bytesUnlessShared(p.delta, earlier.delta)
}

func bytesUnlessShared[T any](list, earlier []T) int {
	if unsafe.SliceData(list) == unsafe.SliceData(earlier) {
		return 0
	}
	return bytesOf(list)
}

// pieces is a list of anything, cut up so that states can share the parts that did not change.
type pieces[T comparable] [][]T

const pieceLength = 8

// cut returns a list in pieces. It shares those that are the same in an earlier list, and if all are, that list.
func cut[T comparable](list []T, earlier pieces[T]) pieces[T] {
	if len(list) == 0 {
		return nil
	}
	count := (len(list) + pieceLength - 1) / pieceLength
	parts := earlier
	shared := len(earlier) == count
	if !shared {
		parts = make(pieces[T], count)
		copy(parts, earlier)
	}
	for i := range count {
		part := list[i*pieceLength : min((i+1)*pieceLength, len(list))]
		if slices.Equal(part, parts[i]) {
			continue
		}
		if shared {
			parts = slices.Clone(earlier)
			shared = false
		}
		parts[i] = slices.Clone(part)
	}
	return parts
}

func (p pieces[T]) joinInto(list []T) []T {
	list = list[:0]
	for _, part := range p {
		list = append(list, part...)
	}
	return list
}

func (p pieces[T]) bytesBeyond(earlier pieces[T]) int {
	bytes := bytesUnlessShared(p, earlier)
	if bytes == 0 {
		return 0
	}
	for i := range p {
		var before []T
		if i < len(earlier) {
			before = earlier[i]
		}
		bytes += bytesUnlessShared(p[i], before)
	}
	return bytes
}
