package script

import (
	"slices"

	"bttui/engine/blackboard"
	"bttui/engine/value"
)

// Most expressions are arithmetic on keys and numbers, or one comparison of two such, and their form shows that as they are
// parsed. Their code reads the operands in place. Reading changes nothing, so if a key turns out to hold something else, the
// general code can still take over from the start.
//
// The functions that make such code are kept from being inlined, since the compiler then inlines nothing into the copy of
// their closure.

// term is an operand that is a key or a literal number, with the operator before it.
type term struct {
	op operator
	// name is noName for a literal.
	name     int32
	constant float64
}

const noName = -1

// asTerm reports false unless the expression is a key or a literal number.
func (e *expr) asTerm(op operator) (term, bool) {
	if e.op == opName {
		return term{op: op, name: e.name}, true
	}
	constant, isNumber := e.literal.Number()
	return term{op: op, name: noName, constant: constant}, isNumber
}

// withShortcut returns quicker code for a chain that begins with a key, if its form has any.
func (e *expr) withShortcut(general code) code {
	if e.first.op != opName {
		return general
	}
	name, last := e.first.name, e.links[len(e.links)-1]
	isPair := len(e.links) == 1
	if isPair && (last.op == opEqual || last.op == opUnequal) && last.operand.literal.Type() == value.String {
		return textEquality(name, last.operand.literal.Text(), last.op == opEqual, general)
	}
	terms := make([]term, len(e.links))
	for i, l := range e.links {
		var isTerm bool
		terms[i], isTerm = l.operand.asTerm(l.op)
		if !isTerm {
			return general
		}
	}
	switch {
	case isPair && last.op.compares():
		return numberComparison(name, terms[0], general)
	case !slices.ContainsFunc(terms, func(t term) bool { return !t.op.isArithmetic() }):
		return arithmeticOn(name, terms, general)
	}
	return general
}

//go:noinline
func textEquality(name int32, text string, wanted bool, general code) code {
	return func(b *Bound, board *blackboard.Board) (value.Value, error) {
		held := &b.entry(board, name).Value
		if held.Type() != value.String {
			return general(b, board)
		}
		return value.Truth((held.Text() == text) == wanted), nil
	}
}

//go:noinline
func numberComparison(name int32, right term, general code) code {
	return func(b *Bound, board *blackboard.Board) (value.Value, error) {
		x, isNumber := b.entry(board, name).Value.Number()
		y := right.constant
		if right.name != noName && isNumber {
			y, isNumber = b.entry(board, right.name).Value.Number()
		}
		if !isNumber {
			return general(b, board)
		}
		return value.Truth(holds(right.op, x, y)), nil
	}
}

//go:noinline
func arithmeticOn(name int32, terms []term, general code) code {
	return func(b *Bound, board *blackboard.Board) (value.Value, error) {
		x, isNumber := b.entry(board, name).Value.Number()
		for i := 0; i < len(terms) && isNumber; i++ {
			y := terms[i].constant
			if terms[i].name != noName {
				y, isNumber = b.entry(board, terms[i].name).Value.Number()
			}
			x = calculate(terms[i].op, x, y)
		}
		if !isNumber {
			return general(b, board)
		}
		return value.Real(x), nil
	}
}

// numberUpdate is the shortcut of an assignment such as `count += 1`.
//
//go:noinline
func numberUpdate(name int32, right term, general code) code {
	return func(b *Bound, board *blackboard.Board) (value.Value, error) {
		slot := b.Slots[name]
		old := &board.Entry(slot).Value
		x, isNumber := old.Number()
		y := right.constant
		if right.name != noName && isNumber {
			y, isNumber = b.entry(board, right.name).Value.Number()
		}
		updated, keepsType := old.WithNumber(calculate(right.op, x, y))
		if !isNumber || !keepsType {
			return general(b, board)
		}
		board.Store(slot, updated)
		return updated, nil
	}
}
