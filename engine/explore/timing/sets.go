package timing

import (
	"slices"
	"time"

	"bttui/engine"
	"bttui/engine/explore/timing/statesets"
)

// setsWork is for all the searches of a tree by sets of states.
const setsWork = 6_000_000

// visitSets replaces the bounds that are in doubt by the true times, as far as package statesets gets. It takes one search,
// unless more nodes are to be timed by paths than one can take.
func (t *Times) visitSets(p *player, work *budget) {
	for nodes := t.doubtful(); len(nodes) > 0 && work.left > 0; {
		timed, count := t.chooseTimed(nodes)
		found, end := statesets.Visit(p.World, timed, work.spend)
		for node := range found {
			t.seen[node].takeIn(&found[node])
		}
		t.takeInStarts()
		if end != statesets.Complete {
			return
		}
		t.sawAll = true
		for _, node := range nodes[:count] {
			t.confirmEndlessTick(p, node, found[node].LoopsInTick, work)
			t.settle(node, &found[node], timed.ByAge[node])
		}
		nodes = nodes[count:]
	}
}

// longestByAge returns, by uid, the longest horizon with which a node is timed by age. Beyond that, paths make fewer states. Ages
// are cheap for a few periods, and for as long as one leaf can run, since that keeps its own age anyway.
func (t *Times) longestByAge() []time.Duration {
	const periods = 12
	longest := slices.Repeat([]time.Duration{periods * t.Host.Period}, len(t.nodes))
	for node := engine.NodeID(t.Tree.Len()); node > 0; node-- {
		spec := t.Tree.Spec(node)
		if latest := t.nodes[node].Latest; spec.IsLeaf() && latest != Forever {
			longest[node] = max(longest[node], latest)
		}
		longest[spec.Parent] = max(longest[spec.Parent], longest[node])
	}
	return longest
}

// chooseTimed takes as many of some nodes as one search can time, from the first on.
func (t *Times) chooseTimed(nodes []engine.NodeID) (timed statesets.Timed, count int) {
	longestByAge := t.longestByAge()
	timed.ByAge = map[engine.NodeID]time.Duration{}
	for i, node := range nodes {
		switch horizon := t.horizon(node); {
		case horizon <= longestByAge[node]:
			timed.ByAge[node] = horizon
		case len(timed.ByPaths) < statesets.MostByPaths:
			timed.ByPaths = append(timed.ByPaths, node)
		default:
			return timed, i
		}
	}
	return timed, len(nodes)
}

// horizon returns the age up to which a node's runs must be timed to settle what is in doubt. It may be Forever.
func (t *Times) horizon(node engine.NodeID) time.Duration {
	bound, seen := t.confirmed(node), &t.seen[node]
	if bound.Attained && seen.slowest != nil {
		return seen.shortest
	}
	return bound.Latest
}

// settle takes those of a node's times that a complete search has found. horizon counts if it was timed by age.
func (t *Times) settle(node engine.NodeID, found *statesets.Sighting, horizon time.Duration) {
	bound, seen := &t.nodes[node], &t.seen[node]
	if found.Known == statesets.SomeTimes {
		return
	}
	isAllKnown := found.Known == statesets.AllTimes
	alwaysEnds := isAllKnown && found.Endless == nil && found.LoopsInTick == nil
	isHangSettled := !bound.Hangs || alwaysEnds || seen.showsHang(*bound)
	switch {
	case isHangSettled && (isAllKnown || horizon >= bound.Latest):
		seen.settle(bound)
	case found.Fastest != nil:
		seen.settleSoonest(bound)
	}
}

// takeIn adds what a search by sets has found.
func (s *sighting) takeIn(found *statesets.Sighting) {
	s.fired = s.fired || found.Fired
	s.started = s.started.or(exampleOf(found.Started))
	s.halted = s.halted.or(exampleOf(found.Halted))
	s.skipped = s.skipped.or(exampleOf(found.Skipped))
	s.endless = s.endless.or(exampleOf(found.Endless))
	if found.Fastest != nil && s.finishedIn(found.Shortest) {
		s.slowest = exampleOf(found.Fastest)
	}
	if found.Slowest != nil && s.finishedIn(found.Longest) {
		s.slowest = exampleOf(found.Slowest)
	}
}

func exampleOf(found *statesets.Example) example {
	if found == nil {
		return nil
	}
	return func() (steering, uint32) {
		choices := found.Choices()
		return exampleGiving(choices.First, choices.Again, choices.Ticks)()
	}
}
