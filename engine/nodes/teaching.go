package nodes

import (
	"time"

	"bttui/engine"
	"bttui/engine/nodes/internal/parts"
	"bttui/engine/value"
)

// The kinds in this file are not part of the library. The lessons use them, and teams often write their like.

func seconds(n *engine.Node, port engine.PortID) time.Duration {
	return engine.Seconds(n.Need(port).Float())
}

// elapsed reports whether the span, which the node reads anew on every tick, has passed since c began.
func elapsed(n *engine.Node, c *parts.Countdown, span time.Duration) bool {
	c.Until = c.From.Add(span)
	n.SetTimer(c.Until)
	return n.Now() >= c.Until
}

func cooldown(name string) *engine.Kind {
	k := &engine.Kind{Name: name, Category: engine.Decorator, Origin: engine.Added,
		Help: "After its child succeeds, it fails without ticking the child for cooldown_sec. A halt does not reset it. Not part of the library."}
	span := k.Port(engine.Port{Name: "cooldown_sec", Type: value.Double, Required: true, Help: "the pause after a success, in seconds"})
	k.Traits.Outcomes = engine.ChildOr(engine.Fails)
	k.Traits.Timing.Course = func(c engine.Course) engine.Stage {
		if pause, steady := c.Steady(span); !steady || pause.Empty() {
			return c.Watch(engine.Watch{Guard: parts.Undecided(c), Next: engine.Next{Success: c.Child(0)}})
		}
		return c.Later(c.Child(0), c.Return(failure))
	}
	cooling := k.Reason("{node} last succeeded at {a:time}, and may not run again until {b:time}")
	line := k.Describe(`if not cool again yet:` + parts.HaltsChild + `
		  return FAILURE
		status = child.tick()
		if SUCCESS: started = now
		return status
		halt:` + parts.HaltsChild)
	stopChild := line("not cool") + 1
	refuse := line("return FAILURE")
	pass := line("return status")
	return engine.Define(k, engine.Behavior[parts.Countdown]{
		Tick: func(n *engine.Node, c *parts.Countdown) engine.Status {
			n.Start()
			pause := seconds(n, span)
			if c.Started && !elapsed(n, c, pause) {
				n.Because(cooling, n.Child(0), int64(c.From), int64(c.Until))
				n.Reach(stopChild)
				n.ResetChild(0)
				return n.Return(refuse, failure)
			}
			result := parts.TickChild(n, 0)
			if result == success {
				c.Start(n, pause)
			}
			return n.Return(pass, result)
		},
		Describe: func(n *engine.Node, c *parts.Countdown) engine.Insight {
			insight := c.Describe(n, "cool again", "lets "+childLabel(n)+" run again")
			if c.Until <= n.Now() {
				insight.Until = insight.From
			}
			return insight
		},
	})
}

// timeoutTick is the tick of a timeout condition, which starts its time over if it is told to.
type timeoutTick func(n *engine.Node, c *parts.Countdown, restart bool) engine.Status

// timeoutCondition declares what the two timeout conditions share. It returns their tick, and the port with their time.
func timeoutCondition(k *engine.Kind, starts string) (timeoutTick, engine.PortID) {
	k.Category = engine.Condition
	k.Origin = engine.Added
	k.Traits.Outcomes = engine.Always(engine.Finishes)
	span := k.Port(engine.Port{Name: "timeout_sec", Type: value.Double, Default: "10", Help: "the time in seconds"})
	waiting := k.Reason(parts.StillWaiting)
	over := k.Reason(parts.WaitIsOver)
	line := k.Describe(`if ` + starts + `:
		  started = now
		if now - started >= timeout_sec:
		  return SUCCESS
		return FAILURE`)
	yes, no := line("SUCCESS"), line("FAILURE")
	return func(n *engine.Node, c *parts.Countdown, restart bool) engine.Status {
		if restart || !c.Started {
			*c = parts.Countdown{From: n.Now(), Started: true}
		}
		if elapsed(n, c, seconds(n, span)) {
			c.Explain(n, over, nil)
			return n.Return(yes, success)
		}
		c.Explain(n, waiting, nil)
		return n.Return(no, failure)
	}, span
}

// timeoutConditionCourse is the course of one that never starts over.
func timeoutConditionCourse(c engine.Course, span engine.PortID) engine.Stage {
	given, steady := c.Steady(span)
	if !steady || given.Empty() || given.Float() <= 0 {
		return parts.Undecided(c)
	}
	return c.Elapse(engine.Seconds(given.Float()))
}

func describeTimeoutCondition(n *engine.Node, c *parts.Countdown) engine.Insight {
	return c.Describe(n, "elapses", "turns true")
}

func hasTimeoutElapsed() *engine.Kind {
	k := &engine.Kind{Name: "HasTimeoutElapsed",
		Help: "Fails until timeout_sec have passed since its first tick, and succeeds from then on. It never resets and halts nothing. Not part of the library."}
	tick, span := timeoutCondition(k, "first tick ever")
	k.Traits.Timing.Course = func(c engine.Course) engine.Stage { return timeoutConditionCourse(c, span) }
	k.Traits.Data.SelfContained = true
	return engine.Define(k, engine.Behavior[parts.Countdown]{
		Tick:     func(n *engine.Node, c *parts.Countdown) engine.Status { return tick(n, c, false) },
		Describe: describeTimeoutCondition,
	})
}

func resettableTimeout() *engine.Kind {
	k := &engine.Kind{Name: "ResettableTimeout",
		Help: "Like HasTimeoutElapsed, but it starts over on any tick that finds reset_counter changed. Not part of the library."}
	tick, span := timeoutCondition(k, "first tick or counter changed")
	counter := k.Port(engine.Port{Name: "reset_counter", Type: value.Int, Default: "0", Help: "a change restarts the time"})
	k.Traits.Timing.Course = func(c engine.Course) engine.Stage {
		if _, steady := c.Steady(counter); !steady {
			return parts.Undecided(c)
		}
		return timeoutConditionCourse(c, span)
	}
	type memory struct {
		parts.Countdown
		counter int32
	}
	return engine.Define(k, engine.Behavior[memory]{
		Tick: func(n *engine.Node, m *memory) engine.Status {
			previous := m.counter
			if current, ok := n.Input(counter); ok { // A key that nobody has written yet counts as unchanged.
				m.counter = int32(current.Int())
			}
			return tick(n, &m.Countdown, m.counter != previous)
		},
		Describe: func(n *engine.Node, m *memory) engine.Insight {
			insight := describeTimeoutCondition(n, &m.Countdown)
			insight.Fields = append(insight.Fields, parts.Number("counter seen", m.counter))
			return insight
		},
	})
}
