package robot

import (
	"bttui/engine"
	"bttui/engine/timeline"
)

// Revision changes whenever a timeline of a recording could. Compare two with ==.
type Revision struct {
	recording   *Recording
	end         engine.Time
	transitions int
	gaps        int
}

// Revision returns the present one.
func (r *Recording) Revision() Revision {
	return Revision{recording: r, end: r.End(), transitions: r.Len(), gaps: len(r.Gaps)}
}

// mostScanned bounds the transitions that one timeline reads singly, so that drawing it fits into a frame.
const mostScanned = 600_000

// Timeline draws the lanes of some nodes. The run's own lane has a mark where anything happened. It takes
// milliseconds however long the window is, at the price of a Coarse result for the longest.
func (r *Recording) Timeline(window timeline.Window, nodes []engine.NodeID) *timeline.Timeline {
	start := NewCursor(r)
	start.Seek(r.IndexAt(window.From - 1))
	d := newLaneDrawer(window, nodes, start.Nodes)

	end := min(window.Start(window.Columns)-1, r.End())
	limit := r.IndexAt(end)
	tooLong := min(limit-start.Index, window.Columns*r.blockLen) > mostScanned
	for i := start.Index; i < limit; {
		t := r.At(i)
		if i%r.blockLen == 0 && i+r.blockLen < limit {
			until := r.At(i + r.blockLen - 1).Time
			if tooLong || window.Column(t.Time) == window.Column(until) {
				block := i / r.blockLen
				d.drawBlock(t.Time, until, r.blocks[block].outcomes, r.blocks[block+1].before)
				i += r.blockLen
				continue
			}
		}
		d.drawTransition(t)
		i++
	}
	if end >= window.From {
		d.drawRunningUntil(end)
	}
	for _, gap := range r.Gaps {
		d.drawn.Mark(d.drawn.Run, gap.Time, gap.Time, timeline.Lost)
	}
	return d.drawn
}

// laneDrawer fills a timeline from left to right.
type laneDrawer struct {
	drawn *timeline.Timeline
	nodes []engine.NodeID
	lanes []lane // by NodeID
}

// lane is one node's part of a timeline that is being drawn.
type lane struct {
	marks   []timeline.Marks // nil if the node is not shown
	running bool
	since   engine.Time // where the drawing of it has got to
}

var runningMark = timeline.MarkOf(engine.Did(engine.Running))

func newLaneDrawer(window timeline.Window, nodes []engine.NodeID, states []NodeState) *laneDrawer {
	d := &laneDrawer{drawn: timeline.New(window, nodes), nodes: nodes, lanes: make([]lane, len(states))}
	for _, id := range nodes {
		d.lanes[id] = lane{marks: d.drawn.Lanes[id], running: states[id].Status == engine.Running}
	}
	return d
}

func (d *laneDrawer) drawTransition(t Transition) {
	column := d.drawn.Column(t.Time)
	d.drawn.Run[column] = timeline.Ticked
	d.drawn.Latest[column] = t.Time
	lane := &d.lanes[t.Node]
	if lane.marks == nil {
		return
	}
	if lane.running {
		d.drawn.Mark(lane.marks, lane.since, t.Time, runningMark)
	}
	lane.marks[column] |= timeline.Marks(engine.OutcomesOf(t.Outcome()) & AnyOutcome)
	lane.running = t.To == engine.Running
	lane.since = t.Time
}

// drawBlock spreads all that each node did in a block over the block's whole time.
func (d *laneDrawer) drawBlock(from, until engine.Time, outcomes []engine.Outcomes, after []NodeState) {
	if d.drawn.Column(until)-d.drawn.Column(from) > 1 {
		d.drawn.Coarse = true
	}
	d.drawn.Mark(d.drawn.Run, from, until, timeline.Ticked)
	d.drawRunningUntil(from)
	for _, id := range d.nodes {
		lane := &d.lanes[id]
		marks := timeline.Marks(outcomes[id] & AnyOutcome)
		if lane.running && outcomes[id] == 0 {
			marks = runningMark
		}
		d.drawn.Mark(lane.marks, from, until, marks)
		lane.running = after[id].Status == engine.Running
		lane.since = until
	}
}

// drawRunningUntil extends the bar of each node that is running.
func (d *laneDrawer) drawRunningUntil(end engine.Time) {
	for _, id := range d.nodes {
		if lane := &d.lanes[id]; lane.running {
			d.drawn.Mark(lane.marks, lane.since, end, runningMark)
		}
	}
}
