package script

import (
	"slices"

	"bttui/engine/value"
)

// The functions in this file tell what a script's form says about it, for `check` and `why`.

// walk visits an expression and all that is inside it.
func (e *expr) walk(visit func(*expr)) {
	visit(e)
	if e.first != nil {
		e.first.walk(visit)
	}
	for _, l := range e.links {
		l.operand.walk(visit)
	}
}

func (e *expr) assigns() bool {
	found := false
	e.walk(func(inner *expr) { found = found || inner.op.assigns() })
	return found
}

func (p *Program) lastStatement() *expr { return p.statements[len(p.statements)-1] }

// EndsInValue reports whether the last statement only works a value out, and changes nothing.
func (p *Program) EndsInValue() bool { return p.endsInValue }

// HasIdleStatement reports whether any statement only works a value out, and changes nothing.
func (p *Program) HasIdleStatement() bool {
	return slices.ContainsFunc(p.statements, func(statement *expr) bool { return !statement.assigns() })
}

// EndsInAssignment returns the key to which the last statement assigns with a plain =, or "".
func (p *Program) EndsInAssignment() string {
	if last := p.lastStatement(); last.op == opAssign && last.first.op == opName {
		return p.Names[last.first.name].Text
	}
	return ""
}

// NumericUse is a place where a script throws if a key holds text.
type NumericUse struct {
	Name   int  // This is an index into Program.Names.
	IsFlag bool // The key is taken as true or false, and not calculated with.
}

// NumericUses returns those places. isCondition says that the script's own value is taken as true or false.
func (p *Program) NumericUses(isCondition bool) []NumericUse {
	var uses []NumericUse
	add := func(operand *expr, isFlag bool) {
		if operand.op == opName {
			uses = append(uses, NumericUse{Name: int(operand.name), IsFlag: isFlag})
		}
	}
	for _, statement := range p.statements {
		statement.walk(func(e *expr) {
			switch e.op {
			case opNot, opNegate, opComplement:
				add(e.first, e.op == opNot)
			case opCalculate:
				e.calculatedOperands(add)
			}
		})
	}
	if isCondition {
		add(p.lastStatement(), true)
	}
	return uses
}

// calculatedOperands gives add the operands of a chain that must be numbers. A + can join two texts, so it counts
// only beside a number.
func (e *expr) calculatedOperands(add func(operand *expr, isFlag bool)) {
	left := e.first
	for _, l := range e.links {
		mayJoin := l.op == opJoin || l.op == opAdd && !left.isNumber() && !l.operand.isNumber()
		if !mayJoin {
			isFlag := l.op == opAnd || l.op == opOr
			add(left, isFlag)
			add(l.operand, isFlag)
		}
		left = e // From here on, the left side is the result so far.
	}
}

func (e *expr) isNumber() bool { return e.op == opLiteral && e.literal.Type() != value.String }

// comparison is one between two keys, or a key and a text, that may go by the letters where numbers were meant.
type comparison struct {
	left, right *expr
	orders      bool
}

// noteShape records what a tick asks about a parsed program.
func (p *Program) noteShape() {
	p.endsInValue = !p.lastStatement().assigns()
	for _, statement := range p.statements {
		statement.walk(func(e *expr) {
			if e.op != opCompare {
				return
			}
			left := e.first
			for _, l := range e.links {
				orders := l.op.measures()
				if left.mayBeMistakenText(orders) && l.operand.mayBeMistakenText(orders) {
					p.comparisons = append(p.comparisons, comparison{left: left, right: l.operand, orders: orders})
				}
				left = l.operand
			}
		})
	}
}

// mayBeMistakenText leaves out a word that is tested for equality, since that is how texts are meant to be used.
func (e *expr) mayBeMistakenText(isOrdered bool) bool {
	if e.op != opLiteral || e.isNumber() {
		return e.op == opName
	}
	_, spellsNumber := value.ParseWhole(e.literal.Text(), value.Double)
	return isOrdered || spellsNumber
}

// TextComparison is two texts that a script compares letter by letter.
type TextComparison struct{ Left, Right value.Value }

// MayCompareTexts is false if ComparesTexts finds nothing, whatever the values are.
func (p *Program) MayCompareTexts() bool { return len(p.comparisons) > 0 }

// ComparesTexts finds two texts that the script puts in order, or tells apart although they spell the same number.
// valueOf gives the value of one of Names.
func (p *Program) ComparesTexts(valueOf func(name int) value.Value) (TextComparison, bool) {
	operand := func(e *expr) value.Value {
		if e.op == opName {
			return valueOf(int(e.name))
		}
		return e.literal
	}
	for _, c := range p.comparisons {
		left, right := operand(c.left), operand(c.right)
		areTexts := left.Type() == value.String && right.Type() == value.String
		if areTexts && (c.orders || left != right && spellSameNumber(left.Text(), right.Text())) {
			return TextComparison{Left: left, Right: right}, true
		}
	}
	return TextComparison{}, false
}

func spellSameNumber(a, b string) bool {
	x, isNumber := value.ParseWhole(a, value.Double)
	if !isNumber {
		return false
	}
	y, isNumber := value.ParseWhole(b, value.Double)
	return isNumber && x == y
}
