package suite

import (
	"fmt"

	"bttui/engine/debug"
	"bttui/engine/debug/supply"
	"bttui/engine/inspect"
	"bttui/engine/prose"
	"bttui/engine/scenario"
	"bttui/engine/selector"
	"bttui/engine/source"
)

// UnsetKeys returns the warnings about the keys that only C++ would set, with the lines that supply them.
func UnsetKeys(session *debug.Session) (warnings source.Problems) {
	tree := session.Built().Tree
	for _, question := range supply.Questions(tree, inspect.MissingKeys(session.Run().Machine())) {
		reader := tree.Spec(question.Readers[0])
		for _, advice := range adviceFor(&question, session.Finder()) {
			warnings = append(warnings, source.Problemf(reader.Pos, "%s reads %s, which %s", reader.Label(), question.Key.Name, advice))
		}
	}
	return warnings
}

// adviceFor says how to mend each SubTree tag that fails to pass a question's key on, and how to supply the rest.
func adviceFor(question *supply.Question, finder *selector.Finder) (advice []string) {
	tree := finder.Tree()
	var unset []inspect.MissingKey
	mended := map[source.Pos]bool{}
	for _, missing := range question.Keys {
		mend, possible := tree.Board.Layout().Scope(missing.Key.Scope).Remapping(missing.Key.Name)
		if missing.Unmapped == 0 || !possible {
			unset = append(unset, missing)
		} else if call := tree.Spec(missing.Unmapped).Pos; !mended[call] {
			mended[call] = true
			advice = append(advice, fmt.Sprintf("is not remapped; add %s to the SubTree at %s", mend, call))
		}
	}
	if len(unset) == 0 {
		return advice
	}
	rest := supply.Question{MissingKey: unset[0], Keys: unset}
	paths := rest.Paths(finder)
	line := fmt.Sprintf("nothing sets; supply it in the scenario: set %s %s", scenario.Quote(paths[0]), rest.Example)
	if len(paths) > 1 {
		line += fmt.Sprintf("   # and likewise in %s", prose.Count(len(paths)-1, "more call"))
	}
	return append(advice, line)
}
