package goals

import (
	"cmp"
	"slices"

	"bttui/engine"
	"bttui/engine/robot/topic"
)

// beam gives each change its node. Where a name fits several, it follows each way to read the changes until the later
// ones have decided among them.
type beam struct {
	rules
	// readings are in order of cost.
	readings []*reading
	// nodes and doubts are by the index of a change. undecided has the indexes at which the readings may differ.
	nodes     []engine.NodeID
	doubts    map[int][]engine.NodeID
	undecided []int
}

// reading is one way to read the changes.
type reading struct {
	state
	cost int
	// choices are for the undecided changes.
	choices []choice
}

// choice is the node of one change, with any that fit as well.
type choice struct {
	node   engine.NodeID
	others []engine.NodeID
}

const (
	// mostReadings and mostTwins bound the work for one change.
	mostReadings = 16
	mostTwins    = 12
	// longestUndecided is how many changes of twins may follow one before it is settled.
	longestUndecided = 200
	// hopeless is how far a reading may fall behind the best.
	hopeless = 4 * odd
)

func newBeam(r rules, start state) *beam {
	return &beam{rules: r, readings: []*reading{{state: start}}, doubts: map[int][]engine.NodeID{}}
}

func (b *beam) best() *reading { return b.readings[0] }

// beginTick is told before the first change of each message.
func (b *beam) beginTick(afterGap bool) {
	for _, r := range b.readings {
		r.cost += b.endTick(&r.state)
		if afterGap {
			r.forget()
		}
	}
	b.narrow()
}

// read takes in a change whose label the tree has.
func (b *beam) read(change topic.Change) {
	if id, isClear := b.onlyNodeFor(change); isClear {
		for _, r := range b.readings {
			r.cost += b.take(&r.state, change, id)
		}
		b.nodes = append(b.nodes, id)
		b.narrow()
		return
	}
	b.undecided = append(b.undecided, len(b.nodes))
	b.nodes = append(b.nodes, 0)
	var next []*reading
	for _, earlier := range b.readings {
		for _, id := range b.likelyTwins(earlier, change) {
			r := &reading{state: earlier.clone(), choices: append(slices.Clip(earlier.choices), choice{node: id})}
			r.cost = earlier.cost + b.take(&r.state, change, id)
			next = append(next, r)
		}
	}
	b.readings = next
	b.narrow()
}

// onlyNodeFor reports whether the readings can take a change in one way alone.
func (b *beam) onlyNodeFor(change topic.Change) (id engine.NodeID, isClear bool) {
	twins := b.nodesOf[change.Label]
	if len(b.readings) == 1 {
		twins = b.likelyTwins(b.best(), change)
	}
	return twins[0], len(twins) == 1
}

// likelyTwins returns the nodes that are worth trying for a change.
func (b *beam) likelyTwins(r *reading, change topic.Change) []engine.NodeID {
	all := b.nodesOf[change.Label]
	if len(all) == 1 {
		return all
	}
	var likely []engine.NodeID
	for _, id := range all {
		if b.statusCost(r.nodes[id], change) < impossible {
			likely = append(likely, id)
		}
	}
	if len(likely) == 0 {
		likely = slices.Clone(all)
	}
	if len(likely) <= mostTwins {
		return likely
	}
	// Of very many, it takes those below a branch that is at work, and of those the nearest.
	distance := func(id engine.NodeID) engine.NodeID {
		apart := max(id-r.last, r.last-id)
		if !r.nodes[b.Spec(id).Parent].isOpen {
			apart += engine.NodeID(len(r.nodes))
		}
		return apart
	}
	slices.SortStableFunc(likely, func(a, b engine.NodeID) int { return cmp.Compare(distance(a), distance(b)) })
	return likely[:mostTwins]
}

// narrow drops the readings that cannot win, or that have come to the same as a better one.
func (b *beam) narrow() {
	if len(b.readings) > 1 {
		slices.SortStableFunc(b.readings, func(x, y *reading) int { return x.cost - y.cost })
		kept := b.readings[:1]
		for _, r := range b.readings[1:] {
			same := slices.IndexFunc(kept, func(better *reading) bool { return better.equals(&r.state) })
			switch {
			case same >= 0:
				kept[same].absorb(r)
			case len(kept) == mostReadings || r.cost-b.best().cost > hopeless:
				b.best().absorb(r)
			default:
				kept = append(kept, r)
			}
		}
		b.readings = kept
	}
	if len(b.readings) == 1 || len(b.best().choices) >= longestUndecided {
		b.settle()
	}
}

// absorb notes where a reading that is dropped differs, if it was about as good.
func (r *reading) absorb(dropped *reading) {
	if dropped.cost-r.cost >= odd {
		return
	}
	r.choices = slices.Clone(r.choices)
	for i, theirs := range dropped.choices {
		ours := &r.choices[i]
		for _, other := range append([]engine.NodeID{theirs.node}, theirs.others...) {
			if other != ours.node && !slices.Contains(ours.others, other) {
				ours.others = append(slices.Clip(ours.others), other)
			}
		}
	}
}

// settle takes the best reading of all the changes so far.
func (b *beam) settle() {
	best := b.best()
	for _, r := range b.readings[1:] {
		best.absorb(r)
	}
	for i, choice := range best.choices {
		b.nodes[b.undecided[i]] = choice.node
		if len(choice.others) > 0 {
			b.doubts[b.undecided[i]] = slices.Sorted(slices.Values(choice.others))
		}
	}
	b.undecided = b.undecided[:0]
	best.choices = nil
	b.readings = b.readings[:1]
}
