package nav2

import (
	"cmp"
	"time"

	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/nodes/internal/parts"
	"bttui/engine/value"
)

// gate is the parts of the algorithm that differ among the decorators that only hold ticks back.
type gate struct {
	onReset      string
	closedIf     string
	closedResult engine.Status
	afterChild   string // This may be empty.
}

// describe gives a kind the algorithm, and returns the statements by which a tick leaves when the gate is closed and open.
func (g gate) describe(k *engine.Kind) (hold, pass engine.Statement) {
	text := "if it was reset: " + g.onReset + "\nelse if " + g.closedIf + ":\n  return " + g.closedResult.String() + "\nstatus = child.tick()"
	if g.afterChild != "" {
		text += "\n" + g.afterChild
	}
	line := k.Describe(text + "\nreturn status\nhalt:" + parts.HaltsChild)
	return line("else if") + 1, line("return status")
}

// throttleTraits are those of a decorator that returns RUNNING in place of ticking its child, except just after a reset.
func throttleTraits() engine.Traits {
	course := func(c engine.Course) engine.Stage { return c.Either(throttleCourse(c, engine.UnknownSpan)) }
	return engine.Traits{Outcomes: engine.ChildOr(engine.Runs), Timing: engine.TimingTraits{Course: course, StartsOverOnReset: true}}
}

// throttleCourse is the course of such a decorator that holds its child back for no longer than a time.
func throttleCourse(c engine.Course, longest time.Duration) engine.Stage {
	c.IfUnreset(c.Then(c.Hold(longest), engine.Next{Success: c.Child(0)}))
	if c.Can(0, skipped) { // A skip leaves it RUNNING, so that it may hold back without a reset.
		return c.Later(c.Child(0), c.Then(c.Hold(longest), engine.Next{Success: c.Child(0)}))
	}
	return c.Child(0)
}

// singlePrecisionSeconds is engine.Seconds for code that measures the time in single precision.
func singlePrecisionSeconds(seconds float64) time.Duration {
	d := engine.Seconds(seconds)
	const float32Precision = 1 << 24
	step := max(d/float32Precision, 1)
	for d <= time.Duration(engine.MaxTime) && float64(float32(d)/1e9) < seconds {
		d += step
	}
	return d
}

// describeWhileActive hides the time of a node that starts over once it has been reset.
func describeWhileActive(end, waits string) func(*engine.Node, *parts.Countdown) engine.Insight {
	return func(n *engine.Node, c *parts.Countdown) engine.Insight {
		if n.Status() == idle {
			return engine.Insight{Waits: "would be due, had it not been reset", Fields: []engine.Field{{Name: "started", Value: "no"}}}
		}
		return c.Describe(n, end, waits)
	}
}

const (
	throttled   = "it does not tick {node} again until {a:time}"
	startedOver = "{self} started over, forgetting the time it had counted since {a:time}, because {node} reset it. Reset on every pass, it never "
)

// noteReset is for a node that is about to start over although it was measuring.
func noteReset(n *engine.Node, c *parts.Countdown, note engine.Reason) {
	if c.Started {
		n.Note(note, cmp.Or(n.Parent(), n), int64(c.From), 0)
	}
}

func rateController(r dialect.Release) *engine.Kind {
	k := newDecorator(r, "RateController", engine.Added,
		"After its child succeeds, it returns RUNNING without ticking it for 1/hz seconds. It starts over whenever its parent resets it.")
	hz := k.setting("hz").orElse(value.Real(1))
	k.Traits = throttleTraits()
	k.Traits.Timing.Awaits = engine.FirstChild
	k.Traits.Timing.Course = func(c engine.Course) engine.Stage {
		rate, steady := hz.steady(c)
		if !steady {
			return throttleCourse(c, engine.UnknownSpan)
		}
		return throttleCourse(c, singlePrecisionSeconds(1/rate.Float()))
	}
	waiting := k.Reason(throttled)
	wasReset := k.Note(startedOver+"throttles", engine.ThisRun)
	hold, pass := gate{onReset: "started = now", closedIf: "child idle and too soon", closedResult: running, afterChild: "if SUCCESS: started = now"}.describe(k.Kind)
	return engine.Define(k.Kind, engine.Behavior[parts.Countdown]{
		Tick: func(n *engine.Node, c *parts.Countdown) engine.Status {
			first := n.Status() == idle
			if first {
				noteReset(n, c, wasReset)
				period := singlePrecisionSeconds(1 / hz.number(n))
				*c = parts.Countdown{From: n.Now(), Until: n.Now().Add(period), Started: true}
			}
			n.Start()
			if !first && n.Child(0).Status() != running && n.Now() < c.Until {
				n.Because(waiting, n.Child(0), int64(c.Until), 0)
				n.SetTimer(c.Until)
				return n.Return(hold, running)
			}
			result := parts.TickChild(n, 0)
			if result == success {
				c.Start(n, c.Span())
			}
			return n.Return(pass, result)
		},
		Halt:     parts.StopCountdown,
		Describe: describeWhileActive("next run", "ticks its child again"),
	})
}

// periodic declares what Nav2's two timer conditions share, and returns their check of the time.
func periodic(k *draft) func(n *engine.Node, c *parts.Countdown, first bool) engine.Status {
	span := k.setting("seconds")
	begun := k.Reason("it starts to measure its {a:span} now")
	waiting := k.Reason(parts.StillWaiting)
	over := k.Reason(parts.WaitIsOver)
	return func(n *engine.Node, c *parts.Countdown, first bool) engine.Status {
		switch {
		case first:
			c.Start(n, engine.Seconds(span.number(n)))
			n.Because(begun, nil, int64(c.Span()), 0)
		case n.Now() < c.Until:
			c.Explain(n, waiting, nil)
		default:
			c.Explain(n, over, nil)
			c.Start(n, c.Span())
			return success
		}
		return failure
	}
}

func timeExpired(r dialect.Release) *engine.Kind {
	k := newCondition(r, "TimeExpired", engine.Added, "Succeeds once every so many seconds. It starts over whenever its parent resets it.")
	check := periodic(k)
	k.Traits.Timing.StartsOverOnReset = true
	k.Traits.Data.SelfContained = true
	wasReset := k.Note(startedOver+"succeeds", engine.ThisRun)
	return engine.Define(k.Kind, engine.Behavior[parts.Countdown]{
		Tick: func(n *engine.Node, c *parts.Countdown) engine.Status {
			if n.Status() == idle {
				noteReset(n, c, wasReset)
			}
			return check(n, c, n.Status() == idle)
		},
		Describe: describeWhileActive("expires", "turns true"),
	})
}

func pathExpiringTimer(r dialect.Release) *engine.Kind {
	k := newCondition(r, "PathExpiringTimer", engine.Added, "Succeeds when the path has not changed for so many seconds, and then starts over.")
	check := periodic(k)
	path, lastPath := k.port("path"), k.keep()
	return engine.Define(k.Kind, engine.Behavior[parts.Countdown]{
		Tick: func(n *engine.Node, c *parts.Countdown) engine.Status {
			if replaceKept(n, lastPath, message(n, path)) && c.Started {
				c.Start(n, c.Span())
			}
			return check(n, c, !c.Started)
		},
		Describe: func(n *engine.Node, c *parts.Countdown) engine.Insight { return c.Describe(n, "expires", "turns true") },
	})
}
