// Package custom makes node kinds from definitions in a scenario, so that a team's own decorators and
// conditions run with no compiler. docs/custom-nodes.md describes the language.
package custom

import (
	"errors"
	"slices"
	"strings"

	"bttui/engine"
	"bttui/engine/script"
	"bttui/engine/source"
	"bttui/engine/spelling"
	"bttui/engine/value"
)

type verb uint8

const (
	doScript verb = iota
	doIf
	doReturn
	doResetChild
	doWake
	doWakeAt
	doDueAt
)

type statement struct {
	verb            verb
	line            engine.Statement
	code            int // index into the kind's Scripts
	reason          engine.Reason
	then, otherwise []statement
}

// row is a line of a definition that is neither blank nor a comment.
type row struct {
	indent int
	text   string
	pos    source.Pos
}

func (r row) after(prefix string) (row, bool) {
	rest, ok := strings.CutPrefix(r.text, prefix)
	if !ok || rest != "" && rest[0] != ' ' && rest[0] != '\t' {
		return r, false
	}
	rest = strings.TrimLeft(rest, " \t")
	return row{r.indent, rest, r.pos.Add(len(r.text) - len(rest))}, true
}

type parser struct {
	*definition
	rows       []row
	part       string
	marksTimes bool
	problems   source.Problems
}

func (p *parser) fail(pos source.Pos, format string, args ...any) {
	p.problems = append(p.problems, source.Problemf(pos, format, args...))
}

// Define makes a kind of the indented lines that follow `define` at a position. Its error is
// source.Problems.
func Define(name string, category engine.Category, at source.Pos, body string, bodyPos source.Pos) (*engine.Kind, error) {
	k := &engine.Kind{Name: name, Category: category, Origin: engine.Custom, Help: "Defined at " + at.String() + ".", Algorithm: &engine.Algorithm{}}
	p := &parser{definition: newDefinition(k)}
	for text := range strings.SplitSeq(body, "\n") {
		trimmed := strings.TrimLeft(text, " \t")
		indent := text[:len(text)-len(trimmed)]
		if code := strings.TrimSpace(script.WithoutComment(trimmed)); code != "" {
			const tabWidth = 4
			p.rows = append(p.rows, row{len(indent) + (tabWidth-1)*strings.Count(indent, "\t"), code, bodyPos.Add(len(indent))})
		}
		bodyPos = bodyPos.Add(len(text) + 1)
	}
	if len(p.rows) > engine.MaxStatements-len(parts) {
		return nil, source.Problems{source.Problemf(at, "a definition may have at most 250 lines")}
	}
	for len(p.rows) > 0 && len(p.problems) == 0 {
		p.declaration()
	}
	switch {
	case category == engine.Condition && p.before == nil && len(p.problems) == 0:
		p.fail(at, "a condition needs an indented `tick:` part that returns SUCCESS or FAILURE")
	case category == engine.Decorator:
		p.listChildTick()
	}
	k.UnmarkedTimes = !p.marksTimes && slices.ContainsFunc(k.Scripts, func(program *script.Program) bool {
		return program != nil && slices.ContainsFunc(program.Names, func(name script.Name) bool { return name.Text == "now" })
	})
	return p.define(), p.problems.Err()
}

var parts = []string{"tick:", "before:", "after:", "halt:"}

func (p *parser) declaration() {
	r := p.rows[0]
	p.rows = p.rows[1:]
	for keyword, declare := range map[string]func(row){
		"port": func(r row) { p.port(r, engine.In) }, "output": func(r row) { p.port(r, engine.Out) }, "memory": p.memory,
	} {
		if rest, ok := r.after(keyword); ok {
			declare(rest)
			return
		}
	}
	allowed := parts[1:]
	if p.Category == engine.Condition {
		allowed = []string{"tick:", "halt:"}
	}
	word, _, _ := strings.Cut(r.text, " ")
	switch order := slices.Index(allowed, r.text); {
	case order < 0:
		known := append([]string{"port", "output", "memory"}, allowed...)
		p.fail(r.pos, "expected one of %s on a line of its own, found %q%s", strings.Join(known, " "), word, spelling.Suggest(word, slices.Values(known)))
	case order <= slices.Index(allowed, p.part):
		p.fail(r.pos, "the parts come once each, in the order %s", strings.Join(allowed, " "))
	default:
		p.body(r)
	}
}

func (p *parser) body(heading row) {
	p.part = heading.text
	if p.Category == engine.Decorator && p.part != "before:" {
		p.listChildTick()
	}
	line := p.list(0, p.part)
	block := p.block(heading, 1)
	switch p.part {
	case "after:":
		p.after = block
	case "halt:":
		p.halt, p.Algorithm.Halt = block, line
	default:
		p.before = block
	}
}

// list adds a line to the algorithm that the debugger shows.
func (p *parser) list(depth int, text string) engine.Statement {
	p.Algorithm.Statements = append(p.Algorithm.Statements, strings.Repeat("  ", depth)+text)
	return engine.Statement(len(p.Algorithm.Statements))
}

func (p *parser) listChildTick() {
	if p.Algorithm.TickChild == 0 {
		p.Algorithm.TickChild = p.list(0, "child = "+engine.TicksChild)
	}
}

