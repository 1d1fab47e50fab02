package engine

import (
	"slices"

	"bttui/engine/blackboard"
	"bttui/engine/value"
)

// State is everything about a machine that changes as it runs: statuses, node memory, mocks, timers,
// the blackboard, a pending wake-up and the clock. It shares nothing with the machine it came from.
type State struct {
	clockState
	nodes  []nodeState
	memory []uint64
	kept   []value.Value
	timers []Timer
	mocks  []mockState
	board  *blackboard.Board
}

// Snapshot copies the state. Take it between ticks.
func (m *Machine) Snapshot() State {
	nodes := make([]nodeState, len(m.nodes))
	for i, n := range m.nodes {
		nodes[i] = n.nodeState
	}
	return State{
		clockState: m.clockState,
		nodes:      nodes,
		memory:     slices.Clone(m.memory),
		kept:       slices.Clone(m.kept),
		timers:     append([]Timer(nil), m.timers...),
		mocks:      append([]mockState(nil), m.mocks...),
		board:      m.board.Clone(),
	}
}

// Restore returns the machine to a state of the same tree. The state can be used again.
func (m *Machine) Restore(state State) {
	m.clockState = state.clockState
	copy(m.memory, state.memory)
	copy(m.kept, state.kept)
	m.timers = append(m.timers[:0], state.timers...)
	m.mocks = append(m.mocks[:0], state.mocks...)
	m.useBoard(state.board.Clone())
	for i, n := range m.nodes {
		n.nodeState, n.cause = state.nodes[i], Cause{}
		n.prepare()
	}
}
