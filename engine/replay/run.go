package replay

import (
	"iter"
	"slices"

	"bttui/engine"
	"bttui/engine/dialect"
)

// Run is a machine at some moment of a history. It is not safe for concurrent use.
type Run struct {
	history  *History
	machine  *engine.Machine
	state    runState
	log      Log
	ticker   ticker
	unit     unit
	listener Listener
	// trap may still list nodes that NarrowTrap has taken out.
	trap Trap
	// seen holds what each node has done since the invariants were last checked, while there are any. The machine
	// remembers only the last of a node's outcomes in a tick.
	seen map[engine.NodeID]engine.Outcomes
	// monitored says, by uid, which nodes the monitors hear of. It is nil while there are none.
	monitored []bool
	// appended is set while the run plays an input that Append added, and that nobody has played to its end.
	appended bool
	// projectKeys is a cache for replacesProjectValue.
	projectKeys projectKeys
}

// runState is what a snapshot holds besides the machine's state.
type runState struct {
	// current is the input under way, and previous the one before it. The index of previous is -1 if that is not known.
	current, previous inputStart
	// instants counts the instant inputs so far.
	instants int
	// anchoredAt is the point of the open tick that the journal names with an `until`.
	anchoredAt uint32
	// work is roughly how many nodes have been visited since the start.
	work uint64

	host       Host
	agenda     agenda
	invariants []invariant
	monitors   monitors
	varied     variations
	// mocksAsk is set once some mock has been told to ask.
	mocksAsk bool
	// met holds the quirks that have decided something.
	met dialect.QuirkSet

	lastTick TickInfo
	// unseenTimer is the first timer that has fired since the last tick, if its Node is not 0.
	unseenTimer engine.Timer
	episode     episode
	raised      *engine.Error
	errors      int
}

// inputStart is the index of an input in the journal, and how things stood when it began.
type inputStart struct {
	index  int
	ticks  uint32
	time   engine.Time
	logged LogPosition
}

var unknownInput = inputStart{index: -1}

// TickInfo describes the latest tick that has begun.
type TickInfo struct {
	Time engine.Time
	// RootStarted is the tick in which the root's present run began.
	RootStarted uint32
	// LastPoint is the final point of the latest tick that has ended, and Inputs the count of instant inputs then.
	LastPoint uint32
	Inputs    int

	logged LogPosition
}

// Listener hears of a run as it goes.
type Listener struct {
	// Hear may be nil. An entry is good only during the call. Those that the log leaves out are not Notable.
	Hear   func(*LogEntry)
	Detail engine.Detail
	// SkipsWrites spares it the changes of the blackboard, of which a tree of scripts makes one for every other node.
	SkipsWrites bool
}

func newRun(h *History, machine *engine.Machine) *Run {
	r := &Run{history: h, machine: machine, seen: map[engine.NodeID]engine.Outcomes{}}
	r.state.previous = unknownInput
	r.state.host = newHost(h.tree, h.options.Nav2)
	r.state.monitors.record = h.questions.NewRecord()
	monitorNodes(r, h.questions.Nodes())
	machine.Observe(r.observe, engine.NotableEvents)
	r.log.board = machine.Peek()
	machine.ObserveWrites(r.logWrite)
	machine.OnBreak = r.takeBreak
	return r
}

// Close releases a paused tick.
func (r *Run) Close() { r.ticker.abandon() }

// History returns what the run plays.
func (r *Run) History() *History { return r.history }

// Machine returns the machine, to be looked at only.
func (r *Run) Machine() *engine.Machine { return r.machine }

// Tree returns the tree that is running.
func (r *Run) Tree() *engine.Tree { return r.history.tree }

// Log returns what has happened lately.
func (r *Run) Log() *Log { return &r.log }

// Host returns the state of the loop that ticks the tree.
func (r *Run) Host() Host { return r.state.host }

// LastTick describes the latest tick.
func (r *Run) LastTick() TickInfo { return r.state.lastTick }

// Raised returns the error that the last tick, halt or advance ended in, or nil.
func (r *Run) Raised() *engine.Error { return r.state.raised }

