package why

import (
	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/replay"
	"bttui/engine/task"
	"bttui/engine/value"
)

// evidence is the events that led up to a moment, made again by replay: every one of the last few ticks, and the
// notable ones of some ticks before.
type evidence struct {
	facts  []fact
	writes []write
	// board is the blackboard before the first of the writes.
	board *blackboard.Board
}

// fact is an event, with the moment at which a user can stand and look at it.
type fact struct {
	engine.Event
	at replay.Moment
}

func (f *fact) isOutcome() bool { return f.Kind == engine.Returned || f.Kind == engine.WasHalted }

// write is a change of the blackboard.
type write struct {
	fact
	// before is the index of the first fact after it.
	before int
	key    blackboard.Key
	value  value.Value
}

const (
	// detailedWork is about how many visits of nodes are replayed in full detail.
	detailedWork = 2_000
	// mostWrites bounds the list of writes. Older ones go into the board, which keeps only their values and writers.
	mostWrites = 10_000
	// mostFacts bounds the list of facts, unless the tree is large. Only a tick that goes round a loop has more.
	mostFacts = 200_000
	// factsOfNode is how many of its last facts each node keeps then.
	factsOfNode = 4
)

// gather replays a run's history up to a moment. It reuses an array of facts, which may be nil.
func gather(meter *task.Meter, of *replay.Run, side *replay.SideRun, end replay.Moment, facts []fact) *evidence {
	workPerTick := of.Work()/uint64(max(of.Machine().Ticks(), 1)) + 1
	detailedTicks := max(detailedWork/workPerTick, 1)
	firstDetailed := uint32(max(int64(end.Tick)-int64(detailedTicks), 1))
	if facts == nil {
		facts = make([]fact, 0, min(2*int(workPerTick), 2*of.Tree().Len())+2*detailedWork)
	}
	run := side.At(of.History(), of.History().Snapshots().BeforeTick(firstDetailed))
	meter.Report(func() task.Progress { return task.Progress{Stage: task.LookingBack, Tick: run.Machine().Ticks()} })
	e := &evidence{board: run.Machine().Peek().Clone(), facts: facts[:0]}
	// Restoring a snapshot of a large tree can take a whole slice of work.
	meter.Spend(uint64(run.Tree().Len()))

	hear := func(entry *replay.LogEntry) { e.hear(run, entry) }
	run.Listen(replay.Listener{Detail: engine.WithNotes, Hear: hear})
	run.Play(meter, replay.To(replay.BeforeTick(firstDetailed)))
	run.Listen(replay.Listener{Detail: engine.Everything, Hear: hear})
	run.Play(meter, replay.To(end))
	return e
}

func (e *evidence) hear(run *replay.Run, entry *replay.LogEntry) {
	if entry.Message != nil || entry.Kind == engine.StatusChanged {
		return
	}
	if entry.Kind == engine.Entered && run.Tree().Spec(entry.Node).Last == entry.Node {
		// A leaf's return says all that its entry would.
		return
	}
	heard := fact{Event: entry.Event, at: replay.AtEvent(&entry.Event)}
	switch {
	case run.Activity() != replay.Ticking:
		heard.at = run.Moment()
	case entry.Kind == engine.Wrote:
		// The new value shows from the next point on.
		heard.at.Point++
	}
	nodes := run.Tree().Len()
	if len(e.writes) >= mostWrites+2*nodes {
		e.foldWrites()
	}
	if len(e.facts) >= mostFacts+2*factsOfNode*nodes {
		e.thinFacts(nodes)
	}
	if entry.Kind == engine.Wrote {
		e.writes = append(e.writes, write{fact: heard, before: len(e.facts), key: entry.Key, value: entry.Value})
	} else {
		e.facts = append(e.facts, heard)
	}
}

func (e *evidence) foldWrites() {
	for _, old := range e.writes {
		e.board.Writer = blackboard.Stamp{Author: blackboard.Author(old.Node), Tick: old.Tick}
		e.board.Store(e.board.Resolve(old.key).Slot, old.value)
	}
	e.writes = e.writes[:0]
}

// thinFacts keeps the latest few thousand, and the last few of each node.
func (e *evidence) thinFacts(nodes int) {
	later := make([]int32, nodes+1)
	for i := range e.facts {
		later[e.facts[i].Node]++
	}
	kept, nextWrite := 0, 0
	for i := range e.facts {
		for ; nextWrite < len(e.writes) && e.writes[nextWrite].before <= i; nextWrite++ {
			e.writes[nextWrite].before = kept
		}
		node := e.facts[i].Node
		later[node]--
		if later[node] < factsOfNode || i >= len(e.facts)-2*detailedWork {
			e.facts[kept] = e.facts[i]
			kept++
		}
	}
	for ; nextWrite < len(e.writes); nextWrite++ {
		e.writes[nextWrite].before = kept
	}
	e.facts = e.facts[:kept]
}

// last returns the index of the last fact before an index that passes a test, or -1.
func (e *evidence) last(before int, test func(*fact) bool) int {
	for i := before - 1; i >= 0; i-- {
		if test(&e.facts[i]) {
			return i
		}
	}
	return -1
}

// lastOf returns the node's last fact before an index, or -1.
func (e *evidence) lastOf(node engine.NodeID, before int) int {
	return e.last(before, func(f *fact) bool { return f.Node == node })
}

// outcomeOf returns the node's last return or halt before an index, or -1.
func (e *evidence) outcomeOf(node engine.NodeID, before int) int {
	return e.last(before, func(f *fact) bool { return f.Node == node && f.isOutcome() })
}

// startOf returns the first fact of the run of a node that a fact belongs to, as far as that is known.
func (e *evidence) startOf(index int) int {
	node := e.facts[index].Node
	earliest := index
	inFirstTick := false
	for i := index; i >= 0; i-- {
		f := &e.facts[i]
		if inFirstTick && (f.Tick != e.facts[earliest].Tick || f.Node == node && f.isOutcome()) {
			break
		}
		if f.Node != node {
			continue
		}
		earliest = i
		if f.Kind == engine.Returned && f.From != engine.Running || f.Kind == engine.Entered && f.Status != engine.Running {
			inFirstTick = true
		}
	}
	return earliest
}

// valueAt returns what a key held at a fact, and the write that made it so, or nil if that is not known.
func (e *evidence) valueAt(key blackboard.Key, index int) (value.Value, *write) {
	for i := len(e.writes) - 1; i >= 0; i-- {
		if w := &e.writes[i]; w.key == key && w.before <= index {
			return w.value, w
		}
	}
	return e.board.Lookup(key).Value, nil
}
