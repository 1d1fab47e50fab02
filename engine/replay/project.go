package replay

import (
	"bttui/engine"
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

// replacesProjectValue reports whether a `set` before the first tick is for a key that the project file has set. The
// project's value is only the usual one, so its type does not bind such a line.
func replacesProjectValue(r *Run, in *Input, set scenario.Set) bool {
	if in.FromProject || r.machine.Ticks() > 0 {
		return false
	}
	journal := r.history.journal
	for i := range ProjectLength(journal) {
		if usual, sets := journal[i].Command.(scenario.Set); sets && usual.Key == set.Key {
			return true
		}
	}
	return false
}

// dropProjectMocks takes the project's mocks off the nodes of a `like`, which would otherwise never run as that kind.
func dropProjectMocks(r *Run, like *Input) {
	for _, id := range like.NodesIn(r.Tree()) {
		if mock := r.machine.Mock(id); mock != nil && mock.Rank == engine.ProjectWide {
			r.machine.SetMock(id, nil)
		}
	}
}
