package debug

import (
	"errors"
	"time"

	"bttui/engine"
	"bttui/engine/scenario"
)

// Run plays a history's journal on a machine.
type Run struct {
	*history
	progress
	machine *engine.Machine
	ticker  *ticker // made when a tick first needs to pause
	open    *ticker // the same, while it is in a tick
	log     Log
	listen  func(Entry)
	detail  engine.Detail // that the listener wants

	breakpoints []*breakpoint
	armed       []engine.NodeID
	breathes    bool // also if only its listener wants every point
	watches     bool // one of them is a watchpoint

	// Of the unit under way.
	glimpsed       map[engine.NodeID]engine.Outcomes
	hit, stoppedBy *breakpoint
	ticking        bool
	detailed       bool // it hears of every point
	goal           *goal
	stop           Stop
	faulted        bool // it raised an error
	changed        bool // something happened in it that did not in the tick before
	timerHalts     bool // a timer halted a node
	inTimers       bool // the machine is firing timers
	hostSleeps     bool // the clock is moving for a host that will tick soon
	userActs       bool // the machine is doing an input of the user's
}

// progress is what a snapshot holds besides the machine's state.
type progress struct {
	cursor     cursor
	previous   cursor // of the input before; its index is -1 if that is not known
	inputs     int
	anchoredAt uint32 // the point of the open tick that the journal names
	work       uint64 // roughly, nodes visited since the start
	agenda     []*input
	invariants []invariant
	asks       bool // some mock has been told to ask
	raised     *engine.Error
	errors     int // raised so far

	// Of the latest tick that has ended.
	lastPoint       uint32
	inputsAtTickEnd int

	hostState
	noticeState
}

// cursor is an input, and how things stood when it began.
type cursor struct {
	index  int
	ticks  uint32
	time   engine.Time
	logged int
}

// goal says how far to play, short of the journal's end.
type goal struct {
	limit   Moment
	latest  engine.Time // with frozen, the clock goes no further
	frozen  bool
	stopAt  func(engine.Event) bool        // sees each point of each tick, and can pause there
	stopNow func(*Run) bool                // is asked after each unit
	onHit   func(Moment, *breakpoint) bool // decides about breakpoints, in place of live
	live    bool                           // questions and breakpoints stop the run
}

// Stop is why a run stopped short.
type Stop uint8

// The reasons.
const (
	NotStopped Stop = iota
	Arrived         // where it was asked to go
	AtQuestion
	AtBreakpoint
	AtError
)

// The periods that a host is assumed to tick at.
const (
	usualPeriod = 100 * time.Millisecond
	nav2Period  = 10 * time.Millisecond
)

func newRun(h *history) *Run {
	r := &Run{history: h, machine: engine.NewMachine(h.built.Tree), glimpsed: map[engine.NodeID]engine.Outcomes{}}
	r.previous.index, r.period = -1, usualPeriod
	if h.built.Nav2 {
		r.period = nav2Period
	}
	r.machine.Observe(r.observe, engine.NotableEvents)
	if len(h.snapshots) == 0 {
		r.takeSnapshot(&snapshot{})
	}
	return r
}

// Machine returns the machine, to be looked at only.
func (r *Run) Machine() *engine.Machine { return r.machine }

// Tree returns the tree that is running.
func (r *Run) Tree() *engine.Tree { return r.built.Tree }

// Log returns what has happened lately.
func (r *Run) Log() *Log { return &r.log }

// Raised returns the error that the last tick, halt or advance ended in, or nil.
func (r *Run) Raised() *engine.Error { return r.raised }

// Moment returns where the run stands.
func (r *Run) Moment() Moment {
	now := Moment{r.machine.Ticks(), afterTick, r.machine.Now(), r.inputs}
	if r.open != nil {
		now.Point = r.open.at.Point
	}
	return now
}

// End returns where the journal ends.
func (r *Run) End() Moment { return r.end }

// InPast reports whether the journal goes on beyond the run's moment.
func (r *Run) InPast() bool { return !r.atEnd() }

