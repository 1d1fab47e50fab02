package bounds

import (
	"cmp"
	"slices"

	"bttui/engine"
)

// Fault is a way in which a node can keep those above it running for ever.
type Fault uint8

// The faults.
const (
	NoFault    Fault = iota
	NeverEnds        // It may return RUNNING for ever.
	Loops            // It starts its child again without limit.
	Restarts         // An earlier child can halt or hold up a later one again and again.
	Unreliable       // It has a time limit, but that may never fire.
	Undeclared       // Its kind does not say how long it takes.
)

// Hang is one way in which a node can run for ever.
type Hang struct {
	Node  engine.NodeID
	Fault Fault
	// Leaves are those whose answers keep it going. That is the node itself if it is a leaf.
	Leaves []engine.NodeID
}

// Hangs returns the ways in which a node can run for ever if nothing above halts it, in the order of their nodes' uids.
// It takes time in proportion to the part of the tree below the node.
func (t *Tree) Hangs(node engine.NodeID) (hangs []Hang) {
	v := t.possible
	seen := map[engine.Stage]bool{}
	for open := v.hanging(t.runs[node].all()...); len(open) > 0; {
		id := open[len(open)-1]
		open = open[:len(open)-1]
		if seen[id] || v.entries[id].room < 0 {
			continue
		}
		seen[id] = true
		at := &v.stages[id]
		parts, fault := at.hangsIn(v, at.setting)
		open = append(open, parts...)
		if fault != NoFault {
			hangs = append(hangs, Hang{Node: at.owner, Fault: fault, Leaves: t.leavesBehind(at, fault)})
		}
	}
	slices.SortStableFunc(hangs, func(a, b Hang) int { return cmp.Or(cmp.Compare(a.Node, b.Node), cmp.Compare(a.Fault, b.Fault)) })
	return joinAlike(hangs)
}

// joinAlike joins neighbours that have the same node and fault.
func joinAlike(hangs []Hang) (joined []Hang) {
	for _, hang := range hangs {
		last := len(joined) - 1
		if last < 0 || joined[last].Node != hang.Node || joined[last].Fault != hang.Fault {
			joined = append(joined, hang)
			continue
		}
		joined[last].Leaves = append(joined[last].Leaves, hang.Leaves...)
	}
	for i := range joined {
		slices.Sort(joined[i].Leaves)
		joined[i].Leaves = slices.Compact(joined[i].Leaves)
	}
	return joined
}

func (t *Tree) leavesBehind(at *stage, fault Fault) []engine.NodeID {
	if w, isWatch := at.step.(watch); isWatch {
		if guard := t.possible.stages[w.first].owner; guard > at.owner {
			return t.leavesFrom(guard)
		}
		return nil
	}
	if fault == Loops || t.isEndpoint(at.owner) {
		return t.leavesFrom(at.owner)
	}
	return nil
}

// isEndpoint reports whether a node has no children that run: it is a leaf, or a branch with a mock.
func (t *Tree) isEndpoint(node engine.NodeID) bool {
	return t.tree.Spec(node).Last == node || t.runs[node+1].fresh == 0
}

// leavesFrom returns the leaves that can start, from a node down.
func (t *Tree) leavesFrom(node engine.NodeID) (leaves []engine.NodeID) {
	for id := node; id <= t.tree.Spec(node).Last; id++ {
		if t.possible.entries[t.runs[id].fresh].room >= 0 && t.isEndpoint(id) {
			leaves = append(leaves, id)
		}
	}
	return leaves
}
