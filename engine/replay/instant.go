package replay

import (
	"bttui/engine"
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
		r.state.agenda.add(*in, r.state.current.index)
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
		entry := answer(r, in)
		r.report(entry)
		return entry.Class() != ClassRefusal
	}
	// The machine's own events tell of the first three.
	switch command := in.Action().(type) {
	case scenario.Set:
		return performSet(r, in, command)
	case scenario.Unset:
		if ref, found := m.Board().Find(inspect.KeyIn(r.Tree(), node, command.Key)); found {
			m.Board().Unset(ref.Slot)
			r.state.varied.end(ref.Slot)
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
	case scenario.Eventually, scenario.Whenever:
		addObligation(r, in)
	case scenario.Vary:
		if !vary(r, in, command) {
			return false
		}
	case scenario.Period:
		r.state.host.Period = command.Period
		r.state.host.ticking = command.Ticking
	case scenario.Loop:
		r.state.host.Loops = command.On
	case scenario.Like:
		dropProjectMocks(r, in)
	default: // `btcpp` and `ros` went into the building of the tree.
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
		if (!wildcard || m.Tree().Spec(id).IsLeaf()) && !outranked {
			m.SetMock(id, mock)
		}
	}
}
