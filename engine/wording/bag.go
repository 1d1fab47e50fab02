package wording

import (
	"fmt"
	"strings"
	"time"

	"bttui/engine"
	"bttui/engine/prose"
	"bttui/engine/robot"
)

// GoalResult says in a few words how a goal of Nav2's ended.
func GoalResult(goal *robot.Goal) string {
	switch goal.Result {
	case engine.Did(engine.Running):
		return "no recorded end"
	case engine.Halted:
		return "cancelled"
	}
	return Did(goal.Result)
}

// Recoveries lists those that a goal used, as in "Spin, Wait ×2". It is empty for none.
func Recoveries(goal *robot.Goal) string { return listRecoveries(goal.Recoveries) }

// Recovering says what a node had tried before it gave its result.
func Recovering(r *robot.Recording, tried robot.Recovering) string {
	text := fmt.Sprintf("%s had run its recovery %s", r.Tree.Called(tried.Node), times(tried.Rounds))
	switch {
	case tried.Rounds == tried.Allowed:
		text += ", which is all that it may"
	case tried.Rounds < tried.Allowed:
		text += fmt.Sprintf(", of the %d that it may", tried.Allowed)
	}
	return because(text, listRecoveries(tried.Actions)) + "."
}

func listRecoveries(recoveries []robot.Recovery) string {
	names := make([]string, len(recoveries))
	for i, recovery := range recoveries {
		names[i] = recovery.Name
		if recovery.Times > 1 {
			names[i] += fmt.Sprint(" ×", recovery.Times)
		}
	}
	return strings.Join(names, ", ")
}

// GoalCaveats says what the log lacks of a goal, besides its end. It is empty for nothing.
func GoalCaveats(goal *robot.Goal) string {
	var caveats []string
	if goal.BeganEarlier {
		caveats = append(caveats, "began before the log")
	}
	if goal.Gaps > 0 {
		caveats = append(caveats, prose.Count(goal.Gaps, "gap"))
	}
	return strings.Join(caveats, ", ")
}

// GoalLength gives the length of a goal to a tenth of a second, in a form that lines up in a column.
func GoalLength(length time.Duration) string {
	return fmt.Sprintf("%.1f s", length.Seconds())
}

// Goal tells in a sentence or two how a goal went.
func Goal(run robot.RunSummary) string {
	goal, length := run.Goal, engine.Span(run.Duration)
	text := fmt.Sprintf("Goal %d %s after %s", run.Number, GoalResult(goal), length)
	switch goal.Result {
	case engine.Did(engine.Running):
		text = fmt.Sprintf("Goal %d has no recorded end; its last transition is at %s", run.Number, length)
	case engine.Halted:
		text = fmt.Sprintf("Goal %d was cancelled after %s", run.Number, length)
	}
	if caveats := GoalCaveats(goal); caveats != "" {
		text += " (" + caveats + ")"
	}
	if len(goal.Recoveries) > 0 {
		text += ". Recoveries: " + Recoveries(goal)
	}
	return text + "."
}

// GoalTally counts some goals by their results, as in "3 goals: 2 succeeded, 1 failed".
func GoalTally(runs []robot.RunSummary) string {
	counts := map[engine.Outcome]int{}
	for _, run := range runs {
		counts[run.Goal.Result]++
	}
	var parts []string
	for _, result := range []engine.Outcome{engine.Did(engine.Success), engine.Did(engine.Failure), engine.Halted} {
		if counts[result] > 0 {
			parts = append(parts, fmt.Sprint(counts[result], " ", GoalResult(&robot.Goal{Result: result})))
		}
	}
	if endless := counts[engine.Did(engine.Running)]; endless > 0 {
		parts = append(parts, fmt.Sprint(endless, " with no recorded end"))
	}
	return prose.Count(len(runs), "goal") + ": " + strings.Join(parts, ", ")
}

// TreeOrigin says in a sentence which tree was found for a log. It is empty for one that needed no finding.
func TreeOrigin(origin robot.TreeOrigin) string {
	tree := origin.File
	if origin.Main != "" {
		tree = origin.Main + " in " + tree
	}
	switch origin.Place {
	case robot.BesideTheLog:
		return "The tree is taken to be " + tree + ", which is beside the log and fits it."
	case robot.InTheProject:
		return "The tree is taken to be " + tree + ", which is in the project and fits the log."
	case robot.InstalledWithNav2:
		return "The tree is taken to be Nav2's own " + tree + ", which fits the log."
	case robot.Nowhere:
		return "No tree that fits was found, so each name has a lane of its own. Name the robot's tree with --xml."
	}
	return ""
}

// LogCaveats returns sentences on what the account of a run rests on, given the warnings about its log.
func LogCaveats(run robot.RunSummary, warnings []string) (caveats []string) {
	if goal := run.Goal; goal != nil {
		if goal.BeganEarlier {
			caveats = append(caveats, "The log begins in the middle of this goal.")
		}
		if goal.Result == engine.Did(engine.Running) {
			caveats = append(caveats, "This goal has no recorded end.")
		}
		if origin := TreeOrigin(goal.Origin); origin != "" {
			caveats = append(caveats, origin)
		}
	}
	return append(caveats, warnings...)
}

// Doubts says that so many transitions may be about other nodes. It is empty for none.
func Doubts(count int) string {
	if count == 0 {
		return ""
	}
	return "The log has no uids, and " + prose.Count(count, "transition") + " may belong to another node of the same name."
}
