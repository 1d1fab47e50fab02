package nodes

import (
	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/nodes/internal/parts"
)

// inOrder describes one of the controls that tick their children in turn and resume at the one that
// was running. A Fallback is a Sequence with SUCCESS and FAILURE swapped.
type inOrder struct {
	dialect       dialect.Dialect
	name, help    string
	goesOnAfter   engine.Status // This result moves on to the next child.
	yields        bool          // It hands the tick back after each child that finished at once.
	keepsOnResult bool          // It keeps its place when a child's result stops it.
	keepsOnHalt   bool          // It keeps its place when it is halted.
}

func sequence(d dialect.Dialect) *engine.Kind {
	k := inOrder{
		dialect:     d,
		name:        "Sequence",
		help:        "Ticks its children in turn until one fails. It resumes at a running child, so earlier ones are not checked again.",
		goesOnAfter: success,
	}.kind()
	k.Traits.Flow.ResetsFailedChild = true
	k.Traits.Flow.ResetsOnSuccess = true
	k.Traits.Timing.Awaits = engine.EveryChild
	k.Traits.Timing.WaitsAddUp = true
	return k
}

func fallback(d dialect.Dialect) *engine.Kind {
	k := inOrder{
		dialect:     d,
		name:        "Fallback",
		help:        "Ticks its children in turn until one succeeds. It resumes at a running child, so earlier ones are not tried again.",
		goesOnAfter: failure,
	}.kind()
	k.Traits.Flow.ResetsFailedChild = true
	return k
}

func asyncSequence(d dialect.Dialect) *engine.Kind {
	k := inOrder{
		dialect:     d,
		name:        "AsyncSequence",
		help:        "A Sequence that returns RUNNING and asks for another tick after each child that succeeds at once, so it can be interrupted there.",
		goesOnAfter: success,
		yields:      true,
	}.kind()
	k.Traits.Timing.WaitsAddUp = true
	return k
}

func asyncFallback(d dialect.Dialect) *engine.Kind {
	return inOrder{
		dialect:     d,
		name:        "AsyncFallback",
		help:        "A Fallback that returns RUNNING and asks for another tick after each child that fails at once, so it can be interrupted there.",
		goesOnAfter: failure,
		yields:      true,
	}.kind()
}

func sequenceWithMemory(d dialect.Dialect) *engine.Kind {
	k := inOrder{
		dialect:       d,
		name:          "SequenceWithMemory",
		help:          "A Sequence that keeps its place when a child fails and when it is halted. It yields after each child that succeeds at once.",
		goesOnAfter:   success,
		yields:        true,
		keepsOnResult: true,
		keepsOnHalt:   true,
	}.kind()
	k.Traits.Timing.WaitsAddUp = true
	return k
}

func sequenceStar(d dialect.Dialect) *engine.Kind {
	k := inOrder{
		dialect:       d,
		name:          "SequenceStar",
		help:          "A Sequence that keeps its place when a child fails. A halt sends it back to the first child.",
		goesOnAfter:   success,
		keepsOnResult: true,
	}.kind()
	k.Traits.Timing.Awaits = engine.EveryChild
	return k
}

// place is the child that a control has got to, and how many of those before it were skipped.
type place struct {
	child, skipped int32
	// skippedAll is set after a pass in which every child was skipped, until the node is reset.
	skippedAll bool
	// hasRun is kept only for dialect.AnyRunEndsSkipping. It is set once a child has done anything but skip.
	hasRun bool
}

// finish ends a pass that got past the last child, and reports whether the node is SKIPPED.
func (at *place) finish(n *engine.Node) bool {
	count := int32(n.Children())
	isSkipped := at.skipped == count
	next := place{hasRun: at.hasRun}
	switch {
	case n.Has(dialect.AnyRunEndsSkipping):
		isSkipped = !at.hasRun
	case at.skippedAll && at.skipped >= count:
		n.Meets(dialect.SkippedCountPilesUp)
	}
	if n.Has(dialect.SkippedCountPilesUp) {
		// Any count above that of the children is as good as another, and this keeps the states few.
		next.skipped = min(at.skipped, count+1)
	}
	next.skippedAll = isSkipped
	*at = next
	return isSkipped
}

// stop ends a pass early. The count of skipped children outlives it unless the parent resets the node.
func (at *place) stop(n *engine.Node, keepPlace bool) {
	if !keepPlace {
		n.ResetChildren()
		at.child = 0
		return
	}
	for i := int(at.child); i < n.Children(); i++ {
		n.ResetChild(i)
	}
}

const everyChildReturned = "every child returned {a:status}"

func (o inOrder) outcomes(shape *engine.Shape) engine.Outcomes {
	outcomes := shape.InOrder(o.goesOnAfter)
	if o.yields {
		outcomes |= engine.Runs
	}
	if outcomes.HasAny(engine.Skips) && (o.dialect.Has(dialect.SkippedCountPilesUp) || o.dialect.Has(dialect.AnyRunEndsSkipping)) {
		outcomes |= engine.OutcomesOf(o.goesOnAfter)
	}
	return outcomes
}

