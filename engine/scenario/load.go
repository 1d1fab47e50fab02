package scenario

import (
	"path/filepath"
	"slices"
	"strings"

	"bttui/engine/custom"
	"bttui/engine/source"
)

// MaxLines is how many commands a scenario may hold, with its includes expanded.
const MaxLines = 1_000_000

// Load reads a scenario file and those that it includes. Its error is source.Problems.
func Load(files *source.Files, path string) ([]Line, error) {
	l := loader{files: files}
	l.load(path, source.Pos{})
	if len(l.problems) == 0 {
		l.problems = checkLesson(l.lines)
	}
	return l.lines, l.problems.Err()
}

type loader struct {
	files    *source.Files
	open     []string
	lines    []Line
	read     int
	problems source.Problems
}

const maxProblems, maxIncludeDepth = 20, 1_000

func (l *loader) load(path string, includedAt source.Pos) {
	file, err := l.files.Read(path)
	switch {
	case err != nil && includedAt.Known():
		err = source.Problemf(includedAt, "cannot include %s", err)
	case slices.Contains(l.open, filepath.Clean(path)):
		err = source.Problemf(includedAt, "include cycle: %s is already being included", path)
	case len(l.open) > maxIncludeDepth:
		err = source.Problemf(includedAt, "the includes nest deeper than the limit of 1,000")
	}
	if err != nil {
		l.problems = append(l.problems, source.ProblemsOf(err, includedAt)...)
		return
	}
	l.open = append(l.open, filepath.Clean(path))
	defer func() { l.open = l.open[:len(l.open)-1] }()
	pos := source.Pos{File: file}
	for pos.Offset < len(file.Text) {
		text, _, _ := strings.Cut(file.Text[pos.Offset:], "\n")
		if l.read > MaxLines || len(l.problems) >= maxProblems {
			return
		}
		l.read++
		if l.read > MaxLines {
			l.problems = append(l.problems, source.Problemf(pos, "with its includes, the scenario has more lines than the limit of 1,000,000"))
		}
		line, err := parseAt(text, pos)
		pos.Offset = min(pos.Offset+len(text)+1, len(file.Text))
		switch command := line.Command.(type) {
		case nil:
			l.problems = append(l.problems, source.ProblemsOf(err, pos)...)
		case Define:
			command.Body = indented(file.Text[pos.Offset:], text)
			command.Kind, err = custom.Define(command.Name, command.Category, line.Pos, command.Body, pos)
			line.Command = command
			pos = pos.Add(len(command.Body))
			l.lines = append(l.lines, line)
			l.problems = append(l.problems, source.ProblemsOf(err, line.Pos)...)
		case Goal:
			body := indented(file.Text[pos.Offset:], text)
			goalLines, problems := parseGoalLines(line.Pos, body, pos)
			command.Lines = goalLines
			line.Command = command
			pos = pos.Add(len(body))
			l.read += len(*goalLines)
			l.lines = append(l.lines, line)
			l.problems = append(l.problems, problems...)
		case Include:
			l.load(source.Beside(file, command.Path), line.Pos)
		default:
			if line.Is(PromptOnly) {
				l.problems = append(l.problems, source.Problemf(line.Pos, "this command works only at the prompt"))
			} else {
				l.lines = append(l.lines, line)
			}
		}
	}
}

// indented returns the lines at the start of a text that are blank, comments, or indented below a heading.
func indented(text, heading string) string {
	indent := func(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }
	length, kept := 0, 0
	for line := range strings.Lines(text) {
		code := strings.TrimSpace(line)
		length += len(line)
		if indent(line) > indent(heading) && code != "" {
			kept = length
		} else if code != "" && code[0] != '#' {
			break
		}
	}
	return text[:kept]
}
