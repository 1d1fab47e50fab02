package nodes

import (
	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/nodes/internal/parts"
	"bttui/engine/value"
)

// converter defines a decorator that only changes what a finished child returned.
func converter(name string, to engine.Conversion, help string) *engine.Kind {
	k := &engine.Kind{Name: name, Help: help, Category: engine.Decorator}
	k.Traits.Flow.Converts = to
	k.Traits.Flow.TendsRunningChildren = true
	k.Traits.Flow.ResetsOnSuccess = to.OnSuccess == success
	k.Traits.Timing.Course = func(c engine.Course) engine.Stage {
		return c.Then(c.Child(0), engine.Next{Success: c.Return(to.OnSuccess), Failure: c.Return(to.OnFailure)})
	}
	k.Traits.Outcomes = func(shape *engine.Shape) engine.Outcomes {
		outcomes := shape.Child() &^ engine.Finishes
		if shape.Child().HasAny(engine.Succeeds) {
			outcomes |= engine.OutcomesOf(to.OnSuccess)
		}
		if shape.Child().HasAny(engine.Fails) {
			outcomes |= engine.OutcomesOf(to.OnFailure)
		}
		return outcomes
	}
	line := k.Describe(`status = child.tick()
		if SUCCESS: return ` + to.OnSuccess.String() + `
		if FAILURE: return ` + to.OnFailure.String() + `
		return status
		halt:` + parts.HaltsChild)
	succeeded := line("if SUCCESS")
	failed := line("if FAILURE")
	unfinished := line("return status")
	return engine.Stateless(k, func(n *engine.Node) engine.Status {
		n.Start()
		result := parts.PassThrough(n)
		switch result {
		case success:
			return n.Return(succeeded, to.OnSuccess)
		case failure:
			return n.Return(failed, to.OnFailure)
		default:
			return n.Return(unfinished, result)
		}
	})
}

func inverter() *engine.Kind {
	swapped := engine.Conversion{OnSuccess: failure, OnFailure: success}
	return converter("Inverter", swapped, "Swaps its child's SUCCESS and FAILURE. RUNNING passes through.")
}

func forceResult(name string, result engine.Status) *engine.Kind {
	forced := engine.Conversion{OnSuccess: result, OnFailure: result}
	return converter(name, forced, "Returns "+result.String()+" however its child finishes. RUNNING passes through.")
}

