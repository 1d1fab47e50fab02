package replay

import (
	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/scenario"
)

// ProjectLength counts the inputs at the start of a journal that come from the project file.
func ProjectLength(journal []Input) int {
	for i := range journal {
		if !journal[i].FromProject {
			return i
		}
	}
	return len(journal)
}

// replacesProjectValue reports whether an input before the first tick is for a key that the project file has set or
// varied. The project's value is only the usual one, so its type does not bind such an input.
func replacesProjectValue(r *Run, in *Input, key string) bool {
	if in.FromProject || r.machine.Ticks() > 0 {
		return false
	}
	journal := r.history.journal
	for i := range ProjectLength(journal) {
		set, _ := journal[i].Command.(scenario.Set)
		varied, _ := journal[i].Command.(scenario.Vary)
		if set.Key == key || varied.Key == key {
			return true
		}
	}
	return false
}

// typesFor returns the board whose entries decide the type that an input must give a key.
func typesFor(r *Run, in *Input, key string) *blackboard.Board {
	if replacesProjectValue(r, in, key) {
		return r.Tree().Board
	}
	return r.machine.Board()
}

// dropProjectMocks takes the project's mocks off the nodes of a `like`, which would otherwise never run as that kind.
func dropProjectMocks(r *Run, like *Input) {
	for _, id := range like.NodesIn(r.Tree()) {
		if mock := r.machine.Mock(id); mock != nil && mock.Rank == engine.ProjectWide {
			r.machine.SetMock(id, nil)
		}
	}
}
