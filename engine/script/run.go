package script

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"bttui/engine/blackboard"
	"bttui/engine/value"
)

// MaxText is the length in bytes of the longest text that a script may build.
const MaxText = 16 << 20

// UnsetError is a script reading a key that has no value.
type UnsetError struct{ Name string }

func (e *UnsetError) Error() string { return e.Name + " is not set" }

// Run evaluates each statement and returns the value of the last.
func (b *Bound) Run(board *blackboard.Board) (value.Value, error) {
	r := runner{script: b, board: board}
	result := r.eval(b.first)
	for i := 1; i < len(b.statements) && r.err == nil; i++ {
		result = r.eval(b.statements[i])
	}
	if r.err != nil {
		return value.Value{}, r.err
	}
	return result, nil
}

// Test runs the script as a condition.
func (b *Bound) Test(board *blackboard.Board) (bool, error) {
	result, err := b.Run(board)
	if result.IsTruth() || err != nil {
		return result.Float() != 0, err
	}
	return result.Bool()
}

// runner keeps the first error. Evaluation goes on after it with empty values, and writes nothing.
type runner struct {
	script *Bound
	board  *blackboard.Board
	err    error
}

func (r *runner) fail(err error) value.Value {
	if r.err == nil {
		r.err = err
	}
	return value.Value{}
}

func (r *runner) nameOf(e *expr) string { return r.script.Names[e.name].Text }

// check returns a value, unless there is an error to keep.
func (r *runner) check(v value.Value, err error) value.Value {
	if err != nil {
		return r.fail(err)
	}
	return v
}

// unusable reports an operand that an operator cannot take, naming the key if that is the reason.
func (r *runner) unusable(e *expr, v value.Value, symbol string) value.Value {
	switch {
	case !v.Empty():
		return r.fail(fmt.Errorf("%s cannot be used with %s", v, symbol))
	case e.op == opName:
		return r.fail(&UnsetError{Name: r.nameOf(e)})
	}
	return r.fail(fmt.Errorf("an operand of %s has no value", symbol))
}

// held returns the value of a literal or of a key that has an entry, and otherwise nil. It inlines, and
// most operands need no more.
func (r *runner) held(e *expr) *value.Value {
	if e.op == opLiteral {
		return &e.literal
	}
	if e.op == opName {
		if entry := r.board.Entry(r.script.Slots[e.name]); entry.Exists {
			return &entry.Value
		}
	}
	return nil
}

func (r *runner) eval(e *expr) value.Value {
	if held := r.held(e); held != nil {
		return *held
	}
	switch e.op {
	case opName:
		return r.enum(r.nameOf(e))
	case opCompare:
		return r.compareChain(e)
	case opCalculate:
		left, right := r.pair(e)
		left = r.calculate(e, &e.links[0], left, right)
		for i := 1; i < len(e.links); i++ { // In the library, && and || evaluate both sides.
			left = r.calculate(e, &e.links[i], left, r.eval(e.links[i].operand))
		}
		return left
	case opChoose:
		if r.check(r.eval(e.first).To(value.Double)).Float() != 0 {
			return r.eval(e.links[0].operand)
		}
		return r.eval(e.links[1].operand)
	case opCreate, opAssign, opUpdate:
		return r.assign(e)
	default:
		return r.prefix(e)
	}
}

// pair evaluates the first two operands of a chain.
func (r *runner) pair(e *expr) (left, right value.Value) {
	a, b := r.held(e.first), r.held(e.links[0].operand)
	if a != nil && b != nil {
		return *a, *b
	}
	return r.eval(e.first), r.eval(e.links[0].operand)
}

func (r *runner) enum(name string) value.Value {
	if enum, ok := r.board.Enum(name); ok {
		return enum
	}
	return r.fail(&UnsetError{Name: name})
}

var prefixSymbols = map[operator]string{opNegate: "-", opComplement: "~", opNot: "!"}

func (r *runner) prefix(e *expr) value.Value {
	operand := r.eval(e.first)
	f := operand.Float()
	switch {
	case !operand.Exact():
		return r.unusable(e.first, operand, prefixSymbols[e.op])
	case e.op == opNegate:
		return value.Real(-f)
	case e.op == opNot:
		return value.Truth(f == 0)
	case math.Abs(f) > 1<<63:
		return r.unusable(e.first, operand, "~")
	}
	return value.Real(float64(^int64(f)))
}

// calculate applies one binary operator. Every numeric result is a double, even that of two integers.
func (r *runner) calculate(e *expr, l *link, left, right value.Value) value.Value {
	if !left.Exact() || !right.Exact() {
		return r.join(e, l, left, right)
	}
	a, b := left.Float(), right.Float()
	switch l.op {
	case opAdd:
		return value.Real(a + b)
	case opSubtract:
		return value.Real(a - b)
	case opMultiply:
		return value.Real(a * b)
	case opDivide:
		return value.Real(a / b)
	case opAnd, opOr:
		if !left.IsTruth() || !right.IsTruth() {
			return r.fail(fmt.Errorf("%s needs true or false on both sides, not %s and %s", l.symbol, left, right))
		}
		if l.op == opAnd {
			return value.Truth(a != 0 && b != 0)
		}
		return value.Truth(a != 0 || b != 0)
	case opJoin:
		return value.Value{} // The library gives no value for two numbers, and no error.
	}
	i := r.check(left.To(value.Int64)).Int()
	j := r.check(right.To(value.Int64)).Int()
	switch l.op {
	case opBitAnd:
		return value.Real(float64(i & j))
	case opBitOr:
		return value.Real(float64(i | j))
	default:
		return value.Real(float64(i ^ j))
	}
}

