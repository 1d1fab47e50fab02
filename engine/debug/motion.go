package debug

import (
	"errors"

	"bttui/engine"
	"bttui/engine/scenario"
)

// drive plays towards a goal: along the journal while there is any, and then, if more is not nil,
// through that input, which it appends. What it does not reach of that input is dropped.
func (s *Session) drive(g *goal, more *input, then func()) {
	appended := false
	s.stop = NotStopped
	s.job = &job{run: s.Run, what: "Running",
		unit: func() bool {
			if s.atEnd() && more != nil && !appended {
				s.add(*more)
				appended, s.job.adds = true, true
			}
			return s.pursue(g) || s.stop == NotStopped && more != nil && !appended && s.Moment().Before(g.limit)
		},
		end: func(bool) {
			if appended && !s.atEnd() {
				s.interrupted = s.truncate()
			}
			if s.stop != AtQuestion || g.stopAt != nil {
				s.interrupted = nil
			}
			if s.report(s.stoppedBy); then != nil {
				then()
			}
		},
	}
	if more != nil {
		if tick, ok := more.Command.(scenario.Tick); ok {
			s.job.target = s.completed() + uint32(tick.Count)
		}
	}
}

// enter makes an input at the run's moment. In the past that starts a new future, unless the input is
// what the journal does next anyway.
func (s *Session) enter(in input) {
	live := &goal{limit: never, live: true}
	if s.InPast() {
		if tick, ok := in.Command.(scenario.Tick); ok && tick.Count == 1 && s.ticksNext() {
			live.limit = Moment{Tick: s.completed() + 1, Point: afterTick}
			s.drive(live, &in, nil) // the recorded run may end inside that tick
			return
		}
		s.keepForUndo(s.here())
		s.forked = true
		s.truncate()
	}
	asker, interrupted := s.Question(), s.interrupted
	s.drive(live, &in, func() {
		if asker == 0 || s.open == nil {
			return
		}
		if s.Question() != 0 {
			s.interrupted = interrupted
		} else if len(interrupted) > 0 { // it has been answered
			s.drive(live, &interrupted[0], nil)
		}
	})
}

// ticksNext reports whether the journal's next unit is a tick, or part of one.
func (r *Run) ticksNext() bool {
	switch play := r.journal[r.cursor.index].Command.(type) {
	case scenario.Tick, scenario.Until:
		return true
	case scenario.Play:
		return r.open != nil || r.host != sleeping && (play.End != scenario.AtTime || play.Ticks == scenario.AllTicks)
	}
	return r.open != nil
}

// toBreakpoint is the stride of continue.
const toBreakpoint = scenario.Finish + 1

func (s *Session) forward() {
	tick := inputOf(scenario.Tick{Count: 1})
	s.drive(&goal{limit: EndOfTick(s.completed() + 1), live: true}, &tick, nil)
}

func (s *Session) move(move scenario.Move) error {
	at, paused := s.Paused()
	g, more := &goal{limit: never, live: true}, inputOf(scenario.Tick{Count: 1})
	if paused { // a step never runs on into the next tick
		g.limit = Moment{Tick: at.Tick, Point: afterTick}
	}
	switch move.Stride {
	case toBreakpoint:
		g.limit, more = never, inputOf(scenario.Play{})
		if s.InPast() {
			s.drive(g, nil, nil)
			return nil
		}
	case scenario.Finish:
		if !paused {
			return errors.New("no tick is under way; step begins one")
		}
		parent := s.built.Spec(at.Node).Parent
		g.stopAt = func(event engine.Event) bool {
			return event.Kind == engine.Returned && parent != 0 && s.built.Spec(event.Node).Contains(parent)
		}
	case scenario.Next:
		g.stopAt = func(event engine.Event) bool {
			switch {
			case !paused || at.Kind == engine.Returned:
				return true
			case at.Kind == engine.WasHalted || at.Kind == engine.Reached: // over what happens below it
				return event.Node == at.Node || !s.built.Spec(at.Node).Contains(event.Node)
			}
			return event.Kind == engine.Returned && event.Node == at.Node
		}
	default:
		g.stopAt = func(engine.Event) bool { return true }
	}
	s.drive(g, &more, nil)
	return nil
}
