package debug

import (
	"iter"

	"bttui/engine/blackboard"
	"bttui/engine/inspect"
	"bttui/engine/nodes"
	"bttui/engine/scenario"
)

// Vocabulary returns the names that a command can use now, for completion.
func (s *Session) Vocabulary() scenario.Vocabulary {
	machine := s.Run().Machine()
	return scenario.Vocabulary{
		Nodes:    s.Finder().Words,
		Keys:     keyPaths(machine.Peek(), func(blackboard.Key) bool { return true }),
		RootKeys: keyPaths(machine.Peek(), func(key blackboard.Key) bool { return key.Scope == blackboard.Root }),
		SetKeys:  inspect.SetKeys(machine),
		Kinds: func(yield func(string) bool) {
			nodes.CatalogOf(s.Built().Dialect).With(s.Files().Choices().Kinds).Names()(yield)
		},
	}
}

func keyPaths(board *blackboard.Board, wanted func(blackboard.Key) bool) iter.Seq[string] {
	return func(yield func(string) bool) {
		for key := range board.All() {
			if wanted(key) && !yield(board.Layout().Qualified(key)) {
				return
			}
		}
	}
}
