package engine

import (
	"unsafe"

	"bttui/engine/blackboard"
	"bttui/engine/script"
	"bttui/engine/value"
)

// Node is one node of a running tree. Its methods are all that a kind needs.
type Node struct {
	nodeState
	returned    Status   // This is the result of its latest tick, or Idle until that has returned.
	repeatable  Status   // If its next tick returns this too, the wrapper has next to nothing to do.
	decorates   bool     // It is a decorator or a subtree, and has a child.
	guarded     bool     // The wrapper has more to do than to call tick.
	seen        Outcomes // See Machine.TakeOutcomes.
	watched     bool     // Its entries and returns are reported at any level of detail.
	enteredAs   Status   // This was its status when it was last entered.
	readClock   bool     // It has called Now.
	isCustom    bool     // Its kind is the user's own.
	id          NodeID
	exitsBefore uint32 // The machine had counted this many exits when the node was entered.
	visits      uint32 // It was entered this often in the last tick in which it was entered.
	kind        kindID // A copy of the kind's id, so that a tick need not load the spec.
	tick        func(*Node) Status
	machine     *Machine
	memory      unsafe.Pointer
	inputs      *input            // Its row of the tree's inputs begins here.
	children    []Node            // Siblings lie side by side.
	enteredAt   uint64            // The machine had counted this many steps when the node was last entered.
	cause       Cause             // This is why it last returned or was halted.
	scripts     *ScriptAttributes // These are the spec's, in a copy that like nodes share.
	spec        *Spec
}

// nodeState is the part of a Node that belongs to the State.
type nodeState struct {
	activity
	timer     int32 // 1 + its place in the timer heap, or 0
	mock      int32 // 1 + its place among the mocks, or 0
	status    Status
	forced    Status
	marked    bool
	statement Statement
}

// Spec returns what the file says of the node.
func (n *Node) Spec() *Spec { return n.spec }

// Status returns the node's current status.
func (n *Node) Status() Status { return n.status }

// Now reads the clock.
func (n *Node) Now() Time {
	n.readClock = true
	return n.machine.now
}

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
func (n *Node) Kept(i int) *value.Value { return &n.kept()[i] }

func (n *Node) kept() []value.Value {
	return n.machine.kept[n.machine.firstKept[n.id-1]:][:n.spec.Kind.Keeps]
}

// Local returns one of the node's variables. The pointer is good until the node next calls the engine.
func (n *Node) Local(i int) *value.Value {
	if i < 0 || i >= len(n.spec.Kind.Locals) {
		panic(foreignLocal{node: n})
	}
	return &n.machine.board.Entry(n.spec.Locals + blackboard.Slot(i)).Value
}

// Statement returns the statement of its algorithm that the node last reached in this tick or halt.
func (n *Node) Statement() Statement { return n.statement }

// Because says why the node is about to return, wake the tree or halt a child. other may be nil.
func (n *Node) Because(reason Reason, other *Node, a, b int64) {
	if !reason.isFor(n.kind) {
		panic(foreignReason{node: n})
	}
	n.cause = Cause{A: a, B: b, By: n.id, Reason: reason & reasonNumber}
	if other != nil {
		n.cause.Other = other.id
	}
}

// Note records a decision that the node's result does not show, for the sake of explanations. It costs
// next to nothing unless someone has asked for one.
func (n *Node) Note(note Reason, other *Node, a, b int64) {
	if !note.isFor(n.kind) {
		panic(foreignReason{node: n})
	}
	if !n.machine.notes {
		return
	}
	cause := Cause{A: a, B: b, By: n.id, Reason: note & reasonNumber}
	if other != nil {
		cause.Other = other.id
	}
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
	if child.status == Running || n.machine.everything {
		n.resetAloud(child)
	}
	child.status = Idle
}

// resetAloud is ResetChild for when there is something to halt, or someone to tell.
func (n *Node) resetAloud(child *Node) {
	if child.status == Running {
		child.halt(n.cause)
	}
	child.setStatus(Idle)
}

// ResetChildren is ResetChild for each child in order.
func (n *Node) ResetChildren() {
	if n.machine.everything {
		n.resetChildrenFrom(0)
		return
	}
	children := n.children
	for i := range children {
		status := &children[i].status
		if *status == Running {
			n.resetChildrenFrom(i)
			return
		}
		*status = Idle // There is nothing to halt, and nobody to tell.
	}
}

func (n *Node) resetChildrenFrom(first int) {
	for i := first; i < len(n.children); i++ {
		n.resetAloud(&n.children[i])
	}
}

// Reset does to the node what a halt does, as a kind that calls its own halt() would. It is not
// reported as a halt, and _onHalted does not run.
func (n *Node) Reset() {
	n.repeatable = nothingRepeatable
	switch {
	case n.mock != 0:
		abandonMock(n)
		if halt := n.spec.Kind.Client.Halt; halt != nil && !n.isOpaque() {
			halt(n)
		}
	case n.spec.Kind.halt != nil && n.spec.Fault == "":
		n.spec.Kind.halt(n)
	}
	if n.spec.Kind.Traits.Flow.AbandonsChildren {
		return
	}
	n.ResetChildren()
	n.setStatus(Idle)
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

// Run runs a script and returns its value.
func (n *Node) Run(code *script.Bound) value.Value {
	n.meetQuirksOf(code)
	return n.runForValue(code)
}

func (n *Node) runForValue(code *script.Bound) value.Value {
	result, err := code.Run(n.Board())
	if err != nil {
		n.raiseIn(code.Text, err)
	}
	return result
}

// Do runs a script whose value is of no use.
func (n *Node) Do(code *script.Bound) {
	n.meetQuirksOf(code)
	if !code.RunTyped(n.Board()) {
		n.runForValue(code)
	}
}

// Test runs a script as a condition.
func (n *Node) Test(code *script.Bound) bool {
	n.meetQuirksOf(code)
	if isTrue, isTyped := code.TestTyped(n.machine.board); isTyped {
		return isTrue
	}
	isTrue, err := n.runForValue(code).Bool()
	if err != nil {
		n.raiseIn(code.Text, err)
	}
	return isTrue
}
