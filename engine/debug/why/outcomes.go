package why

import (
	"slices"

	"bttui/engine"
	"bttui/engine/replay"
)

// explainOutcome tells of a return or a halt, and follows its cause.
func (c *chain) explainOutcome(index int) {
	if index < 0 || c.told[index] {
		return
	}
	c.told[index] = true
	f := &c.facts[index]
	if f.Kind == engine.WasHalted {
		c.explainHalt(index)
		return
	}
	// Within a chain, a node that only passed its child's result on is not worth a link.
	last := c.lastChildOf(index)
	ranToItsEnd := last >= 0 && c.tree.Spec(f.Node).Kind.Traits.Flow.GoesOnAfter == engine.Success && f.Status == engine.Success
	if len(c.links) == 0 || !c.tree.PassesOn(f.Cause, f.Status) && !ranToItsEnd {
		c.addEvent(f)
	}
	c.explainNotes(index, ownNotes)
	c.explainWakeUps(index)
	if f.Status.Done() && f.From != engine.Running && c.tree.Spec(f.Node).Script(engine.While) != nil {
		c.add(f.Node, f.at, WhileReadOnce{Node: f.Node})
	}
	c.explainKeys(c.tree.Spec(f.Node), index, decidingScripts)
	c.explainChildren(index)
	c.explainOutcome(last)
}

// lastChildOf returns the return of the child that ended a node's run, if the node's own cause names no child, or -1.
func (c *chain) lastChildOf(index int) int {
	f := &c.facts[index]
	if !f.Status.Done() || f.Cause.Other != 0 {
		return -1
	}
	last := c.last(index, func(other *fact) bool {
		return other.Tick != f.Tick || other.Node == f.Node && other.isOutcome() ||
			other.Kind == engine.Returned && other.Status.Done() && c.tree.Spec(other.Node).Parent == f.Node
	})
	if last < 0 || c.facts[last].Tick != f.Tick || c.facts[last].Node == f.Node {
		return -1
	}
	return last
}

// explainChildren follows the child that a return names as its cause and, for a failure, a few others that failed.
func (c *chain) explainChildren(index int) {
	const mostFailures, mostLookedAt = 3, 100
	f := &c.facts[index]
	began := c.facts[c.startOf(index)].Tick
	var told, lookedAt int
	for child := range c.tree.Children(f.Node) {
		named := f.Cause.Reason != 0 && child.ID == f.Cause.Other
		wantsMore := f.Status == engine.Failure && told != mostFailures && lookedAt < mostLookedAt
		if !named && (!wantsMore || c.machine.LastActive(child.ID) < began) {
			continue
		}
		lookedAt++
		below := c.outcomeOf(child.ID, index)
		if below >= 0 && c.facts[below].Tick >= began && (named || c.facts[below].Status == engine.Failure) {
			c.explainOutcome(below)
			told++
		}
	}
}

// haltBelow returns the first halt below a running node since that node's last return, or -1.
func (c *chain) haltBelow(id engine.NodeID, returned int) int {
	if c.machine.Status(id) != engine.Running {
		return -1
	}
	for i := returned + 1; i < len(c.facts); i++ {
		if f := &c.facts[i]; f.Kind == engine.WasHalted && f.Node != id && c.tree.Spec(id).Contains(f.Node) {
			return i
		}
	}
	return -1
}

func (c *chain) explainHalt(index int) {
	top := c.firstHalt(index)
	first := &c.facts[top]
	if f := &c.facts[index]; top != index {
		c.add(f.Node, f.at, HaltedAlongWith{When: c.when(f), Node: f.Node, Top: first.Node})
	}
	if c.hasJustGiven(first.Cause) {
		c.add(first.Node, first.at, HaltedForThat{When: c.when(first), Node: first.Node, By: first.Cause.By})
	} else {
		c.addEvent(first)
	}
	halter := first.Cause.By
	if halter == 0 {
		return
	}
	c.explainMisses(top)
	c.explainNotes(c.lastOf(halter, top), ownNotes)
	c.explainKeys(c.tree.Spec(halter), top, decidingScripts)
	if other := first.Cause.Other; other != 0 && other != first.Node {
		c.explainOutcome(c.outcomeOf(other, top))
	}
}

