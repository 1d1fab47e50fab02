package lint

import (
	"slices"
	"strings"
	"time"

	"bttui/engine"
	"bttui/engine/btxml"
	"bttui/engine/dialect"
	"bttui/engine/nodes"
	"bttui/engine/value"
)

// is reports whether a node runs as one of bttui's kinds, and not merely bears its name.
func is(spec *engine.Spec, kinds ...string) bool {
	return spec.Kind.Origin != engine.Custom && spec.Kind.Origin < engine.StandIn && slices.Contains(kinds, spec.Kind.Name)
}

// The library's own limits.
const (
	libraryDepth = 256
	libraryUIDs  = 1<<16 - 1
)

func (c *checker) checkLimits() {
	if c.Len() > libraryUIDs {
		c.report(LibraryLimit, c.Spec(engine.Root), "with its subtrees expanded, %s has %d nodes, and the library's 16-bit uids number only 65,535", c.ID, c.Len())
	}
	depths := make([]int16, c.Len()+1) // each tree is measured by itself
	for spec := range c.All() {
		if depths[spec.ID] = depths[spec.Parent] + 1; spec.Parent != 0 && c.Spec(spec.Parent).Kind.Category == engine.SubTree {
			depths[spec.ID] = 1
		}
		if depths[spec.ID] == libraryDepth+1 && c.Dialect.Has(dialect.RefusesDeepNesting) {
			c.report(LibraryLimit, spec, "%s is nested deeper than the library's limit of 256 levels", spec.Label())
		}
	}
}

func (c *checker) countChildren(spec *engine.Spec) (count int64) {
	for range c.Children(spec.ID) {
		count++
	}
	return count
}

// checkRefusals is for what the library rejects and bttui runs all the same, or raises on only when it gets there.
func (c *checker) checkRefusals(spec *engine.Spec) {
	if strings.HasPrefix(spec.Kind.Name, "Loop") && spec.Kind.Origin == engine.Library {
		itemType := spec.Binding("value").Port.Type
		for item := range strings.SplitSeq(strings.TrimSuffix(spec.Binding("queue").Literal.Text(), ";"), ";") {
			if _, err := value.Parse(item, itemType); err != nil && item != "" {
				c.report(btxml.PortValue, spec, "each item in the queue of %s must be %s, not %q", spec.Label(), itemType.Describe(), item)
			}
		}
	}
	if !is(spec, "ReactiveSequence") || !c.Dialect.Has(dialect.RefusesTwoAsyncChildren) {
		return
	}
	count := 0
	for child := range c.Children(spec.ID) {
		if child.Type == "AsyncSequence" {
			if count++; count == 2 {
				c.report(btxml.Children, child, "the library refuses a ReactiveSequence with more than one AsyncSequence among its children")
			}
		}
	}
}

func (c *checker) checkThresholds(spec *engine.Spec) {
	if !is(spec, "Parallel", "ParallelAll") {
		return
	}
	for _, port := range spec.Kind.Ports {
		if wanted, fixed := nodes.Constant(spec, port.Name); fixed && wanted > c.countChildren(spec) {
			c.report(Threshold, spec, "%s of %s is %d, but it has only %s", port.Name, spec.Label(), wanted, plural(c.countChildren(spec), "child"))
		}
	}
}

// checkReactive looks for a child that takes time and then lets a later one run, which it will halt when
// it starts again. Later children that finish at once lose nothing.
func (c *checker) checkReactive(spec *engine.Spec) {
	if !is(spec, "ReactiveSequence", "ReactiveFallback") {
		return
	}
	goesOn := engine.Success
	if spec.Kind.Name == "ReactiveFallback" {
		goesOn = engine.Failure
	}
	var slow *engine.Spec
	for child := range c.Children(spec.ID) {
		if slow != nil && c.possible.Can(child.ID, engine.Running) && !c.possible.PassedOver(child.ID) {
			c.report(ReactiveRestart, slow, "%s returns RUNNING before its %s, and %s starts it again on every tick, so whenever %s runs it is halted and restarted",
				slow.Label(), goesOn, spec.Label(), child.Label())
			return
		}
		if slow == nil && c.mustWaitFor(child, goesOn) {
			slow = child
		}
	}
}

// mustWaitFor reports whether a node that is started afresh takes more than a tick to return a result in
// the usual course of things. One behind a guard does not count: that is how a branch is meant to take over.
func (c *checker) mustWaitFor(spec *engine.Spec, result engine.Status) bool {
	if !c.evident.Can(spec.ID, engine.Running) || !c.evident.Can(spec.ID, result) || spec.ScriptAttributes != nil {
		return false
	}
	opposite := engine.Success + engine.Failure - result
	switch {
	case spec.IsLeaf():
		return result == engine.Success // a failure is not the usual course
	case is(spec, "Delay"):
		return true
	case is(spec, "Inverter"):
		return c.mustWaitFor(c.Spec(spec.ID+1), opposite)
	case is(spec, "ForceSuccess", "ForceFailure"):
		return c.mustWaitFor(c.Spec(spec.ID+1), engine.Success)
	case is(spec, "Timeout", "RetryUntilSuccessful", "Repeat", "RecoveryNode", "RateController"):
		return c.mustWaitFor(c.Spec(spec.ID+1), result)
	case is(spec, "Sequence", "ReactiveSequence", "SequenceStar") && result == engine.Success:
		for child := range c.Children(spec.ID) {
			if c.mustWaitFor(child, result) {
				return true
			}
		}
	}
	return false
}

