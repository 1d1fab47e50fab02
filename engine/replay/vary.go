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
	r.state.varied = append(r.state.varied, varied)
	return true
}

// variations lists each `vary` so far. A later entry for a key replaces an earlier one, and one with no values ends it.
// The list only grows, so snapshots can share it.
type variations []inspect.Variation

// end stops a key from being varied.
func (v *variations) end(slot blackboard.Slot) {
	if len(*v) > 0 {
		*v = append(*v, inspect.Variation{Slot: slot})
	}
}

// inForce returns the last entry of each key that is still varied, in their order.
func (v variations) inForce() (list []inspect.Variation) {
	seen := map[blackboard.Slot]bool{}
	for _, entry := range slices.Backward(v) {
		if !seen[entry.Slot] && len(entry.Values) > 0 {
			list = append(list, entry)
		}
		seen[entry.Slot] = true
	}
	slices.Reverse(list)
	return list
}

// Varied returns the keys that the world may change.
func (r *Run) Varied() []inspect.Variation { return r.state.varied.inForce() }

func storeAsUser(m *engine.Machine, slot blackboard.Slot, v value.Value) {
	// The user stands for the robot's own code, which gives its keys a type.
	if entry := m.Board().Entry(slot); !entry.Exists {
		entry.Holder = blackboard.Presumed
	}
	m.Board().Store(slot, v)
}
