package replay

import (
	"slices"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/inspect"
	"bttui/engine/scenario"
	"bttui/engine/value"
)

// vary gives a key the first of its values, and keeps them all for a search. It reports whether it could.
func vary(r *Run, in *Input, command scenario.Vary) bool {
	varied, err := inspect.EvaluateVary(r.machine, typesFor(r, in, command.Key), command, in.NodeIn(r.Tree()))
	if err != nil {
		r.report(entryFor(in, 0, Refused{Line: in.ForPeople(), Err: err}))
		return false
	}
	storeAsUser(r.machine, varied.Slot, varied.Values[0])
	r.state.varied = append(withoutVariation(r.state.varied, varied.Slot), varied)
	return true
}

// withoutVariation returns a new list, since snapshots share theirs.
func withoutVariation(list []inspect.Variation, slot blackboard.Slot) []inspect.Variation {
	return slices.DeleteFunc(slices.Clone(list), func(v inspect.Variation) bool { return v.Slot == slot })
}

// Varied returns the keys that the world may change. The caller must not change the list.
func (r *Run) Varied() []inspect.Variation { return r.state.varied }

func storeAsUser(m *engine.Machine, slot blackboard.Slot, v value.Value) {
	// The user stands for the robot's own code, which gives its keys a type.
	if entry := m.Board().Entry(slot); !entry.Exists {
		entry.Holder = blackboard.Presumed
	}
	m.Board().Store(slot, v)
}
