package nodes

import (
	"bttui/engine"
	"bttui/engine/nodes/internal/parts"
)

// inOrder describes one of the controls that tick their children in turn and resume at the one that
// was running. A Fallback is a Sequence with SUCCESS and FAILURE swapped.
type inOrder struct {
	name, help    string
	goesOnAfter   engine.Status // This result moves on to the next child.
	yields        bool          // It hands the tick back after each child that finished at once.
	keepsOnResult bool          // It keeps its place when a child's result stops it.
	keepsOnHalt   bool          // It keeps its place when it is halted.
}

func sequence() *engine.Kind {
	k := inOrder{
		name:        "Sequence",
		help:        "Ticks its children in turn until one fails. It resumes at a running child, so earlier ones are not checked again.",
		goesOnAfter: success,
	}.kind()
	k.Traits.Flow.ResetsFailedChild = true
	k.Traits.Flow.ResetsOnSuccess = true
	k.Traits.Timing = engine.TimingTraits{Awaits: engine.EveryChild, WaitsAddUp: true}
	return k
}

func fallback() *engine.Kind {
	k := inOrder{
		name:        "Fallback",
		help:        "Ticks its children in turn until one succeeds. It resumes at a running child, so earlier ones are not tried again.",
		goesOnAfter: failure,
	}.kind()
	k.Traits.Flow.ResetsFailedChild = true
	return k
}

func asyncSequence() *engine.Kind {
	k := inOrder{
		name:        "AsyncSequence",
		help:        "A Sequence that returns RUNNING and asks for another tick after each child that succeeds at once, so it can be interrupted there.",
		goesOnAfter: success,
		yields:      true,
	}.kind()
	k.Traits.Timing.WaitsAddUp = true
	return k
}

func asyncFallback() *engine.Kind {
	return inOrder{
		name:        "AsyncFallback",
		help:        "A Fallback that returns RUNNING and asks for another tick after each child that fails at once, so it can be interrupted there.",
		goesOnAfter: failure,
		yields:      true,
	}.kind()
}

func sequenceWithMemory() *engine.Kind {
	k := inOrder{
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

func sequenceStar() *engine.Kind {
	k := inOrder{
		name:          "SequenceStar",
		help:          "A Sequence that keeps its place when a child fails. A halt sends it back to the first child.",
		goesOnAfter:   success,
		keepsOnResult: true,
	}.kind()
	k.Traits.Timing.Awaits = engine.EveryChild
	return k
}

// place is the child that a control has got to, and how many of those before it were skipped.
type place struct{ child, skipped int32 }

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
	if o.yields {
		return shape.InOrder(o.goesOnAfter) | engine.Runs
	}
	return shape.InOrder(o.goesOnAfter)
}

func (o inOrder) kind() *engine.Kind {
	k := &engine.Kind{Name: o.name, Help: o.help, Category: engine.Control}
	k.Traits = engine.Traits{Outcomes: o.outcomes, Flow: engine.FlowTraits{GoesOnAfter: o.goesOnAfter}}
	reactiveTwin := "ReactiveSequence"
	if o.goesOnAfter == failure {
		reactiveTwin = "ReactiveFallback"
	}
	allReturned := k.Reason(everyChildReturned)
	allSkipped := k.Reason(parts.AllSkipped)
	yielded := k.Reason("{node} returned {a:status} at once, so it yields before the next child")
	resumed := k.Note("{self} resumed at {node}, child {a}, and does not tick the children before it again; a "+reactiveTwin+" would", engine.PassedOver)
	keptPlace := k.Note("{self} began at {node}, child {a}: it kept its place when it was last halted or failed", engine.ThisRun)

	goesOnAfter := o.goesOnAfter
	yields := o.yields
	keepsOnResult := o.keepsOnResult
	behavior := engine.Behavior[place]{
		Tick: func(n *engine.Node, at *place) engine.Status {
			count := int32(n.Children())
			if n.Status() == idle {
				at.skipped = 0
			}
			if at.child > 0 && at.child < count {
				note := keptPlace
				if n.Status() == running {
					note = resumed
				}
				n.Note(note, n.Child(int(at.child)), int64(at.child)+1, 0)
			}
			n.Start()
			for at.child < count {
				child := n.Child(int(at.child))
				wasIdle := child.Status() == idle
				result := child.Tick()
				switch result {
				case goesOnAfter:
					at.child++
					if yields && wasIdle && at.child < count {
						n.Because(yielded, child, int64(result), 0)
						n.WakeUp()
						return running
					}
				case skipped:
					at.child++
					at.skipped++
				default:
					n.Because(engine.ChildReturned, child, int64(result), 0)
					if result != running {
						at.stop(n, keepsOnResult)
					}
					return result
				}
			}
			result, reason := goesOnAfter, allReturned
			if at.skipped == count {
				result, reason = skipped, allSkipped
			}
			n.Because(reason, nil, int64(result), 0)
			n.ResetChildren()
			*at = place{}
			return result
		},
		Describe: func(n *engine.Node, at *place) engine.Insight { return parts.DescribePlace(n, at.child) },
	}
	if !o.keepsOnHalt {
		behavior.Halt = parts.Forget
	}
	return engine.Define(k, behavior)
}
