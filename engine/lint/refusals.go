package lint

import (
	"slices"

	"bttui/engine"
	"bttui/engine/btxml"
	"bttui/engine/inspect"
	"bttui/engine/scenario"
	"bttui/engine/source"
)

// This file finds what keeps a tree from being the one that a robot would run, so that no test or proof of it counts.

// Refusals returns the first few reasons for which the library would not load or could not run a tree.
func Refusals(built *btxml.Built) source.Problems {
	const most = 20
	problems := Unsilenced(built.File, slices.Concat(built.Warnings, built.Refusals()))
	problems = slices.DeleteFunc(problems, func(problem source.Problem) bool { return LevelOf(problem.Rule) != Error })
	problems = append(problems, missingIncludes(built)...)
	return problems[:min(len(problems), most)]
}

// missingIncludes returns none if a subtree is missing too, since a mock of that then stands for the file.
func missingIncludes(built *btxml.Built) (problems source.Problems) {
	if slices.ContainsFunc(built.Warnings, func(warning source.Problem) bool { return warning.Rule == btxml.MissingSubtree }) {
		return nil
	}
	for _, warning := range Unsilenced(built.File, slices.Clone(built.Warnings)) {
		if warning.Rule == btxml.MissingInclude {
			warning.Message += " (the library would refuse the file; if the robot has it, write above this line: <!-- bttui: ignore missing-include -->)"
			problems = append(problems, warning)
		}
	}
	return problems
}

// MissingTrees returns a problem for each call of a tree that was found nowhere, and that has no mock on a machine.
func MissingTrees(built *btxml.Built, m *engine.Machine) (problems source.Problems) {
	missing := map[source.Pos]bool{}
	for _, warning := range built.Warnings {
		missing[warning.Pos] = missing[warning.Pos] || warning.Rule == btxml.MissingSubtree
	}
	for spec := range m.Live() {
		if missing[spec.Pos] && inspect.IsStandIn(m, spec.ID) {
			problems = append(problems, source.Problemf(spec.Pos,
				"the tree %s was found nowhere; include it, or say what it does, as in: mock %s success", spec.Type, scenario.Quote(spec.Type)))
		}
	}
	return problems
}
