package custom

import (
	"slices"
	"strings"

	"bttui/engine"
	"bttui/engine/pattern"
	"bttui/engine/script"
	"bttui/engine/value"
)

// This file reads the statements that only a control has. Its one loop goes over the children once, and holds no
// other loop, so a tick does each line at most once for each child.

// controlKeywords begin those statements. None is reserved: a line that is an assignment stays one.
var controlKeywords = []struct {
	words string
	verb  verb
}{
	{words: "for", verb: doFor},
	{words: "break", verb: doBreak},
	{words: "tick child", verb: doTickChild},
	{words: "reset children", verb: doResetChildren},
}

// controlStatement reports false if the row is none of a control's statements.
func (p *parser) controlStatement(r row, line engine.Statement, depth int) (statement, bool) {
	for _, keyword := range controlKeywords {
		rest, ok := r.after(keyword.words)
		if !ok || isAssignment(r) {
			continue
		}
		s := statement{verb: keyword.verb, line: line, code: noCode}
		switch {
		case p.Category == engine.Decorator && s.verb == doTickChild:
			p.fail(r.pos, "a decorator ticks its child by itself, between before: and after:")
		case p.Category != engine.Control:
			p.fail(r.pos, "only a control has `%s`, and this is %s", keyword.words, withArticle(p.Category))
		case s.verb == doFor:
			p.loop(&s, r, depth)
		case s.verb == doBreak:
			p.checkBreak(r, rest)
		case s.verb == doTickChild && p.part == haltPart:
			p.fail(r.pos, "a halt ticks no child")
		case s.verb == doTickChild:
			s.code = p.childNumber(r, rest, keyword.words)
		default:
			s.code = p.exception(rest)
			s.reason = p.reasonFor(line)
		}
		return s, true
	}
	return statement{}, false
}

func isAssignment(r row) bool {
	program, err := script.Parse(r.text)
	return err == nil && program.Assigns
}

var loopHeading = pattern.Lazy(`^for\s+(\S+)\s+in\s+children(?:\s+from\s+(.+))?$`)

// loop reads `for NAME in children [from EXPR]` and the lines below it.
func (p *parser) loop(s *statement, r row, depth int) {
	heading := row{indent: r.indent, text: strings.TrimSuffix(r.text, ":"), pos: r.pos}
	match := loopHeading().FindStringSubmatch(heading.text)
	switch {
	case match == nil:
		p.fail(r.pos, "expected `for NAME in children` or `for NAME in children from N`, with indented lines below it")
		return
	case p.inLoop:
		p.fail(r.pos, "a loop cannot hold another; to halt the other children, write `reset children except N`")
		return
	}
	name, first := match[1], match[2]
	if first != "" {
		s.code = p.compile(heading.tail(first))
	}
	rest, _ := r.after("for")
	s.counter = p.counter(row{text: name, pos: rest.pos})
	p.inLoop = true
	s.then = p.block(r, depth+1)
	p.inLoop = false
}

// counter returns the variable of a loop. Loops that follow each other may share one.
func (p *parser) counter(name row) int {
	for _, local := range p.counters {
		if p.Locals[local].Name == name.text {
			return local
		}
	}
	p.named(name)
	mentions := func(program *script.Program) bool {
		return program != nil && slices.ContainsFunc(program.Names, func(n script.Name) bool { return n.Text == name.text })
	}
	if len(p.problems) == 0 && slices.ContainsFunc(p.Scripts, mentions) {
		p.fail(name.pos, "the name %s is taken: an earlier line has it as a key", name.text)
	}
	local := p.local(name.text, value.Real(0))
	p.counters = append(p.counters, local)
	return local
}

// isCounted reports whether a variable is the number of the children, or that of one of them.
func (p *parser) isCounted(name string) bool {
	isCounter := slices.ContainsFunc(p.counters, func(local int) bool { return p.Locals[local].Name == name })
	return isCounter || p.Category == engine.Control && name == childrenName
}

func (p *parser) checkBreak(whole, rest row) {
	switch {
	case !p.inLoop:
		p.fail(whole.pos, "this break is in no loop")
	case rest.text != "":
		p.fail(rest.pos, "unexpected %q after break", rest.text)
	}
}

// childNumber reads the expression after some words that says which child they are about.
func (p *parser) childNumber(whole, rest row, words string) int {
	if rest.text == "" {
		p.fail(whole.pos, "a control must say which child, counted from 0, as in: %s 0", words)
		return noCode
	}
	return p.compile(rest)
}

// exception reads what may follow `reset children`.
func (p *parser) exception(rest row) int {
	if rest.text == "" {
		return noCode
	}
	number, ok := rest.after("except")
	if !ok {
		p.fail(rest.pos, "expected `reset children` or `reset children except N`, found %q", rest.text)
		return noCode
	}
	return p.childNumber(rest, number, "reset children except")
}
