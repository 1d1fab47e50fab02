package nodes

import (
	"math"
	"strings"

	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/value"
)

// mapResult defines a decorator that only changes what a finished child returned.
func mapResult(name string, onSuccess, onFailure engine.Status, help string) *engine.Kind {
	k := &engine.Kind{Name: name, Help: help, Category: engine.Decorator}
	returned := engine.ChildReturned
	line := k.Describe(`status = child.tick()
		if SUCCESS: return ` + onSuccess.String() + `
		if FAILURE: return ` + onFailure.String() + `
		return status
		halt:` + haltsChild)
	succeeded, failed, unfinished := line("if SUCCESS"), line("if FAILURE"), line("return status")
	return engine.Stateless(k, func(n *engine.Node) engine.Status {
		n.Start()
		switch result := passThrough(n, returned); result {
		case success:
			return n.Return(succeeded, onSuccess)
		case failure:
			return n.Return(failed, onFailure)
		default:
			return n.Return(unfinished, result)
		}
	})
}

func inverter() *engine.Kind {
	return mapResult("Inverter", failure, success, "Swaps its child's SUCCESS and FAILURE. RUNNING passes through.")
}

func forceResult(name string, result engine.Status) *engine.Kind {
	return mapResult(name, result, result, "Returns "+result.String()+" however its child finishes. RUNNING passes through.")
}

func keepRunningUntilFailure() *engine.Kind {
	k := &engine.Kind{Name: "KeepRunningUntilFailure", Category: engine.Decorator,
		Help: "Returns RUNNING until its child fails. A child that succeeds starts again on the next tick."}
	returned := engine.ChildReturned
	line := k.Describe(`status = child.tick()
		if FAILURE: return FAILURE
		return RUNNING
		halt:` + haltsChild)
	fail, goOn := line("if FAILURE"), line("return RUNNING")
	return engine.Stateless(k, func(n *engine.Node) engine.Status {
		n.Start()
		if passThrough(n, returned) == failure {
			return n.Return(fail, failure)
		}
		return n.Return(goOn, running)
	})
}

func retry() *engine.Kind {
	k := &engine.Kind{Name: "RetryUntilSuccessful",
		Help: "Runs its child again each time it fails, up to num_attempts runs in all. The count resets when it finishes or is halted."}
	k.Port(engine.Port{Name: "num_attempts", Type: value.Int, Required: true, Help: "runs in all; -1 is no limit"})
	return rerun(k, failure, "attempt")
}

func repeat() *engine.Kind {
	k := &engine.Kind{Name: "Repeat",
		Help: "Runs its child again each time it succeeds, num_cycles times in all, and fails when it fails. The count resets when it finishes or is halted."}
	k.Port(engine.Port{Name: "num_cycles", Type: value.Int, Required: true, Help: "runs in all; -1 is no limit"})
	return rerun(k, success, "cycle")
}

