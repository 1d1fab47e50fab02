package engine

import (
	"errors"
	"fmt"
)

// Error is what the library would have thrown, and where.
type Error struct {
	Node *Spec
	Err  error
}

func (e *Error) Error() string { return e.Node.Label() + ": " + e.Err.Error() }

func (e *Error) Unwrap() error { return e.Err }

// Raise stops the tick with an error, where the library would throw. It does not return.
func (n *Node) Raise(format string, args ...any) {
	panic(&Error{Node: n.spec, Err: fmt.Errorf(format, args...)})
}

func (n *Node) raiseIn(code string, err error) { n.Raise("%w, in the script %q", err, code) }

// These are raised when a kind's code uses something that the kind did not declare. They are plain panics, and
// not calls of Raise, so that the methods which check for them stay small enough to be inlined.
type (
	foreignPort   struct{ node *Node }
	foreignReason struct{ node *Node }
	foreignLocal  struct{ node *Node }
)

var (
	errForeignPort   = errors.New("its code uses a port that its own kind did not declare. Declare each port with Port, once for each kind")
	errForeignReason = errors.New("its code gives a reason that its own kind did not declare. Declare each with Reason or Note, once for each kind")
	errForeignLocal  = errors.New("its code uses a variable that is not among the Locals of its own kind")
)

// catch, when deferred, turns what a node raised into a returned *Error. As after a C++ exception, the nodes
// stay as they were.
func catch(err *error) {
	switch raised := recover().(type) {
	case nil:
	case *Error:
		*err = raised
	case foreignPort:
		*err = &Error{Node: raised.node.spec, Err: errForeignPort}
	case foreignReason:
		*err = &Error{Node: raised.node.spec, Err: errForeignReason}
	case foreignLocal:
		*err = &Error{Node: raised.node.spec, Err: errForeignLocal}
	default:
		panic(raised)
	}
}
