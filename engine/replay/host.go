package replay

import (
	"time"

	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/scenario"
)

// Host is the loop that ticks the tree on a robot. It outlives a play, so that two plays in a row are one.
type Host struct {
	// Period is how long it sleeps between ticks.
	Period time.Duration
	// Loops is set if it goes on after the root finishes.
	Loops bool
	// Result is what the root's latest tick returned. It is Idle before the first tick and after a halt.
	Result engine.Status

	ticking scenario.Ticking
	// sleepsThrough is set if no wake-up cuts its sleep short, however it ticks.
	sleepsThrough bool
	// libraryTicksAgain is set if the library itself ticks a running tree again after a wake-up.
	libraryTicksAgain bool

	phase  hostPhase
	wakeAt engine.Time
	// burst counts the ticks that it has made at this instant.
	burst int
	// waker is the last node that asked for a tick at once, and spun is set once a spin has been reported.
	waker engine.NodeID
	spun  bool
}

type hostPhase uint8

const (
	stopped  hostPhase = iota // The user has been driving, or the root has finished.
	due                       // It is about to tick.
	sleeping                  // It sleeps until wakeAt.
)

// usualPeriod is the one that a host is assumed to tick at, unless it is Nav2's.
const usualPeriod = 100 * time.Millisecond

// MaxBurst is how many wake-ups at one instant make a spin.
const MaxBurst = 1_000

func newHost(tree *engine.Tree, nav2 bool) Host {
	host := Host{Period: usualPeriod, libraryTicksAgain: tree.Dialect.Has(dialect.TicksAgainOnWakeUp)}
	if nav2 {
		host.Period = dialect.Nav2Period
		host.sleepsThrough = tree.Dialect.Has(dialect.Nav2SleepsThroughWakeUps)
	}
	return host
}

// Active reports whether a play has begun, and the root has not ended it.
func (h Host) Active() bool { return h.phase != stopped }

// heedsWakeUps reports whether a wake-up cuts the sleep short.
func (h Host) heedsWakeUps() bool { return h.ticking == scenario.WhileRunning && !h.sleepsThrough }

// takeWakeUp reports whether a node has cut the host's sleep short.
func takeWakeUp(r *Run) bool { return r.state.host.heedsWakeUps() && r.machine.TakeWakeUp() }

// playHosted plays the next unit of a `play`: one tick, or one stretch of sleep.
func playHosted(r *Run, in *Input, play scenario.Play) inputProgress {
	host := &r.state.host
	if host.phase == stopped && !r.ticker.open {
		if in.Resumes && host.Result != engine.Running {
			r.history.ineffective[r.state.current.index] = true
			return completed
		}
		host.burst = 0
	}
	asleep := host.phase == sleeping && !r.ticker.open
	var progress inputProgress
	switch {
	case isTimeUp(r, play):
		return completed
	case asleep && takeWakeUp(r): // An input asked for it.
		host.phase = due
		return underWay
	case asleep:
		progress = sleep(r, endOfPlay(r, play))
	default:
		progress = tick(r, byHost, nil)
	}

	maxTicks := r.history.options.MaxTicks
	switch {
	case progress == blocked || r.ticker.open:
		return progress
	case host.phase == stopped || play.End == scenario.AtChange && r.unit.Changed:
		return completed
	case play.End != scenario.AtTime && r.ticksInInput() >= maxTicks:
		// The journal takes the duration, so that each part of it can be replayed without the limit.
		in.become(playedSoFar(r))
		in.limited = true
	case !isTimeUp(r, play):
		return underWay
	}
	if in.limited {
		r.record(0, PlayLimitReached{Ticks: maxTicks})
	}
	return completed
}

// endOfPlay returns the time beyond which the play under way does not go.
func endOfPlay(r *Run, play scenario.Play) engine.Time {
	if play.End == scenario.AtTime {
		return min(engine.MaxTime, r.state.current.time.Add(play.For))
	}
	return engine.MaxTime
}

