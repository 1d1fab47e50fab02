package debug

import (
	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/value"
)

// evidence is the events that led up to a moment, made again by replay: every one of the last ticks,
// and the news of some before.
type evidence struct {
	facts []fact
	board *blackboard.Board // before the first fact
}

// fact is an event, with the moment at which a user can stand and look at it.
type fact struct {
	engine.Event
	at      Moment
	written value.Value
	key     blackboard.Key
}

// detailedWork is about how many visits of nodes are replayed in full detail.
const detailedWork = 20_000

func (s *Session) gather(upTo Moment) *evidence {
	perTick := s.work/uint64(max(s.machine.Ticks(), 1)) + 1
	detailed := uint32(max(int64(upTo.Tick)-int64(max(detailedWork/perTick, 2)), 1))
	r := s.scout(s.snapshotBefore(detailed))
	e := &evidence{board: r.machine.Peek().Clone()}
	r.listen = func(entry Entry) {
		if entry.What != Happened || entry.Kind == engine.StatusChanged {
			return
		}
		f := fact{Event: entry.Event, at: momentOf(entry.Event), written: entry.Value}
		if !r.ticking {
			f.at = r.Moment()
		}
		if entry.Kind == engine.Wrote {
			if f.key = entry.Key; r.ticking {
				f.at.Point++ // the first point at which the new value shows
			}
			if !r.verbose && len(e.facts) > detailedWork { // so long ago that only the value matters
				e.board.Store(e.board.Resolve(f.key).Slot, f.written)
				return
			}
		}
		e.facts = append(e.facts, f)
	}
	r.playTo(&goal{limit: Moment{Tick: detailed}})
	r.verbose = true
	r.playTo(&goal{limit: upTo})
	return e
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

// startOf returns the entry that began the run of a node which the fact at index belongs to, or the
// earliest that is known of it.
func (e *evidence) startOf(index int) int {
	node, earliest := e.facts[index].Node, index
	for i := index; i >= 0; i-- {
		if f := &e.facts[i]; f.Node == node {
			if earliest = i; f.Kind == engine.Entered && f.Status != engine.Running {
				break
			}
		}
	}
	return earliest
}

// valueAt returns what a key held just before a fact, and the index of the write that made it so, or -1.
func (e *evidence) valueAt(key blackboard.Key, index int) (value.Value, int) {
	write := e.last(index, func(f *fact) bool { return f.Kind == engine.Wrote && f.key == key })
	if write < 0 {
		return e.board.Lookup(key).Value, -1
	}
	return e.facts[write].written, write
}
