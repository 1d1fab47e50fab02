package robot

import (
	"slices"
	"time"

	"bttui/engine"
)

// Filter gives, for some nodes, the outcomes to look for.
type Filter map[engine.NodeID]engine.Outcomes

// AnyOutcome is all that a transition can show, except a reset.
const AnyOutcome = ^engine.Outcomes(1 << engine.Unticked)

// Find returns the index of the first transition that passes a filter, or -1. It begins at from, and direction
// is +1 or -1.
func (r *Recording) Find(filter Filter, from, direction int) int {
	byNode := make([]engine.Outcomes, len(r.totals))
	for node, outcomes := range filter {
		byNode[node] = outcomes
	}
	for i := from; i >= 0 && i < r.Len(); {
		block := i / r.blockLen
		first := block * r.blockLen
		last := min(first+r.blockLen, r.Len()) - 1
		if r.blocks[block].holdsAny(filter) {
			for ; first <= i && i <= last; i += direction {
				if t := r.At(i); byNode[t.Node].Has(t.Outcome()) {
					return i
				}
			}
		}
		if direction < 0 {
			i = first - 1
		} else {
			i = last + 1
		}
	}
	return -1
}

func (b *block) holdsAny(filter Filter) bool {
	for node, outcomes := range filter {
		if b.outcomes[node]&outcomes != 0 {
			return true
		}
	}
	return false
}

// tickPause is the shortest pause that is taken to lie between two ticks.
const tickPause = time.Millisecond

// Burst returns the transitions around the one at an index that follow each other with no pause. They are
// likely to be one tick. to is the index after the last of them.
func (r *Recording) Burst(index int) (from, to int) {
	const furthest = 100_000
	from = index
	for r.followsAtOnce(from) && index-from < furthest {
		from--
	}
	to = index + 1
	for r.followsAtOnce(to) && to-index < furthest {
		to++
	}
	return from, to
}

// followsAtOnce reports whether there is a transition at an index, with no pause between two ticks before it.
func (r *Recording) followsAtOnce(index int) bool {
	if index <= 0 || index >= r.Len() {
		return false
	}
	if r.At(index).Time.Sub(r.At(index-1).Time) < tickPause {
		return true
	}
	_, stalled := slices.BinarySearch(r.stalls, index)
	return stalled
}
