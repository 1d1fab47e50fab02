// Package monitor judges the checks that are about a whole run: invariants, counts, orders, `eventually` and `whenever`.
//
// Each is an automaton that hears the run's events as they happen, and keeps only what its verdict needs, with a few
// moments to show for a failure. Its state is a value, so it rewinds with the run.
package monitor

import (
	"slices"

	"bttui/engine"
	"bttui/engine/scenario"
	"bttui/engine/selector"
)

// Place is where in a run something happened. Its fields are those of a moment of a replay.
type Place struct {
	Tick   uint32
	Point  uint32
	Time   engine.Time
	Inputs int
}

// Happenings is a set of them.
type Happenings uint8

// HappeningsOf returns all that an event of the machine counts as. For most events that is nothing.
func HappeningsOf(event *engine.Event) Happenings {
	switch {
	case event.Kind == engine.Entered && event.Status != engine.Running:
		return 1 << scenario.Started
	case event.Kind == engine.WasHalted:
		return 1 << scenario.Halted
	case event.Kind != engine.Returned:
		return 0
	case event.Status == engine.Success:
		return 1<<scenario.Succeeded | 1<<scenario.Finished
	case event.Status == engine.Failure:
		return 1<<scenario.Failed | 1<<scenario.Finished
	case event.Status == engine.Skipped:
		return 1 << scenario.Skipped
	}
	return 0
}

// Has reports whether the set holds a happening.
func (h Happenings) Has(happening scenario.Happening) bool { return h&(1<<happening) != 0 }

// Occurrence is something that a node did. The zero Occurrence, whose Node is 0, stands for none.
type Occurrence struct {
	Node engine.NodeID
	Did  Happenings
	Place
}

// Pattern is an event of a scenario with the nodes that it is about, in order.
type Pattern struct {
	scenario.Event
	Nodes []engine.NodeID
}

// PatternOf finds the nodes of an event.
func PatternOf(finder *selector.Finder, event scenario.Event) Pattern {
	return Pattern{Event: event, Nodes: finder.Subjects(event.Node.Text)}
}

// Matches reports whether an occurrence is the pattern's event.
func (p *Pattern) Matches(o *Occurrence) bool {
	_, isAbout := slices.BinarySearch(p.Nodes, o.Node)
	return isAbout && o.Did.Has(p.Happening)
}

// Tally is how often an event has happened, and when.
type Tally struct {
	Times int
	// First holds the times of as many of the first as there are.
	First [4]engine.Time
	Last  Occurrence
}

func (t *Tally) add(o *Occurrence) {
	if t.Times < len(t.First) {
		t.First[t.Times] = o.Time
	}
	t.Times++
	t.Last = *o
}
