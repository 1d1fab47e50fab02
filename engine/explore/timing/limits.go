package timing

import (
	"time"

	"bttui/engine"
	"bttui/engine/explore/timing/bounds"
)

// Limit is a node with a time limit, such as a Timeout.
type Limit struct {
	Node engine.NodeID
	bounds.Deadline
	// IsPreempted is set if it never fires because something above halts it first.
	IsPreempted bool
}

// Margin returns how much of the limit the child's longest run leaves over. It is negative if that run would be too long.
func (l Limit) Margin() time.Duration { return l.Limit - l.ChildLatest }

// Limits returns those of the nodes that can start.
func (t *Times) Limits() (limits []Limit) {
	for spec := range t.Tree.All() {
		deadline, hasOne := t.composed.Deadline(spec.ID)
		if !hasOne || t.nodes[spec.ID].Fate == bounds.NeverStarts {
			continue
		}
		limit := Limit{Node: spec.ID, Deadline: deadline}
		mayBeHalted := true
		if t.sawAll {
			t.narrow(&limit)
			mayBeHalted = t.seen[spec.ID].halted != nil
		}
		limit.IsPreempted = mayBeHalted && !limit.MayFire && limit.ChildLatest >= limit.Limit
		limits = append(limits, limit)
	}
	return limits
}

// narrow puts what all the runs have shown in place of what was composed.
func (t *Times) narrow(limit *Limit) {
	child, ofChild := t.nodes[limit.Node+1], &t.seen[limit.Node+1]
	limit.MayFire = t.seen[limit.Node].fired
	limit.MayPass = child.Fate == bounds.MayFinish || ofChild.skipped != nil
	limit.Unreliable = limit.Unreliable && (limit.MayFire || t.nodes[limit.Node].Hangs)
	if child.Fate == bounds.MayFinish {
		limit.ChildSoonest = child.Soonest
	}
	if ofChild.halted == nil && child.Latest != Forever {
		limit.ChildLatest = child.Latest
	}
}