// named reads NAME or NAME = LITERAL.
func (p *parser) named(r row) (name, literal string) {
	name, literal, _ = strings.Cut(r.text, "=")
	name, literal = strings.TrimRight(name, " \t:"), strings.TrimSpace(literal)
	switch {
	case !script.IsName(name) || name[0] == '@':
		p.fail(r.pos, "expected a name, or NAME = VALUE, found %q", r.text)
	case slices.ContainsFunc(p.Locals, func(local engine.Local) bool { return local.Name == name }):
		p.fail(r.pos, "the name %s is taken", name)
	}
	return name, literal
}

func (p *parser) port(r row, direction engine.Direction) {
	name, literal := p.named(r)
	port := engine.Port{Name: name, Direction: direction, Default: strings.Trim(literal, `'"`), Required: literal == "" && direction == engine.In}
	p.ports = append(p.ports, portLocal{p.Port(port), p.local(name, value.Value{})})
}

func (p *parser) memory(r row) {
	name, literal := p.named(r)
	initial := loosely(value.Text(literal))
	switch quoted := strings.Trim(literal, `'"`); {
	case literal == "":
		initial = value.Real(0)
	case quoted != literal:
		initial = value.Text(quoted)
	case initial.Type() == value.String:
		p.fail(r.pos, "memory starts as a number, true, false or a text in quotes, not %s", literal)
	}
	p.memories = append(p.memories, p.local(name, initial))
}

// block reads the statements that are indented below a row.
func (p *parser) block(heading row, depth int) []statement {
	var block []statement
	for len(p.rows) > 0 && p.rows[0].indent > heading.indent && len(p.problems) == 0 {
		r := p.rows[0]
		p.rows = p.rows[1:]
		if rest, isElse := r.after("else"); !isElse {
			block = append(block, p.statement(r, p.list(depth, r.text), depth))
		} else if open := openIf(block); open == nil {
			p.fail(r.pos, "this else follows no if")
		} else {
			open.otherwise = p.branch(r, rest, p.list(depth, r.text), depth)
		}
	}
	if block == nil && len(p.problems) == 0 {
		p.fail(heading.pos, "expected indented lines below %q", heading.text)
	}
	return block
}

// openIf returns the `if` that an `else` after a block belongs to, or nil.
func openIf(block []statement) *statement {
	if len(block) == 0 || block[len(block)-1].verb != doIf {
		return nil
	}
	last := &block[len(block)-1]
	if last.otherwise == nil {
		return last
	}
	if len(last.otherwise) == 1 { // else if
		return openIf(last.otherwise)
	}
	return nil
}

// branch reads what follows `then` or `else`: the rest of the row, or the block below it.
func (p *parser) branch(whole, rest row, line engine.Statement, depth int) []statement {
	if rest.text == "" {
		return p.block(whole, depth+1)
	}
	return []statement{p.statement(rest, line, depth)}
}

func (p *parser) statement(r row, line engine.Statement, depth int) statement {
	s := statement{line: line}
	if rest, ok := r.after("if"); ok {
		condition, then, found := strings.Cut(rest.text+" ", " then ")
		if !found {
			p.fail(r.pos, "expected `if CONDITION then`")
			return s
		}
		then = strings.TrimSpace(then)
		s.verb, s.code = doIf, p.compile(row{text: condition, pos: rest.pos})
		s.then = p.branch(r, row{r.indent, then, rest.pos.Add(len(rest.text) - len(then))}, line, depth)
		return s
	}
	for _, form := range []struct {
		words string
		verb  verb
	}{{"return", doReturn}, {"reset child", doResetChild}, {"wake at", doWakeAt}, {"due at", doDueAt}, {"wake", doWake}} {
		rest, ok := r.after(form.words)
		if !ok {
			continue
		}
		s.verb, s.reason = form.verb, p.Reason("its definition says so: "+strings.NewReplacer("{", "(", "}", ")").Replace(strings.TrimSpace(p.Algorithm.Statements[line-1])))
		switch {
		case s.verb == doReturn && p.part == "halt:":
			p.fail(r.pos, "a halt returns nothing")
		case s.verb == doResetChild && p.Category != engine.Decorator:
			p.fail(r.pos, "a condition has no child")
		case s.verb != doResetChild && s.verb != doWake:
			s.code, p.marksTimes = p.compile(rest), p.marksTimes || s.verb != doReturn
		case rest.text != "":
			p.fail(rest.pos, "unexpected %q after %s", rest.text, form.words)
		}
		return s
	}
	if s.code = p.compile(r); len(p.problems) == 0 && !p.Scripts[s.code].Assigns {
		word, _, _ := strings.Cut(r.text, " ")
		p.fail(r.pos, "this line does nothing; expected an assignment, if, else, return, reset child, wake or due at%s",
			spelling.Suggest(word, slices.Values([]string{"return", "reset", "wake", "else"})))
	}
	return s
}

func (p *parser) compile(r row) int {
	program, err := script.Parse(r.text)
	if syntax, ok := errors.AsType[*script.SyntaxError](err); ok {
		p.fail(r.pos.Add(syntax.Offset), "%s", syntax.Message)
	}
	for i := 0; err == nil && i < len(program.Names); i++ {
		if name := program.Names[i].Text; name == strings.ToLower(name) && slices.Contains(value.StatusNames[2:4], strings.ToUpper(name)) || r.text == "running" {
			p.fail(r.pos, "a status is in capitals here: write %s", strings.ToUpper(name))
		}
	}
	p.Scripts = append(p.Scripts, program)
	return len(p.Scripts) - 1
}
