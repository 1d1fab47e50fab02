package proof

import (
	"slices"

	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/explore/world"
	"bttui/engine/outlook"
)

// family is what scopes need to know of one node's children. It is worked out once, so that a scope costs the same under a
// control with ten thousand children as under one with ten.
type family struct {
	children []engine.NodeID
	// neutral is Idle if each child must stand for itself.
	neutral engine.Status
	// needed holds, for each grain, the children that cannot be blurred.
	needed [grains][]engine.NodeID
	// able holds, for each status, the indexes of the children that could return it if they were blurred.
	able [engine.Failure + 1][]int
}

func (p *Prover) familyOf(parent engine.NodeID) *family {
	if known := p.families[parent]; known != nil {
		return known
	}
	f := &family{}
	for child := range p.tree.Children(parent) {
		for g := range grains {
			if !p.canBlur(child, g) {
				f.needed[g] = append(f.needed[g], child.ID)
			}
		}
		for status := engine.Running; status <= engine.Failure; status++ {
			if p.mayReturn(child, status) {
				f.able[status] = append(f.able[status], len(f.children))
			}
		}
		f.children = append(f.children, child.ID)
	}
	f.neutral = neutralOf(p.tree.Spec(parent), len(f.children))
	p.families[parent] = f
	return f
}

func neutralOf(parent *engine.Spec, children int) engine.Status {
	if neutral := parent.Kind.Traits.Flow.Neutral; neutral != nil {
		return neutral(parent, children)
	}
	return engine.Idle
}

// rowsOf blurs the children from one index up to another. If the node's kind allows, they make one row, so that a control has
// as few states with a hundred children as with three.
func (f *family) rowsOf(from, to int) (rows []row) {
	length := to - from
	if f.neutral == engine.Idle {
		length = 1
	}
	for ; from < to; from += length {
		rows = append(rows, row{nodes: f.children[from : from+length], outcomes: f.outcomesOf(from, from+length), neutral: f.neutral})
	}
	return rows
}

// outcomesOf returns all that any of the children from one index up to another could return.
func (f *family) outcomesOf(from, to int) (outcomes engine.Outcomes) {
	for status, indexes := range f.able {
		if next, _ := slices.BinarySearch(indexes, from); next < len(indexes) && indexes[next] < to {
			outcomes |= engine.OutcomesOf(engine.Status(status))
		}
	}
	return outcomes
}

// canBlur is false for a node that may be skipped, because the library then leaves statuses that no mock would.
func (p *Prover) canBlur(spec *engine.Spec, g grain) bool {
	m := p.run.Machine()
	switch {
	case spec.Fault != "" || p.possible.Can(spec.ID, engine.Skipped):
		return false
	case spec.Kind.Origin >= engine.StandIn && world.IsFree(m, spec) && spec.ScriptAttributes == nil && len(p.flow.Reads[spec.ID]) == 0:
		return true // It may do anything as it is.
	case m.IsEndpoint(spec.ID):
		return g == blursLeaves
	}
	return g != blursNothing
}

// mayReturn goes by the traits of a branch only if they hold for all of it.
func (p *Prover) mayReturn(branch *engine.Spec, status engine.Status) bool {
	next, _ := slices.BinarySearch(p.beyondTraits, branch.ID)
	return next < len(p.beyondTraits) && branch.Contains(p.beyondTraits[next]) || p.possible.Can(branch.ID, status)
}

// nodesBeyondTraits returns those with a mock that can overrule their traits, and the loops that never yield, whose tick may
// have no outcome at all.
func nodesBeyondTraits(m *engine.Machine, possible *outlook.Outlook) (ids []engine.NodeID) {
	loopsWithinTicks := m.Tree().Dialect.Has(dialect.RerunsWithinOneTick)
	for spec := range m.Tree().All() {
		mayNotYield := MayLoopForEver(spec) && (loopsWithinTicks || !possible.Can(spec.ID, engine.Running))
		if mock := m.Mock(spec.ID); mock != nil && mock.Rank != engine.Usual || mayNotYield {
			ids = append(ids, spec.ID)
		}
	}
	return ids
}

// MayLoopForEver reports whether a node starts its child again with no limit, which some libraries do within one tick.
func MayLoopForEver(spec *engine.Spec) bool {
	limit := spec.Kind.Traits.Flow.Rerun.Limit
	if !limit.IsSet() {
		return false
	}
	runs, isFixed := spec.Constant(limit)
	return !isFixed || runs < 0
}
