package bounds

import (
	"slices"

	"bttui/engine"
)

// Nothing is certain after a script, since that may raise an error or choose another branch. But once a run has been seen to
// get to a node, all that is certain from there on holds again.

// GivenStarts returns the same bounds, of which more may be Attained, given the nodes that some run is known to start.
func (t *Tree) GivenStarts(starts func(engine.NodeID) bool) *Tree {
	if t.isTooLarge {
		return t
	}
	given, certain := *t, *t.certain
	given.certain = &certain
	given.starts = make([]bool, len(t.runs))
	certain.entries = slices.Clone(certain.entries)
	for node, run := range t.runs {
		given.starts[node] = run.fresh != 0 && starts(engine.NodeID(node))
		if given.starts[node] && !certain.stages[run.fresh].setting.exposed {
			certain.offer(run.fresh, entry{room: Forever})
		}
	}
	certain.shareRoom()
	return &given
}

// onceStarted returns what a node that is known to start can certainly do, unless something above halts it first.
func (t *Tree) onceStarted(node engine.NodeID) ends {
	if t.starts == nil || !t.starts[node] {
		return ends{}
	}
	return t.certain.ends[t.runs[node].fresh]
}
