package timing

import (
	"slices"
	"time"

	"bttui/engine"
	"bttui/engine/explore/timing/statesets"
)

// setsWork is for all the searches of a tree by sets of states.
const setsWork = 4_000_000

// visitSets replaces the bounds that are in doubt by the true times, as far as package statesets gets. Its first search times
// nothing, and so is the cheapest. Each further one times the nodes that are still in doubt, for longer than the last.
func (t *Times) visitSets(p *player, work *budget) {
	const growth = 4
	limits := make([]time.Duration, len(t.nodes))
	for reach := growth * t.Host.Period; ; reach *= growth {
		found, end := statesets.Visit(p.World, limits, work.spend)
		for node := range found {
			t.seen[node].takeIn(&found[node], limits[node])
		}
		t.takeInStarts()
		if end != statesets.Complete {
			return
		}
		t.sawAll = true
		for _, node := range t.doubtful() {
			t.settle(node, &found[node], limits[node])
			t.confirmHang(p, node, &found[node], work)
		}
		doubtful := t.doubtful()
		needsLonger := func(node engine.NodeID) bool { return limits[node] == 0 || found[node].ReachesLimit }
		if !slices.ContainsFunc(doubtful, needsLonger) || reach > time.Duration(engine.MaxTime)/growth {
			return
		}
		clear(limits)
		for _, node := range doubtful {
			limits[node] = t.limitFor(node, reach)
		}
	}
}

// limitFor returns for how long a node's runs are to be timed. Where no bound says that, it is some way beyond the soonest.
func (t *Times) limitFor(node engine.NodeID, reach time.Duration) time.Duration {
	bound, seen := t.confirmed(node), &t.seen[node]
	longest := bound.Soonest + reach
	switch {
	case !bound.Attained && bound.Latest != Forever:
		longest = bound.Latest
	case bound.Attained && seen.slowest != nil:
		longest = min(longest, seen.shortest)
	}
	return longest + 1
}

// settle takes those of a node's times that a complete search has found below its limit.
func (t *Times) settle(node engine.NodeID, found *statesets.Sighting, limit time.Duration) {
	bound, seen := &t.nodes[node], &t.seen[node]
	neverFinishes := found.Fastest == nil
	alwaysEnds := found.Started == nil || limit > 0 && !found.ReachesLimit && found.LoopsInTick == nil
	isHangSettled := !bound.Hangs || alwaysEnds || seen.showsHang(*bound)
	switch {
	case isHangSettled && (neverFinishes || found.Longest < limit):
		seen.settle(bound)
	case !neverFinishes && found.Shortest < limit:
		seen.settleSoonest(bound)
	}
}

// takeIn adds what a search by sets has found, but for the times that it has cut off at a limit.
func (s *sighting) takeIn(found *statesets.Sighting, limit time.Duration) {
	s.fired = s.fired || found.Fired
	s.started = s.started.or(exampleOf(found.Started))
	s.halted = s.halted.or(exampleOf(found.Halted))
	s.skipped = s.skipped.or(exampleOf(found.Skipped))
	if found.Fastest != nil && found.Shortest < limit && s.finishedIn(found.Shortest) {
		s.slowest = exampleOf(found.Fastest)
	}
	if found.Slowest != nil && found.Longest < limit && s.finishedIn(found.Longest) {
		s.slowest = exampleOf(found.Slowest)
	}
}

func exampleOf(found *statesets.Example) example {
	if found == nil {
		return nil
	}
	return func() (steering, uint32) {
		answers, ticks := found.Choices()
		return &byAnswers{left: answers}, ticks
	}
}