// Listen replaces the listener, and returns the one before.
func (r *Run) Listen(listener Listener) Listener {
	before := r.listener
	r.listener = listener
	return before
}

// Moment returns where the run stands.
func (r *Run) Moment() Moment {
	now := Moment{Tick: r.machine.Ticks(), Point: AfterTick, Time: r.machine.Now(), Inputs: r.state.instants}
	if r.ticker.open {
		now.Point = r.ticker.at.Point
	}
	return now
}

// InPast reports whether the journal goes on beyond the run's moment.
func (r *Run) InPast() bool { return r.state.current.index < len(r.history.journal) }

// IsAtRest reports whether the run is between two ticks, and has no input that was given and then cut short.
func (r *Run) IsAtRest() bool { return !r.ticker.open && !r.appended }

// InputsDone counts the inputs of the journal that the run has played to their end.
func (r *Run) InputsDone() int { return r.state.current.index }

// TicksDone counts the ticks that have ended.
func (r *Run) TicksDone() uint32 {
	if r.ticker.open {
		return r.machine.Ticks() - 1
	}
	return r.machine.Ticks()
}

// Work returns roughly how many nodes have been visited since the start.
func (r *Run) Work() uint64 { return r.state.work }

// Paused returns the point inside a tick at which the run stands, if it does.
func (r *Run) Paused() (engine.Event, bool) {
	if !r.ticker.open {
		return engine.Event{}, false
	}
	return r.ticker.at, true
}

// IsEntered reports whether the run is paused inside a node's tick.
func (r *Run) IsEntered(id engine.NodeID) bool { return r.ticker.open && r.machine.InTick(id) }

// Question returns the leaf that is waiting for an answer, or 0.
func (r *Run) Question() engine.NodeID {
	at := &r.ticker.at
	if !r.ticker.open || at.Kind != engine.Asked || r.InPast() || r.machine.ForcedResult(at.Node) != engine.Idle {
		return 0
	}
	if mock := r.machine.Mock(at.Node); mock == nil || !mock.Asks() {
		return 0
	}
	return at.Node
}

// Running returns up to limit running nodes that have no running child: where the tree is at work.
func (r *Run) Running(limit int) []engine.NodeID {
	tree := r.Tree()
	var ends []engine.NodeID
	for id := engine.Root; int(id) <= tree.Len() && len(ends) <= limit; id++ {
		if r.machine.Status(id) != engine.Running {
			if !r.IsEntered(id) {
				id = tree.Spec(id).Last
			}
			continue
		}
		if last := len(ends) - 1; last >= 0 && tree.Spec(ends[last]).Contains(id) {
			ends = ends[:last]
		}
		ends = append(ends, id)
	}
	return ends[:min(len(ends), limit)]
}

// Agenda yields the `at` inputs that are still to come, in order, each with its time.
func (r *Run) Agenda() iter.Seq2[engine.Time, *Input] {
	return func(yield func(engine.Time, *Input) bool) {
		for _, scheduled := range r.state.agenda {
			if !yield(dueAt(scheduled), scheduled) {
				return
			}
		}
	}
}

// Restore takes the run to a snapshot of its history.
func (r *Run) Restore(from *Snapshot) {
	r.ticker.abandon()
	r.machine.Restore(&from.machine)
	r.state = from.run
	r.state.agenda = slices.Clone(from.run.agenda)
	r.state.monitors = from.run.monitors.clone()
	monitorObligations(r)
	r.log.rewind(from.logged)
	r.unit.tripped = 0
}

// Approach restores the best snapshot from which to play to a moment, unless the run is nearer to it.
func (r *Run) Approach(target Moment) {
	from := r.snapshotBefore(target)
	if target.Before(r.Moment()) || from.Ticks() > r.machine.Ticks() {
		r.Restore(from)
	}
}

func (r *Run) snapshotBefore(target Moment) *Snapshot {
	snapshots := &r.history.snapshots
	return snapshots.At(snapshots.BeforeTick(target.Tick))
}
