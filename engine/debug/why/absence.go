package why

import (
	"bttui/engine"
	"bttui/engine/replay"
)

// explainAbsence finds the nearest node above that the latest tick did reach, and asks that one.
func (c *chain) explainAbsence(id engine.NodeID) {
	branch := id
	entry := -1
	for c.tree.Spec(branch).Parent != 0 {
		entry = c.entryOf(c.tree.Spec(branch).Parent)
		if entry >= 0 {
			break
		}
		branch = c.tree.Spec(branch).Parent
	}
	above := c.tree.Spec(branch).Parent
	exit := c.outcomeOf(above, len(c.facts))
	switch {
	case entry < 0 || exit < entry && c.run.Raised() != nil:
		c.add(id, c.now, CutOffByError{Node: id, Tick: c.now.Tick})
	case exit < entry:
		c.add(id, c.now, NotReachedYet{Node: id, Above: above, Tick: c.now.Tick})
		c.explainNotes(c.lastOf(above, len(c.facts)), allNotes)
	default:
		c.add(id, c.now, LeftOut{Node: id, Branch: branch, Above: above, Tick: c.now.Tick})
		c.explainLeavingOut(branch, entry, exit)
	}
}

// entryOf returns a node's last entry in the latest tick, or -1.
func (c *chain) entryOf(id engine.NodeID) int {
	return c.last(len(c.facts), func(f *fact) bool { return f.Node == id && f.Kind == engine.Entered && f.Tick == c.now.Tick })
}

// explainLeavingOut says why a node did not tick a child, given that node's entry and its last outcome.
func (c *chain) explainLeavingOut(child engine.NodeID, entry, exit int) {
	parent := c.tree.Spec(child).Parent
	halt := -1
	if c.facts[exit].Kind == engine.WasHalted {
		halt = exit
		// Its own return, and not the halt after that, is what left the child out.
		exit = max(c.outcomeOf(parent, exit), entry)
	}
	passedOver := c.last(exit, func(f *fact) bool {
		if f.Node != parent || f.Kind != engine.Noted || f.Tick != c.now.Tick {
			return false
		}
		return f.Cause.Other > child && c.tree.Spec(f.Cause.Other).Parent == parent
	})
	switch status := c.machine.Status(child); {
	case passedOver >= entry:
		c.explainNotes(exit, allNotes)
	case status.Done() && c.machine.Status(parent) == engine.Running:
		c.add(child, c.facts[exit].at, AlreadyFinished{Node: child, Parent: parent, Status: status})
	case halt >= 0:
		// Its reason for running is out of date, and would read as if it still ran.
		c.add(parent, c.facts[exit].at, HaltedSince{Node: parent})
		c.explainOutcome(halt)
	default:
		c.explainOutcome(exit)
	}
}

// explainLastTime adds what a node did when it last did anything, however long ago.
func (c *chain) explainLastTime(id engine.NodeID, last int) {
	if tick := c.machine.LastActive(id); last < 0 && tick > 0 {
		c.gatherUpTo(replay.BeforeTick(tick + 1))
		last = c.outcomeOf(id, len(c.facts))
	}
	switch {
	case last < 0:
		c.add(id, c.now, NeverTicked{Node: id})
	case c.facts[last].Kind == engine.Returned && c.facts[last].Status != engine.Failure:
		c.addEvent(&c.facts[last])
	default:
		c.explainOutcome(last)
		c.explainAftermath(last)
	}
}