// rerun defines a decorator that runs its child again while it returns one result.
func rerun(k *engine.Kind, again engine.Status, noun string) *engine.Kind {
	const limitPort engine.PortID = 0
	k.Category = engine.Decorator
	returned := k.Reason("{node} returned {a:status} on " + noun + " {b}")
	usedUp := k.Reason("it has used all {a} of its " + noun + "s")
	yielded := k.Reason("{node} returned {a:status} at once on " + noun + " {b}, so it yields before the next")
	endless := k.Note("{self} has no limit, so for as long as {node} returns {a:status} at once it never lets the host sleep", engine.ThisTick)
	tight := k.Note("In BT.CPP 3.8, {self} starts the next "+noun+" inside the same tick, with no pause", engine.ThisTick)
	line := k.Describe(`while used < ` + k.Ports[limitPort].Name + `:
		  status = child.tick()
		  if RUNNING: return status
		  if not ` + again.String() + `:
		    used = 0; return status
		  used += 1
		  if it was instant:
		    wake up; return RUNNING
		used = 0; return ` + again.String() + `
		halt:
		  used = 0` + haltsChild)
	wait, stop, yield, exhaust := line("if RUNNING:"), line("if not")+1, line("wake"), line("used = 0; return "+again.String())
	type memory struct{ finished int32 }
	return engine.Define(k, engine.Behavior[memory]{
		Tick: func(n *engine.Node, m *memory) engine.Status {
			limit := n.Need(limitPort).Int()
			more := func() bool { return limit == -1 || int64(m.finished) < limit }
			n.Start()
			for child := n.Child(0); more(); {
				fresh := child.Status() == idle
				result := child.Tick()
				n.Because(returned, child, int64(result), int64(m.finished)+1)
				if result == running {
					return n.Return(wait, running)
				}
				n.ResetChild(0)
				if result != again {
					if result != skipped {
						m.finished = 0
					}
					return n.Return(stop, result)
				}
				m.finished++
				if fresh && limit == -1 {
					n.Note(endless, child, int64(result), 0)
				}
				if n.Has(dialect.RerunsWithinOneTick) {
					n.Note(tight, child, 0, 0)
					continue
				}
				if again == failure { // Retry alone sees a limit that its child has changed
					if current, ok := n.Input(limitPort); ok {
						limit = current.Int()
					}
				}
				if fresh && more() {
					n.Because(yielded, child, int64(result), int64(m.finished))
					n.WakeUp()
					return n.Return(yield, running)
				}
			}
			n.Because(usedUp, nil, int64(m.finished), 0)
			m.finished = 0
			return n.Return(exhaust, again)
		},
		Halt: forget[memory],
		Describe: func(n *engine.Node, m *memory) engine.Insight {
			insight := engine.Insight{Fields: []engine.Field{field("used", m.finished)}}
			if limit, ok := n.Input(limitPort); ok && n.Status() == running {
				insight.Summary, insight.Counter = outOf(noun, int64(m.finished)+1, limit.Int())
			}
			return insight
		},
	})
}

func runOnce() *engine.Kind {
	k := &engine.Kind{Name: "RunOnce", Category: engine.Decorator,
		Help: "Runs its child to the end once. From then on it is skipped, or repeats that result. Not even a halt resets it."}
	thenSkip := k.Port(engine.Port{Name: "then_skip", Type: value.Bool, Default: "true", Help: "be skipped afterwards, instead of repeating the result"})
	returned, spent := engine.ChildReturned, k.Reason("{node} has already run, and returned {a:status}")
	line := k.Describe(`if has run and then_skip: return SKIPPED
		if has run: return result
		status = child.tick()
		if finished: result = status
		return status
		halt:` + haltsChild)
	skipIt, repeatIt, pass := line("then_skip"), line("return result"), line("return status")
	type memory struct{ result engine.Status }
	return engine.Define(k, engine.Behavior[memory]{
		Tick: func(n *engine.Node, m *memory) engine.Status {
			if m.result.Done() {
				n.Because(spent, n.Child(0), int64(m.result), 0)
				if skip, ok := n.Input(thenSkip); ok && skip.Int() == 0 {
					return n.Return(repeatIt, m.result)
				}
				return n.Return(skipIt, skipped)
			}
			n.Start()
			m.result = passThrough(n, returned)
			return n.Return(pass, m.result)
		},
		Describe: func(_ *engine.Node, m *memory) engine.Insight {
			if !m.result.Done() {
				return engine.Insight{}
			}
			return engine.Insight{Summary: "has run", Fields: []engine.Field{{Name: "result", Value: m.result.String()}}}
		},
	})
}

