package engine

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"bttui/engine/prose"
	"bttui/engine/script"
)

// Mock is the behaviour that the user gave a leaf in place of its own. It never changes.
type Mock struct {
	// Plays are taken one for each run of the leaf; the last repeats. A mock with none asks.
	Plays []Play
	Rank  Rank
}

// Rank orders mocks by how deliberately they were given.
type Rank uint8

// The ranks.
const (
	Usual    Rank = iota // bttui's default for a leaf it has heard of
	Wildcard             // given to every leaf with no other mock
	Specific
)

// Play is how one run of a mocked leaf goes.
type Play struct {
	Status Status
	After  time.Duration // it returns RUNNING for this long first,
	Ticks  int           // or for this many ticks
	Code   string        // the name or number of the error code to fail with
	With   []PortValue
	Do     *script.Program
}

// PortValue is a value for a port.
type PortValue struct {
	Port  string
	Value *script.Program
}

// Asks reports whether the mock stops and asks the user.
func (m *Mock) Asks() bool { return len(m.Plays) == 0 }

// String returns the mock as a scenario spells it.
func (m *Mock) String() string {
	if m.Asks() {
		return "ask"
	}
	plays := make([]string, len(m.Plays))
	for i, play := range m.Plays {
		plays[i] = play.String()
	}
	return strings.Join(plays, ", ")
}

func (p Play) String() string {
	words := []string{p.Status.Word()}
	if p.After > 0 {
		words = append(words, "after", p.After.String())
	} else if p.Ticks > 0 {
		words = append(words, "after", prose.Count(p.Ticks, "tick"))
	}
	if p.Code != "" || len(p.With) > 0 {
		words = append(words, strings.TrimSpace("with "+p.Code))
	}
	for _, output := range p.With {
		words = append(words, output.String())
	}
	if p.Do != nil {
		words = append(words, "do", strconv.Quote(p.Do.Text))
	}
	return strings.Join(words, " ")
}

func (v PortValue) String() string {
	if strings.ContainsAny(v.Value.Text, " \t\n,#\"") {
		return v.Port + "=" + strconv.Quote(v.Value.Text)
	}
	return v.Port + "=" + v.Value.Text
}

// Shortest drops from plays what makes no difference: a mock repeats its last, and `running` has no end.
func Shortest(plays []Play) []Play {
	for i := range plays {
		if plays[i].Status == Running {
			plays[i].Ticks = 0
		}
	}
	same := func(a, b Play) bool {
		return a.Status == b.Status && a.After == b.After && a.Ticks == b.Ticks && a.Code == b.Code
	}
	for len(plays) > 1 && same(plays[len(plays)-1], plays[len(plays)-2]) {
		plays = plays[:len(plays)-1]
	}
	return plays
}

// CodeNumber returns the number of an error code given by name or number.
func (k *Kind) CodeNumber(code string) (int, bool) {
	if index := slices.IndexFunc(k.Codes, func(c Code) bool { return c.Name == code }); index >= 0 {
		return k.Codes[index].Number, true
	}
	number, err := strconv.ParseUint(code, 10, 16)
	return int(number), err == nil && len(k.Codes) > 0
}

// mockState is one leaf's mock, and its place in it.
type mockState struct {
	mock *Mock
	mockPlace
}

type mockPlace struct {
	node      NodeID
	started   int32 // how many plays, at most one more than there are
	ticksLeft int
	startedAt Time
	active    bool // a play is under way
	acted     bool // and its script and outputs are done
}

func (s *mockState) play() *Play { return &s.mock.Plays[min(int(s.started), len(s.mock.Plays))-1] }

// readyAt returns when the play under way can end, or 0 if it does not wait for the clock.
func (s *mockState) readyAt() Time {
	if !s.active || s.play().After == 0 {
		return 0
	}
	return s.startedAt.Add(s.play().After)
}

// Mock returns a leaf's mock, or nil.
func (m *Machine) Mock(id NodeID) *Mock {
	if n := m.node(id); n.mock != 0 {
		return m.mocks[n.mock-1].mock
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
	switch {
	case mock == nil:
		last := m.mocks[len(m.mocks)-1]
		m.mocks[n.mock-1], m.node(last.node).mock = last, n.mock
		m.mocks, n.mock = m.mocks[:len(m.mocks)-1], 0
	case n.mock == 0:
		m.mocks = append(m.mocks, mockState{mock, mockPlace{node: id}})
		n.mock = int32(len(m.mocks))
	default:
		m.mocks[n.mock-1] = mockState{mock, mockPlace{node: id}}
	}
	n.prepare()
}

// mockState must be called afresh after any event: the observer may have changed the mocks.
func (n *Node) mockState() *mockState { return &n.machine.mocks[n.mock-1] }

func (n *Node) abandonMock() {
	n.mockState().active = false
	n.CancelTimer()
}

func (n *Node) tickMock() Status {
	state := n.mockState()
	if state.mock.Asks() {
		return n.ask()
	}
	if n.status != Running || !state.active {
		started := min(state.started, int32(len(state.mock.Plays))) + 1
		state.mockPlace = mockPlace{node: n.id, started: started, startedAt: n.Now(), active: true}
		state.ticksLeft = state.play().Ticks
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
	acted := state.acted
	state.active, state.acted = play.Status == Running, true
	if !acted {
		n.act(play)
	}
	return play.Status
}

// act writes what a play writes when it is ready.
func (n *Node) act(play *Play) {
	kind, board := n.spec.Kind, n.machine.board
	if kind.Finish != nil && play.Status.Done() {
		code := 0
		if play.Code != "" {
			code, _ = kind.CodeNumber(play.Code)
			n.Because(mockFailsWith, nil, int64(code), 0)
		}
		kind.Finish(n, play.Status, code)
	}
	for _, output := range play.With {
		n.write(n.spec.Binding(output.Port), n.Run(output.Value.Bind(board, n.spec.Scope)))
	}
	if play.Do != nil {
		n.Run(play.Do.Bind(board, n.spec.Scope))
	}
}

func (n *Node) ask() Status {
	if oracle := n.machine.Oracle; oracle != nil {
		play := oracle(n.id)
		n.act(play)
		return play.Status
	}
	n.machine.exits++
	n.emit(Event{Kind: Asked, Status: n.status, Notable: true})
	answer := n.takeForced(Answered)
	switch {
	case answer != Idle:
		n.act(&Play{Status: answer})
		return answer
	case n.mock == 0 || !n.mockState().mock.Asks(): // answered with another mock
		return n.tick(n)
	}
	n.Because(Unanswered, nil, 0, 0)
	return Success
}

func (n *Node) describeMock() Insight {
	state := n.mockState()
	var insight Insight
	if plays := len(state.mock.Plays); plays > 1 {
		next := int(state.started) + 1
		if state.active {
			next--
		}
		insight.Fields = append(insight.Fields, Field{"outcome", fmt.Sprintf("%d of %d", min(next, plays), plays)})
	}
	if !state.active {
		return insight
	}
	insight.Fields = append(insight.Fields, Field{"started", state.startedAt.String()})
	if ready := state.readyAt(); ready > 0 {
		insight.From, insight.Until = state.startedAt, ready
		insight.Waits = "is ready with " + state.play().Status.String()
		insight.Fields = append(insight.Fields, Field{"ready", ready.String()})
	} else if state.play().Ticks > 0 && !state.acted {
		insight.Summary = prose.Count(state.ticksLeft+1, "tick") + " to go"
	}
	return insight
}
