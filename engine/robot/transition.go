package robot

import (
	"time"

	"bttui/engine"
)

// Transition is one change of status.
type Transition struct {
	Time     engine.Time
	Node     engine.NodeID
	From, To engine.Status
	Reading  Reading
}

// Reading is how a transition is to be taken, where its statuses alone would mislead.
type Reading uint8

// The readings.
const (
	AsLogged Reading = iota
	// Finishing is the change to IDLE of a branch that resets itself just before it gives its result. It is no halt.
	Finishing
	// Presumed is a start or a halt that the log leaves out, and that the transitions around it imply.
	Presumed
	// EndLost stands in for the end of a node's run, which was in a gap.
	EndLost
)

// ReadingBefore returns that of a transition when the very next gives its node another status.
func (t *Tree) ReadingBefore(first Transition, next engine.Status) Reading {
	stops := first.From == engine.Running && first.To == engine.Idle
	if stops && next.Done() && (t.Origin.Place == Nowhere || t.Spec(first.Node).Kind.Category == engine.Control) {
		return Finishing
	}
	return AsLogged
}

// IsLogged reports whether the robot recorded the transition, as against bttui having put it in.
func (t Transition) IsLogged() bool { return t.Reading < Presumed }

// BeginsRun reports whether it is the first of a run of its node, which may have its result at once.
func (t Transition) BeginsRun() bool { return t.From != engine.Running && t.To != engine.Idle }

// Outcome returns what the transition shows its node to have done. A reset after a result is Unticked.
func (t Transition) Outcome() engine.Outcome {
	switch {
	case t.From == t.To || t.Reading == Finishing || t.Reading == EndLost:
		return engine.Unticked
	case t.From == engine.Running && t.To == engine.Idle:
		return engine.Halted
	}
	return engine.Did(t.To)
}

// NodeState is what a node has done up to some transition.
type NodeState struct {
	Since  engine.Time               // the time of its last outcome
	Spent  time.Duration             // how long it was RUNNING, up to that outcome
	Counts [engine.Halted + 1]uint32 // how often it has had each outcome
	Index  int32                     // the transition of its last outcome
	Status engine.Status
	Last   engine.Outcome
}

// apply takes in the node's next transition, which has an outcome. Reading a log is a tenth slower if it grows too
// large to inline.
func (n *NodeState) apply(index int, t Transition, outcome engine.Outcome) {
	if n.Status == engine.Running && t.From != t.To {
		n.Spent += time.Duration(t.Time - n.Since)
	}
	n.Status = t.To
	if outcome == engine.Unticked {
		return
	}
	n.Counts[outcome]++
	n.Since = t.Time
	n.Index = int32(index)
	n.Last = outcome
}

// Running returns the time that the node has spent RUNNING up to a moment.
func (n *NodeState) Running(now engine.Time) time.Duration {
	if n.Status == engine.Running {
		return n.Spent + now.Sub(n.Since)
	}
	return n.Spent
}

// Gap is a place at which transitions are, or may be, missing.
type Gap struct {
	Before int // the index of the next transition
	Time   engine.Time
	Cause  GapCause
	Err    error // what was wrong with a FaultyRecord or a DamagedLog
}

// GapCause is why a recording has a gap.
type GapCause uint8

// The causes of a gap.
const (
	RobotRestarted    GapCause = iota
	LinkWasDown                // the robot's program went on meanwhile
	BufferOverflowed           // the robot dropped the older of its transitions
	FaultyRecord               // the rest of the robot's message was dropped
	TransitionsMissed          // the next transitions were made up from the robot's statuses
	MessagesLost               // a bag lacks some of what the robot published
	ListCutShort               // ros2 topic echo left out the end of a message
	DamagedLog                 // a part of the file cannot be read
)
