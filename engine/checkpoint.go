package engine

import (
	"slices"

	"bttui/engine/blackboard"
	"bttui/engine/value"
)

// Checkpoint is a plain copy of a machine's state. It is larger than a State and much quicker to go back to, which suits
// a search that tries many ticks from one place. The zero Checkpoint is ready, and can be filled again and again.
type Checkpoint struct {
	clockState
	nodes   []nodeState
	memory  []uint64
	kept    []value.Value
	timers  []Timer
	mocks   []mockState
	entries []blackboard.Entry
	keys    []blackboard.Key
}

// Save fills a checkpoint. Call it between ticks.
func (m *Machine) Save(c *Checkpoint) {
	c.clockState = m.clockState
	nodes := withLength(c.nodes, len(m.nodes))
	for i, n := range m.nodes {
		nodes[i] = n.nodeState
	}
	c.nodes = nodes
	entries, keys := m.board.Contents()
	c.memory = append(c.memory[:0], m.memory...)
	c.kept = append(c.kept[:0], m.kept...)
	c.timers = append(c.timers[:0], m.timers...)
	c.mocks = append(c.mocks[:0], m.mocks...)
	c.entries = append(c.entries[:0], entries...)
	c.keys = append(c.keys[:0], keys...)
}

// ForgetCauses drops the reasons that the nodes last gave. They decide nothing, and a State is smaller without them.
func (m *Machine) ForgetCauses() {
	for _, n := range m.nodes {
		n.cause.Reason = 0
	}
}

// Revert returns the machine to a checkpoint of its own. The causes that its nodes last gave are not brought back.
func (m *Machine) Revert(c *Checkpoint) {
	m.clockState = c.clockState
	m.beganAt = m.steps
	saved := c.nodes[:len(m.nodes)]
	for i, n := range m.nodes {
		if n.takeState(&saved[i]) {
			n.prepare()
		}
	}
	copy(m.memory, c.memory)
	copy(m.kept, c.kept)
	m.timers = append(m.timers[:0], c.timers...)
	m.mocks = append(m.mocks[:0], c.mocks...)
	entries, keys := m.board.Contents()
	if slices.Equal(keys, c.keys) {
		copy(entries, c.entries)
	} else {
		m.board.Replace(append(entries[:0], c.entries...), c.keys)
	}
}
