package replay

import (
	"errors"

	"bttui/engine"
	"bttui/engine/nodes"
	"bttui/engine/scenario"
	"bttui/engine/task"
)

// Goal says how far to play, short of the journal's end.
type Goal struct {
	// Limit is the moment not to go beyond. It may be Never.
	Limit Moment
	// LastTime, if HasLastTime is set, is as far as the clock may go.
	LastTime    engine.Time
	HasLastTime bool
	// Live is set for a run that the user is watching. Questions, errors and the trap stop it.
	Live bool

	// Each of these may be nil, and stops the run by returning true.
	AtPoint   func(*engine.Event) bool       // sees each point of each tick
	AfterUnit func() bool                    // is asked after each unit that nothing else stopped
	AtTrap    func(at Moment, trap int) bool // decides about the trap, in place of Live
}

// To returns the goal of going to a moment.
func To(limit Moment) *Goal { return &Goal{Limit: limit} }

// ToTime returns the goal of going to the last moment at a time.
func ToTime(last engine.Time) *Goal { return &Goal{Limit: Never, LastTime: last, HasLastTime: true} }

// Stop is why a run stopped before the end of its journal.
type Stop uint8

// The reasons.
const (
	NotStopped Stop = iota
	Arrived         // at its goal
	AtQuestion
	AtTrap
	AtError
)

// Ending is how the last unit of a run ended.
type Ending struct {
	Stop Stop
	// Trap is the number that the trap gave, if that stopped a live run.
	Trap int
	// Faulted is set if the tree raised an error.
	Faulted bool
	// Changed is set if something happened that did not in the tick before.
	Changed bool
	// TimerHalted is set if a timer halted a node.
	TimerHalted bool
}

// unit is the state of the unit under way.
type unit struct {
	Ending
	goal  *Goal
	meter *task.Meter
	// tripped is the number of a trap that has tripped, and has yet to stop the run.
	tripped int

	inTick     bool // The machine is ticking.
	inTimers   bool // The machine is firing timers.
	inInput    bool // The machine is doing an instant input.
	hostSleeps bool // The clock is moving for a host that will tick soon.
}

// Ending returns how the last unit ended.
func (r *Run) Ending() Ending { return r.unit.Ending }

// Activity is what the machine is in the middle of, as a listener or a trap may want to know.
type Activity uint8

// The activities.
const (
	Waiting Activity = iota // moving the clock, or nothing
	Ticking
	DoingInput
)

// Activity returns what the machine is in the middle of.
func (r *Run) Activity() Activity {
	switch {
	case r.unit.inTick:
		return Ticking
	case r.unit.inInput:
		return DoingInput
	}
	return Waiting
}

// What some work costs besides the nodes that it visits, counted in nodes.
const (
	unitCost  = 10
	writeCost = 4 // with the script that made the write
)

// Play plays the journal until it ends, the goal stops it or the operation is cancelled.
// The operation may pause inside a long tick, but that tick is played to its end even if it is cancelled.
func (r *Run) Play(meter *task.Meter, goal *Goal) Ending {
	r.unit.meter = meter
	for {
		steps := r.machine.Steps()
		more := playUnit(r, goal)
		if !meter.Spend(r.machine.Steps()-steps+unitCost) || !more {
			return r.unit.Ending
		}
	}
}

// inputProgress is how a unit left its input.
type inputProgress uint8

const (
	blocked   inputProgress = iota // The goal allows no more of it.
	underWay                       // There is more of it.
	completed                      // The next input is due.
)

// playUnit plays one unit, and reports whether the goal wants more.
func playUnit(r *Run, goal *Goal) bool {
	r.unit.goal = goal
	// A tick may take several units.
	r.unit.Ending = Ending{Changed: r.unit.Changed && r.ticker.open}
	if !r.InPast() {
		return false
	}
	r.state.work += unitCost
	in := &r.history.journal[r.state.current.index]
	logged := r.log.Position()
	progress := playInput(r, in)
	if is[scenario.Advance](in) && r.machine.Now() > r.state.current.time {
		// However many timers it passes, the user sees one step.
		logged = r.state.current.logged
	}
	if progress == completed || r.unit.Faulted {
		in.Faulted = r.unit.Faulted
		r.state.previous = r.state.current
		r.state.current = r.startOf(r.state.current.index + 1)
		r.appended = false
	}
	if r.log.Position() > logged {
		noteEpisode(r, logged)
	}
	now := r.Moment()
	if r.history.end.Before(now) {
		r.history.end = now
		r.history.endWork = r.state.work
	}
	switch {
	case r.unit.Faulted && goal.Live:
		r.unit.Stop = AtError
		r.unit.tripped = 0
	case !r.ticker.open && r.unit.stopsAtTrap(now):
		r.unit.Stop = AtTrap
	case r.unit.Stop == NotStopped && (progress == blocked || goal.AfterUnit != nil && goal.AfterUnit()):
		r.unit.Stop = Arrived
	}
	return r.unit.Stop == NotStopped && r.InPast()
}

// startOf returns the start of an input that begins at the run's moment.
func (r *Run) startOf(index int) inputStart {
	return inputStart{index: index, ticks: r.TicksDone(), time: r.machine.Now(), logged: r.log.Position()}
}

// ticksInInput counts the ticks that the input under way has completed.
func (r *Run) ticksInInput() uint32 { return r.TicksDone() - r.state.current.ticks }

// playInput plays the next unit of an input.
func playInput(r *Run, in *Input) inputProgress {
	if r.ticker.open && waitsForTick(in, r.machine.Now()) {
		return tick(r, byUser, nil)
	}
	switch command := in.Command.(type) {
	case scenario.Tick:
		progress := tick(r, byUser, nil)
		if int(r.ticksInInput()) >= command.Count {
			return completed
		}
		return progress
	case scenario.Until:
		return playUntil(r, in, command)
	case scenario.Play:
		return playHosted(r, in, command)
	case scenario.Advance:
		return advance(r, r.state.current.time.Add(command.By))
	case scenario.AdvanceNext:
		next, pending := nextDeadline(r)
		if !pending {
			r.record(0, NothingDue{})
		}
		return advance(r, next)
	}
	return playInstant(r, in)
}

// waitsForTick reports whether an input cannot be done inside a tick, and so first finishes it.
func waitsForTick(in *Input, now engine.Time) bool {
	if at, scheduled := in.Command.(scenario.At); scheduled && at.Time > now {
		return false
	}
	return scenario.Has(in.Action(), scenario.BetweenTicks)
}

// noteError takes in how a tick, a halt or an advance ended. err may be nil.
func (r *Run) noteError(err error) {
	r.state.raised, r.unit.Faulted = errors.AsType[*engine.Error](err)
	if r.unit.Faulted {
		r.state.host.phase = stopped
		r.state.errors++
		if errors.Is(err, nodes.ErrNeverYields) {
			noticeLoopKeepers(r, r.state.raised.Node.ID)
		}
		r.record(r.state.raised.Node.ID, Raised{Err: r.state.raised})
	}
}
