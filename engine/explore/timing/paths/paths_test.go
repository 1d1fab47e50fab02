package paths_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"bttui/engine/explore/timing/paths"
)

const vertices = 6

func randomLinks(seed uint64) (links []paths.Link) {
	random := rand.New(rand.NewPCG(seed, 0))
	for label := range int32(random.IntN(14)) {
		link := paths.Link{From: paths.Vertex(random.IntN(vertices+1) - 1), To: paths.Vertex(random.IntN(vertices + 1)), Label: label}
		if link.To == vertices {
			link.To = paths.Result
		}
		if random.IntN(2) == 0 {
			link.Takes = time.Duration(1 + random.IntN(9))
		}
		links = append(links, link)
	}
	return links
}

// truth is what comes of trying every way that ends where it first meets itself.
type truth struct {
	times                    []time.Duration
	hasLoop, hasTimelessLoop bool
}

func (t *truth) tryFrom(at paths.Vertex, sofar paths.Path, links []paths.Link) {
	if at == paths.Result {
		t.times = append(t.times, sofar.Takes())
	}
	if i := slices.IndexFunc(sofar, func(link paths.Link) bool { return link.From == at }); i >= 0 {
		t.hasLoop = t.hasLoop || sofar[i:].Takes() > 0
		t.hasTimelessLoop = t.hasTimelessLoop || sofar[i:].Takes() == 0
		return
	}
	for _, link := range links {
		if link.From == at {
			t.tryFrom(link.To, append(slices.Clip(sofar), link), links)
		}
	}
}

func leads(path paths.Path, from, to paths.Vertex) bool {
	for _, link := range path {
		if link.From != from {
			return false
		}
		from = link.To
	}
	return from == to
}

func (t *truth) agreesWith(found paths.Extremes) bool {
	takes := func(path paths.Path, extreme func([]time.Duration) time.Duration) bool {
		if t.times == nil {
			return path == nil
		}
		return leads(path, paths.Start, paths.Result) && path.Takes() == extreme(t.times)
	}
	switch {
	case !takes(found.Shortest, slices.Min):
		return false
	case !t.hasLoop:
		return found.Loop == nil && takes(found.Longest, slices.Max) && found.HasTimelessLoop == t.hasTimelessLoop
	case found.Loop.Takes() == 0:
		return false
	}
	joint := found.Loop[0].From
	return leads(found.Approach, paths.Start, joint) && leads(found.Loop, joint, joint)
}

func TestExtremesEqualBruteForce(t *testing.T) {
	for seed := range uint64(5_000) {
		links := randomLinks(seed)
		var want truth
		want.tryFrom(paths.Start, nil, links)
		if found := paths.Measure(vertices, links); !want.agreesWith(found) {
			t.Fatalf("seed %d: the links %v have %+v, and not %+v", seed, links, want, found)
		}
	}
}
