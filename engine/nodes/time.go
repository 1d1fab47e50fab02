package nodes

import (
	"time"

	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/nodes/internal/parts"
	"bttui/engine/value"
)

func milliseconds(n *engine.Node, port engine.PortID) time.Duration {
	return time.Duration(n.NeedInt(port)) * time.Millisecond
}

// steadyMilliseconds returns the time in a port, or engine.UnknownSpan if that is not always the same.
func steadyMilliseconds(c engine.Course, port engine.PortID) time.Duration {
	count, steady := parts.SteadyInt(c, port)
	if !steady {
		return engine.UnknownSpan
	}
	return time.Duration(count) * time.Millisecond
}

func childLabel(n *engine.Node) string { return n.Child(0).Spec().Label() }

func timeout(d dialect.Dialect) *engine.Kind {
	k := &engine.Kind{Name: "Timeout", Category: engine.Decorator,
		Help: "Halts its child if that is still running after msec, at once and between ticks, and then fails on the next tick."}
	msec := k.Port(engine.Port{Name: "msec", Type: value.Unsigned, Required: true, Help: "the limit in milliseconds; 0 is none"})
	k.Traits.Timing = engine.TimingTraits{Limit: msec, Awaits: engine.FirstChild}
	k.Traits.Timing.Course = func(c engine.Course) engine.Stage {
		limit := steadyMilliseconds(c, msec)
		if limit == 0 {
			return c.Child(0)
		}
		return c.Within(c.Child(0), engine.Deadline{After: limit, SurvivesHalt: c.Has(dialect.TimeoutSurvivesHalt)})
	}
	k.Traits.Outcomes = func(shape *engine.Shape) engine.Outcomes {
		if shape.Child().HasAny(engine.Runs) {
			return shape.Child() | engine.Fails
		}
		return shape.Child()
	}
	ranOut := k.Reason("its {a:span} ran out at {b:time} while {node} was running")
	inherited := k.Note("{self} kept the deadline of a run that was halted, as it does in BT.CPP 3.8: it counts from {a:time}, not from this start", engine.ThisRun)
	missed := k.Reason("its {a:span} ran out at {b:time} while {node} was not running, so it did not fire and now never will")
	onHalt := "\n  stop the timer"
	if d.Has(dialect.TimeoutSurvivesHalt) {
		onHalt = "\n  (3.8 leaves the timer running)"
	}
	line := k.Describe(`if not started: start the timer
		if expired: return FAILURE
		status = child.tick()
		if finished: stop the timer
		return status
		timer:
		  if child is RUNNING:
		    halt it, expire, wake up
		halt:` + onHalt + parts.HaltsChild)
	fail := line("return FAILURE")
	pass := line("return status")
	check := line("if child is")
	fire := line("wake up")
	return engine.Define(k, engine.Behavior[parts.Countdown]{
		Tick: func(n *engine.Node, c *parts.Countdown) engine.Status {
			limit := milliseconds(n, msec)
			if !c.Started {
				n.Start()
				c.Start(n, limit)
			} else if n.Status() == idle {
				n.Note(inherited, n.Child(0), int64(c.From), 0)
			}
			if c.Expired {
				c.Explain(n, ranOut, n.Child(0))
				*c = parts.Countdown{}
				return n.Return(fail, failure)
			}
			result := parts.PassThrough(n)
			if result.Done() {
				parts.StopCountdown(n, c)
			}
			return n.Return(pass, result)
		},
		Timer: func(n *engine.Node, c *parts.Countdown) {
			n.Reach(check)
			if n.Child(0).Status() != running {
				c.Explain(n, missed, n.Child(0))
				n.Remark()
				return
			}
			c.Explain(n, ranOut, n.Child(0))
			n.Reach(fire)
			c.Expired = true
			n.ResetChild(0)
			n.WakeUp()
		},
		Halt: func(n *engine.Node, c *parts.Countdown) {
			if !n.Has(dialect.TimeoutSurvivesHalt) {
				parts.StopCountdown(n, c)
			}
		},
		Describe: func(n *engine.Node, c *parts.Countdown) engine.Insight {
			if c.Started && c.Span() == 0 {
				return engine.Insight{Summary: "no limit"}
			}
			insight := c.Describe(n, "deadline", "halts "+childLabel(n))
			if c.Expired {
				insight.Summary = "expired"
				insight.Fields = append(insight.Fields, parts.Flag("expired", true))
			}
			return insight
		},
	})
}

