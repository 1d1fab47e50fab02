package why

import (
	"slices"

	"bttui/engine"
)

// explainStart says what has led the tick to a node that it is about to start. It goes up through the nodes that start
// along with it, and tells of the results that made their parents turn to them.
func (c *chain) explainStart(id engine.NodeID) {
	const mostResults = 3
	results := 0
	for branch := id; results < mostResults; branch = c.tree.Spec(branch).Parent {
		parent := c.tree.Spec(branch).Parent
		entry := c.entryOf(parent)
		if parent == 0 || entry < 0 {
			break
		}
		wasRunning := c.facts[entry].Status == engine.Running
		link := TurnedTo{Node: id, Branch: branch, Parent: parent}
		before := c.resultBeforeTurn(parent, entry)
		if before >= 0 {
			link.After = c.facts[before].Node
			link.Result = c.facts[before].Status
			link.IsFurtherUp = results > 0
			results++
		}
		if before >= 0 || wasRunning && results == 0 {
			c.add(branch, c.now, link)
		}
		c.explainNotes(c.lastOf(parent, len(c.facts)), ownNotes)
		c.explainOutcome(before)
		if wasRunning {
			return
		}
	}
	if results == 0 {
		c.links = slices.Insert(c.links, 0, Link{Node: id, At: c.now, Claim: StartsWithTree{Node: id}})
	}
}

// resultBeforeTurn returns the result that a parent, given its entry, has just had from a child, or -1. It is -1 too if
// the parent ticks all its children whatever they return.
func (c *chain) resultBeforeTurn(parent engine.NodeID, entry int) int {
	if c.tree.Spec(parent).Kind.Traits.Flow.Beside == engine.AllSiblings {
		return -1
	}
	last := c.last(len(c.facts), func(f *fact) bool { return f.Kind == engine.Returned && c.tree.Spec(f.Node).Parent == parent })
	isOfThisRun := last > entry || c.facts[entry].Status == engine.Running && last > c.startOf(entry)
	if !isOfThisRun || c.facts[last].Status == engine.Running {
		return -1
	}
	return last
}
