// Package script is BehaviorTree.CPP's script language. Parse makes a Program once per text; Bind
// ties its names to one scope's slots; Run evaluates it without allocating, unless it joins strings.
package script

import (
	"fmt"

	"bttui/engine/blackboard"
	"bttui/engine/value"
)

// MaxDepth is how deep an expression may nest.
const MaxDepth = 256

// Program is a parsed script. It never changes.
type Program struct {
	Text  string
	Names []Name // each once, in order of appearance
	// Assigns is set if running the program can change the blackboard.
	Assigns bool

	statements []*expr
}

// Name is a blackboard key that a program mentions.
type Name struct {
	Text     string
	Read     bool // its value is needed before the program has given it one
	Created  bool // by :=
	Assigned bool // in any way
	Measured bool // it is calculated with or put in order, so its size matters
}

type operator uint8

const (
	opLiteral operator = iota
	opName
	opNegate
	opComplement
	opNot
	opChoose
	opCompare // a chain of the six below
	opEqual
	opUnequal
	opLess
	opGreater
	opAtMost
	opAtLeast
	opCalculate // a chain of the ten below
	opAdd
	opSubtract
	opMultiply
	opDivide
	opJoin
	opBitAnd
	opBitOr
	opBitXor
	opAnd
	opOr
	opCreate
	opAssign
	opUpdate // += and its kin; the one link holds the arithmetic
)

type expr struct {
	op      operator
	name    int32 // index into Program.Names
	literal value.Value
	first   *expr
	links   []link
}

// link is an operator with its right operand. Chains are flat, so a long sum does not nest.
type link struct {
	op      operator
	symbol  string
	operand *expr
}

// Levels of precedence, loosest first.
const (
	assignLevel = iota + 1
	chooseLevel
	orLevel
	andLevel
	compareLevel
	bitOrLevel
	bitAndLevel
	sumLevel
	productLevel
	prefixLevel
)

var infixes = map[string]struct {
	level int
	op    operator
}{
	":=": {assignLevel, opCreate}, "=": {assignLevel, opAssign},
	"+=": {assignLevel, opAdd}, "-=": {assignLevel, opSubtract}, "*=": {assignLevel, opMultiply}, "/=": {assignLevel, opDivide},
	"?": {chooseLevel, opChoose}, "||": {orLevel, opOr}, "&&": {andLevel, opAnd},
	"==": {compareLevel, opEqual}, "!=": {compareLevel, opUnequal}, "<": {compareLevel, opLess},
	">": {compareLevel, opGreater}, "<=": {compareLevel, opAtMost}, ">=": {compareLevel, opAtLeast},
	"|": {bitOrLevel, opBitOr}, "^": {bitOrLevel, opBitXor}, "&": {bitAndLevel, opBitAnd},
	"+": {sumLevel, opAdd}, "-": {sumLevel, opSubtract}, "..": {sumLevel, opJoin},
	"*": {productLevel, opMultiply}, "/": {productLevel, opDivide},
}

var prefixes = map[string]operator{"-": opNegate, "~": opComplement, "!": opNot}

type parser struct {
	program *Program
	names   map[string]int32
	next    token
	depth   int
	err     error // the first one; from then on the parser sees only the end
}

// Parse compiles a script. Its error is a *SyntaxError.
func Parse(text string) (*Program, error) {
	p := parser{program: &Program{Text: text}, names: map[string]int32{}}
	p.advance()
	if p.next.kind == endToken {
		p.fail("the script is empty")
	}
	for p.next.kind != endToken {
		statement := p.expression(0)
		p.program.statements = append(p.program.statements, statement)
		p.noteUses(statement)
		for p.at(";") {
			p.advance()
		}
	}
	if p.err != nil {
		return nil, p.err
	}
	return p.program, nil
}

func (p *parser) advance() {
	if p.err == nil {
		p.next, p.err = scan(p.program.Text, p.next.offset+len(p.next.text))
	}
}

func (p *parser) at(symbol string) bool { return p.next.kind == symbolToken && p.next.text == symbol }

