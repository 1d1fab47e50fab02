package debug

import (
	"bttui/engine"
	"bttui/engine/timeline"
)

// Revision changes whenever a timeline of the run could.
type Revision struct {
	history *history
	end     Moment
	cuts    int
}

// Revision returns the present one.
func (s *Session) Revision() Revision { return Revision{s.history, s.end, s.cuts} }

// replayedStretches is how many stretches between snapshots a timeline may replay.
const replayedStretches = 2

// Continues reports whether the run of a revision has only grown since an earlier one.
func (r Revision) Continues(earlier Revision) bool {
	return r.history == earlier.history && r.cuts == earlier.cuts
}

// Timeline starts to draw the lanes of some nodes, and ends any earlier drawing. Each call of more draws a
// little, until it reports false. Neither may be called while the session is busy, nor more once the revision
// no longer continues this one.
func (s *Session) Timeline(window timeline.Window, nodes []engine.NodeID) (*timeline.Timeline, func() bool) {
	t := timeline.New(window, nodes)
	end := window.Start(window.Columns) - 1
	first, last := s.snapshotAt(window.From), s.snapshotAt(end+1)
	if t.Coarse = last-first >= replayedStretches; t.Coarse {
		for i := first; i < min(last+1, len(s.snapshots)-1); i++ {
			from, to := s.snapshots[i], s.snapshots[i+1]
			t.Mark(t.Run, from.state.Now(), to.state.Now(), timeline.Ticked)
			if to.inputs > from.inputs && i > 0 {
				t.Mark(t.Run, from.state.Now(), from.state.Now(), timeline.Acted)
			}
			for _, id := range nodes {
				t.Mark(t.Lanes[id], from.state.Now(), to.state.Now(), timeline.Marks(to.outcomes[id-1]))
			}
		}
		if first = last; last < len(s.snapshots)-1 { // only the stretch after the last snapshot has no summary
			return t, func() bool { return false }
		}
	}
	from := s.snapshots[first]
	var replay func() bool
	return t, func() bool {
		switch { // making a run and restoring it each take a while for a large tree
		case replay != nil:
			return replay()
		case s.painter == nil || s.painter.history != s.history:
			s.painter = newRun(s.history)
		default:
			s.painter.restore(from)
			replay = replayLanes(t, s.painter, end)
		}
		return true
	}
}

func replayLanes(t *timeline.Timeline, r *Run, end engine.Time) (more func() bool) {
	type span struct {
		since engine.Time
		marks timeline.Marks
	}
	open := map[engine.NodeID]span{}
	for id := range t.Lanes {
		if r.arm(id); r.machine.Status(id) == engine.Running {
			open[id] = span{r.machine.Now(), timeline.MarkOf(engine.Did(engine.Running))}
		}
	}
	r.listen = func(entry Entry) {
		lane := t.Lanes[entry.Node]
		now := entry.Time
		if column := t.Column(now); column >= 0 && column < t.Columns {
			t.Latest[column] = now
		}
		switch {
		case entry.What == Result:
			t.Mark(t.Run, now, now, timeline.Ticked)
		case r.userActs && r.machine.Ticks() > 0:
			t.Mark(t.Run, now, now, timeline.Acted)
		}
		if entry.What != Happened || lane == nil {
			return
		}
		var next span
		switch entry.Kind {
		case engine.TimerFired:
			t.Mark(lane, now, now, timeline.Due)
			t.Mark(t.Run, now, now, timeline.Due)
			if r.machine.Status(entry.Node) == engine.Running || r.built.Spec(entry.Node).IsLeaf() {
				next = span{now, timeline.Unnoticed}
			}
		case engine.WasHalted:
			t.Mark(lane, now, now, timeline.MarkOf(engine.Halted))
		case engine.Returned:
			if t.Mark(lane, now, now, timeline.MarkOf(engine.Did(entry.Status))); entry.Status == engine.Running {
				next = span{now, timeline.MarkOf(engine.Did(engine.Running))}
			}
		default:
			return
		}
		t.Mark(lane, open[entry.Node].since, now, open[entry.Node].marks)
		open[entry.Node] = next
	}
	g := &goal{limit: never, latest: end, frozen: true}
	return func() bool {
		if r.pursue(g) {
			return true
		}
		for id, span := range open {
			t.Mark(t.Lanes[id], span.since, r.machine.Now(), span.marks)
		}
		for timer := range r.machine.Timers() { // the deadlines that are still ahead
			if timer.Due > end || !r.atEnd() {
				break
			}
			if lane := t.Lanes[timer.Node]; lane != nil {
				t.Mark(lane, timer.Due, timer.Due, timeline.Due)
			}
		}
		return false
	}
}