func (r *Run) atEnd() bool { return r.cursor.index == len(r.journal) }

// completed counts the ticks that have ended.
func (r *Run) completed() uint32 {
	if r.open != nil {
		return r.machine.Ticks() - 1
	}
	return r.machine.Ticks()
}

func (r *Run) mark(index int) cursor {
	return cursor{index, r.completed(), r.machine.Now(), r.log.total}
}

// outcome is how a unit left its input.
type outcome uint8

const (
	blocked  outcome = iota // the goal's limit allows no more
	going                   // there is more of it
	finished                // the next input is due
)

// pursue plays one unit, and reports whether the goal wants more.
func (r *Run) pursue(g *goal) bool {
	r.goal, r.stop, r.faulted, r.timerHalts = g, NotStopped, false, false
	r.changed = r.changed && r.open != nil // a tick may take several units
	if r.stoppedBy = nil; r.atEnd() {
		return false
	}
	r.work += unitCost
	in, logged := &r.journal[r.cursor.index], r.log.total
	result := r.unit(in)
	if _, advances := in.Command.(scenario.Advance); advances && r.machine.Now() > r.cursor.time {
		logged = r.cursor.logged // however many timers it passes, it is one step
	}
	if result == finished || r.faulted {
		in.faulted = r.faulted
		r.previous, r.cursor = r.cursor, r.mark(r.cursor.index+1)
	}
	if r.log.total > logged {
		r.noteEpisode(logged)
	}
	if now := r.Moment(); r.end.Before(now) {
		r.end = now
	}
	switch {
	case r.faulted && g.live:
		r.stop, r.hit = AtError, nil
	case r.open == nil && r.takeHit(r.Moment()):
		r.stop = AtBreakpoint
	case r.stop == NotStopped && (result == blocked || g.stopNow != nil && g.stopNow(r)):
		r.stop = Arrived
	}
	return r.stop == NotStopped && !r.atEnd()
}

// unitCost is what a unit costs besides the nodes it visits, counted in nodes.
const unitCost = 10

// writeCost is what a write to the blackboard costs, with the script that made it.
const writeCost = 4

func (r *Run) unit(in *input) outcome {
	if r.open != nil && r.waitsForTick(in) {
		return r.tickUnit(false)
	}
	switch command := in.Command.(type) {
	case scenario.Tick:
		result := r.tickUnit(false)
		if int(r.completed()-r.cursor.ticks) >= command.Count {
			return finished
		}
		return result
	case scenario.Until:
		to := anchor{in.node(r.built.Tree), command}
		result := r.untilUnit(to)
		in.missed = result == finished && !to.matches(r.open.at)
		return result
	case scenario.Play:
		return r.playUnit(in, command)
	case scenario.Advance:
		return r.advanceUnit(r.cursor.time.Add(command.By))
	case scenario.AdvanceNext:
		next, pending := r.NextMoment()
		if !pending {
			r.notify(0, "Nothing is waiting for the clock, so it stands still.")
		}
		return r.advanceUnit(next)
	}
	next := r.Moment()
	if next.Inputs++; r.goal.limit.Before(next) {
		return blocked
	}
	r.inputs++
	r.userActs = true
	if !r.apply(in) {
		r.idle[r.cursor.index] = true
	}
	r.userActs = false
	return finished
}

// waitsForTick reports whether an input cannot be done inside a tick, and so first finishes it.
func (r *Run) waitsForTick(in *input) bool {
	switch command := in.Command.(type) {
	case scenario.Advance, scenario.AdvanceNext, scenario.Halt:
		return true
	case scenario.At:
		_, halts := command.Then.(scenario.Halt)
		return halts && command.Time <= r.machine.Now()
	}
	return false
}

// settle takes in how a tick, halt or advance ended.
func (r *Run) settle(err error) {
	if r.raised, r.faulted = errors.AsType[*engine.Error](err); r.faulted {
		r.host = fresh
		r.errors++
		r.record(Entry{What: Raised, Event: engine.Event{Node: r.raised.Node.ID}, Text: r.raised.Error()})
	}
}
