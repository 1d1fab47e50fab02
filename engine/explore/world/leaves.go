package world

import (
	"slices"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/value"
)

// IsFree reports whether a node's result hangs on the outside world, and no mock of the user's decides it.
func IsFree(m *engine.Machine, spec *engine.Spec) bool {
	if mock := m.Mock(spec.ID); mock != nil {
		return mock.Asks() || mock.IsAny() || mock.Rank == engine.Usual
	}
	kind := spec.Kind
	isUnknown := kind.Origin >= engine.StandIn || kind.Origin == engine.Model && kind.Traits.Outcomes == nil
	return spec.IsLeaf() && spec.Fault == "" && isUnknown
}

// outputs is who reads each entry that a free leaf writes. It is nil where that cannot be told: a key's name
// is known only as the tree runs, or the scenario has scripts of its own.
type outputs map[blackboard.Slot][]*engine.Spec

func outputsOf(m *engine.Machine) outputs {
	written := outputs{}
	readers := readersOf(m)
	for spec := range m.Tree().All() {
		if usesUnknownKeys(m, spec) {
			return nil
		}
		if !IsFree(m, spec) {
			continue
		}
		for _, slot := range slotsWritten(spec) {
			written[slot] = readers[slot]
		}
	}
	return written
}

// readersOf returns the nodes that may read each entry, as far as their ports and their own scripts show.
func readersOf(m *engine.Machine) map[blackboard.Slot][]*engine.Spec {
	readers := map[blackboard.Slot][]*engine.Spec{}
	var lastHidden engine.NodeID
	for spec := range m.Tree().All() {
		if spec.ID <= lastHidden {
			continue
		}
		if m.Mock(spec.ID) == blurMock {
			lastHidden = spec.Last
		}
		for _, slot := range slotsRead(m, spec) {
			readers[slot] = append(readers[slot], spec)
		}
	}
	return readers
}

// unreadTallies returns the entries that only count, and that the tree does not read. They would make its states endless.
func unreadTallies(m *engine.Machine) map[blackboard.Slot]bool {
	tallies := map[blackboard.Slot]bool{}
	for spec := range m.Tree().All() {
		for _, binding := range spec.Ports {
			if binding.Port.Role == engine.Tallies {
				tallies[binding.Ref.Slot] = true
			}
		}
	}
	if len(tallies) > 0 {
		for slot := range readersOf(m) {
			delete(tallies, slot)
		}
	}
	return tallies
}

// usesUnknownKeys reports whether a node can touch entries that its ports and its own scripts do not name.
func usesUnknownKeys(m *engine.Machine, spec *engine.Spec) bool {
	hasScript := func(play engine.Play) bool { return play.Do != nil }
	if mock := m.Mock(spec.ID); mock != nil && !IsFree(m, spec) && slices.ContainsFunc(mock.Plays, hasScript) {
		return true
	}
	return namesKeysAtRunTime(spec)
}

func namesKeysAtRunTime(spec *engine.Spec) bool {
	return slices.ContainsFunc(spec.Ports, func(binding engine.Binding) bool {
		return binding.Key != "" && (binding.Port.Script || binding.Port.NamesChangedKey())
	})
}

// slotsRead returns the entries that a node may read.
func slotsRead(m *engine.Machine, spec *engine.Spec) []blackboard.Slot {
	if m.Mock(spec.ID) == blurMock {
		return nil
	}
	var slots []blackboard.Slot
	for code := range spec.AllScripts {
		slots = append(slots, code.Slots...)
	}
	for _, binding := range spec.Ports {
		if binding.Key != "" && binding.Port.Role == engine.Consulted {
			slots = append(slots, binding.Ref.Slot)
		}
	}
	if IsFree(m, spec) {
		return slots
	}
	slots = append(slots, slotsOfMock(m, spec)...)
	readsPorts := m.Mock(spec.ID) == nil && spec.Kind.Category != engine.SubTree
	for _, binding := range spec.Ports {
		if binding.Key == "" { // The text may be the name of a key.
			if ref, known := m.Peek().Find(blackboard.Key{Scope: spec.Scope, Name: binding.Text}); known {
				slots = append(slots, ref.Slot)
			}
		} else if readsPorts {
			slots = append(slots, binding.Ref.Slot)
		}
	}
	for _, key := range spec.FallbackKeys() {
		if ref, known := m.Peek().Find(key); known {
			slots = append(slots, ref.Slot)
		}
	}
	return slots
}

// slotsOfMock returns the entries that the expressions of a node's mock may read, and those that its outputs write.
func slotsOfMock(m *engine.Machine, spec *engine.Spec) (slots []blackboard.Slot) {
	mock := m.Mock(spec.ID)
	if mock == nil {
		return nil
	}
	add := func(name string) {
		if binding := spec.Binding(name); binding != nil && binding.Key != "" {
			slots = append(slots, binding.Ref.Slot)
		}
		if ref, known := m.Peek().Find(blackboard.Key{Scope: spec.Scope, Name: name}); known {
			slots = append(slots, ref.Slot)
		}
	}
	for expression := range mock.Expressions {
		for _, name := range expression.Names {
			add(name.Text)
		}
	}
	for _, play := range mock.Plays {
		for _, output := range play.With {
			add(output.Port)
		}
	}
	return slots
}

