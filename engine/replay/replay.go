// Package replay records what the user did to a tree, and can play it again to any moment.
//
// A History holds a journal of inputs, and snapshots that were taken while playing it. A Run plays that journal
// on a machine, a unit at a time: one tick, one move of the clock or one instant input. Everything else is that
// one mechanism:
//
//   - A new command is appended to the journal, and played.
//   - Going back restores a snapshot, and plays on to the wanted Moment.
//   - A reload plays the journal on a new History of the new tree.
//   - An explanation, a timeline or a search of the past plays it on a SideRun, and listens.
//
// Events are not stored, since playing makes them again. The package knows nothing of breakpoints, lessons, files
// or words: its clients steer a run with a Goal and a Trap, and hear of it through a Listener.
package replay

import (
	"cmp"
	"math"

	"bttui/engine"
)

// Moment is a place in a run. Each field only grows, and in this order they sort moments from first to last.
type Moment struct {
	// Tick counts the ticks that have begun.
	Tick uint32
	// Point is the place in that tick, as in engine.Event, or AfterTick. In a limit, 0 is just before it begins.
	Point uint32
	Time  engine.Time
	// Inputs counts the instant inputs so far.
	Inputs int
}

// AfterTick is the Point of a tick that has ended.
const AfterTick = math.MaxUint32

// Moments that every run has in common.
var (
	// Start is the moment after the set-up, before any tick or move of the clock.
	Start = Moment{Point: AfterTick, Inputs: math.MaxInt}
	// Never comes after every other moment.
	Never = Moment{Tick: math.MaxUint32}
)

// Before reports whether m comes earlier than other.
func (m Moment) Before(other Moment) bool {
	order := cmp.Or(
		cmp.Compare(m.Tick, other.Tick),
		cmp.Compare(m.Point, other.Point),
		cmp.Compare(m.Time, other.Time),
		cmp.Compare(m.Inputs, other.Inputs),
	)
	return order < 0
}

// InTick reports whether the moment lies inside a tick.
func (m Moment) InTick() bool { return m.Point != AfterTick }

// BeforeTick returns the last moment before a tick begins.
func BeforeTick(tick uint32) Moment { return Moment{Tick: tick} }

// EndOfTick returns the moment at which a tick has just ended. That of tick 0 is Start.
func EndOfTick(tick uint32) Moment {
	if tick == 0 {
		return Start
	}
	return Moment{Tick: tick, Point: AfterTick}
}

// AtEvent returns the moment of an event inside a tick, before any input at that point.
func AtEvent(event *engine.Event) Moment { return Moment{Tick: event.Tick, Point: event.Point} }

// AfterPoint returns the moment at which everything done at a point of a tick has been done.
func AfterPoint(tick, point uint32) Moment {
	return Moment{Tick: tick, Point: point, Time: engine.MaxTime, Inputs: math.MaxInt}
}
