package wording

import (
	"fmt"
	"strings"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/debug/breakpoint"
	"bttui/engine/debug/why"
	"bttui/engine/explore/diff"
	"bttui/engine/explore/reach"
	"bttui/engine/explore/timing"
	"bttui/engine/explore/verify"
	"bttui/engine/inspect"
	"bttui/engine/monitor"
	"bttui/engine/prose"
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/value"
)

// Entry puts an entry of a run's log, or the answer to a command, into words.
func Entry(tree *engine.Tree, entry *replay.LogEntry) string {
	switch entry.Class() {
	case replay.ClassEvent:
		if entry.Kind == engine.Wrote {
			return wrote(tree, entry)
		}
		return Event(tree, &entry.Event)
	case replay.ClassNotice:
		return notice(tree, entry)
	case replay.ClassMet, replay.ClassUnmet:
		return check(tree, entry)
	default:
		return message(tree, entry)
	}
}

func message(tree *engine.Tree, entry *replay.LogEntry) string {
	switch m := entry.Message.(type) {
	case replay.TreeReturned:
		return "The tree returned " + entry.Status.String()
	case replay.Configured:
		return m.Line.String()
	case replay.NothingToHalt:
		return "halt: " + tree.Called(entry.Node) + " was not running"
	case replay.Raised:
		return m.Err.Error()
	case replay.Refused:
		if m.Line.Command == nil {
			return m.Err.Error()
		}
		return fmt.Sprintf("%s: %s", m.Line, m.Err)
	case replay.Said:
		return Narration(m.Text, nil)
	case replay.Printed:
		return m.Expression + " = " + m.Value.String()
	case replay.Listed:
		if len(m.Pairs) == 0 {
			return "The blackboard is empty"
		}
		return pairs(m.Pairs)
	case breakpoint.Added:
		return fmt.Sprintf("#%d: %s", m.Breakpoint.Number, m.Breakpoint.Input.ForPeople())
	case breakpoint.Deleted:
		return "Deleted " + prose.Count(m.Count, "breakpoint")
	case breakpoint.Stopped:
		return fmt.Sprintf("Stopped at #%d, %s", m.Breakpoint.Number, m.Breakpoint.Input.ForPeople())
	case timing.Answer:
		return timingAnswer(m)
	case *timing.WorstCase:
		return WorstCase(tree, m)
	case why.Explanation:
		return Links(tree, m.Links)
	case *verify.Report:
		return Verified(tree, m, 0).Headline
	case *diff.Comparison:
		return Compared(m, 0).Headline
	case *reach.Plan:
		return Plan(tree, m, 0)
	}
	panic(unworded(entry.Message))
}

// unworded is the panic for a result that a new feature has added without its sentence.
func unworded[T any](result T) string {
	return fmt.Sprintf("wording: there are no words for %T", result)
}

func notice(tree *engine.Tree, entry *replay.LogEntry) string {
	var who string
	if entry.Node != 0 {
		who = tree.Called(entry.Node)
	}
	switch m := entry.Message.(type) {
	case replay.Remark:
		return who + ": " + tree.Explain(entry.Cause) + "."
	case replay.QuirkMet:
		return quirkMet(tree, entry.Node, m)
	case replay.NothingDue:
		return "Nothing is waiting for the clock, so it stands still."
	case replay.PlayLimitReached:
		return fmt.Sprintf("Play stopped at its limit of %d ticks, with the tree still going.", m.Ticks)
	case replay.Spins:
		return who + " spins: it asked for 1,000 ticks at one instant. On a robot that keeps a core busy; play lets the clock move on."
	case replay.KeptGoing:
		return keptGoing(tree, entry.Node, m)
	case replay.HaltedWhenReady:
		return fmt.Sprintf("%s was ready at %s, but nothing ticked it before it was halted.", who, m.Ready)
	case replay.NearMiss:
		short := engine.Span(m.Ready.Sub(entry.Time))
		return fmt.Sprintf("%s missed by %s, less than one period: it would have been ready at %s.", who, short, m.Ready)
	case replay.ClockJumped:
		what := who + "'s time was up"
		if m.Mocked {
			what = who + " was ready"
		}
		return fmt.Sprintf("%s at %s, but nothing ticked it: the clock jumped on to %s.", what, m.Due, entry.Time)
	case replay.StillOwed:
		return unanswered(m.Obligation, "before the tree finished") + "."
	case replay.RestsOn:
		return restsOn(m)
	case debug.NoEarlierWrite:
		return "There is no earlier write of " + m.Key + "."
	case debug.NoSuchFailure:
		return "The scenario has no such failure."
	}
	panic(unworded(entry.Message))
}

