package wording

import (
	"fmt"
	"time"

	"bttui/engine"
	"bttui/engine/explore"
	"bttui/engine/explore/reach"
	"bttui/engine/prose"
	"bttui/engine/scenario"
)

// Plan says what a search came to. timeLimit is the bound after which the search would be cancelled, or 0 if only the
// user could do that.
func Plan(tree *engine.Tree, plan *reach.Plan, timeLimit time.Duration) string {
	goal := goalOf(tree, plan.Goal)
	states := prose.Count(plan.States, "state")
	ticks := prose.Count(plan.Ticks, "tick")
	switch {
	case plan.End == explore.Found:
		return fmt.Sprintf("%s after %s.", goal, ticks)
	case plan.Proof.Proved:
		return fmt.Sprintf("unreachable: there is no run in which %s. That was %s.", goal, provedBy(tree, plan.Proof))
	case plan.End == explore.Exhausted:
		return fmt.Sprintf("unreachable: the search saw all %s, and found none in which %s.", states, goal)
	case plan.End == explore.Inconclusive:
		return fmt.Sprintf("undecided: the search found no state in which %s, but %s.", goal, hidesClock(tree, plan.ClockReader))
	}
	return fmt.Sprintf("undecided: the search %s after %s. If ever %s, it takes more than %s.", gaveUp(plan.End, timeLimit), states, goal, ticks)
}

func goalOf(tree *engine.Tree, goal reach.Goal) string {
	does := Does(goal.Outcome)
	if goal.Outcome == engine.Unticked {
		does = "is ticked"
	}
	if goal.While != 0 {
		does += " while " + tree.Called(goal.While) + " runs"
	}
	return tree.Called(goal.Node) + " " + does
}

// PlanNotes says what the result of a search rests on.
func PlanNotes(tree *engine.Tree, plan *reach.Plan) (notes []string) {
	return append(notesOnSearch(tree, plan), doubts(tree, &plan.Premises)...)
}

func notesOnSearch(tree *engine.Tree, plan *reach.Plan) (notes []string) {
	if plan.End != explore.Found && plan.Overlaps {
		notes = append(notes, "The two do overlap for a moment inside a tick: one starts before the other is halted or returns.")
	}
	switch plan.End {
	case explore.Found:
		if plan.RestartsTree() {
			notes = append(notes, "The root finishes on the way, so this takes a host that starts the tree again.")
		}
		if plan.MayBeLonger {
			notes = append(notes, "The tree has too many states to rule out a shorter way.")
		}
	case explore.Exhausted:
		if raised := plan.Error; raised != nil {
			notes = append(notes, fmt.Sprintf("Some runs end in an error, and were followed no further: %s: %s.", raised.Node.Pos, raised))
		}
		notes = append(notes, assumedOfLeaves(plan), assumedOfOutputs(tree, plan))
		if !plan.Proof.Proved {
			notes = append(notes, assumedOfTicks(plan))
		}
	default:
		return notes
	}
	if len(plan.Guesses) > 0 {
		notes = append(notes, "It rests on guesses about "+typesOf(tree, plan.Guesses, mostNamed)+".")
	}
	return notes
}

func assumedOfLeaves(plan *reach.Plan) string {
	note := fmt.Sprintf("It assumes that unmocked leaves (%d) can return anything, "+
		"except RUNNING from one that is known to finish at once, such as a condition", len(plan.Free))
	if len(plan.Mocked) > 0 {
		note += fmt.Sprintf(", and that mocked ones (%d) do as they are mocked", len(plan.Mocked))
	}
	return note + "."
}

func assumedOfOutputs(tree *engine.Tree, plan *reach.Plan) string {
	note := "Unmocked leaves write nothing to the blackboard, nor does the robot's program, and nothing halts the tree from outside."
	if len(plan.Keys) > 0 {
		note = "It let the world change " + prose.List(plan.Keys, len(plan.Keys)) + " between ticks. Apart from that, " +
			"unmocked leaves write only what Nav2's own code would, the robot's program writes nothing, and nothing halts the tree from outside."
	}
	if output := plan.UnwrittenOutput; output != nil {
		note += fmt.Sprintf(" But %s may write %s, which the tree reads; try: mock %s success with %s=VALUE",
			tree.Called(output.Leaf), output.Key, scenario.Quote(plan.UnwrittenBy), output.Port)
	}
	return note
}

func assumedOfTicks(plan *reach.Plan) string {
	note := "A deadline that wakes the tree is followed by a tick at once, and any other within a period. " +
		"Other ticks come with the clock standing still"
	switch {
	case plan.Grid != 0:
		note += ", or at multiples of " + engine.Span(plan.Grid)
	case plan.GridUnfinished:
		note += "; a second search, in which a leaf can also take any time in between, found nothing before it hit its bound"
	}
	return note + "."
}
