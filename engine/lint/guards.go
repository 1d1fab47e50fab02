package lint

import (
	"slices"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/script"
)

// entryAttributes are the script attributes that are read only when a node starts.
var entryAttributes = []engine.ScriptAttribute{engine.FailureIf, engine.SuccessIf, engine.SkipIf}

// checkGuards looks for a script that is read on entry only, and whose key something changes while its node runs.
func (c *checker) checkGuards(spec *engine.Spec) {
	if !c.possible.Can(spec.ID, engine.Running) {
		return
	}
	if spec.Script(engine.While) == nil {
		for _, attribute := range entryAttributes {
			c.checkGuard(spec, engine.ScriptAttributeNames[attribute], spec.Script(attribute), "only _while is read on every tick")
		}
	}
	if guard := spec.Port(spec.Kind.Traits.Flow.EntryGuard); guard != nil {
		c.checkGuard(spec, "condition", guard.Script, "a ScriptCondition under a ReactiveSequence is read on every tick")
	}
}

func (c *checker) checkGuard(spec *engine.Spec, name string, guard *script.Bound, advice string) {
	if guard == nil {
		return
	}
	const mostWriters = 100
	for i, slot := range guard.Slots {
		writers := c.writers[slot]
		for _, writer := range writers[:min(len(writers), mostWriters)] {
			if !c.runsDuring(writer, spec) || c.takesTurns(writer, guard) {
				continue
			}
			if c.activity().staysRunning[spec.ID] && c.activity().isTicked[writer.ID] {
				c.report(StaleGuard, spec, "the %s of %s is read only on entry, but %s changes %s while it runs; %s",
					name, spec.Label(), c.placed(writer, spec), guard.Names[i].Text, advice)
				return
			}
		}
	}
}

// takesTurns reports whether a writer, or its parent, is guarded by a key of the same guard. Such nodes
// keep a state between them, and are meant to be read on entry.
func (c *checker) takesTurns(writer *engine.Spec, guard *script.Bound) bool {
	inGuard := func(slot blackboard.Slot) bool { return slices.Contains(guard.Slots, slot) }
	for _, spec := range []*engine.Spec{writer, c.parent(writer)} {
		for _, attribute := range entryAttributes {
			if own := spec.Script(attribute); own != nil && slices.ContainsFunc(own.Slots, inGuard) {
				return true
			}
		}
	}
	return false
}

// runsDuring reports whether one node is ticked beside another that is left running.
func (c *checker) runsDuring(writer, running *engine.Spec) bool {
	common := running
	for !common.Contains(writer.ID) {
		common = c.parent(common)
	}
	if common == running || common == writer {
		return false
	}
	flow := &common.Kind.Traits.Flow
	switch flow.Beside {
	case engine.AllSiblings:
		return true
	case engine.EarlierSiblings: // An earlier branch of a fallback is meant to take over, and not to work beside it.
		return writer.ID < running.ID && flow.GoesOnAfter != engine.Failure
	default:
		return false
	}
}

// activity is what each node of a tree can be seen to do. The indexes are uids.
type activity struct {
	// isTicked is false for a node that its parent, or one above, always passes over.
	isTicked []bool
	// staysRunning is set for a node that can be left in the middle of its work between two ticks.
	staysRunning []bool
}

// activity works that out when it is first wanted, since few trees have a guard whose key changes.
func (c *checker) activity() *activity {
	if c.knownActivity != nil {
		return c.knownActivity
	}
	a := &activity{isTicked: make([]bool, c.Len()+1), staysRunning: make([]bool, c.Len()+1)}
	for spec := range c.All() {
		a.isTicked[spec.ID] = (spec.Parent == 0 || a.isTicked[spec.Parent]) && !c.possible.PassedOver(spec.ID)
	}
	for id := engine.NodeID(c.Len()); id >= engine.Root; id-- {
		spec := c.Spec(id)
		mayRun := a.isTicked[id] && c.possible.Can(id, engine.Running)
		a.staysRunning[id] = mayRun && (a.staysRunning[id] || c.runsByItself(spec))
		a.staysRunning[spec.Parent] = a.staysRunning[spec.Parent] || a.staysRunning[id]
	}
	c.knownActivity = a
	return a
}

// runsByItself reports whether a node can stay running although each of its children finishes at once. One that
// returns RUNNING in place of ticking its child has not begun, and one whose code is not known is not taken to.
func (c *checker) runsByItself(spec *engine.Spec) bool {
	traits := &spec.Kind.Traits
	if spec.IsLeaf() {
		return true
	}
	if traits.Outcomes == nil || traits.Flow.EntryGuard.IsSet() || spec.Fault != "" {
		return false
	}
	shape := engine.Shape{Spec: spec}
	for range c.Children(spec.ID) {
		shape.Children = append(shape.Children, engine.Finishes)
		shape.PassedOver = append(shape.PassedOver, false)
	}
	return traits.Outcomes(&shape).HasAny(engine.Runs)
}
