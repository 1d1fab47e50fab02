package nodes

import (
	"bttui/engine"
	"bttui/engine/value"
)

// inOrder describes one of the controls that tick their children in turn and resume at the one that
// was running. A Fallback is a Sequence with SUCCESS and FAILURE swapped.
type inOrder struct {
	name, help string
	goesOn     engine.Status // the result that moves on to the next child
	yields     bool          // hands the tick back after each child that finished at once
	remembers  bool          // keeps its place when a child stops it
	haltKeeps  bool          // and when it is halted
}

func sequence() *engine.Kind {
	return inOrder{name: "Sequence", goesOn: success,
		help: "Ticks its children in turn until one fails. It resumes at a running child, so earlier ones are not checked again.",
	}.kind()
}

func fallback() *engine.Kind {
	return inOrder{name: "Fallback", goesOn: failure,
		help: "Ticks its children in turn until one succeeds. It resumes at a running child, so earlier ones are not tried again.",
	}.kind()
}

func asyncSequence() *engine.Kind {
	return inOrder{name: "AsyncSequence", goesOn: success, yields: true,
		help: "A Sequence that returns RUNNING and asks for another tick after each child that succeeds at once, so it can be interrupted there.",
	}.kind()
}

func asyncFallback() *engine.Kind {
	return inOrder{name: "AsyncFallback", goesOn: failure, yields: true,
		help: "A Fallback that returns RUNNING and asks for another tick after each child that fails at once, so it can be interrupted there.",
	}.kind()
}

func sequenceWithMemory() *engine.Kind {
	return inOrder{name: "SequenceWithMemory", goesOn: success, yields: true, remembers: true, haltKeeps: true,
		help: "A Sequence that keeps its place when a child fails and when it is halted. It yields after each child that succeeds at once.",
	}.kind()
}

func sequenceStar() *engine.Kind {
	return inOrder{name: "SequenceStar", goesOn: success, remembers: true,
		help: "A Sequence that keeps its place when a child fails. A halt sends it back to the first child.",
	}.kind()
}

type place struct{ child, skipped int32 }

func describePlace(n *engine.Node, child int32) engine.Insight {
	insight := engine.Insight{Fields: []engine.Field{field("next child", child+1)}}
	if n.Status() == running || child > 0 {
		insight.Summary, insight.Counter = outOf("child", int64(min(int(child)+1, n.Children())), int64(n.Children()))
	}
	return insight
}

func (o inOrder) kind() *engine.Kind {
	k := &engine.Kind{Name: o.name, Help: o.help, Category: engine.Control}
	returned, allReturned, noneRan := engine.ChildReturned, k.Reason("every child returned {a:status}"), k.Reason(allSkipped)
	yielded := k.Reason("{node} returned {a:status} at once, so it yields before the next child")
	resumed := k.Note("{self} resumed at {node}, child {a}, and does not tick the children before it again; a Reactive"+
		map[engine.Status]string{success: "Sequence", failure: "Fallback"}[o.goesOn]+" would", engine.PassedOver)
	remembered := k.Note("{self} began at {node}, child {a}: it kept its place when it was last halted or failed", engine.ThisRun)
	goesOn, yields, remembers := o.goesOn, o.yields, o.remembers
	behavior := engine.Behavior[place]{
		Tick: func(n *engine.Node, at *place) engine.Status {
			if n.Status() == idle {
				at.skipped = 0
			}
			if at.child > 0 && int(at.child) < n.Children() {
				note := remembered
				if n.Status() == running {
					note = resumed
				}
				n.Note(note, n.Child(int(at.child)), int64(at.child)+1, 0)
			}
			n.Start()
			for count := int32(n.Children()); at.child < count; {
				child := n.Child(int(at.child))
				fresh := child.Status() == idle
				switch result := child.Tick(); result {
				case goesOn:
					if at.child++; yields && fresh && at.child < count {
						n.Because(yielded, child, int64(result), 0)
						n.WakeUp()
						return running
					}
				case skipped:
					at.child++
					at.skipped++
				default:
					n.Because(returned, child, int64(result), 0)
					if result != running {
						at.stop(n, remembers)
					}
					return result
				}
			}
			result, reason := goesOn, allReturned
			if int(at.skipped) == n.Children() {
				result, reason = skipped, noneRan
			}
			n.Because(reason, nil, int64(result), 0)
			n.ResetChildren()
			*at = place{}
			return result
		},
		Describe: func(n *engine.Node, at *place) engine.Insight { return describePlace(n, at.child) },
	}
	if !o.haltKeeps {
		behavior.Halt = forget
	}
	return engine.Define(k, behavior)
}

