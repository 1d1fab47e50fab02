package engine

import (
	"encoding/binary"
	"hash/maphash"
	"slices"
	"unsafe"

	"bttui/engine/blackboard"
	"bttui/engine/value"
)

// Fingerprinter hashes states so that two which will behave alike hash alike, although the clock and the
// counts of writes differ. It sees the time left and not the time, and "changed" and not how often.
type Fingerprinter struct {
	// Token reports whether a value is one of which nothing matters but which others it equals, and if so
	// whether writing it again now would give the same. It may be nil.
	Token func(v value.Value, now Time) (isToken, fresh bool)

	// Unread holds the entries that make no difference.
	Unread map[blackboard.Slot]bool
	// Coarse holds the entries of which only a class of the value makes a difference. Each function numbers the classes.
	Coarse map[blackboard.Slot]func(value.Value) uint64

	seed   maphash.Seed
	bytes  []byte
	tokens []value.Value
	timers []Timer
	mocks  map[*Mock]uint64
}

// NewFingerprinter returns one whose hashes can be compared with each other only.
func NewFingerprinter() *Fingerprinter {
	return &Fingerprinter{seed: maphash.MakeSeed(), mocks: map[*Mock]uint64{}}
}

// Of hashes a machine's state together with some further numbers. A pending wake-up is left out.
func (f *Fingerprinter) Of(m *Machine, further ...uint64) uint64 {
	f.bytes = f.bytes[:0]
	f.tokens = f.tokens[:0]
	f.add(further...)
	f.addNodes(m)
	f.addTimers(m)
	if len(m.kept) > 0 {
		f.addKept(m)
	}
	f.addBoard(m)
	return maphash.Bytes(f.seed, f.bytes)
}

func (f *Fingerprinter) addNodes(m *Machine) {
	for _, n := range m.nodes {
		// A status takes three bits, so one byte holds both and the mark.
		f.bytes = append(f.bytes, byte(n.status)|byte(n.forced)<<3|bit(n.marked)<<7)
		if n.mock != 0 {
			f.addMock(mockStateOf(n), m.now)
		}
		if n.spec.Kind.memory.words > 0 && (n.mock == 0 || mockStateOf(n).displaces) {
			f.addMemory(n)
		}
	}
}

// addKept leaves out the values of a leaf that will replace them on its next tick, because it has been reset.
func (f *Fingerprinter) addKept(m *Machine) {
	for _, n := range m.nodes {
		if len(n.kept) == 0 {
			continue
		}
		kind := n.spec.Kind
		if n.status == Idle && kind.Traits.Timing.StartsOverOnReset && kind.Category.IsLeaf() && kind.Construct == nil {
			continue
		}
		for _, kept := range n.kept {
			f.addValue(kept, m.now)
		}
	}
}

func (f *Fingerprinter) addTimers(m *Machine) {
	f.timers = append(f.timers[:0], m.timers...)
	slices.SortFunc(f.timers, compareTimers)
	for _, timer := range f.timers {
		f.add(uint64(timer.Node), uint64(timer.Due-m.now))
	}
}

func (f *Fingerprinter) addBoard(m *Machine) {
	entries, addedKeys := m.board.Contents()
	for i := range entries {
		if f.Unread[blackboard.Slot(i)] {
			continue
		}
		entry := &entries[i]
		if classOf := f.Coarse[blackboard.Slot(i)]; classOf != nil {
			f.add(classOf(entry.Value))
			continue
		}
		byUser := entry.Written.Author == blackboard.User
		f.bytes = append(f.bytes, byte(entry.Declared), bit(entry.Exists)|bit(byUser)<<1|byte(entry.Holder)<<2)
		f.addValue(entry.Value, m.now)
	}
	for _, key := range addedKeys {
		f.add(maphash.Comparable(f.seed, key))
	}
}

func bit(on bool) byte {
	if on {
		return 1
	}
	return 0
}

func (f *Fingerprinter) add(numbers ...uint64) {
	for _, number := range numbers {
		f.bytes = binary.AppendUvarint(f.bytes, number)
	}
}

