package fork

import (
	"fmt"
	"slices"

	"bttui/engine"
	"bttui/engine/scenario"
)

// turn is a child of a control that takes turns, which had its turn before the incident began. Up to Iron, Nav2 does not
// reset a RoundRobin between two goals.
type turn struct {
	control, child engine.NodeID
}

// turnsTaken returns those of each such control whose first child to act is not its first.
func turnsTaken(tree *engine.Tree, cues []ending) (turns []turn) {
	for control := range tree.All() {
		if !control.Kind.Traits.Flow.TakesTurns {
			continue
		}
		at := slices.IndexFunc(cues, func(cue ending) bool { return cue.node > control.ID && control.Contains(cue.node) })
		for child := range tree.Children(control.ID) {
			if at >= 0 && child.Last < cues[at].node {
				turns = append(turns, turn{control: control.ID, child: child.ID})
			}
		}
	}
	return turns
}

// writeWarmUp has each of the target's turns taken in a tick of its own, in no time. Results are forced on the way down
// to it, and the root is halted afterwards.
func (d draft) writeWarmUp(out *scenarioText) {
	tree := d.target.simulator.tree
	force := func(id engine.NodeID, status engine.Status) {
		out.line(scenario.Force{Status: status}, d.target.simulator.finder.Name(id))
	}
	for i, turn := range d.target.turns {
		if i == 0 || turn.control != d.target.turns[i-1].control {
			out.comment(fmt.Sprintf("An earlier run left %s past its first child. These lines move it there, in no time.", tree.Called(turn.control)))
		}
		for spec := tree.Spec(turn.control); spec.Parent != 0; spec = tree.Spec(spec.Parent) {
			flow := tree.Spec(spec.Parent).Kind.Traits.Flow
			for before := range tree.Children(spec.Parent) {
				switch {
				case before.ID >= spec.ID:
				case flow.Recoveries.IsSet():
					force(before.ID, engine.Failure)
				case flow.GoesOnAfter != engine.Idle:
					force(before.ID, flow.GoesOnAfter)
				}
			}
		}
		force(turn.child, engine.Success)
		out.line(scenario.Tick{Count: 1}, "")
		out.line(scenario.Halt{}, "root")
	}
}

// warmUpTicks counts the ticks that come before the incident's own.
func (d draft) warmUpTicks() uint32 { return uint32(len(d.target.turns)) }
