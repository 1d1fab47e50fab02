package engine

import (
	"hash/maphash"
	"slices"
	"unsafe"

	"bttui/engine/blackboard"
	"bttui/engine/value"
)

// Abstraction says what a fingerprint may leave out. The zero value leaves out nothing but the time itself.
type Abstraction struct {
	// Token reports whether a value is one of which nothing matters but which others it equals, and if so
	// whether writing it again now would give the same. It may be nil.
	Token func(v value.Value, now Time) (isToken, fresh bool)
	// Unread holds the entries that make no difference.
	Unread map[blackboard.Slot]bool
	// Coarse holds the entries of which only a class of the value makes a difference. Each function numbers the classes.
	Coarse map[blackboard.Slot]func(value.Value) uint64
}

// Fingerprinter hashes the states of one machine so that two which will behave alike hash alike, although the clock and
// the counts of writes differ. It sees the time left and not the time, and "changed" and not how often.
//
// Fingerprinters of the same tree and the same Abstraction agree with each other for as long as the program runs.
type Fingerprinter struct {
	machine *Machine
	token   func(v value.Value, now Time) (isToken, fresh bool)
	// entries says how to treat each of the first entries. Any later one counts in full.
	entries []entryTreatment
	// plainBits has a bit set for each bit of the machine's memory that counts as it is.
	plainBits []uint64
	// relative holds the nodes with moments or versions in their memory, and keeping those that keep values.
	relative, keeping []*Node
	// needsTime is set if a script keeps times as plain numbers, so that the time itself matters.
	needsTime bool

	words  []uint64
	tokens []value.Value
	timers []Timer
}

type entryTreatment struct {
	unread  bool
	classOf func(value.Value) uint64
}

var fingerprintSeed = maphash.MakeSeed()

// NewFingerprinter returns the one for a machine.
func NewFingerprinter(m *Machine, abstraction Abstraction) *Fingerprinter {
	f := &Fingerprinter{machine: m, token: abstraction.Token, plainBits: make([]uint64, len(m.memory))}
	for slot := range blackboard.Slot(m.board.Slots()) {
		f.entries = append(f.entries, entryTreatment{unread: abstraction.Unread[slot], classOf: abstraction.Coarse[slot]})
	}
	bits := unsafe.Slice((*byte)(unsafe.Pointer(&f.plainBits[0])), bytesOf(f.plainBits))
	for _, n := range m.nodes {
		kind := n.spec.Kind
		kind.memory.markPlain(bits)
		bits = bits[kind.memory.words*wordBytes:]
		if len(kind.memory.times)+len(kind.memory.versions) > 0 {
			f.relative = append(f.relative, n)
		}
		if kind.Keeps > 0 {
			f.keeping = append(f.keeping, n)
		}
		f.needsTime = f.needsTime || len(kind.Locals) > 0 && !kind.Timeless
	}
	return f
}

// Sum hashes the machine's state together with a further number. A pending wake-up is left out.
func (f *Fingerprinter) Sum(further uint64) uint64 {
	f.tokens = f.tokens[:0]
	return f.sum(further)
}

// SumAfter is Sum for the second machine of a pair. It also takes in which tokens the two have in common.
func (f *Fingerprinter) SumAfter(first *Fingerprinter, further uint64) uint64 {
	f.tokens = append(f.tokens[:0], first.tokens...)
	return f.sum(further)
}

func (f *Fingerprinter) sum(further uint64) uint64 {
	m := f.machine
	f.words = append(f.words[:0], further, bit(m.ticks == 0)) // The constructors run in the first tick.
	if f.needsTime {
		f.add(uint64(m.now))
	}
	f.addStatuses()
	f.addPlainMemory()
	for _, n := range f.relative {
		f.addRelativeMemory(n)
	}
	for i := range m.mocks {
		if state := &m.mocks[i]; !state.mock.Asks() || state.displaces {
			f.addMock(state)
		}
	}
	f.addTimers()
	f.addKept()
	f.addBoard()
	return maphash.Bytes(fingerprintSeed, unsafe.Slice((*byte)(unsafe.Pointer(&f.words[0])), bytesOf(f.words)))
}

func (f *Fingerprinter) add(word uint64) { f.words = append(f.words, word) }

func bit(on bool) uint64 {
	if on {
		return 1
	}
	return 0
}

func (f *Fingerprinter) addStatuses() {
	nodes := f.machine.nodes
	start, count := len(f.words), (len(nodes)+wordBytes-1)/wordBytes
	f.words = append(f.words, make([]uint64, count)...)
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(&f.words[start])), len(nodes))
	for i, n := range nodes {
		// A status takes three bits, so one byte holds both and the mark.
		bytes[i] = byte(n.status) | byte(n.forced)<<3 | byte(bit(n.marked))<<7
	}
}

func (f *Fingerprinter) addPlainMemory() {
	start := len(f.words)
	f.words = append(f.words, f.machine.memory...)
	copied := f.words[start:][:len(f.plainBits)]
	for i, bits := range f.plainBits {
		copied[i] &= bits
	}
}

