package script

import (
	"bttui/engine/blackboard"
	"bttui/engine/value"
)

// TestTyped is Test for a script that is one typed condition. It reports false for any other script, and if a key has
// another type than the script's form needs.
func (b *Bound) TestTyped(board *blackboard.Board) (isTrue, isTyped bool) {
	if b.typed.isCondition {
		isTrue, isTyped = runChecks(b.typed.checks, board)
	}
	return
}

// RunTyped is Run for a script that is one typed assignment. Where it reports false, as TestTyped does, it has done nothing.
func (b *Bound) RunTyped(board *blackboard.Board) bool {
	return b.typed.isAssignment && runAssignment(b.typed.terms, board)
}

func valueAt(board *blackboard.Board, key place) *value.Value {
	return &board.Entry(blackboard.Slot(key)).Value
}

// runChecks joins checks from left to right. Like the library, it reads on when the answer is already known.
func runChecks(checks []check, board *blackboard.Board) (isTrue, isTyped bool) {
	isTrue = true
	for i := range checks {
		c := &checks[i]
		held := valueAt(board, c.key)
		var passes bool
		if c.isOfText {
			if held.Type() != value.String {
				return false, false
			}
			passes = (held.Text() == c.text) == (c.right.op == opEqual)
		} else {
			x, isNumber := held.Number()
			y := c.right.constant
			if c.right.key != nowhere && isNumber {
				y, isNumber = valueAt(board, c.right.key).Number()
			}
			if !isNumber {
				return false, false
			}
			passes = holds(c.right.op, x, y)
		}
		isTrue = connect(c.joinedBy, isTrue, passes)
	}
	return isTrue, true
}

// runArithmetic combines terms from left to right. It reports false if one of the keys holds no number.
func runArithmetic(terms []term, board *blackboard.Board) (float64, bool) {
	var result float64
	for i := range terms {
		t := &terms[i]
		operand := t.constant
		if t.key != nowhere {
			var isNumber bool
			operand, isNumber = valueAt(board, t.key).Number()
			if !isNumber {
				return 0, false
			}
		}
		result = calculate(t.op, result, operand)
	}
	return result, true
}

// runAssignment reports false, and has changed nothing, if a key lacks the type that it needs.
func runAssignment(terms []term, board *blackboard.Board) bool {
	target := &terms[0]
	right, isNumber := terms[1].constant, true
	switch {
	case len(terms) > 2:
		right, isNumber = runArithmetic(terms[1:], board)
	case terms[1].key != nowhere:
		right, isNumber = valueAt(board, terms[1].key).Number()
	}
	if !isNumber {
		return false
	}
	old := valueAt(board, target.key)
	if old.Type() == value.Double {
		board.StoreNumber(blackboard.Slot(target.key), value.Real(calculate(target.op, old.Float(), right)))
		return true
	}
	before, isNumber := old.Number()
	updated, keepsType := old.WithNumber(calculate(target.op, before, right))
	if !isNumber || !keepsType || target.op == opAssign {
		return false
	}
	board.StoreNumber(blackboard.Slot(target.key), updated)
	return true
}
