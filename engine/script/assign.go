package script

import (
	"fmt"

	"bttui/engine/blackboard"
	"bttui/engine/value"
)

// compileAssignment is for one whose target is a name. Its value is what it has stored.
func (e *expr) compileAssignment(forms *typedForms) code {
	name, l := e.first.name, &e.links[0]
	right := l.operand.compile(forms)
	return func(b *Bound, board *blackboard.Board) (value.Value, error) {
		entry := b.entry(board, name)
		if !entry.Exists && e.op != opCreate {
			return value.Value{}, fmt.Errorf("%w; %s needs a key that exists, := creates one", &UnsetError{Name: b.Names[name].Text}, l.symbol)
		}
		entry.Exists = true // The library makes the entry before it evaluates the right side.
		v, err := right(b, board)
		if err == nil && (e.op == opUpdate || v.Empty() || v.Type() != entry.Value.Type()) {
			v, err = b.converted(board, e, entry, v)
		}
		if err != nil {
			return value.Value{}, err
		}
		board.Store(b.Slots[name], v)
		return v, nil
	}
}

// converted returns what an assignment stores, given the value of its right side.
func (b *Bound) converted(board *blackboard.Board, e *expr, entry *blackboard.Entry, v value.Value) (value.Value, error) {
	l := &e.links[0]
	var err error
	switch {
	case v.Empty():
		return v, b.unusable(l.operand, v, l.symbol)
	case e.op == opUpdate:
		v, err = b.combine(board, e, l, entry.Value, v)
		if err != nil {
			return v, err
		}
		v, err = v.Into(entry.Value)
	case entry.Holder == blackboard.Boxed && v.Type() == value.String:
		return v, fmt.Errorf("the library cannot assign text to %s, because a SetBlackboard or an entry=\"{%[1]s}\" port has made it a BT::Any; "+
			"write such a port without braces", b.Names[e.first.name].Text)
	default:
		v, err = Assigned(board, *entry, v)
	}
	if err != nil {
		return v, fmt.Errorf("%s keeps its type: %w", b.Names[e.first.name].Text, err)
	}
	return v, nil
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
	return asNumber(board, v)
}
