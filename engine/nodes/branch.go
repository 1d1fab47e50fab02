package nodes

import (
	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/nodes/internal/parts"
)

// The children of IfThenElse and WhileDoElse. The last is optional.
const (
	conditionChild = iota
	thenChild
	elseChild
)

const skippedCondition = "its condition %s was skipped, which the library cannot handle here"

func hasElse(n *engine.Node) bool { return n.Children() > elseChild }

// runBranch ticks the chosen child, and resets every child once it is no longer running.
func runBranch(n *engine.Node, branch int) engine.Status {
	result := parts.TickChild(n, branch)
	if result != running {
		n.ResetChildren()
	}
	return result
}

// branchOutcomes is for a control whose first child chooses one of the others.
func branchOutcomes(shape *engine.Shape) engine.Outcomes {
	condition := shape.Children[conditionChild]
	shape.PassedOver[conditionChild] = condition == 0
	outcomes := condition & engine.Runs
	branch := func(child int, chosenOn engine.Outcomes) {
		if condition.HasAny(chosenOn) {
			outcomes |= shape.Children[child]
		} else {
			shape.PassedOver[child] = true
		}
	}
	branch(thenChild, engine.Succeeds)
	if len(shape.Children) > elseChild {
		branch(elseChild, engine.Fails)
	} else {
		outcomes |= condition & engine.Fails
	}
	return outcomes
}

// branchesOf returns what follows the condition of a control whose first child chooses one of the others.
func branchesOf(c engine.Course) engine.Next {
	next := engine.Next{Success: c.Child(thenChild), Skipped: c.Either()}
	if c.Children() > elseChild {
		next.Failure = c.Child(elseChild)
	}
	return next
}

func ifThenElse() *engine.Kind {
	k := &engine.Kind{Name: "IfThenElse", Category: engine.Control, MinChildren: 2, MaxChildren: 3,
		Help: "Ticks its first child, then the second if that succeeded or the third if it failed. The choice stands while the branch runs."}
	k.Traits.Outcomes = branchOutcomes
	k.Traits.Flow.RefusesSkippedCondition = true
	k.Traits.Timing.Course = func(c engine.Course) engine.Stage {
		condition := c.Child(conditionChild)
		if c.Children() <= elseChild {
			condition = c.Later(condition, c.UnresetChild(conditionChild))
		}
		return c.Then(condition, branchesOf(c))
	}
	committed := k.Note("{self} went straight on with {node}: it does not tick its condition again until that finishes; a WhileDoElse would", engine.PassedOver)
	type memory struct{ child int32 }
	return engine.Define(k, engine.Behavior[memory]{
		Tick: func(n *engine.Node, m *memory) engine.Status {
			n.Start()
			if m.child != conditionChild {
				n.Note(committed, n.Child(int(m.child)), 0, 0)
			} else {
				condition := parts.TickChild(n, conditionChild)
				switch {
				case condition == skipped:
					n.Raise(skippedCondition, n.Child(conditionChild).Spec().Label())
				case condition == success:
					m.child = thenChild
				case condition == failure && hasElse(n):
					m.child = elseChild
				default: // With no else branch, the failed condition is not reset.
					return condition
				}
			}
			result := runBranch(n, int(m.child))
			if result != running {
				m.child = conditionChild
			}
			return result
		},
		Halt: parts.Forget[memory],
		Describe: func(_ *engine.Node, m *memory) engine.Insight {
			names := [...]string{thenChild: "then", elseChild: "else"}
			return engine.Insight{Summary: names[m.child]}
		},
	})
}

func whileDoElse(d dialect.Dialect) *engine.Kind {
	k := &engine.Kind{Name: "WhileDoElse", Category: engine.Control, MinChildren: 2, MaxChildren: 3,
		Help: "Ticks its first child on every tick, then the second if that succeeded or the third if it failed, halting the other branch."}
	if d.Has(dialect.WhileDoElseNeedsElse) {
		k.MinChildren = 3
	}
	k.Traits = engine.Traits{Outcomes: branchOutcomes, Flow: engine.FlowTraits{Polls: true, RefusesSkippedCondition: true}}
	k.Traits.Timing.Course = func(c engine.Course) engine.Stage {
		again := c.UnresetChild(conditionChild)
		return c.Watch(engine.Watch{Guard: c.Child(conditionChild), Again: again, Next: branchesOf(c), WhileRunning: engine.PausesRest})
	}
	readOnce := k.Reason("{node} returned {a:status} at once, so its condition was read only once: it is no loop")
	return engine.Stateless(k, func(n *engine.Node) engine.Status {
		isFirstTick := n.Status() != running
		n.Start()
		condition := parts.TickChild(n, conditionChild)
		switch {
		case condition == running:
			return running
		case condition == skipped:
			n.ResetChildren()
			n.Raise(skippedCondition, n.Child(conditionChild).Spec().Label())
		case condition == success:
			if hasElse(n) {
				n.ResetChild(elseChild)
			}
			result := runBranch(n, thenChild)
			if isFirstTick && result.Done() {
				n.Because(readOnce, n.Child(thenChild), int64(result), 0)
			}
			return result
		case hasElse(n):
			n.ResetChild(thenChild)
			return runBranch(n, elseChild)
		}
		n.ResetChildren()
		return failure
	})
}
