package robot

import "bttui/engine"

// Cursor is a moment of a recording, with every node's state at it. It stays where it is as the recording grows.
type Cursor struct {
	Recording *Recording
	Index     int // how many transitions have happened
	Now       engine.Time
	Nodes     []NodeState // by NodeID
}

// NewCursor returns one that stands before the first transition.
func NewCursor(r *Recording) *Cursor {
	return &Cursor{Recording: r, Nodes: make([]NodeState, len(r.totals))}
}

// Seek goes to just after so many transitions, or as near as there is.
func (c *Cursor) Seek(index int) {
	r := c.Recording
	index = max(0, min(index, r.Len()))
	block := min(index/r.blockLen, len(r.blocks)-1)
	blockStart := block * r.blockLen
	if index < c.Index || blockStart > c.Index {
		c.Index = blockStart
		copy(c.Nodes, r.blocks[block].before)
	}
	for ; c.Index < index; c.Index++ {
		t := r.At(c.Index)
		c.Nodes[t.Node].apply(c.Index, t, t.Outcome())
	}
	c.Now = 0
	if index > 0 {
		c.Now = r.At(index - 1).Time
	}
}

// SeekTime goes to the last moment at a time, or as near as there is.
func (c *Cursor) SeekTime(at engine.Time) {
	at = max(0, min(at, c.Recording.End()))
	c.Seek(c.Recording.IndexAt(at))
	c.Now = at
}