// hasJustGiven reports whether the last link is a return for the same cause, as a Timeout's is after its halt.
func (c *chain) hasJustGiven(cause engine.Cause) bool {
	if len(c.links) == 0 {
		return false
	}
	last, _ := c.links[len(c.links)-1].Claim.(Happened)
	return last.Event.Kind == engine.Returned && cause.By != 0 && last.Event.Cause == cause
}

// firstHalt follows a halt up to the node at which it began, as far as the evidence goes.
func (c *chain) firstHalt(index int) int {
	top := index
	for c.facts[top].Cause.Reason == engine.ParentHalted {
		top = c.outcomeOf(c.facts[top].Cause.By, top)
		if top < 0 {
			return index
		}
	}
	return top
}

// explainMisses says how close each leaf that a halt reached was to its end.
func (c *chain) explainMisses(halt int) {
	first := &c.facts[halt]
	top := c.tree.Spec(first.Node)
	for i := halt; i < len(c.facts) && c.facts[i].Time == first.Time && c.facts[i].Tick == first.Tick; i++ {
		f := &c.facts[i]
		if f.Kind == engine.WasHalted && f.Due != 0 && top.Contains(f.Node) && c.tree.Spec(f.Node).IsLeaf() {
			c.add(f.Node, f.at, Missed{Node: f.Node, Short: max(f.Due.Sub(f.Time), 0), Ready: f.Due})
		}
	}
}

// noteFilter is which of a node's notes are wanted.
type noteFilter uint8

const (
	ownNotes noteFilter = iota // all but those about children that it passed over
	allNotes
)

// explainNotes gives the latest of each sort of note that a node made in the run that a fact belongs to.
func (c *chain) explainNotes(index int, wanted noteFilter) {
	if index < 0 {
		return
	}
	subject := &c.facts[index]
	first := c.startOf(index)
	seen := map[engine.Reason]bool{}
	var notes []*fact
	for i := index; i >= first; i-- {
		f := &c.facts[i]
		if f.Node != subject.Node || f.Kind != engine.Noted || seen[f.Cause.Reason] {
			continue
		}
		if wanted == ownNotes && c.tree.Topic(f.Cause) == engine.PassedOver {
			continue
		}
		seen[f.Cause.Reason] = true
		if f.Tick == subject.Tick || c.tree.Lasts(f.Cause) {
			notes = append(notes, f)
		}
	}
	for _, note := range slices.Backward(notes) {
		c.addNote(note)
	}
}

// explainWakeUps says when a node's wake-ups have left no time between its ticks.
func (c *chain) explainWakeUps(index int) {
	f := &c.facts[index]
	wakeUps := 0
	for _, earlier := range c.facts[c.startOf(index):index] {
		if earlier.Node == f.Node && earlier.Kind == engine.WokeUp && earlier.at.InTick() && earlier.Time == f.Time {
			wakeUps++
		}
	}
	if wakeUps > 0 {
		c.add(f.Node, f.at, WokeTree{Node: f.Node, Times: wakeUps, At: f.Time})
		c.explainLoopKeepers(f.Node, f.at)
	}
}

// explainLoopKeepers names the first few stand-ins that keep a loop from yielding.
func (c *chain) explainLoopKeepers(loop engine.NodeID, at replay.Moment) {
	const mostNamed = 2
	standIns := replay.LoopKeepers(c.machine, loop).StandIns
	for _, id := range standIns[:min(len(standIns), mostNamed)] {
		c.add(id, at, FinishesAtOnce{Node: id, Loop: loop})
	}
}

