package world

import (
	"slices"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/replay"
)

// Flow is which nodes can pass values to which through the blackboard. It errs on the side of more.
type Flow struct {
	// Reads holds, by uid, the entries that each node may read.
	Reads [][]blackboard.Slot
	// Writers holds the nodes that may write each entry.
	Writers map[blackboard.Slot][]engine.NodeID
	// WrittenEnums are the entries that the user may have set as enums, and that have writers. A write ends an enum.
	WrittenEnums []blackboard.Slot
	board        *blackboard.Board
}

// FlowOf returns nil if that cannot be told: a key's name is known only as the tree runs, a node's code is the user's own
// Go, a result is forced, or an input is still to come.
func FlowOf(run *replay.Run) *Flow {
	probe := replay.NewProbe(run)
	m := probe.Machine()
	if probe.Scheduled() > 0 {
		return nil
	}
	makeRoomForKeys(m)
	nodes := m.Tree().Len() + 1
	f := &Flow{
		Reads:   make([][]blackboard.Slot, nodes),
		Writers: map[blackboard.Slot][]engine.NodeID{},
		board:   m.Board(),
	}
	for spec := range m.Live() {
		isUsersGo := spec.Kind.Origin == engine.Custom && len(spec.Kind.Locals) == 0 && m.Mock(spec.ID) == nil
		if isUsersGo || namesKeysAtRunTime(spec) || m.ForcedResult(spec.ID) != engine.Idle {
			return nil
		}
		f.addScripts(m, spec)
		f.addPorts(m, spec)
	}
	f.addEnums(m)
	return f
}

// Board returns a blackboard that has each of the entries, with what it holds at the start.
func (f *Flow) Board() *blackboard.Board { return f.board }

// Slot returns the entry of a key.
func (f *Flow) Slot(key blackboard.Key) blackboard.Slot { return f.board.Resolve(key).Slot }

func (f *Flow) addScripts(m *engine.Machine, spec *engine.Spec) {
	scripts := slices.Collect(spec.AllScripts)
	if mock := m.Mock(spec.ID); mock != nil {
		programs := slices.Collect(mock.Expressions)
		for _, play := range mock.Plays {
			if play.Do != nil {
				programs = append(programs, play.Do)
			}
		}
		for _, program := range programs {
			scripts = append(scripts, program.Bind(f.board, spec.Scope))
		}
	}
	for _, code := range scripts {
		for i, name := range code.Names {
			f.add(spec.ID, code.Slots[i], name.Assigned)
		}
	}
}

func (f *Flow) addPorts(m *engine.Machine, spec *engine.Spec) {
	kind, mock := spec.Kind, m.Mock(spec.ID)
	mockUsesPorts := mock != nil && len(slices.Collect(mock.Expressions)) > 0
	ignoresPorts := kind.Category == engine.SubTree || kind.Origin >= engine.StandIn && !kind.Traits.Loading.FromNav2
	if ignoresPorts && !mockUsesPorts {
		return
	}
	for _, binding := range spec.Ports {
		port := binding.Port
		namesKey := port.NamesKey || port.NamesChangedKey()
		writes := port.Direction != engine.In || namesKey || port.World || mockUsesPorts
		ref, isKey := binding.Ref, binding.Key != ""
		if !isKey {
			ref, isKey = f.board.Find(blackboard.Key{Scope: spec.Scope, Name: binding.Text})
		}
		switch {
		case isKey && port.Role == engine.Tallies: // What the node does never depends on the count.
			f.Writers[ref.Slot] = append(f.Writers[ref.Slot], spec.ID)
		case isKey:
			f.add(spec.ID, ref.Slot, writes)
		}
	}
	for _, key := range spec.FallbackKeys() {
		f.add(spec.ID, f.Slot(key), false)
	}
}

// addEnums is called once all the writers are known. A node can look up an enum without naming its key.
func (f *Flow) addEnums(m *engine.Machine) {
	for slot := range blackboard.Slot(f.board.Slots()) {
		key := f.board.Key(slot)
		mayBeEnum := key.Scope == blackboard.Root && blackboard.LooksLikeEnum(key.Name) && !f.board.Entry(slot).Value.Empty()
		if mayBeEnum && len(f.Writers[slot]) > 0 {
			f.WrittenEnums = append(f.WrittenEnums, slot)
		}
	}
	if len(f.WrittenEnums) == 0 {
		return
	}
	for spec := range m.Live() {
		if mayLookUpEnums(m, spec) {
			f.Reads[spec.ID] = append(f.Reads[spec.ID], f.WrittenEnums...)
		}
	}
}

// mayLookUpEnums is true of a node with a script or a case.
func mayLookUpEnums(m *engine.Machine, spec *engine.Spec) bool {
	isCase := func(binding engine.Binding) bool { return binding.Port.Role == engine.Case }
	return RunsScripts(m, spec) || slices.ContainsFunc(spec.Ports, isCase)
}

// RunsScripts reports whether a node or its mock has any.
func RunsScripts(m *engine.Machine, spec *engine.Spec) bool {
	mock := m.Mock(spec.ID)
	return len(slices.Collect(spec.AllScripts)) > 0 || mock != nil && mock.HasScripts()
}

func (f *Flow) add(id engine.NodeID, slot blackboard.Slot, writes bool) {
	f.Reads[id] = append(f.Reads[id], slot)
	if writes {
		f.Writers[slot] = append(f.Writers[slot], id)
	}
}
