package debug

import (
	"errors"
	"fmt"
	"math"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/prose"
	"bttui/engine/scenario"
	"bttui/engine/spelling"
)

// lastOf returns the moment at which everything done at a point has been done.
func lastOf(tick, point uint32) Moment { return Moment{tick, point, engine.MaxTime, math.MaxInt} }

// start is the moment after the set-up.
var start = Moment{Point: afterTick, Inputs: math.MaxInt}

// EndOfTick returns the moment at which a tick has just ended.
func EndOfTick(tick uint32) Moment {
	if tick == 0 {
		return start
	}
	return Moment{Tick: tick, Point: afterTick}
}

// Seek starts to go to a moment of the recorded run, in either direction.
func (s *Session) Seek(target Moment) error {
	if s.job != nil {
		return ErrBusy
	}
	s.stray()
	s.seek(&goal{limit: target}, nil)
	return nil
}

// seek is silent: the listener hears only of a run that goes forward by command.
func (s *Session) seek(g *goal, then func()) {
	if g.limit != never {
		s.approach(g.limit)
	}
	listen := s.listen
	s.listen, s.interrupted = nil, nil
	s.job = &job{run: s.Run, what: "Going to that moment", unit: func() bool { return s.pursue(g) }, end: func(bool) {
		s.listen, s.stop, s.logged, s.answer = listen, NotStopped, s.log.total, nil
		if _, current := s.Episode(); current {
			s.logged = s.episodeFrom
		}
		if then != nil {
			then()
		}
	}}
}

func (s *Session) goTo(command scenario.Goto) error {
	switch {
	case command.End:
		s.seek(&goal{limit: s.end}, nil)
	case command.Timed && command.Time > s.end.Time:
		return fmt.Errorf("the run has only got to %s", s.end.Time)
	case command.Timed && command.Time == 0:
		s.restore(s.snapshots[0])
		s.seek(&goal{limit: never, frozen: true}, nil)
	case command.Timed:
		if from := s.snapshots[s.snapshotAt(command.Time)]; command.Time < s.machine.Now() || from.state.Ticks() > s.machine.Ticks() {
			s.restore(from)
		}
		s.seek(&goal{limit: never, latest: command.Time, frozen: true}, nil)
	case uint32(command.Tick) > s.end.Tick:
		return fmt.Errorf("the run has only %s", prose.Count(int(s.end.Tick), "tick"))
	default:
		s.seek(&goal{limit: EndOfTick(uint32(command.Tick))}, nil)
	}
	return nil
}

var errAtStart = errors.New("this is the start of the run")

func (s *Session) back(ticks int) error {
	if s.machine.Ticks() == 0 {
		return s.backToStart()
	}
	s.seek(&goal{limit: Moment{Tick: uint32(max(int(s.machine.Ticks())-ticks+1, 1))}}, nil)
	return nil
}

func (s *Session) backToStart() error {
	if s.machine.Ticks() == 0 && s.machine.Now() == 0 {
		return errAtStart
	}
	s.seek(&goal{limit: start}, nil)
	return nil
}

// search describes a moment to look for in the past.
type search struct {
	// Each reports a hit at the run's present moment; any may be nil.
	atPoint     func(*Run, engine.Event) bool
	afterUnit   func(*Run) bool
	breakpoints bool
	begin       func(*Run)
	// barren reports that there is no hit between two snapshots.
	barren func(from, to *snapshot) bool
}