// isTimeUp reports whether the play under way has reached its time, and made the ticks that belong to that instant.
func isTimeUp(r *Run, play scenario.Play) bool {
	if r.ticker.open || r.machine.Now() < endOfPlay(r, play) {
		return false
	}
	countsTicks := play.End == scenario.AtTime && play.Ticks != scenario.AllTicks
	return r.state.host.phase == sleeping || countsTicks && r.state.host.burst >= play.Ticks
}

// sleep moves the clock for a sleeping host, but not beyond a time.
func sleep(r *Run, latest engine.Time) inputProgress {
	host := &r.state.host
	before := r.machine.Now()
	r.unit.hostSleeps = true
	progress := moveClock(r, min(host.wakeAt, latest))
	r.unit.hostSleeps = false
	woken := takeWakeUp(r)
	if woken && r.history.options.Nav2 && r.machine.Now() < host.wakeAt {
		noticeQuirk(r, 0, dialect.Nav2SleepsThroughWakeUps)
	}
	if host.phase == sleeping && (woken || r.machine.Now() >= host.wakeAt) {
		host.phase = due
	}
	if r.machine.Now() > before {
		host.burst = 0
	}
	r.unit.Changed = r.unit.TimerHalted
	return progress
}

// playedSoFar returns the play that does what the one under way has done so far.
func playedSoFar(r *Run) scenario.Play {
	play := scenario.PlayFor(r.machine.Now().Sub(r.state.current.time))
	if r.state.host.phase == due {
		play.Ticks = r.state.host.burst
	}
	return play
}

// planNextTick is the host's choice once one of its ticks has ended.
func planNextTick(r *Run) {
	host := &r.state.host
	if host.phase == stopped {
		host.burst = 0
		host.spun = false
	}
	host.burst++
	if host.Result != engine.Running && !host.Loops {
		host.phase = stopped
		return
	}
	// Unless the library ticks a running tree again by itself, only the sleep sees a wake-up.
	ticksAgain := host.Result == engine.Running && host.ticking != scenario.ExactlyOnce && host.libraryTicksAgain
	if (ticksAgain || host.heedsWakeUps()) && r.machine.TakeWakeUp() {
		if host.burst <= MaxBurst {
			host.phase = due
			return
		}
		if !host.spun && host.waker != 0 { // A probe keeps no log, and so does not know the waker.
			host.spun = true
			r.record(host.waker, Spins{})
			noticeLoopKeepers(r, host.waker)
		}
	}
	host.phase = sleeping
	host.wakeAt = r.machine.Now().Add(host.Period)
}

// IsDue reports whether the host is about to tick.
func (h Host) IsDue() bool { return h.phase == due }

// Burst counts the ticks that the host has made at this instant.
func (h Host) Burst() int { return h.burst }

// SleepLeft returns how long after a time the host will tick, unless something wakes it.
func (h Host) SleepLeft(now engine.Time) time.Duration {
	if h.phase != sleeping {
		return 0
	}
	return h.wakeAt.Sub(now)
}

// TicksLike reports whether two hosts would tick at the same times, given the same wake-ups.
func (h Host) TicksLike(other Host) bool {
	sameWaking := h.ticking == other.ticking && h.sleepsThrough == other.sleepsThrough && h.libraryTicksAgain == other.libraryTicksAgain
	return sameWaking && h.SleepsLike(other)
}

// SleepsLike reports whether two hosts would tick at the same times if no node woke them.
func (h Host) SleepsLike(other Host) bool { return h.Period == other.Period && h.Loops == other.Loops }

// TicksAgainLike reports whether two hosts would tick at the same times if nodes woke them only during ticks.
func (h Host) TicksAgainLike(other Host) bool {
	leaveItToTheLibrary := h.ticking == other.ticking && h.libraryTicksAgain && other.libraryTicksAgain && !h.Loops
	return h.TicksLike(other) || leaveItToTheLibrary && h.SleepsLike(other)
}
