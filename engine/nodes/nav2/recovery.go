package nav2

import (
	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/nodes/internal/parts"
)

// The children of a RecoveryNode.
const (
	mainChild = iota
	recoveryChild
)

// recoveryMemory is the memory of a RecoveryNode.
type recoveryMemory struct {
	retries    uint32
	recovering bool
}

func recoveryOutcomes(shape *engine.Shape, retries engine.PortID) engine.Outcomes {
	main := shape.Children[mainChild]
	allowed, fixed := shape.Spec.Constant(retries)
	if !main.HasAny(engine.Fails) || fixed && allowed == 0 {
		shape.PassedOver[recoveryChild] = true
		return main
	}
	return main | shape.Children[recoveryChild]&engine.Runs
}

func recoveryCourse(c engine.Course, allowed setting) engine.Stage {
	limit, steady := allowed.steady(c)
	if !steady || parts.CountSkippers(c) > 0 {
		return c.Attentive()
	}
	// A round that calls for another ends in SKIPPED, which neither child returns.
	recovery := c.Then(c.Child(recoveryChild), engine.Next{Success: c.Return(skipped)})
	round := c.Then(c.Child(mainChild), engine.Next{Failure: recovery})
	retries := int64(uint32(limit.Int()))
	return c.Then(c.Repeat(round, skipped, retries), engine.Next{Skipped: c.Child(mainChild)})
}

func recoveryNode(r dialect.Release) *engine.Kind {
	k := newControl(r, "RecoveryNode",
		"Ticks its first child. Each time that fails it runs the second as a recovery and tries again, up to number_of_retries times.")
	k.MinChildren, k.MaxChildren = 2, 2
	allowed := k.setting("number_of_retries")
	retries := allowed.port
	k.Traits = engine.Traits{
		Outcomes: func(shape *engine.Shape) engine.Outcomes { return recoveryOutcomes(shape, retries) },
		Flow:     engine.FlowTraits{Recoveries: retries, ResetsFailedChild: true},
		Timing:   engine.TimingTraits{Awaits: engine.FirstChild},
	}
	k.Traits.Timing.Course = func(c engine.Course) engine.Stage { return recoveryCourse(c, allowed) }
	usedUp := k.Reason("{node} failed, and it has no retry left of {a}")
	recoveryReturned := k.Reason("its recovery {node} returned {a:status}")
	return engine.Define(k.Kind, engine.Behavior[recoveryMemory]{
		Tick: func(n *engine.Node, m *recoveryMemory) engine.Status {
			limit := uint32(allowed.read(n).Int()) // Nav2 holds it unsigned, so -1 is all but endless.
			n.Start()
			for m.retries <= limit {
				if !m.recovering {
					result := parts.TickChild(n, mainChild)
					if result == running {
						return running
					}
					if result == success {
						n.ResetChild(recoveryChild)
					}
					if result != failure {
						n.Reset()
						return result
					}
					if m.retries == limit {
						break
					}
					n.ResetChild(mainChild)
					m.recovering = true
				}
				result := n.Child(recoveryChild).Tick()
				n.Because(recoveryReturned, n.Child(recoveryChild), int64(result), 0)
				if result == running {
					return running
				}
				if result == failure {
					n.Reset()
					return failure
				}
				n.ResetChild(recoveryChild)
				m.recovering = false
				if result == skipped { // Nav2 fails here without resetting its count.
					return failure
				}
				m.retries++
			}
			n.Because(usedUp, n.Child(mainChild), int64(limit), 0)
			n.Reset()
			return failure
		},
		Halt: parts.Forget[recoveryMemory],
		Describe: func(n *engine.Node, m *recoveryMemory) engine.Insight {
			insight := engine.Insight{Fields: []engine.Field{parts.Number("retries used", int32(m.retries)), parts.Flag("recovering", m.recovering)}}
			limit := allowed.read(n).Int()
			if m.recovering {
				parts.ShowProgress(&insight, "recovery", int64(m.retries)+1, limit)
			} else if m.retries > 0 {
				parts.ShowProgress(&insight, "retry", int64(m.retries), limit)
			}
			return insight
		},
	})
}
