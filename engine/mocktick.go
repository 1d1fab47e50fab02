package engine

import (
	"bttui/engine/script"
	"bttui/engine/value"
)

// Oracle makes the choices that mocks leave open. A search is one.
type Oracle interface {
	// Answer says what a node whose mock asks does in this tick.
	Answer(node NodeID) *Play
	// Choose picks one of the statuses that a play allows in this tick. It is asked on every tick of a mock that IsOpen.
	Choose(node NodeID, play *Play, allowed Outcomes) Status
}

func tickMock(n *Node) Status {
	stopOwnWork(n)
	if begin := n.spec.Kind.Client.Begin; begin != nil && n.status != Running && !n.isOpaque() {
		if decided := begin(n); decided != Idle {
			return decided
		}
	}
	return playMock(n)
}

// playMock is the part of a mocked node's tick that stands for the outside world.
func playMock(n *Node) Status {
	state := mockStateOf(n)
	if state.mock.Asks() {
		return askForResult(n)
	}
	if n.status != Running || !state.active {
		state.reassume(n)
		state.startNextPlay(n)
	}
	if n.machine.Oracle != nil && state.mock.IsOpen() {
		return playChoice(n, state)
	}
	play, ready := state.play(), state.readyAt()
	result := play.Status
	switch {
	case state.ticksLeft > 0:
		n.Because(mockCounts, nil, int64(n.machine.ticks)+int64(state.ticksLeft), 0)
		state.ticksLeft--
		state.mostTicksLeft--
		return Running
	case ready > n.Now():
		reason := mockWaits
		if state.mock.Rank == Usual {
			reason = mockAssumedToWait
		}
		n.Because(reason, nil, int64(ready), 0)
		n.SetTimer(ready)
		return Running
	case play.When != nil:
		result = n.judge(play.When)
	case state.mock.Rank == Usual:
		n.Because(mockAssumed, nil, 0, 0)
	case ready > 0:
		n.Because(mockReady, nil, int64(ready), 0)
	default:
		n.Because(mockSays, nil, 0, 0)
	}
	return state.end(n, result)
}

// judge returns the result of a mock that goes by a condition.
func (n *Node) judge(condition *script.Program) Status {
	holds, err := n.evaluate(condition).Bool()
	if err != nil {
		n.Raise("the condition of its mock, %s: %w", condition.Text, err)
	}
	if holds {
		n.Because(mockHolds, nil, 0, 0)
		return Success
	}
	n.Because(mockDoesNotHold, nil, 0, 0)
	return Failure
}

// playChoice is a tick of a play under a search. Choosing on each tick whether to end now comes to the same as choosing
// a wait at the start, and keeps the states few.
func playChoice(n *Node, state *mockState) Status {
	play, now := state.play(), n.Now()
	mayEnd := state.ticksLeft == 0 && state.ready <= now
	mustEnd := state.mostTicksLeft == 0 && state.latest <= now
	isAny := play.Choice != nil && play.Choice.Any
	allowed := play.Results()
	switch {
	case isAny && !n.spec.Kind.MayRun():
		allowed = Finishes
	case state.acted || !mayEnd:
		allowed = Runs
	case !mustEnd:
		allowed |= Runs
	}
	result := n.machine.Oracle.Choose(n.id, play, allowed)
	n.Because(mockSays, nil, 0, 0)
	if result != Running {
		n.CancelTimer()
		return state.end(n, result)
	}
	state.acted = mustEnd && !isAny // It has chosen never to end.
	state.ticksLeft = max(state.ticksLeft-1, 0)
	state.mostTicksLeft = max(state.mostTicksLeft-1, 0)
	if mayEnd {
		n.SetTimer(state.latest)
	} else {
		n.SetTimer(state.ready)
	}
	return Running
}

// end gives the play under way its result. One that is RUNNING for ever acts only the first time, and in an open mock
// not at all, so that a search and a plain run agree.
func (s *mockState) end(n *Node, result Status) Status {
	s.active = result == Running
	if s.acted || result == Running && s.mock.IsOpen() {
		return result
	}
	s.acted = true
	return s.play().act(n, result)
}

// act writes what a play writes when it is ready with an answer, and returns the node's result.
func (p *Play) act(n *Node, answer Status) Status {
	kind := n.spec.Kind
	result := answer
	if kind.Finish != nil && answer.Done() && !n.isOpaque() {
		code := 0
		if p.Code != "" && answer == Failure {
			code, _ = kind.CodeNumber(p.Code)
			n.Because(mockFailsWith, nil, int64(code), 0)
		}
		kind.Finish(n, answer, code)
		if kind.Client.Result != nil {
			result = kind.Client.Result(n, answer, code)
		}
	}
	for _, output := range p.With {
		writeAsPortType(n, n.spec.Binding(output.Port), n.evaluate(output.Value))
	}
	if p.Do != nil {
		n.Run(p.Do.Bind(n.machine.board, n.spec.Scope))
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
		answer := oracle.Answer(n.id)
		return answer.act(n, answer.Status)
	}
	n.machine.exits++
	n.emit(Event{Kind: Asked, Status: n.status, Notable: true})
	answer := Play{Status: n.takeForced(Answered)}
	switch {
	case answer.Status != Idle:
		return answer.act(n, answer.Status)
	case n.mock == 0: // The answer was to take the mock away.
		return n.tick(n)
	case !mockStateOf(n).mock.Asks(): // The answer was another mock.
		return playMock(n)
	}
	n.Because(Unanswered, nil, 0, 0)
	return Success
}
