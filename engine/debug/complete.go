package debug

import (
	"iter"

	"bttui/engine/nodes"
	"bttui/engine/scenario"
)

// Complete returns the words that could end a partly typed command, and the offset at which the last word begins.
func (s *Session) Complete(typed string) (start int, words []string) {
	keys := func(rootOnly bool) iter.Seq[string] {
		return func(yield func(string) bool) {
			for key := range s.machine.Peek().All() {
				if (!rootOnly || key.Scope == 0) && !yield(s.machine.Peek().Layout().Qualified(key)) {
					return
				}
			}
		}
	}
	kinds := nodes.CatalogOf(s.built.Dialect).With(s.loaded.choices().Kinds).Names()
	return scenario.Complete(typed, scenario.Vocabulary{Nodes: s.finder.words, Keys: keys(false), RootKeys: keys(true), SetKeys: s.keyNames, Kinds: kinds})
}
