// Package scene describes the nodes of a tree at one moment, with no colour, width or layout. Whatever draws a tree,
// on the screen or off it, draws these descriptions.
package scene

import (
	"time"

	"bttui/engine"
)

// Scene is a tree at a moment of a simulation or of a robot's recording.
type Scene interface {
	// Node describes one node. It costs the same in a tree of any size.
	Node(id engine.NodeID) Node
	// Active returns the node that the moment is about, which a following selection goes to, or 0.
	Active() engine.NodeID
	// Pointer returns the node at which the user has stopped, or 0.
	Pointer() engine.NodeID
}

// Node is all that a picture of a tree can say of one node.
type Node struct {
	ID       engine.NodeID
	Label    string
	Type     string
	Category engine.Category
	Symbol   Symbol
	// HasNamesake is set if the label needs the uid beside it.
	HasNamesake bool
	// Attributes are the ports and the scripts that the file gives it.
	Attributes string
	// Fault is why it cannot run, or empty.
	Fault string

	State State
	// Outcome goes with the states Fresh and Earlier.
	Outcome engine.Outcome
	// Running is set if its status is RUNNING, whatever it last did.
	Running  bool
	Progress Progress
	Takes    Takes

	Badge Badge
	// Forced goes with the badges that force a result.
	Forced  engine.Status
	Mark    Mark
	Finding Severity
	// HoldsRobot is set if a real robot is paused at it.
	HoldsRobot bool

	// Recent is what it did in the last few ticks of a simulation, oldest first.
	Recent []engine.Outcome
	// Counts is how often it has had each outcome in a recording, by outcome. It is nil in a simulation.
	Counts []uint32
}

// KeepsSayingNo reports whether the node is a condition that has failed in this tick as in the one before. That is an
// answer, and no news of trouble.
func (n *Node) KeepsSayingNo() bool {
	failed := engine.Did(engine.Failure)
	return n.Category == engine.Condition && n.Outcome == failed && len(n.Recent) > 1 && n.Recent[len(n.Recent)-2] == failed
}

// State is what there is to say of a node's status.
type State uint8

// The states.
const (
	Unreached    State = iota
	Fresh              // Its Outcome is of this tick.
	Earlier            // Its Outcome is of an earlier tick.
	StillRunning       // It is RUNNING, and this tick did not reach it.
	InTick             // It has been entered, and has not returned.
	Asking             // It waits for the user's answer.
	Raised             // It raised an error.
	BeingHalted        // A halt is shown passing through it.
)

// Progress is how far a node has got.
type Progress struct {
	// Counter is used if its Of is not 0, and otherwise Summary, which may be empty.
	Counter engine.Counter
	Summary string
	// Span is the time that the node is measuring, or 0, and Passed how much of that has gone by.
	Span, Passed time.Duration
	// RunningFor is how long a robot's node has been RUNNING, if Timed is set.
	RunningFor time.Duration
	Timed      bool
}

// CountsChildren reports whether it only says which child a control is at.
func (p Progress) CountsChildren() bool { return p.Counter.Before == "child" }

// Takes is how long a node can take over every run. The zero Takes is not shown.
type Takes struct {
	Words string
	// Cells is the most that the Words of any node of the tree take.
	Cells int
	// IsStale is set while the times are being worked out again.
	IsStale bool
	// IsRisky is set for a node that can hang the root, and for a time limit that is of no use.
	IsRisky bool
}

// Badge says that a node's behaviour is not simply its own.
type Badge uint8

// The badges.
const (
	NoBadge Badge = iota
	Asks
	Mocked
	Broken
	StandIn
	Guess
	Model
	Forced
	// These are hooks on a real robot.
	PausesRobot
	ForcedOnRobot
	ForeignHook
)

var badgeWords = [...]string{
	Asks:          "ask",
	Mocked:        "mock",
	Broken:        "broken",
	StandIn:       "stand-in",
	Guess:         "guess",
	Model:         "model",
	Forced:        "forced",
	PausesRobot:   "pauses",
	ForcedOnRobot: "forced",
	ForeignHook:   "another's hook",
}

func (b Badge) String() string { return badgeWords[b] }

// IsGuess reports whether bttui has made the behaviour up.
func (b Badge) IsGuess() bool { return b == StandIn || b == Guess }

// Mark is what the user has done to a node.
type Mark uint8

// The marks.
const (
	Unmarked Mark = iota
	HasBreakpoint
	Added   // by the last reload
	Edited  // by the last reload
	Muted   // It and what is below it stay out of the log.
	Differs // It is where two trees that run side by side first differ.
)

// Severity is that of the worst that `check` has to say of a node.
type Severity uint8

// The severities.
const (
	NoFinding Severity = iota
	Warning
	Error
)
