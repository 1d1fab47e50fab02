package verify

import (
	"slices"

	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/explore"
	"bttui/engine/explore/proof"
	"bttui/engine/explore/timing/bounds"
	"bttui/engine/value"
)

// seekErrors tries to rule out an error of each node that could raise one, and otherwise to find it.
func (v *verifier) seekErrors() {
	const mostSought = 3
	// A proof may take in most of the tree, so all of them together get only so many nodes.
	const leastNodes, nodesPerNode = 300_000, 50
	m := v.run.Machine()
	mostNodes := v.prover.NodesSearched + max(leastNodes, nodesPerNode*m.Tree().Len())
	var suspects []*engine.Spec
	for spec := range m.Live() {
		if v.mayRaise(spec) {
			suspects = append(suspects, spec)
		}
		if m.Mock(spec.ID) == nil && v.mayHoldUpTick(spec) {
			v.report.EndlessLoops = append(v.report.EndlessLoops, spec.ID)
		}
	}
	if len(suspects) == 0 || !v.isOpen() || v.prover.RulesOutEveryError(v.meter) {
		return
	}
	cleared := make([]bool, m.Tree().Len()+1)
	sought := 0
	// A later node tends to read what earlier ones write, and its proof then covers them too.
	for _, spec := range slices.Backward(suspects) {
		if cleared[spec.ID] || !v.isOpen() {
			continue
		}
		if v.prover.NodesSearched > mostNodes {
			v.report.MayRaise = true
			return
		}
		f := &Finding{rule: proof.Rule{Suspect: spec.ID}}
		if v.prove(f, explore.Look) {
			for _, id := range f.Proof.Covers {
				cleared[id] = true
			}
			continue
		}
		v.seekGuided(f)
		if sought == 0 && v.isOpen() {
			v.visit(f, explore.Look)
		}
		sought++
		v.report.MayRaise = f.End != explore.Exhausted
		if !v.report.MayRaise || sought == mostSought {
			return
		}
	}
}

// mayRaise is false for a node of which its kind and its file show that no tick of it is an error.
func (v *verifier) mayRaise(spec *engine.Spec) bool {
	m, kind := v.run.Machine(), spec.Kind
	if mock := m.Mock(spec.ID); mock != nil && mock.HasScripts() {
		return true
	}
	// Nav2's tests of an error code take one that they cannot read for no error.
	if kind.Traits.Loading.FromNav2 && kind.Traits.Data.SucceedsOnCodes != nil && spec.Fault == "" && spec.ScriptAttributes == nil {
		return false
	}
	if spec.Fault != "" || kind.Origin == engine.Custom || kind.Traits.Loading.FromNav2 || len(slices.Collect(spec.AllScripts)) > 0 {
		return true
	}
	if kind.Origin >= engine.StandIn || kind.Category == engine.SubTree {
		return false
	}
	if kind.Traits.Flow.RefusesSkippedCondition && v.prover.MaySkip(firstChildOf(spec)) || v.mayHoldUpTick(spec) {
		return true
	}
	children := int64(len(slices.Collect(m.Tree().Children(spec.ID))))
	return slices.ContainsFunc(spec.Ports, func(binding engine.Binding) bool {
		number, _ := binding.Constant()
		isMissing := binding.Port.Required && binding.Literal.Empty()
		touchesKeys := binding.Key != "" || binding.Port.NamesKey || binding.Port.Role == engine.NamesOutput
		isList := binding.Port.Items != value.Any // Its items are parsed only when the node runs.
		return touchesKeys || isMissing || isList || binding.Port.Role == engine.CountsChildren && number > children
	})
}

func firstChildOf(spec *engine.Spec) engine.NodeID { return spec.ID + 1 }

// mayHoldUpTick reports whether a node might start its child again and again within one tick, where no timer can stop it. A
// search for errors does not find such a loop if it has choices in it.
func (v *verifier) mayHoldUpTick(spec *engine.Spec) bool {
	if !v.run.Tree().Dialect.Has(dialect.RerunsWithinOneTick) || !proof.MayLoopForEver(spec) {
		return false
	}
	child := v.timeBounds().Of(firstChildOf(spec))
	return child.Fate == bounds.MayFinish && child.Soonest == 0
}

// mayBeStopped reports whether a run might end in an error, or in a tick that never ends. Either would break a promise that
// is owed, and neither a proof on one branch nor a bound on time takes them in.
func (v *verifier) mayBeStopped() bool { return v.report.MayRaise || len(v.report.EndlessLoops) > 0 }
