package lint

import (
	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/script"
)

// keyUses is who reads and writes each entry of the blackboard.
type keyUses struct {
	// readers holds the first node that is known to need the entry.
	readers map[blackboard.Slot]*engine.Spec
	// creators might give it a first value, and writers are known to change it.
	creators, writers map[blackboard.Slot][]*engine.Spec
	// scriptCreators holds the first node with a script that creates it.
	scriptCreators map[blackboard.Slot]*engine.Spec
	// mayHoldNumber is set for an entry that anything writes but a node which stores a text from the file.
	mayHoldNumber map[blackboard.Slot]bool
	// fromHost is set for an entry that the robot's program fills.
	fromHost map[blackboard.Slot]bool
	// hasUnknownCode is set if the code of some node is not known, so that it might write anything.
	hasUnknownCode bool
}

func usesOf(tree *engine.Tree) *keyUses {
	u := &keyUses{
		readers:        map[blackboard.Slot]*engine.Spec{},
		creators:       map[blackboard.Slot][]*engine.Spec{},
		writers:        map[blackboard.Slot][]*engine.Spec{},
		mayHoldNumber:  map[blackboard.Slot]bool{},
		fromHost:       map[blackboard.Slot]bool{},
		scriptCreators: map[blackboard.Slot]*engine.Spec{},
	}
	for spec := range tree.All() {
		if spec.Kind.Origin >= engine.StandIn {
			u.hasUnknownCode = true
		}
		for code := range spec.AllScripts {
			u.addScript(spec, code)
		}
		if ref, known := tree.Board.Find(blackboard.Key{Scope: spec.Scope, Name: spec.KeyWritten()}); known {
			u.addCreator(ref.Slot, spec)
			u.addWriter(ref.Slot, spec)
		}
		for i := range spec.Ports {
			u.addPort(spec, &spec.Ports[i])
		}
	}
	return u
}

func (u *keyUses) addHostKeys(board *blackboard.Board, names []string) {
	for _, name := range names {
		if ref, known := board.Find(blackboard.Key{Name: name}); known {
			u.fromHost[ref.Slot] = true
			u.mayHoldNumber[ref.Slot] = true
		}
	}
}

func (u *keyUses) addReader(slot blackboard.Slot, spec *engine.Spec) {
	if u.readers[slot] == nil {
		u.readers[slot] = spec
	}
}

func (u *keyUses) addCreator(slot blackboard.Slot, spec *engine.Spec) {
	u.creators[slot] = append(u.creators[slot], spec)
	u.mayHoldNumber[slot] = u.mayHoldNumber[slot] || !storesText(spec)
}

func (u *keyUses) addWriter(slot blackboard.Slot, spec *engine.Spec) {
	u.writers[slot] = append(u.writers[slot], spec)
	u.mayHoldNumber[slot] = u.mayHoldNumber[slot] || !storesText(spec)
}

// storesText reports whether all that a node writes is a text that the file gives it.
func storesText(spec *engine.Spec) bool {
	stored := spec.Port(spec.Kind.Traits.Data.Stores)
	return stored != nil && stored.Key == "" && spec.ScriptAttributes == nil
}

func (u *keyUses) addScript(spec *engine.Spec, code *script.Bound) {
	for i, name := range code.Names {
		slot := code.Slots[i]
		if name.Read {
			u.addReader(slot, spec)
		}
		creates := name.Created && !name.Read
		if creates {
			u.addCreator(slot, spec)
			if u.scriptCreators[slot] == nil {
				u.scriptCreators[slot] = spec
			}
		}
		if creates || name.Assigned {
			u.addWriter(slot, spec)
		}
	}
}

func (u *keyUses) addPort(spec *engine.Spec, binding *engine.Binding) {
	port, slot := binding.Port, binding.Ref.Slot
	if binding.Key == "" || spec.Kind.Category == engine.SubTree || port.World {
		return
	}
	if port.Direction == engine.Out {
		u.addCreator(slot, spec)
		u.addWriter(slot, spec)
		return
	}
	if !binding.Given {
		return
	}
	// The library's own in-out ports all need a value first.
	isInput := port.Direction == engine.In || port.Direction == engine.InOut && spec.Kind.Origin == engine.Library
	onlyNamesKey := port.NamesKey || port.Role == engine.NamesOutput
	switch {
	case !isInput:
		u.addCreator(slot, spec)
	case !onlyNamesKey && binding.Text != port.Default: // Editors fill defaults in, whether they are used or not.
		u.addReader(slot, spec)
	}
}
