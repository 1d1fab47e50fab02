// Package lanes fills a timeline from the history of a simulated run.
package lanes

import (
	"bttui/engine"
	"bttui/engine/replay"
	"bttui/engine/task"
	"bttui/engine/timeline"
)

// replayedStretches is how many stretches between snapshots a timeline may replay.
const replayedStretches = 2

// Fill marks what happened in a timeline's window. For a long window it takes the snapshots' summaries, and for a
// short one it plays the history again on a side run. The history may grow while the operation is paused, but must not
// be cut.
func Fill(meter *task.Meter, t *timeline.Timeline, history *replay.History, side *replay.SideRun) {
	snapshots := history.Snapshots()
	end := t.Start(t.Columns) - 1
	first := snapshots.BeforeTime(t.From)
	last := snapshots.BeforeTime(end + 1)
	if last-first >= replayedStretches {
		summarise(t, snapshots, first, last)
		// Only the stretch after the latest snapshot has no summary.
		if last < snapshots.Len()-1 {
			return
		}
		first = last
	}
	// Snapshots may be thinned while the operation is paused, so the index would not last.
	from := snapshots.At(first)
	if !side.Prepare(meter, history) {
		return
	}
	run := side.At(history, snapshots.BeforeTick(from.Ticks()+1))
	if meter.Spend(uint64(history.Tree().Len())) {
		newMarker(t, run).markUpTo(meter, end)
	}
}

// summarise marks the stretches that begin at the snapshots from first to last.
func summarise(t *timeline.Timeline, snapshots *replay.Snapshots, first, last int) {
	t.Coarse = true
	for i := first; i <= last && i+1 < snapshots.Len(); i++ {
		from, to := snapshots.At(i), snapshots.At(i+1)
		t.Mark(t.Run, from.Now(), to.Now(), timeline.Ticked)
		// The inputs of the first stretch include the set-up.
		if i > 0 && to.Inputs() > from.Inputs() {
			t.Mark(t.Run, from.Now(), from.Now(), timeline.Acted)
		}
		for id, lane := range t.Lanes {
			t.Mark(lane, from.Now(), to.Now(), timeline.Marks(to.Did(id)))
		}
	}
}

// marker listens to a run, and marks what it hears.
type marker struct {
	timeline *timeline.Timeline
	run      *replay.Run
	// open holds what each node has been doing since its last event.
	open map[engine.NodeID]span
}

type span struct {
	since engine.Time
	marks timeline.Marks
}

var running = timeline.MarkOf(engine.Did(engine.Running))

func newMarker(t *timeline.Timeline, run *replay.Run) *marker {
	m := &marker{timeline: t, run: run, open: map[engine.NodeID]span{}}
	var watched []engine.NodeID
	for id := range t.Lanes {
		watched = append(watched, id)
		if run.Machine().Status(id) == engine.Running {
			m.open[id] = span{since: run.Machine().Now(), marks: running}
		}
	}
	run.SetTrap(replay.Trap{Nodes: watched})
	run.Listen(replay.Listener{Hear: m.hear})
	return m
}

func (m *marker) markUpTo(meter *task.Meter, end engine.Time) {
	t := m.timeline
	m.run.Play(meter, replay.ToTime(end))
	for id, span := range m.open {
		t.Mark(t.Lanes[id], span.since, m.run.Machine().Now(), span.marks)
	}
	if m.run.InPast() {
		return
	}
	// The run has ended, and these deadlines are still ahead of it.
	for timer := range m.run.Machine().Timers() {
		if timer.Due > end {
			break
		}
		if lane := t.Lanes[timer.Node]; lane != nil {
			t.Mark(lane, timer.Due, timer.Due, timeline.Due)
		}
	}
}

func (m *marker) hear(entry *replay.LogEntry) {
	t := m.timeline
	now := entry.Time
	if column := t.Column(now); column >= 0 && column < t.Columns {
		t.Latest[column] = now
	}
	switch {
	case entry.Class() == replay.ClassResult:
		t.Mark(t.Run, now, now, timeline.Ticked)
	case m.run.Activity() == replay.DoingInput && entry.Tick > 0:
		t.Mark(t.Run, now, now, timeline.Acted)
	}
	if lane := t.Lanes[entry.Node]; lane != nil && entry.Message == nil {
		m.markEvent(lane, &entry.Event)
	}
}

func (m *marker) markEvent(lane []timeline.Marks, event *engine.Event) {
	t := m.timeline
	now := event.Time
	next := span{since: now}
	switch event.Kind {
	case engine.TimerFired:
		t.Mark(lane, now, now, timeline.Due)
		t.Mark(t.Run, now, now, timeline.Due)
		if m.run.Machine().Status(event.Node) == engine.Running || m.run.Tree().Spec(event.Node).IsLeaf() {
			next.marks = timeline.Unnoticed
		}
	case engine.WasHalted:
		t.Mark(lane, now, now, timeline.MarkOf(engine.Halted))
	case engine.Returned:
		t.Mark(lane, now, now, timeline.MarkOf(engine.Did(event.Status)))
		if event.Status == engine.Running {
			next.marks = running
		}
	default:
		return
	}
	ended := m.open[event.Node]
	t.Mark(lane, ended.since, now, ended.marks)
	m.open[event.Node] = next
}
