package inspect

import (
	"strconv"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/script"
	"bttui/engine/value"
)

// MissingKey is a key or an enum that the tree reads, that has no value, and that nothing bttui runs would write.
// On the robot, C++ supplies it.
type MissingKey struct {
	Key blackboard.Key
	// Path is the key as `set` takes it.
	Path    string
	Readers []engine.NodeID
	// Example is a value of the right type.
	Example string
	// Arbitrary is set if the tree only ever tests it for equality, so that any number which differs from the
	// others' will do.
	Arbitrary bool
	// Unmapped is the SubTree node whose caller has a key of this name but does not pass it on, or 0.
	Unmapped engine.NodeID
}

// MissingKeys lists what the user has to supply, in order of first use.
func MissingKeys(m *engine.Machine) []MissingKey {
	search := &missingSearch{machine: m, written: writtenSlots(m), places: map[blackboard.Key]int{}}
	for spec := range m.Live() {
		search.readScripts(spec)
		search.readMock(spec)
		search.readPorts(spec)
	}
	for i := range search.found {
		if search.found[i].Arbitrary {
			search.found[i].Example = strconv.Itoa(i + 1)
		}
	}
	return search.found
}

type missingSearch struct {
	machine *engine.Machine
	written map[blackboard.Slot]bool
	found   []MissingKey
	places  map[blackboard.Key]int // in found
}

// reading is one use of a key.
type reading struct {
	by       engine.NodeID
	slot     blackboard.Slot
	inScript bool
	// measured is set if the use depends on the value's size, and not only on what it equals.
	measured bool
}

func (s *missingSearch) readScripts(spec *engine.Spec) {
	for code := range Scripts(s.machine, spec) {
		for i, name := range code.Names {
			if name.Read {
				s.add(reading{by: spec.ID, slot: code.Slots[i], inScript: true, measured: name.Measured})
			}
		}
	}
}

// readMock looks at the ports that a mock's times and conditions read.
func (s *missingSearch) readMock(spec *engine.Spec) {
	mock := s.machine.Mock(spec.ID)
	if mock == nil {
		return
	}
	for expression := range mock.Expressions {
		for _, name := range expression.Names {
			binding := spec.Binding(name.Text)
			keyStandsIn := !s.machine.Peek().Lookup(blackboard.Key{Scope: spec.Scope, Name: name.Text}).Value.Empty()
			if binding != nil && binding.Key != "" && !keyStandsIn {
				s.add(reading{by: spec.ID, slot: binding.Ref.Slot, measured: true})
			}
		}
	}
}

func (s *missingSearch) readPorts(spec *engine.Spec) {
	if spec.Kind.Origin > engine.Custom || s.machine.Mock(spec.ID) != nil {
		return
	}
	for _, binding := range spec.Ports[:len(spec.Kind.Ports)] {
		port := binding.Port
		if binding.Key != "" && spec.Kind.NeedsValueIn(port) {
			s.add(reading{by: spec.ID, slot: binding.Ref.Slot, measured: port.Type.IsNumber()})
		}
	}
}

func (s *missingSearch) isSupplied(slot blackboard.Slot) bool {
	return s.written[slot] || !s.machine.Peek().Entry(slot).Value.Empty()
}

func (s *missingSearch) add(read reading) {
	board := s.machine.Peek()
	key := board.Key(read.slot)
	entry := board.Entry(read.slot)
	if entry.Private || s.isSupplied(read.slot) {
		return
	}
	if read.inScript && !entry.Exists && blackboard.LooksLikeEnum(key.Name) {
		if IsEnum(s.machine, key.Name) {
			return
		}
		key.Scope = blackboard.Root
	}
	if _, listed := s.places[key]; !listed {
		s.places[key] = len(s.found)
		s.found = append(s.found, s.describe(key, entry.Declared))
	}
	missing := &s.found[s.places[key]]
	if read.measured {
		missing.Arbitrary = false
	}
	if last := len(missing.Readers) - 1; last < 0 || missing.Readers[last] != read.by {
		missing.Readers = append(missing.Readers, read.by)
	}
}

func (s *missingSearch) describe(key blackboard.Key, declared value.Type) MissingKey {
	board := s.machine.Peek()
	missing := MissingKey{Key: key, Path: board.Layout().Qualified(key), Example: example(declared)}
	missing.Arbitrary = blackboard.LooksLikeEnum(key.Name) && missing.Example == wholeNumberExample
	callers := blackboard.Key{Scope: board.Layout().Scope(key.Scope).Parent, Name: key.Name}
	if outer, found := board.Find(callers); found && s.isSupplied(outer.Slot) {
		missing.Unmapped = s.machine.Tree().CallOf(key.Scope)
	}
	return missing
}

const wholeNumberExample = "0"

func example(declared value.Type) string {
	switch declared {
	case value.Bool:
		return "false"
	case value.String:
		return "''"
	case value.Status:
		return "'SUCCESS'"
	case value.Float, value.Double:
		return "0.0"
	default:
		return wholeNumberExample
	}
}

// writtenSlots returns the slots that a node or a mock may give a first value to.
func writtenSlots(m *engine.Machine) map[blackboard.Slot]bool {
	written := map[blackboard.Slot]bool{}
	byName := func(spec *engine.Spec, name string) {
		if ref, found := m.Peek().Find(blackboard.Key{Scope: spec.Scope, Name: name}); found {
			written[ref.Slot] = true
		}
	}
	byScript := func(spec *engine.Spec, program *script.Program) {
		for _, name := range program.Names {
			if name.Created && !name.Read {
				byName(spec, name.Text)
			}
		}
	}
	for spec := range m.Live() {
		for code := range Scripts(m, spec) {
			byScript(spec, code.Program)
		}
		if key := spec.KeyWritten(); key != "" {
			byName(spec, key)
		}
		writesOutputs := spec.Kind.Origin < engine.StandIn || spec.Kind.Finish != nil
		for _, binding := range spec.Ports {
			if writesOutputs && binding.Key != "" && binding.Port.Direction == engine.Out {
				written[binding.Ref.Slot] = true
			}
		}
		mock := m.Mock(spec.ID)
		if mock == nil {
			continue
		}
		for _, play := range mock.Plays {
			if play.Do != nil {
				byScript(spec, play.Do)
			}
			for _, output := range play.With {
				if binding := spec.Binding(output.Port); binding != nil && binding.Key != "" {
					written[binding.Ref.Slot] = true
				}
			}
		}
	}
	return written
}