// explainRestart looks behind a run that began after a halt.
func (c *chain) explainRestart(index int) {
	f := &c.facts[index]
	start := c.startOf(index)
	previous := c.outcomeOf(f.Node, start)
	if f.Kind == engine.Returned && previous >= 0 && c.facts[previous].Kind == engine.WasHalted {
		c.add(f.Node, c.facts[start].at, Restarted{Node: f.Node, Tick: c.facts[start].Tick})
		c.explainOutcome(previous)
	}
}

// explainAftermath goes up from a return. It gives the notes that are about this branch, and what came of a failure.
func (c *chain) explainAftermath(index int) {
	f := &c.facts[index]
	if f.Kind != engine.Returned {
		return
	}
	failureGoesUp := f.Status == engine.Failure
	for child := f.Node; child != engine.Root; child = c.tree.Spec(child).Parent {
		parent := c.tree.Spec(child).Parent
		distance := slices.IndexFunc(c.facts[index:], func(other fact) bool {
			return other.Node == parent && other.Kind == engine.Returned && other.Tick == f.Tick
		})
		if distance < 0 {
			return
		}
		c.explainParentsNotes(index, index+distance)
		index += distance
		above := &c.facts[index]
		c.explainChoice(index, child)
		if failureGoesUp && (above.Status != engine.Failure || above.Cause.Other != child) {
			c.addEvent(above)
			c.explainOutcome(index)
			failureGoesUp = false
		}
	}
}

// explainChoice gives a parent's return if its reason says why a child was ticked, or why only once.
func (c *chain) explainChoice(parentReturn int, child engine.NodeID) {
	f := &c.facts[parentReturn]
	parent := c.tree.Spec(f.Node)
	choosesCase := slices.ContainsFunc(parent.Kind.Ports, func(port engine.Port) bool { return port.Role == engine.SelectsCase })
	polledOnce := parent.Kind.Traits.Flow.Polls && f.From != engine.Running && f.Status == engine.Success
	hasOwnReason := f.Cause.Other != 0 && f.Cause.Reason != engine.ChildReturned
	switch {
	case !hasOwnReason:
	case choosesCase:
		c.addEvent(f)
		c.explainKeys(parent, parentReturn, decidingScripts)
	case polledOnce && c.tree.Spec(child).IsLeaf():
		c.addEvent(f)
	}
}

// explainParentsNotes gives the notes that a parent made about a child, given the returns of both.
func (c *chain) explainParentsNotes(childReturn, parentReturn int) {
	child := c.facts[childReturn].Node
	parent := c.tree.Spec(c.facts[parentReturn].Node)
	childBegan := c.facts[c.startOf(childReturn)].Tick
	for i := c.startOf(parentReturn); i < parentReturn; i++ {
		note := &c.facts[i]
		aboutChild := note.Cause.Other == child || parent.Kind.Category == engine.Decorator
		if note.Node != parent.ID || note.Kind != engine.Noted || !aboutChild {
			continue
		}
		if i > childReturn || c.tree.Lasts(note.Cause) && note.Tick >= childBegan {
			c.addNote(note)
		}
	}
}

// explainEntry is for a node whose tick is under way.
func (c *chain) explainEntry(id engine.NodeID) {
	switch at, _ := c.run.Paused(); {
	case at.Node == id && at.Kind == engine.Entered && at.Status != engine.Running:
		c.explainStart(id)
		return
	case at.Node == id:
		c.add(id, c.now, Happened{Event: essence(at)})
	default:
		c.add(id, c.now, MidTick{Node: id, Reached: at.Node})
	}
	parent := c.tree.Spec(id).Parent
	c.explainNotes(c.lastOf(id, len(c.facts)), ownNotes)
	if parent != 0 {
		c.explainNotes(c.lastOf(parent, len(c.facts)), ownNotes)
	}
	siblingReturn := c.last(len(c.facts), func(f *fact) bool {
		return f.Kind == engine.Returned && f.Tick == c.now.Tick && c.tree.Spec(f.Node).Parent == parent
	})
	c.explainOutcome(siblingReturn)
}
