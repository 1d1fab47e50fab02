package engine

import (
	"errors"
	"fmt"
	"unsafe"

	"bttui/engine/blackboard"
	"bttui/engine/dialect"
	"bttui/engine/script"
	"bttui/engine/value"
)

// Node is one node of a running tree. Its methods are all that a kind needs.
type Node struct {
	nodeState
	decorates   bool
	guarded     bool   // the wrapper has more to do than call tick
	returned    Status // by its latest tick
	entered     bool
	seen        Outcomes
	watched     bool // its entries and returns are reported at any level of detail
	id          NodeID
	exitsBefore uint32 // the machine's count of exits when the node was entered
	visits      uint32 // in the tick of enteredAt
	firstInput  int32  // in the machine's table
	tick        func(*Node) Status
	machine     *Machine
	memory      unsafe.Pointer
	children    []Node // siblings lie side by side
	enteredAt   uint64 // the machine's step count
	cause       Cause  // of its latest return or halt
	spec        *Spec
	kept        []value.Value
}

// nodeState is the part of a Node that belongs to the State.
type nodeState struct {
	activity
	timer  int32 // 1 + its place in the timer heap, or 0
	mock   int32 // 1 + its place among the mocks, or 0
	status Status
	forced Status
	marked bool
	line   Statement
}

// Spec returns what the file says of the node.
func (n *Node) Spec() *Spec { return n.spec }

// Status returns the node's current status.
func (n *Node) Status() Status { return n.status }

// Has reports whether the tree's dialect has a quirk.
func (n *Node) Has(quirk dialect.Quirk) bool { return n.machine.quirks.Has(quirk) }

// Now reads the clock.
func (n *Node) Now() Time { return n.machine.now }

// Children counts the node's children.
func (n *Node) Children() int { return len(n.children) }

// Child returns a child; a decorator's is Child(0).
func (n *Node) Child(i int) *Node { return &n.children[i] }

// Start makes the node RUNNING. Most kinds do so before they tick a child.
func (n *Node) Start() { n.setStatus(Running) }

// Withdraw takes back a Start, for a node that is about to return SKIPPED. The library does not store
// that status, so the node would otherwise stay RUNNING.
func (n *Node) Withdraw() { n.setStatus(Idle) }

// Mark sets a flag that belongs to the node's parent: memory for one bit a child.
func (n *Node) Mark(on bool) { n.marked = on }

// Marked reads the flag that Mark set.
func (n *Node) Marked() bool { return n.marked }

// Kept returns one of the Kind.Keeps values that the engine holds for the node, since its memory
// cannot hold text.
func (n *Node) Kept(i int) *value.Value { return &n.kept[i] }

// Local returns one of the node's variables. The pointer is good until the node next calls the engine.
func (n *Node) Local(i int) *value.Value {
	return &n.machine.board.Entry(n.spec.Locals + blackboard.Slot(i)).Value
}

// Statement returns the line of its algorithm that the node last reached in this tick or halt.
func (n *Node) Statement() Statement { return n.line }

// Because says why the node is about to return, wake the tree or halt a child. other may be nil.
func (n *Node) Because(reason Reason, other *Node, a, b int64) {
	n.cause = Cause{A: a, B: b, By: n.id, Reason: reason}
	if other != nil {
		n.cause.Other = other.id
	}
}

// Note records a decision that the node's result does not show, for the sake of explanations. It costs
// nothing unless someone has asked for one.
func (n *Node) Note(note Reason, other *Node, a, b int64) {
	if n.machine.notes {
		n.emitNote(note, other, a, b)
	}
}

func (n *Node) emitNote(note Reason, other *Node, a, b int64) {
	cause := n.cause
	n.Because(note, other, a, b)
	cause, n.cause = n.cause, cause
	if n.machine.everything || n.machine.tree.Lasts(cause) {
		n.emit(Event{Kind: Noted, Cause: cause})
	}
}

// Parent returns the node's parent, or nil.
func (n *Node) Parent() *Node {
	if n.spec.Parent == 0 {
		return nil
	}
	return n.machine.node(n.spec.Parent)
}

// Remark tells the user of something surprising, for the reason last given to Because.
func (n *Node) Remark() { n.emit(Event{Kind: Remarked, Cause: n.cause, Notable: true}) }

// WakeUp asks the host for another tick without waiting for its period.
func (n *Node) WakeUp() {
	n.machine.wakeUp = true
	n.emit(Event{Kind: WokeUp, Cause: n.cause, Notable: true})
}

