package script

import (
	"slices"

	"bttui/engine/blackboard"
	"bttui/engine/value"
)

// The form of most expressions shows their types as they are parsed: arithmetic on keys and numbers, comparisons of those,
// and a key that is tested against a word. These are kept as flat lists and worked out on plain numbers, with no Value
// made on the way. Reading changes nothing, so if a key turns out to hold something else, the general code can still take
// over from the start. This file makes the lists, and typedrun.go runs them.

// typedForms holds the lists of all the typed expressions of a script, end to end.
type typedForms struct {
	checks []check
	terms  []term
	// These are set if the whole script is one typed expression, which then has the whole of its list.
	isCondition, isAssignment bool
}

// place is a key. In a Program it is an index into Names, and in a Bound it is the slot.
type place int32

// nowhere is the place of a literal.
const nowhere place = -1

// term is an operand that is a key or a literal number, with the operator before it.
type term struct {
	op       operator
	key      place
	constant float64
}

// check compares a key with a term, or tests it against a text.
type check struct {
	key place
	// joinedBy is the && or || before the check.
	joinedBy operator
	isOfText bool
	right    term // Its operator is the comparison.
	text     string
}

// boundTo returns a copy with slots in place of names.
func (f typedForms) boundTo(slots []blackboard.Slot) typedForms {
	bind := func(key *place) {
		if *key != nowhere {
			*key = place(slots[*key])
		}
	}
	f.checks = slices.Clone(f.checks)
	for i := range f.checks {
		bind(&f.checks[i].key)
		bind(&f.checks[i].right.key)
	}
	f.terms = slices.Clone(f.terms)
	for i := range f.terms {
		bind(&f.terms[i].key)
	}
	return f
}

// isTyped reports whether the expression has a typed form that is more than one term.
func (e *expr) isTyped() bool {
	return e.asChecks() != nil || e.asAssignment() != nil || len(e.asArithmetic()) > 1
}

// codeFor adds the form of an expression that isTyped, and returns code that runs it or else falls back on the general code.
func (f *typedForms) codeFor(e *expr, general code) code {
	if checks := e.asChecks(); checks != nil {
		from := len(f.checks)
		f.checks = append(f.checks, checks...)
		to := len(f.checks)
		return func(b *Bound, board *blackboard.Board) (value.Value, error) {
			if isTrue, isTyped := runChecks(b.typed.checks[from:to], board); isTyped {
				return value.Truth(isTrue), nil
			}
			return general(b, board)
		}
	}
	terms := e.asAssignment()
	assigns := terms != nil
	if !assigns {
		terms = e.asArithmetic()
	}
	from := len(f.terms)
	f.terms = append(f.terms, terms...)
	to := len(f.terms)
	if assigns {
		return func(b *Bound, board *blackboard.Board) (value.Value, error) {
			if runAssignment(b.typed.terms[from:to], board) {
				return *valueAt(board, b.typed.terms[from].key), nil
			}
			return general(b, board)
		}
	}
	return func(b *Bound, board *blackboard.Board) (value.Value, error) {
		if result, isNumber := runArithmetic(b.typed.terms[from:to], board); isNumber {
			return value.Real(result), nil
		}
		return general(b, board)
	}
}

// asTerm reports false unless the expression is a key or a literal number.
func (e *expr) asTerm(op operator) (term, bool) {
	if e.op == opName {
		return term{op: op, key: place(e.name)}, true
	}
	constant, isNumber := e.literal.Number()
	return term{op: op, key: nowhere, constant: constant}, isNumber
}

// asArithmetic returns nil unless the expression is a term, or arithmetic on terms. The operator of the first is opAssign.
func (e *expr) asArithmetic() []term {
	if only, isTerm := e.asTerm(opAssign); isTerm {
		return []term{only}
	}
	if e.op != opCalculate {
		return nil
	}
	first, isTerm := e.first.asTerm(opAssign)
	if !isTerm {
		return nil
	}
	terms := []term{first}
	for _, l := range e.links {
		next, isTerm := l.operand.asTerm(l.op)
		if !isTerm || !l.op.isArithmetic() {
			return nil
		}
		terms = append(terms, next)
	}
	return terms
}

// asAssignment returns nil unless the expression stores arithmetic in a key. The first term is that key, with the arithmetic
// of += and its kin, or else opAssign.
func (e *expr) asAssignment() []term {
	if !e.op.assigns() || e.first.op != opName {
		return nil
	}
	l := e.links[0]
	right := l.operand.asArithmetic()
	// A key or a literal by itself has a type of its own, where the result of arithmetic is always a double.
	isDouble := len(right) > 1 || l.operand.literal.Type() == value.Double
	if right == nil || e.op != opUpdate && !isDouble {
		return nil
	}
	target := term{op: opAssign, key: place(e.first.name)}
	if e.op == opUpdate {
		target.op = l.op
	}
	return append([]term{target}, right...)
}

// asCheck reports false unless the expression has that form.
func (e *expr) asCheck(joinedBy operator) (check, bool) {
	if e.op != opCompare || e.first.op != opName || len(e.links) != 1 {
		return check{}, false
	}
	l := e.links[0]
	right, isTerm := l.operand.asTerm(l.op)
	c := check{key: place(e.first.name), joinedBy: joinedBy, right: right}
	if !l.op.measures() && l.operand.literal.Type() == value.String {
		c.isOfText = true
		c.text = l.operand.literal.Text()
	}
	return c, isTerm || c.isOfText
}

// asChecks returns nil unless the expression is a check, or several with && or || between them.
func (e *expr) asChecks() []check {
	if only, isCheck := e.asCheck(opAnd); isCheck {
		return []check{only}
	}
	if e.op != opCalculate {
		return nil
	}
	first, isCheck := e.first.asCheck(opAnd)
	if !isCheck {
		return nil
	}
	checks := []check{first}
	for _, l := range e.links {
		next, isCheck := l.operand.asCheck(l.op)
		if !isCheck || !l.op.isLogical() {
			return nil
		}
		checks = append(checks, next)
	}
	return checks
}
