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
}

// Outcome returns what the transition shows its node to have done. A reset after a result is Unticked.
func (t Transition) Outcome() engine.Outcome {
	switch {
	case t.From == t.To:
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

// apply takes in the node's next transition. Reading a log is a tenth slower if it grows too large to inline.
func (n *NodeState) apply(index int, t Transition) {
	n.Status = t.To
	outcome := t.Outcome()
	if outcome == engine.Unticked {
		return
	}
	if t.From == engine.Running {
		n.Spent += time.Duration(t.Time - n.Since)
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
	Err    error // what was wrong with a FaultyRecord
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
)