// Each value begins with one of these numbers, so that two sorts of value cannot give the same bytes.
const (
	emptyValue = iota
	plainValue
	oldToken
	freshToken
)

func (f *Fingerprinter) addValue(v value.Value, now Time) {
	if v.Empty() {
		f.add(emptyValue)
		return
	}
	if f.Token != nil {
		if isToken, fresh := f.Token(v, now); isToken {
			f.addToken(v, fresh)
			return
		}
	}
	f.add(plainValue, maphash.Comparable(f.seed, v))
}

// addToken numbers the tokens of a state in the order in which it meets them.
func (f *Fingerprinter) addToken(token value.Value, fresh bool) {
	if !slices.Contains(f.tokens, token) {
		f.tokens = append(f.tokens, token)
	}
	number := uint64(slices.Index(f.tokens, token))
	if fresh {
		f.add(freshToken, number)
	} else {
		f.add(oldToken, number)
	}
}

func (f *Fingerprinter) addMock(s *mockState, now Time) {
	if s.mock.Asks() {
		f.add(0)
		return
	}
	if f.mocks[s.mock] == 0 {
		f.mocks[s.mock] = uint64(len(f.mocks) + 1)
	}
	f.add(f.mocks[s.mock], uint64(s.started), uint64(s.againLeft), uint64(bit(s.active)))
	if s.active {
		f.add(uint64(s.ticksLeft), uint64(max(s.ready-now, 0)), uint64(bit(s.acted)))
		f.add(uint64(s.mostTicksLeft), uint64(max(s.latest-now, 0)))
	}
}

// addMemory adds a copy of a node's memory in which moments and versions are relative to the present.
func (f *Fingerprinter) addMemory(n *Node) {
	kind, now := n.spec.Kind, n.machine.now
	if len(kind.Locals) > 0 && !kind.Timeless { // A script keeps its times as plain numbers, so the time itself matters.
		f.add(uint64(now))
	}
	start := len(f.bytes)
	f.bytes = append(f.bytes, unsafe.Slice((*byte)(n.memory), kind.memory.bytes)...)
	memory := f.bytes[start:]
	for _, padding := range kind.memory.padding {
		memory[padding] = 0
	}
	for _, offset := range kind.memory.versions {
		seen := *(*blackboard.Version)(unsafe.Add(n.memory, offset))
		binary.NativeEndian.PutUint32(memory[offset:], writesSince(n, seen))
	}
	if len(kind.memory.times) == 0 || allZero(memory) { // Memory that is as new is the same at any time.
		return
	}
	exact := looksBack(n)
	for _, offset := range kind.memory.times {
		left := *(*Time)(unsafe.Add(n.memory, offset)) - now
		if !exact {
			left = max(left, 0)
		}
		binary.NativeEndian.PutUint64(memory[offset:], uint64(left))
	}
	f.add(1)
}

func allZero(bytes []byte) bool {
	return !slices.ContainsFunc(bytes, func(b byte) bool { return b != 0 })
}

// looksBack reports whether it can matter to a node how long ago a moment was, as against only that it has
// passed: its code is the user's, or a key can change its span.
func looksBack(n *Node) bool {
	return n.spec.Kind.Origin == Custom || slices.ContainsFunc(n.spec.Ports, func(binding Binding) bool {
		return binding.Key != "" && (binding.Port.Type.IsReal() || binding.Port.Type == value.Unsigned)
	})
}

// writesSince hashes, for the keys of a node's ports, whether each has been written since a version.
func writesSince(n *Node, seen blackboard.Version) (summary uint32) {
	for _, binding := range n.spec.Ports {
		if binding.Key == "" {
			continue
		}
		// Any number of writes counts as one. A negative number is kept, because an entry that was removed counts
		// from 0 again and may come back to the version that was seen.
		writes := int64(n.machine.board.Entry(binding.Ref.Slot).Version) - int64(seen)
		const multiplier = 31
		summary = summary*multiplier + uint32(min(writes, 1))
	}
	return summary
}
