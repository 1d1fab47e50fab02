package replay

import (
	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/inspect"
	"bttui/engine/scenario"
)

// playInstant plays an input that neither ticks nor moves the clock.
func playInstant(r *Run, in *Input) inputProgress {
	after := r.Moment()
	after.Inputs++
	if r.unit.goal.Limit.Before(after) {
		return blocked
	}
	r.state.instants++
	r.unit.inInput = true
	if !performOrSchedule(r, in) {
		r.history.ineffective[r.state.current.index] = true
	}
	r.unit.inInput = false
	return completed
}

// performOrSchedule reports whether there was anything to do.
func performOrSchedule(r *Run, in *Input) bool {
	if in.IsOrphanIn(r.Tree()) {
		return false
	}
	if at, scheduled := in.Command.(scenario.At); scheduled && at.Time > r.machine.Now() {
		r.state.agenda.add(*in)
		return true
	}
	return perform(r, in)
}

// perform does an instant input, and reports whether it could.
func perform(r *Run, in *Input) bool {
	m := r.machine
	node := in.NodeIn(r.Tree())
	r.setDetail(false)
	if scenario.Has(in.Action(), scenario.Inspects) {
		r.report(Inspect(m, in))
		return true
	}
	// The machine's own events tell of the first three.
	switch command := in.Action().(type) {
	case scenario.Set:
		slot, stored, err := inspect.EvaluateSet(m, command, node)
		if err != nil {
			r.report(entryFor(in, 0, Refused{Line: in.ForPeople(), Err: err}))
			return false
		}
		// The user stands for the robot's own code, which gives its keys a type.
		if entry := m.Board().Entry(slot); !entry.Exists {
			entry.Holder = blackboard.Presumed
		}
		m.Board().Store(slot, stored)
		return true
	case scenario.Unset:
		if ref, found := m.Board().Find(inspect.KeyIn(r.Tree(), node, command.Key)); found {
			m.Board().Unset(ref.Slot)
		}
		return true
	case scenario.Halt:
		halt(r, node)
		return true
	case scenario.Mock:
		setMock(r, in, command.Mock)
	case scenario.Force:
		m.Force(node, command.Status)
	case scenario.Invariant:
		addInvariant(r, in)
	case scenario.Period:
		r.state.host.Period = command.Period
		r.state.host.ticking = command.Ticking
	case scenario.Loop:
		r.state.host.Loops = command.On
	default: // `like` and `ros` went into the building of the tree.
	}
	if in.Origin != FromSetUp {
		r.record(node, Configured{Line: in.ForPeople()})
	}
	return true
}

// halt halts one node or, if that is 0, the tree.
func halt(r *Run, node engine.NodeID) {
	if target := max(node, engine.Root); r.machine.Status(target) != engine.Running {
		r.record(target, NothingToHalt{})
	}
	var err error
	if node == 0 {
		err = r.machine.Halt()
		r.state.host.phase = stopped
		r.state.host.Result = engine.Idle
	} else {
		err = r.machine.HaltNode(node)
	}
	// A scheduled halt must not hide the error of a timer at the same instant.
	if err != nil || !r.unit.Faulted {
		r.noteError(err)
	}
	checkInvariants(r, betweenTicks)
}

func setMock(r *Run, in *Input, mock *engine.Mock) {
	m := r.machine
	if mock != nil && mock.Asks() {
		r.state.mocksAsk = true
	}
	wildcard := in.Node.Text == scenario.Wildcard
	candidates := in.NodesIn(m.Tree())
	if wildcard {
		candidates = r.history.uncertain
	}
	for _, id := range candidates {
		current := m.Mock(id)
		outranked := wildcard && current != nil && current.Rank == engine.Specific
		if m.Tree().Spec(id).IsLeaf() && !outranked {
			m.SetMock(id, mock)
		}
	}
}

// Inspect answers an input that only shows or checks something. The entry has no time and no tick yet.
func Inspect(m *engine.Machine, in *Input) LogEntry {
	switch command := in.Action().(type) {
	case scenario.Say:
		return entryFor(in, 0, Said{Text: command.Text})
	case scenario.Expect:
		node := in.NodeIn(m.Tree())
		if got := m.Outcome(node); got != command.Outcome {
			return entryFor(in, node, WrongOutcome{Wanted: command.Outcome, Got: got})
		}
		return entryFor(in, node, Met{Line: in.ForPeople()})
	case scenario.ExpectThat:
		holds, err := inspect.Test(m, command.Condition, blackboard.Root)
		if err == nil && holds {
			return entryFor(in, 0, Met{Line: in.ForPeople()})
		}
		failure := FalseCondition{Condition: command.Condition.Text, Values: inspect.ValuesIn(m, command.Condition), Err: err}
		return entryFor(in, inspect.LastWriter(m, command.Condition), failure)
	}
	expression := in.Action().(scenario.Print).Value
	if expression == nil {
		return entryFor(in, 0, Listed{Pairs: inspect.RootValues(m)})
	}
	result, err := inspect.Evaluate(m, expression, blackboard.Root)
	if err != nil {
		return entryFor(in, 0, Refused{Line: in.ForPeople(), Err: err})
	}
	return entryFor(in, 0, Printed{Expression: expression.Text, Value: result})
}

// entryFor returns the entry that answers an input.
func entryFor(in *Input, node engine.NodeID, message Message) LogEntry {
	return LogEntry{Event: engine.Event{Node: node, Notable: true}, Message: message, Pos: in.Pos}
}
