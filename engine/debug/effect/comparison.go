package effect

import (
	"cmp"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/replay"
	"bttui/engine/task"
)

// Comparison plays the old run beside the new one, a tick at a time, until they part.
type Comparison struct {
	meter         *task.Meter
	edit          *Edit
	before, after *replay.Run
	// compared is the last tick that has been compared, and eventful is set if either run has changed since then.
	compared uint32
	eventful bool

	effect Effect
	// decided is set once an outcome differs. Until then, effect holds the first lesser difference, if there is any.
	decided bool
}

// Compare starts to compare two runs that both stand at their start. It plays the old one itself.
func Compare(meter *task.Meter, edit *Edit, before, after *replay.Run) *Comparison {
	return &Comparison{meter: meter, edit: edit, before: before, after: after, effect: Effect{Added: edit.added, Changed: edit.changed}}
}

// CatchUp is to be called after each unit of the new run.
func (c *Comparison) CatchUp() {
	if c.decided {
		return
	}
	c.noteUnit(c.after)
	tick := c.after.TicksDone()
	if tick == c.compared {
		return
	}
	c.before.Play(c.meter, &replay.Goal{Limit: replay.EndOfTick(tick), AfterUnit: func() bool {
		c.noteUnit(c.before)
		return false
	}})
	switch {
	case c.before.TicksDone() < tick:
		c.decide(tick, 0, GoesOn{})
	case c.eventful:
		c.compareErrors(tick)
		c.compareOutcomes(tick)
		c.compareValues(tick)
	}
	if now, before := c.after.LastTick().Time, c.before.LastTick().Time; now != before {
		c.suggest(tick, 0, OtherTime{Now: now, Before: before})
	}
	c.compared = tick
	c.eventful = false
}

func (c *Comparison) noteUnit(run *replay.Run) {
	if ending := run.Ending(); ending.Changed || ending.Faulted {
		c.eventful = true
	}
}

// Finish is to be called when the new run has reached the end of its journal.
func (c *Comparison) Finish() *Effect {
	tick := c.after.Machine().Ticks()
	oldTicks := c.before.History().End().Tick
	switch {
	case c.decided:
	case oldTicks > tick:
		c.decide(tick, 0, EndsSooner{Ticks: int(oldTicks - tick)})
	case !c.after.Moment().InTick():
		// A timer may have halted something since the last tick, which counts towards the next.
		c.before.Play(c.meter, replay.To(replay.Never))
		c.compareErrors(tick + 1)
		c.compareOutcomes(tick + 1)
	}
	effect := c.effect
	return &effect
}

// decide records the difference that ends the comparison.
func (c *Comparison) decide(tick uint32, node engine.NodeID, difference Difference) {
	if !c.decided {
		c.effect.Difference = nil
		c.suggest(tick, node, difference)
		c.decided = true
	}
}

// suggest records a lesser difference, unless there is one already.
func (c *Comparison) suggest(tick uint32, node engine.NodeID, difference Difference) {
	if c.effect.Difference == nil {
		c.effect.Difference = difference
		c.effect.Tick = tick
		c.effect.Node = node
	}
}

func (c *Comparison) compareErrors(tick uint32) {
	switch now, before := c.after.Raised(), c.before.Raised(); {
	case now != nil && before == nil:
		c.decide(tick, now.Node.ID, NewError{Node: now.Node})
	case now == nil && before != nil:
		c.decide(tick, 0, LostError{Node: before.Node})
	}
}

func (c *Comparison) outcomes(id engine.NodeID, tick uint32) OtherOutcome {
	return OtherOutcome{
		Now:    c.after.Machine().Landmark(id, tick),
		Before: c.before.Machine().Landmark(c.edit.oldIDs[id], tick),
	}
}

// compareOutcomes names the node that best shows a difference. One that both runs reached is better than one that
// only one did, and of those the innermost that comes first is best.
func (c *Comparison) compareOutcomes(tick uint32) {
	tree := c.after.Tree()
	var inBoth, inOne engine.NodeID
	for spec := range tree.All() {
		if c.edit.oldIDs[spec.ID] == 0 {
			if isTickedLeaf(c.after, spec, tick) {
				c.suggest(tick, spec.ID, NewLeaf{Leaf: spec})
			}
			continue
		}
		switch did := c.outcomes(spec.ID, tick); {
		case did.Now == did.Before:
		case did.Now == engine.Unticked || did.Before == engine.Unticked:
			inOne = cmp.Or(inOne, spec.ID)
		case inBoth == 0 || tree.Spec(inBoth).Contains(spec.ID):
			inBoth = spec.ID
		}
	}
	for _, id := range c.edit.removed {
		if spec := c.before.Tree().Spec(id); isTickedLeaf(c.before, spec, tick) {
			c.suggest(tick, 0, LostLeaf{Leaf: spec})
		}
	}
	id := cmp.Or(inBoth, inOne)
	switch decorator, did := c.newDecoratorAtWork(tick); {
	case id == 0:
	case decorator != 0:
		c.decide(tick, decorator, did)
	default:
		c.decide(tick, id, c.outcomes(id, tick))
	}
}

// newDecoratorAtWork returns the first added decorator that did more in a tick than pass its child's status on, or 0.
func (c *Comparison) newDecoratorAtWork(tick uint32) (first engine.NodeID, did NewDecorator) {
	machine := c.after.Machine()
	for id := range c.edit.added {
		spec := c.after.Tree().Spec(id)
		if spec.Kind.Category != engine.Decorator || spec.Last == id || first != 0 && first < id {
			continue
		}
		if own, child := machine.Landmark(id, tick), machine.Landmark(id+1, tick); own != child {
			first, did = id, NewDecorator{Did: own, ChildDid: child}
		}
	}
	return first, did
}

func isTickedLeaf(run *replay.Run, spec *engine.Spec, tick uint32) bool {
	return spec.IsLeaf() && run.Machine().OutcomeIn(spec.ID, tick) != engine.Unticked
}

func (c *Comparison) compareValues(tick uint32) {
	if c.effect.Difference != nil {
		return
	}
	for key, entry := range c.after.Machine().Peek().All() {
		if key.Scope != blackboard.Root {
			continue
		}
		if before := c.before.Machine().Peek().Lookup(key).Value; before != entry.Value {
			c.suggest(tick, 0, OtherValue{Key: key.Name, Now: entry.Value, Before: before})
			return
		}
	}
}
