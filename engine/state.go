package engine

import (
	"bttui/engine/blackboard"
	"bttui/engine/value"
)

// State is everything about a machine that changes as it runs: statuses, node memory, mocks, timers,
// the blackboard, a pending wake-up and the clock. It never changes.
type State struct {
	clockState
	nodes   packed[savedNode]
	memory  packed[uint64]
	timers  packed[Timer]
	places  packed[mockPlace]
	mocks   pieces[*Mock]
	kept    pieces[value.Value]
	entries pieces[blackboard.Entry]
	keys    pieces[blackboard.Key]
}

// savedNode counts a recent tick back from the present, so that a node which does the same on every
// tick is saved the same.
type savedNode struct {
	cause Cause
	nodeState
	recent bool
}

// scratch is what Snapshot and Restore reuse from call to call.
type scratch struct {
	nodes  []savedNode
	places []mockPlace
	mocks  []*Mock
	bytes  []byte
}

// Snapshot copies the state, sharing memory with an earlier one, which may be the zero State. Take it
// between ticks.
func (m *Machine) Snapshot(earlier *State) State {
	s := &m.scratch
	s.nodes, s.places, s.mocks = s.nodes[:0], s.places[:0], s.mocks[:0]
	for _, n := range m.nodes {
		saved := savedNode{nodeState: n.nodeState, recent: n.lastTick != 0 && n.lastTick+HistoryLength > m.ticks}
		if saved.timer = 0; saved.recent { // Restore finds each timer's place again
			saved.lastTick -= m.ticks
		}
		if n.cause.Reason != 0 {
			saved.cause = n.cause
		}
		s.nodes = append(s.nodes, saved)
	}
	for _, state := range m.mocks {
		s.places, s.mocks = append(s.places, state.mockPlace), append(s.mocks, state.mock)
	}
	entries, keys := m.board.Contents()
	return State{
		m.clockState, pack(s.nodes, earlier.nodes, &s.bytes), pack(m.memory, earlier.memory, &s.bytes),
		pack(m.timers, earlier.timers, &s.bytes), pack(s.places, earlier.places, &s.bytes),
		cut(s.mocks, earlier.mocks), cut(m.kept, earlier.kept), cut(entries, earlier.entries), cut(keys, earlier.keys),
	}
}

// Restore returns the machine to a state of the same tree.
func (m *Machine) Restore(state *State) {
	s := &m.scratch
	m.clockState, m.beganAt = state.clockState, m.steps
	m.memory, m.kept = state.memory.unpackInto(m.memory), state.kept.joinInto(m.kept) // in place: the nodes point into them
	entries, keys := m.board.Contents()
	m.board.Replace(state.entries.joinInto(entries), state.keys.joinInto(keys[:0:0]))
	s.nodes, s.places, s.mocks = state.nodes.unpackInto(s.nodes), state.places.unpackInto(s.places), state.mocks.joinInto(s.mocks)
	m.mocks = m.mocks[:0]
	for i, place := range s.places {
		m.mocks = append(m.mocks, mockState{s.mocks[i], place})
	}
	for i, n := range m.nodes {
		saved := &s.nodes[i]
		n.nodeState, n.cause, n.seen = saved.nodeState, saved.cause, 0
		if saved.recent {
			n.lastTick += m.ticks
		}
		n.prepare()
	}
	m.timers = state.timers.unpackInto(m.timers)
	for place, timer := range m.timers {
		m.node(timer.Node).timer = int32(place + 1)
	}
}

// Now returns the time of the state.
func (s *State) Now() Time { return s.now }

// Ticks counts the ticks before the state.
func (s *State) Ticks() uint32 { return s.ticks }

// Entry returns a blackboard entry of the state. A slot that it lacks has an empty one.
func (s *State) Entry(slot blackboard.Slot) blackboard.Entry {
	if piece := int(slot) / pieceLength; piece < len(s.entries) && int(slot)%pieceLength < len(s.entries[piece]) {
		return s.entries[piece][slot%pieceLength]
	}
	return blackboard.Entry{}
}

// BytesBeyond estimates the memory that the state takes besides what it shares with an earlier one.
func (s *State) BytesBeyond(earlier *State) int {
	return s.nodes.bytesBeyond(earlier.nodes) + s.memory.bytesBeyond(earlier.memory) + s.kept.bytesBeyond(earlier.kept) +
		s.timers.bytesBeyond(earlier.timers) + s.mocks.bytesBeyond(earlier.mocks) + s.entries.bytesBeyond(earlier.entries) +
		s.keys.bytesBeyond(earlier.keys) + s.places.bytesBeyond(earlier.places)
}

// TakeOutcomes returns what each node has done since this was last called or a state was restored, by
// uid less one.
func (m *Machine) TakeOutcomes() []Outcomes {
	all := make([]Outcomes, len(m.nodes))
	for i, n := range m.nodes {
		all[i], n.seen = n.seen, 0
		if n.status == Running { // it may not be ticked, and still run
			n.seen = 1 << Running
		}
	}
	return all
}
