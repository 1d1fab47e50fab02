package robot

import (
	"time"

	"bttui/engine"
	"bttui/engine/timeline"
)

// Cursor is a moment of a recording, with every node's state at it.
type Cursor struct {
	*Recording
	Index int // how many transitions have happened
	Now   engine.Time
	Nodes []NodeState // by bttui's uid
}

// NewCursor stands before the first transition.
func NewCursor(r *Recording) *Cursor {
	return &Cursor{Recording: r, Nodes: make([]NodeState, len(r.end))}
}

// Seek goes to just after so many transitions.
func (c *Cursor) Seek(index int) {
	index = max(0, min(index, c.Len()))
	if block := min(index/c.blockLen, len(c.blocks)-1); index < c.Index || block*c.blockLen > c.Index {
		c.Index = block * c.blockLen
		copy(c.Nodes, c.blocks[block].nodes)
	}
	for c.Now = 0; c.Index < index; c.Index++ {
		t := c.At(c.Index)
		c.Nodes[t.Node].apply(c.Index, t)
	}
	if index > 0 {
		c.Now = c.At(index - 1).Time
	}
}

// SeekTime goes to the last moment at a time.
func (c *Cursor) SeekTime(at engine.Time) {
	at = max(0, min(at, c.End()))
	c.Seek(c.IndexAt(at))
	c.Now = at
}

// Wanted is, for some nodes, the outcomes to look for.
type Wanted map[engine.NodeID]engine.Outcomes

// AnyOutcome is all that a transition can show, but a reset.
const AnyOutcome = ^engine.Outcomes(1 << engine.Unticked)

// Find returns the index of the first wanted transition from one on, going either way, or -1.
func (r *Recording) Find(wanted Wanted, from, direction int) int {
	byNode := make([]engine.Outcomes, len(r.end))
	for node, outcomes := range wanted {
		byNode[node] = outcomes
	}
	for i := from; i >= 0 && i < r.Len(); {
		number, holds := i/r.blockLen, false
		for node, outcomes := range wanted {
			holds = holds || r.blocks[number].did[node]&outcomes != 0
		}
		first, last := number*r.blockLen, min((number+1)*r.blockLen, r.Len())-1
		for ; holds && first <= i && i <= last; i += direction {
			if t := r.At(i); byNode[t.Node].Has(t.Outcome()) {
				return i
			}
		}
		if i = last + 1; direction < 0 {
			i = first - 1
		}
	}
	return -1
}

// quiet is a pause that is taken to lie between two ticks.
const quiet = time.Millisecond

// Burst returns the indexes from and up to which transitions follow each other and the one at an index with no
// pause. That is likely to be one tick.
func (r *Recording) Burst(index int) (from, to int) {
	const longest = 100_000
	joined := func(i int) bool { return i > 0 && i < r.Len() && r.At(i).Time.Sub(r.At(i-1).Time) < quiet }
	for from = index; joined(from) && index-from < longest; {
		from--
	}
	for to = index + 1; joined(to) && to-index < longest; {
		to++
	}
	return from, to
}

// Timeline draws the lanes of some nodes. The run's own lane has a mark where anything happened.
func (r *Recording) Timeline(window timeline.Window, nodes []engine.NodeID) *timeline.Timeline {
	const mostScanned = 600_000
	t := timeline.New(window, nodes)
	lanes, since := make([][]timeline.Marks, len(r.end)), make([]engine.Time, len(r.end))
	end := min(window.Start(window.Columns)-1, r.End())
	c := NewCursor(r)
	c.Seek(r.IndexAt(window.From - 1))
	for _, id := range nodes {
		lanes[id] = t.Lanes[id]
	}
	running, last := timeline.MarkOf(engine.Did(engine.Running)), r.IndexAt(end)
	spread := min(last-c.Index, window.Columns*r.blockLen) > mostScanned
	for i := c.Index; i < last; {
		at := r.At(i)
		if number := i / r.blockLen; i%r.blockLen == 0 && i+r.blockLen < last {
			until := r.At(i + r.blockLen - 1).Time
			if whole := t.Column(at.Time) == t.Column(until); whole || spread {
				t.Coarse = t.Coarse || t.Column(until)-t.Column(at.Time) > 1
				t.Mark(t.Run, at.Time, until, timeline.Ticked)
				for _, id := range nodes {
					if c.Nodes[id].Status == engine.Running {
						t.Mark(lanes[id], since[id], at.Time, running)
					}
					t.Mark(lanes[id], at.Time, until, timeline.Marks(r.blocks[number].did[id]&AnyOutcome))
					if before := c.Nodes[id].Status; before == engine.Running && r.blocks[number].did[id] == 0 {
						t.Mark(lanes[id], at.Time, until, running)
					}
					c.Nodes[id].Status, since[id] = r.blocks[number+1].nodes[id].Status, until
				}
				i += r.blockLen
				continue
			}
		}
		column := t.Column(at.Time)
		t.Run[column], t.Latest[column] = timeline.Ticked, at.Time
		if lane := lanes[at.Node]; lane != nil {
			if at.From == engine.Running {
				t.Mark(lane, since[at.Node], at.Time, running)
			}
			lane[column] |= timeline.Marks(engine.OutcomesOf(at.Outcome()) & AnyOutcome)
			c.Nodes[at.Node].Status, since[at.Node] = at.To, at.Time
		}
		i++
	}
	for _, id := range nodes {
		if c.Nodes[id].Status == engine.Running && end >= window.From {
			t.Mark(lanes[id], since[id], end, running)
		}
	}
	for _, gap := range r.Gaps {
		t.Mark(t.Run, gap.Time, gap.Time, timeline.Lost)
	}
	return t
}
