package wording

import (
	"cmp"
	"fmt"

	"bttui/engine"
	"bttui/engine/debug/effect"
	"bttui/engine/prose"
)

// Difference says where an edit first changes the run, in a clause that begins with the tick. tree is the new one.
func Difference(tree *engine.Tree, edit *effect.Effect) string {
	return fmt.Sprintf("tick %d: %s", edit.Tick, difference(tree, edit))
}

func difference(tree *engine.Tree, edit *effect.Effect) string {
	switch d := edit.Difference.(type) {
	case effect.OtherOutcome:
		who := tree.Called(edit.Node)
		if parent := tree.Spec(edit.Node).Parent; edit.Added[parent] {
			who = "under the new " + tree.Called(parent) + ", " + who
		}
		return fmt.Sprintf("%s %s; before, it %s", who, verbs[d.Now].changed, Did(d.Before))
	case effect.NewDecorator:
		added, child := "the new "+tree.Called(edit.Node), tree.Called(edit.Node+1)
		switch d.ChildDid {
		case engine.Halted:
			return added + " halts " + child
		case engine.Unticked:
			return added + " does not tick " + child
		default:
			return fmt.Sprintf("%s %s, and %s %s", child, Did(d.ChildDid), added, Did(d.Did))
		}
	case effect.NewError:
		return d.Node.Label() + " now raises an error"
	case effect.LostError:
		return d.Node.Label() + " no longer raises an error"
	case effect.GoesOn:
		return "the run now goes on; before, it had ended"
	case effect.EndsSooner:
		return "the run now ends; before, it went on for " + prose.Count(d.Ticks, "more tick")
	case effect.NewLeaf:
		return "the new " + d.Leaf.Label() + " is ticked"
	case effect.LostLeaf:
		return d.Leaf.Label() + ", which was ticked here, is gone"
	case effect.OtherTime:
		return fmt.Sprintf("it now comes at %s; before, at %s", d.Now, d.Before)
	case effect.OtherValue:
		return fmt.Sprintf("%s is now %s; before, it was %s", d.Key, cmp.Or(d.Now.String(), "not set"), cmp.Or(d.Before.String(), "not set"))
	}
	panic(unworded(edit.Difference))
}