// join handles operands that are not both numbers: + joins two texts, and .. also a text and a number.
func (r *runner) join(e *expr, l *link, left, right value.Value) value.Value {
	leftIsText := left.Type() == value.String
	rightIsText := right.Type() == value.String
	joins := l.op == opJoin && (leftIsText || rightIsText)
	appends := l.op == opAdd && rightIsText && (leftIsText || e.op == opUpdate)
	switch {
	case left.Empty():
		return r.unusable(e.first, left, l.symbol)
	case right.Empty():
		return r.unusable(l.operand, right, l.symbol)
	case joins || appends:
		a, b := left.Text(), right.Text()
		if len(a)+len(b) > MaxText {
			return r.fail(fmt.Errorf("the text grew past the limit of %d MiB", MaxText>>20))
		}
		return value.Text(r.board.Join(a, b))
	}
	return r.fail(fmt.Errorf("%s cannot combine %s (%s) and %s (%s)", l.symbol, left, left.Type(), right, right.Type()))
}

// compareChain reads a < b < c as mathematics does, and stops at the first pair that fails.
func (r *runner) compareChain(e *expr) value.Value {
	left, right := r.pair(e)
	for i := range e.links {
		l := &e.links[i]
		if i > 0 {
			right = r.eval(l.operand)
		}
		var a, b float64
		switch {
		case left.Exact() && right.Exact():
			a, b = left.Float(), right.Float()
		case left.Type() == value.String && right.Type() == value.String:
			// Two texts are in the same order as this number and 0.
			a = float64(strings.Compare(left.Text(), right.Text()))
		case left.Empty():
			return r.unusable(e.first, left, l.symbol)
		case right.Empty():
			return r.unusable(l.operand, right, l.symbol)
		default:
			a, b = r.number(left).Float(), r.number(right).Float()
		}
		if !holds(l.op, a, b) {
			return value.Truth(false)
		}
		left = right
	}
	return value.Truth(true)
}

// holds tests for the opposite order and negates it, as the library does: with NaN, every order holds.
func holds(op operator, a, b float64) bool {
	switch op {
	case opEqual:
		return math.Abs(a-b) <= value.Epsilon
	case opUnequal:
		return !(math.Abs(a-b) <= value.Epsilon)
	case opLess:
		return !(a >= b)
	case opGreater:
		return !(a <= b)
	case opAtMost:
		return !(a > b)
	default:
		return !(a < b)
	}
}

// number makes a double of a value that meets a number. Text may spell a boolean, an enum or a number.
func (r *runner) number(v value.Value) value.Value {
	if v.Type() == value.String {
		if text := v.Text(); text == "true" || text == "false" {
			return value.Truth(text == "true")
		}
		if enum, ok := r.board.Enum(v.Text()); ok {
			return enum
		}
	}
	return r.check(v.To(value.Double))
}

func (r *runner) assign(e *expr) value.Value {
	if e.first.op != opName {
		return r.fail(errors.New("only a key can be assigned to"))
	}
	slot := r.script.Slots[e.first.name]
	l := &e.links[0]
	entry := r.board.Entry(slot)
	if !entry.Exists {
		if e.op != opCreate {
			return r.fail(fmt.Errorf("%w; %s needs a key that exists, := creates one", &UnsetError{Name: r.nameOf(e.first)}, l.symbol))
		}
		// The library makes the entry before it evaluates the right side.
		entry.Exists = r.err == nil
	}
	v := r.eval(l.operand)
	var err error
	switch {
	case v.Empty():
		return r.unusable(l.operand, v, l.symbol)
	case e.op == opUpdate:
		v = r.calculate(e, l, entry.Value, v)
		if v.Type() != entry.Value.Type() {
			v, err = v.Into(entry.Value)
		}
	case entry.Holder == blackboard.Boxed && entry.Value.Type() != value.String && v.Type() == value.String:
		return r.fail(fmt.Errorf("the library cannot assign text to %s, because a SetBlackboard or an entry=\"{%[1]s}\" port has made it a BT::Any; write such a port without braces", r.nameOf(e.first)))
	case v.Type() != entry.Value.Type():
		v, err = Assigned(r.board, *entry, v)
	}
	if r.err != nil {
		return value.Value{}
	}
	if err != nil {
		return r.fail(fmt.Errorf("%s keeps its type: %w", r.nameOf(e.first), err))
	}
	r.board.Store(slot, v)
	return v
}

// Assigned returns what an entry holds after `key := v`. An entry keeps the type of its first value;
// text assigned to a number is parsed.
func Assigned(board *blackboard.Board, entry blackboard.Entry, v value.Value) (value.Value, error) {
	old := entry.Value
	switch {
	case v.Type() != value.String || old.Type() == value.String:
		return v.Into(old)
	case entry.Declared != value.Any || old.Empty():
		return v.To(entry.Declared)
	}
	r := runner{board: board}
	v = r.number(v)
	return v, r.err
}
