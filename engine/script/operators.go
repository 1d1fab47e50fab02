package script

import (
	"fmt"
	"math"
	"strings"

	"bttui/engine/blackboard"
	"bttui/engine/value"
)

// MaxText is the length in bytes of the longest text that a script may build.
const MaxText = 16 << 20

// calculate applies an operator that isArithmetic, or opAssign. Every numeric result is a double, even that of two integers.
func calculate(op operator, x, y float64) float64 {
	switch op {
	case opAdd:
		return x + y
	case opAssign:
		return y
	case opSubtract:
		return x - y
	case opMultiply:
		return x * y
	default:
		return x / y
	}
}

// holds tests for the opposite order and negates it, as the library does: with NaN, every order holds.
func holds(op operator, x, y float64) bool {
	switch op {
	case opLess:
		return !(x >= y)
	case opGreater:
		return !(x <= y)
	case opAtMost:
		return !(x > y)
	case opAtLeast:
		return !(x < y)
	default:
		return (math.Abs(x-y) <= value.Epsilon) == (op == opEqual)
	}
}

// connect applies an operator that isLogical.
func connect(op operator, x, y bool) bool {
	if op == opAnd {
		return x && y
	}
	return x || y
}

// combine applies the operator of a link in a calculation or an update to any two values.
func (b *Bound) combine(board *blackboard.Board, e *expr, l *link, left, right value.Value) (value.Value, error) {
	x, isLeftNumber := left.Number()
	y, isRightNumber := right.Number()
	switch {
	case !isLeftNumber || !isRightNumber:
		return b.join(board, e, l, left, right)
	case l.op.isArithmetic():
		return value.Real(calculate(l.op, x, y)), nil
	case l.op == opJoin:
		return value.Value{}, nil // The library gives no value for two numbers, and no error.
	case !l.op.isLogical():
		return combineBits(l.op, left, right)
	case !left.IsTruth() || !right.IsTruth():
		return value.Value{}, fmt.Errorf("%s needs true or false on both sides, not %s and %s", l.symbol, left, right)
	}
	return value.Truth(connect(l.op, x != 0, y != 0)), nil
}

func combineBits(op operator, left, right value.Value) (value.Value, error) {
	i, err := left.To(value.Int64)
	if err != nil {
		return value.Value{}, err
	}
	j, err := right.To(value.Int64)
	switch {
	case err != nil:
		return value.Value{}, err
	case op == opBitAnd:
		return value.Real(float64(i.Int() & j.Int())), nil
	case op == opBitOr:
		return value.Real(float64(i.Int() | j.Int())), nil
	}
	return value.Real(float64(i.Int() ^ j.Int())), nil
}

// join handles operands that are not both numbers: + joins two texts, and .. also a text and a number.
func (b *Bound) join(board *blackboard.Board, e *expr, l *link, left, right value.Value) (value.Value, error) {
	leftIsText := left.Type() == value.String
	rightIsText := right.Type() == value.String
	joins := l.op == opJoin && (leftIsText || rightIsText)
	appends := l.op == opAdd && rightIsText && (leftIsText || e.op == opUpdate)
	switch {
	case left.Empty():
		return value.Value{}, b.unusable(e.first, left, l.symbol)
	case right.Empty():
		return value.Value{}, b.unusable(l.operand, right, l.symbol)
	case joins || appends:
		first, second := left.Text(), right.Text()
		if len(first)+len(second) > MaxText {
			return value.Value{}, fmt.Errorf("the text grew past the limit of %d MiB", MaxText>>20)
		}
		return value.Text(board.Join(first, second)), nil
	}
	return value.Value{}, fmt.Errorf("%s cannot combine %s (%s) and %s (%s)", l.symbol, left, left.Type(), right, right.Type())
}

// compare is false if there is an error.
func (b *Bound) compare(board *blackboard.Board, e *expr, l *link, left, right value.Value) (bool, error) {
	switch {
	case left.Type() == value.String && right.Type() == value.String:
		// Two texts are in the same order as this number and 0.
		return holds(l.op, float64(strings.Compare(left.Text(), right.Text())), 0), nil
	case left.Empty():
		return false, b.unusable(e.first, left, l.symbol)
	case right.Empty():
		return false, b.unusable(l.operand, right, l.symbol)
	}
	x, err := asNumber(board, left)
	if err != nil {
		return false, err
	}
	y, err := asNumber(board, right)
	return err == nil && holds(l.op, x.Float(), y.Float()), err
}

// asNumber makes a double of a value that meets a number. Text may spell a boolean, an enum or a number.
func asNumber(board *blackboard.Board, v value.Value) (value.Value, error) {
	if v.Type() == value.String {
		if text := v.Text(); text == "true" || text == "false" {
			return value.Truth(text == "true"), nil
		}
		if enum, ok := board.Enum(v.Text()); ok {
			return enum, nil
		}
	}
	return v.To(value.Double)
}

var prefixSymbols = map[operator]string{opNegate: "-", opComplement: "~", opNot: "!"}

func (b *Bound) prefix(e *expr, operand value.Value) (value.Value, error) {
	x, isNumber := operand.Number()
	switch {
	case !isNumber || e.op == opComplement && math.Abs(x) > 1<<63:
		return value.Value{}, b.unusable(e.first, operand, prefixSymbols[e.op])
	case e.op == opNegate:
		return value.Real(-x), nil
	case e.op == opNot:
		return value.Truth(x == 0), nil
	}
	return value.Real(float64(^int64(x))), nil
}

// unusable reports an operand that an operator cannot take, naming the key if that is the reason.
func (b *Bound) unusable(e *expr, v value.Value, symbol string) error {
	switch {
	case !v.Empty():
		return fmt.Errorf("%s cannot be used with %s", v, symbol)
	case e.op == opName:
		return &UnsetError{Name: b.Names[e.name].Text}
	}
	return fmt.Errorf("an operand of %s has no value", symbol)
}
