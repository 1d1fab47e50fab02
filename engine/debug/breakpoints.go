package debug

import (
	"fmt"
	"slices"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/prose"
	"bttui/engine/scenario"
)

// breakpoint is a `break` or a `watch` on one tree. It is no part of the journal: it changes where the
// run stops, never what it does.
type breakpoint struct {
	input
	number int
	on     map[engine.NodeID]bool // its nodes in the running tree
	// hits are its first hits since the start of the run, if it counts them. Counting from the start
	// makes "the third hit" the same moment whichever way the run is going.
	hits []Moment
}

// Breakpoint describes a breakpoint or a watchpoint.
type Breakpoint struct {
	Number int
	Text   string
	Node   engine.NodeID // 0 for a watchpoint, and for one whose node is gone
	Gone   bool
}

// Breakpoints lists them in the order in which they were set.
func (r *Run) Breakpoints() []Breakpoint {
	list := make([]Breakpoint, len(r.breakpoints))
	for i, b := range r.breakpoints {
		list[i] = Breakpoint{Number: b.number, Text: r.spell(&b.input), Gone: b.gone(r.built.Tree)}
		if _, breaks := b.Command.(scenario.Break); breaks {
			list[i].Node = b.node(r.built.Tree)
		}
	}
	return list
}

// BreakpointAt returns the number of the first breakpoint on a node, or 0.
func (r *Run) BreakpointAt(id engine.NodeID) int {
	for _, b := range r.breakpoints {
		if b.on[id] {
			return b.number
		}
	}
	return 0
}

// WatchpointOn returns the number of the watchpoint on a key's entry, or 0.
func (r *Run) WatchpointOn(key blackboard.Key) int {
	home := r.built.Board.Layout().Home(key)
	for _, b := range r.breakpoints {
		if watched, ok := r.watchedBy(b); ok && watched == home {
			return b.number
		}
	}
	return 0
}

func (r *Run) watchedBy(b *breakpoint) (blackboard.Key, bool) {
	watch, watches := b.Command.(scenario.Watch)
	if !watches || b.gone(r.built.Tree) {
		return blackboard.Key{}, false
	}
	return r.built.Board.Layout().Home(r.keyOf(b.node(r.built.Tree), watch.Key)), true
}

// armBreakpoints asks the machine for the events of the nodes that have one, and of no others.
func (r *Run) armBreakpoints() {
	for _, id := range r.armed {
		r.machine.Watch(id, false)
	}
	r.armed, r.hit, r.watches = r.armed[:0], nil, false
	for _, b := range r.breakpoints {
		_, breaks := b.Command.(scenario.Break)
		r.watches, b.on = r.watches || !breaks, map[engine.NodeID]bool{}
		for _, ref := range b.nodes {
			if breaks && ref.Tree == r.built.Tree {
				r.arm(ref.ID)
				b.on[ref.ID] = true
			}
		}
	}
}

func (r *Run) arm(id engine.NodeID) {
	r.machine.Watch(id, true)
	r.armed = append(r.armed, id)
}

// checkBreakpoints sets r.hit if an event trips one. The run stops at the next point, which for a
// write is the first after it, or else at the end of the unit.
func (r *Run) checkBreakpoints(event engine.Event) {
	for _, b := range r.breakpoints {
		if r.trips(b, event) && r.hit == nil {
			if r.hit = b; r.open != nil {
				r.machine.SetDetail(engine.Everything)
			}
		}
	}
}

func (r *Run) trips(b *breakpoint, event engine.Event) bool {
	wanted, breaks := b.Command.(scenario.Break)
	if !breaks {
		if event.Kind != engine.Wrote || r.userActs {
			return false
		}
		key, ok := r.watchedBy(b)
		return ok && r.machine.Peek().Key(event.Slot) == key
	}
	switch {
	case wanted.On == engine.Unticked && event.Kind == engine.Entered:
	case wanted.On == engine.Halted && event.Kind == engine.WasHalted && !r.userActs:
	case event.Kind == engine.Returned && wanted.On == engine.Did(event.Status):
	default:
		return false
	}
	if !b.on[event.Node] {
		return false
	}
	if wanted.If != nil { // one that cannot be evaluated yet, for want of a value, is not true
		if holds, _ := r.test(wanted.If, r.built.Spec(event.Node).Scope); !holds {
			return false
		}
	}
	if wanted.Hit == 0 {
		return true
	}
	at := Moment{Tick: event.Tick, Point: event.Point, Time: event.Time}
	if r.open == nil {
		at.Point, at.Inputs = afterTick, int(event.Point)
	}
	if len(b.hits) < wanted.Hit && (len(b.hits) == 0 || b.hits[len(b.hits)-1].Before(at)) {
		b.hits = append(b.hits, at)
	}
	return len(b.hits) == wanted.Hit && b.hits[wanted.Hit-1] == at
}

