package engine

import (
	"unsafe"

	"bttui/engine/blackboard"
	"bttui/engine/dialect"
	"bttui/engine/value"
)

// State is everything about a machine that changes as it runs: statuses, node memory, mocks, timers,
// the blackboard, a pending wake-up and the clock. It never changes.
type State struct {
	clockState
	toldOf  dialect.QuirkSet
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
	keys   []blackboard.Key
	bytes  []byte
}

// Snapshot copies the state, sharing memory with an earlier one, which may be the zero State. Take it
// between ticks.
func (m *Machine) Snapshot(earlier *State) State {
	s := &m.scratch
	s.nodes = withLength(s.nodes, len(m.nodes))
	clear(s.nodes)
	for i, n := range m.nodes {
		saved := &s.nodes[i]
		saved.nodeState = n.nodeState
		saved.timer = 0 // Restore finds each timer's place again.
		saved.recent = n.lastTick != 0 && n.lastTick+HistoryLength > m.ticks
		if saved.recent {
			saved.lastTick -= m.ticks
		}
		if n.cause.Reason != 0 {
			saved.cause = n.cause
		}
	}
	s.places = withLength(s.places, len(m.mocks))
	s.mocks = withLength(s.mocks, len(m.mocks))
	for i := range m.mocks {
		s.places[i] = m.mocks[i].mockPlace
		s.mocks[i] = m.mocks[i].mock
	}
	entries, keys := m.board.Contents()
	return State{
		clockState: m.clockState,
		toldOf:     m.toldOf,
		nodes:      pack(s.nodes, earlier.nodes, &s.bytes),
		memory:     pack(m.memory, earlier.memory, &s.bytes),
		timers:     pack(m.timers, earlier.timers, &s.bytes),
		places:     pack(s.places, earlier.places, &s.bytes),
		mocks:      cut(s.mocks, earlier.mocks),
		kept:       cut(m.kept, earlier.kept),
		entries:    cut(entries, earlier.entries),
		keys:       cut(keys, earlier.keys),
	}
}

// Restore returns the machine to a state of the same tree.
func (m *Machine) Restore(state *State) {
	m.clockState = state.clockState
	m.beganAt = m.steps
	m.toldOf = state.toldOf

	// These two are filled in place, because the nodes point into them.
	m.memory = state.memory.unpackInto(m.memory)
	m.kept = state.kept.joinInto(m.kept)

	entries, _ := m.board.Contents()
	s := &m.scratch
	s.keys = state.keys.joinInto(s.keys)
	m.board.Replace(state.entries.joinInto(entries), s.keys)

	s.places = state.places.unpackInto(s.places)
	s.mocks = state.mocks.joinInto(s.mocks)
	m.mocks = withLength(m.mocks, len(s.places))
	for i := range m.mocks {
		m.mocks[i].mock = s.mocks[i]
		m.mocks[i].mockPlace = s.places[i]
	}

	s.nodes = state.nodes.unpackInto(s.nodes)
	for i, n := range m.nodes {
		saved := &s.nodes[i]
		// An opaque mock may have taken the place of the node's usual one, which its own state does not show.
		if n.takeState(&saved.nodeState) || n.scripts != nil && n.isOpaque() {
			n.prepare()
		}
		n.cause = saved.cause
		n.seen = 0
		if saved.recent {
			n.lastTick += m.ticks
		}
	}

	m.timers = state.timers.unpackInto(m.timers)
	for place, timer := range m.timers {
		m.node(timer.Node).timer = int32(place + 1)
	}
}

// takeState puts a node in a saved state, and reports whether it must then be prepared again.
func (n *Node) takeState(saved *nodeState) (changesCode bool) {
	changesCode = n.forced != saved.forced || n.mock != saved.mock
	n.nodeState = *saved
	n.repeatable = nothingRepeatable
	return changesCode
}

// Now returns the time of the state.
func (s *State) Now() Time { return s.now }

// Ticks counts the ticks before the state.
func (s *State) Ticks() uint32 { return s.ticks }

// Entry returns a blackboard entry of the state. A slot that it lacks has an empty one.
func (s *State) Entry(slot blackboard.Slot) blackboard.Entry {
	piece, place := int(slot)/pieceLength, int(slot)%pieceLength
	if piece < len(s.entries) && place < len(s.entries[piece]) {
		return s.entries[piece][place]
	}
	return blackboard.Entry{}
}

// BytesBeyond estimates the memory that the state takes besides what it shares with an earlier one.
func (s *State) BytesBeyond(earlier *State) int {
	return s.nodes.bytesBeyond(earlier.nodes) + s.memory.bytesBeyond(earlier.memory) + s.kept.bytesBeyond(earlier.kept) +
		s.timers.bytesBeyond(earlier.timers) + s.mocks.bytesBeyond(earlier.mocks) + s.entries.bytesBeyond(earlier.entries) +
		s.keys.bytesBeyond(earlier.keys) + s.places.bytesBeyond(earlier.places) + s.textBytesBeyond(earlier)
}

// textBytesBeyond counts the texts on the blackboard that do not begin in the same memory as they did earlier.
func (s *State) textBytesBeyond(earlier *State) (bytes int) {
	for i, piece := range s.entries {
		if i < len(earlier.entries) && &piece[0] == &earlier.entries[i][0] {
			continue
		}
		for place, entry := range piece {
			if entry.Value.Type() != value.String {
				continue
			}
			text, before := entry.Value.Text(), earlier.Entry(blackboard.Slot(i*pieceLength+place)).Value
			if before.Type() != value.String || unsafe.StringData(text) != unsafe.StringData(before.Text()) {
				bytes += len(text)
			}
		}
	}
	return bytes
}
