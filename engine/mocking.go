package engine

import (
	"fmt"

	"bttui/engine/prose"
	"bttui/engine/value"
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
	if begin := n.spec.Kind.Client.Begin; begin != nil && n.status != Running {
		if decided := begin(n); decided != Idle {
			return decided
		}
	}
	return playMock(n)
}

// playMock is the part of a mocked leaf's tick that stands for the outside world.
func playMock(n *Node) Status {
	state := mockStateOf(n)
	if state.mock.Asks() {
		return askForResult(n)
	}
	if n.status != Running || !state.active {
		state.reassume(n)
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
	if state.acted {
		return play.Status
	}
	state.acted = true
	return play.act(n)
}

// act writes what a play writes when it is ready, and returns the leaf's result.
func (p *Play) act(n *Node) Status {
	kind, board := n.spec.Kind, n.machine.board
	result := p.Status
	if kind.Finish != nil && p.Status.Done() {
		code := 0
		if p.Code != "" {
			code, _ = kind.CodeNumber(p.Code)
			n.Because(mockFailsWith, nil, int64(code), 0)
		}
		kind.Finish(n, p.Status, code)
		if kind.Client.Result != nil {
			result = kind.Client.Result(n, p.Status, code)
		}
	}
	for _, output := range p.With {
		writeAsPortType(n, n.spec.Binding(output.Port), n.Run(output.Value.Bind(board, n.spec.Scope)))
	}
	if p.Do != nil {
		n.Run(p.Do.Bind(board, n.spec.Scope))
	}
	return result
}

// writeAsPortType writes a mock's output as the leaf's C++ would, in the type of its port. Where no model gives
// that, it is the type that the key already has.
func writeAsPortType(n *Node, binding *Binding, v value.Value) {
	if binding == nil || binding.Key == "" {
		return
	}
	want := binding.Port.Type
	if declared := n.machine.board.Entry(binding.Ref.Slot).Declared; want == value.Any && declared.IsNumber() {
		want = declared
	}
	if want == value.String && v.Type().IsNumber() {
		v = value.Text(v.String())
	}
	if converted, err := v.To(want); err == nil { // Otherwise the write itself says what is wrong.
		v = converted
	}
	n.write(binding, v)
}

// askForResult is the tick of a mock that has no plays. It asks the oracle, or else the observer.
func askForResult(n *Node) Status {
	if oracle := n.machine.Oracle; oracle != nil {
		return oracle(n.id).act(n)
	}
	n.machine.exits++
	n.emit(Event{Kind: Asked, Status: n.status, Notable: true})
	answer := Play{Status: n.takeForced(Answered)}
	switch {
	case answer.Status != Idle:
		return answer.act(n)
	case n.mock == 0: // The answer was to take the mock away.
		return n.tick(n)
	case !mockStateOf(n).mock.Asks(): // The answer was another mock.
		return playMock(n)
	}
	n.Because(Unanswered, nil, 0, 0)
	return Success
}
