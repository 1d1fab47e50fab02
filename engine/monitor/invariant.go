package monitor

import (
	"errors"
	"slices"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/inspect"
	"bttui/engine/scenario"
	"bttui/engine/script"
	"bttui/engine/selector"
)

// Invariant is an `always` or a `never` whose nodes have been found. It never changes.
type Invariant struct {
	scenario.Invariant
	// Node is 0 for one about a condition. During is the node that must be running for it to count, or 0.
	Node, During engine.NodeID
}

// InvariantOf finds the node after a command's `while`. node is that of its line.
func InvariantOf(finder *selector.Finder, command scenario.Invariant, node engine.NodeID) Invariant {
	invariant := Invariant{Invariant: command, Node: node}
	if command.While.Text != "" {
		invariant.During = finder.Subjects(command.While.Text)[0]
	}
	return invariant
}

// Standing says whether an invariant that has held so far has really been put to the test, and if not, why not.
// With nothing set, no tick has come after it.
type Standing struct {
	Checked bool
	// NeverRunning is the node after its `while`, if that was not running at the last tick.
	NeverRunning engine.NodeID
	// Unset is the error of a `never` whose keys have no values yet.
	Unset error
}

// Breach is how an invariant was broken. One about a node has Got. One about a condition has Values, or Err if it could
// not be evaluated.
type Breach struct {
	Got    engine.Outcome
	Values []inspect.Pair
	Err    error
}

// CanBreakEarly reports whether the invariant can be known to be broken after a halt, or in a tick that has not ended.
func (i *Invariant) CanBreakEarly(inTick bool) bool {
	forbidsReturn := i.Outcome != engine.Unticked && i.During == 0
	return i.Never && (i.Outcome == engine.Halted || inTick && forbidsReturn)
}

// Forbids reports whether an outcome of the node is a breach.
func (i *Invariant) Forbids(outcome engine.Outcome) bool { return i.Never == (outcome == i.Outcome) }

// Judge returns the breach, or else nil and how the invariant stands. seen is what the node has done since the last
// judgement, of which the machine remembers only the last.
func (i *Invariant) Judge(m *engine.Machine, seen engine.Outcomes) (*Breach, Standing) {
	if i.During != 0 && m.Status(i.During) != engine.Running {
		return nil, Standing{NeverRunning: i.During}
	}
	if i.Condition != nil {
		return i.judgeCondition(m)
	}
	did := engine.OutcomesOf(m.Outcome(i.Node))
	if i.During == 0 {
		did |= seen
	}
	for got := engine.Unticked; got <= engine.Halted; got++ {
		if did.Has(got) && i.Forbids(got) {
			return &Breach{Got: got}, Standing{}
		}
	}
	return nil, Standing{Checked: true}
}

func (i *Invariant) judgeCondition(m *engine.Machine) (*Breach, Standing) {
	holds, err := inspect.Test(m, i.Condition, blackboard.Root)
	_, unset := errors.AsType[*script.UnsetError](err)
	hasValue := func(name script.Name) bool {
		return !blackboard.LooksLikeEnum(name.Text) && !m.Peek().Lookup(blackboard.Key{Name: name.Text}).Value.Empty()
	}
	switch {
	case unset && i.Never && !slices.ContainsFunc(i.Condition.Names, hasValue):
		// What has no value yet is not true yet.
		return nil, Standing{Unset: err}
	case err != nil:
		return &Breach{Err: err}, Standing{}
	case holds == i.Never:
		return &Breach{Values: inspect.ValuesIn(m, i.Condition)}, Standing{}
	}
	return nil, Standing{Checked: true}
}