// searchBack looks through the past on the scout, a stretch between snapshots at a time, and goes to
// the last hit before the present. If there is none it calls otherwise.
func (s *Session) searchBack(q search, otherwise func()) {
	now, index := s.Moment(), s.snapshotBefore(s.machine.Ticks())
	var found Moment
	var hit *breakpoint
	var r *Run
	note := func(at Moment, b *breakpoint) bool {
		if at.Before(now) && (at.Point == afterTick || at.Tick != now.Tick || at.Point != now.Point) {
			found, hit = at, b
		}
		return false
	}
	g := &goal{onHit: note}
	if q.atPoint != nil {
		g.stopAt = func(event engine.Event) bool { return q.atPoint(r, event) && note(momentOf(event), nil) }
	}
	if q.afterUnit != nil {
		g.stopNow = func(r *Run) bool { return q.afterUnit(r) && r.open == nil && note(r.Moment(), nil) }
	}
	enter := func() {
		if r, g.limit = s.scout(index), now; index+1 < len(s.snapshots) && s.snapshots[index+1].state.Ticks() < now.Tick {
			g.limit = Moment{Tick: s.snapshots[index+1].state.Ticks() + 1}
		}
		if q.breakpoints {
			r.breakpoints = s.breakpoints
			r.armBreakpoints()
		}
		if q.begin != nil {
			q.begin(r)
		}
	}
	enter()
	s.job = &job{run: r, what: "Looking back",
		unit: func() bool {
			if r.pursue(g) {
				return true
			}
			if found != (Moment{}) {
				return false
			}
			for index--; index >= 0 && q.barren != nil && q.barren(s.snapshots[index], s.snapshots[index+1]); {
				index--
			}
			if index >= 0 {
				enter()
			}
			return index >= 0
		},
		end: func(cancelled bool) {
			switch {
			case cancelled:
			case found == Moment{}:
				otherwise()
			default:
				s.seek(&goal{limit: found}, func() { s.report(hit) })
			}
		},
	}
}

func (s *Session) reverse(stride scenario.Stride) error {
	at, paused := s.Paused()
	now := s.Moment()
	switch {
	case now.Tick == 0:
		return s.backToStart()
	case stride == toBreakpoint:
		toStart := func() { s.seek(&goal{limit: start}, nil) }
		if len(s.breakpoints) == 0 {
			toStart()
		} else {
			s.searchBack(search{breakpoints: true, barren: s.noHitBetween}, toStart)
		}
		return nil
	case !paused && stride == scenario.Finish:
		return errors.New("no tick is under way")
	case !paused && (now.Time > s.tickedAt || now.Inputs > s.inputsAtTickEnd):
		s.seek(&goal{limit: EndOfTick(now.Tick)}, nil)
		return nil
	}
	beforeTick := func() { s.seek(&goal{limit: Moment{Tick: now.Tick}}, nil) }
	node := engine.NodeID(0) // whose entry is wanted
	switch {
	case !paused:
		s.seek(&goal{limit: lastOf(now.Tick, s.lastPoint)}, nil)
		return nil
	case stride == scenario.Finish:
		node = s.built.Spec(at.Node).Parent
		for node != 0 && !s.IsEntered(node) { // a halt reaches below nodes that are not in their tick
			node = s.built.Spec(node).Parent
		}
	case stride == scenario.Next && at.Kind == engine.Returned:
		node = at.Node
	case now.Point > 1:
		s.seek(&goal{limit: lastOf(now.Tick, now.Point-1)}, nil)
		return nil
	}
	if node == 0 {
		beforeTick()
	} else {
		s.seek(&goal{limit: lastOf(now.Tick, s.machine.EntryPoint(node))}, nil)
	}
	return nil
}

// backToWrite goes to the first point after the last write of a key or, from there, to the one before.
func (s *Session) backToWrite(key blackboard.Key) error {
	ref, known := s.machine.Peek().Find(key)
	if !known || s.machine.Peek().Entry(ref.Slot).Version == 0 {
		return fmt.Errorf("nothing has written %s%s", key.Name, spelling.Suggest(key.Name, s.keyNames))
	}
	var seen blackboard.Version
	written := func(r *Run) bool {
		before := seen
		seen = r.machine.Peek().Lookup(key).Version
		return seen != before
	}
	s.searchBack(search{
		begin:     func(r *Run) { written(r) },
		atPoint:   func(r *Run, _ engine.Event) bool { return written(r) },
		afterUnit: written,
		barren:    func(from, to *snapshot) bool { return s.unwritten(key, from, to) },
	}, func() { s.tell(Entry{What: Notice, Text: "There is no earlier write of " + key.Name + "."}) })
	return nil
}

// unwritten reports whether a key is certain not to have been written between two snapshots.
func (h *history) unwritten(key blackboard.Key, from, to *snapshot) bool {
	ref, loaded := h.built.Board.Find(key) // a key that came later may have another slot in each run
	return loaded && from.state.Entry(ref.Slot) == to.state.Entry(ref.Slot) && from.state.Entry(ref.Slot).Exists
}
