package replay

import (
	"slices"
	"time"

	"bttui/engine"
	"bttui/engine/inspect"
	"bttui/engine/scenario"
)

// Probe is a copy of a run between two ticks that has left its journal, for a search to play with. The search
// ticks the machine itself, and moves the clock through the probe so that scheduled inputs still happen.
type Probe struct {
	run *Run
	// agenda is the whole of it, as it was when the probe was made.
	agenda agenda
}

// NewProbe copies a run that is not paused inside a tick.
func NewProbe(of *Run) *Probe {
	options := of.history.options
	options.Checks = nil
	r := NewRun(of.Tree(), nil, options)
	state := of.machine.Snapshot(&engine.State{})
	r.machine.Restore(&state)
	r.state.host.Period = of.state.host.Period
	r.state.host.ticking = of.state.host.ticking
	r.state.agenda = slices.DeleteFunc(slices.Clone(of.state.agenda), func(in *Input) bool { return scenario.Has(in.Action(), scenario.Inspects) })
	r.state.varied = of.state.varied
	r.unit.goal = To(Never)
	// Moving the clock sets the machine's level of detail to this, and the search needs every event.
	r.listener.Detail = engine.Everything
	return &Probe{run: r, agenda: r.state.agenda}
}

// Machine returns the machine to search with.
func (p *Probe) Machine() *engine.Machine { return p.run.machine }

// Period returns how long the host sleeps between ticks.
func (p *Probe) Period() time.Duration { return p.run.state.host.Period }

// NextMoment returns when a timer or a scheduled input is next due.
func (p *Probe) NextMoment() (engine.Time, bool) { return nextDeadline(p.run) }

// Scheduled counts the inputs that are still to come.
func (p *Probe) Scheduled() int { return len(p.run.state.agenda) }

// Reschedule makes that many inputs still to come.
func (p *Probe) Reschedule(count int) { p.run.state.agenda = p.agenda[len(p.agenda)-count:] }

// Advance moves the clock, but not past the next moment. It reports whether the host would then wake.
func (p *Probe) Advance(to engine.Time) (wakes bool, err error) {
	moveClock(p.run, to)
	if p.run.unit.Faulted {
		return false, p.run.state.raised
	}
	return p.run.machine.TakeWakeUp() && p.run.state.host.heedsWakeUps(), nil
}

// Varied returns the keys that the user has said the world may change.
func (p *Probe) Varied() []inspect.Variation { return p.run.state.varied }
