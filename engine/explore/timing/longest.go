package timing

import (
	"iter"
	"slices"
	"time"

	"bttui/engine"
)

// arrival is how one node's run can get to a vertex.
type arrival struct {
	soonest, latest time.Duration
	// slowestBy is the edge on the way that takes the latest time. opened is set if the run starts in that edge.
	slowestBy int32
	opened    bool
	// waiting counts the edges into the vertex that the run goes all through, and that have yet to be followed.
	waiting int
}

// openPart is the part of a graph in which one node is running.
type openPart struct {
	*stateGraph
	node     engine.NodeID
	arrivals map[vertex]*arrival
	// order has its vertices in the order in which they were met.
	order []vertex
}

// measure adds to a sighting the times of the node's runs that span several edges. It reports false if a run can go round a
// loop while the clock stands still, which the engine ends with an error.
func (g *stateGraph) measure(node engine.NodeID, seen *sighting) bool {
	part := &openPart{stateGraph: g, node: node, arrivals: map[vertex]*arrival{}}
	part.findSoonest()
	isFinite := part.findLatest()
	var slowest *edge
	for _, from := range part.order {
		for _, index := range g.out[from] {
			end, ends := part.endIn(index)
			if !ends || !end.hasResult {
				continue
			}
			at := part.arrivals[from]
			seen.shortest = min(seen.shortest, at.soonest+end.after)
			if isFinite && seen.finishedIn(at.latest+end.after) {
				slowest = &g.edges[index]
			}
		}
	}
	if slowest != nil {
		seen.slowest = exampleAlong(append(part.slowestPathTo(slowest.from), *slowest), nil)
	}
	if isFinite || seen.endless != nil {
		return true
	}
	loop := part.findLoop()
	if !slices.ContainsFunc(loop, func(taken edge) bool { return taken.takes > 0 }) {
		return false
	}
	seen.endless = exampleAlong(g.pathTo(loop[0].from), loop)
	return true
}

// endIn returns where the node's run ends in an edge, if it does.
func (p *openPart) endIn(index int32) (mark, bool) {
	closes := p.edges[index].closes
	if i := slices.IndexFunc(closes, func(m mark) bool { return m.node == p.node }); i >= 0 {
		return closes[i], true
	}
	return mark{}, false
}

// onward yields the edges from a vertex that the node's run goes all through.
func (p *openPart) onward(from vertex) iter.Seq2[int32, *edge] {
	return func(yield func(int32, *edge) bool) {
		for _, index := range p.out[from] {
			if _, ends := p.endIn(index); !ends && p.edges[index].to != runEnds && !yield(index, &p.edges[index]) {
				return
			}
		}
	}
}

// findSoonest finds the vertices of the part, and the least time in which the run gets to each.
func (p *openPart) findSoonest() {
	var changed []vertex
	reach := func(to vertex, after time.Duration) *arrival {
		at, isKnown := p.arrivals[to]
		if !isKnown {
			at = &arrival{soonest: Forever, latest: -1}
			p.arrivals[to] = at
			p.order = append(p.order, to)
		}
		if after < at.soonest {
			at.soonest = after
			changed = append(changed, to)
		}
		return at
	}
	for index := range p.edges {
		first := &p.edges[index]
		if i := slices.IndexFunc(first.opens, func(m mark) bool { return m.node == p.node }); i >= 0 && first.to != runEnds {
			after := first.takes - first.opens[i].after
			if at := reach(first.to, after); after > at.latest {
				at.latest, at.slowestBy, at.opened = after, int32(index), true
			}
		}
	}
	for ; len(changed) > 0; changed = changed[1:] {
		for _, next := range p.onward(changed[0]) {
			reach(next.to, p.arrivals[changed[0]].soonest+next.takes)
		}
	}
}

// findLatest goes through the vertices in an order in which every edge leads forward. It reports false if there is none.
func (p *openPart) findLatest() bool {
	for _, from := range p.order {
		for _, next := range p.onward(from) {
			p.arrivals[next.to].waiting++
		}
	}
	ready := slices.DeleteFunc(slices.Clone(p.order), func(at vertex) bool { return p.arrivals[at].waiting > 0 })
	for i := 0; i < len(ready); i++ {
		from := p.arrivals[ready[i]]
		for index, next := range p.onward(ready[i]) {
			to := p.arrivals[next.to]
			if from.latest+next.takes > to.latest {
				to.latest, to.slowestBy, to.opened = from.latest+next.takes, index, false
			}
			to.waiting--
			if to.waiting == 0 {
				ready = append(ready, next.to)
			}
		}
	}
	return len(ready) == len(p.order)
}

func (p *openPart) slowestPathTo(to vertex) []edge {
	var path []edge
	for opened := false; !opened; to = path[len(path)-1].from {
		at := p.arrivals[to]
		path = append(path, p.edges[at.slowestBy])
		opened = at.opened
	}
	slices.Reverse(path)
	return append(p.pathTo(to), path...)
}

// findLoop returns one among the vertices that findLatest left waiting. Each of those has an edge from another, so going
// backwards comes round. Edges that take time are preferred.
func (p *openPart) findLoop() []edge {
	into := map[vertex]*edge{}
	var at vertex
	for _, from := range p.order {
		if p.arrivals[from].waiting == 0 {
			continue
		}
		at = from
		for _, next := range p.onward(from) {
			if into[next.to] == nil || next.takes > into[next.to].takes {
				into[next.to] = next
			}
		}
	}
	met := map[vertex]int{}
	var backwards []edge
	for {
		if first, isMet := met[at]; isMet {
			loop := backwards[first:]
			slices.Reverse(loop)
			return loop
		}
		met[at] = len(backwards)
		backwards = append(backwards, *into[at])
		at = into[at].from
	}
}
