package save

import (
	"cmp"
	"slices"

	"bttui/engine/debug"
	"bttui/engine/scenario"
	"bttui/engine/selector"
	"bttui/engine/source"
)

// CheckShared reports each line of a set-up that two sessions share and that cannot be done in both. A mock may match
// nodes of only one.
func CheckShared(first, second *debug.Session) error {
	var problems source.Problems
	for _, line := range first.Files().SetUp() {
		if line.FromProject || !line.Is(scenario.Journalled) || line.IsCheck() {
			continue
		}
		_, firstErr := first.Finder().Resolve(line)
		_, secondErr := second.Finder().Resolve(line)
		line.Command = scenario.MadeOptional(line.Command)
		if !line.IsOptional() || firstErr != nil && secondErr != nil {
			problems = append(problems, source.ProblemsOf(selector.InList(cmp.Or(firstErr, secondErr), len(problems)), line.Pos)...)
		}
	}
	return problems.Err()
}

// SharedSetUp returns the set-up of two sessions as lines that suit both trees. They name a library and a release only if
// both have the same.
func SharedSetUp(first, second *debug.Session) []scenario.Line {
	ofSecond := dialectLines(second)
	lines := slices.DeleteFunc(dialectLines(first), func(line scenario.Line) bool {
		return !slices.ContainsFunc(ofSecond, func(other scenario.Line) bool { return other.Command == line.Command })
	})
	lines = append(lines, first.Files().Declarations("")...)
	for _, line := range first.Files().SetUp() {
		if line.FromProject || !line.Is(scenario.Journalled) || line.IsCheck() || choosesDialect(line.Command) {
			continue
		}
		_, firstErr := first.Finder().Resolve(line)
		_, secondErr := second.Finder().Resolve(line)
		if firstErr != nil || secondErr != nil {
			line.Command = scenario.MadeOptional(line.Command)
		}
		lines = append(lines, line)
	}
	return lines
}
