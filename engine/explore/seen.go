package explore

import (
	"math/bits"
	"sync/atomic"
	"unsafe"
)

// seenSet is a set of hashes to which several goroutines can add at once. It grows only when it is told to.
type seenSet struct{ slots []atomic.Uint64 }

// add reports whether a hash is new. There must be room for it.
func (s *seenSet) add(hash uint64) bool {
	hash = max(hash, 1) // 0 marks an empty slot.
	mask := uint64(len(s.slots) - 1)
	for at := hash & mask; ; {
		switch held := s.slots[at].Load(); {
		case held == hash:
			return false
		case held != 0:
			at = (at + 1) & mask
		case s.slots[at].CompareAndSwap(0, hash):
			return true
		}
	}
}

// reserve makes room for so many hashes in all. Nothing else may use the set in the meantime.
func (s *seenSet) reserve(count int) {
	if count*3 <= len(s.slots)*2 {
		return
	}
	old := s.slots
	s.slots = make([]atomic.Uint64, 1<<bits.Len(uint(count*2)))
	for i := range old {
		if hash := old[i].Load(); hash != 0 {
			s.add(hash)
		}
	}
}

func (s *seenSet) bytes() int { return len(s.slots) * int(unsafe.Sizeof(atomic.Uint64{})) }
