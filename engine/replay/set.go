package replay

import (
	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/inspect"
	"bttui/engine/scenario"
)

// performSet assigns to the key in each subtree that the input names, or else in the root. It reports whether it
// could assign to any.
func performSet(r *Run, in *Input, set scenario.Set) (assigned bool) {
	subtrees := in.NodesIn(r.Tree())
	if len(subtrees) == 0 {
		subtrees = []engine.NodeID{0}
	}
	// Several calls may share one entry, which `set Sub/n n+1` must not count up more than once.
	done := map[blackboard.Slot]bool{}
	for _, subtree := range subtrees {
		slot, stored, err := inspect.EvaluateSetAs(r.machine, typesFor(r, in, set.Key), set, subtree)
		if err != nil {
			r.report(entryFor(in, 0, Refused{Line: in.ForPeople(), Err: err}))
			return assigned
		}
		if done[slot] {
			continue
		}
		done[slot] = true
		if replacesProjectValue(r, in, set.Key) {
			r.state.varied.end(slot)
		}
		storeAsUser(r.machine, slot, stored)
		assigned = true
	}
	return assigned
}
