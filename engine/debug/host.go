package debug

import (
	"fmt"
	"time"

	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/scenario"
)

// hostState is the loop that ticks the tree on a robot. It outlives a play, so that two plays in a
// row are one.
type hostState struct {
	period time.Duration
	call   scenario.Ticking
	loop   bool
	host   hostPhase
	wakeAt engine.Time
	burst  int           // ticks that the host has made at this instant
	spun   bool          // it has reported a spin
	result engine.Status // of the root's latest tick; Idle before the first and after a halt
}

type hostPhase uint8

const (
	fresh    hostPhase = iota // the user has been driving, or the root has finished
	due                       // about to tick
	sleeping                  // until wakeAt
)

// maxBurst is how many wake-ups at one instant make a spin.
const maxBurst = 1_000

// Period returns how long the host sleeps between ticks.
func (r *Run) Period() time.Duration { return r.period }

// Loops reports whether play goes on after the root finishes.
func (r *Run) Loops() bool { return r.loop }

// Result returns what the root's latest tick returned; Idle before the first and after a halt.
func (r *Run) Result() engine.Status { return r.result }

// Hosting reports whether a play has begun and the root has not ended it.
func (r *Run) Hosting() bool { return r.host != fresh }

func (r *Run) playUnit(in *input, play scenario.Play) outcome {
	now, end := r.machine.Now(), engine.MaxTime
	if play.End == scenario.AtTime {
		end = min(end, r.cursor.time.Add(play.For))
	}
	if r.host == fresh && r.open == nil {
		if in.resumes && r.result != engine.Running {
			r.idle[r.cursor.index] = true
			return finished
		}
		r.burst = 0
	}
	over := func() bool {
		return r.open == nil && r.machine.Now() >= end && (r.host == sleeping || play.End == scenario.AtTime && play.Ticks != scenario.AllTicks && r.burst >= play.Ticks)
	}
	var result outcome
	switch {
	case over():
		return finished
	case r.host == sleeping && r.open == nil && r.wakes() && r.machine.TakeWakeUp(): // an input asked for it
		r.host = due
		return going
	case r.host == sleeping && r.open == nil:
		r.hostSleeps = true
		result = r.moveClock(min(r.wakeAt, end))
		r.hostSleeps = false
		woken := r.wakes() && r.machine.TakeWakeUp()
		if r.host == sleeping && (woken || r.machine.Now() >= r.wakeAt) {
			r.host = due
		}
		if r.machine.Now() > now {
			r.burst = 0
		}
		r.changed = r.timerHalts
	default:
		result = r.tickUnit(true)
	}
	switch {
	case result == blocked || r.open != nil:
		return result
	case r.host == fresh || play.End == scenario.AtChange && r.changed:
		return finished
	case play.End != scenario.AtTime && r.completed()-r.cursor.ticks >= r.maxTicks:
		// The journal takes the duration, so that each part of it can be replayed without the limit.
		in.Line, in.limited = scenario.Line{Command: r.played()}, true
	case !over():
		return going
	}
	if in.limited {
		r.notify(0, fmt.Sprintf("Play stopped at its limit of %d ticks, with the tree still going.", r.maxTicks))
	}
	return finished
}

// played returns the play that does what the one under way has done so far.
func (r *Run) played() scenario.Play {
	play := scenario.PlayFor(r.machine.Now().Sub(r.cursor.time))
	if r.host == due {
		play.Ticks = r.burst
	}
	return play
}

// wakes reports whether a wake-up cuts the host's sleep short.
func (r *Run) wakes() bool {
	return r.call == scenario.WhileRunning && (!r.built.Nav2 || !r.built.Dialect.Has(dialect.Nav2SleepsThroughWakeUps))
}

// planNextTick is the host's choice once a tick has ended.
func (r *Run) planNextTick() {
	if r.host == fresh {
		r.burst, r.spun = 0, false
	}
	r.burst++
	if r.result != engine.Running && !r.loop {
		r.host = fresh
		return
	}
	// Version 4 ticks a running tree again by itself. Otherwise only the sleep sees a wake-up.
	again := r.result == engine.Running && r.built.Dialect.Has(dialect.TicksAgainOnWakeUp) && r.call != scenario.ExactlyOnce
	if (again || r.wakes()) && r.machine.TakeWakeUp() {
		if r.burst <= maxBurst {
			r.host = due
			return
		}
		if !r.spun {
			r.spun = true
			r.notify(r.waker, fmt.Sprintf("%s spins: it asked for 1,000 ticks at one instant. On a robot that keeps a core busy; play lets the clock move on.", r.label(r.waker)))
		}
	}
	r.host, r.wakeAt = sleeping, r.machine.Now().Add(r.period)
}

// NextMoment returns the next time at which a timer or an `at` is due, or the present if none is.
func (r *Run) NextMoment() (engine.Time, bool) {
	timer, pending := r.machine.NextTimer()
	if len(r.agenda) > 0 && (!pending || dueAt(r.agenda[0]) < timer.Due) {
		return dueAt(r.agenda[0]), true
	}
	return max(timer.Due, r.machine.Now()), pending
}

func (r *Run) advanceUnit(to engine.Time) outcome {
	if to > engine.MaxTime {
		to = engine.MaxTime
	}
	if to > r.machine.Now() {
		if r.moveClock(to) == blocked {
			return blocked
		}
		r.host = fresh
	}
	if r.machine.Now() < to {
		return going
	}
	r.noteJump()
	return finished
}

// moveClock goes towards a time, but no further than the next moment at which something happens.
func (r *Run) moveClock(to engine.Time) outcome {
	m, limit := r.machine, r.goal.limit
	if next, pending := r.NextMoment(); pending {
		to = min(to, next)
	}
	if r.goal.frozen {
		if to = min(to, r.goal.latest); to <= m.Now() {
			return blocked
		}
	}
	if !(Moment{Tick: m.Ticks(), Point: afterTick, Time: to, Inputs: r.inputs}).Before(limit) {
		if limit.Tick != m.Ticks() || limit.Point != afterTick || limit.Time <= m.Now() {
			return blocked
		}
		to = min(to, limit.Time)
	}
	r.setDetail(false)
	r.inTimers = true
	err := m.Advance(to)
	r.inTimers = false
	if r.settle(err); r.timerHalts {
		r.checkInvariants(false)
	}
	for len(r.agenda) > 0 && dueAt(r.agenda[0]) <= m.Now() {
		scheduled := r.agenda[0]
		r.agenda = r.agenda[1:]
		r.perform(scheduled)
	}
	return going
}
