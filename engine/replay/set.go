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
	evaluate := inspect.EvaluateSet
	retypes := replacesProjectValue(r, in, set)
	if retypes {
		evaluate = inspect.EvaluateFirstSet
	}
	board := r.machine.Board()
	// Several calls may share one entry, which `set Sub/n n+1` must not count up more than once.
	done := map[blackboard.Slot]bool{}
	for _, subtree := range subtrees {
		slot, stored, err := evaluate(r.machine, set, subtree)
		if err != nil {
			r.report(entryFor(in, 0, Refused{Line: in.ForPeople(), Err: err}))
			return assigned
		}
		if done[slot] {
			continue
		}
		done[slot] = true
		if retypes {
			board.Entry(slot).Declared = r.Tree().Board.Lookup(board.Key(slot)).Declared
		}
		storeAsUser(r.machine, slot, stored)
		assigned = true
	}
	return assigned
}