// stop ends a pass early. The count of skipped children outlives it unless the parent resets the node.
func (at *place) stop(n *engine.Node, remember bool) {
	if !remember {
		n.ResetChildren()
		at.child = 0
		return
	}
	for i := int(at.child); i < n.Children(); i++ {
		n.ResetChild(i)
	}
}

func reactiveSequence() *engine.Kind {
	return reactive("ReactiveSequence", success,
		"Ticks its children from the first on every tick, until one fails or runs. It then halts any other child that was running.")
}

func reactiveFallback() *engine.Kind {
	return reactive("ReactiveFallback", failure,
		"Ticks its children from the first on every tick, until one succeeds or runs. It then halts any other child that was running.")
}

func reactive(name string, goesOn engine.Status, help string) *engine.Kind {
	k := &engine.Kind{Name: name, Help: help, Category: engine.Control}
	returned, allReturned, noneRan := engine.ChildReturned, k.Reason("every child returned {a:status}"), k.Reason(allSkipped)
	overlapped := k.Note("{self} ticks the new branch before it halts the old one, so {node} had already started: for that moment the two overlap", engine.ThisTick)
	interrupts := k.Note("{self} ticks its children from the first on every tick, and resets those that have finished. If {node} returns RUNNING "+
		"each time before it finishes, the later child is halted and restarted without end", engine.ThisTick)
	return engine.Stateless(k, func(n *engine.Node) engine.Status {
		n.Start()
		overall, reason := skipped, noneRan
		for i := range n.Children() {
			child := n.Child(i)
			result := child.Tick()
			if result == goesOn {
				overall, reason = goesOn, allReturned
				continue
			}
			n.Because(returned, child, int64(result), 0)
			switch result {
			case skipped:
				n.ResetChild(i)
			case running:
				for other := range n.Children() {
					if other == i {
						continue
					}
					if n.Child(other).Status() == running {
						n.Note(overlapped, child, 0, 0)
						if goesOn == success { // in a fallback, that is how a branch is meant to take over
							n.Note(interrupts, child, 0, 0)
						}
					}
					n.ResetChild(other)
				}
				return running
			default:
				n.ResetChildren()
				return result
			}
		}
		n.Because(reason, nil, int64(overall), 0)
		n.ResetChildren()
		return overall
	})
}

func tryCatch() *engine.Kind {
	k := &engine.Kind{Name: "TryCatch", Category: engine.Control, MinChildren: 2,
		Help: "Runs all but its last child as a Sequence. If one fails, it runs the last child to clean up and then fails."}
	catchOnHalt := k.Port(engine.Port{Name: "catch_on_halt", Type: value.Bool, Default: "false", Help: "also tick the last child once when halted"})
	returned, finished := engine.ChildReturned, k.Reason("no child before the last failed")
	caught, cutShort := k.Reason("a child failed, and {node} has cleaned up"), k.Reason("{node} gets only one tick during a halt")
	type memory struct {
		place
		catching bool
	}
	return engine.Define(k, engine.Behavior[memory]{
		Tick: func(n *engine.Node, m *memory) engine.Status {
			if n.Status() == idle {
				m.skipped, m.catching = 0, false
			}
			n.Start()
			last := int32(n.Children() - 1)
			for !m.catching && m.child < last {
				child := n.Child(int(m.child))
				result := child.Tick()
				n.Because(returned, child, int64(result), 0)
				switch result {
				case running:
					return running
				case failure:
					m.stop(n, false)
					m.catching = true
				case skipped:
					m.skipped++
					fallthrough
				default:
					m.child++
				}
			}
			if m.catching {
				cleanup := n.Child(int(last))
				if cleanup.Tick() == running {
					n.Because(returned, cleanup, int64(running), 0)
					return running
				}
				n.Because(caught, cleanup, 0, 0)
				n.ResetChildren()
				m.catching = false
				return failure
			}
			result := success
			if m.skipped == last {
				result = skipped
			}
			n.Because(finished, nil, 0, 0)
			n.ResetChildren()
			m.place = place{}
			return result
		},
		Halt: func(n *engine.Node, m *memory) {
			if catches, _ := n.Input(catchOnHalt); catches.Int() != 0 && !m.catching && n.Status() != idle {
				last := n.Children() - 1
				for i := range last {
					n.ResetChild(i)
				}
				if n.Child(last).Tick() == running {
					n.Because(cutShort, n.Child(last), 0, 0)
					n.ResetChild(last)
				}
			}
			*m = memory{}
		},
		Describe: func(n *engine.Node, m *memory) engine.Insight {
			if m.catching {
				return engine.Insight{Summary: "catching", Fields: []engine.Field{flag("catching", true)}}
			}
			return describePlace(n, m.child)
		},
	})
}
