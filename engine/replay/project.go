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
	if r.projectKeys.names == nil || r.projectKeys.truncations != r.history.truncations {
		r.projectKeys = projectKeysOf(r.history)
	}
	return r.projectKeys.names[key]
}

// projectKeys are those that the project file's inputs set or vary, after so many truncations of the journal.
type projectKeys struct {
	names       map[string]bool
	truncations int
}

func projectKeysOf(h *History) projectKeys {
	keys := projectKeys{names: map[string]bool{}, truncations: h.truncations}
	for _, in := range h.journal[:ProjectLength(h.journal)] {
		switch command := in.Command.(type) {
		case scenario.Set:
			keys.names[command.Key] = true
		case scenario.Vary:
			keys.names[command.Key] = true
		}
	}
	return keys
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
