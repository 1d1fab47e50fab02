package debug

import (
	"errors"
	"slices"
	"time"

	"bttui/engine"
	"bttui/engine/debug/scenario"
)

// Run plays a history's journal on a machine.
type Run struct {
	*history
	progress
	machine *engine.Machine
	open    *openTick // the tick that is paused, if one is
	log     Log
	listen  func(Entry)
	verbose bool // the listener wants every event

	// Of the unit under way.
	goal       *goal
	stop       Stop
	faulted    bool // it raised an error
	changed    bool // something happened in it that did not in the tick before
	timerHalts bool // a timer halted a node
	inTimers   bool // the machine is firing timers
	hostSleeps bool // the clock is moving for a host that will tick soon
	userHalts  bool // it is halting because the user said so
}

// progress is what a snapshot holds besides the machine's state.
type progress struct {
	cursor     cursor
	previous   cursor // of the input before; its index is -1 if that is not known
	inputs     int
	anchoredAt uint32 // the point of the open tick that the journal names
	work       uint64 // roughly, nodes visited since the start
	agenda     []input
	asks       bool // some mock has been told to ask
	raised     *engine.Error

	hostState
	noticeState
}

// cursor is an input, and how things stood when it began.
type cursor struct {
	index int
	ticks uint32
	time  engine.Time
}

// goal says how far to play, short of the journal's end.
type goal struct {
	limit   Moment
	latest  engine.Time             // if not 0, the clock goes no further
	stopAt  func(engine.Event) bool // sees each point of each tick, and can pause there
	stopNow func(*Run) bool         // is asked after each unit
	live    bool                    // questions and breakpoints stop the run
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
	r := &Run{history: h, machine: engine.NewMachine(h.built.Tree)}
	r.previous.index, r.period = -1, usualPeriod
	if h.built.Nav2 {
		r.period = nav2Period
	}
	r.machine.Observe(r.observe, engine.News)
	if len(h.snapshots) == 0 {
		r.takeSnapshot()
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

func (r *Run) mark(index int) cursor { return cursor{index, r.completed(), r.machine.Now()} }

// outcome is how a unit left its input.
type outcome uint8

const (
	blocked  outcome = iota // the goal's limit allows no more
	going                   // there is more of it
	finished                // the next input is due
)

// pursue plays one unit, and reports whether the goal wants more.
func (r *Run) pursue(g *goal) bool {
	r.goal, r.stop, r.faulted, r.changed, r.timerHalts = g, NotStopped, false, false, false
	if r.atEnd() {
		return false
	}
	r.work += unitCost
	logged := r.log.total
	result := r.unit(&r.journal[r.cursor.index])
	if result == finished || r.faulted {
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
		r.stop = AtError
	case r.stop == NotStopped && (result == blocked || g.stopNow != nil && g.stopNow(r)):
		r.stop = Arrived
	}
	return r.stop == NotStopped && !r.atEnd()
}

// unitCost is what a unit costs besides the nodes it visits, counted in nodes.
const unitCost = 10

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
		return r.untilUnit(anchor{in.node(r.built.Tree), command})
	case scenario.Play:
		return r.playUnit(command, in.resumes)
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
	if !r.apply(in) {
		r.idle[r.cursor.index] = true
	}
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
		r.record(Entry{What: Raised, Event: engine.Event{Node: r.raised.Node.ID}, Text: r.raised.Error()})
	}
}

// snapshot is a run just before a tick, or at its start.
type snapshot struct {
	ticks  uint32
	logged int
	state  engine.State
	progress
}

// Snapshots are spaced by the cost of playing from one to the next: a few milliseconds, but so that
// taking them stays a small share of the work.
const (
	snapshotSpacing      = 250_000
	snapshotSpacingNodes = 20
)

func (r *Run) snapshotIfDue() {
	last := &r.snapshots[len(r.snapshots)-1]
	if r.machine.Ticks() > last.ticks && r.work >= last.work+uint64(max(snapshotSpacing, snapshotSpacingNodes*r.built.Len())) {
		r.takeSnapshot()
	}
}

func (r *Run) takeSnapshot() {
	taken := snapshot{r.machine.Ticks(), r.log.total, r.machine.Snapshot(), r.progress}
	taken.agenda = slices.Clone(r.agenda)
	r.snapshots = append(r.snapshots, taken)
}

// snapshotBefore returns the index of the last snapshot from before a tick began.
func (h *history) snapshotBefore(tick uint32) int {
	index, _ := slices.BinarySearchFunc(h.snapshots, tick, func(s snapshot, tick uint32) int { return int(s.ticks) - int(tick) })
	return max(index-1, 0)
}

func (r *Run) restore(from *snapshot) {
	r.abandonTick()
	r.machine.Restore(from.state)
	r.progress = from.progress
	r.agenda = slices.Clone(from.agenda)
	r.log.rewind(from.logged)
}

// approach restores the best snapshot from which to play to a moment, unless the run is nearer.
func (r *Run) approach(target Moment) {
	from := &r.snapshots[r.snapshotBefore(target.Tick)]
	if target.Before(r.Moment()) || from.ticks > r.machine.Ticks() {
		r.restore(from)
	}
}