// unread returns the entries that nothing reads.
func (o outputs) unread() map[blackboard.Slot]bool {
	unread := map[blackboard.Slot]bool{}
	for slot, readers := range o {
		unread[slot] = readers == nil
	}
	return unread
}

// codeClasses returns, for each entry that is only ever tested against lists of error codes, what numbers its values by
// the tests that they pass.
func (o outputs) codeClasses() map[blackboard.Slot]func(value.Value) uint64 {
	const mostTests = 64
	classes := map[blackboard.Slot]func(value.Value) uint64{}
	for slot, readers := range o {
		if len(readers) == 0 || len(readers) > mostTests || slices.ContainsFunc(readers, readsMoreThanCodes) {
			continue
		}
		classes[slot] = func(held value.Value) uint64 {
			code, _ := held.To(value.Uint16) // One that cannot be read counts as 0.
			var passed uint64
			for i, reader := range readers {
				if slices.Contains(reader.Kind.Traits.Data.SucceedsOnCodes, code.Int()) {
					passed |= 1 << i
				}
			}
			return passed
		}
	}
	return classes
}

func readsMoreThanCodes(reader *engine.Spec) bool {
	return reader.Kind.Traits.Data.SucceedsOnCodes == nil || reader.ScriptAttributes != nil
}

// optionsOf returns what a free leaf can do, the most ordinary first.
func (o outputs) optionsOf(leaf *engine.Spec) []engine.Play {
	success, failure := engine.Play{Status: engine.Success}, engine.Play{Status: engine.Failure}
	var codes []string
	if leaf.Kind.MayRun() {
		codes = o.distinctCodes(leaf)
	}
	if _, hasUnknown := leaf.Kind.CodeNumber(engine.UnknownCode); hasUnknown && len(codes) > 0 {
		failure.Code = engine.UnknownCode
	}
	usual, known := leaf.UsualPlay()
	usuallyFails := known && usual.Status == engine.Failure
	if len(codes) == 0 {
		return plainOptions(usuallyFails, leaf.Kind.MayRun())
	}
	options := []engine.Play{success, failure}
	if usuallyFails {
		slices.Reverse(options)
	}
	options = append(options, engine.Play{Status: engine.Running})
	for _, code := range codes {
		options = append(options, engine.Play{Status: engine.Failure, Code: code})
	}
	return options
}

// All the leaves that have no error codes share these, since a play is large and a tree may have very many leaves.
var (
	successFirst = [...]engine.Play{{Status: engine.Success}, {Status: engine.Failure}, {Status: engine.Running}}
	failureFirst = [...]engine.Play{{Status: engine.Failure}, {Status: engine.Success}, {Status: engine.Running}}
)

func plainOptions(usuallyFails, mayRun bool) []engine.Play {
	options := successFirst[:]
	if usuallyFails {
		options = failureFirst[:]
	}
	if mayRun {
		return options
	}
	return options[:2:2]
}

// distinctCodes returns the names of a leaf's error codes that something could tell from the unknown one. Of
// codes that nothing tells apart, it gives the first.
func (o outputs) distinctCodes(leaf *engine.Spec) []string {
	unknown, _ := leaf.Kind.CodeNumber(engine.UnknownCode)
	slots := errorSlots(leaf)
	chosen := []int{unknown}
	needsRefusal := o.refusalShows(leaf)
	var names []string
	for _, code := range leaf.Kind.Codes {
		isAlike := func(other int) bool { return other == code.Number || !o.tellApart(slots, other, code.Number) }
		if code.Refusal && needsRefusal || !slices.ContainsFunc(chosen, isAlike) {
			chosen = append(chosen, code.Number)
			names = append(names, code.Name)
			needsRefusal = needsRefusal && !code.Refusal
		}
	}
	return names
}

// refusalShows reports whether anything could tell a request that was refused from one that failed.
func (o outputs) refusalShows(leaf *engine.Spec) bool {
	isRead := func(slot blackboard.Slot) bool { return o == nil || o[slot] != nil }
	return leaf.Kind.Client.Result != nil || slices.ContainsFunc(slotsWritten(leaf), isRead)
}

// errorSlots returns the entries that get a leaf's error code. If its kind does not say which port reports
// that, any that is not an input may.
func errorSlots(leaf *engine.Spec) []blackboard.Slot {
	declared := slices.ContainsFunc(leaf.Kind.Ports, func(port engine.Port) bool { return port.Role == engine.ReportsError })
	var slots []blackboard.Slot
	for _, binding := range leaf.Ports {
		reports := binding.Port.Role == engine.ReportsError || !declared && binding.Port.Direction != engine.In
		if reports && binding.Key != "" {
			slots = append(slots, binding.Ref.Slot)
		}
	}
	return slots
}

// tellApart reports whether anything could act differently on two error codes in some entries.
func (o outputs) tellApart(slots []blackboard.Slot, a, b int) bool {
	actsDifferently := func(reader *engine.Spec) bool {
		if readsMoreThanCodes(reader) {
			return true
		}
		accepted := reader.Kind.Traits.Data.SucceedsOnCodes
		return slices.Contains(accepted, int64(a)) != slices.Contains(accepted, int64(b))
	}
	return slices.ContainsFunc(slots, func(slot blackboard.Slot) bool {
		return o == nil || slices.ContainsFunc(o[slot], actsDifferently)
	})
}
