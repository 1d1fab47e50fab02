// Package bounds works out how long each node of a tree can take, without running it, in time linear in the tree.
//
// Each kind describes one run of a node in its traits, as a course of stages; see engine.Course. The stages of all the nodes
// make one graph, over which there are four passes:
//
//  1. Up, for the nature of each stage: what it might return, and how it might wake the host.
//  2. Down, for its setting: how often it starts, and what the wake-ups of others might do to its ticks.
//  3. Up, for its ends: the set of times at which it can have each result. Sets, and not just their extremes, are needed
//     because a deadline cuts one off in the middle.
//  4. Down, for its room: how long it can go on before something above halts it.
//
// The last two are made twice. One view holds all that is possible, and gives the bounds. The other holds only what some
// run certainly does, and so shows that a bound is attained. A Plan turns that into the choices of such a run.
//
// The times rest on one fact about the host: it sleeps for its period after every tick, including one that a wake-up brought.
// So the ticks that a stage gets depend only on itself, unless something that runs beside it wakes the host.
package bounds

import (
	"time"

	"bttui/engine"
	"bttui/engine/replay"
)

// Fate is what can become of a node.
type Fate uint8

// The fates.
const (
	NeverStarts   Fate = iota
	NeverFinishes      // It may start, but no run of it has a result. It is halted or skipped, or it runs for ever.
	MayFinish
)

// Bound is how long a node can take from its start to its SUCCESS or FAILURE. Runs of it that are halted or skipped do not count.
type Bound struct {
	Fate Fate
	// Soonest is 0 unless the node may finish.
	Soonest time.Duration
	// Latest is Forever if the result may never come: the node cannot finish, or it can run until something above halts it,
	// however long that takes. It is also Forever if no bound is known.
	Latest time.Duration
	// Attained and SoonestAttained are set if some run is known to take that time.
	Attained, SoonestAttained bool
	// Hangs is set if it may run for ever unless something above halts it.
	Hangs bool
	// IsCutShort is set if it does not hang, but might take longer than Latest if nothing above halted it.
	IsCutShort bool
}

// Attains reports whether some run is known to take the time that is aimed at.
func (b Bound) Attains(aim Aim) bool {
	if aim == Slowest {
		return b.Attained
	}
	return b.SoonestAttained
}

// Tree is the bounds of a tree's nodes. It never changes.
type Tree struct {
	tree              *engine.Tree
	runs              []nodeStages
	possible, certain *view
	// isTooLarge is set if a tick might end in an error for its size alone, so that nothing is certain.
	isTooLarge bool
	// starts is nil, or says by uid which nodes some run is known to start.
	starts []bool
}

// Of works out the bounds for all the runs that go on from one, which must stand before its first tick.
func Of(opening *replay.Run) *Tree {
	g, runs := build(opening)
	root := runs[engine.Root].fresh
	g.spreadFrom(root)
	t := &Tree{tree: opening.Tree(), runs: runs, possible: newView(g, false), certain: newView(g, true), isTooLarge: g.isTooLarge()}
	t.possible.findEnds()
	t.possible.offer(root, entry{room: Forever})
	t.possible.shareRoom()
	if t.isTooLarge {
		return t
	}
	t.certain.findEnds()
	if !hasConstructors(t.tree) {
		t.certain.offer(root, entry{room: Forever})
		t.certain.shareRoom()
	}
	return t
}

// IsTooLarge reports whether a tick might end in an error for its size alone.
func (t *Tree) IsTooLarge() bool { return t.isTooLarge }

// hasConstructors reports whether any node runs code before the first tick, and so might raise an error there.
func hasConstructors(tree *engine.Tree) bool {
	for spec := range tree.All() {
		if spec.Kind.Construct != nil {
			return true
		}
	}
	return false
}

// Of returns the bound of one node.
func (t *Tree) Of(node engine.NodeID) Bound {
	bound, certain := t.possible.bound(t.runs[node]), t.certain.bound(t.runs[node])
	started := t.onceStarted(node)
	isSoonestCertain := certain.Fate == MayFinish && certain.Soonest == bound.Soonest
	bound.SoonestAttained = bound.Fate != MayFinish || isSoonestCertain || started.atOnce.HasAny(engine.Finishes)
	switch {
	case bound.Fate != MayFinish:
		bound.Attained = true
	case bound.Latest == Forever:
		bound.Attained = certain.Hangs || started.hangs
	default:
		bound.Attained = certain.Fate == MayFinish && certain.Latest == bound.Latest
	}
	return bound
}

func (v *view) bound(run nodeStages) Bound {
	b := Bound{Soonest: Forever}
	for _, id := range [...]engine.Stage{run.fresh, run.unreset} {
		e, room := &v.ends[id], v.entries[id].room
		if room < 0 {
			continue
		}
		b.Fate = max(b.Fate, NeverFinishes)
		b.Hangs = b.Hangs || e.hangs
		b.IsCutShort = b.IsCutShort || e.latest() > room
		for _, result := range [...]engine.Status{engine.Success, engine.Failure} {
			if inTime := v.between(e.with(result), 0, room); len(inTime) > 0 {
				b.Fate = MayFinish
				b.Soonest = min(b.Soonest, inTime.least())
				b.Latest = max(b.Latest, inTime.greatest())
			}
		}
	}
	b.IsCutShort = b.IsCutShort && !b.Hangs
	if b.Fate != MayFinish {
		b.Soonest = 0
	}
	if b.Fate != MayFinish || b.Hangs {
		b.Latest = Forever
	}
	return b
}

// Deadline is how a node with a time limit stands to what its child needs.
type Deadline struct {
	// Limit is engine.UnknownSpan if it comes from a key that changes.
	Limit time.Duration
	// ChildSoonest and ChildLatest bound the time that the child would take without the limit. Either may be Forever.
	ChildSoonest, ChildLatest time.Duration
	// MayFire and MayPass say whether the child can be halted by the limit, and whether it can end before that.
	MayFire, MayPass bool
	// Unreliable is set if a run may inherit the deadline of an earlier one, and so fire early or never.
	Unreliable bool
}

// Deadline describes a node's time limit. It reports false if the node has none, or never starts.
func (t *Tree) Deadline(node engine.NodeID) (Deadline, bool) {
	v, id := t.possible, t.runs[node].deadline
	if v.entries[id].room < 0 {
		return Deadline{}, false
	}
	at := &v.stages[id]
	limit := at.step.(deadline)
	child := &v.ends[limit.body]
	d := Deadline{Limit: limit.After, ChildSoonest: child.soonest(), ChildLatest: max(child.latest(), 0)}
	if limit.isReliable(v.graph, at.setting) && !limit.firesAfterSkip(v.graph) {
		room := v.entries[id].room
		if at.setting.raced { // Its timer comes before the tick in which it loses a tie.
			room++
		}
		d.MayFire = d.ChildLatest >= d.Limit && room >= d.Limit
		d.MayPass = d.ChildSoonest < d.Limit
	} else {
		d.MayFire = limit.mayFire(v.graph)
		d.MayPass = true
		d.Unreliable = d.MayFire && d.Limit != engine.UnknownSpan
	}
	return d, true
}