// wakeWhenOver is the Timer of a node that only has to be ticked again.
func wakeWhenOver(over engine.Reason) func(*engine.Node, *parts.Countdown) {
	return func(n *engine.Node, c *parts.Countdown) {
		c.Expired = true
		c.Explain(n, over, nil)
		n.WakeUp()
	}
}

func delay(d dialect.Dialect) *engine.Kind {
	k := &engine.Kind{Name: "Delay", Category: engine.Decorator,
		Help: "Returns RUNNING for delay_msec without ticking its child, then passes every tick on until the child finishes. A halt starts the wait over."}
	msec := k.Port(engine.Port{Name: "delay_msec", Type: value.Unsigned, Required: true, Help: "the wait in milliseconds"})
	k.Traits = engine.Traits{Outcomes: engine.ChildOr(engine.Runs), Timing: engine.TimingTraits{Wait: msec, WaitsAddUp: true}}
	if d.Has(dialect.DelayNeverWaits) {
		k.Traits.Timing = engine.TimingTraits{WaitsAddUp: true}
	}
	k.Traits.Timing.Course = func(c engine.Course) engine.Stage {
		if c.Has(dialect.DelayNeverWaits) {
			return c.Child(0)
		}
		return c.Then(c.Sleep(steadyMilliseconds(c, msec)), engine.Next{Success: c.Child(0)})
	}
	k.Traits.Bug = func(*engine.Spec) dialect.Quirk { return dialect.DelayNeverWaits }
	waiting := k.Reason(parts.StillWaiting)
	line := k.Describe(`if not started: start the timer
		if still waiting: return RUNNING
		status = child.tick()
		if finished: started = no
		return status
		halt:
		  started = no; stop the timer` + parts.HaltsChild)
	hold, pass := line("still waiting"), line("return status")
	return engine.Define(k, engine.Behavior[parts.Countdown]{
		Tick: func(n *engine.Node, c *parts.Countdown) engine.Status {
			var wait time.Duration
			if !n.Has(dialect.DelayNeverWaits) {
				wait = milliseconds(n, msec)
			}
			if !c.Started {
				n.Meets(dialect.DelayNeverWaits)
				n.Start()
				c.Start(n, wait)
				c.Expired = wait == 0 // The library races with its timer thread here.
			}
			if !c.Expired {
				c.Explain(n, waiting, nil)
				return n.Return(hold, running)
			}
			result := parts.PassThrough(n)
			if result.Done() {
				*c = parts.Countdown{}
			}
			return n.Return(pass, result)
		},
		Timer: wakeWhenOver(k.Reason(parts.WaitIsOver)),
		Halt:  parts.StopCountdown,
		Describe: func(n *engine.Node, c *parts.Countdown) engine.Insight {
			insight := c.Describe(n, "wait ends", "lets "+childLabel(n)+" start")
			if c.Expired {
				insight.Summary = "wait over"
				insight.Until = insight.From
			}
			return insight
		},
	})
}

func sleep() *engine.Kind {
	k := &engine.Kind{Name: "Sleep", Category: engine.Action, Help: "Returns RUNNING for msec, and then SUCCESS."}
	msec := k.Port(engine.Port{Name: "msec", Type: value.Unsigned, Required: true, Help: "the wait in milliseconds"})
	k.Traits.Timing.Wait = msec
	k.Traits.Timing.Course = func(c engine.Course) engine.Stage {
		c.IfUnreset(c.Return(success))
		return c.Sleep(steadyMilliseconds(c, msec))
	}
	k.Traits.Data.SelfContained = true
	k.Traits.Outcomes = func(shape *engine.Shape) engine.Outcomes {
		if wait, fixed := shape.Spec.Constant(msec); fixed && wait == 0 {
			return engine.Succeeds
		}
		return engine.Succeeds | engine.Runs
	}
	waiting := k.Reason(parts.StillWaiting)
	over := k.Reason(parts.WaitIsOver)
	return engine.Define(k, engine.Behavior[parts.Countdown]{
		Tick: func(n *engine.Node, c *parts.Countdown) engine.Status {
			if n.Status().Done() { // Until its parent resets it, a stateful action repeats its result.
				return n.Status()
			}
			if n.Status() == idle {
				c.Start(n, milliseconds(n, msec))
			}
			if n.Now() < c.Until {
				c.Explain(n, waiting, nil)
				n.SetTimer(c.Until)
				return running
			}
			c.Explain(n, over, nil)
			*c = parts.Countdown{}
			return success
		},
		Timer:    wakeWhenOver(over),
		Halt:     parts.StopCountdown,
		Describe: func(n *engine.Node, c *parts.Countdown) engine.Insight { return c.Describe(n, "wait ends", "is over") },
	})
}
