package nodes

import (
	"time"

	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/value"
)

// countdown is the memory of a node that measures one span of time.
type countdown struct {
	from, until engine.Time
	started     bool
	expired     bool
}

func (c *countdown) start(n *engine.Node, span time.Duration) {
	*c = countdown{from: n.Now(), until: n.Now().Add(span), started: true}
	n.SetTimer(c.until)
}

func (c *countdown) span() int64 { return int64(c.until - c.from) }

// describe shows the span; end names its last moment, and waits says what happens then.
func (c *countdown) describe(n *engine.Node, end, waits string) engine.Insight {
	if !c.started {
		return engine.Insight{Fields: []engine.Field{{Name: "started", Value: "no"}}}
	}
	remaining := ""
	if c.until <= n.Now() {
		remaining = ", passed"
	}
	return engine.Insight{From: c.from, Until: c.until, Waits: waits, Fields: []engine.Field{
		{Name: "started", Value: c.from.String()}, {Name: end, Value: c.until.String() + remaining},
	}}
}

func stopCountdown(n *engine.Node, c *countdown) {
	*c = countdown{}
	n.CancelTimer()
}

func milliseconds(n *engine.Node, port engine.PortID) time.Duration {
	return time.Duration(n.Need(port).Int()) * time.Millisecond
}

func seconds(n *engine.Node, port engine.PortID) time.Duration {
	return engine.Seconds(n.Need(port).Float())
}

func childLabel(n *engine.Node) string { return n.Child(0).Spec().Label() }