// addRelativeMemory adds a node's moments and versions as they stand to the present.
func (f *Fingerprinter) addRelativeMemory(n *Node) {
	layout := &n.spec.Kind.memory
	for _, offset := range layout.versions {
		f.add(uint64(writesSince(n, *(*blackboard.Version)(unsafe.Add(n.memory, offset)))))
	}
	if len(layout.times) == 0 {
		return
	}
	isNew := allZero(unsafe.Slice((*byte)(n.memory), layout.bytes)) // Memory that is as new is the same at any time.
	f.add(bit(isNew))
	if isNew {
		return
	}
	exact := n.spec.looksBack()
	for _, offset := range layout.times {
		left := *n.timeAt(offset) - f.machine.now
		switch {
		case *n.timeAt(offset) > MaxTime: // It never comes.
			left = MaxTime + 1
		case !exact:
			left = max(left, 0)
		}
		f.add(uint64(left))
	}
}

func allZero(bytes []byte) bool {
	return !slices.ContainsFunc(bytes, func(b byte) bool { return b != 0 })
}

// looksBack reports whether it can matter to a node how long ago a moment was, as against only that it has
// passed: its code is the user's, or a key can change its span.
func (s *Spec) looksBack() bool {
	return s.Kind.Origin == Custom || slices.ContainsFunc(s.Ports, func(binding Binding) bool {
		return binding.Key != "" && (binding.Port.Type.IsReal() || binding.Port.Type == value.Unsigned)
	})
}

// writesSince hashes, for the keys of a node's ports, whether each has been written since a version.
func writesSince(n *Node, seen blackboard.Version) (summary uint32) {
	for i := range n.spec.Ports {
		binding := &n.spec.Ports[i]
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

// addMock knows a mock by its address, which does not change.
func (f *Fingerprinter) addMock(s *mockState) {
	now := f.machine.now
	flags := bit(s.active) | bit(s.active && s.acted)<<1 | bit(s.displaces)<<2
	f.words = append(f.words, uint64(uintptr(unsafe.Pointer(s.mock))), uint64(s.node)<<32|flags, uint64(s.started)<<32|uint64(s.againLeft))
	if s.active {
		f.words = append(f.words, uint64(s.ticksLeft)<<32|uint64(s.mostTicksLeft), uint64(max(s.ready-now, 0)), uint64(max(s.latest-now, 0)))
	}
}

func (f *Fingerprinter) addTimers() {
	timers := f.machine.timers
	if len(timers) > 1 {
		f.timers = append(f.timers[:0], timers...)
		slices.SortFunc(f.timers, compareTimers)
		timers = f.timers
	}
	f.add(uint64(len(timers)))
	for _, timer := range timers {
		f.words = append(f.words, uint64(timer.Node), uint64(timer.Due-f.machine.now))
	}
}

// addKept leaves out the values of a leaf that will replace them on its next tick, because it has been reset.
func (f *Fingerprinter) addKept() {
	for _, n := range f.keeping {
		kind := n.spec.Kind
		if n.status == Idle && kind.Traits.Timing.StartsOverOnReset && kind.Category.IsLeaf() && kind.Construct == nil {
			continue
		}
		for _, kept := range n.kept() {
			f.addValue(kept, 0)
		}
	}
}

func (f *Fingerprinter) addBoard() {
	entries, addedKeys := f.machine.board.Contents()
	for i := range entries {
		entry := &entries[i]
		var treatment entryTreatment
		if i < len(f.entries) {
			treatment = f.entries[i]
		} else {
			f.add(maphash.Comparable(fingerprintSeed, addedKeys[len(addedKeys)-len(entries)+i]))
		}
		switch {
		case treatment.unread:
		case treatment.classOf != nil:
			f.add(treatment.classOf(entry.Value))
		default:
			// Only a capitalised key of the user's can be an enum, but other names are cheaper to keep than to tell apart.
			byUser := entry.Written.Author == blackboard.User
			f.addValue(entry.Value, uint64(entry.Declared)<<8|uint64(entry.Holder)<<2|bit(byUser)<<1|bit(entry.Exists))
		}
	}
}

// Each value is added with one of these numbers, so that two sorts of value cannot give the same words.
const (
	plainValue = iota
	oldToken   // A fresh one has the next number.
)

// addValue also adds some flags, of at most 16 bits. It numbers the tokens of a state in the order in which it meets them.
func (f *Fingerprinter) addValue(v value.Value, flags uint64) {
	sort, content := uint64(plainValue), uint64(v.Int())
	if v.Type() == value.String {
		sort, content = f.sortOfText(v)
	}
	f.words = append(f.words, flags|uint64(v.Type())<<16|sort<<24, content)
}

func (f *Fingerprinter) sortOfText(text value.Value) (sort, content uint64) {
	var isToken, fresh bool
	if f.token != nil {
		isToken, fresh = f.token(text, f.machine.now)
	}
	if !isToken {
		return plainValue, maphash.String(fingerprintSeed, text.Text())
	}
	if !slices.Contains(f.tokens, text) {
		f.tokens = append(f.tokens, text)
	}
	return oldToken + bit(fresh), uint64(slices.Index(f.tokens, text))
}

// EntryStatuses sums up how the nodes above one that are in their ticks were entered. They may hold that in variables,
// which no state shows.
func (m *Machine) EntryStatuses(id NodeID) (sum uint64) {
	const multiplier = 0x9e3779b97f4a7c15
	for above := m.tree.Spec(id).Parent; above != 0; above = m.tree.Spec(above).Parent {
		sum *= multiplier
		if m.InTick(above) {
			sum += 1 + uint64(m.node(above).enteredAs)
		}
	}
	return sum
}
