package nodes

import (
	"cmp"
	"time"

	"bttui/engine"
	"bttui/engine/value"
)

func nav2Decorator(name string, origin engine.Origin, help string) *engine.Kind {
	return &engine.Kind{Name: name, Help: help, Category: engine.Decorator, Origin: origin}
}

// gate gives a decorator that only holds ticks back its algorithm, and returns its two ways out.
func gate(k *engine.Kind, onStart, closed, afterChild string, held engine.Status) (hold, pass engine.Statement) {
	line := k.Describe("if it was reset: " + onStart + "\nelse if " + closed + ":\n  return " + held.String() +
		"\nstatus = child.tick()" + afterChild + "\nreturn status\nhalt:" + haltsChild)
	return line("else if") + 1, line("return status")
}

// number reads a port that Nav2 reads without checking, keeping its default if that fails.
func number(n *engine.Node, port engine.PortID) float64 {
	v, ok := n.Input(port)
	if !ok {
		v, _ = value.Parse(n.Spec().Ports[port].Port.Default, value.Double)
	}
	return v.Float()
}

// coarseSeconds is engine.Seconds for code that measures the time in single precision.
func coarseSeconds(seconds float64) time.Duration {
	d := engine.Seconds(seconds)
	for step := max(d>>24, 1); d <= time.Duration(engine.MaxTime) && float64(float32(d)/1e9) < seconds; {
		d += step
	}
	return d
}

// describeWhileActive hides the time of a node that starts over once it has been reset.
func describeWhileActive(end, waits string) func(*engine.Node, *countdown) engine.Insight {
	return func(n *engine.Node, c *countdown) engine.Insight {
		if n.Status() == idle {
			return engine.Insight{Waits: "would be due, had it not been reset", Fields: []engine.Field{{Name: "started", Value: "no"}}}
		}
		return c.describe(n, end, waits)
	}
}

const (
	throttled   = "it does not tick {node} again until {a:time}"
	startedOver = "{self} started over, forgetting the time it had counted since {a:time}, because {node} reset it. Reset on every pass, it never "
)

// noteReset is for a node that is about to start over although it was measuring.
func noteReset(n *engine.Node, c *countdown, note engine.Reason) {
	if c.started {
		n.Note(note, cmp.Or(n.Parent(), n), int64(c.from), 0)
	}
}

func rateController() *engine.Kind {
	k := nav2Decorator("RateController", engine.Added,
		"After its child succeeds, it returns RUNNING without ticking it for 1/hz seconds. It starts over whenever its parent resets it.")
	hz := k.Port(engine.Port{Name: "hz", Type: value.Double, Default: "10", Help: "runs a second"})
	returned, waiting, wasReset := engine.ChildReturned, k.Reason(throttled), k.Note(startedOver+"throttles", engine.ThisRun)
	hold, pass := gate(k, "started = now", "child idle and too soon", "\nif SUCCESS: started = now", running)
	return engine.Define(k, engine.Behavior[countdown]{
		Tick: func(n *engine.Node, c *countdown) engine.Status {
			first := n.Status() == idle
			if first {
				noteReset(n, c, wasReset)
				*c = countdown{from: n.Now(), until: n.Now().Add(coarseSeconds(1 / number(n, hz))), started: true}
			}
			n.Start()
			if !first && n.Child(0).Status() != running && n.Now() < c.until {
				n.Because(waiting, n.Child(0), int64(c.until), 0)
				n.SetTimer(c.until)
				return n.Return(hold, running)
			}
			result := tickChild(n, returned)
			if result == success {
				c.start(n, time.Duration(c.span()))
			}
			return n.Return(pass, result)
		},
		Halt:     stopCountdown,
		Describe: describeWhileActive("next run", "ticks its child again"),
	})
}

// periodic declares what Nav2's two timer conditions share, and returns their check of the time.
func periodic(k *engine.Kind) func(n *engine.Node, c *countdown, first bool) engine.Status {
	k.Category, k.Origin = engine.Condition, engine.Added
	span := k.Port(engine.Port{Name: "seconds", Type: value.Double, Default: "1", Help: "the period"})
	begun, waiting, over := k.Reason("it starts to measure its {a:span} now"), k.Reason(stillWaiting), k.Reason(waitIsOver)
	return func(n *engine.Node, c *countdown, first bool) engine.Status {
		switch {
		case first:
			c.start(n, engine.Seconds(number(n, span)))
			n.Because(begun, nil, c.span(), 0)
		case n.Now() < c.until:
			n.Because(waiting, nil, c.span(), int64(c.until))
		default:
			n.Because(over, nil, c.span(), int64(c.until))
			c.start(n, time.Duration(c.span()))
			return success
		}
		return failure
	}
}

func timeExpired() *engine.Kind {
	k := &engine.Kind{Name: "TimeExpired", Help: "Succeeds once every so many seconds. It starts over whenever its parent resets it."}
	check, wasReset := periodic(k), k.Note(startedOver+"succeeds", engine.ThisRun)
	return engine.Define(k, engine.Behavior[countdown]{
		Tick: func(n *engine.Node, c *countdown) engine.Status {
			if n.Status() == idle {
				noteReset(n, c, wasReset)
			}
			return check(n, c, n.Status() == idle)
		},
		Describe: describeWhileActive("expires", "turns true"),
	})
}

func pathExpiringTimer() *engine.Kind {
	k := &engine.Kind{Name: "PathExpiringTimer", Keeps: 1, Help: "Succeeds when the path has not changed for so many seconds, and then starts over."}
	check := periodic(k)
	path := k.Port(engine.Port{Name: "path", Help: "the path to watch"})
	return engine.Define(k, engine.Behavior[countdown]{
		Tick: func(n *engine.Node, c *countdown) engine.Status {
			if changed(n, 0, path) && c.started {
				c.start(n, time.Duration(c.span()))
			}
			return check(n, c, !c.started)
		},
		Describe: func(n *engine.Node, c *countdown) engine.Insight { return c.describe(n, "expires", "turns true") },
	})
}

// changed reports whether a port differs from a kept value, and keeps the new one.
func changed(n *engine.Node, kept int, port engine.PortID) bool {
	current, _ := n.Input(port)
	previous := *n.Kept(kept)
	*n.Kept(kept) = current
	return current != previous
}