func timeout(d dialect.Dialect) *engine.Kind {
	k := &engine.Kind{Name: "Timeout", Category: engine.Decorator,
		Help: "Halts its child if that is still running after msec, at once and between ticks, and then fails on the next tick."}
	msec := k.Port(engine.Port{Name: "msec", Type: value.Unsigned, Required: true, Help: "the limit in milliseconds; 0 is none"})
	returned := engine.ChildReturned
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
		halt:` + onHalt + haltsChild)
	fail, pass, check, fire := line("return FAILURE"), line("return status"), line("if child is"), line("wake up")
	return engine.Define(k, engine.Behavior[countdown]{
		Tick: func(n *engine.Node, c *countdown) engine.Status {
			if limit := milliseconds(n, msec); !c.started {
				n.Start()
				c.start(n, limit)
			} else if n.Status() == idle {
				n.Note(inherited, n.Child(0), int64(c.from), 0)
			}
			if c.expired {
				n.Because(ranOut, n.Child(0), c.span(), int64(c.until))
				*c = countdown{}
				return n.Return(fail, failure)
			}
			result := passThrough(n, returned)
			if result.Done() {
				stopCountdown(n, c)
			}
			return n.Return(pass, result)
		},
		Timer: func(n *engine.Node, c *countdown) {
			if n.Reach(check); n.Child(0).Status() != running {
				n.Because(missed, n.Child(0), c.span(), int64(c.until))
				n.Remark()
				return
			}
			n.Because(ranOut, n.Child(0), c.span(), int64(c.until))
			n.Reach(fire)
			c.expired = true
			n.ResetChild(0)
			n.WakeUp()
		},
		Halt: func(n *engine.Node, c *countdown) {
			if !n.Has(dialect.TimeoutSurvivesHalt) { // 3.8 forgets to, so the next run inherits the old deadline
				stopCountdown(n, c)
			}
		},
		Describe: func(n *engine.Node, c *countdown) engine.Insight {
			if c.started && c.span() == 0 {
				return engine.Insight{Summary: "no limit"}
			}
			insight := c.describe(n, "deadline", "halts "+childLabel(n))
			if c.expired {
				insight.Summary, insight.Fields = "expired", append(insight.Fields, flag("expired", true))
			}
			return insight
		},
	})
}

// wakeWhenOver is the Timer of a node that only has to be ticked again.
func wakeWhenOver(over engine.Reason) func(*engine.Node, *countdown) {
	return func(n *engine.Node, c *countdown) {
		c.expired = true
		n.Because(over, nil, c.span(), int64(c.until))
		n.WakeUp()
	}
}

const (
	stillWaiting = "its {a:span} will be over at {b:time}"
	waitIsOver   = "its {a:span} were over at {b:time}"
)

func delay() *engine.Kind {
	k := &engine.Kind{Name: "Delay", Category: engine.Decorator,
		Help: "Returns RUNNING for delay_msec without ticking its child, then passes every tick on until the child finishes. A halt starts the wait over."}
	msec := k.Port(engine.Port{Name: "delay_msec", Type: value.Unsigned, Required: true, Help: "the wait in milliseconds"})
	returned, waiting := engine.ChildReturned, k.Reason(stillWaiting)
	line := k.Describe(`if not started: start the timer
		if still waiting: return RUNNING
		status = child.tick()
		if finished: started = no
		return status
		halt:
		  started = no; stop the timer` + haltsChild)
	hold, pass := line("still waiting"), line("return status")
	return engine.Define(k, engine.Behavior[countdown]{
		Tick: func(n *engine.Node, c *countdown) engine.Status {
			if wait := milliseconds(n, msec); !c.started {
				n.Start()
				c.start(n, wait)
				c.expired = wait == 0 // the library races with its timer thread here
			}
			if !c.expired {
				n.Because(waiting, nil, c.span(), int64(c.until))
				return n.Return(hold, running)
			}
			result := passThrough(n, returned)
			if result.Done() {
				*c = countdown{}
			}
			return n.Return(pass, result)
		},
		Timer: wakeWhenOver(k.Reason(waitIsOver)),
		Halt:  stopCountdown,
		Describe: func(n *engine.Node, c *countdown) engine.Insight {
			insight := c.describe(n, "wait ends", "lets "+childLabel(n)+" start")
			if c.expired {
				insight.Summary, insight.Until = "wait over", insight.From
			}
			return insight
		},
	})
}

func sleep() *engine.Kind {
	k := &engine.Kind{Name: "Sleep", Category: engine.Action, Help: "Returns RUNNING for msec, and then SUCCESS."}
	msec := k.Port(engine.Port{Name: "msec", Type: value.Unsigned, Required: true, Help: "the wait in milliseconds"})
	waiting, over := k.Reason(stillWaiting), k.Reason(waitIsOver)
	return engine.Define(k, engine.Behavior[countdown]{
		Tick: func(n *engine.Node, c *countdown) engine.Status {
			if n.Status().Done() { // until its parent resets it, a stateful action repeats its result
				return n.Status()
			}
			if n.Status() == idle {
				c.start(n, milliseconds(n, msec))
			}
			if n.Now() < c.until {
				n.Because(waiting, nil, c.span(), int64(c.until))
				n.SetTimer(c.until)
				return running
			}
			n.Because(over, nil, c.span(), int64(c.until))
			*c = countdown{}
			return success
		},
		Timer:    wakeWhenOver(over),
		Halt:     stopCountdown,
		Describe: func(n *engine.Node, c *countdown) engine.Insight { return c.describe(n, "wait ends", "is over") },
	})
}

// elapsed reports whether the span, which the node reads anew on every tick, has passed since c began.
func (c *countdown) elapsed(n *engine.Node, span time.Duration) bool {
	c.until = c.from.Add(span)
	n.SetTimer(c.until)
	return n.Now() >= c.until
}

func cooldown(name string) *engine.Kind {
	k := &engine.Kind{Name: name, Category: engine.Decorator, Origin: engine.Added,
		Help: "After its child succeeds, it fails without ticking the child for cooldown_sec. A halt does not reset it. Not part of the library."}
	span := k.Port(engine.Port{Name: "cooldown_sec", Type: value.Double, Required: true, Help: "the pause after a success, in seconds"})
	returned := engine.ChildReturned
	cooling := k.Reason("{node} last succeeded at {a:time}, and may not run again until {b:time}")
	line := k.Describe(`if not cool again yet:` + haltsChild + `
		  return FAILURE
		status = child.tick()
		if SUCCESS: started = now
		return status
		halt:` + haltsChild)
	stopChild, refuse, pass := line("not cool")+1, line("return FAILURE"), line("return status")
	return engine.Define(k, engine.Behavior[countdown]{
		Tick: func(n *engine.Node, c *countdown) engine.Status {
			n.Start()
			pause := seconds(n, span)
			if c.started && !c.elapsed(n, pause) {
				n.Because(cooling, n.Child(0), int64(c.from), int64(c.until))
				n.Reach(stopChild)
				n.ResetChild(0)
				return n.Return(refuse, failure)
			}
			result := tickChild(n, returned)
			if result == success {
				c.start(n, pause)
			}
			return n.Return(pass, result)
		},
		Describe: func(n *engine.Node, c *countdown) engine.Insight {
			insight := c.describe(n, "cool again", "lets "+childLabel(n)+" run again")
			if c.until <= n.Now() {
				insight.Until = insight.From
			}
			return insight
		},
	})
}

// timeoutCondition declares what the two timeout conditions share, and returns their tick.
func timeoutCondition(k *engine.Kind, starts string) func(n *engine.Node, c *countdown, restart bool) engine.Status {
	k.Category, k.Origin = engine.Condition, engine.Added
	span := k.Port(engine.Port{Name: "timeout_sec", Type: value.Double, Default: "10", Help: "the time in seconds"})
	waiting, over := k.Reason(stillWaiting), k.Reason(waitIsOver)
	line := k.Describe(`if ` + starts + `:
		  started = now
		if now - started >= timeout_sec:
		  return SUCCESS
		return FAILURE`)
	yes, no := line("SUCCESS"), line("FAILURE")
	return func(n *engine.Node, c *countdown, restart bool) engine.Status {
		if restart || !c.started {
			*c = countdown{from: n.Now(), started: true}
		}
		result, reason, exit := failure, waiting, no
		if c.elapsed(n, seconds(n, span)) {
			result, reason, exit = success, over, yes
		}
		n.Because(reason, nil, c.span(), int64(c.until))
		return n.Return(exit, result)
	}
}

func describeTimeoutCondition(n *engine.Node, c *countdown) engine.Insight {
	return c.describe(n, "elapses", "turns true")
}

func hasTimeoutElapsed() *engine.Kind {
	k := &engine.Kind{Name: "HasTimeoutElapsed",
		Help: "Fails until timeout_sec have passed since its first tick, and succeeds from then on. It never resets and halts nothing. Not part of the library."}
	tick := timeoutCondition(k, "first tick ever")
	return engine.Define(k, engine.Behavior[countdown]{
		Tick:     func(n *engine.Node, c *countdown) engine.Status { return tick(n, c, false) },
		Describe: describeTimeoutCondition,
	})
}

func resettableTimeout() *engine.Kind {
	k := &engine.Kind{Name: "ResettableTimeout",
		Help: "Like HasTimeoutElapsed, but it starts over on any tick that finds reset_counter changed. Not part of the library."}
	tick := timeoutCondition(k, "first tick or counter changed")
	counter := k.Port(engine.Port{Name: "reset_counter", Type: value.Int, Default: "0", Help: "a change restarts the time"})
	type memory struct {
		countdown
		counter int32
	}
	return engine.Define(k, engine.Behavior[memory]{
		Tick: func(n *engine.Node, m *memory) engine.Status {
			previous := m.counter
			if current, ok := n.Input(counter); ok { // a key that nobody has written yet counts as unchanged
				m.counter = int32(current.Int())
			}
			return tick(n, &m.countdown, m.counter != previous)
		},
		Describe: func(n *engine.Node, m *memory) engine.Insight {
			insight := describeTimeoutCondition(n, &m.countdown)
			insight.Fields = append(insight.Fields, field("counter seen", m.counter))
			return insight
		},
	})
}
