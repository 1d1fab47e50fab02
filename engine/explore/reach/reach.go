// Package reach answers the question "how could the tree get there?" from a moment of a run. It sets up the search of
// package explore, and turns what that finds into the lines of a scenario, or into what the search had to assume.
package reach

import (
	"slices"
	"time"

	"bttui/engine"
	"bttui/engine/explore"
	"bttui/engine/explore/proof"
	"bttui/engine/explore/world"
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/selector"
	"bttui/engine/task"
)

// Goal is something that a node does.
type Goal struct {
	Node    engine.NodeID
	Outcome engine.Outcome // Unticked stands for any return but SKIPPED.
	While   engine.NodeID  // If not 0, this node must be RUNNING when that tick ends, and Outcome must be Node's last.
}

// outcomes returns those of the node that are sought.
func (g Goal) outcomes() engine.Outcomes {
	if g.Outcome == engine.Unticked {
		return engine.Finishes | engine.Runs
	}
	return engine.OutcomesOf(g.Outcome)
}

func (g Goal) nodes() []engine.NodeID {
	return slices.DeleteFunc([]engine.NodeID{g.Node, g.While}, func(id engine.NodeID) bool { return id == 0 })
}

// Plan is the answer to a `reach`.
type Plan struct {
	Result
	Goal Goal
	Way
	// Lines get to the goal from the moment of the search, and end in an expectation. There are none unless a way
	// was found.
	Lines []scenario.Line
	world.Premises
	// UnwrittenBy names the leaf of the UnwrittenOutput in a mock.
	UnwrittenBy string

	revision replay.Revision
	moment   replay.Moment
}

// Result is what the searches for a plan have come to.
type Result struct {
	End    explore.End
	States int // This counts those that it has seen.
	Ticks  int // These are the ticks of the way, or else those up to which it has seen every state.
	// MayBeLonger is set for a way than which a shorter has not been ruled out.
	MayBeLonger bool
	// Proof, if it is Proved, is how the goal was ruled out without a visit to every state.
	Proof proof.Attempt
	// ClockReader is a node that kept the search from deciding, or 0. See world.World.HiddenClockReader.
	ClockReader engine.NodeID
	// Grid, if not 0, is the spacing of the further times at which it has let ticks fall.
	Grid           time.Duration
	GridUnfinished bool // That second search was too large.
	// Error is the first that ended a way before the goal, or nil.
	Error *engine.Error
	// Overlaps is set if the goal's two nodes were both RUNNING for a moment inside some tick.
	Overlaps bool
}

// Class implements replay.Message.
func (*Plan) Class() replay.Class { return replay.ClassSearch }

// StartsAt reports whether a run is still as it was when the search began.
func (p *Plan) StartsAt(run *replay.Run) bool {
	return p.revision == run.History().Revision() && p.moment == run.Moment()
}

// RestartsTree reports whether the root finishes on the way, so that the plan takes a host that starts it again.
func (p *Plan) RestartsTree() bool {
	return slices.ContainsFunc(p.Moves, func(move Move) bool { return move.Again && move.Ticks })
}

// Search looks for the fewest ticks in which a node does what a command asks. The run must be between two ticks, and
// stays where it is.
func Search(meter *task.Meter, run *replay.Run, finder *selector.Finder, node engine.NodeID, command scenario.Reach, bounds explore.Bounds) *Plan {
	goal := Goal{Node: node, Outcome: command.Outcome}
	if ids := finder.Subjects(command.While.Text); len(ids) == 1 {
		goal.While = ids[0]
	}
	plan := &Plan{Goal: goal, Premises: world.PremisesOf(run), revision: run.History().Revision(), moment: run.Moment()}
	s := seeker{meter: meter, run: run, plan: plan, bounds: bounds}
	s.seek()
	if plan.End == explore.Found {
		plan.Lines = linesOf(finder, goal, plan.Way)
	}
	if output := plan.UnwrittenOutput; output != nil {
		plan.UnwrittenBy = finder.NameForMock(output.Leaf)
	}
	return plan
}
