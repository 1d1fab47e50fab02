package nodes

import (
	"math"
	"strconv"

	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/value"
)

const skippedCondition = "its condition %s was skipped, which the library cannot handle here"

// runBranch ticks the chosen child, and resets every child once it is no longer running.
func runBranch(n *engine.Node, branch int, returned engine.Reason) engine.Status {
	child := n.Child(branch)
	result := child.Tick()
	n.Because(returned, child, int64(result), 0)
	if result != running {
		n.ResetChildren()
	}
	return result
}

func ifThenElse() *engine.Kind {
	k := &engine.Kind{Name: "IfThenElse", Category: engine.Control, MinChildren: 2, MaxChildren: 3,
		Help: "Ticks its first child, then the second if that succeeded or the third if it failed. The choice stands while the branch runs."}
	returned := engine.ChildReturned
	committed := k.Note("{self} went straight on with {node}: it does not tick its condition again until that finishes; a WhileDoElse would", engine.PassedOver)
	type memory struct{ branch int32 }
	return engine.Define(k, engine.Behavior[memory]{
		Tick: func(n *engine.Node, m *memory) engine.Status {
			n.Start()
			if m.branch != 0 {
				n.Note(committed, n.Child(int(m.branch)), 0, 0)
			} else {
				switch condition := tickChild(n, returned); {
				case condition == skipped:
					n.Raise(skippedCondition, n.Child(0).Spec().Label())
				case condition == success:
					m.branch = 1
				case condition == failure && n.Children() == 3:
					m.branch = 2
				default: // with no else branch, the failed condition is left as it is
					return condition
				}
			}
			result := runBranch(n, int(m.branch), returned)
			if result != running {
				m.branch = 0
			}
			return result
		},
		Halt: forget[memory],
		Describe: func(_ *engine.Node, m *memory) engine.Insight {
			return engine.Insight{Summary: [...]string{"", "then", "else"}[m.branch]}
		},
	})
}

func whileDoElse(d dialect.Dialect) *engine.Kind {
	k := &engine.Kind{Name: "WhileDoElse", Category: engine.Control, MinChildren: 2, MaxChildren: 3,
		Help: "Ticks its first child on every tick, then the second if that succeeded or the third if it failed, halting the other branch."}
	if d.Has(dialect.WhileDoElseNeedsElse) {
		k.MinChildren = 3
	}
	returned := engine.ChildReturned
	return engine.Stateless(k, func(n *engine.Node) engine.Status {
		n.Start()
		switch condition := tickChild(n, returned); {
		case condition == running:
			return running
		case condition == skipped:
			n.ResetChildren()
			n.Raise(skippedCondition, n.Child(0).Spec().Label())
		case condition == success:
			if n.Children() == 3 {
				n.ResetChild(2)
			}
			return runBranch(n, 1, returned)
		case n.Children() == 3:
			n.ResetChild(1)
			return runBranch(n, 2, returned)
		}
		n.ResetChildren()
		return failure
	})
}

func switchOf(cases int) *engine.Kind {
	k := &engine.Kind{Name: "Switch" + strconv.Itoa(cases), Category: engine.Control, MinChildren: cases + 1, MaxChildren: cases + 1,
		Help: "Ticks the child whose case equals the variable, or else the last child. If the choice changes, it halts the child that was running."}
	variable := k.Port(engine.Port{Name: "variable", Type: value.String, Help: "the value to look up"})
	for i := 1; i <= cases; i++ {
		k.Port(engine.Port{Name: "case_" + strconv.Itoa(i), Type: value.String, Help: "the value that selects child " + strconv.Itoa(i)})
	}
	returned, switched := engine.ChildReturned, k.Reason("its variable now selects {node}")
	choose := func(n *engine.Node) int {
		if actual, ok := n.Input(variable); ok {
			for i := range cases {
				if wanted, ok := n.Input(variable + 1 + engine.PortID(i)); ok && sameCase(n, actual.Text(), wanted.Text()) {
					return i
				}
			}
		}
		return cases
	}
	type memory struct{ running int32 } // counts from 1
	return engine.Define(k, engine.Behavior[memory]{
		Tick: func(n *engine.Node, m *memory) engine.Status {
			chosen := choose(n)
			child := n.Child(chosen)
			if m.running != 0 && int(m.running-1) != chosen {
				n.Because(switched, child, 0, 0)
				n.ResetChild(int(m.running - 1))
			}
			result := child.Tick()
			n.Because(returned, child, int64(result), 0)
			m.running = 0
			if result == running {
				m.running = int32(chosen + 1)
			} else if result.Done() {
				n.ResetChildren()
			}
			return result
		},
		Halt: forget[memory],
		Describe: func(_ *engine.Node, m *memory) engine.Insight {
			switch int(m.running) {
			case 0:
				return engine.Insight{}
			case cases + 1:
				return engine.Insight{Summary: "default case"}
			}
			return engine.Insight{Summary: "case " + strconv.Itoa(int(m.running))}
		},
	})
}

// sameCase compares as text and, from version 4, also as numbers and enums.
func sameCase(n *engine.Node, a, b string) bool {
	if a == b || n.Has(dialect.SwitchComparesOnlyText) {
		return a == b
	}
	number := func(text string) (value.Value, bool) {
		if enum, ok := n.Board().Enum(text); ok {
			return enum, true
		}
		return value.ParseWhole(text, value.Double)
	}
	x, ok := number(a)
	if !ok {
		return false
	}
	y, ok := number(b)
	return ok && math.Abs(x.Float()-y.Float()) <= value.Epsilon
}
