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
	delta := (*scratch)[:0]
	var skipped uint64
	for i := 0; i < len(words); i++ {
		if i%blockWords == 0 && isSameBlock(words[i:], earlier.base[min(i, len(earlier.base)):]) {
			skipped += blockWords
			i += blockWords - 1
			continue
		}
		word := words[i]
		if i < len(earlier.base) {
			word ^= earlier.base[i]
		}
		if word == 0 {
			skipped++
			continue
		}
		delta = binary.AppendUvarint(delta, skipped)
		delta = binary.AppendUvarint(delta, uint64(word))
		skipped = 0
	}
	*scratch = delta
	if len(list) == earlier.length && slices.Equal(delta, earlier.delta) {
		if len(delta) > len(words)/2 { // The state has settled far from its base, and a new base is quicker to compare with.
			return pack(list, packed[T]{}, scratch)
		}
		return earlier
	}
	return packed[T]{base: earlier.base, delta: slices.Clone(delta), length: len(list), uses: earlier.uses + 1}
}

// blockWords is how many words pack compares at once.
const blockWords = 64

// isSameBlock reports whether two lists begin with the same whole block.
func isSameBlock(a, b []uint32) bool {
	return len(a) >= blockWords && len(b) >= blockWords && *(*[blockWords]uint32)(a) == *(*[blockWords]uint32)(b)
}

// unpackInto reuses the list's array if it is large enough.
func (p packed[T]) unpackInto(list []T) []T {
	list = slices.Grow(list[:0], p.length)[:p.length]
	words := wordsOf(list)
	copied := copy(words, p.base)
	clear(words[copied:])
	at := 0
	for delta := p.delta; len(delta) > 0; {
		skipped, size := binary.Uvarint(delta)
		delta = delta[size:]
		word, size := binary.Uvarint(delta)
		delta = delta[size:]
		at += int(skipped)
		words[at] ^= uint32(word)
		at++
	}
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
