package replay

import (
	"slices"

	"bttui/engine"
	"bttui/engine/inspect"
	"bttui/engine/scenario"
)

// Probe is a copy of a run between two ticks that has left its journal, for a search to play with. The search observes
// the machine itself. It ticks and moves the clock through the probe, so that the host and the scheduled inputs do as
// they would in a run.
type Probe struct {
	run *Run
	// agenda is the whole of it, as it was when the first probe was made.
	agenda agenda
}

// NewProbe copies a run that is not paused inside a tick. Its host is about to tick.
func NewProbe(of *Run) *Probe {
	r := of.withoutHistory(engine.NewMachine(of.Tree()))
	state := of.machine.Snapshot(&engine.State{})
	r.machine.Restore(&state)
	r.state.host = of.state.host
	r.state.host.phase = due
	r.state.host.burst = 0
	r.state.agenda = slices.DeleteFunc(slices.Clone(of.state.agenda), func(in *Input) bool { return scenario.Has(in.Action(), scenario.Inspects) })
	r.state.varied = slices.Clip(of.state.varied)
	r.unit.goal = To(Never)
	return &Probe{run: r, agenda: r.state.agenda}
}

// Clone returns another like it. It changes scratch memory of this one.
func (p *Probe) Clone() *Probe { return NewProbe(p.run) }

// Machine returns the machine to search with.
func (p *Probe) Machine() *engine.Machine { return p.run.machine }

// Observe sets the function that hears of the machine's events.
func (p *Probe) Observe(observer func(*engine.Event), detail engine.Detail) {
	p.run.listener.Detail = detail // Moving the clock sets the machine's level of detail to this.
	p.run.machine.Observe(observer, detail)
}

// Host returns the state of the loop that ticks the tree.
func (p *Probe) Host() *Host { return &p.run.state.host }

// Varied returns the keys that the user has said the world may change.
func (p *Probe) Varied() []inspect.Variation { return p.run.Varied() }

// Scheduled counts the inputs that are still to come.
func (p *Probe) Scheduled() int { return len(p.run.state.agenda) }

// NextScheduled returns when the first of those is due. There must be one.
func (p *Probe) NextScheduled() engine.Time { return dueAt(p.run.state.agenda[0]) }

// Surroundings is the state of a probe besides its machine's.
type Surroundings struct {
	host      Host
	scheduled int
}

// Surroundings returns them as they are now.
func (p *Probe) Surroundings() Surroundings {
	return Surroundings{host: p.run.state.host, scheduled: p.Scheduled()}
}

// Restore brings back what any clone's Surroundings returned.
func (p *Probe) Restore(s *Surroundings) {
	p.run.state.host = s.host
	p.run.state.agenda = p.agenda[len(p.agenda)-s.scheduled:]
}

// NextMoment returns when a timer or a scheduled input is next due.
func (p *Probe) NextMoment() (engine.Time, bool) { return nextDeadline(p.run) }

// Advance moves the clock with no regard to the host, but not past the next moment. It reports whether the host would
// then wake.
func (p *Probe) Advance(to engine.Time) (wakes bool, err error) {
	moveClock(p.run, to)
	return takeWakeUp(p.run), p.fault()
}

// PerformNext does the next scheduled input now, whatever its time.
func (p *Probe) PerformNext() error {
	p.run.unit.Faulted = false
	perform(p.run, p.run.state.agenda.takeDue(engine.MaxTime))
	return p.fault()
}

func (p *Probe) fault() error {
	if p.run.unit.Faulted {
		return p.run.state.raised
	}
	return nil
}

// TickTree is the host's tick, which must be due. Unless that ends in an error, call PlanNextTick after it.
func (p *Probe) TickTree() (err error) {
	p.run.state.host.Result, err = p.run.machine.AbandonableTick()
	return err
}

// PlanNextTick lets the host decide whether to stop, to sleep or to tick again at once.
func (p *Probe) PlanNextTick() { planNextTick(p.run) }

// NextWaking returns the time at which the host's next stretch of sleep ends, at a timer, an input or a tick.
func (p *Probe) NextWaking() engine.Time {
	host := &p.run.state.host
	if host.phase != sleeping || host.heedsWakeUps() && p.run.machine.WantsTick() {
		return p.run.machine.Now()
	}
	if next, pending := nextDeadline(p.run); pending {
		return min(next, host.wakeAt)
	}
	return host.wakeAt
}

// Sleep is the host's next stretch of sleep, cut short at a time.
func (p *Probe) Sleep(latest engine.Time) error {
	if takeWakeUp(p.run) {
		p.run.state.host.phase = due
		return nil
	}
	sleep(p.run, latest)
	return p.fault()
}
