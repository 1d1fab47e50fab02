package timing

import (
	"errors"
	"math"

	"bttui/engine"
	"bttui/engine/explore/timing/bounds"
	"bttui/engine/explore/timing/statesets"
	"bttui/engine/explore/world"
	"bttui/engine/nodes"
	"bttui/engine/replay"
	"bttui/engine/task"
)

// budget is the work that is left for a part of the answer. Work is counted in visits of nodes, of which a machine makes
// some twenty million a second while it is watched.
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

// planWork is for following all the plans of a tree. Up to a point, a larger tree has more of them to follow.
func planWork(tree *engine.Tree) int { return 500_000 + 400*min(tree.Len(), 1_000) + 20*tree.Len() }

// searchWork is for visiting its states. Nav2's short period and long timers make more of those than a search gets through,
// and far more if its world can change keys, so less is spent on trying.
func searchWork(w *world.World) int {
	switch {
	case !w.HasTokens():
		return 4_000_000
	case len(w.Keys()) == 0:
		return 1_500_000
	}
	return 100_000
}

// confirm looks for runs that attain the bounds which are in doubt.
func (t *Times) confirm(meter *task.Meter, opening *replay.Run) {
	p := newPlayer(opening, t.seen)
	suitsSets := statesets.Suits(p.Player) && !t.composed.IsTooLarge()
	forPlans := newBudget(meter, planWork(t.Tree))
	if t.nodes[engine.Root].Fate != bounds.MayFinish { // That may be sure without a run, but only a run shows an error behind it.
		t.followPlan(p, planned{composed: t.composed, target: engine.Root, aim: bounds.Slowest}, forPlans)
	}
	t.followPlans(p, forPlans)
	forSets := newBudget(meter, setsWork)
	if suitsSets && t.canTrustSearch(p) {
		t.visitSets(p, forSets)
	}
	if len(t.doubtful()) > 0 && forSets.left > 0 { // States that are too many for sets are too many to visit one by one.
		t.visitStates(p, newBudget(meter, searchWork(p.World)))
	}
	t.Error = p.Error
	t.Premises.NoteDoubts(p.World)
	for spec := range t.Tree.All() {
		t.nodes[spec.ID] = t.confirmed(spec.ID)
	}
}

// confirmed returns a node's bound, marked as attained if a run has been seen to attain it.
func (t *Times) confirmed(node engine.NodeID) bounds.Bound {
	bound, seen := t.nodes[node], &t.seen[node]
	if bound.Latest == Forever {
		bound.Attained = bound.Attained || seen.showsHang(bound)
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

// attemptsAtPlan is how often a plan is tried. All but the first attempt leave some things to chance.
const attemptsAtPlan = 8

// followPlans tries the plan for each bound that is in doubt. One run confirms many, so the outer nodes go first.
func (t *Times) followPlans(p *player, work *budget) {
	for attempt := range attemptsAtPlan {
		for _, aim := range [...]bounds.Aim{bounds.Slowest, bounds.Fastest} {
			for spec := range t.Tree.All() {
				if t.confirmed(spec.ID).Attains(aim) {
					continue
				}
				t.followPlan(p, planned{composed: t.composed, target: spec.ID, aim: aim, attempt: attempt}, work)
				if work.left < 2*t.Tree.Len() {
					return
				}
			}
		}
	}
}

// followPlan spends no more than half the work, so that a plan which leads nowhere leaves something for the others.
func (t *Times) followPlan(p *player, plan planned, work *budget) {
	share := work.left / 2
	if t.leastWorkFor(t.Tree.Spec(plan.target), plan.aim) > share {
		return
	}
	own, startedBefore := newBudget(work.meter, share), p.nodesStarted
	p.follow(plan, own)
	work.left -= share - own.left
	if p.nodesStarted > startedBefore {
		const workPerNode = 4
		work.spend(workPerNode * t.Tree.Len())
		t.takeInStarts()
	}
}

// takeInStarts works the bounds out afresh, unless all the starts were known already.
func (t *Times) takeInStarts() {
	if t.sawAll {
		return
	}
	t.inform(t.composed.GivenStarts(func(node engine.NodeID) bool { return t.seen[node].started != nil }))
}

// leastWorkFor returns what it costs at least to see a node take the time of one of its bounds.
func (t *Times) leastWorkFor(spec *engine.Spec, aim bounds.Aim) int {
	bound := t.nodes[spec.ID]
	span := bound.Soonest
	if aim == bounds.Slowest && bound.Latest != Forever {
		span = bound.Latest
	}
	ticks := min(int(span/t.Host.Period), math.MaxInt32)
	return ticks * (hostWork + int(spec.Depth) + 1)
}

// canTrustSearch reports whether all the states would show all the runs of the robot, as far as the runs so far tell. One that an
// error ends says nothing of a robot on which the error is put right, nor does a guess of its real node. A tick that never ends is
// an error only here: the robot's does the same.
func (t *Times) canTrustSearch(p *player) bool {
	isFaithful := p.Error == nil || errors.Is(p.Error, nodes.ErrNeverYields)
	return isFaithful && len(t.Premises.Guesses) == 0 && p.World.HiddenClockReader() == 0
}

// visitStates replaces the bounds that are in doubt by the true times, if it can visit every state.
func (t *Times) visitStates(p *player, work *budget) {
	const measureWork = 4_000_000
	states := exploreStates(p, work)
	t.takeInStarts()
	if !states.isComplete || !t.canTrustSearch(p) {
		return
	}
	t.sawAll = true
	work = newBudget(work.meter, measureWork)
	for _, node := range t.doubtful() {
		if !work.spend(len(states.edges)) {
			return
		}
		if states.measure(node, &t.seen[node]) {
			t.seen[node].settle(&t.nodes[node])
		}
	}
}
