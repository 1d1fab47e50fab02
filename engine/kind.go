package engine

import (
	"fmt"
	"reflect"
	"sync/atomic"

	"bttui/engine/script"
	"bttui/engine/value"
)

// Category is the base class of a kind.
type Category uint8

// The categories.
const (
	Action Category = iota
	Condition
	Control
	Decorator
	SubTree
)

var categoryNames = [...]string{"action", "condition", "control", "decorator", "subtree"}

func (c Category) String() string { return categoryNames[c] }

// IsLeaf reports whether nodes of the category have no children.
func (c Category) IsLeaf() bool { return c <= Condition }

// Origin is where a kind's behaviour comes from, and so how far it can be trusted.
type Origin uint8

// The origins.
const (
	Library Origin = iota // It is built into BehaviorTree.CPP.
	Added                 // It comes with bttui, as Nav2's pure logic and the teaching nodes do.
	Custom                // The user defined it, in a scenario or in Go.
	Model                 // It depends on the outside world, which the user plays on the blackboard.
	StandIn               // It is a leaf whose code bttui does not have.
	Guess                 // It is a control or decorator whose code bttui does not have.
)

// Local is one of a kind's variables.
type Local struct {
	Name    string
	Initial value.Value
}

// Kind is a type of node. Fill it in, declare its ports, reasons and traits, then call Define.
type Kind struct {
	Name     string
	Help     string // what it does, in a sentence or two
	Category Category
	Origin   Origin
	Family   string // the heading under which the manual lists it
	Ports    []Port
	// MinChildren and MaxChildren bound a control's children; 0 means one, and no limit.
	MinChildren, MaxChildren int
	// Keeps is how many values the engine holds for each node; see Node.Kept.
	Keeps int

	// Locals are variables that each node has of its own, for the kind's Scripts; see Node.Local.
	Locals  []Local
	Scripts []*script.Program

	Algorithm *Algorithm // It may be nil; see Describe.
	Traits    Traits

	// Usual gives the mock with which a stand-in starts. Without it, or if it gives nil, the node runs its own tick.
	Usual func(*Spec) *Mock
	// Instant is set for a stand-in that is known never to return RUNNING, although it is an action.
	Instant bool
	// UnmarkedTimes is set for a kind that reads the clock and sets no timer for the moments that matter.
	UnmarkedTimes bool
	// Timeless is set for a kind whose Locals never hold a time, so that a search need not tell its states apart by the clock.
	Timeless bool
	// Codes are the codes that a mock of this leaf may fail with.
	Codes []Code
	// Finish, if set, writes the leaf's outputs when its mock ends.
	Finish func(n *Node, result Status, code int)
	// Client is the rest of the work that the leaf does for itself while a mock stands for its server.
	Client Client
	// Construct, if set, does what the C++ constructor does. It runs once, just before the tree's first tick.
	Construct func(*Node)

	id          kindID
	reasons     []declaredReason
	memory      memoryLayout
	tick        func(*Node) Status
	halt, timer func(*Node)
	describe    func(*Node) Insight
}

// kindID tells kinds apart, so that a node can refuse the ports and reasons of another. A copy of a Kind has the
// same one. It differs from one run of the program to the next, so no State and no Event holds it.
type kindID uint32

var lastKindID atomic.Uint32

// identity returns the kind's id, which it gets when it first declares anything.
func (k *Kind) identity() kindID {
	if k.id == 0 {
		k.id = kindID(lastKindID.Add(1))
	}
	return k.id
}

// NeedsValueIn reports whether a node of the kind relies on a value in the key that one of its ports reads.
func (k *Kind) NeedsValueIn(port *Port) bool {
	reads := port.Direction != Out && !port.NamesKey
	return reads && (port.Required || !k.Traits.Data.ToleratesUnsetKeys)
}

// MayRun reports whether a leaf whose code is not known could return RUNNING.
func (k *Kind) MayRun() bool { return k.Category != Condition && !k.Instant }

// Arity returns how many children a node of the kind may have; most is -1 for no limit.
func (k *Kind) Arity() (least, most int) {
	switch {
	case k.Category.IsLeaf():
		return 0, 0
	case k.Category != Control:
		return 1, 1
	case k.MaxChildren == 0:
		return max(1, k.MinChildren), -1
	}
	return max(1, k.MinChildren), k.MaxChildren
}

// Behavior is the code of a kind whose nodes each remember an M.
//
// M starts as its zero value and must hold no pointers, strings, slices or maps, so that a copy of
// its bytes is a copy of it. Keep moments in it as Time.
type Behavior[M any] struct {
	Tick func(*Node, *M) Status
	// Halt resets the memory. Afterwards the engine halts running children and makes the node idle.
	Halt func(*Node, *M)
	// Timer runs between ticks, when the clock reaches the moment given to Node.SetTimer. Without
	// it, that moment is only one that the debugger lists and can advance to.
	Timer func(*Node, *M)
	// Describe shows the memory. It must change nothing.
	Describe func(*Node, *M) Insight
}

// Define gives the kind its behaviour, and returns it. It panics if M is not plain data.
func Define[M any](k *Kind, b Behavior[M]) *Kind {
	memory := reflect.TypeFor[M]()
	layout, plain := layoutOf(memory)
	if !plain {
		panic(fmt.Sprintf("engine: the memory of %s must be plain data, and %s is not", k.Name, memory))
	}
	k.memory = layout
	if b.Halt != nil {
		k.halt = func(n *Node) { b.Halt(n, (*M)(n.memory)) }
	}
	if b.Timer != nil {
		k.timer = func(n *Node) { b.Timer(n, (*M)(n.memory)) }
	}
	if b.Describe != nil {
		k.describe = func(n *Node) Insight { return b.Describe(n, (*M)(n.memory)) }
	}
	return Stateless(k, func(n *Node) Status { return b.Tick(n, (*M)(n.memory)) })
}

// Stateless gives a kind that remembers nothing its behaviour, and returns it.
func Stateless(k *Kind, tick func(*Node) Status) *Kind {
	k.id = k.identity()
	k.tick = tick
	return k
}
