package nodes

import (
	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/value"
)

func nav2Control(name, help string) *engine.Kind {
	return &engine.Kind{Name: name, Help: help, Category: engine.Control, Origin: engine.Added}
}

func pipelineSequence() *engine.Kind {
	k := nav2Control("PipelineSequence",
		"Ticks its children from the first on every tick. One that runs holds the rest back only until a later one has started.")
	returned, finished, noneRan := engine.ChildReturned, k.Reason("its last child has finished and none failed"), k.Reason(allSkipped)
	type memory struct{ furthest int32 }
	return engine.Define(k, engine.Behavior[memory]{
		Tick: func(n *engine.Node, m *memory) engine.Status {
			result, reason := skipped, noneRan
			for i := range n.Children() {
				child := n.Child(i)
				status := child.Tick()
				n.Because(returned, child, int64(status), 0)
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
		Halt:     forget[memory],
		Describe: func(n *engine.Node, m *memory) engine.Insight { return describePlace(n, m.furthest) },
	})
}

func recoveryNode() *engine.Kind {
	k := nav2Control("RecoveryNode",
		"Ticks its first child. Each time that fails it runs the second as a recovery and tries again, up to number_of_retries times.")
	k.MinChildren, k.MaxChildren = 2, 2
	retries := k.Port(engine.Port{Name: "number_of_retries", Type: value.Int, Default: "1", Help: "recoveries allowed"})
	returned := engine.ChildReturned
	usedUp, unrecovered := k.Reason("{node} failed, and it has no retry left of {a}"), k.Reason("its recovery {node} returned {a:status}")
	allowed := func(n *engine.Node) uint32 {
		if limit, ok := n.Input(retries); ok {
			return uint32(limit.Int()) // Nav2 holds it unsigned, so -1 is all but endless
		}
		return 1
	}
	type memory struct {
		retries    uint32
		recovering bool
	}
	return engine.Define(k, engine.Behavior[memory]{
		Tick: func(n *engine.Node, m *memory) engine.Status {
			limit := allowed(n)
			n.Start()
			main, recovery := n.Child(0), n.Child(1)
			for m.retries <= limit {
				if !m.recovering {
					result := tickChild(n, returned)
					if result == running {
						return running
					}
					if result == success {
						n.ResetChild(1)
					}
					if result != failure {
						n.Reset()
						return result
					}
					if m.retries == limit {
						break
					}
					n.ResetChild(0)
					m.recovering = true
				}
				result := recovery.Tick()
				n.Because(unrecovered, recovery, int64(result), 0)
				switch result {
				case running:
					return running
				case failure:
					n.Reset()
					return failure
				default:
				}
				n.ResetChild(1)
				m.recovering = false
				if result == skipped { // fails without resetting its count
					return failure
				}
				m.retries++
			}
			n.Because(usedUp, main, int64(limit), 0)
			n.Reset()
			return failure
		},
		Halt: forget[memory],
		Describe: func(n *engine.Node, m *memory) engine.Insight {
			insight := engine.Insight{Fields: []engine.Field{field("retries used", int32(m.retries)), flag("recovering", m.recovering)}}
			if limit := int64(int32(allowed(n))); m.recovering {
				insight.Summary, insight.Counter = outOf("recovery", int64(m.retries)+1, limit)
			} else if m.retries > 0 {
				insight.Summary, insight.Counter = outOf("retry", int64(m.retries), limit)
			}
			return insight
		},
	})
}

func roundRobin() *engine.Kind {
	k := nav2Control("RoundRobin",
		"Tries its children in turn until one succeeds, and starts at the one after it next time. Up to Kilted it always wraps around.")
	wrapAround := k.Port(engine.Port{Name: "wrap_around", Type: value.Bool, Default: "false", Help: "go on from the last child to the first (after Kilted)"})
	returned, exhausted := engine.ChildReturned, k.Reason("none of its children succeeded")
	pastTheEnd := k.Reason("{node} is its last child and wrap_around is off, so it fails whatever that returned")
	carriedOn := k.Note("{self} began at {node}, child {a}, not at its first: it carries on from its old position until it is halted or fails", engine.ThisRun)
	type memory struct{ child, failures int32 }
	return engine.Define(k, engine.Behavior[memory]{
		Tick: func(n *engine.Node, m *memory) engine.Status {
			given, _ := n.Input(wrapAround)
			wraps := n.Has(dialect.RoundRobinAlwaysWraps) || given.Int() != 0
			if next := n.Child(int(m.child)); m.child > 0 && next.Status() == idle {
				n.Note(carriedOn, next, int64(m.child)+1, 0)
			}
			n.Start()
			count, skips := int32(n.Children()), int32(0)
			n.Because(exhausted, nil, 0, 0)
			for m.failures+skips < count {
				child := n.Child(int(m.child))
				result := child.Tick()
				if result == running {
					n.Because(returned, child, int64(result), 0)
					return running
				}
				if result == skipped {
					skips++
				}
				if m.child = (m.child + 1) % count; m.child == 0 && !wraps {
					n.Because(pastTheEnd, child, 0, 0)
					break
				}
				if result == success {
					n.Because(returned, child, int64(result), 0)
					m.failures = 0
					n.ResetChildren()
					return success
				}
				if result == failure {
					m.failures++
				}
			}
			n.Reset()
			if skips == count {
				return skipped
			}
			return failure
		},
		Halt:     forget[memory],
		Describe: func(n *engine.Node, m *memory) engine.Insight { return describePlace(n, m.child) },
	})
}

func nonblockingSequence() *engine.Kind {
	k := nav2Control("NonblockingSequence", "Ticks every child on every tick. It fails when one fails, and succeeds when all succeed in the same tick.")
	returned, finished := engine.ChildReturned, k.Reason("every child succeeded in this tick")
	return engine.Stateless(k, func(n *engine.Node) engine.Status {
		overall := success
		n.Because(finished, nil, 0, 0)
		for i := 0; i < n.Children() && overall != failure; i++ {
			child := n.Child(i)
			switch result := child.Tick(); result {
			case success:
			case skipped:
				n.Raise("its child %s was skipped, which Nav2 cannot handle here", child.Spec().Label())
			default:
				overall = result
				n.Because(returned, child, int64(result), 0)
			}
		}
		if overall != running {
			n.ResetChildren()
		}
		return overall
	})
}

func persistentSequence() *engine.Kind {
	k := nav2Control("PersistentSequence", "A Sequence that keeps its place on the blackboard, so a halt does not lose it.")
	index := k.Port(engine.Port{Name: "current_child_idx", Type: value.Int, Direction: engine.InOut, Required: true, Help: "the child to resume at, from 0"})
	returned, finished := engine.ChildReturned, k.Reason("no child is left and none failed")
	return engine.Stateless(k, func(n *engine.Node) engine.Status {
		at := n.Need(index).Int()
		if at < 0 {
			n.Raise("current_child_idx is %d", at)
		}
		n.Start()
		overall := success
		n.Because(finished, nil, 0, 0)
		for at < int64(n.Children()) {
			child := n.Child(int(at))
			if result := child.Tick(); result == running || result == failure {
				overall = result
				n.Because(returned, child, int64(result), 0)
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

func singleTrigger() *engine.Kind {
	k := nav2Decorator("SingleTrigger", engine.Added, "Runs its child to the end once, then fails until its parent resets it.")
	returned, spent := engine.ChildReturned, k.Reason("{node} has already run since it was last reset")
	hold, pass := gate(k, "has run = false", "has run", "\nif finished: has run = true", failure)
	type memory struct{ spent bool }
	return engine.Define(k, engine.Behavior[memory]{
		Tick: func(n *engine.Node, m *memory) engine.Status {
			m.spent = m.spent && n.Status() != idle
			n.Start()
			if m.spent {
				n.Because(spent, n.Child(0), 0, 0)
				return n.Return(hold, failure)
			}
			result := tickChild(n, returned)
			m.spent = result.Done()
			return n.Return(pass, result)
		},
		Describe: func(n *engine.Node, m *memory) engine.Insight {
			return engine.Insight{Fields: []engine.Field{flag("has run", m.spent && n.Status() != idle)}}
		},
	})
}
