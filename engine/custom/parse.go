// Package custom makes node kinds from definitions in a scenario, so that a team's own nodes run with
// no compiler. docs/custom-nodes.md describes the language.
package custom

import (
	"slices"
	"strings"

	"bttui/engine"
	"bttui/engine/script"
	"bttui/engine/source"
	"bttui/engine/spelling"
	"bttui/engine/value"
)

// The headings of the parts of a definition.
const (
	startPart  = "start:"
	tickPart   = "tick:"
	beforePart = "before:"
	afterPart  = "after:"
	haltPart   = "halt:"
)

// partsOf lists the parts that each category may have, in order.
var partsOf = map[engine.Category][]string{
	engine.Action:    {startPart, tickPart, haltPart},
	engine.Condition: {tickPart, haltPart},
	engine.Control:   {startPart, tickPart, haltPart},
	engine.Decorator: {beforePart, afterPart, haltPart},
}

// maxRows leaves room in an algorithm for the few statements that are added to those of the definition.
const maxRows = engine.MaxStatements - 4

type parser struct {
	*definition
	rows       []row  // These are still to be read.
	part       string // This is the heading of the part that is being read.
	marksTimes bool   // The definition has a `wake at` or a `due at`.
	inLoop     bool   // The rows that are being read lie below a `for`.
	// guard is the condition of the innermost `if` whose indented lines are being read, or "".
	guard    string
	problems source.Problems
}

func (p *parser) takeRow() row {
	first := p.rows[0]
	p.rows = p.rows[1:]
	return first
}

func (p *parser) fail(pos source.Pos, format string, args ...any) {
	p.problems = append(p.problems, source.Problemf(pos, format, args...))
}

// Define makes a kind of the indented lines that follow `define` at a position. Its error is
// source.Problems.
func Define(name string, category engine.Category, at source.Pos, body string, bodyPos source.Pos) (*engine.Kind, error) {
	k := &engine.Kind{Name: name, Category: category, Origin: engine.Custom, Help: "Defined at " + at.String() + ".", Algorithm: &engine.Algorithm{}}
	p := &parser{definition: newDefinition(k), rows: rowsOf(body, bodyPos)}
	if len(p.rows) > maxRows {
		return nil, source.Problems{source.Problemf(at, "a definition may have at most 250 lines")}
	}
	for len(p.rows) > 0 && len(p.problems) == 0 {
		p.declaration()
	}
	switch {
	case len(p.problems) > 0:
	case category == engine.Decorator:
		p.listChildTick()
	case category == engine.Condition && p.before == nil:
		p.fail(at, "a condition needs an indented `tick:` part that returns SUCCESS or FAILURE")
	case p.before == nil:
		p.fail(at, "%s needs an indented `tick:` part that returns SUCCESS, FAILURE or RUNNING", withArticle(category))
	case category != engine.Condition:
		p.declareOutcomes()
	}
	needsClock := slices.ContainsFunc(k.Scripts, readsClock)
	k.UnmarkedTimes = needsClock && !p.marksTimes
	k.Timeless = !needsClock && !p.marksTimes
	return p.define(), p.problems.Err()
}

func withArticle(category engine.Category) string {
	if category == engine.Action {
		return "an action"
	}
	return "a " + category.String()
}

func readsClock(program *script.Program) bool {
	return program != nil && slices.ContainsFunc(program.Names, func(name script.Name) bool { return name.Text == "now" })
}

// declaration reads a port, a variable, or a part with all its statements.
func (p *parser) declaration() {
	r := p.takeRow()
	if rest, ok := r.after("port"); ok {
		p.port(rest, engine.In)
	} else if rest, ok := r.after("output"); ok {
		p.port(rest, engine.Out)
	} else if rest, ok := r.after("memory"); ok {
		p.memory(rest)
	} else {
		p.heading(r)
	}
}

func (p *parser) heading(r row) {
	allowed := partsOf[p.Category]
	order := slices.Index(allowed, r.text)
	switch {
	case order < 0:
		known := append([]string{"port", "output", "memory"}, allowed...)
		hint := spelling.Suggest(r.firstWord(), slices.Values(known))
		p.fail(r.pos, "expected one of %s on a line of its own, found %q%s", strings.Join(known, " "), r.firstWord(), hint)
	case order <= slices.Index(allowed, p.part):
		p.fail(r.pos, "the parts come once each, in the order %s", strings.Join(allowed, " "))
	default:
		p.body(r)
	}
}

func (p *parser) body(heading row) {
	p.part = heading.text
	if p.Category == engine.Decorator && p.part != beforePart {
		p.listChildTick()
	}
	line := p.list(0, p.part)
	block := p.block(heading, 1)
	switch p.part {
	case startPart:
		p.start = block
	case afterPart:
		p.after = block
	case haltPart:
		p.halt = block
		p.Algorithm.Halt = line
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
	name = strings.TrimRight(name, " \t:")
	literal = strings.TrimSpace(literal)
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
	p.ports = append(p.ports, portLocal{port: p.Port(port), local: p.local(name, value.Value{}), isOutput: direction == engine.Out})
}

func (p *parser) memory(r row) {
	name, literal := p.named(r)
	initial := asVariable(value.Text(literal))
	unquoted := strings.Trim(literal, `'"`)
	switch {
	case literal == "":
		initial = value.Real(0)
	case unquoted != literal:
		initial = value.Text(unquoted)
	case initial.Type() == value.String:
		p.fail(r.pos, "memory starts as a number, true, false or a text in quotes, not %s", literal)
	}
	p.memories = append(p.memories, p.local(name, initial))
}
