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
	delta  []byte // pairs of varints: how many words to skip, and the next word XOR the base's
	length int
	uses   int // how many different deltas the base has served
}

// rebaseAfter is how many deltas a base serves before the state has drifted too far from it.
const rebaseAfter = 64

func wordsOf[T any](list []T) []uint32 {
	return unsafe.Slice((*uint32)(unsafe.Pointer(unsafe.SliceData(list))), len(list)*int(unsafe.Sizeof(*new(T)))/4)
}

// pack needs a T with no pointers, aligned to at least four bytes. scratch is reused between calls.
func pack[T any](list []T, earlier packed[T], scratch *[]byte) packed[T] {
	words := wordsOf(list)
	if earlier.base == nil || earlier.uses >= rebaseAfter {
		return packed[T]{base: append([]uint32{}, words...), length: len(list)}
	}
	delta, skipped := (*scratch)[:0], uint64(0)
	for i, word := range words {
		if i < len(earlier.base) {
			word ^= earlier.base[i]
		}
		if skipped++; word != 0 {
			delta, skipped = binary.AppendUvarint(binary.AppendUvarint(delta, skipped-1), uint64(word)), 0
		}
	}
	if *scratch = delta; len(list) == earlier.length && slices.Equal(delta, earlier.delta) {
		return earlier
	}
	return packed[T]{earlier.base, slices.Clone(delta), len(list), earlier.uses + 1}
}

// unpackInto reuses the list's array if it is large enough.
func (p packed[T]) unpackInto(list []T) []T {
	list = slices.Grow(list[:0], p.length)[:p.length]
	words := wordsOf(list)
	clear(words[copy(words, p.base):])
	for at, delta := 0, p.delta; len(delta) > 0; at++ {
		skipped, n := binary.Uvarint(delta)
		word, m := binary.Uvarint(delta[n:])
		at, delta = at+int(skipped), delta[n+m:]
		words[at] ^= uint32(word)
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
	return len(list) * int(unsafe.Sizeof(*new(T)))
}

// pieces is a list of anything, cut up so that states can share the parts that did not change.
type pieces[T comparable] [][]T

const pieceLength = 8

func cut[T comparable](list []T, earlier pieces[T]) pieces[T] {
	if len(list) == 0 {
		return nil
	}
	parts, count := earlier, (len(list)+pieceLength-1)/pieceLength
	shared := len(earlier) == count
	if !shared {
		parts = make(pieces[T], count)
		copy(parts, earlier)
	}
	for i := range count {
		if part := list[i*pieceLength : min((i+1)*pieceLength, len(list))]; !slices.Equal(part, parts[i]) {
			if shared {
				parts, shared = slices.Clone(earlier), false
			}
			parts[i] = slices.Clone(part)
		}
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
	for i := 0; bytes > 0 && i < len(p); i++ {
		var before []T
		if i < len(earlier) {
			before = earlier[i]
		}
		bytes += bytesUnlessShared(p[i], before)
	}
	return bytes
}
