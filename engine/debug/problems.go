package debug

import (
	"slices"

	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/selector"
	"bttui/engine/source"
)

// CheckScenario reports every line of the scenario that names no suitable node.
func (s *Session) CheckScenario() error {
	var problems source.Problems
	for _, line := range s.Files().Scenario {
		_, err := s.Finder().Resolve(line)
		problems = append(problems, source.ProblemsOf(selector.InList(err, len(problems)), line.Pos)...)
	}
	return problems.Err()
}

// Warnings returns the inputs and the breakpoints that name nodes which the tree lacks, and then what is doubtful
// about the files.
func (s *Session) Warnings() (warnings source.Problems) {
	journal := s.Run().History().Journal()
	for i := range journal {
		warnings = append(warnings, orphanWarning(&journal[i], s.Finder(), len(warnings))...)
	}
	for _, b := range s.Breakpoints().All() {
		warnings = append(warnings, orphanWarning(&b.Input, s.Finder(), len(warnings))...)
	}
	return slices.Concat(warnings, s.Files().Warnings, s.Built().Warnings)
}

// orphanWarning returns one problem for an input whose nodes are gone, and none for any other. It follows so many earlier ones.
func orphanWarning(in *replay.Input, finder *selector.Finder, earlier int) source.Problems {
	// An `until` falls back on the root's return.
	if _, pauses := in.Command.(scenario.Until); pauses || !in.IsOrphanIn(finder.Tree()) {
		return nil
	}
	if in.IsOptional() {
		return nil
	}
	var pos source.Pos
	if in.Origin != replay.FromUser {
		pos = in.Pos
	}
	reason := "its node is gone"
	if _, err := finder.Resolve(in.Line); err != nil && len(in.Nodes) == 0 {
		reason = source.ProblemsOf(selector.InList(err, earlier), pos)[0].Message
	}
	return source.Problems{source.Problemf(pos, "“%s” does nothing for now, and is kept: %s", in.ForPeople(), reason)}
}
