package nav2

import (
	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/nodes/internal/parts"
	"bttui/engine/value"
)

func pipelineSequence(r dialect.Release) *engine.Kind {
	k := newControl(r, "PipelineSequence",
		"Ticks its children from the first on every tick. One that runs holds the rest back only until a later one has started.")
	k.Traits = engine.Traits{
		Outcomes: func(shape *engine.Shape) engine.Outcomes { return shape.InOrder(success) },
		Flow:     engine.FlowTraits{GoesOnAfter: success, Polls: true, Beside: engine.EarlierSiblings, ResetsFailedChild: true},
	}
	k.Traits.Timing.Course = func(c engine.Course) engine.Stage {
		rest := parts.ResultOrSkip(c, success, c.Can(c.Children()-1, skipped))
		for i := c.Children() - 1; i >= 0; i-- {
			next := engine.Next{Success: rest, Skipped: rest}
			rest = c.Watch(engine.Watch{Guard: c.Child(i), Again: c.UnresetChild(i), Next: next, WhileRunning: engine.TicksBeside})
		}
		return rest
	}
	finished := k.Reason("its last child has finished and none failed")
	allSkipped := k.Reason(parts.AllSkipped)
	type memory struct{ furthest int32 }
	return engine.Define(k.Kind, engine.Behavior[memory]{
		Tick: func(n *engine.Node, m *memory) engine.Status {
			result, reason := skipped, allSkipped
			for i := range n.Children() {
				status := parts.TickChild(n, i)
				switch {
				case status == failure:
					n.ResetChildren()
					m.furthest = 0
					return failure
				case status == running && int32(i) >= m.furthest:
					m.furthest = int32(i)
					return running
				case status != skipped:
					result, reason = success, finished
				}
			}
			n.Because(reason, nil, 0, 0)
			n.ResetChildren()
			m.furthest = 0
			return result
		},
		Halt:     parts.Forget[memory],
		Describe: func(n *engine.Node, m *memory) engine.Insight { return parts.DescribePlace(n, m.furthest) },
	})
}

// roundRobinCourse is a fallback that begins at its first child, and in later runs at any.
func roundRobinCourse(c engine.Course, wrapAround setting) engine.Stage {
	const mostChildren = 64 // The course grows with the square of their number.
	count := c.Children()
	isOn, steady := wrapAround.steady(c)
	if !steady || count > mostChildren || parts.CountSkippers(c) > 0 { // After a skip it may come round to a child again.
		return c.Attentive()
	}
	wraps := isOn.Int() != 0 || c.Has(dialect.RoundRobinAlwaysWraps)
	fail := c.Return(failure)
	starts := make([]engine.Stage, count)
	for start := range starts {
		rest := fail
		for tried := count - 1; tried >= 0; tried-- {
			child := (start + tried) % count
			next := engine.Next{Failure: rest}
			if child == count-1 && !wraps {
				next = engine.Next{Success: fail}
			}
			rest = c.Then(c.Child(child), next)
		}
		starts[start] = rest
	}
	return c.Later(starts[0], c.Either(starts[1:]...))
}

func roundRobin(r dialect.Release) *engine.Kind {
	k := newControl(r, "RoundRobin",
		"Tries its children in turn until one succeeds, and starts at the one after it next time. Up to Kilted it always wraps around.")
	wrapAround := k.setting("wrap_around")
	alwaysWraps := k.quirk(dialect.RoundRobinAlwaysWraps)
	k.Traits.Outcomes = parts.AnyResult
	k.Traits.Flow.TakesTurns = true
	k.Traits.Timing.Course = func(c engine.Course) engine.Stage { return roundRobinCourse(c, wrapAround) }
	exhausted := k.Reason("none of its children succeeded")
	pastTheEnd := k.Reason("{node} is its last child and wrap_around is off, so it fails whatever that returned")
	succeededLast := k.Reason("{node} returned SUCCESS, and is its last child, so it wraps around to its first")
	wrapped := k.Reason("{node} is its last child and did not succeed, so it wrapped around to its first")
	cameRound := k.Note("{self} wrapped around to {node}, its first child, after its last", engine.ThisRun)
	carriedOn := k.Note("{self} began at {node}, child {a}, not at its first: it carries on from its old position until it is halted or fails", engine.ThisRun)
	type memory struct{ child, failures int32 }
	return engine.Define(k.Kind, engine.Behavior[memory]{
		Tick: func(n *engine.Node, m *memory) engine.Status {
			if next := n.Child(int(m.child)); m.child > 0 && next.Status() == idle {
				n.Note(carriedOn, next, int64(m.child)+1, 0)
			}
			n.Start()
			count := int32(n.Children())
			var skips int32
			n.Because(exhausted, nil, 0, 0)
			for m.failures+skips < count {
				child := n.Child(int(m.child))
				result := child.Tick()
				if result == running {
					n.Because(engine.ChildReturned, child, int64(result), 0)
					return running
				}
				if result == skipped {
					skips++
				}
				m.child = (m.child + 1) % count
				if m.child == 0 && !wrapAround.isOn(n) && !n.Meets(alwaysWraps) {
					n.Because(pastTheEnd, child, 0, 0)
					break
				}
				if result == success {
					n.Because(engine.ChildReturned, child, int64(result), 0)
					if m.child == 0 {
						n.Because(succeededLast, child, 0, 0)
					}
					m.failures = 0
					n.ResetChildren()
					return success
				}
				if result == failure {
					m.failures++
				}
				if m.child == 0 && m.failures+skips < count {
					n.Note(cameRound, n.Child(0), 0, 0)
					n.Because(wrapped, child, 0, 0)
					n.Remark()
					n.Because(exhausted, nil, 0, 0)
				}
			}
			n.Reset()
			if skips == count {
				return skipped
			}
			return failure
		},
		Halt:     parts.Forget[memory],
		Describe: func(n *engine.Node, m *memory) engine.Insight { return parts.DescribePlace(n, m.child) },
	})
}

