package debug

import (
	"fmt"
	"iter"
	"slices"

	"bttui/engine"
	"bttui/engine/scenario"
)

func dueAt(scheduled *input) engine.Time { return scheduled.Command.(scenario.At).Time }

// Agenda yields the `at` commands that are still to come, in order.
func (r *Run) Agenda() iter.Seq2[engine.Time, string] {
	return func(yield func(engine.Time, string) bool) {
		for _, scheduled := range r.agenda {
			if !yield(dueAt(scheduled), r.spell(scheduled)) {
				return
			}
		}
	}
}

// apply does an instant input, or puts it on the agenda. It reports whether there was anything to do.
func (r *Run) apply(in *input) bool {
	if in.gone(r.built.Tree) {
		return false
	}
	at, later := in.Command.(scenario.At)
	if !later || at.Time <= r.machine.Now() {
		return r.perform(in)
	}
	place, _ := slices.BinarySearchFunc(r.agenda, at.Time, func(scheduled *input, time engine.Time) int {
		if dueAt(scheduled) <= time { // ties keep their order
			return -1
		}
		return 1
	})
	kept := *in // the journal may be written over
	r.agenda = slices.Insert(r.agenda, place, &kept)
	return true
}

func (r *Run) perform(in *input) bool {
	m, tree := r.machine, r.built.Tree
	node := in.node(tree)
	r.setDetail(false)
	switch command := in.command().(type) {
	case scenario.Print, scenario.Say, scenario.Expect, scenario.ExpectThat:
		r.record(r.look(in))
	case scenario.Set:
		slot, v, err := r.evaluateSet(command, node)
		if err != nil {
			r.record(Entry{What: Refused, Text: fmt.Sprintf("%s: %s", r.spell(in), err), Pos: in.Pos})
			return false
		}
		m.Board().Store(slot, v)
	case scenario.Unset:
		if ref, ok := m.Board().Find(r.keyOf(node, command.Key)); ok {
			m.Board().Unset(ref.Slot)
		}
	case scenario.Halt:
		r.halt(node)
	default:
		r.configure(in)
		if in.origin != fromSetUp {
			r.record(Entry{What: Input, Event: engine.Event{Node: node}, Text: r.spell(in)})
		}
	}
	return true
}

func (r *Run) configure(in *input) {
	switch command := in.command().(type) {
	case scenario.Mock:
		r.mock(in, command.Mock)
	case scenario.Force:
		r.machine.Force(in.node(r.built.Tree), command.Status)
	case scenario.Invariant:
		r.addInvariant(in)
	case scenario.Period:
		r.period, r.call = command.Period, command.Ticking
	case scenario.Loop:
		r.loop = command.On
	default: // like and ros went into the building of the tree
	}
}

func (r *Run) halt(node engine.NodeID) {
	m, faulted := r.machine, r.faulted
	if target := max(node, engine.Root); m.Status(target) != engine.Running {
		r.record(Entry{What: Input, Event: engine.Event{Node: target}, Text: "halt: " + r.label(target) + " was not running"})
	}
	var err error
	if node == 0 {
		err = m.Halt()
		r.host, r.result = fresh, engine.Idle
	} else {
		err = m.HaltNode(node)
	}
	if err != nil || !faulted {
		r.settle(err)
	}
	r.checkInvariants(false)
}

func (r *Run) mock(in *input, mock *engine.Mock) {
	m := r.machine
	r.asks = r.asks || mock != nil && mock.Asks()
	if in.Node.Text != wildcard {
		for _, ref := range in.nodes {
			if ref.Tree == m.Tree() && m.Tree().Spec(ref.ID).IsLeaf() {
				m.SetMock(ref.ID, mock)
			}
		}
		return
	}
	for _, id := range r.uncertain {
		if current := m.Mock(id); m.Tree().Spec(id).IsLeaf() && (current == nil || current.Rank != engine.Specific) {
			m.SetMock(id, mock)
		}
	}
}

// spell writes an input for people, with its node by name and without its `at`.
func (r *Run) spell(in *input) string {
	line := scenario.Line{Command: in.command(), Node: in.Node}
	if len(in.nodes) == 1 && line.Node.Text != "root" {
		line.Node.Text = in.nodes[0].Tree.Called(in.nodes[0].ID)
	}
	return line.String()
}

func (r *Run) label(id engine.NodeID) string { return r.built.Called(id) }
