// Package timeline is what happened to some nodes over a stretch of time, in columns. The simulator and a
// robot's recording both fill one, and the screen draws it.
package timeline

import (
	"time"

	"bttui/engine"
)

// Marks is what happened to a node, or to the run, in one column of a timeline.
type Marks uint16

// The marks that are not outcomes; see MarkOf for those.
const (
	Due       Marks = 1 << (iota + 8) // A deadline or a wait ended.
	Unnoticed                         // It has ended, and no tick has seen that yet.
	Ticked
	Acted // The user did something.
	Lost  // A robot's transitions are missing.
)

// MarkOf returns the mark of an outcome.
func MarkOf(outcome engine.Outcome) Marks { return 1 << outcome }

// Window is a stretch of time in columns.
type Window struct {
	From    engine.Time
	Step    time.Duration // the width of a column
	Columns int
}

// Column returns the column of a time. That is -1 before the window, and Columns after it.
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

// New returns one with empty lanes.
func New(window Window, nodes []engine.NodeID) *Timeline {
	t := &Timeline{
		Window: window,
		Lanes:  map[engine.NodeID][]Marks{},
		Run:    make([]Marks, window.Columns),
		Latest: make([]engine.Time, window.Columns),
	}
	for _, id := range nodes {
		t.Lanes[id] = make([]Marks, window.Columns)
	}
	return t
}

// Mark adds marks to a lane, from one time to another.
func (t *Timeline) Mark(lane []Marks, from, to engine.Time, marks Marks) {
	first := max(t.Column(from), 0)
	last := min(t.Column(to), t.Columns-1)
	for column := first; column <= last; column++ {
		lane[column] |= marks
	}
}
