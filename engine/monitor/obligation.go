package monitor

import (
	"slices"
	"unsafe"

	"bttui/engine"
	"bttui/engine/scenario"
	"bttui/engine/selector"
)

// Promise is an `eventually` or a `whenever` whose nodes have been found. It never changes.
type Promise struct {
	Line scenario.Line
	// Trigger is nil for an `eventually`, which is owed from its line on.
	Trigger  *Pattern
	Response Pattern
	Deadline scenario.Deadline
}

// PromiseOf returns nil for a line that is neither.
func PromiseOf(finder *selector.Finder, line scenario.Line) *Promise {
	switch command := line.Command.(type) {
	case scenario.Eventually:
		return &Promise{Line: line, Response: PatternOf(finder, command.Event), Deadline: command.Deadline}
	case scenario.Whenever:
		trigger := PatternOf(finder, command.Trigger)
		return &Promise{Line: line, Trigger: &trigger, Response: PatternOf(finder, command.Response), Deadline: command.Deadline}
	}
	return nil
}

// Nodes returns those whose events the promise is about. One may be there twice.
func (p *Promise) Nodes() []engine.NodeID {
	if p.Trigger == nil {
		return p.Response.Nodes
	}
	return slices.Concat(p.Trigger.Nodes, p.Response.Nodes)
}

// Obligation is how a promise stands.
type Obligation struct {
	*Promise
	// Owed is set while a response is awaited. Since is then the first trigger that has had none or, for an
	// `eventually`, the place of its line, with no node.
	Owed  bool
	Since Occurrence
	// Responses are those since the promise was made, whether or not they were owed.
	Responses Tally
	// Kept is set once a response has come in time, and Broken once one has not. It then hears no more.
	Kept, Broken bool
}

// Begin returns the obligation of a promise that is made at a place.
func (p *Promise) Begin(at Place) Obligation {
	return Obligation{Promise: p, Owed: p.Trigger == nil, Since: Occurrence{Place: at}}
}

// Due returns the last time at which the response that is owed can come. It reports false if there is no such time.
func (o *Obligation) Due() (engine.Time, bool) {
	return o.Since.Time.Add(o.Deadline.Within), o.Owed && o.Deadline.Set
}

// Hear takes in the run's next occurrence. One response answers all the triggers before it, and not itself.
func (o *Obligation) Hear(heard *Occurrence) {
	if o.Broken {
		return
	}
	if o.Response.Matches(heard) {
		o.Responses.add(heard)
		o.Kept = o.Kept || o.Owed
		o.Owed = false
	}
	if !o.Owed && o.Trigger != nil && o.Trigger.Matches(heard) {
		o.Owed = true
		o.Since = *heard
	}
}

// Expire is told that the clock is about to move to a time, and reports whether that breaks the promise.
func (o *Obligation) Expire(to engine.Time) bool {
	if due, limited := o.Due(); !limited || to <= due {
		return false
	}
	o.Owed = false
	o.Broken = true
	return true
}

// Obligations are all those of a run. The zero value has none.
type Obligations struct {
	list []Obligation
	// byNode holds indexes into the first indexed of the list. A clone makes its own when it needs it.
	byNode  map[engine.NodeID][]int
	indexed int
	// nothingDueBefore spares Expire a look at each obligation.
	nothingDueBefore engine.Time
}

// All returns them in the order in which they were added. The caller must not change them.
func (s *Obligations) All() []Obligation { return s.list }

// Add takes in a new one.
func (s *Obligations) Add(added Obligation) {
	s.list = append(s.list, added)
	s.noteDue(&added)
}

func (s *Obligations) noteDue(o *Obligation) {
	if due, limited := o.Due(); limited {
		s.nothingDueBefore = min(s.nothingDueBefore, due)
	}
}

// Clone returns a copy that shares nothing which can change.
func (s *Obligations) Clone() Obligations { return Obligations{list: slices.Clone(s.list)} }

// Bytes estimates the memory of a clone.
func (s *Obligations) Bytes() int { return len(s.list) * int(unsafe.Sizeof(Obligation{})) }

// Hear takes in the run's next occurrence. It calls fulfilled for each `eventually` that this settles.
func (s *Obligations) Hear(heard *Occurrence, fulfilled func(*Obligation)) {
	s.index()
	for _, index := range s.byNode[heard.Node] {
		o := &s.list[index]
		wasOwed := o.Owed
		o.Hear(heard)
		s.noteDue(o)
		if wasOwed && !o.Owed && o.Trigger == nil {
			fulfilled(o)
		}
	}
}

func (s *Obligations) index() {
	for ; s.indexed < len(s.list); s.indexed++ {
		if s.byNode == nil {
			s.byNode = map[engine.NodeID][]int{}
		}
		for _, id := range s.list[s.indexed].Nodes() {
			if known := s.byNode[id]; len(known) == 0 || known[len(known)-1] != s.indexed {
				s.byNode[id] = append(known, s.indexed)
			}
		}
	}
}

// Expire is told that the clock is about to move to a time, and returns the obligations that this breaks.
func (s *Obligations) Expire(to engine.Time) (broken []Obligation) {
	if to <= s.nothingDueBefore {
		return nil
	}
	s.nothingDueBefore = engine.MaxTime
	for i := range s.list {
		if o := &s.list[i]; o.Expire(to) {
			broken = append(broken, *o)
		} else {
			s.noteDue(o)
		}
	}
	return broken
}
