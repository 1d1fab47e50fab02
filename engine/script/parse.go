package script

import (
	"fmt"

	"bttui/engine/dialect"
)

// MaxDepth is how deep an expression may nest.
const MaxDepth = 256

// Levels of precedence, loosest first.
const (
	assignLevel = iota + 1
	chooseLevel
	orLevel
	andLevel
	compareLevel
	bitOrLevel
	bitAndLevel
	oldJoinLevel
	sumLevel
	productLevel
	prefixLevel
)

// infix is an operator that stands between its operands.
type infix struct {
	level int
	op    operator
}

var infixes = map[string]infix{
	":=": {level: assignLevel, op: opCreate},
	"=":  {level: assignLevel, op: opAssign},
	"+=": {level: assignLevel, op: opAdd},
	"-=": {level: assignLevel, op: opSubtract},
	"*=": {level: assignLevel, op: opMultiply},
	"/=": {level: assignLevel, op: opDivide},
	"?":  {level: chooseLevel, op: opChoose},
	"||": {level: orLevel, op: opOr},
	"&&": {level: andLevel, op: opAnd},
	"==": {level: compareLevel, op: opEqual},
	"!=": {level: compareLevel, op: opUnequal},
	"<":  {level: compareLevel, op: opLess},
	">":  {level: compareLevel, op: opGreater},
	"<=": {level: compareLevel, op: opAtMost},
	">=": {level: compareLevel, op: opAtLeast},
	"|":  {level: bitOrLevel, op: opBitOr},
	"^":  {level: bitOrLevel, op: opBitXor},
	"&":  {level: bitAndLevel, op: opBitAnd},
	"+":  {level: sumLevel, op: opAdd},
	"-":  {level: sumLevel, op: opSubtract},
	"..": {level: sumLevel, op: opJoin},
	"*":  {level: productLevel, op: opMultiply},
	"/":  {level: productLevel, op: opDivide},
}

var prefixes = map[string]operator{"-": opNegate, "~": opComplement, "!": opNot}

type parser struct {
	program *Program
	names   map[string]int32
	next    token
	depth   int
	quirks  dialect.QuirkSet
	// mix is that of the innermost parentheses.
	mix mix
	// err is the first error. From then on, the parser sees only the end of the script.
	err error
}

// Parse compiles a script as the newest library does. Its error is a *SyntaxError.
func Parse(text string) (*Program, error) { return ParseWith(text, dialect.QuirkSet{}) }

// ParseWith is Parse for a library with some quirks.
func ParseWith(text string, quirks dialect.QuirkSet) (*Program, error) {
	p := parser{program: &Program{Text: text}, names: map[string]int32{}, quirks: quirks}
	p.advance()
	if p.next.kind == endToken {
		p.fail("the script is empty")
	}
	for p.next.kind != endToken {
		statement := p.wholeExpression()
		p.program.statements = append(p.program.statements, statement)
		p.noteUses(statement)
		p.endStatement()
	}
	if p.err != nil {
		return nil, p.err
	}
	p.program.noteShape()
	p.program.compile()
	return p.program, nil
}

func (p *parser) endStatement() {
	separators := 0
	for p.at(";") {
		separators++
		p.advance()
	}
	p.checkSeparators(separators)
}

func (p *parser) advance() {
	if p.err != nil {
		return
	}
	at := p.next.offset + len(p.next.text)
	p.next, p.err = scan(p.program.Text, at)
	if p.quirks.Has(dialect.ScriptsHaveOldSyntax) {
		p.rescan(at)
	}
}

func (p *parser) at(symbol string) bool { return p.next.kind == symbolToken && p.next.text == symbol }

func (p *parser) fail(message string) {
	if p.err == nil {
		p.err = &SyntaxError{Offset: p.next.offset, Message: message}
	}
	p.next = token{}
}

func (p *parser) expect(symbol string) {
	if !p.at(symbol) {
		p.fail(fmt.Sprintf("expected %q, found %s", symbol, p.next))
	}
	p.advance()
}

// wholeExpression parses a statement, or what stands between parentheses or between ? and :.
func (p *parser) wholeExpression() *expr {
	outer := p.mix
	p.mix = mix{}
	e := p.expression(0)
	p.mix = outer
	return e
}

// expression parses operators of at least the given level.
func (p *parser) expression(level int) *expr {
	p.depth++
	defer func() { p.depth-- }()
	if p.depth > MaxDepth {
		p.fail(fmt.Sprintf("the script nests deeper than the limit of %d levels", MaxDepth))
	}
	left := p.operand()
	var chain *expr // This is left, once this call has begun a chain.
	for p.next.kind == symbolToken {
		symbol := p.next.text
		infix, ok := p.infix()
		if !ok || infix.level < level {
			break
		}
		p.checkMix(infix.op, infix.level)
		p.advance()
		family := opCalculate
		switch infix.level {
		case assignLevel:
			return p.assignment(left, infix.op, symbol)
		case chooseLevel:
			return p.choice(left)
		case compareLevel:
			family = opCompare
		}
		if chain == nil || chain.op != family {
			chain = &expr{op: family, first: left}
			left = chain
		}
		chain.links = append(chain.links, link{op: infix.op, symbol: symbol, operand: p.rightOperand(infix)})
	}
	return left
}

// assignment parses what follows :=, = or an operator such as +=.
func (p *parser) assignment(target *expr, op operator, symbol string) *expr {
	p.program.Assigns = true
	right := link{op: op, symbol: symbol, operand: p.expression(0)}
	if !op.assigns() {
		op = opUpdate
	}
	return &expr{op: op, first: target, links: []link{right}}
}

// choice parses what follows a question mark.
func (p *parser) choice(condition *expr) *expr {
	then := p.wholeExpression()
	p.expect(":")
	otherwise := p.expression(chooseLevel)
	return &expr{op: opChoose, first: condition, links: []link{{operand: then}, {operand: otherwise}}}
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
		p.checkMix(prefix, prefixLevel)
		p.advance()
		return &expr{op: prefix, first: p.expression(prefixLevel)}
	case p.at("("):
		p.advance()
		inner := p.wholeExpression()
		p.expect(")")
		return inner
	case p.atOldPlusSign():
		p.advance()
		return p.operand()
	}
	p.fail(fmt.Sprintf("expected a value, found %s", t))
	return &expr{}
}

// noteUses records in the program's Names what an expression does with each.
func (p *parser) noteUses(e *expr) {
	creates := e.op == opCreate && e.first.op == opName
	if e.first != nil && !creates {
		p.noteUses(e.first)
	}
	for _, l := range e.links {
		p.noteUses(l.operand)
		for _, operand := range [...]*expr{e.first, l.operand} {
			if operand.op == opName && l.op.measures() {
				p.program.Names[operand.name].Measured = true
				p.program.Names[operand.name].Calculated = p.program.Names[operand.name].Calculated || e.op != opCompare
			}
		}
	}
	if e.op.assigns() && e.first.op == opName {
		p.program.Names[e.first.name].Assigned = true
	}
	if creates {
		p.program.Names[e.first.name].Created = true
	} else if e.op == opName && !p.program.Names[e.name].Created {
		p.program.Names[e.name].Read = true
	}
}
