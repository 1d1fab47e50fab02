package nodes

import (
	"math"
	"slices"
	"strconv"

	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/nodes/internal/parts"
	"bttui/engine/value"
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
	k.Traits = engine.Traits{Outcomes: branchOutcomes, Flow: engine.FlowTraits{Polls: true}}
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

func switchOf(count int) *engine.Kind {
	k := &engine.Kind{Name: "Switch" + strconv.Itoa(count), Category: engine.Control, MinChildren: count + 1, MaxChildren: count + 1,
		Help: "Ticks the child whose case equals the variable, or else the last child. If the choice changes, it halts the child that was running."}
	variable := k.Port(engine.Port{Name: "variable", Type: value.String, Role: engine.SelectsCase, Help: "the value to look up"})
	cases := make([]engine.PortID, count)
	for i := range cases {
		number := strconv.Itoa(i + 1)
		cases[i] = k.Port(engine.Port{Name: "case_" + number, Type: value.String, Role: engine.Case, Help: "the value that selects child " + number})
	}
	k.Traits.Outcomes = (*engine.Shape).AnyChild
	k.Traits.Timing.Course = func(c engine.Course) engine.Stage {
		return switchCourse(c, append([]engine.PortID{variable}, cases...))
	}
	switched := k.Reason("its variable now selects {node}")
	matched := k.Reason("its variable matches case_{b}, so it ticked {node}, which returned {a:status}")
	unmatched := k.Reason("no case matches its variable, so it ticked its default, {node}, which returned {a:status}")
	unset := k.Reason("its variable is not set, so it ticked its default, {node}, which returned {a:status}")

	choose := func(n *engine.Node) (int, engine.Reason) {
		actual, ok := n.Input(variable)
		if !ok {
			return count, unset
		}
		text := actual.Text()
		mayBeNumber := !n.Has(dialect.SwitchComparesOnlyText) && !isPlainWord(text)
		for i, port := range cases {
			wanted, ok := n.Input(port)
			if ok && (text == wanted.Text() || mayBeNumber && sameAsNumbers(n, text, wanted.Text())) {
				return i, matched
			}
		}
		return count, unmatched
	}
	type memory struct{ running int32 } // It counts the children from 1, and is 0 if none is running.
	return engine.Define(k, engine.Behavior[memory]{
		Tick: func(n *engine.Node, m *memory) engine.Status {
			chosen, reason := choose(n)
			child := n.Child(chosen)
			if m.running != 0 && int(m.running-1) != chosen {
				n.Because(switched, child, 0, 0)
				n.ResetChild(int(m.running - 1))
			}
			result := child.Tick()
			n.Because(reason, child, int64(result), int64(chosen+1))
			// The log has no line for a control that is left running, so nothing else there would say why.
			if result == running && chosen == count && int(m.running-1) != chosen {
				n.Remark()
			}
			m.running = 0
			if result == running {
				m.running = int32(chosen + 1)
			} else if result.Done() {
				n.ResetChildren()
			}
			return result
		},
		Halt: parts.Forget[memory],
		Describe: func(_ *engine.Node, m *memory) engine.Insight {
			switch int(m.running) {
			case 0:
				return engine.Insight{}
			case count + 1:
				return engine.Insight{Summary: "default case"}
			}
			return engine.Insight{Summary: "case " + strconv.Itoa(int(m.running))}
		},
	})
}

// switchCourse is any one child. If one of the ports can change, so can that choice, on any tick.
func switchCourse(c engine.Course, ports []engine.PortID) engine.Stage {
	canChange := slices.ContainsFunc(ports, func(port engine.PortID) bool {
		_, steady := c.Steady(port)
		return !steady
	})
	rest := c.Child(c.Children() - 1)
	for i := c.Children() - 2; i >= 0; i-- {
		if canChange {
			rest = c.Watch(engine.Watch{Guard: parts.Undecided(c), Next: engine.Next{Success: c.Child(i), Failure: rest}})
		} else {
			rest = c.Either(c.Child(i), rest)
		}
	}
	return rest
}

// sameAsNumbers compares a variable with a case as numbers and enums, as most dialects do if the texts differ.
func sameAsNumbers(n *engine.Node, a, b string) bool {
	if isPlainWord(b) {
		return false
	}
	if sameNumber(n, a, b, value.ParseWhole) {
		return true
	}
	mayDiffer := hasMoreThanFront(a) || hasMoreThanFront(b)
	return mayDiffer && sameFront(n, a, b) && n.Meets(dialect.SwitchComparesFront)
}

// isPlainWord reports whether a text begins with a small letter that no number begins with, as inf and nan do. It is no enum either.
func isPlainWord(text string) bool {
	return text != "" && 'a' <= text[0] && text[0] <= 'z' && text[0] != 'i' && text[0] != 'n'
}

// hasMoreThanFront reports whether a text begins as a number does, and is no plain integer.
func hasMoreThanFront(text string) bool {
	isDigit := func(c byte) bool { return '0' <= c && c <= '9' }
	if text == "" || !isDigit(text[0]) && text[0] != '-' && text[0] != '.' {
		return false
	}
	for i := 1; i < len(text); i++ {
		if !isDigit(text[i]) {
			return true
		}
	}
	return false
}

// sameNumber reports whether two texts are enums or numbers that are as good as equal.
func sameNumber(n *engine.Node, a, b string, parse func(string, value.Type) (value.Value, bool)) bool {
	number := func(text string) (value.Value, bool) {
		if enum, ok := n.Board().Enum(text); ok {
			return enum, true
		}
		return parse(text, value.Double)
	}
	x, ok := number(a)
	if !ok {
		return false
	}
	y, ok := number(b)
	return ok && math.Abs(x.Float()-y.Float()) <= value.Epsilon
}

// sameFront is the comparison of dialect.SwitchComparesFront.
func sameFront(n *engine.Node, a, b string) bool {
	front := func(text string, t value.Type) (value.Value, bool) {
		parsed, _, ok := value.ParsePrefix(text, t)
		return parsed, ok
	}
	frontInteger := func(text string, _ value.Type) (value.Value, bool) { return front(text, value.Int) }
	return sameNumber(n, a, b, frontInteger) || sameNumber(n, a, b, front)
}
