// Package timing answers how long each node of a tree can take, over every run in the host's loop.
//
// Package bounds gives a bound for each node without running anything, and can mostly show that some run attains it. Where
// it cannot, this package looks for such a run in the ordinary engine: first by following the plan for that bound, and then
// by visiting every state. If it gets through all the states, the times that it found there replace the bounds. Both have a
// fixed budget of work, so the answer is the same on any machine, and its cost stays linear in the tree.
package timing

import (
	"slices"
	"time"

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

	composed *bounds.Tree
	// nodes and seen have the uid as their index.
	nodes []bounds.Bound
	seen  []sighting
	// sawAll is set if seen holds what every run does.
	sawAll bool
}

// BoundOf returns how long one node can take, without running the tree. The run must stand before its first tick.
func BoundOf(opening *replay.Run, node engine.NodeID) bounds.Bound {
	return bounds.Of(opening).Of(node)
}

// Measure answers for all the runs that go on from one, which must stand before its first tick and stays there. If the
// operation is cancelled the bounds still hold, but fewer are known to be attained.
func Measure(meter *task.Meter, opening *replay.Run) *Times {
	tree := opening.Tree()
	t := &Times{Tree: tree, Host: opening.Host(), Premises: world.PremisesOf(opening), composed: bounds.Of(opening)}
	t.nodes = make([]bounds.Bound, tree.Len()+1)
	t.seen = make([]sighting, tree.Len()+1)
	for spec := range tree.All() {
		t.nodes[spec.ID] = t.composed.Of(spec.ID)
	}
	if len(t.doubtful()) == 0 {
		return t
	}
	p := newPlayer(opening, t.seen)
	t.followPlans(p, newBudget(meter, playWork+playWorkPerNode*tree.Len()))
	if doubtful := t.doubtful(); len(doubtful) > 0 {
		t.visitStates(p, newBudget(meter, searchWork(p.World)), doubtful)
	}
	t.Error = p.Error
	t.Premises.NoteDoubts(p.World)
	for spec := range tree.All() {
		t.nodes[spec.ID] = t.confirmed(spec.ID)
	}
	return t
}

// Work is counted in visits of nodes, of which a machine makes some ten million a second while it is watched.
const (
	playWork        = 1_500_000
	playWorkPerNode = 20
)

// searchWork is less where the world can change keys, since that multiplies the states beyond any budget.
func searchWork(w *world.World) int {
	if w.HasTokens() && len(w.Keys()) > 0 {
		return 400_000
	}
	return 4_000_000
}

// budget is the work that is left for a part of the answer.
type budget struct {
	meter *task.Meter
	left  int
}

func newBudget(meter *task.Meter, work int) *budget { return &budget{meter: meter, left: work} }

// spend reports whether there is more.
func (b *budget) spend(work int) bool {
	b.left -= work
	if !b.meter.Spend(uint64(work)) {
		b.left = 0
	}
	return b.left > 0
}

// confirmed returns a node's bound, marked as attained if a run has been seen to attain it.
func (t *Times) confirmed(node engine.NodeID) bounds.Bound {
	bound, seen := t.nodes[node], &t.seen[node]
	if bound.Latest == Forever {
		bound.Attained = bound.Attained || seen.endless != nil || bound.Hangs && seen.halted != nil
	} else {
		bound.Attained = bound.Attained || seen.slowest != nil && seen.longest == bound.Latest
	}
	bound.SoonestAttained = bound.SoonestAttained || seen.slowest != nil && seen.shortest == bound.Soonest
	return bound
}

// doubtful returns the nodes that have a bound which no run is known to attain.
func (t *Times) doubtful() (nodes []engine.NodeID) {
	for spec := range t.Tree.All() {
		if bound := t.confirmed(spec.ID); !bound.Attained || !bound.SoonestAttained {
			nodes = append(nodes, spec.ID)
		}
	}
	return nodes
}

// followPlans tries the plan for each bound that is in doubt. One run confirms many, so the outer nodes go first.
func (t *Times) followPlans(p *player, work *budget) {
	for _, aim := range [...]bounds.Aim{bounds.Slowest, bounds.Fastest} {
		for spec := range t.Tree.All() {
			bound := t.confirmed(spec.ID)
			if aim == bounds.Slowest && bound.Attained || aim == bounds.Fastest && bound.SoonestAttained {
				continue
			}
			share := work.left / 2 // A plan that leads nowhere leaves something for the others.
			if share < t.Tree.Len() {
				return
			}
			own := newBudget(work.meter, share)
			p.follow(planned(t.composed, spec.ID, aim), own)
			work.left -= share - own.left
		}
	}
}

// visitStates replaces the bounds of some nodes by their true times, if it can visit every state.
func (t *Times) visitStates(p *player, work *budget, doubtful []engine.NodeID) {
	states := exploreStates(p, work)
	// A run that an error ends says nothing of a robot on which the error is put right, nor does a guess of its real node.
	t.sawAll = states.isComplete && p.Error == nil && len(t.Premises.Guesses) == 0 && p.World.HiddenClockReader() == 0
	if !t.sawAll {
		return
	}
	for _, node := range doubtful {
		if states.measure(node, &t.seen[node]) {
			t.nodes[node] = t.seen[node].asBound(t.nodes[node])
		}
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
		hangs[i].Leaves = slices.DeleteFunc(hangs[i].Leaves, func(leaf engine.NodeID) bool { return !t.seen[leaf].started })
	}
	return hangs
}

// HangsRoot reports whether a node can run for ever with nothing above to stop it.
func (t *Times) HangsRoot(node engine.NodeID) bool {
	return t.nodes[engine.Root].Hangs && t.hangsThrough(node, engine.Root)
}

// hangsThrough reports whether a node can hang, and so can each above it up to another.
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

// Limit is a node with a time limit, such as a Timeout.
type Limit struct {
	Node engine.NodeID
	bounds.Deadline
	// IsPreempted is set if it never fires because something above halts it first.
	IsPreempted bool
}

// Margin returns how much of the limit the child's longest run leaves over. It is negative if that run would be too long.
func (l Limit) Margin() time.Duration { return l.Limit - l.ChildLatest }

// Limits returns those of the nodes that can start.
func (t *Times) Limits() (limits []Limit) {
	for spec := range t.Tree.All() {
		deadline, hasOne := t.composed.Deadline(spec.ID)
		if !hasOne || t.nodes[spec.ID].Fate == bounds.NeverStarts {
			continue
		}
		if t.sawAll {
			child, seen := t.nodes[spec.ID+1], &t.seen[spec.ID+1]
			deadline.MayFire = t.seen[spec.ID].fired
			deadline.MayPass = seen.slowest != nil || seen.skipped != nil
			deadline.Unreliable = deadline.Unreliable && t.nodes[spec.ID].Hangs
			if child.Fate == bounds.MayFinish {
				deadline.ChildSoonest = child.Soonest
			}
			if seen.halted == nil && child.Latest != Forever {
				deadline.ChildLatest = child.Latest
			}
		}
		isHalted := !t.sawAll || t.seen[spec.ID].halted != nil
		limits = append(limits, Limit{Node: spec.ID, Deadline: deadline, IsPreempted: isHalted && !deadline.MayFire && deadline.ChildLatest >= deadline.Limit})
	}
	return limits
}