// takeHit reports whether a breakpoint that has tripped stops the run at a moment.
func (r *Run) takeHit(at Moment) bool {
	b := r.hit
	if r.hit = nil; b == nil {
		return false
	}
	if r.goal.onHit != nil {
		return r.goal.onHit(at, b)
	}
	if r.goal.live {
		r.stoppedBy = b
	}
	return r.goal.live
}

// forgetHitsAfter drops the hits of a future that has been replaced.
func (r *Run) forgetHitsAfter(now Moment) {
	now.Inputs = lastOf(0, 0).Inputs
	for _, b := range r.breakpoints {
		b.hits = slices.DeleteFunc(b.hits, now.Before)
	}
}

// noHitBetween uses the snapshots' summaries to rule a stretch out.
func (r *Run) noHitBetween(from, to *snapshot) bool {
	for _, b := range r.breakpoints {
		if key, watches := r.watchedBy(b); watches && !r.unwritten(key, from, to) {
			return false
		}
		wanted, breaks := b.Command.(scenario.Break)
		for _, ref := range b.nodes {
			if !breaks || ref.Tree != r.built.Tree {
				continue
			}
			if done := to.outcomes[ref.ID-1]; done.Has(wanted.On) || wanted.On == engine.Unticked && (done != 0 || to.errors != from.errors) {
				return false
			}
		}
	}
	return true
}

// report says which breakpoint the run has stopped at, if any.
func (s *Session) report(b *breakpoint) {
	if b != nil {
		s.stop = AtBreakpoint
		s.tell(Entry{What: Stopped, Event: engine.Event{Node: b.node(s.built.Tree)}, Text: fmt.Sprintf("Stopped at #%d, %s", b.number, s.spell(&b.input))})
	}
}

func (s *Session) setBreakpoint(in input) error {
	if watch, watches := in.Command.(scenario.Watch); watches {
		if err := s.checkKey(s.keyOf(in.node(s.built.Tree), watch.Key)); err != nil {
			return err
		}
	}
	wanted, _ := in.Command.(scenario.Break)
	if wanted.If != nil {
		for _, name := range wanted.If.Names {
			if err := s.checkKey(blackboard.Key{Scope: s.built.Spec(in.nodes[0].ID).Scope, Name: name.Text}); err != nil {
				return err
			}
		}
	}
	s.numbered++
	s.breakpoints = append(s.breakpoints, &breakpoint{input: in, number: s.numbered})
	s.armBreakpoints()
	confirm := func() { s.tell(Entry{What: Input, Text: fmt.Sprintf("#%d: %s", s.numbered, s.spell(&in))}) }
	if wanted.Hit > 0 && s.end.Tick > 0 { // its earlier hits have to be counted
		return s.replay(s.loaded, s.here(), confirm)
	}
	confirm()
	return nil
}

// checkKey refuses a key that nothing mentions but that is close to one that something does.
func (s *Session) checkKey(key blackboard.Key) error {
	if hint := s.slipIn(key); hint != "" {
		return fmt.Errorf("nothing uses the key %s%s", key.Name, hint)
	}
	return nil
}

func (s *Session) deleteBreakpoint(number int) error {
	before := len(s.breakpoints)
	s.breakpoints = slices.DeleteFunc(s.breakpoints, func(b *breakpoint) bool { return number == 0 || b.number == number })
	if len(s.breakpoints) == before && number != 0 {
		return fmt.Errorf("there is no breakpoint #%d", number)
	}
	s.armBreakpoints()
	s.tell(Entry{What: Input, Text: "Deleted " + prose.Count(before-len(s.breakpoints), "breakpoint")})
	return nil
}
