package replay

import (
	"errors"
	"slices"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/inspect"
	"bttui/engine/scenario"
	"bttui/engine/script"
	"bttui/engine/source"
)

// invariant is an `always` or a `never` that has held so far. Snapshots share their lists of them, so a list is
// never changed in place.
type invariant struct {
	input Input
	// while is the node that must be running for the check to count, or 0.
	while    engine.NodeID
	standing Standing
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

func (s Standing) sameAs(other Standing) bool {
	return s.Checked == other.Checked && s.NeverRunning == other.NeverRunning && (s.Unset == nil) == (other.Unset == nil)
}

// Invariants returns the standing of each invariant that has not been broken, by the position of its line. If a
// tick is under way, it first judges what that has done so far.
func (r *Run) Invariants() map[source.Pos]Standing {
	if r.ticker.open {
		checkInvariants(r, betweenTicks)
	}
	standings := map[source.Pos]Standing{}
	for _, held := range r.state.invariants {
		standings[held.input.Pos] = held.standing
	}
	return standings
}

func addInvariant(r *Run, in *Input) {
	added := invariant{input: *in}
	if while := added.wanted().While.Text; while != "" {
		added.while = r.history.finder.Subjects(while)[0]
	}
	r.state.invariants = append(slices.Clip(r.state.invariants), added)
}

// occasion is when invariants are checked.
type occasion uint8

const (
	afterTick    occasion = iota
	betweenTicks          // after a halt, or in a tick that has not ended
)

// checkInvariants reports each breach once, and then forgets that invariant.
func checkInvariants(r *Run, when occasion) {
	for i := 0; i < len(r.state.invariants); i++ {
		held := &r.state.invariants[i]
		if when == betweenTicks && !held.canBreakEarly(r.ticker.open) {
			continue
		}
		breach, standing := held.judge(r)
		switch {
		case breach != nil:
			breach.Line = held.input.ForPeople()
			r.report(entryFor(&held.input, held.culprit(r.machine), *breach))
			r.state.invariants = slices.Concat(r.state.invariants[:i], r.state.invariants[i+1:])
			i--
		case !held.standing.Checked && !held.standing.sameAs(standing):
			r.state.invariants = slices.Clone(r.state.invariants)
			r.state.invariants[i].standing = standing
		}
	}
	clear(r.seen)
}

func (held *invariant) wanted() scenario.Invariant { return held.input.Command.(scenario.Invariant) }

// canBreakEarly reports whether the invariant can be known to be broken before a tick has ended.
func (held *invariant) canBreakEarly(inTick bool) bool {
	wanted := held.wanted()
	forbidsReturn := wanted.Outcome != engine.Unticked && held.while == 0
	return wanted.Never && (wanted.Outcome == engine.Halted || inTick && forbidsReturn)
}

// culprit returns the node that a breach is about, or 0.
func (held *invariant) culprit(m *engine.Machine) engine.NodeID {
	if condition := held.wanted().Condition; condition != nil {
		return inspect.LastWriter(m, condition)
	}
	return held.input.NodeIn(m.Tree())
}

// judge returns the breach, without its line, or else nil and how the invariant stands.
func (held *invariant) judge(r *Run) (*InvariantBroken, Standing) {
	m := r.machine
	wanted := held.wanted()
	if held.while != 0 && m.Status(held.while) != engine.Running {
		return nil, Standing{NeverRunning: held.while}
	}
	if wanted.Condition != nil {
		return judgeCondition(m, wanted)
	}
	node := held.input.NodeIn(m.Tree())
	did := engine.OutcomesOf(m.Outcome(node))
	if held.while == 0 {
		did |= r.seen[node]
	}
	for got := engine.Unticked; got <= engine.Halted; got++ {
		if did.Has(got) && wanted.Never == (got == wanted.Outcome) {
			return &InvariantBroken{Got: got}, Standing{}
		}
	}
	return nil, Standing{Checked: true}
}

func judgeCondition(m *engine.Machine, wanted scenario.Invariant) (*InvariantBroken, Standing) {
	holds, err := inspect.Test(m, wanted.Condition, blackboard.Root)
	_, unset := errors.AsType[*script.UnsetError](err)
	hasValue := func(name script.Name) bool {
		return !blackboard.LooksLikeEnum(name.Text) && !m.Peek().Lookup(blackboard.Key{Name: name.Text}).Value.Empty()
	}
	switch {
	case unset && wanted.Never && !slices.ContainsFunc(wanted.Condition.Names, hasValue):
		// What has no value yet is not true yet.
		return nil, Standing{Unset: err}
	case err != nil:
		return &InvariantBroken{Err: err}, Standing{}
	case holds == wanted.Never:
		return &InvariantBroken{Values: inspect.ValuesIn(m, wanted.Condition)}, Standing{}
	}
	return nil, Standing{Checked: true}
}
