package timing

import (
	"slices"

	"bttui/engine"
	"bttui/engine/explore/timing/paths"
)

// measure adds to a sighting the times of the node's runs that span several edges. It reports false if a run can go round a
// loop while the clock stands still, which the engine ends with an error.
func (g *stateGraph) measure(node engine.NodeID, seen *sighting) bool {
	found := paths.Measure(len(g.foundBy), g.linksOf(node))
	for _, path := range [...]paths.Path{found.Shortest, found.Longest} {
		if path != nil && seen.finishedIn(path.Takes()) {
			seen.slowest = g.exampleTaking(path, nil)
		}
	}
	if found.Loop != nil && seen.endless == nil {
		seen.endless = g.exampleTaking(found.Approach, found.Loop)
	}
	return !found.HasTimelessLoop || seen.endless != nil
}

// linksOf returns the part of each edge that a run of a node would have if it were open at the edge's start, and the part of
// any run that starts in it. Their labels are the indexes of the edges.
func (g *stateGraph) linksOf(node engine.NodeID) []paths.Link {
	isOfNode := func(m mark) bool { return m.node == node }
	links := make([]paths.Link, 0, len(g.edges))
	for index := range g.edges {
		e := &g.edges[index]
		from, to, label := paths.Vertex(e.from), paths.Vertex(e.to), int32(index)
		switch end := slices.IndexFunc(e.closes, isOfNode); {
		case end < 0 && e.to != runEnds:
			links = append(links, paths.Link{From: from, To: to, Label: label, Takes: e.takes})
		case end >= 0 && e.closes[end].hasResult:
			links = append(links, paths.Link{From: from, To: paths.Result, Label: label, Takes: e.closes[end].after})
		}
		if start := slices.IndexFunc(e.opens, isOfNode); start >= 0 && e.to != runEnds {
			links = append(links, paths.Link{From: paths.Start, To: to, Label: label, Takes: e.takes - e.opens[start].after})
		}
	}
	return links
}

// exampleTaking returns a run that gets to a path and takes it, and then goes round a loop if there is one.
func (g *stateGraph) exampleTaking(path, loop paths.Path) example {
	edgesOf := func(links paths.Path) (edges []edge) {
		for _, link := range links {
			edges = append(edges, g.edges[link.Label])
		}
		return edges
	}
	taken := edgesOf(path)
	return exampleAlong(append(g.pathTo(taken[0].from), taken...), edgesOf(loop))
}
