package fork

import (
	"time"

	"bttui/engine/robot"
)

// trial is a draft that has been played, and how well it followed the log.
type trial struct {
	draft  draft
	agreed int // how many endings it got right, from the first on
	// instead is the ending that the simulation had after those, or nil if it had none.
	instead *ending
	failure string // the message of the error that stopped the simulation
	// faithful is set if the simulation told the log's whole story.
	faithful bool
	drift    time.Duration // the most by which the time of an agreed ending differs
}

// play runs a draft until it departs from the log. It also returns the work that this took.
func play(d draft) (*trial, int) {
	t := &trial{draft: d}
	logged := d.incident.story
	simulated := logged.blank()
	work, failure := d.target.simulator.play(d.text(), d.warmUpTicks(), func(transition robot.Transition) bool {
		transition.Node = d.target.toLogged[transition.Node]
		if transition.Node != 0 {
			simulated.hear(transition)
		}
		if len(simulated.endings) > t.agreed {
			t.compare(simulated.endings[t.agreed])
		}
		return t.instead == nil
	})
	t.failure = failure
	endsAsLogged := t.instead == nil || d.incident.isUnfinished()
	t.faithful = t.agreed == len(logged.endings) && failure == "" && endsAsLogged
	return t, work
}

// expected returns the logged ending after the agreed ones, if there is one.
func (t *trial) expected() (ending, bool) {
	logged := t.draft.incident.story.endings
	if t.agreed == len(logged) {
		return ending{}, false
	}
	return logged[t.agreed], true
}

// compare takes the simulation's next ending.
func (t *trial) compare(got ending) {
	want, exists := t.expected()
	if !exists || !got.isLike(want) {
		t.instead = &got
		return
	}
	t.drift = max(t.drift, got.time.Sub(want.time).Abs())
	t.agreed++
}

// isPunctual reports whether the times agree as well as a real sleep, which always overshoots, lets them.
func (t *trial) isPunctual() bool { return t.drift <= max(t.draft.period/2, time.Millisecond) }

func (t *trial) beats(other *trial) bool {
	switch {
	case t.faithful && other.faithful:
		return t.drift < other.drift
	case t.agreed != other.agreed:
		return t.agreed > other.agreed
	case t.faithful:
		return true
	}
	return t.failure == "" && other.failure != ""
}
