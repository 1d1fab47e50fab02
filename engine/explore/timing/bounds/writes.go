package bounds

import (
	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/inspect"
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/script"
	"bttui/engine/value"
)

// writes is the entries of the blackboard that anything could change once the run has begun.
type writes struct {
	machine *engine.Machine
	slots   map[blackboard.Slot]bool
	// anywhere is set if something writes to keys that are known only as the tree runs.
	anywhere bool
}

func (w *writes) changes(slot blackboard.Slot) bool  { return w.slots[slot] }
func (w *writes) isSteady(slot blackboard.Slot) bool { return !w.anywhere && !w.slots[slot] }

// mayChangeEnum reports whether a value is a text that may stand for one number now, and for another later.
func (w *writes) mayChangeEnum(v value.Value) bool {
	if v.Type() != value.String || !blackboard.LooksLikeEnum(v.Text()) {
		return false
	}
	ref, known := w.machine.Peek().Find(blackboard.Key{Scope: blackboard.Root, Name: v.Text()})
	return w.anywhere || known && w.changes(ref.Slot)
}

func writesOf(opening *replay.Run) *writes {
	m, tree := opening.Machine(), opening.Tree()
	w := &writes{machine: m, slots: map[blackboard.Slot]bool{}}
	for spec := range tree.All() {
		w.addCode(spec)
		w.addMock(spec, m.Mock(spec.ID))
	}
	for _, variation := range opening.Varied() {
		w.addUsersKey(m.Peek().Key(variation.Slot))
	}
	for _, in := range opening.Agenda() {
		switch command := in.Action().(type) {
		case scenario.Set:
			w.addInputsKey(in, command.Key)
			w.anywhere = w.anywhere || command.Value.Assigns
		case scenario.Unset:
			w.addInputsKey(in, command.Key)
		case scenario.Mock:
			for spec := range tree.All() {
				w.addMock(spec, command.Mock)
			}
		}
	}
	return w
}

// addInputsKey adds a key of each subtree that an input names, or else of the root.
func (w *writes) addInputsKey(in *replay.Input, name string) {
	tree := w.machine.Tree()
	subtrees := in.NodesIn(tree)
	if len(subtrees) == 0 {
		subtrees = []engine.NodeID{0}
	}
	for _, subtree := range subtrees {
		w.addUsersKey(inspect.KeyIn(tree, subtree, name))
	}
}

// addUsersKey is for one that may stand for an enum, which changes what any text can mean.
func (w *writes) addUsersKey(key blackboard.Key) {
	w.addKey(key)
	w.anywhere = w.anywhere || blackboard.LooksLikeEnum(key.Name)
}

func (w *writes) addKey(key blackboard.Key) {
	if ref, known := w.machine.Peek().Find(key); known {
		w.slots[ref.Slot] = true
	}
}

func (w *writes) addCode(spec *engine.Spec) {
	kind := spec.Kind
	w.anywhere = w.anywhere || kind.Origin == engine.Custom
	for code := range spec.AllScripts {
		for i, name := range code.Names {
			if name.Assigned {
				w.slots[code.Slots[i]] = true
			}
		}
	}
	for _, key := range kind.Traits.Data.World {
		if binding := spec.Port(key.Port); binding != nil && binding.Key != "" {
			w.slots[binding.Ref.Slot] = true
		}
	}
	hasCode := (kind.Origin < engine.StandIn || kind.Finish != nil) && kind.Category != engine.SubTree
	for i := range spec.Ports {
		binding := &spec.Ports[i]
		port := binding.Port
		namesKey := port.NamesChangedKey()
		switch {
		case binding.Key != "" && (namesKey || port.Script):
			w.anywhere = true
		case namesKey:
			w.addKey(blackboard.Key{Scope: spec.Scope, Name: binding.Literal.Text()})
		case binding.Key != "" && (port.World || hasCode && port.Direction != engine.In):
			w.slots[binding.Ref.Slot] = true
		}
	}
}

func (w *writes) addMock(spec *engine.Spec, mock *engine.Mock) {
	if mock == nil {
		return
	}
	for _, play := range mock.Plays {
		for _, output := range play.With {
			if binding := spec.Binding(output.Port); binding != nil && binding.Key != "" {
				w.slots[binding.Ref.Slot] = true
			}
		}
		if play.Do == nil {
			continue
		}
		for _, name := range play.Do.Names {
			if name.Assigned {
				w.addKey(blackboard.Key{Scope: spec.Scope, Name: name.Text})
			}
		}
	}
}

// slotsNamed returns the entries that an expression of a node's mock may read, through a port or as a key.
func slotsNamed(m *engine.Machine, spec *engine.Spec, expression *script.Program) (slots []blackboard.Slot) {
	for _, name := range expression.Names {
		binding := spec.Binding(name.Text)
		if binding != nil && !binding.Literal.Empty() {
			continue
		}
		if binding != nil && binding.Key != "" {
			slots = append(slots, binding.Ref.Slot)
		}
		if ref, known := m.Peek().Find(blackboard.Key{Scope: spec.Scope, Name: name.Text}); known {
			slots = append(slots, ref.Slot)
		}
	}
	return slots
}
