package engine

import (
	"encoding/binary"
	"hash/maphash"
	"reflect"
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
	f.bytes, f.tokens = f.bytes[:0], f.tokens[:0]
	f.add(further...)
	for _, n := range m.nodes {
		flags := byte(n.status) | byte(n.forced)<<3
		if n.marked {
			flags |= 1 << 7
		}
		if f.bytes = append(f.bytes, flags); n.mock != 0 {
			f.addMock(n.mockState(), m.now)
		} else if n.spec.Kind.memoryWords > 0 {
			f.addMemory(n)
		}
	}
	f.timers = append(f.timers[:0], m.timers...)
	slices.SortFunc(f.timers, compareTimers)
	for _, timer := range f.timers {
		f.add(uint64(timer.Node), uint64(timer.Due-m.now))
	}
	for _, kept := range m.kept {
		f.addValue(kept, m.now)
	}
	entries, added := m.board.Contents()
	for i := range entries {
		if f.Unread[blackboard.Slot(i)] {
			continue
		}
		entry := &entries[i]
		f.bytes = append(f.bytes, byte(entry.Declared), bit(entry.Exists)|bit(entry.Boxed)<<1|bit(entry.Written.Author == blackboard.User)<<2)
		f.addValue(entry.Value, m.now)
	}
	for _, key := range added {
		f.add(maphash.Comparable(f.seed, key))
	}
	return maphash.Bytes(f.seed, f.bytes)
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

func (f *Fingerprinter) addValue(v value.Value, now Time) {
	if v.Empty() {
		f.add(0)
		return
	}
	if f.Token != nil {
		if isToken, fresh := f.Token(v, now); isToken {
			if !slices.Contains(f.tokens, v) {
				f.tokens = append(f.tokens, v)
			}
			f.add(2+uint64(bit(fresh)), uint64(slices.Index(f.tokens, v)))
			return
		}
	}
	f.add(1, maphash.Comparable(f.seed, v))
}

func (f *Fingerprinter) addMock(s *mockState, now Time) {
	if s.mock.Asks() {
		f.add(0)
		return
	}
	if f.mocks[s.mock] == 0 {
		f.mocks[s.mock] = uint64(len(f.mocks) + 1)
	}
	f.add(f.mocks[s.mock], uint64(min(int(s.started), len(s.mock.Plays))), uint64(bit(s.active)))
	if s.active {
		f.add(uint64(s.ticksLeft), uint64(max(s.readyAt()-now, 0)), uint64(bit(s.acted)))
	}
}

func (f *Fingerprinter) addMemory(n *Node) {
	kind, now := n.spec.Kind, n.machine.now
	if len(kind.Locals) > 0 { // a script keeps its times as plain numbers
		f.add(uint64(now))
	}
	start := len(f.bytes)
	f.bytes = append(f.bytes, unsafe.Slice((*byte)(n.memory), kind.memoryBytes)...)
	memory := f.bytes[start:]
	for _, padding := range kind.padding {
		memory[padding] = 0
	}
	for _, offset := range kind.versions {
		seen := *(*blackboard.Version)(unsafe.Add(n.memory, offset))
		binary.NativeEndian.PutUint32(memory[offset:], n.writesSince(seen))
	}
	if len(kind.times) == 0 || !slices.ContainsFunc(memory, func(b byte) bool { return b != 0 }) { // it is as new, whatever the time
		return
	}
	exact := n.looksBack()
	for _, offset := range kind.times {
		left := *(*Time)(unsafe.Add(n.memory, offset)) - now
		if !exact {
			left = max(left, 0)
		}
		binary.NativeEndian.PutUint64(memory[offset:], uint64(left))
	}
	f.add(1)
}

// looksBack reports whether it can matter to a node how long ago a moment was, as against only that it has
// passed: its code is the user's, or a key can change its span.
func (n *Node) looksBack() bool {
	return n.spec.Kind.Origin == Custom || slices.ContainsFunc(n.spec.Ports, func(binding Binding) bool {
		return binding.Key != "" && (binding.Port.Type.IsReal() || binding.Port.Type == value.Unsigned)
	})
}

// writesSince gives, for the keys of a node's ports, whether each has been written since a version.
func (n *Node) writesSince(seen blackboard.Version) (summary uint32) {
	for _, binding := range n.spec.Ports {
		if binding.Key != "" { // an entry that was removed counts from 0 again, and may come back to it
			summary = summary*31 + uint32(min(int64(n.machine.board.Entry(binding.Ref.Slot).Version)-int64(seen), 1))
		}
	}
	return summary
}

// fieldsOf calls visit for each number in a plain type, with its offset.
func fieldsOf(t reflect.Type, offset uintptr, visit func(reflect.Type, uintptr)) {
	switch t.Kind() {
	case reflect.Array:
		for i := range t.Len() {
			fieldsOf(t.Elem(), offset+uintptr(i)*t.Elem().Size(), visit)
		}
	case reflect.Struct:
		for field := range t.Fields() {
			fieldsOf(field.Type, offset+field.Offset, visit)
		}
	default:
		visit(t, offset)
	}
}

// memoryLayout is where things lie in a kind's memory.
type memoryLayout struct {
	memoryBytes, memoryWords int
	times, versions, padding []uintptr
}

// layoutOf reports false if the type is not plain data.
func layoutOf(memory reflect.Type) (layout memoryLayout, plain bool) {
	layout.memoryBytes, layout.memoryWords = int(memory.Size()), int((memory.Size()+wordSize-1)/wordSize)
	end, plain := uintptr(0), true
	pad := func(to uintptr) {
		for ; end < to; end++ {
			layout.padding = append(layout.padding, end)
		}
	}
	fieldsOf(memory, 0, func(t reflect.Type, offset uintptr) {
		pad(offset)
		end, plain = offset+t.Size(), plain && reflect.Bool <= t.Kind() && t.Kind() <= reflect.Float64
		switch t {
		case reflect.TypeFor[Time]():
			layout.times = append(layout.times, offset)
		case reflect.TypeFor[blackboard.Version]():
			layout.versions = append(layout.versions, offset)
		}
	})
	pad(memory.Size())
	return layout, plain
}
