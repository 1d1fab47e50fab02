package scenario

import (
	"slices"
	"strings"

	"bttui/engine/source"
	"bttui/engine/spelling"
)

// Parse reads one line as typed at the prompt. A blank one has no Command. Its error is a source.Problem.
func Parse(text string) (Line, error) {
	return parseAt(text, source.Pos{File: &source.File{Text: text}})
}

func parseAt(text string, pos source.Pos) (Line, error) {
	c := &reader{pos: pos, line: text, rest: text}
	c.skip(0)
	if c.done() {
		return Line{}, nil
	}
	line := Line{Text: strings.TrimSpace(text), Pos: c.pos}
	line.Command = c.command()
	c.end()
	if c.err != nil {
		return Line{}, c.err
	}
	line.Node = c.node
	return line, nil
}

func (c *reader) command() Command {
	if c.atCursor != nil {
		c.offerKeywords(VerbNames()...)
	}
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

// Split returns the words of a line, as far as they can be read.
func Split(text string) []string {
	var words []string
	c := &reader{rest: text}
	c.skip(0)
	for !c.done() {
		words = append(words, c.peek())
		c.skip(len(c.peek()))
	}
	return words
}
