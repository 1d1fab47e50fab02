package engine

import (
	"fmt"

	"bttui/engine/prose"
)

// mockState is one leaf's mock, and its place in it.
type mockState struct {
	mock *Mock
	mockPlace
}

type mockPlace struct {
	node      NodeID
	started   int32 // This counts the plays that have begun, up to one more than there are.
	ticksLeft int
	startedAt Time
	active    bool // A play is under way.
	acted     bool // Its script and its outputs are done.
}

// play returns the play that began last.
func (s *mockState) play() *Play { return &s.mock.Plays[min(int(s.started), len(s.mock.Plays))-1] }

// readyAt returns when the play under way can end, or 0 if it does not wait for the clock.
func (s *mockState) readyAt() Time {
	if !s.active || s.play().After == 0 {
		return 0
	}
	return s.startedAt.Add(s.play().After)
}

func (s *mockState) startNextPlay(now Time) {
	started := min(s.started, int32(len(s.mock.Plays))) + 1
	s.mockPlace = mockPlace{node: s.node, started: started, startedAt: now, active: true}
	s.ticksLeft = s.play().Ticks
}

func (s *mockState) describe() Insight {
	var insight Insight
	if plays := len(s.mock.Plays); plays > 1 {
		current := int(s.started)
		if !s.active {
			current++
		}
		insight.Fields = append(insight.Fields, Field{Name: "outcome", Value: fmt.Sprintf("%d of %d", min(current, plays), plays)})
	}
	if !s.active {
		return insight
	}
	insight.Fields = append(insight.Fields, Field{Name: "started", Value: s.startedAt.String()})
	if ready := s.readyAt(); ready > 0 {
		insight.From, insight.Until = s.startedAt, ready
		insight.Waits = "is ready with " + s.play().Status.String()
		insight.Fields = append(insight.Fields, Field{Name: "ready", Value: ready.String()})
	} else if s.play().Ticks > 0 && !s.acted {
		insight.Summary = prose.Count(s.ticksLeft+1, "tick") + " to go"
	}
	return insight
}

// Mock returns a leaf's mock, or nil.
func (m *Machine) Mock(id NodeID) *Mock {
	if n := m.node(id); n.mock != 0 {
		return mockStateOf(n).mock
	}
	return nil
}

// SetMock gives a leaf a mock, which starts from its first play at the next tick. nil gives the leaf
// back its own behaviour.
func (m *Machine) SetMock(id NodeID, mock *Mock) {
	n := m.node(id)
	if mock == nil && n.spec.Kind.Usual != nil && n.spec.Fault == "" {
		mock = n.spec.Kind.Usual(n.spec)
	}
	if mock == nil && n.mock == 0 {
		return
	}
	n.CancelTimer()
	state := mockState{mock: mock, mockPlace: mockPlace{node: id}}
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
	mockStateOf(n).active = false
	n.CancelTimer()
}

func tickMock(n *Node) Status {
	state := mockStateOf(n)
	if state.mock.Asks() {
		return askForResult(n)
	}
	if n.status != Running || !state.active {
		state.startNextPlay(n.Now())
	}
	play, ready := state.play(), state.readyAt()
	switch {
	case state.ticksLeft > 0:
		n.Because(mockCounts, nil, int64(n.machine.ticks)+int64(state.ticksLeft), 0)
		state.ticksLeft--
		return Running
	case ready > n.Now():
		n.Because(mockWaits, nil, int64(ready), 0)
		n.SetTimer(ready)
		return Running
	case state.mock.Rank == Usual:
		n.Because(mockAssumed, nil, 0, 0)
	case ready > 0:
		n.Because(mockReady, nil, int64(ready), 0)
	default:
		n.Because(mockSays, nil, 0, 0)
	}
	state.active = play.Status == Running
	if !state.acted {
		state.acted = true
		play.act(n)
	}
	return play.Status
}

// act writes what a play writes when it is ready.
func (p *Play) act(n *Node) {
	kind, board := n.spec.Kind, n.machine.board
	if kind.Finish != nil && p.Status.Done() {
		code := 0
		if p.Code != "" {
			code, _ = kind.CodeNumber(p.Code)
			n.Because(mockFailsWith, nil, int64(code), 0)
		}
		kind.Finish(n, p.Status, code)
	}
	for _, output := range p.With {
		n.write(n.spec.Binding(output.Port), n.Run(output.Value.Bind(board, n.spec.Scope)))
	}
	if p.Do != nil {
		n.Run(p.Do.Bind(board, n.spec.Scope))
	}
}

// askForResult is the tick of a mock that has no plays. It asks the oracle, or else the observer.
func askForResult(n *Node) Status {
	if oracle := n.machine.Oracle; oracle != nil {
		play := oracle(n.id)
		play.act(n)
		return play.Status
	}
	n.machine.exits++
	n.emit(Event{Kind: Asked, Status: n.status, Notable: true})
	answer := Play{Status: n.takeForced(Answered)}
	switch {
	case answer.Status != Idle:
		answer.act(n)
		return answer.Status
	case n.mock == 0 || !mockStateOf(n).mock.Asks(): // The answer was another mock.
		return n.tick(n)
	}
	n.Because(Unanswered, nil, 0, 0)
	return Success
}
