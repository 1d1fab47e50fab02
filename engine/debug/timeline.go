package debug

import (
	"time"

	"bttui/engine"
)

// Marks is what happened to a node, or to the run, in one column of a timeline.
type Marks uint16

// The marks that are not outcomes; see MarkOf for those.
const (
	Due       Marks = 1 << (iota + 8) // a deadline or a wait ended
	Unnoticed                         // and no tick has seen that yet
	Ticked
	Acted // the user did something
	Lost  // a robot's transitions are missing
)

// MarkOf returns the mark of an outcome.
func MarkOf(outcome engine.Outcome) Marks { return 1 << outcome }

// Window is a stretch of time in columns.
type Window struct {
	From    engine.Time
	Step    time.Duration // a column
	Columns int
}

// Column returns the column of a time, which may lie outside the window.
func (w Window) Column(t engine.Time) int {
	if t < w.From {
		return -1
	}
	return int(min(t.Sub(w.From)/w.Step, time.Duration(w.Columns)))
}

// Start returns the time at which a column begins.
func (w Window) Start(column int) engine.Time { return w.From.Add(time.Duration(column) * w.Step) }

// Timeline is the recorded run over a window.
type Timeline struct {
	Window
	Lanes  map[engine.NodeID][]Marks
	Run    []Marks
	Latest []engine.Time // of the last event in each column, or 0
	// Coarse is set if the window was too long to replay, so that the lanes come from summaries and
	// have only outcomes.
	Coarse bool
}

// NewTimeline returns one with empty lanes.
func NewTimeline(window Window, nodes []engine.NodeID) *Timeline {
	t := &Timeline{Window: window, Lanes: map[engine.NodeID][]Marks{}, Run: make([]Marks, window.Columns), Latest: make([]engine.Time, window.Columns)}
	for _, id := range nodes {
		t.Lanes[id] = make([]Marks, window.Columns)
	}
	return t
}

// Mark adds marks to a lane, from one time to another.
func (t *Timeline) Mark(lane []Marks, from, to engine.Time, marks Marks) {
	for column := max(t.Column(from), 0); column <= min(t.Column(to), t.Columns-1); column++ {
		lane[column] |= marks
	}
}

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
func (s *Session) Timeline(window Window, nodes []engine.NodeID) (*Timeline, func() bool) {
	t := NewTimeline(window, nodes)
	end := window.Start(window.Columns) - 1
	first, last := s.snapshotAt(window.From), s.snapshotAt(end+1)
	if t.Coarse = last-first >= replayedStretches; t.Coarse {
		for i := first; i < min(last+1, len(s.snapshots)-1); i++ {
			from, to := s.snapshots[i], s.snapshots[i+1]
			t.Mark(t.Run, from.state.Now(), to.state.Now(), Ticked)
			if to.inputs > from.inputs && i > 0 {
				t.Mark(t.Run, from.state.Now(), from.state.Now(), Acted)
			}
			for _, id := range nodes {
				t.Mark(t.Lanes[id], from.state.Now(), to.state.Now(), Marks(to.outcomes[id-1]))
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

func replayLanes(t *Timeline, r *Run, end engine.Time) (more func() bool) {
	type span struct {
		since engine.Time
		marks Marks
	}
	open := map[engine.NodeID]span{}
	for id := range t.Lanes {
		if r.arm(id); r.machine.Status(id) == engine.Running {
			open[id] = span{r.machine.Now(), MarkOf(engine.Did(engine.Running))}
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
			t.Mark(t.Run, now, now, Ticked)
		case r.userActs && r.machine.Ticks() > 0:
			t.Mark(t.Run, now, now, Acted)
		}
		if entry.What != Happened || lane == nil {
			return
		}
		var next span
		switch entry.Kind {
		case engine.TimerFired:
			t.Mark(lane, now, now, Due)
			t.Mark(t.Run, now, now, Due)
			if r.machine.Status(entry.Node) == engine.Running || r.built.Spec(entry.Node).IsLeaf() {
				next = span{now, Unnoticed}
			}
		case engine.WasHalted:
			t.Mark(lane, now, now, MarkOf(engine.Halted))
		case engine.Returned:
			if t.Mark(lane, now, now, MarkOf(engine.Did(entry.Status))); entry.Status == engine.Running {
				next = span{now, MarkOf(engine.Did(engine.Running))}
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
				t.Mark(lane, timer.Due, timer.Due, Due)
			}
		}
		return false
	}
}
