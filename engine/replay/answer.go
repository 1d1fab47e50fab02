package replay

import (
	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/inspect"
	"bttui/engine/scenario"
	"bttui/engine/script"
	"bttui/engine/source"
	"bttui/engine/task"
)

// Answer answers an input that only shows or checks something, at the run's moment. The entry has no time and no tick
// yet. If the run has not heard all that the input needs, it plays its past again on another, and so takes a while.
func (r *Run) Answer(meter *task.Meter, in *Input) LogEntry {
	if r.history.CanAnswer(in.Action()) {
		return answer(r, in)
	}
	past, _ := r.Split()
	options := r.history.options
	options.Checks = []scenario.Line{in.Line}
	again := NewRun(r.Tree(), past, options)
	defer again.Close()
	meter.Report(func() task.Progress {
		return task.Progress{Stage: task.Replaying, Tick: again.machine.Ticks(), LastTick: r.machine.Ticks()}
	})
	again.Play(meter, To(Never))
	return answer(again, in)
}

func answer(r *Run, in *Input) LogEntry {
	m := r.machine
	node := in.NodeIn(m.Tree())
	switch command := in.Action().(type) {
	case scenario.Say:
		return entryFor(in, 0, Said{Text: command.Text})
	case scenario.Expect:
		if got := m.Outcome(node); got != command.Outcome {
			return entryFor(in, node, WrongOutcome{Wanted: command.Outcome, Got: got})
		}
	case scenario.ExpectError:
		if raised := r.Raised(); raised == nil || !m.Tree().Spec(node).Contains(raised.Node.ID) {
			return entryFor(in, node, WrongError{Got: raised})
		}
	case scenario.ExpectThat:
		if holds, err := inspect.Test(m, command.Condition, blackboard.Root); err != nil || !holds {
			failure := FalseCondition{Condition: command.Condition.Text, Values: inspect.ValuesIn(m, command.Condition), Err: err}
			return entryFor(in, inspect.LastWriter(m, command.Condition), failure)
		}
	case scenario.ExpectCounts:
		return judgeCounts(r, in, command)
	case scenario.ExpectOrder:
		return judgeOrder(r, in, command)
	case scenario.Print:
		return printed(m, in, command.Value)
	}
	return entryFor(in, node, Met{Line: in.ForPeople()})
}

// printed shows an expression or, if that is nil, the root blackboard.
func printed(m *engine.Machine, in *Input, expression *script.Program) LogEntry {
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
	return entryAt(in.Pos, node, message)
}

func entryAt(pos source.Pos, node engine.NodeID, message Message) LogEntry {
	return LogEntry{Event: engine.Event{Node: node, Notable: true}, Message: message, Pos: pos}
}
