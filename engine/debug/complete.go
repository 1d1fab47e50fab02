package debug

import (
	"iter"
	"slices"

	"bttui/engine"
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
		SetKeys:  inspect.ExpressionNames(machine),
		Codes:    s.wordsOfNodes(codeNames),
		Ports:    s.wordsOfNodes(portNames),
		Outputs:  s.wordsOfNodes(outputNames),
		Kinds: func(yield func(string) bool) {
			nodes.CatalogOf(s.Built().Dialect).With(s.Files().Choices().Kinds).Names()(yield)
		},
	}
}

// keyPaths includes the keys that only scripts name. They do not exist until something writes them, as a user may wish to.
func keyPaths(board *blackboard.Board, wanted func(blackboard.Key) bool) iter.Seq[string] {
	return func(yield func(string) bool) {
		for slot := range blackboard.Slot(board.Slots()) {
			key, entry := board.Key(slot), board.Entry(slot)
			isKey := !entry.Private && (entry.Exists || !blackboard.LooksLikeEnum(key.Name))
			if isKey && wanted(key) && !yield(board.Layout().Qualified(key)) {
				return
			}
		}
	}
}

// wordsOfNodes returns what gives the words of all the nodes that a selector matches.
func (s *Session) wordsOfNodes(wordsOf func(*engine.Spec) []string) func(selector string) iter.Seq[string] {
	return func(selector string) iter.Seq[string] {
		const mostNodes = 50
		var words []string
		ids := s.Finder().Find(selector)
		for _, id := range ids[:min(len(ids), mostNodes)] {
			words = append(words, wordsOf(s.Built().Spec(id))...)
		}
		slices.Sort(words)
		return slices.Values(slices.Compact(words))
	}
}

func codeNames(spec *engine.Spec) (names []string) {
	for _, code := range spec.Kind.Codes {
		names = append(names, code.Name)
	}
	return names
}

func portNames(spec *engine.Spec) (names []string) {
	for _, binding := range spec.Ports {
		if binding.Text != "" && !binding.Port.World {
			names = append(names, binding.Port.Name)
		}
	}
	return names
}

func outputNames(spec *engine.Spec) (names []string) {
	for _, binding := range spec.Ports {
		if binding.Key != "" && binding.Port.Direction != engine.In && !binding.Port.World {
			names = append(names, binding.Port.Name)
		}
	}
	return names
}