func (o inOrder) course(c engine.Course) engine.Stage {
	skippers := parts.CountSkippers(c)
	if 0 < skippers && skippers < c.Children() { // Without a reset, the skips of several runs can add up to all the children.
		c.IfUnreset(o.courseTo(c, parts.ResultOrSkip(c, o.goesOnAfter, true)))
	}
	return o.courseTo(c, parts.ResultOrSkip(c, o.goesOnAfter, skippers == c.Children()))
}

// courseTo goes through the children, and then on to an end.
func (o inOrder) courseTo(c engine.Course, end engine.Stage) engine.Stage {
	rest := end
	var resumed []engine.Stage
	for i := c.Children() - 1; i >= 0; i-- {
		child := c.Child(i)
		if o.yields && i < c.Children()-1 {
			child = c.Yield(child, o.goesOnAfter)
		}
		rest = c.Then(child, engine.After(o.goesOnAfter, rest).OrSkipped(rest))
		if i > 0 && (o.keepsOnResult || o.keepsOnHalt) {
			resumed = append(resumed, rest)
		}
	}
	if resumed == nil {
		return rest
	}
	return c.Later(rest, c.Either(resumed...))
}

func (o inOrder) kind() *engine.Kind {
	k := &engine.Kind{Name: o.name, Help: o.help, Category: engine.Control}
	k.Traits = engine.Traits{Outcomes: o.outcomes, Flow: engine.FlowTraits{GoesOnAfter: o.goesOnAfter}}
	k.Traits.Flow.TendsRunningChildren = true
	if !o.yields {
		k.Traits.Flow.Neutral = func(*engine.Spec, int) engine.Status { return o.goesOnAfter }
	}
	k.Traits.Timing.Course = o.course
	reactiveTwin := "ReactiveSequence"
	if o.goesOnAfter == failure {
		reactiveTwin = "ReactiveFallback"
	}
	t := &inOrderTicker{inOrder: o}
	t.allReturned = k.Reason(everyChildReturned)
	t.allSkipped = k.Reason(parts.AllSkipped)
	t.yielded = k.Reason("{node} returned {a:status} at once, so it yields before the next child")
	t.resumed = k.Note("{self} resumed at {node}, child {a}, and does not tick the children before it again; a "+reactiveTwin+" would", engine.PassedOver)
	t.keptPlace = k.Note("{self} began at {node}, child {a}: it kept its place when it was last halted or failed", engine.ThisRun)

	behavior := engine.Behavior[place]{
		Tick:     t.tick,
		Describe: func(n *engine.Node, at *place) engine.Insight { return parts.DescribePlace(n, at.child) },
	}
	if !o.keepsOnHalt {
		behavior.Halt = parts.Forget
	}
	return engine.Define(k, behavior)
}

// inOrderTicker is what the tick of an inOrder needs of its kind.
type inOrderTicker struct {
	inOrder
	allReturned, allSkipped, yielded, resumed, keptPlace engine.Reason
}

func (t *inOrderTicker) tick(n *engine.Node, at *place) engine.Status {
	if n.Status() == idle {
		*at = place{child: at.child}
	}
	if at.child > 0 {
		t.notePlace(n, at)
	}
	n.Start()
	for {
		var result engine.Status
		if t.yields || n.Has(dialect.AnyRunEndsSkipping) {
			result = t.tickWithCare(n, at)
		} else {
			result = n.TickWhile(t.goesOnAfter, &at.child)
		}
		switch result {
		case t.goesOnAfter:
			return t.finish(n, at)
		case idle:
			return running
		case skipped:
			at.child++
			at.skipped++
		default:
			n.Because(engine.ChildReturned, n.Child(int(at.child)), int64(result), 0)
			if result != running {
				at.stop(n, t.keepsOnResult)
			}
			return result
		}
	}
}

// notePlace says why a tick does not begin at the first child.
func (t *inOrderTicker) notePlace(n *engine.Node, at *place) {
	if int(at.child) >= n.Children() {
		return
	}
	note := t.keptPlace
	if n.Status() == running {
		note = t.resumed
	}
	n.Note(note, n.Child(int(at.child)), int64(at.child)+1, 0)
}

// tickWithCare is Node.TickWhile for a control that has something to do after each child. It returns IDLE if it has yielded.
func (t *inOrderTicker) tickWithCare(n *engine.Node, at *place) engine.Status {
	for int(at.child) < n.Children() {
		child := n.Child(int(at.child))
		wasIdle := child.Status() == idle
		result := child.Tick()
		if result != skipped && n.Has(dialect.AnyRunEndsSkipping) {
			at.hasRun = true
		}
		if result != t.goesOnAfter {
			return result
		}
		at.child++
		if t.yields && wasIdle && int(at.child) < n.Children() {
			n.Because(t.yielded, child, int64(result), 0)
			n.WakeUp()
			return idle
		}
	}
	return t.goesOnAfter
}

// finish ends a tick that got past the last child.
func (t *inOrderTicker) finish(n *engine.Node, at *place) engine.Status {
	result, reason := t.goesOnAfter, t.allReturned
	if at.skipped == 0 && !n.Has(dialect.AnyRunEndsSkipping) {
		*at = place{}
	} else if at.finish(n) {
		result, reason = skipped, t.allSkipped
	}
	n.Because(reason, nil, int64(result), 0)
	n.ResetChildren()
	return result
}
