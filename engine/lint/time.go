package lint

import (
	"cmp"
	"time"

	"bttui/engine"
	"bttui/engine/outlook"
)

// checkReactive looks for a child that takes time and then lets a later one run, which it will halt when
// it starts again. Later children that finish at once lose nothing.
func (c *checker) checkReactive(spec *engine.Spec) {
	flow := &spec.Kind.Traits.Flow
	if !flow.Reactive {
		return
	}
	var slow *engine.Spec
	for child := range c.Children(spec.ID) {
		if slow != nil && c.possible.Can(child.ID, engine.Running) && !c.possible.PassedOver(child.ID) {
			c.report(ReactiveRestart, slow, "%s returns RUNNING before its %s, and %s starts it again on every tick, so whenever %s runs it is halted and restarted",
				slow.Label(), flow.GoesOnAfter, spec.Label(), c.placed(child, slow))
			return
		}
		if slow == nil && c.mustWaitFor(child, flow.GoesOnAfter) {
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
	timing, converts := &spec.Kind.Traits.Timing, spec.Kind.Traits.Flow.Converts
	first := c.firstChild(spec)
	switch {
	case spec.IsLeaf():
		return result == engine.Success // A failure is not the usual course.
	case timing.Wait.IsSet() && !spec.Kind.Category.IsLeaf():
		return true
	case first == nil:
		return false
	case converts.OnFailure == result && converts.OnSuccess != result:
		return c.mustWaitFor(first, engine.Failure)
	case converts != engine.Conversion{}:
		return c.mustWaitFor(first, engine.Success)
	case timing.Awaits == engine.FirstChild:
		return c.mustWaitFor(first, result)
	case timing.Awaits == engine.EveryChild && result == engine.Success:
		for child := range c.Children(spec.ID) {
			if c.mustWaitFor(child, result) {
				return true
			}
		}
	}
	return false
}

// checkReset is about the nodes that forget what they measure when they are reset after finishing.
func (c *checker) checkReset(spec *engine.Spec) {
	timing := &spec.Kind.Traits.Timing
	if spec.Parent == 0 || !timing.StartsOverOnReset {
		return
	}
	if outlook.AlwaysStartsOver(c.Tree, spec) {
		misses := cmp.Or(timing.Misses, "its time starts over and it never succeeds")
		c.report(TimerReset, spec, "%s resets %s each time it fails, so %s", c.placed(c.parent(spec), spec), spec.Label(), misses)
	}
	if spec.IsLeaf() {
		return
	}
	branch, above := spec, c.parent(spec)
	for above != nil && above.Kind.Traits.Flow.ResetsOnSuccess {
		branch, above = above, c.parent(above)
	}
	if above == nil {
		return
	}
	const startsOver = "%s resets %s each time it succeeds, so it starts over and never holds its child back"
	flow := &above.Kind.Traits.Flow
	switch {
	case branch == spec && flow.Reactive && restartsAfterSuccess(above, branch):
		c.report(TimerReset, spec, startsOver+"; a PipelineSequence would not", c.placed(above, spec), spec.Label())
	case restartsAfterSuccess(above, branch):
		c.report(TimerReset, spec, startsOver, c.placed(above, spec), spec.Label())
	case branch != spec && flow.Polls && flow.GoesOnAfter == engine.Success && branch.Last != above.Last:
		c.report(TimerReset, spec, startsOver+"; put it directly under %s", c.placed(c.parent(spec), spec), spec.Label(), above.Label())
	}
}

// restartsAfterSuccess reports whether a node goes on running when a child succeeds, and then starts that child anew.
func restartsAfterSuccess(parent, child *engine.Spec) bool {
	flow := &parent.Kind.Traits.Flow
	isLast := child.Last == parent.Last
	return flow.Rerun.After == engine.Success || flow.Reactive && flow.GoesOnAfter == engine.Success && !isLast
}

// forcesSuccess reports whether a node succeeds however its child finishes.
func forcesSuccess(spec *engine.Spec) bool {
	return spec.Kind.Traits.Flow.Converts == engine.Conversion{OnSuccess: engine.Success, OnFailure: engine.Success}
}

// checkTimeout finds a time limit that can never be reached, or always is.
func (c *checker) checkTimeout(spec *engine.Spec) {
	port, child := spec.Kind.Traits.Timing.Limit, c.firstChild(spec)
	if !port.IsSet() || child == nil {
		return
	}
	limit, fixed := spec.Constant(port)
	wait, longest := c.leastWait(child)
	switch {
	case fixed && limit == 0:
		c.report(UselessTimeout, spec, "a %s of 0 is no limit at all: %s never fires", spec.Kind.Name, spec.Label())
	case !c.possible.Can(child.ID, engine.Running):
		c.report(UselessTimeout, spec, "%s never returns RUNNING, and %s can halt only a child that does", c.placed(child, spec), spec.Label())
	case spec.Parent != 0 && forcesSuccess(c.parent(spec)):
		// This is a wait that is meant to be cut short.
	case fixed && longest != nil && wait >= limit && c.possible.Can(child.ID, engine.Success):
		span := func(msec int64) string { return engine.Span(time.Duration(msec) * time.Millisecond) }
		c.report(UselessTimeout, spec, "%s allows %s, but its child cannot succeed in less than %s, because of %s",
			spec.Label(), span(limit), span(wait), c.placed(longest, spec))
	}
}

// leastWait returns how many milliseconds a node must wait before it can succeed, and the longest wait in that.
func (c *checker) leastWait(spec *engine.Spec) (msec int64, longest *engine.Spec) {
	if spec.ScriptAttributes != nil || spec.Fault != "" {
		return 0, nil
	}
	timing := &spec.Kind.Traits.Timing
	addsChildren := timing.WaitsAddUp || c.forcesOnlyAWait(spec)
	if !addsChildren && !timing.Wait.IsSet() {
		return 0, nil
	}
	msec, _ = spec.Constant(timing.Wait)
	if !addsChildren {
		return msec, spec
	}
	longest = spec
	longestWait := msec
	for child := range c.Children(spec.ID) {
		wait, within := c.leastWait(child)
		msec += wait
		if wait > longestWait {
			longest, longestWait = within, wait
		}
	}
	return msec, longest
}

// forcesOnlyAWait reports whether a node forces the success of a leaf that waits, and so cannot end any sooner.
func (c *checker) forcesOnlyAWait(spec *engine.Spec) bool {
	child := c.firstChild(spec)
	return forcesSuccess(spec) && child != nil && child.IsLeaf() && child.Kind.Traits.Timing.Wait.IsSet()
}
