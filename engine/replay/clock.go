package replay

import (
	"slices"
	"sort"

	"bttui/engine"
	"bttui/engine/scenario"
)

// agenda is the `at` inputs that are still to come, soonest first.
type agenda []*Input

func dueAt(scheduled *Input) engine.Time { return scheduled.Command.(scenario.At).Time }

// add puts an input after those of the same time. It keeps a copy, since the journal may be written over.
func (a *agenda) add(in Input, journalIndex int) {
	in.journalIndex = journalIndex
	place := sort.Search(len(*a), func(i int) bool { return dueAt((*a)[i]) > dueAt(&in) })
	*a = slices.Insert(*a, place, &in)
}

// takeDue removes and returns the first input if its time has come, and otherwise returns nil.
func (a *agenda) takeDue(now engine.Time) *Input {
	if len(*a) == 0 || dueAt((*a)[0]) > now {
		return nil
	}
	first := (*a)[0]
	*a = (*a)[1:]
	return first
}

// nextDeadline returns the next time at which a timer or an `at` is due, or the present if none is.
func nextDeadline(r *Run) (next engine.Time, pending bool) {
	timer, pending := r.machine.NextTimer()
	if scheduled := r.state.agenda; len(scheduled) > 0 && (!pending || dueAt(scheduled[0]) < timer.Due) {
		return dueAt(scheduled[0]), true
	}
	return max(timer.Due, r.machine.Now()), pending
}

// advance plays the next unit of a move of the clock by the user.
func advance(r *Run, to engine.Time) inputProgress {
	to = min(to, engine.MaxTime)
	if to > r.machine.Now() {
		if moveClock(r, to) == blocked {
			return blocked
		}
		r.state.host.phase = stopped
	}
	if r.machine.Now() < to {
		return underWay
	}
	noticeClockJump(r)
	return completed
}

// moveClock goes towards a time, but no further than the next deadline.
func moveClock(r *Run, to engine.Time) inputProgress {
	if next, pending := nextDeadline(r); pending {
		to = min(to, next)
	}
	to, allowed := r.unit.goal.limitClock(r.Moment(), to)
	if !allowed {
		return blocked
	}
	r.setDetail(false)
	overdue := expireObligations(r, to)
	r.unit.inTimers = true
	err := r.machine.Advance(to)
	r.unit.inTimers = false
	for _, failure := range overdue {
		r.report(failure)
	}
	r.noteError(err)
	if r.unit.TimerHalted {
		checkInvariants(r, betweenTicks)
	}
	for {
		scheduled := r.state.agenda.takeDue(r.machine.Now())
		if scheduled == nil {
			return underWay
		}
		if !perform(r, scheduled) {
			r.history.ineffective[scheduled.journalIndex] = true
		}
	}
}

// limitClock returns how far towards a time the goal lets the clock go from a moment between ticks.
func (g *Goal) limitClock(now Moment, to engine.Time) (limited engine.Time, allowed bool) {
	if g.HasLastTime {
		to = min(to, g.LastTime)
		if to <= now.Time {
			return 0, false
		}
	}
	arrival := now
	arrival.Time = to
	if arrival.Before(g.Limit) {
		return to, true
	}
	limitIsAhead := g.Limit.Tick == now.Tick && !g.Limit.InTick() && g.Limit.Time > now.Time
	return min(to, g.Limit.Time), limitIsAhead
}