func nonblockingSequence(r dialect.Release) *engine.Kind {
	k := newControl(r, "NonblockingSequence", "Ticks every child on every tick. It fails when one fails, and succeeds when all succeed in the same tick.")
	k.Traits = engine.Traits{Outcomes: parts.AnyResult, Flow: engine.FlowTraits{Polls: true, Beside: engine.AllSiblings, ResetsFailedChild: true}}
	k.Traits.Timing.Course = engine.Course.Attentive
	finished := k.Reason("every child succeeded in this tick")
	return engine.Stateless(k.Kind, func(n *engine.Node) engine.Status {
		overall := success
		n.Because(finished, nil, 0, 0)
		for i := 0; i < n.Children() && overall != failure; i++ {
			child := n.Child(i)
			result := child.Tick()
			switch result {
			case success:
			case skipped:
				n.Raise("its child %s was skipped, which Nav2 cannot handle here", child.Spec().Label())
			default:
				overall = result
				n.Because(engine.ChildReturned, child, int64(result), 0)
			}
		}
		if overall != running {
			n.ResetChildren()
		}
		return overall
	})
}

func persistentSequence(r dialect.Release) *engine.Kind {
	k := newControl(r, "PersistentSequence", "A Sequence that keeps its place on the blackboard, so a halt does not lose it.")
	index := k.port("current_child_idx")
	k.declaration("current_child_idx").Required = true
	k.Traits.Flow.ResetsFailedChild = true
	k.Traits.Outcomes = parts.AnyResult
	finished := k.Reason("no child is left and none failed")
	return engine.Stateless(k.Kind, func(n *engine.Node) engine.Status {
		at := n.NeedInt(index)
		if at < 0 {
			n.Raise("current_child_idx is %d", at)
		}
		n.Start()
		overall := success
		n.Because(finished, nil, 0, 0)
		for at < int64(n.Children()) {
			child := n.Child(int(at))
			result := child.Tick()
			if result == running || result == failure {
				overall = result
				n.Because(engine.ChildReturned, child, int64(result), 0)
				break
			}
			at++
			n.Output(index, value.Integer(value.Int, at))
		}
		if overall != running {
			n.ResetChildren()
			n.Output(index, value.Integer(value.Int, 0))
		}
		return overall
	})
}

func singleTrigger(r dialect.Release) *engine.Kind {
	k := newDecorator(r, "SingleTrigger", engine.Added, "Runs its child to the end once, then fails until its parent resets it.")
	k.Traits = engine.Traits{Outcomes: engine.ChildOr(engine.Fails), Timing: engine.TimingTraits{StartsOverOnReset: true}}
	k.Traits.Timing.Course = func(c engine.Course) engine.Stage {
		c.IfUnreset(c.Return(failure))
		return c.Child(0)
	}
	alreadyRan := k.Reason("{node} has already run since it was last reset")
	hold, pass := gate{onReset: "has run = false", closedIf: "has run", closedResult: failure, afterChild: "if finished: has run = true"}.describe(k.Kind)
	type memory struct{ hasRun bool }
	return engine.Define(k.Kind, engine.Behavior[memory]{
		Tick: func(n *engine.Node, m *memory) engine.Status {
			m.hasRun = m.hasRun && n.Status() != idle
			n.Start()
			if m.hasRun {
				n.Because(alreadyRan, n.Child(0), 0, 0)
				return n.Return(hold, failure)
			}
			result := parts.TickChild(n, 0)
			m.hasRun = result.Done()
			return n.Return(pass, result)
		},
		Describe: func(n *engine.Node, m *memory) engine.Insight {
			return engine.Insight{Fields: []engine.Field{parts.Flag("has run", m.hasRun && n.Status() != idle)}}
		},
	})
}
