package diff

import (
	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/explore"
	"bttui/engine/explore/world"
	"bttui/engine/replay"
)

// Two versions of the library mostly differ in how they read a file, which shows in the trees, and in the code of their own
// nodes. So two trees that are alike are the same under both if each of the library's nodes is, whatever lies around it. Nav2's
// nodes say where their releases differ, and that is part of their conduct.

// differOnlyInNodes reports whether two runs have the same blackboard, and hosts that differ at most in how they take a wake-up.
// Only nodes that depend on the version ask for one, so the search of those shows whether that can matter.
func differOnlyInNodes(before, after *replay.Run) bool {
	a, b := before.Tree().Dialect, after.Tree().Dialect
	sameBlackboard := a.Format == b.Format && a.Has(dialect.GlobalOutputsAreLost) == b.Has(dialect.GlobalOutputsAreLost)
	if a == b {
		return before.Host().TicksLike(after.Host())
	}
	return sameBlackboard && before.Host().SleepsLike(after.Host())
}

// dependsOnVersion reports whether two nodes that are spelt alike might still do different things.
func (a *alignment) dependsOnVersion(side int, id engine.NodeID) bool {
	if a.runs[oldSide].Tree().Dialect == a.runs[newSide].Tree().Dialect {
		return false
	}
	m := a.runs[side].Machine()
	spec := m.Tree().Spec(id)
	if world.RunsScripts(m, spec) {
		return true
	}
	kind := spec.Kind
	isNotTheLibrarys := kind.Origin == engine.StandIn || kind.Traits.Loading.FromNav2 && kind.Origin != engine.Guess
	return !isNotTheLibrarys && kind.Category != engine.SubTree
}

// provesAcrossVersions compares two nodes that are spelt alike, and whose children have been shown to do the same.
func (p *localProver) provesAcrossVersions(t twins, children []twins) bool {
	if len(p.uses[oldSide].slots[t[oldSide]])+len(p.uses[newSide].slots[t[newSide]]) > 0 {
		return p.hasBudget() && p.searchAround(t, children)
	}
	// With no keys the search depends on nothing but this, and a large tree has the same few nodes many times over.
	likeness := p.own[oldSide][t[oldSide]]
	if t[oldSide] == engine.Root {
		likeness++
	}
	for side, run := range p.runs {
		for _, child := range children {
			if p.possible[side].Can(child[side], engine.Skipped) {
				return false
			}
			likeness = explore.Mix(likeness, uint64(outcomesOfPart(run.Machine(), child[side])))
		}
	}
	proved, isKnown := p.acrossVersions[likeness]
	if !isKnown {
		proved = p.hasBudget() && p.searchAround(t, children)
		p.acrossVersions[likeness] = proved
	}
	return proved
}
