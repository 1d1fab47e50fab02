package statesets

import (
	"slices"

	"bttui/engine"
	"bttui/engine/explore/timing/paths"
	"bttui/engine/replay"
)

// measure finds the times of a node by paths, once all the host's steps are known. A run that ends at the instant of its start
// has been noted by then.
func (h *host) measure(node engine.NodeID) {
	if !h.goesOn() || !h.spend(len(h.arrivals)/arrivalsPerWork) {
		return
	}
	links := h.linksOf(h.watches[node].bit)
	if !h.spend((len(h.moments) + len(links)) / linksPerWork) {
		return
	}
	found := paths.Measure(len(h.moments), links)
	if !answersAll(found.Shortest) || !answersAll(found.Longest) || !answersAll(slices.Concat(found.Approach, found.Loop, found.Loop)) {
		return
	}
	seen := &h.seen[node]
	if seen.Fastest == nil {
		seen.Fastest, seen.Shortest = h.exampleTaking(found.Shortest, nil), found.Shortest.Takes()
	}
	seen.Slowest, seen.Longest = seen.Fastest, seen.Shortest
	if found.Longest != nil {
		seen.Slowest, seen.Longest = h.exampleTaking(found.Longest, nil), found.Longest.Takes()
	}
	seen.Endless = h.exampleTaking(found.Approach, found.Loop)
	seen.Known = AllTimes
}

// linksOf returns the steps that a node's run can go through from the end of its first instant on. Their labels are the
// indexes of the arrivals.
func (h *host) linksOf(node timedNodes) (links []paths.Link) {
	for i, step := range h.arrivals {
		from := step.from
		if step.spin != nil {
			from = step.spin.entry
		}
		link := paths.Link{From: paths.Start, Label: int32(i), Takes: step.elapsed}
		if from.states.timed.aged&node != 0 {
			link.From = paths.Vertex(from.number)
		}
		switch {
		case step.outcome.finished&node != 0:
			link.To = paths.Result
		case step.outcome.timed.aged&node != 0 && step.to != nil:
			link.To = paths.Vertex(step.to.number)
		default:
			continue
		}
		links = append(links, link)
	}
	return links
}

// answersAll reports whether the host would answer all the wake-ups on a path.
func answersAll(path paths.Path) bool {
	burst := 0
	for _, link := range path {
		burst++
		if link.Takes > 0 {
			burst = 0
		}
		if burst > replay.MaxBurst {
			return false
		}
	}
	return true
}

// exampleTaking returns nil if there is no path.
func (h *host) exampleTaking(path, loop paths.Path) *Example {
	if path == nil {
		return nil
	}
	return &Example{path: h.arrivalsOf(path), loop: h.arrivalsOf(loop)}
}

func (h *host) arrivalsOf(path paths.Path) (steps []*arrival) {
	for _, link := range path {
		steps = append(steps, h.arrivals[link.Label])
	}
	return steps
}