func runOnce() *engine.Kind {
	k := &engine.Kind{Name: "RunOnce", Category: engine.Decorator,
		Help: "Runs its child to the end once. From then on it is skipped, or repeats that result. Not even a halt resets it."}
	thenSkip := k.Port(engine.Port{Name: "then_skip", Type: value.Bool, Default: "true", Help: "be skipped afterwards, instead of repeating the result"})
	k.Traits.Outcomes = engine.ChildOr(engine.Skips)
	k.Traits.Timing.Course = func(c engine.Course) engine.Stage {
		if skips, steady := parts.SteadyInt(c, thenSkip); steady && skips != 0 {
			return c.Later(c.Child(0), c.Return(skipped))
		}
		return c.Later(c.Child(0), c.Either(parts.Undecided(c), c.Return(skipped)))
	}
	hasRun := k.Reason("{node} has already run, and returned {a:status}")
	line := k.Describe(`if has run and then_skip: return SKIPPED
		if has run: return result
		status = child.tick()
		if finished: result = status
		return status
		halt:` + parts.HaltsChild)
	skipIt := line("then_skip")
	repeatIt := line("return result")
	pass := line("return status")
	type memory struct{ result engine.Status }
	return engine.Define(k, engine.Behavior[memory]{
		Tick: func(n *engine.Node, m *memory) engine.Status {
			if m.result.Done() {
				n.Because(hasRun, n.Child(0), int64(m.result), 0)
				if skip, ok := n.Input(thenSkip); ok && skip.Int() == 0 {
					return n.Return(repeatIt, m.result)
				}
				return n.Return(skipIt, skipped)
			}
			n.Start()
			m.result = parts.PassThrough(n)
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

// childUnless is the course of a decorator that may return a status in place of starting its child.
func childUnless(c engine.Course, refusal engine.Status) engine.Stage {
	if refusal == running {
		return c.Then(c.Hold(engine.UnknownSpan), engine.Next{Success: c.Child(0)})
	}
	return c.Either(c.Child(0), c.Return(refusal))
}

func precondition(d dialect.Dialect) *engine.Kind {
	k := &engine.Kind{Name: "Precondition", Category: engine.Decorator,
		Help: "Ticks its child if a script is true. The script is not read again until the child finishes, even after a halt."}
	condition := k.Port(engine.Port{Name: "if", Type: value.String, Script: true, Required: true, Help: "the script to test"})
	otherwise := k.Port(engine.Port{Name: "else", Type: value.Status, Default: "FAILURE", Help: "what to return when it is false"})
	k.Traits = engine.Traits{
		Outcomes: func(shape *engine.Shape) engine.Outcomes { return shape.Child() | shape.StatusIn(otherwise) },
		Flow:     engine.FlowTraits{EntryGuard: condition},
	}
	refused := k.Reason("its condition is false")
	if d.Has(dialect.PreconditionRereadsGuard) {
		return rereadingPrecondition(k, condition, otherwise, refused)
	}
	k.Traits.Timing.Course = func(c engine.Course) engine.Stage {
		refusal, steady := parts.SteadyInt(c, otherwise)
		if !steady {
			return c.Attentive()
		}
		return childUnless(c, engine.Status(refusal))
	}
	unread := k.Note("{self} did not read its condition: it passed earlier, and {node} has not finished since", engine.ThisTick)
	line := k.Describe(`if not already passed: read the if port
		if it is false: return else
		status = child.tick()
		already passed = not finished
		return status
		halt:` + parts.HaltsChild)
	refuse, pass := line("return else"), line("return status")
	type memory struct{ passed bool }
	return engine.Define(k, engine.Behavior[memory]{
		Tick: func(n *engine.Node, m *memory) engine.Status {
			code := n.Script(condition)
			refusal := engine.Status(n.NeedInt(otherwise))
			if m.passed {
				n.Note(unread, n.Child(0), 0, 0)
				if n.WouldFail(code) {
					n.Meets(dialect.PreconditionRereadsGuard)
				}
			} else if !n.Test(code) {
				n.Because(refused, nil, 0, 0)
				return n.Return(refuse, refusal)
			}
			m.passed = true // It stays so if the child raises an error.
			result := parts.PassThrough(n)
			m.passed = !result.Done()
			return n.Return(pass, result)
		},
		Describe: func(_ *engine.Node, m *memory) engine.Insight {
			return engine.Insight{Fields: []engine.Field{parts.Flag("already passed", m.passed)}}
		},
	})
}

// rereadingPrecondition completes the Precondition of the versions that have no memory of having passed.
func rereadingPrecondition(k *engine.Kind, condition, otherwise engine.PortID, refused engine.Reason) *engine.Kind {
	k.Help = "Ticks its child while a script is true. If that turns false, the child is left running, and is not halted."
	k.Traits.Flow.EntryGuard = engine.PortID{}
	line := k.Describe(`read the if port
		if it is false: return else
		status = child.tick()
		return status
		halt:` + parts.HaltsChild)
	refuse := line("return else")
	pass := line("return status")
	return engine.Stateless(k, func(n *engine.Node) engine.Status {
		code := n.Script(condition)
		refusal := engine.Status(n.NeedInt(otherwise))
		if n.Test(code) {
			return n.Return(pass, parts.PassThrough(n))
		}
		if n.Child(0).Status() == running {
			n.Meets(dialect.PreconditionRereadsGuard)
		}
		n.Because(refused, nil, 0, 0)
		return n.Return(refuse, refusal)
	})
}

// Subtree returns the kind of a node that calls another tree.
func Subtree() *engine.Kind {
	k := &engine.Kind{Name: "SubTree", Category: engine.SubTree,
		Help: "Runs another tree, which has a blackboard of its own. Only remapped keys are shared with the caller."}
	k.Traits = engine.Traits{
		Outcomes: (*engine.Shape).Child,
		Flow:     engine.FlowTraits{ResetsOnSuccess: true, TendsRunningChildren: true},
		Timing:   engine.TimingTraits{Course: engine.PassOn, WaitsAddUp: true},
	}
	line := k.Describe(parts.PassesOn)
	pass := line("return")
	return engine.Stateless(k, func(n *engine.Node) engine.Status {
		if n.Status() == idle {
			n.Start()
		}
		return n.Return(pass, parts.PassThrough(n))
	})
}
