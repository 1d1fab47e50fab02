package scenario

import (
	"path/filepath"
	"slices"
	"strings"

	"bttui/engine/custom"
	"bttui/engine/source"
	"bttui/engine/spelling"
)

// Parse reads one line as typed at the prompt. A blank one has no Command. Its error is a source.Problem.
func Parse(text string) (Line, error) {
	return parseAt(text, source.Pos{File: &source.File{Text: text}})
}

func parseAt(text string, pos source.Pos) (Line, error) {
	c := &cursor{pos: pos, rest: text}
	if c.skip(0); c.done() {
		return Line{}, nil
	}
	line := Line{Text: strings.TrimSpace(text), Pos: c.pos}
	line.Command = c.command()
	if c.end(); c.err != nil {
		return Line{}, c.err
	}
	line.Node = c.node
	return line, nil
}

func (c *cursor) command() Command {
	pos, name := c.pos, c.peek()
	c.skip(len(name))
	verb := Lookup(name)
	if verb == nil {
		c.fail(pos, "there is no command %q%s", name, spelling.Suggest(name, slices.Values(VerbNames())))
		return nil
	}
	c.verb = verb
	return verb.parse(c)
}

// MaxStatements is how many commands a scenario may hold, with its includes expanded.
const MaxStatements = 1_000_000

// Load reads a scenario file and those that it includes. Its error is source.Problems.
func Load(files *source.Files, path string) ([]Line, error) {
	l := loader{files: files}
	l.load(path, source.Pos{})
	return l.lines, l.problems.Err()
}

type loader struct {
	files    *source.Files
	open     []string
	lines    []Line
	read     int
	problems source.Problems
}

const maxProblems, maxIncludeDepth = 20, 32

func (l *loader) load(path string, includedAt source.Pos) {
	file, err := l.files.Read(path)
	switch {
	case err != nil && includedAt.Known():
		err = source.Problemf(includedAt, "cannot include %s", err)
	case slices.Contains(l.open, filepath.Clean(path)) || len(l.open) > maxIncludeDepth:
		err = source.Problemf(includedAt, "include cycle: %s is already being included", path)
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
		if l.read > MaxStatements || len(l.problems) >= maxProblems {
			return
		}
		if l.read++; l.read > MaxStatements {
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
			line.Command, pos = command, pos.Add(len(command.Body))
			l.lines, l.problems = append(l.lines, line), append(l.problems, source.ProblemsOf(err, line.Pos)...)
		case Include:
			l.load(source.Beside(file, command.Path), line.Pos)
		case Save, Resume, Help, Quit:
			l.problems = append(l.problems, source.Problemf(line.Pos, "this command works only at the prompt"))
		default:
			l.lines = append(l.lines, line)
		}
	}
}

// indented returns the lines at the start of a text that are blank, comments, or indented below a heading.
func indented(text, heading string) string {
	indent := func(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }
	length, kept := 0, 0
	for line := range strings.Lines(text) {
		code := strings.TrimSpace(line)
		if length += len(line); indent(line) > indent(heading) && code != "" {
			kept = length
		} else if code != "" && code[0] != '#' {
			break
		}
	}
	return text[:kept]
}

// Split returns the words of a line, as far as they can be read.
func Split(text string) []string {
	var words []string
	c := &cursor{rest: text}
	for c.skip(0); !c.done(); c.skip(len(c.peek())) {
		words = append(words, c.peek())
	}
	return words
}