// mostNamed is how many nodes a sentence lists by name.
const mostNamed = 3

func keptGoing(tree *engine.Tree, loop engine.NodeID, m replay.KeptGoing) string {
	named := func(noun string, ids []engine.NodeID) string {
		names := make([]string, len(ids))
		for i, id := range ids[:min(len(ids), mostNamed)] {
			names[i] = tree.Called(id)
		}
		if len(ids) > 1 {
			noun += "s"
		}
		return "the " + noun + " for " + prose.List(names, mostNamed)
	}
	var keepers []string
	if len(m.StandIns) > 0 {
		keepers = append(keepers, named("stand-in", m.StandIns))
	}
	if len(m.Mocked) > 0 {
		keepers = append(keepers, named("mock", m.Mocked))
	}
	return fmt.Sprintf("%s is kept going by %s, with the same result at once each time. Use a mock that takes time, or that ends the loop.",
		tree.Called(loop), strings.Join(keepers, " and "))
}

func restsOn(m replay.RestsOn) string {
	var parts []string
	if len(m.Guesses) > 0 {
		parts = append(parts, "guesses about "+prose.List(m.Guesses, mostNamed))
	}
	switch {
	case len(m.StandIns) == 1:
		parts = append(parts, "a stand-in for "+m.StandIns[0])
	case len(m.StandIns) > 1:
		parts = append(parts, "stand-ins for "+prose.List(m.StandIns, mostNamed))
	}
	return fmt.Sprintf("This %s rests on %s.", m.Result, strings.Join(parts, " and "))
}

func check(tree *engine.Tree, entry *replay.LogEntry) string {
	switch m := entry.Message.(type) {
	case replay.Met:
		return m.Line.String()
	case replay.WrongOutcome:
		return fmt.Sprintf("%s: wanted %s, got %s", checked(tree, entry.Node), m.Wanted, m.Got)
	case replay.WrongError:
		return wrongError(tree, entry.Node, m)
	case replay.WrongCount:
		return wrongCount(m)
	case replay.WrongOrder:
		return wrongOrder(m)
	case replay.Overdue:
		return unanswered(m.Obligation, "by "+m.Due.Time.String())
	case replay.NeverCame:
		return unanswered(m.Obligation, "before the scenario ended, at "+entry.Time.String())
	case replay.FalseCondition:
		if m.Err != nil {
			return fmt.Sprintf("%s: %s", m.Condition, m.Err)
		}
		return m.Condition + ": wanted true, got false" + inBrackets(m.Values)
	case replay.InvariantBroken:
		if m.Err != nil {
			return fmt.Sprintf("%s: %s", m.Line, m.Err)
		}
		return fmt.Sprintf("%s: %s in tick %d, at %s", m.Line, breach(m), entry.Tick, entry.Time)
	}
	panic(unworded(entry.Message))
}

func breach(m replay.InvariantBroken) string {
	switch wanted := m.Line.Command.(scenario.Invariant); {
	case wanted.Condition != nil:
		return fmt.Sprintf("wanted %t, got %t%s", !wanted.Never, wanted.Never, inBrackets(m.Values))
	case wanted.Never:
		return fmt.Sprintf("wanted never %s, got %s", wanted.Outcome, m.Got)
	default:
		return fmt.Sprintf("wanted %s, got %s", wanted.Outcome, m.Got)
	}
}

// Unchecked says why nothing has put an invariant to the test.
func Unchecked(tree *engine.Tree, standing monitor.Standing) string {
	switch {
	case standing.NeverRunning != 0:
		return tree.Called(standing.NeverRunning) + " was never left running"
	case standing.Unset != nil:
		return standing.Unset.Error()
	}
	return "no tick came after it"
}

func pairs(list []inspect.Pair) string {
	texts := make([]string, len(list))
	for i, pair := range list {
		texts[i] = pair.Key + " = " + Value(pair.Value, pair.Code)
	}
	return strings.Join(texts, ", ")
}

func inBrackets(list []inspect.Pair) string {
	if len(list) == 0 {
		return ""
	}
	return " (" + pairs(list) + ")"
}

// Value gives a value by the name of the error code that it is, unless that name is empty.
func Value(v value.Value, code string) string {
	if code == "" {
		return v.String()
	}
	return code + " (" + v.String() + ")"
}
