// Package breakpoint keeps the user's breakpoints and watchpoints, and turns them into a trap for a run. They are
// no part of the journal: they change where a run stops, never what it does.
package breakpoint

import (
	"math"
	"slices"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/inspect"
	"bttui/engine/replay"
	"bttui/engine/scenario"
)

// Breakpoint is a `break` or a `watch` on one tree.
type Breakpoint struct {
	Number int
	Input  replay.Input

	// nodes are those of a `break` that the tree has.
	nodes map[engine.NodeID]bool
	// key is the entry of a `watch`, if watches is set. It is not set for one whose subtree is gone.
	key     blackboard.Key
	watches bool
	// hits are its first hits since the start of the run, if it counts them. Counting from the start makes
	// "the third hit" the same moment whichever way the run is going.
	hits []replay.Moment
}

// Set is the breakpoints on one tree, in the order in which they were set.
type Set struct {
	tree       *engine.Tree
	list       []*Breakpoint
	lastNumber int
}

// NewSet returns an empty set.
func NewSet(tree *engine.Tree) *Set { return &Set{tree: tree} }

// Successor returns an empty set for another tree, which gives out no number that this one has.
func (s *Set) Successor(tree *engine.Tree) *Set { return &Set{tree: tree, lastNumber: s.lastNumber} }

// All returns the breakpoints. The caller must not change the list.
func (s *Set) All() []*Breakpoint { return s.list }

// Add sets a breakpoint. A number of 0 asks for the next one.
func (s *Set) Add(in replay.Input, number int) *Breakpoint {
	if number == 0 {
		s.lastNumber++
		number = s.lastNumber
	}
	added := &Breakpoint{Number: number, Input: in, nodes: map[engine.NodeID]bool{}}
	watch, isWatch := in.Command.(scenario.Watch)
	switch {
	case !isWatch:
		for _, id := range in.NodesIn(s.tree) {
			added.nodes[id] = true
		}
	case !in.IsOrphanIn(s.tree):
		added.key = s.tree.Board.Layout().Home(inspect.KeyIn(s.tree, in.NodeIn(s.tree), watch.Key))
		added.watches = true
	}
	s.list = append(s.list, added)
	return added
}

// Delete removes the breakpoint with a number or, for 0, all of them. It returns how many it removed.
func (s *Set) Delete(number int) int {
	before := len(s.list)
	s.list = slices.DeleteFunc(s.list, func(b *Breakpoint) bool { return number == 0 || b.Number == number })
	return before - len(s.list)
}

// Numbered returns the breakpoint with a number, or nil.
func (s *Set) Numbered(number int) *Breakpoint {
	return s.first(func(b *Breakpoint) bool { return b.Number == number })
}

// At returns the first breakpoint on a node, or nil.
func (s *Set) At(id engine.NodeID) *Breakpoint {
	return s.first(func(b *Breakpoint) bool { return b.nodes[id] })
}

// Watching returns the first watchpoint on a key's entry, or nil.
func (s *Set) Watching(key blackboard.Key) *Breakpoint {
	home := s.tree.Board.Layout().Home(key)
	return s.first(func(b *Breakpoint) bool { return b.watches && b.key == home })
}

func (s *Set) first(wanted func(*Breakpoint) bool) *Breakpoint {
	if i := slices.IndexFunc(s.list, wanted); i >= 0 {
		return s.list[i]
	}
	return nil
}

// Arm makes the breakpoints a run's trap, whose numbers are theirs. Call it again after changing the set.
func (s *Set) Arm(run *replay.Run) {
	var trap replay.Trap
	for _, b := range s.list {
		trap.Writes = trap.Writes || b.watches
		for id := range b.nodes {
			trap.Nodes = append(trap.Nodes, id)
		}
	}
	if len(s.list) > 0 {
		trap.Check = func(event *engine.Event) int { return s.check(run, event) }
	}
	run.SetTrap(trap)
}

// check returns the number of the first breakpoint that an event trips. All of them see it, to count their hits.
func (s *Set) check(run *replay.Run, event *engine.Event) (number int) {
	for _, b := range s.list {
		if b.trips(run, event) && number == 0 {
			number = b.Number
		}
	}
	return number
}

func (b *Breakpoint) trips(run *replay.Run, event *engine.Event) bool {
	byUser := run.Activity() == replay.DoingInput
	if event.Kind == engine.Wrote {
		return b.watches && !byUser && run.Machine().Peek().Key(event.Slot) == b.key
	}
	wanted, _ := b.Input.Command.(scenario.Break)
	if byUser || !isOccasion(wanted.On, event) || !b.nodes[event.Node] {
		return false
	}
	if wanted.If != nil {
		// A condition that cannot be evaluated yet, for want of a value, is not true.
		holds, _ := inspect.Test(run.Machine(), wanted.If, run.Tree().Spec(event.Node).Scope)
		if !holds {
			return false
		}
	}
	return wanted.Hit == 0 || b.isHit(wanted.Hit, run, event)
}

// isOccasion reports whether an event is what a `break` waits for. Unticked stands for an entry.
func isOccasion(on engine.Outcome, event *engine.Event) bool {
	switch event.Kind {
	case engine.Entered:
		return on == engine.Unticked
	case engine.WasHalted:
		return on == engine.Halted
	case engine.Returned:
		return on == engine.Did(event.Status)
	default:
		return false
	}
}

// isHit counts a hit if it is new, and reports whether it is the nth since the start of the run.
func (b *Breakpoint) isHit(nth int, run *replay.Run, event *engine.Event) bool {
	at := replay.Moment{Tick: event.Tick, Point: event.Point, Time: event.Time}
	if _, inTick := run.Paused(); !inTick {
		// The halts of one timer share a time, and only their points tell them apart.
		at.Point = replay.AfterTick
		at.Inputs = int(event.Point)
	}
	isNew := len(b.hits) == 0 || b.hits[len(b.hits)-1].Before(at)
	if isNew && len(b.hits) < nth {
		b.hits = append(b.hits, at)
	}
	return len(b.hits) == nth && b.hits[nth-1] == at
}

// ForgetHitsAfter drops the hits of a future that has been replaced.
func (s *Set) ForgetHitsAfter(now replay.Moment) {
	now.Inputs = math.MaxInt
	for _, b := range s.list {
		b.hits = slices.DeleteFunc(b.hits, now.Before)
	}
}

// MayTripBetween reports whether the summaries leave room for a hit between two snapshots of a history.
func (s *Set) MayTripBetween(history *replay.History, from, to *replay.Snapshot) bool {
	for _, b := range s.list {
		if b.watches && !history.Unwritten(b.key, from, to) {
			return true
		}
		wanted, _ := b.Input.Command.(scenario.Break)
		for id := range b.nodes {
			// A node that raised an error was entered, although it has no outcome.
			mayHaveEntered := to.Did(id) != 0 || to.Errors() != from.Errors()
			if to.Did(id).Has(wanted.On) || wanted.On == engine.Unticked && mayHaveEntered {
				return true
			}
		}
	}
	return false
}

// The messages about breakpoints.
type (
	// Added confirms a new breakpoint.
	Added struct{ Breakpoint *Breakpoint }
	// Deleted confirms a `delete`.
	Deleted struct{ Count int }
	// Stopped says at which breakpoint the run has stopped.
	Stopped struct{ Breakpoint *Breakpoint }
)

// Class implements replay.Message.
func (Added) Class() replay.Class { return replay.ClassInput }

// Class implements replay.Message.
func (Deleted) Class() replay.Class { return replay.ClassInput }

// Class implements replay.Message.
func (Stopped) Class() replay.Class { return replay.ClassStop }
