// Package paths finds the shortest and the longest way through a graph of states, from the start of a node's run to its result.
package paths

import (
	"math"
	"slices"
	"time"
)

// Vertex is a state in which the node is running. The caller numbers them from 0.
type Vertex int32

// Every graph also has these two.
const (
	Start  Vertex = -1
	Result Vertex = -2
)

// Link is a step from one vertex to another. Label is the caller's number for it.
type Link struct {
	From, To Vertex
	Label    int32
	Takes    time.Duration
}

// Path is links, each of which begins where the one before ends.
type Path []Link

// Takes returns the time of all its links.
func (p Path) Takes() (total time.Duration) {
	for _, link := range p {
		total += link.Takes
	}
	return total
}

// Extremes is what the ways from Start can do. Each path is nil if there is none such.
type Extremes struct {
	// Shortest and Longest lead to Result. Longest is also nil if there is a Loop.
	Shortest, Longest Path
	// Loop takes time, and comes back to where it began. Approach leads there.
	Approach, Loop Path
	// HasTimelessLoop is set if there is no Loop, but one in which the clock stands still.
	HasTimelessLoop bool
}

// Measure returns the extremes of a graph with so many vertices.
func Measure(vertices int, links []Link) Extremes {
	g := newGraph(vertices, links)
	g.findSoonest()
	found := Extremes{Shortest: g.soonestPathTo(Result)}
	s := &componentSearch{graph: g}
	s.visit(Start)
	if s.inLoop != nil {
		found.Approach = g.soonestPathTo(s.inLoop.From)
		found.Loop = append(Path{*s.inLoop}, g.routeWithin(s.inLoop.To, s.inLoop.From)...)
		return found
	}
	found.Longest = g.longestPath()
	found.HasTimelessLoop = s.hasTimelessLoop
	return found
}

type graph struct {
	links []Link
	// vertices begins with Result and Start.
	vertices []vertex
}

// noLink stands for the index of a link that is not there.
const noLink = -1

// vertex is what is known of a Vertex.
type vertex struct {
	// out holds the indexes of the links that leave it.
	out []int32
	// soonest is the least time in which a run gets here, and soonestBy the last link on that way.
	soonest   time.Duration
	soonestBy int32
	// number counts the vertices in the order in which a componentSearch visits them, from 1.
	number int32
	// component is the same for all the vertices that lead to each other, and 0 until it is known.
	component int32
	// rest is the most time from here to Result, and exit the link by which that way leaves the component.
	exit int32
	rest time.Duration
}

func (g *graph) at(v Vertex) *vertex { return &g.vertices[v-Result] }

func newGraph(vertices int, links []Link) *graph {
	g := &graph{links: links, vertices: make([]vertex, vertices-int(Result))}
	counts := make([]int32, len(g.vertices))
	for _, link := range links {
		counts[link.From-Result]++
	}
	space := make([]int32, len(links))
	for i, count := range counts {
		g.vertices[i] = vertex{out: space[:0:count], soonest: math.MaxInt64, soonestBy: noLink, exit: noLink}
		space = space[count:]
	}
	for i, link := range links {
		from := g.at(link.From)
		from.out = append(from.out, int32(i))
	}
	return g
}

func (g *graph) findSoonest() {
	g.at(Start).soonest = 0
	for changed := []Vertex{Start}; len(changed) > 0; changed = changed[1:] {
		from := g.at(changed[0])
		for _, index := range from.out {
			link := &g.links[index]
			if to := g.at(link.To); from.soonest+link.Takes < to.soonest {
				to.soonest = from.soonest + link.Takes
				to.soonestBy = index
				changed = append(changed, link.To)
			}
		}
	}
}

func (g *graph) soonestPathTo(to Vertex) (path Path) {
	for index := g.at(to).soonestBy; index != noLink; index = g.at(g.links[index].From).soonestBy {
		path = append(path, g.links[index])
	}
	slices.Reverse(path)
	return path
}

func (g *graph) longestPath() (path Path) {
	for at := Start; g.at(at).exit != noLink; {
		exit := g.links[g.at(at).exit]
		path = append(path, g.routeWithin(at, exit.From)...)
		path = append(path, exit)
		at = exit.To
	}
	return path
}

// routeWithin returns the fewest links that lead from a vertex to another of its component.
func (g *graph) routeWithin(from, to Vertex) (path Path) {
	foundBy := map[Vertex]*Link{}
	for open := []Vertex{from}; to != from && foundBy[to] == nil; open = open[1:] {
		for _, index := range g.at(open[0]).out {
			if link := &g.links[index]; g.at(link.To).component == g.at(from).component && foundBy[link.To] == nil {
				foundBy[link.To] = link
				open = append(open, link.To)
			}
		}
	}
	for ; to != from; to = foundBy[to].From {
		path = append(path, *foundBy[to])
	}
	slices.Reverse(path)
	return path
}
