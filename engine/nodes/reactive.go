package nodes

import (
	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/nodes/internal/parts"
)

func reactiveSequence(d dialect.Dialect) *engine.Kind {
	k := reactive("ReactiveSequence", success,
		"Ticks its children from the first on every tick, until one fails or runs. It then halts any other child that was running.")
	k.Traits.Timing.Awaits = engine.EveryChild
	k.Traits.Timing.WaitsAddUp = true
	if d.Has(dialect.RefusesTwoAsyncChildren) {
		k.Traits.Loading.AtMostOneChildOf = "AsyncSequence"
	}
	return k
}

func reactiveFallback() *engine.Kind {
	return reactive("ReactiveFallback", failure,
		"Ticks its children from the first on every tick, until one succeeds or runs. It then halts any other child that was running.")
}

func reactive(name string, goesOnAfter engine.Status, help string) *engine.Kind {
	k := &engine.Kind{Name: name, Help: help, Category: engine.Control}
	k.Traits = engine.Traits{
		Outcomes: func(shape *engine.Shape) engine.Outcomes { return shape.InOrder(goesOnAfter) },
		Flow:     engine.FlowTraits{GoesOnAfter: goesOnAfter, Reactive: true, Polls: true, Beside: engine.EarlierSiblings, ResetsFailedChild: true},
	}
	k.Traits.Flow.TendsRunningChildren = true
	k.Traits.Flow.Neutral = func(*engine.Spec, int) engine.Status { return goesOnAfter }
	k.Traits.Timing.Course = func(c engine.Course) engine.Stage {
		rest := parts.ResultOrSkip(c, goesOnAfter, parts.CountSkippers(c) == c.Children())
		for i := c.Children() - 1; i >= 0; i-- {
			rest = c.Watch(engine.Watch{Guard: c.Child(i), Next: engine.After(goesOnAfter, rest).OrSkipped(rest)})
		}
		return rest
	}
	allReturned := k.Reason(everyChildReturned)
	allReturnedAtOnce := k.Reason("every child returned {a:status} at once. None was RUNNING, so {node} was ticked only once")
	endedAtOnce := k.Reason("{node} returned {a:status} at once. No child was RUNNING, so those before it were ticked only once")
	allSkipped := k.Reason(parts.AllSkipped)
	overlapped := k.Note("{self} ticks the new branch before it halts the old one, so {node} had already started: for that moment the two overlap", engine.ThisTick)
	interrupts := k.Note("{self} ticks its children from the first on every tick, and resets those that have finished. If {node} returns RUNNING "+
		"each time before it finishes, the later child is halted and restarted without end", engine.ThisTick)

	resetAllBut := func(n *engine.Node, kept int) {
		for other := range n.Children() {
			if other == kept {
				continue
			}
			if n.Child(other).Status() == running {
				n.Note(overlapped, n.Child(kept), 0, 0)
				if goesOnAfter == success { // In a fallback, that is how a branch is meant to take over.
					n.Note(interrupts, n.Child(kept), 0, 0)
				}
			}
			n.ResetChild(other)
		}
	}
	return engine.Stateless(k, func(n *engine.Node) engine.Status {
		isFirstTick := n.Status() != running
		n.Start()
		overall, reason := skipped, allSkipped
		for i := range n.Children() {
			child := n.Child(i)
			result := child.Tick()
			if result == goesOnAfter {
				overall, reason = goesOnAfter, allReturned
				continue
			}
			n.Because(engine.ChildReturned, child, int64(result), 0)
			switch result {
			case skipped:
				n.ResetChild(i)
			case running:
				resetAllBut(n, i)
				return running
			default:
				// A fallback whose last resort succeeds at once has not watched its conditions, as it is there to do.
				if isFirstTick && result == success && i > 0 && i == n.Children()-1 {
					n.Because(endedAtOnce, child, int64(result), 0)
				}
				n.ResetChildren()
				return result
			}
		}
		n.Because(reason, nil, int64(overall), 0)
		if isFirstTick && overall == success && n.Children() > 1 {
			n.Because(allReturnedAtOnce, n.Child(0), int64(overall), 0)
		}
		n.ResetChildren()
		return overall
	})
}
