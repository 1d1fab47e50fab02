package engine

import (
	"fmt"
	"reflect"
	"strings"
	"unsafe"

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

func (c Category) String() string {
	return [...]string{"action", "condition", "control", "decorator", "subtree"}[c]
}

// IsLeaf reports whether nodes of the category have no children.
func (c Category) IsLeaf() bool { return c <= Condition }

// Origin is where a kind's behaviour comes from, and so how far it can be trusted.
type Origin uint8

// The origins.
const (
	Library Origin = iota // built into BehaviorTree.CPP
	Added                 // shipped by bttui: Nav2's pure logic, and the teaching nodes
	Custom                // the user's own, in a scenario or in Go
	Model                 // depends on the outside world, which the user plays on the blackboard
	StandIn               // a leaf whose code bttui does not have
	Guess                 // a control or decorator whose code bttui does not have
)

// Direction is which way a port's data flows.
type Direction uint8

// The directions. Unknown is for a port that no model describes.
const (
	In Direction = iota
	Out
	InOut
	Unknown
)

// Port describes one port of a kind.
type Port struct {
	Name      string
	Help      string
	Default   string
	Type      value.Type
	Direction Direction
	Required  bool // the node cannot tick without it
	Script    bool // the text is a script
	NamesKey  bool // the text is the name of a key, with or without braces
	// World is set on a port that no file gives: it reads the root key of its own name, which stands
	// for something outside the tree.
	World bool
	// Supplied is what the robot's program is assumed to have put in the key before the first tick.
	Supplied value.Value
}

// PortID is a port's index in its kind.
type PortID int

// Local is one of a kind's variables.
type Local struct {
	Name    string
	Initial value.Value
}

// Code is a named error code with which an action can fail.
type Code struct {
	Name   string
	Number int
}

// Kind is a type of node. Fill it in, declare its ports and reasons, then call Define.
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

	Algorithm *Algorithm // may be nil; see Describe

	// Usual gives the mock with which a stand-in starts. Without it, the stand-in succeeds at once.
	Usual func(*Spec) *Mock
	// Instant is set for a stand-in that is known never to return RUNNING, although it is an action.
	Instant bool
	// UnmarkedTimes is set for a kind that reads the clock and sets no timer for the moments that matter.
	UnmarkedTimes bool
	// Codes are the codes that a mock of this leaf may fail with.
	Codes []Code
	// Finish, if set, writes the leaf's outputs when its mock ends.
	Finish func(n *Node, result Status, code int)

	reasons []declaredReason
	memoryLayout
	tick        func(*Node) Status
	halt, timer func(*Node)
	describe    func(*Node) Insight
}

// Port declares a port.
func (k *Kind) Port(port Port) PortID {
	k.Ports = append(k.Ports, port)
	return PortID(len(k.Ports) - 1)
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

// Insight is a node's memory, for people.
type Insight struct {
	Summary string  // a few words for the outline, such as "has run"
	Counter Counter // takes the place of Summary, unless its Of is 0
	Waits   string  // what the node's timer is for, such as "halts Grasp"
	Fields  []Field
	// From and Until, if they differ, are the span of time that the node is measuring.
	From, Until Time
}

// Text returns the few words for the outline: the counter if there is one, and else the summary.
func (i Insight) Text() string {
	if i.Counter.Of == 0 {
		return i.Summary
	}
	return i.Counter.Join(" of ")
}

// Counter is how far a node has got, as in "attempt 2 of 3" or "1 of 3 done". Before and After are the words
// around the numbers, without the space that parts them from those.
type Counter struct {
	Before string
	At, Of int
	After  string
}

// Join writes the counter with a separator, such as " of " or "/", between its numbers.
func (c Counter) Join(separator string) string {
	return strings.TrimSpace(fmt.Sprintf("%s %d%s%d %s", c.Before, c.At, separator, c.Of, c.After))
}

// Field is one named part of a node's memory.
type Field struct{ Name, Value string }

// Define gives the kind its behaviour, and returns it. It panics if M is not plain data.
func Define[M any](k *Kind, b Behavior[M]) *Kind {
	memory := reflect.TypeFor[M]()
	var plain bool
	if k.memoryLayout, plain = layoutOf(memory); !plain {
		panic(fmt.Sprintf("engine: the memory of %s must be plain data, and %s is not", k.Name, memory))
	}
	k.tick = func(n *Node) Status { return b.Tick(n, (*M)(n.memory)) }
	if b.Halt != nil {
		k.halt = func(n *Node) { b.Halt(n, (*M)(n.memory)) }
	}
	if b.Timer != nil {
		k.timer = func(n *Node) { b.Timer(n, (*M)(n.memory)) }
	}
	if b.Describe != nil {
		k.describe = func(n *Node) Insight { return b.Describe(n, (*M)(n.memory)) }
	}
	return k
}

// Stateless gives a kind that remembers nothing its behaviour, and returns it.
func Stateless(k *Kind, tick func(*Node) Status) *Kind {
	k.tick = tick
	return k
}

const wordSize = unsafe.Sizeof(uint64(0))