// checkReset is about the nodes that forget their time when they are reset after finishing.
func (c *checker) checkReset(spec *engine.Spec) {
	if spec.Parent == 0 {
		return
	}
	switch {
	case is(spec, "TimeExpired"): // it fails while it waits, and nearly every parent resets a child that fails
		parent := c.Spec(spec.Parent)
		resets := is(parent, "ReactiveSequence", "ReactiveFallback", "Sequence", "Fallback", "PipelineSequence", "NonblockingSequence", "Parallel")
		if resets || parent.Kind.Origin == engine.Library && parent.Kind.Category != engine.Control {
			c.report(TimerReset, spec, "%s resets %s each time it fails, so its time starts over and it never succeeds", parent.Label(), spec.Label())
		}
	case is(spec, "RateController", "DistanceController", "SpeedController", "GoalUpdatedController", "SingleTrigger"):
		branch := spec
		for branch.Parent != 0 && is(c.Spec(branch.Parent), "SubTree", "ForceSuccess", "Sequence") {
			branch = c.Spec(branch.Parent)
		}
		if branch.Parent == 0 {
			return
		}
		above := c.Spec(branch.Parent)
		if is(above, "ReactiveSequence") && branch.Last != above.Last || is(above, "KeepRunningUntilFailure", "Repeat") {
			c.report(TimerReset, spec, "%s resets %s each time it succeeds, so it starts over and never holds its child back; a PipelineSequence would not", above.Label(), spec.Label())
		}
	}
}

func (c *checker) checkLoop(spec *engine.Spec) {
	if !is(spec, "RetryUntilSuccessful", "Repeat") {
		return
	}
	child, again := c.Spec(spec.ID+1), engine.Success
	if spec.Kind.Name != "Repeat" {
		again = engine.Failure
	}
	limit, _ := nodes.Constant(spec, spec.Kind.Ports[0].Name)
	if limit != -1 || c.possible.Can(child.ID, engine.Running) || !c.possible.Can(child.ID, again) {
		return
	}
	effect := "the host ticks again at once and keeps a core busy"
	if c.Dialect.Has(dialect.RerunsWithinOneTick) {
		effect = "the tick never ends, and nothing above can interrupt it"
	}
	c.report(BusyLoop, spec, "%s has no limit and %s never returns RUNNING, so while that returns %s %s", spec.Label(), child.Label(), again, effect)
}

func (c *checker) checkTimeout(spec *engine.Spec) {
	if !is(spec, "Timeout") {
		return
	}
	child := c.Spec(spec.ID + 1)
	limit, fixed := nodes.Constant(spec, "msec")
	switch wait, longest := c.leastWait(child); {
	case fixed && limit == 0:
		c.report(UselessTimeout, spec, "a Timeout of 0 is no limit at all: %s never fires", spec.Label())
	case !c.possible.Can(child.ID, engine.Running):
		c.report(UselessTimeout, spec, "%s never returns RUNNING, and %s can halt only a child that does", child.Label(), spec.Label())
	case spec.Parent != 0 && is(c.Spec(spec.Parent), "ForceSuccess"): // a wait that is meant to be cut short
	case fixed && longest != nil && wait >= limit && c.possible.Can(child.ID, engine.Success):
		span := func(msec int64) string { return engine.Span(time.Duration(msec) * time.Millisecond) }
		c.report(UselessTimeout, spec, "%s allows %s, but its child cannot succeed in less than %s, because of the %s at line %d",
			spec.Label(), span(limit), span(wait), longest.Type, longest.Pos.Line())
	}
}

// leastWait returns how many milliseconds a node must wait before it can succeed, and the longest wait in that.
func (c *checker) leastWait(spec *engine.Spec) (msec int64, longest *engine.Spec) {
	if spec.ScriptAttributes != nil || spec.Fault != "" || !is(spec, "Sleep", "Delay", "SubTree", "RetryUntilSuccessful", "Sequence", "ReactiveSequence", "SequenceWithMemory", "AsyncSequence") &&
		(!is(spec, "ForceSuccess") || !is(c.Spec(spec.ID+1), "Sleep")) {
		return 0, nil
	}
	if is(spec, "Sleep", "Delay") {
		msec, _ = nodes.Constant(spec, spec.Kind.Ports[0].Name)
	}
	most, longest := msec, spec
	for child := range c.Children(spec.ID) {
		wait, within := c.leastWait(child)
		if msec += wait; wait > most {
			most, longest = wait, within
		}
	}
	return msec, longest
}

func (c *checker) checkReached(spec *engine.Spec) {
	var before *engine.Spec
	for child := range c.Children(spec.ID) {
		if !c.possible.PassedOver(child.ID) {
			before = child
			continue
		}
		if !strings.Contains(spec.Kind.Name, "Sequence") && !strings.Contains(spec.Kind.Name, "Fallback") {
			before = c.Spec(spec.ID + 1)
		}
		switch retries, fixed := nodes.Constant(spec, "number_of_retries"); {
		case before == nil:
		case fixed && retries == 0:
			c.report(Unreachable, child, "%s is never ticked: %s allows no retries", child.Label(), spec.Label())
		case !c.possible.Can(before.ID, engine.Success) && !c.possible.Can(before.ID, engine.Failure):
			c.report(Unreachable, child, "%s is never ticked: %s, before it in %s, never finishes", child.Label(), before.Label(), spec.Label())
		case c.possible.Can(before.ID, engine.Success):
			c.report(Unreachable, child, "%s is never ticked: %s, before it in %s, never fails", child.Label(), before.Label(), spec.Label())
		default:
			c.report(Unreachable, child, "%s is never ticked: %s, before it in %s, never succeeds", child.Label(), before.Label(), spec.Label())
		}
		return
	}
}