func precondition() *engine.Kind {
	k := &engine.Kind{Name: "Precondition", Category: engine.Decorator,
		Help: "Ticks its child if a script is true. The script is not read again until the child finishes, even after a halt."}
	condition := k.Port(engine.Port{Name: "if", Type: value.String, Script: true, Required: true, Help: "the script to test"})
	otherwise := k.Port(engine.Port{Name: "else", Type: value.Status, Default: "FAILURE", Help: "what to return when it is false"})
	returned, refused := engine.ChildReturned, k.Reason("its condition is false")
	unread := k.Note("{self} did not read its condition: it passed earlier, and {node} has not finished since", engine.ThisTick)
	line := k.Describe(`if not already passed: read the if port
		if it is false: return else
		status = child.tick()
		already passed = not finished
		return status
		halt:` + haltsChild)
	refuse, pass := line("return else"), line("return status")
	type memory struct{ open bool }
	return engine.Define(k, engine.Behavior[memory]{
		Tick: func(n *engine.Node, m *memory) engine.Status {
			code, refusal := n.Script(condition), engine.Status(n.Need(otherwise).Int())
			if m.open {
				n.Note(unread, n.Child(0), 0, 0)
			}
			if m.open = m.open || n.Test(code); !m.open {
				n.Because(refused, nil, 0, 0)
				return n.Return(refuse, refusal)
			}
			result := passThrough(n, returned)
			m.open = !result.Done()
			return n.Return(pass, result)
		},
		Describe: func(_ *engine.Node, m *memory) engine.Insight {
			return engine.Insight{Fields: []engine.Field{flag("already passed", m.open)}}
		},
	})
}

func blackboardChecks() []*engine.Kind {
	return []*engine.Kind{
		blackboardCheck("Int", value.Int), blackboardCheck("Double", value.Double),
		blackboardCheck("String", value.String), blackboardCheck("Bool", value.Bool),
	}
}

func blackboardCheck(suffix string, as value.Type) *engine.Kind {
	k := &engine.Kind{Name: "BlackboardCheck" + suffix, Category: engine.Decorator,
		Help: "Ticks its child while two values, read as " + strings.ToLower(suffix) + ", are equal. Otherwise it halts the child."}
	ports := [...]engine.PortID{k.Port(engine.Port{Name: "value_A", Help: "one value"}), k.Port(engine.Port{Name: "value_B", Help: "the other"})}
	onMismatch := k.Port(engine.Port{Name: "return_on_mismatch", Type: value.Status, Help: "what to return when they differ; FAILURE if not given"})
	returned, differ := engine.ChildReturned, k.Reason("its two values differ, or one cannot be read")
	line := k.Describe("if value_A != value_B:" + haltsChild + "\n  return return_on_mismatch" + passesOn)
	refuse, pass := line("mismatch"), line("return status")
	equal := func(n *engine.Node) bool {
		var values [len(ports)]value.Value
		for i, port := range ports {
			raw, _ := n.Input(port)
			var err error
			if values[i], err = raw.To(as); err != nil {
				return false
			}
		}
		return values[0] == values[1] || as == value.Double && math.Abs(values[0].Float()-values[1].Float()) <= value.Epsilon
	}
	return engine.Stateless(k, func(n *engine.Node) engine.Status {
		n.Start()
		if equal(n) {
			return n.Return(pass, tickChild(n, returned))
		}
		n.Reach(refuse - 1)
		n.Because(differ, nil, 0, 0)
		n.ResetChild(0)
		if result, ok := n.Input(onMismatch); ok {
			return n.Return(refuse, engine.Status(result.Int()))
		}
		return n.Return(refuse, failure)
	})
}

// Subtree returns the kind of a node that calls another tree.
func Subtree() *engine.Kind {
	k := &engine.Kind{Name: "SubTree", Category: engine.SubTree,
		Help: "Runs another tree, which has a blackboard of its own. Only remapped keys are shared with the caller."}
	returned, pass := engine.ChildReturned, k.Describe(passesOn)("return")
	return engine.Stateless(k, func(n *engine.Node) engine.Status {
		if n.Status() == idle {
			n.Start()
		}
		return n.Return(pass, passThrough(n, returned))
	})
}
