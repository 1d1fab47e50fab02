package nodes

import (
	"bttui/engine"
	"bttui/engine/nodes/internal/parts"
	"bttui/engine/value"
)

// tryPlace is the memory of a TryCatch.
type tryPlace struct {
	place
	catching bool
}

// try runs the children before the last as a Sequence does, and reports whether one of them is running.
func (at *tryPlace) try(n *engine.Node) (isRunning bool) {
	for !at.catching && int(at.child) < n.Children()-1 {
		switch parts.TickChild(n, int(at.child)) {
		case running:
			return true
		case failure:
			at.stop(n, false)
			at.catching = true
		case skipped:
			at.skipped++
			at.child++
		default:
			at.child++
		}
	}
	return false
}

func tryCatchCourse(c engine.Course, catchOnHalt engine.PortID) engine.Stage {
	if catches, steady := parts.SteadyInt(c, catchOnHalt); !steady || catches != 0 {
		return c.Attentive()
	}
	last, fail := c.Children()-1, c.Return(failure)
	catch := c.Then(c.Child(last), engine.Next{Success: fail, Skipped: fail})
	rest := parts.ResultOrSkip(c, success, parts.CountSkippers(c) > 0)
	for i := last - 1; i >= 0; i-- {
		rest = c.Then(c.Child(i), engine.Next{Success: rest, Failure: catch, Skipped: rest})
	}
	return rest
}

func tryCatch() *engine.Kind {
	k := &engine.Kind{Name: "TryCatch", Category: engine.Control, MinChildren: 2,
		Help: "Runs all but its last child as a Sequence. If one fails, it runs the last child to clean up and then fails."}
	catchOnHalt := k.Port(engine.Port{Name: "catch_on_halt", Type: value.Bool, Default: "false", Help: "also tick the last child once when halted"})
	k.Traits = engine.Traits{Outcomes: parts.AnyResult, Flow: engine.FlowTraits{TicksWhenHalted: true}}
	k.Traits.Timing.Course = func(c engine.Course) engine.Stage { return tryCatchCourse(c, catchOnHalt) }
	finished := k.Reason("no child before the last failed")
	caught := k.Reason("a child failed, and {node} has cleaned up")
	cutShort := k.Reason("{node} gets only one tick during a halt")
	return engine.Define(k, engine.Behavior[tryPlace]{
		Tick: func(n *engine.Node, at *tryPlace) engine.Status {
			if n.Status() == idle {
				at.skipped = 0
				at.catching = false
			}
			n.Start()
			if at.try(n) {
				return running
			}
			last := n.Children() - 1
			if at.catching {
				if parts.TickChild(n, last) == running {
					return running
				}
				n.Because(caught, n.Child(last), 0, 0)
				n.ResetChildren()
				at.catching = false
				return failure
			}
			result := success
			if int(at.skipped) == last {
				result = skipped
			}
			n.Because(finished, nil, 0, 0)
			n.ResetChildren()
			at.place = place{}
			return result
		},
		Halt: func(n *engine.Node, at *tryPlace) {
			catches, _ := n.Input(catchOnHalt)
			if catches.Int() != 0 && !at.catching && n.Status() != idle {
				last := n.Children() - 1
				for i := range last {
					n.ResetChild(i)
				}
				if n.Child(last).Tick() == running {
					n.Because(cutShort, n.Child(last), 0, 0)
					n.ResetChild(last)
				}
			}
			*at = tryPlace{}
		},
		Describe: func(n *engine.Node, at *tryPlace) engine.Insight {
			if at.catching {
				return engine.Insight{Summary: "catching", Fields: []engine.Field{parts.Flag("catching", true)}}
			}
			return parts.DescribePlace(n, at.child)
		},
	})
}
