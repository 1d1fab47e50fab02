package replay

import (
	"slices"

	"bttui/engine"
	"bttui/engine/inspect"
	"bttui/engine/monitor"
	"bttui/engine/scenario"
	"bttui/engine/source"
)

// invariant is an `always` or a `never` that has held so far. Snapshots share their lists of them, so a list is
// never changed in place.
type invariant struct {
	input    Input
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
	added := invariant{input: *in, rule: monitor.InvariantOf(r.history.finder, in.Command.(scenario.Invariant), in.NodeIn(r.Tree()))}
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
		if when == betweenTicks && !held.rule.CanBreakEarly(r.ticker.open) {
			continue
		}
		breach, standing := held.rule.Judge(r.machine, r.seen[held.rule.Node])
		switch {
		case breach != nil:
			r.report(entryFor(&held.input, held.culprit(r.machine), InvariantBroken{Line: held.input.ForPeople(), Breach: *breach}))
			r.state.invariants = slices.Concat(r.state.invariants[:i], r.state.invariants[i+1:])
			i--
		case !held.standing.Checked && !sameStanding(held.standing, standing):
			r.state.invariants = slices.Clone(r.state.invariants)
			r.state.invariants[i].standing = standing
		}
	}
	clear(r.seen)
}

// culprit returns the node that a breach is about, or 0.
func (held *invariant) culprit(m *engine.Machine) engine.NodeID {
	if condition := held.rule.Condition; condition != nil {
		return inspect.LastWriter(m, condition)
	}
	return held.input.NodeIn(m.Tree())
}