// ResetChild halts a child if it is running, and makes it idle.
func (n *Node) ResetChild(i int) {
	child := &n.children[i]
	if child.status == Running {
		child.halt(n.cause)
	}
	child.setStatus(Idle)
}

// ResetChildren is ResetChild for each child in order.
func (n *Node) ResetChildren() {
	for i := range n.children {
		child := &n.children[i]
		if child.status == Running {
			child.halt(n.cause)
		}
		child.setStatus(Idle)
	}
}

// Reset does to the node what a halt does, as a kind that calls its own halt() would. It is not
// reported as a halt, and _onHalted does not run.
func (n *Node) Reset() {
	switch {
	case n.mock != 0:
		n.abandonMock()
	case n.spec.Kind.halt != nil && n.spec.Fault == "":
		n.spec.Kind.halt(n)
	}
	n.ResetChildren()
	n.setStatus(Idle)
}

// Raise stops the tick with an error, where the library would throw. It does not return.
func (n *Node) Raise(format string, args ...any) {
	panic(&Error{Node: n.spec, Err: fmt.Errorf(format, args...)})
}

// Input reads a port as its type. It reports false if there is no value or it does not convert.
func (n *Node) Input(port PortID) (value.Value, bool) {
	in := n.input(port)
	if !in.keyed {
		return in.literal, !in.literal.Empty()
	}
	held := n.machine.board.Entry(in.slot).Value
	if held.Empty() || held.Type() == in.want {
		return held, !held.Empty()
	}
	converted, err := held.To(in.want)
	return converted, err == nil
}

// Need is Input for a port without which the node cannot go on.
func (n *Node) Need(port PortID) value.Value {
	v, ok := n.Input(port)
	if !ok {
		binding := &n.spec.Ports[port]
		_, err := n.machine.Read(binding)
		n.Raise("cannot read port %s: %w", binding.Port.Name, err)
	}
	return v
}

// Read returns what a port holds now, or why it cannot be read.
func (m *Machine) Read(binding *Binding) (value.Value, error) {
	if binding.Key == "" {
		if binding.Literal.Empty() {
			return value.Value{}, errors.New("the file gives it no value")
		}
		return binding.Literal, nil
	}
	held := m.board.Entry(binding.Ref.Slot).Value
	if held.Empty() {
		return held, &script.UnsetError{Name: binding.Key}
	}
	return held.To(binding.Port.Type)
}

// Board returns the blackboard, ready to record the node as the writer.
func (n *Node) Board() *blackboard.Board {
	n.machine.board.Writer = blackboard.Stamp{Author: blackboard.Author(n.id), Tick: n.machine.ticks}
	return n.machine.board
}

// Key resolves a key in the node's scope.
func (n *Node) Key(name string) blackboard.Ref {
	return n.machine.board.Resolve(blackboard.Key{Scope: n.spec.Scope, Name: name})
}

// Output writes a port. As in the library, it does nothing if the file gave the port no key.
func (n *Node) Output(port PortID, v value.Value) { n.write(&n.spec.Ports[port], v) }

func (n *Node) write(binding *Binding, v value.Value) {
	if binding == nil || binding.Key == "" {
		return
	}
	if err := n.Board().Set(binding.Ref, v); err != nil {
		n.Raise("cannot write port %s: %w", binding.Port.Name, err)
	}
}

// Script returns the script in a port, parsing it if it comes from the blackboard.
func (n *Node) Script(port PortID) *script.Bound {
	if bound := n.input(port).script; bound != nil {
		return bound
	}
	text := n.Need(port).Text()
	program, err := script.Parse(text)
	if err != nil {
		n.raiseIn(text, err)
	}
	return program.Bind(n.machine.board, n.spec.Scope)
}

// Run runs a script and returns its value.
func (n *Node) Run(code *script.Bound) value.Value {
	result, err := code.Run(n.Board())
	if err != nil {
		n.raiseIn(code.Text, err)
	}
	return result
}

// Test runs a script as a condition.
func (n *Node) Test(code *script.Bound) bool {
	holds, err := code.Test(n.Board())
	if err != nil {
		n.raiseIn(code.Text, err)
	}
	return holds
}

func (n *Node) raiseIn(code string, err error) { n.Raise("%w, in the script %q", err, code) }

// Error is what the library would have thrown, and where.
type Error struct {
	Node *Spec
	Err  error
}

func (e *Error) Error() string { return e.Node.Label() + ": " + e.Err.Error() }

func (e *Error) Unwrap() error { return e.Err }
