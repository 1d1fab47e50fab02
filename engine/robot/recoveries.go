package robot

import (
	"slices"

	"bttui/engine"
)

// Recovery is an action that ran to get over a failure.
type Recovery struct {
	Name  string
	Times int
}

// Tally counts one more run of an action in a list of recoveries.
func Tally(recoveries []Recovery, name string) []Recovery {
	at := slices.IndexFunc(recoveries, func(r Recovery) bool { return r.Name == name })
	if at < 0 {
		return append(recoveries, Recovery{Name: name, Times: 1})
	}
	recoveries[at].Times++
	return recoveries
}

// IsAction reports whether a node is of the sort that is counted among recoveries: a leaf that is no condition.
func IsAction(spec *engine.Spec) bool { return spec.IsLeaf() && spec.Kind.Category != engine.Condition }

// Recovering is what the recovery of a node did during one run of that node.
type Recovering struct {
	Node engine.NodeID
	// Rounds counts the starts of the recovery, and Last is the transition of the latest.
	Rounds, Last int
	// Allowed is how many the node permits. It is negative if there is no limit, or the tree does not fix one.
	Allowed int
	Actions []Recovery
}

// RecoveringBefore looks at the run of a node that a transition ends. It reports false unless that node has a
// recovery, which ran.
func (r *Recording) RecoveringBefore(index int) (Recovering, bool) {
	spec := r.Tree.Spec(r.At(index).Node)
	port := spec.Kind.Traits.Flow.Recoveries
	if !port.IsSet() || !r.At(index).To.Done() || spec.Last == spec.ID {
		return Recovering{}, false
	}
	found := Recovering{Node: spec.ID, Allowed: -1}
	if allowed, fixed := spec.Constant(port); fixed {
		found.Allowed = int(allowed)
	}
	recovery := r.Tree.Spec(spec.ID+1).Last + 1
	for i := r.lastOutcome(spec.ID, AnyOutcome, index) + 1; i < index; i++ {
		t := r.At(i)
		if t.Node < recovery || t.Node > spec.Last || !t.BeginsRun() {
			continue
		}
		if t.Node == recovery {
			found.Rounds++
			found.Last = i
		}
		if started := r.Tree.Spec(t.Node); IsAction(started) {
			found.Actions = Tally(found.Actions, started.Label())
		}
	}
	return found, found.Rounds > 0
}
