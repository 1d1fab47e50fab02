package project

import (
	"slices"

	"bttui/engine"
	"bttui/engine/scenario"
	"bttui/engine/selector"
	"bttui/engine/source"
)

// readFile returns the lines of the project file for a folder, and its path. Both are empty if there is none. Its
// error is source.Problems.
func readFile(files *source.Files, folder string) (path string, lines []scenario.Line, err error) {
	path = Find(files, folder)
	if path == "" {
		return "", nil, nil
	}
	lines, err = scenario.Load(files, path)
	problems := source.ProblemsOf(err, source.Pos{})
	for i, line := range lines {
		if reason := whyNotInProject(line); reason != "" {
			problems = append(problems, source.Problemf(line.Pos, "%s holds only set-up, and this line %s; put it in a tree's own scenario", FileName, reason))
		}
		lines[i] = line.InProject()
	}
	// A mock for every stand-in must not replace one that names its leaves, wherever the two stand.
	wildcards := slices.DeleteFunc(slices.Clone(lines), func(line scenario.Line) bool { return !isWildcardMock(line) })
	return path, append(wildcards, slices.DeleteFunc(lines, isWildcardMock)...), problems.Err()
}

// whyNotInProject returns "" for a line that a project file can hold.
func whyNotInProject(line scenario.Line) string {
	switch line.Command.(type) {
	case scenario.Lesson, scenario.Show, scenario.NewPage, scenario.Predict, scenario.Question, scenario.Exercise:
		return "belongs to a lesson"
	}
	switch {
	case !line.Is(scenario.Moves):
		return ""
	case line.Is(scenario.ReadOnly):
		return "looks at a moment of a run"
	}
	return "moves the run"
}

func isWildcardMock(line scenario.Line) bool {
	_, mocks := line.Command.(scenario.Mock)
	return mocks && line.Node.Text == scenario.Wildcard
}

// withoutRedefined returns a project's lines without those about a kind that a scenario defines for itself.
func withoutRedefined(project, own []scenario.Line) []scenario.Line {
	defined := map[string]bool{}
	for _, line := range own {
		if define, defines := line.Command.(scenario.Define); defines {
			defined[define.Name] = true
		}
	}
	return slices.DeleteFunc(project, func(line scenario.Line) bool {
		switch command := line.Command.(type) {
		case scenario.Define:
			return defined[command.Name]
		case scenario.Mock, scenario.Like:
			return defined[line.Node.Text]
		}
		return false
	})
}

// linesFor returns those of a project's lines whose nodes a tree has. A project's trees differ, so the others are no
// fault. There is a warning for each check among them, since it could be taken to have held.
func linesFor(tree *engine.Tree, project []scenario.Line) (kept []scenario.Line, warnings source.Problems) {
	finder := selector.NewFinder(tree)
	for _, line := range project {
		absent := absentNode(finder, line)
		switch {
		case absent == "":
			kept = append(kept, line)
		case line.IsCheck():
			warnings = append(warnings, source.Problemf(line.Pos, "“%s” is not checked in %s, where no node matches %q", line, tree.ID, absent))
		}
	}
	return kept, warnings
}

// absentNode returns the first of a line's selectors that matches nothing, or "".
func absentNode(finder *selector.Finder, line scenario.Line) string {
	names := []string{line.Node.Text}
	for _, mention := range line.Mentions() {
		names = append(names, mention.Text)
	}
	for _, name := range names {
		if name != "" && name != scenario.Wildcard && len(finder.Find(name)) == 0 {
			return name
		}
	}
	return ""
}
