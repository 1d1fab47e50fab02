package debug

import (
	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/value"
)

// evidence is the events that led up to a moment, made again by replay: every one of the last ticks,
// and the news of some before.
type evidence struct {
	facts  []fact
	writes []write
	board  *blackboard.Board // before the first write
}

// fact is an event, with the moment at which a user can stand and look at it.
type fact struct {
	engine.Event
	at Moment
}

// write is a change of the blackboard that came just before a fact.
type write struct {
	fact
	before int // the index of that fact
	key    blackboard.Key
	value  value.Value
}

const (
	detailedWork = 2_000  // about how many visits of nodes are replayed in full detail
	mostWrites   = 10_000 // older ones go into the board, which keeps only their values and writers
)

// gather starts a replay up to a moment. Its evidence is complete when more returns false.
func (s *Session) gather(upTo Moment) (e *evidence, r *Run, more func() bool) {
	perTick := s.work/uint64(max(s.machine.Ticks(), 1)) + 1
	detailed := uint32(max(int64(upTo.Tick)-int64(max(detailedWork/perTick, 1)), 1))
	r = s.scout(s.snapshotBefore(detailed))
	e = &evidence{board: r.machine.Peek().Clone(), facts: s.spareFacts[:0]}
	if s.spareFacts = nil; e.facts == nil {
		e.facts = make([]fact, 0, 2*perTick+2*detailedWork)
	}
	r.detail, r.listen = engine.WithNotes, func(entry Entry) {
		leafEntered := entry.Kind == engine.Entered && s.built.Spec(max(entry.Node, engine.Root)).Last == entry.Node
		if entry.What != Happened || entry.Kind == engine.StatusChanged || leafEntered {
			return
		}
		f := fact{entry.Event, momentOf(entry.Event)}
		if !r.ticking {
			f.at = r.Moment()
		} else if entry.Kind == engine.Wrote {
			f.at.Point++ // the first point at which the new value shows
		}
		if entry.Kind != engine.Wrote {
			e.facts = append(e.facts, f)
			return
		}
		if len(e.writes) == mostWrites && r.detail != engine.Everything {
			for _, old := range e.writes {
				e.board.Writer = blackboard.Stamp{Author: blackboard.Author(old.Node), Tick: old.Tick}
				e.board.Store(e.board.Resolve(old.key).Slot, old.value)
			}
			e.writes = e.writes[:0]
		}
		e.writes = append(e.writes, write{f, len(e.facts), entry.Key, entry.Value})
	}
	g := &goal{limit: Moment{Tick: detailed}}
	return e, r, func() bool {
		if r.pursue(g) {
			return true
		}
		last := g.limit == upTo
		r.detail, g.limit = engine.Everything, upTo
		return !last
	}
}

// last returns the index of the last fact before an index that passes a test, or -1.
func (e *evidence) last(before int, test func(*fact) bool) int {
	for i := before - 1; i >= 0; i-- {
		if test(&e.facts[i]) {
			return i
		}
	}
	return -1
}

func (f *fact) isOutcome() bool { return f.Kind == engine.Returned || f.Kind == engine.WasHalted }

// outcomeOf returns the node's last return or halt before an index.
func (e *evidence) outcomeOf(node engine.NodeID, before int) int {
	return e.last(before, func(f *fact) bool { return f.Node == node && f.isOutcome() })
}

// startOf returns the first fact of the run of a node that the fact at index belongs to, as far as
// that is known.
func (e *evidence) startOf(index int) int {
	node, earliest, begun := e.facts[index].Node, index, false
	for i := index; i >= 0; i-- {
		f := &e.facts[i]
		if begun && (f.Tick != e.facts[earliest].Tick || f.Node == node && f.isOutcome()) {
			break
		}
		if f.Node == node {
			earliest = i
			begun = begun || f.Kind == engine.Returned && f.From != engine.Running || f.Kind == engine.Entered && f.Status != engine.Running
		}
	}
	return earliest
}

// valueAt returns what a key held at a fact, and the write that made it so if that is known.
func (e *evidence) valueAt(key blackboard.Key, index int) (value.Value, *write) {
	for i := len(e.writes) - 1; i >= 0; i-- {
		if w := &e.writes[i]; w.key == key && w.before <= index {
			return w.value, w
		}
	}
	return e.board.Lookup(key).Value, nil
}
