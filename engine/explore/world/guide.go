package world

import (
	"cmp"

	"bttui/engine"
)

// A search that allows only a few surprises needs the unsurprising answers to lead somewhere. A guide makes them lead to
// some nodes, and lets a leaf go on as it has begun.

// Steer returns a guide under which the first tick is likely to get to some nodes.
func Steer(tree *engine.Tree, targets []engine.NodeID) []engine.Status {
	leadsOn := make([]bool, tree.Len()+1)
	for _, target := range targets {
		for id := target; id != 0 && !leadsOn[id]; id = tree.Spec(id).Parent {
			leadsOn[id] = true
		}
	}
	wanted := make([]engine.Status, tree.Len()+1)
	wanted[engine.Root] = engine.Success
	for spec := range tree.All() {
		var last engine.NodeID
		for child := range tree.Children(spec.ID) {
			if leadsOn[child.ID] {
				last = child.ID
			}
		}
		for child := range tree.Children(spec.ID) {
			wanted[child.ID] = wantedOfChild(&spec.Kind.Traits.Flow, wanted[spec.ID], child.ID < last)
		}
	}
	return wanted
}

// StatusFor returns what a leaf should return if it is to have an outcome.
func StatusFor(outcome engine.Outcome) engine.Status {
	switch outcome {
	case engine.Did(engine.Failure):
		return engine.Failure
	case engine.Did(engine.Running), engine.Halted:
		return engine.Running
	default:
		return engine.Success
	}
}

// wantedOfChild returns what a child should return for its parent to have a result or, if the child is in the way, to get past it.
func wantedOfChild(flow *engine.FlowTraits, result engine.Status, isInTheWay bool) engine.Status {
	switch {
	case isInTheWay && flow.Recoveries.IsSet():
		return engine.Failure
	case isInTheWay:
		return cmp.Or(flow.GoesOnAfter, engine.Success)
	case flow.Converts.OnFailure == result && flow.Converts.OnSuccess != result:
		return engine.Failure
	case flow.Converts.OnSuccess == result:
		return engine.Success
	}
	return result
}

// Reorder returns the index of the option that a search means by a number. Under a guide, 0 is the unsurprising one.
func (p *Player) Reorder(node engine.NodeID, options []engine.Play, chosen int) int {
	if p.randomRun != nil {
		return p.randomRun.pickResult(node, options)
	}
	guide := p.World.options.Guide
	if guide == nil {
		return chosen
	}
	usual := guide[node]
	last := p.machine.OutcomeIn(node, p.machine.LastActive(node))
	if p.machine.Status(node) == engine.Running || last == engine.Did(engine.Success) || last == engine.Did(engine.Failure) {
		usual = engine.Status(last)
	}
	first := max(indexOf(options, usual), 0)
	switch {
	case chosen == 0:
		return first
	case chosen <= first:
		return chosen - 1
	}
	return chosen
}
