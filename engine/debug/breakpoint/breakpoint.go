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
	nodes []engine.NodeID
	// key is the entry of a `watch`, if watches is set. It is not set for one whose subtree is gone.
	key     blackboard.Key
	watches bool
	// hits are its first hits since the start of the run, if it counts them. Counting from the start makes
	// "the third hit" the same moment whichever way the run is going.
	hits []replay.Moment
}

// Set is the breakpoints on one tree, in the order in which they were set, which is that of their numbers.
type Set struct {
	tree       *engine.Tree
	list       []*Breakpoint
	lastNumber int
	// These hold the same breakpoints in the same order, by what they are on.
	byNode map[engine.NodeID][]*Breakpoint
	byKey  map[blackboard.Key][]*Breakpoint
}

// NewSet returns an empty set.
func NewSet(tree *engine.Tree) *Set { return &Set{tree: tree} }

// Successor returns an empty set for another tree, which gives out no number that this one has.
func (s *Set) Successor(tree *engine.Tree) *Set { return &Set{tree: tree, lastNumber: s.lastNumber} }

// IsUnchangedFrom reports whether no breakpoint has been added or deleted since the set succeeded another.
func (s *Set) IsUnchangedFrom(earlier *Set) bool {
	return s.lastNumber == earlier.lastNumber && len(s.list) == len(earlier.list)
}

// All returns the breakpoints. The caller must not change the list, which is good until one is deleted.
func (s *Set) All() []*Breakpoint { return s.list }

// Add sets a breakpoint. A number of 0 asks for the next one.
func (s *Set) Add(in replay.Input, number int) *Breakpoint {
	if number == 0 {
		s.lastNumber++
		number = s.lastNumber
	}
	added := &Breakpoint{Number: number, Input: in}
	watch, isWatch := in.Command.(scenario.Watch)
	switch {
	case !isWatch:
		added.nodes = in.NodesIn(s.tree)
	case !in.IsOrphanIn(s.tree):
		added.key = s.tree.Board.Layout().Home(inspect.KeyIn(s.tree, in.NodeIn(s.tree), watch.Key))
		added.watches = true
	}
	s.insert(added)
	return added
}

func (s *Set) insert(b *Breakpoint) {
	if len(s.list) == 0 {
		s.byNode = map[engine.NodeID][]*Breakpoint{}
		s.byKey = map[blackboard.Key][]*Breakpoint{}
	}
	s.list = append(s.list, b)
	for _, id := range b.nodes {
		s.byNode[id] = withBreakpoint(s.byNode[id], b)
	}
	if b.watches {
		s.byKey[b.key] = withBreakpoint(s.byKey[b.key], b)
	}
}

// placeIn returns where the breakpoint with a number is in one of a set's lists, and reports whether it is there.
func placeIn(list []*Breakpoint, number int) (int, bool) {
	return slices.BinarySearchFunc(list, number, func(b *Breakpoint, number int) int { return b.Number - number })
}

func withBreakpoint(list []*Breakpoint, b *Breakpoint) []*Breakpoint {
	if _, found := placeIn(list, b.Number); found {
		return list
	}
	return append(list, b)
}

func withoutBreakpoint(list []*Breakpoint, b *Breakpoint) []*Breakpoint {
	if place, found := placeIn(list, b.Number); found {
		return slices.Delete(list, place, place+1)
	}
	return list
}

// Delete removes the breakpoint with a number or, for 0, all of them, also from the trap of a run that the set has armed. It
// returns how many it removed.
func (s *Set) Delete(run *replay.Run, number int) int {
	before := len(s.list)
	if number == 0 {
		*s = Set{tree: s.tree, lastNumber: s.lastNumber}
	} else if b := s.Numbered(number); b != nil {
		s.remove(run, b)
	}
	if len(s.list) == 0 {
		run.SetTrap(replay.Trap{})
	}
	return before - len(s.list)
}

func (s *Set) remove(run *replay.Run, b *Breakpoint) {
	s.list = withoutBreakpoint(s.list, b)
	var bare []engine.NodeID
	for _, id := range b.nodes {
		s.byNode[id] = withoutBreakpoint(s.byNode[id], b)
		if len(s.byNode[id]) == 0 {
			bare = append(bare, id)
		}
	}
	if b.watches {
		s.byKey[b.key] = withoutBreakpoint(s.byKey[b.key], b)
		if len(s.byKey[b.key]) == 0 {
			delete(s.byKey, b.key)
		}
	}
	run.NarrowTrap(bare, len(s.byKey) > 0)
}

// Numbered returns the breakpoint with a number, or nil.
func (s *Set) Numbered(number int) *Breakpoint {
	if place, found := placeIn(s.list, number); found {
		return s.list[place]
	}
	return nil
}

// At returns the first breakpoint on a node, or nil.
func (s *Set) At(id engine.NodeID) *Breakpoint { return first(s.byNode[id]) }

// Watching returns the first watchpoint on a key's entry, or nil.
func (s *Set) Watching(key blackboard.Key) *Breakpoint {
	return first(s.byKey[s.tree.Board.Layout().Home(key)])
}

func first(list []*Breakpoint) *Breakpoint {
	if len(list) == 0 {
		return nil
	}
	return list[0]
}

// Arm makes the breakpoints a run's trap, whose numbers are theirs.
func (s *Set) Arm(run *replay.Run) {
	run.SetTrap(replay.Trap{})
	for _, b := range s.list {
		s.ArmToo(run, b)
	}
}

// ArmToo adds a new breakpoint of the set to the trap of a run that has the others.
func (s *Set) ArmToo(run *replay.Run, b *Breakpoint) {
	run.WidenTrap(replay.Trap{Nodes: b.nodes, Writes: b.watches, Check: func(event *engine.Event) int { return s.check(run, event) }})
}

// check returns the number of the first breakpoint that an event trips. All those on its node see it, to count their hits.
func (s *Set) check(run *replay.Run, event *engine.Event) (number int) {
	if run.Activity() == replay.DoingInput {
		return 0
	}
	if event.Kind == engine.Wrote {
		if watcher := first(s.byKey[run.Machine().Peek().Key(event.Slot)]); watcher != nil {
			return watcher.Number
		}
		return 0
	}
	for _, b := range s.byNode[event.Node] {
		if b.trips(run, event) && number == 0 {
			number = b.Number
		}
	}
	return number
}

func (b *Breakpoint) trips(run *replay.Run, event *engine.Event) bool {
	wanted, _ := b.Input.Command.(scenario.Break)
	if !isOccasion(wanted.On, event) {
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
		for _, id := range b.nodes {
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
