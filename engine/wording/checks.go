package wording

import (
	"fmt"
	"strings"

	"bttui/engine"
	"bttui/engine/monitor"
	"bttui/engine/prose"
	"bttui/engine/replay"
	"bttui/engine/scenario"
)

var happeningVerbs = [...]struct{ past, negated string }{
	scenario.Started:   {past: "started", negated: "did not start"},
	scenario.Succeeded: {past: "succeeded", negated: "did not succeed"},
	scenario.Failed:    {past: "failed", negated: "did not fail"},
	scenario.Finished:  {past: "finished", negated: "did not finish"},
	scenario.Halted:    {past: "was halted", negated: "was not halted"},
	scenario.Skipped:   {past: "was skipped", negated: "was not skipped"},
}

// happened gives "Spin started".
func happened(event scenario.Event) string {
	return event.Node.Text + " " + happeningVerbs[event.Happening].past
}

// didNot gives "Spin did not start".
func didNot(event scenario.Event) string {
	return event.Node.Text + " " + happeningVerbs[event.Happening].negated
}

// timesOf gives "at 1.000 s and 2.000 s", for an event that has happened.
func timesOf(tally monitor.Tally) string {
	var times []string
	for _, time := range tally.First[:min(tally.Times, len(tally.First))] {
		times = append(times, time.String())
	}
	if tally.Times > len(times) {
		return fmt.Sprintf("at %s, and so on until %s", strings.Join(times, ", "), tally.Last.Time)
	}
	return "at " + prose.List(times, len(times))
}

func wrongCount(m replay.WrongCount) string {
	wanted := fmt.Sprintf("%s: wanted %s", m.Count.Event, m.Count.Amount())
	if m.Tally.Times == 0 {
		return wanted + ", but it never happened"
	}
	return fmt.Sprintf("%s, got %d, %s", wanted, m.Tally.Times, timesOf(m.Tally))
}

func wrongOrder(m replay.WrongOrder) string {
	next := m.Stages[m.Met]
	var before string
	if m.Met > 0 {
		before = fmt.Sprintf("%s at %s, but ", happened(m.Stages[m.Met-1].Event), m.Previous.Time)
	}
	switch {
	case m.Mistimed.Node != 0:
		return fmt.Sprintf("%s at %s, not at %s", happened(next.Event), m.Mistimed.Time, next.Time)
	case m.Tally.Times == 0:
		return fmt.Sprintf("%s%s at all", before, didNot(next.Event))
	}
	return fmt.Sprintf("%s%s after that, only before: %s", before, didNot(next.Event), timesOf(m.Tally))
}

// unanswered says what an obligation has waited for, up to the words for how long.
func unanswered(o monitor.Obligation, until string) string {
	text := didNot(o.Response.Event) + " " + until
	switch {
	case o.Trigger != nil:
		text = fmt.Sprintf("%s at %s, but then %s", happened(o.Trigger.Event), o.Since.Time, text)
	case o.Since.Tick > 0:
		text += fmt.Sprintf("; only what happens after this line counts, from %s", o.Since.Time)
	}
	if o.Responses.Times > 0 {
		text += fmt.Sprintf("; it last did at %s", o.Responses.Last.Time)
	}
	return fmt.Sprintf("%s: %s", o.Line, text)
}

// Untriggered says why a `whenever` was never put to the test.
func Untriggered(o monitor.Obligation) string { return didNot(o.Trigger.Event) + " after this line" }

// checked returns what a failed check calls its node. A check may say `root`, whose label its author need not know.
func checked(tree *engine.Tree, node engine.NodeID) string {
	if node == engine.Root {
		return "the root " + tree.Called(node)
	}
	return tree.Called(node)
}

func wrongError(tree *engine.Tree, node engine.NodeID, m replay.WrongError) string {
	if m.Got == nil {
		return checked(tree, node) + ": wanted an error, got none"
	}
	return fmt.Sprintf("%s: wanted an error here, got one elsewhere: %s", checked(tree, node), m.Got)
}
