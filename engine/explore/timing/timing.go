// Package timing answers how long each node of a tree can take, over every run in the host's loop.
//
// Package bounds gives a bound for each node without running anything, and can mostly show that some run attains it. Where
// it cannot, this package looks for such a run in the ordinary engine: first by following the plan for that bound, and then
// by visiting every state. Package statesets does that for many states at a time, if the nodes share nothing. Any other tree
// goes to a search of one state at a time. If either gets through all the states, the times that it found there replace the
// bounds. Each has a fixed budget of work, so the answer is the same on any machine, and its cost stays linear in the tree.
package timing

import (
	"slices"

	"bttui/engine"
	"bttui/engine/explore/timing/bounds"
	"bttui/engine/explore/world"
	"bttui/engine/replay"
	"bttui/engine/task"
)

// Forever is the Latest of a node whose result may never come.
const Forever = bounds.Forever

// Times is the answer for a whole tree. It never changes.
type Times struct {
	Tree     *engine.Tree
	Host     replay.Host
	Premises world.Premises
	// Error is one that some run ends in, or nil. Such a run gives no time to the nodes that it cuts short.
	Error *engine.Error

	// composed is what is known without a run, and informed what is known given the nodes that runs have started.
	composed, informed *bounds.Tree
	// nodes and seen have the uid as their index.
	nodes []bounds.Bound
	seen  []sighting
	// sawAll is set if seen holds all that any run does, but perhaps not all the times that they take.
	sawAll bool
}

// Measure answers for all the runs that go on from one, which must stand before its first tick and stays there. If the
// operation is cancelled the bounds still hold, but fewer are known to be attained.
func Measure(meter *task.Meter, opening *replay.Run) *Times {
	tree := opening.Tree()
	t := &Times{
		Tree:     tree,
		Host:     opening.Host(),
		Premises: world.PremisesOf(opening),
		composed: bounds.Of(opening),
		nodes:    make([]bounds.Bound, tree.Len()+1),
		seen:     make([]sighting, tree.Len()+1),
	}
	t.inform(t.composed)
	if len(t.doubtful()) > 0 {
		t.confirm(meter, opening)
	}
	return t
}

func (t *Times) inform(known *bounds.Tree) {
	t.informed = known
	for spec := range t.Tree.All() {
		t.nodes[spec.ID] = known.Of(spec.ID)
	}
}

// Of returns how long a node can take.
func (t *Times) Of(node engine.NodeID) bounds.Bound { return t.nodes[node] }

// Hangs returns the ways in which a node can run for ever, unless something above halts it.
func (t *Times) Hangs(node engine.NodeID) []bounds.Hang {
	if !t.nodes[node].Hangs {
		return nil
	}
	hangs := t.composed.Hangs(node)
	if !t.sawAll {
		return hangs
	}
	hangs = slices.DeleteFunc(hangs, func(hang bounds.Hang) bool { return !t.hangsThrough(hang.Node, node) })
	for i := range hangs {
		hangs[i].Leaves = slices.DeleteFunc(hangs[i].Leaves, func(leaf engine.NodeID) bool { return t.seen[leaf].started == nil })
	}
	return hangs
}

// HangsRoot reports whether a node can run for ever with nothing above to stop it.
func (t *Times) HangsRoot(node engine.NodeID) bool {
	return t.nodes[engine.Root].Hangs && t.hangsThrough(node, engine.Root)
}

// hangsThrough reports whether a node can hang, and so can each above it that is below another.
func (t *Times) hangsThrough(node, top engine.NodeID) bool {
	for node != top && t.nodes[node].Hangs {
		node = t.Tree.Spec(node).Parent
	}
	return node == top
}

// HangsOn returns the leaves of all a node's Hangs, in order.
func (t *Times) HangsOn(node engine.NodeID) (leaves []engine.NodeID) {
	for _, hang := range t.Hangs(node) {
		leaves = append(leaves, hang.Leaves...)
	}
	slices.Sort(leaves)
	return slices.Compact(leaves)
}
