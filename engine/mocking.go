package engine

import (
	"fmt"
	"iter"

	"bttui/engine/prose"
)

// mockState is one node's mock, and its place in it.
type mockState struct {
	mock *Mock
	mockPlace
}

type mockPlace struct {
	node      NodeID
	started   int32 // This counts the plays that have begun.
	againLeft int32 // The play that began last is to be taken this many times more.
	// The play under way can end after ticksLeft further ticks, and from the time ready on, which is 0 if it does not count.
	// mostTicksLeft and latest are the same for the end of a range, which only a search goes by.
	ticksLeft, mostTicksLeft int32

	active    bool // A play is under way.
	acted     bool // Its script and its outputs are done.
	displaces bool // The node is a branch whose own work is still under way; see stopOwnWork.

	startedAt, ready, latest Time
}

// play returns the play that began last.
func (s *mockState) play() *Play { return &s.mock.Plays[s.started-1] }

// readyAt returns when the play under way can end, or 0 if it does not wait for the clock.
func (s *mockState) readyAt() Time {
	if !s.active {
		return 0
	}
	return s.ready
}

func (s *mockState) startNextPlay(n *Node) {
	next := mockPlace{node: s.node, started: s.started, againLeft: max(s.againLeft-1, 0), startedAt: n.Now(), active: true}
	if plays := s.mock.Plays; s.againLeft == 0 && int(s.started) < len(plays) {
		next.againLeft = int32(plays[s.started].Again)
		next.started++
	}
	play := &s.mock.Plays[next.started-1]
	shortest := play.Shortest().fixed(n)
	next.ticksLeft, next.ready = shortest.endFrom(n.Now())
	next.mostTicksLeft, next.latest = next.ticksLeft, next.ready
	if play.Choice != nil {
		mostTicks, latest := play.Longest().fixed(n).endFrom(n.Now())
		next.mostTicksLeft = max(mostTicks, next.ticksLeft)
		next.latest = max(latest, next.ready)
	}
	s.mockPlace = next
}

// endFrom returns when a wait that has no factor is over, in the terms of a mockPlace.
func (w Wait) endFrom(start Time) (ticks int32, at Time) {
	if w.Time > 0 {
		at = start.Add(w.Time)
	}
	return int32(w.Ticks), at
}

// outcomeNumber returns which run of the list the latest or, before any, the first is, and how many the list has.
func (s *mockState) outcomeNumber() (at, of int) {
	for i, play := range s.mock.Plays {
		of += play.Again + 1
		if i < int(s.started) {
			at = of - int(s.againLeft)
		}
	}
	return max(at, 1), of
}

func (s *mockState) describe() Insight {
	var insight Insight
	if at, of := s.outcomeNumber(); of > 1 {
		insight.Fields = append(insight.Fields, Field{Name: "outcome", Value: fmt.Sprintf("%d of %d", at, of)})
	}
	if !s.active {
		return insight
	}
	insight.Fields = append(insight.Fields, Field{Name: "started", Value: s.startedAt.String()})
	if s.ready > 0 {
		insight.From, insight.Until = s.startedAt, s.ready
		insight.Waits = "is ready with " + s.play().Status.String()
		insight.Fields = append(insight.Fields, Field{Name: "ready", Value: s.ready.String()})
	} else if s.play().Ticks > 0 && !s.acted {
		insight.Summary = prose.Count(int(s.ticksLeft)+1, "tick") + " to go"
	}
	return insight
}

// Mock returns a node's mock, or nil.
func (m *Machine) Mock(id NodeID) *Mock {
	if n := m.node(id); n.mock != 0 {
		return mockStateOf(n).mock
	}
	return nil
}

// SetMock gives a leaf or a whole branch a mock, which starts from its first play at the next tick. nil gives the node
// back its own behaviour.
func (m *Machine) SetMock(id NodeID, mock *Mock) {
	n := m.node(id)
	if mock == nil && n.spec.Kind.Usual != nil && n.spec.Fault == "" {
		mock = n.spec.Kind.Usual(n.spec)
	}
	if mock == nil && n.mock == 0 {
		return
	}
	// A branch that gets its own behaviour back before its mock has taken over still needs its timer.
	if len(n.children) == 0 || n.mock != 0 && !mockStateOf(n).displaces {
		n.CancelTimer()
	}
	state := mockState{mock: mock, mockPlace: mockPlace{node: id}}
	if n.mock != 0 {
		state.displaces = mockStateOf(n).displaces
	} else {
		state.displaces = len(n.children) > 0 && (n.status == Running || m.InTick(id))
	}
	switch {
	case mock == nil:
		m.removeMock(n)
	case n.mock == 0:
		m.mocks = append(m.mocks, state)
		n.mock = int32(len(m.mocks))
	default:
		*mockStateOf(n) = state
	}
	n.prepare()
}

// removeMock moves the last of the mocks into the place of a node's.
func (m *Machine) removeMock(n *Node) {
	last := m.mocks[len(m.mocks)-1]
	*mockStateOf(n) = last
	m.node(last.node).mock = n.mock
	m.mocks = m.mocks[:len(m.mocks)-1]
	n.mock = 0
}

// mockStateOf must be called afresh after any event, since the observer may have changed the mocks.
func mockStateOf(n *Node) *mockState { return &n.machine.mocks[n.mock-1] }

// abandonMock ends the play that is under way without a result.
func abandonMock(n *Node) {
	stopOwnWork(n)
	mockStateOf(n).active = false
	n.CancelTimer()
}

// stopOwnWork halts what a branch was doing when a mock took its place, if that has not been done yet. It waits for the
// branch's next tick or halt, since a mock can be given while a tick is paused inside the branch.
func stopOwnWork(n *Node) {
	state := mockStateOf(n)
	if !state.displaces {
		return
	}
	state.displaces = false
	n.Because(mockTookOver, nil, 0, 0)
	if halt := n.spec.Kind.halt; halt != nil && n.spec.Fault == "" {
		halt(n)
	}
	n.CancelTimer()
	n.ResetChildren()
}

// Live yields the nodes that can be ticked, in the order of their uids: all but those below a mocked branch.
func (m *Machine) Live() iter.Seq[*Spec] {
	return func(yield func(*Spec) bool) {
		for id := Root; int(id) <= len(m.nodes); id++ {
			n := m.node(id)
			if !yield(n.spec) {
				return
			}
			if n.mock != 0 {
				id = n.spec.Last
			}
		}
	}
}

// IsEndpoint reports whether ticks go no further down than a node: it is a leaf, or a mock has taken its place.
func (m *Machine) IsEndpoint(id NodeID) bool {
	n := m.node(id)
	return n.mock != 0 || n.spec.IsLeaf()
}
