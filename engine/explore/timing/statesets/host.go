package statesets

import (
	"time"

	"bttui/engine"
	"bttui/engine/replay"
)

// moment is the tree between two of the host's steps. It does not count the ticks of this instant; see bursts.go.
type moment struct {
	place
	// number counts the moments that were found before it.
	number int32
	// foundBy is the step that first led to it, and burst the ticks that the host had then made at this instant.
	foundBy *arrival
	burst   int
	// again holds the ways in which its tick can end while a wake-up asks for another.
	again []*arrival
	// layer belongs to the count of bursts.
	layer int
}

// place is what tells moments apart.
type place struct {
	states *set
	status engine.Status
	// sleepLeft is 0 if the host is about to tick.
	sleepLeft time.Duration
	// isWoken is set if a wake-up is pending.
	isWoken bool
	// isEntry is set if the tick that the host is about to make is the first of its instant.
	isEntry bool
}

// hostStep is a tick, or a stretch of sleep that ends with the timers that are then due.
type hostStep struct {
	from *moment
	// elapsed is 0 for a tick. states are those on which the root's act is done, after that time.
	elapsed time.Duration
	states  *set
	by      cause
}

// acts reports whether anything happens in it but the passing of time.
func (s *hostStep) acts() bool { return s.elapsed == 0 || s.states.nextTimer == 0 }

// arrival is a step with one of its outcomes.
type arrival struct {
	hostStep
	outcome *outcome
	// to is nil if the run ends there.
	to *moment
	// spin is nil unless the step is the last of a spin, in which case that is the way to it.
	spin *spin
}

// host plays the host's loop, breadth first.
type host struct {
	*search
	loop    *replay.Host
	moments map[place]*moment
	open    []*moment
	// arrivals holds every step, with each of its outcomes.
	arrivals []*arrival
	// entries are the moments with which an instant can begin, and whose bursts have yet to be counted.
	entries []*moment
	layers  int
}

func newHost(s *search, loop *replay.Host) *host {
	return &host{search: s, loop: loop, moments: map[place]*moment{}}
}

func (h *host) run(first place) {
	h.reach(first, nil, 0)
	for len(h.open) > 0 {
		for ; len(h.open) > 0 && h.goesOn(); h.open = h.open[1:] {
			if from := h.open[0]; from.sleepLeft == 0 {
				h.tick(from)
			} else {
				h.sleep(from)
			}
		}
		if !h.goesOn() {
			return
		}
		h.endSpins()
	}
}

func (h *host) reach(at place, by *arrival, burst int) *moment {
	h.charge(momentWork)
	at.isWoken = at.isWoken && h.loop.WakesAfterTick()
	found := h.moments[at]
	if found == nil {
		found = &moment{place: at, number: int32(len(h.moments)), foundBy: by, burst: burst}
		h.moments[at] = found
		h.open = append(h.open, found)
		if at.isEntry {
			h.entries = append(h.entries, found)
		}
	}
	return found
}

// take keeps an outcome of the step under way.
func (h *host) take(taken *outcome) *arrival {
	made := &arrival{hostStep: h.step, outcome: taken}
	h.arrivals = append(h.arrivals, made)
	return made
}

func (h *host) tick(from *moment) {
	h.step = hostStep{from: from, states: from.states, by: cause{act: engine.ActTick, status: from.status}}
	outcomes := h.outcomes(from.states, h.step.by)
	for i := range outcomes {
		taken := h.take(&outcomes[i])
		result := taken.outcome.reply.Returned
		next := place{states: taken.outcome.states, status: taken.outcome.reply.Status, isWoken: from.isWoken || taken.outcome.woke}
		if result.Done() {
			next.status = engine.Idle
		}
		heedsWakeUp := h.loop.WakesBetweenTicks() || result == engine.Running && h.loop.WakesAfterTick()
		switch {
		case result != engine.Running && !h.loop.Loops:
		case next.isWoken && heedsWakeUp:
			next.isWoken = false
			taken.to = h.reach(next, taken, from.burst+1)
			from.again = append(from.again, taken)
			if taken.to.burst > replay.MaxBurst { // The host would not answer this wake-up, though it might on a shorter way here.
				h.stop(Unsuited)
			}
		default:
			next.sleepLeft = h.loop.Period
			taken.to = h.reach(next, taken, 0)
		}
	}
}

func (h *host) sleep(from *moment) {
	elapsed := min(from.sleepLeft, from.states.nextTimer)
	states := h.setAfter(from.states, elapsed)
	h.step = hostStep{from: from, elapsed: elapsed, states: states, by: cause{act: engine.ActTimer, status: from.status}}
	var outcomes []outcome
	if h.step.acts() {
		outcomes = h.outcomes(states, h.step.by)
	} else {
		outcomes = []outcome{{effect: effect{timed: states.timed}, states: states}}
	}
	for i := range outcomes {
		taken := h.take(&outcomes[i])
		next := place{states: taken.outcome.states, status: from.status, sleepLeft: from.sleepLeft - elapsed}
		next.isWoken = from.isWoken || taken.outcome.woke
		if next.isWoken && h.loop.WakesBetweenTicks() {
			next.isWoken = false
			next.sleepLeft = 0
		}
		next.isEntry = next.sleepLeft == 0
		taken.to = h.reach(next, taken, 0)
	}
}
