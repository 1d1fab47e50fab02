package replay

import (
	"bttui/engine"
	"bttui/engine/inspect"
	"bttui/engine/monitor"
	"bttui/engine/scenario"
	"bttui/engine/source"
)

// invariant is an `always` or a `never` that has held so far. Snapshots share their lists of them, so the items of a
// list are never changed in place. A snapshot's list has no room to grow into.
type invariant struct {
	input    *Input
	rule     monitor.Invariant
	standing monitor.Standing
}

func sameStanding(a, b monitor.Standing) bool {
	return a.Checked == b.Checked && a.NeverRunning == b.NeverRunning && (a.Unset == nil) == (b.Unset == nil)
}

// Invariants returns the standing of each invariant that has not been broken, by the position of its line. If a
// tick is under way, it first judges what that has done so far.
func (r *Run) Invariants() map[source.Pos]monitor.Standing {
	if r.ticker.open {
		checkInvariants(r, betweenTicks)
	}
	standings := map[source.Pos]monitor.Standing{}
	for _, held := range r.state.invariants {
		standings[held.input.Pos] = held.standing
	}
	return standings
}

func addInvariant(r *Run, in *Input) {
	added := invariant{input: new(*in), rule: monitor.InvariantOf(r.history.finder, in.Command.(scenario.Invariant), in.NodeIn(r.Tree()))}
	r.state.invariants = append(r.state.invariants, added)
}

// occasion is when invariants are checked.
type occasion uint8

const (
	afterTick    occasion = iota
	betweenTicks          // after a halt, or in a tick that has not ended
)

// checkInvariants reports each breach once, and then forgets that invariant.
func checkInvariants(r *Run, when occasion) {
	before := r.state.invariants
	// after is nil for as long as it would be the same as before.
	var after []invariant
	for i := range before {
		held := &before[i]
		isBroken, standing := held.judge(r, when)
		if after == nil && (isBroken || !sameStanding(held.standing, standing)) {
			after = append(make([]invariant, 0, len(before)), before[:i]...)
		}
		if after != nil && !isBroken {
			after = append(after, invariant{input: held.input, rule: held.rule, standing: standing})
		}
	}
	if after != nil {
		r.state.invariants = after
	}
	clear(r.seen)
}

// judge reports any breach to the run. An invariant that has been put to the test stays so.
func (held *invariant) judge(r *Run, when occasion) (isBroken bool, standing monitor.Standing) {
	if when == betweenTicks && !held.rule.CanBreakEarly(r.ticker.open) {
		return false, held.standing
	}
	breach, standing := held.rule.Judge(r.machine, r.seen[held.rule.Node])
	if breach != nil {
		r.report(entryFor(held.input, held.culprit(r.machine), InvariantBroken{Line: held.input.ForPeople(), Breach: *breach}))
	}
	if held.standing.Checked {
		standing = held.standing
	}
	return breach != nil, standing
}

// culprit returns the node that a breach is about, or 0.
func (held *invariant) culprit(m *engine.Machine) engine.NodeID {
	if condition := held.rule.Condition; condition != nil {
		return inspect.LastWriter(m, condition)
	}
	return held.input.NodeIn(m.Tree())
}