func (p *parser) fail(message string) {
	if p.err == nil {
		p.err = &SyntaxError{p.next.offset, message}
	}
	p.next = token{}
}

func (p *parser) expect(symbol string) {
	if !p.at(symbol) {
		p.fail(fmt.Sprintf("expected %q, found %s", symbol, p.next))
	}
	p.advance()
}

// expression parses operators of at least the given level.
func (p *parser) expression(level int) *expr {
	if p.depth++; p.depth > MaxDepth {
		p.fail(fmt.Sprintf("the script nests deeper than the limit of %d levels", MaxDepth))
	}
	defer func() { p.depth-- }()
	left := p.operand()
	for chain := (*expr)(nil); p.next.kind == symbolToken; {
		symbol := p.next.text
		infix, ok := infixes[symbol]
		if !ok || infix.level < level {
			break
		}
		p.advance()
		switch infix.level {
		case assignLevel:
			p.program.Assigns = true
			assignment := &expr{op: opUpdate, first: left, links: []link{{infix.op, symbol, p.expression(0)}}}
			if infix.op >= opCreate {
				assignment.op = infix.op
			}
			return assignment
		case chooseLevel:
			then := p.expression(0)
			p.expect(":")
			return &expr{op: opChoose, first: left, links: []link{{operand: then}, {operand: p.expression(chooseLevel)}}}
		}
		family := opCalculate
		if infix.level == compareLevel {
			family = opCompare
		}
		if chain == nil || chain.op != family {
			chain = &expr{op: family, first: left}
			left = chain
		}
		chain.links = append(chain.links, link{infix.op, symbol, p.expression(infix.level + 1)})
	}
	return left
}

func (p *parser) operand() *expr {
	t := p.next
	prefix, isPrefix := prefixes[t.text]
	switch {
	case t.kind == literalToken:
		p.advance()
		return &expr{op: opLiteral, literal: t.literal}
	case t.kind == nameToken:
		p.advance()
		index, seen := p.names[t.text]
		if !seen {
			index = int32(len(p.program.Names))
			p.names[t.text] = index
			p.program.Names = append(p.program.Names, Name{Text: t.text})
		}
		return &expr{op: opName, name: index}
	case isPrefix:
		p.advance()
		return &expr{op: prefix, first: p.expression(prefixLevel)}
	case p.at("("):
		p.advance()
		inner := p.expression(0)
		p.expect(")")
		return inner
	}
	p.fail(fmt.Sprintf("expected a value, found %s", t))
	return &expr{}
}

func (p *parser) noteUses(e *expr) {
	creates := e.op == opCreate && e.first.op == opName
	if e.first != nil && !creates {
		p.noteUses(e.first)
	}
	for _, l := range e.links {
		p.noteUses(l.operand)
		for _, operand := range [...]*expr{e.first, l.operand} {
			if operand.op == opName && l.op >= opLess && l.op <= opDivide {
				p.program.Names[operand.name].Measured = true
			}
		}
	}
	if e.op >= opCreate && e.first.op == opName {
		p.program.Names[e.first.name].Assigned = true
	}
	if creates {
		p.program.Names[e.first.name].Created = true
	} else if e.op == opName && !p.program.Names[e.name].Created {
		p.program.Names[e.name].Read = true
	}
}

// Resolver gives keys their slots: a Layout while a tree loads, a Board afterwards.
type Resolver interface {
	Resolve(blackboard.Key) blackboard.Ref
}

// Bound is a program whose names are tied to the slots of one scope.
type Bound struct {
	*Program
	Slots []blackboard.Slot // one for each of Names

	// A script is run on every tick and is short, so what it needs first lies here, in one piece of memory.
	first *expr
	few   [4]blackboard.Slot
}

// Bind ties the program to a scope.
func (p *Program) Bind(keys Resolver, scope blackboard.ScopeID) *Bound {
	bound := &Bound{Program: p, first: p.statements[0]}
	bound.Slots = bound.few[:0]
	for _, name := range p.Names {
		bound.Slots = append(bound.Slots, keys.Resolve(blackboard.Key{Scope: scope, Name: name.Text}).Slot)
	}
	return bound
}
