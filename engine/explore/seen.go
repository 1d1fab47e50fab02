package explore

import (
	"math/bits"
	"sync/atomic"
	"unsafe"
)

// seenSet is a set of hashes to which several goroutines can add at once. It grows only when it is told to.
type seenSet struct{ slots []uint64 }

// add reports whether a hash is new. There must be room for it.
func (s *seenSet) add(hash uint64) bool {
	hash = max(hash, 1) // 0 marks an empty slot.
	mask := uint64(len(s.slots) - 1)
	for at := hash & mask; ; {
		switch held := atomic.LoadUint64(&s.slots[at]); {
		case held == hash:
			return false
		case held != 0:
			at = (at + 1) & mask
		case atomic.CompareAndSwapUint64(&s.slots[at], 0, hash):
			return true
		}
	}
}

// reserve makes room for so many hashes in all. Nothing else may use the set in the meantime.
func (s *seenSet) reserve(count int) {
	if count*3 <= len(s.slots)*2 {
		return
	}
	slots := make([]uint64, 1<<bits.Len(uint(count*2)))
	clear(slots) // The system then gives each page at once, and not first one for reading.
	mask := uint64(len(slots) - 1)
	for _, hash := range s.slots {
		if hash == 0 {
			continue
		}
		at := hash & mask
		for slots[at] != 0 {
			at = (at + 1) & mask
		}
		slots[at] = hash
	}
	s.slots = slots
}

func (s *seenSet) bytes() int { return len(s.slots) * int(unsafe.Sizeof(uint64(0))) }
