package nodes

import (
	"errors"

	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/nodes/internal/parts"
	"bttui/engine/value"
)

// noLimit, as a number of runs, means that they never end.
const noLimit = -1

// A loop with no limit is taken to be endless once, inside one tick, it has made this many runs, and the nodes of
// its child over all those runs add up to this many.
const (
	endlessRuns   = 1_000
	endlessVisits = 100_000
)

// checkEndless stops a loop that has made some runs inside one tick. The library would hang there.
func checkEndless(n *engine.Node, runs int) {
	childSize := int(n.Spec().Last - n.Spec().ID)
	if runs >= endlessRuns && runs*childSize >= endlessVisits {
		n.Raise("%w: it has run its child %d times in one tick", ErrNeverYields, runs)
	}
}

// ErrNeverYields is in the error of a loop that does not let its tick end.
var ErrNeverYields = errors.New("it loops without yielding")

// roundOfATick runs a decorator's child. Unless that fails, it succeeds in the tick after.
func roundOfATick(c engine.Course) engine.Stage {
	pause := c.NextTick()
	return c.Then(c.Child(0), engine.Next{Success: pause, Skipped: pause})
}

func keepRunningUntilFailure() *engine.Kind {
	k := &engine.Kind{Name: "KeepRunningUntilFailure", Category: engine.Decorator,
		Help: "Returns RUNNING until its child fails. A child that succeeds starts again on the next tick."}
	k.Traits.Flow = engine.FlowTraits{Polls: true, Rerun: engine.Rerun{After: success}}
	k.Traits.Flow.TendsRunningChildren = true
	k.Traits.Timing.Course = func(c engine.Course) engine.Stage { return c.Repeat(roundOfATick(c), success, engine.Endless) }
	k.Traits.Outcomes = func(shape *engine.Shape) engine.Outcomes {
		outcomes := shape.Child() & engine.Fails
		if shape.Child().HasAny(engine.Succeeds | engine.Runs | engine.Skips) {
			outcomes |= engine.Runs
		}
		return outcomes
	}
	line := k.Describe(`status = child.tick()
		if FAILURE: return FAILURE
		return RUNNING
		halt:` + parts.HaltsChild)
	fail, goOn := line("if FAILURE"), line("return RUNNING")
	return engine.Stateless(k, func(n *engine.Node) engine.Status {
		n.Start()
		if parts.PassThrough(n) == failure {
			return n.Return(fail, failure)
		}
		return n.Return(goOn, running)
	})
}

func retry(d dialect.Dialect) *engine.Kind {
	k := rerun{
		dialect:      d,
		name:         "RetryUntilSuccessful",
		help:         "Runs its child again each time it fails, up to num_attempts runs in all. The count resets when it finishes or is halted.",
		limitName:    "num_attempts",
		noun:         "attempt",
		after:        failure,
		rereadsLimit: true,
	}.kind()
	k.Traits.Timing.WaitsAddUp = true
	return k
}

func repeat(d dialect.Dialect) *engine.Kind {
	return rerun{
		dialect:   d,
		name:      "Repeat",
		help:      "Runs its child again each time it succeeds, num_cycles times in all, and fails when it fails. The count resets when it finishes or is halted.",
		limitName: "num_cycles",
		noun:      "cycle",
		after:     success,
	}.kind()
}

// rerun describes a decorator that runs its child again while that returns one result, up to a limit.
type rerun struct {
	dialect      dialect.Dialect
	name, help   string
	limitName    string        // This is the name of the port with the limit.
	noun         string        // This is what one run of the child is called.
	after        engine.Status // This result starts the child again.
	rereadsLimit bool          // It sees a limit that its child has changed, unless it reruns within one tick.
}

// rerunMemory counts the runs of the child that have called for another.
type rerunMemory struct {
	used int32
	// usedOfEndless takes the place of used where the file sets no limit, so that a search can see the loop close.
	usedOfEndless engine.Tally
	// hasRun is kept only for dialect.NoRunsMeansSkipped. It is set once the child has done anything but skip.
	hasRun bool
}

func (m *rerunMemory) count() int64 { return int64(m.used) + int64(m.usedOfEndless) }

func (m *rerunMemory) startOver() { *m = rerunMemory{hasRun: m.hasRun} }

func (r rerun) outcomes(shape *engine.Shape, limitPort engine.PortID) engine.Outcomes {
	again, outcomes := engine.OutcomesOf(r.after), shape.Child()
	withNoRuns := again
	if r.dialect.Has(dialect.NoRunsMeansSkipped) {
		withNoRuns = engine.Skips
	}
	limit, fixed := shape.Spec.Constant(limitPort)
	switch {
	case !fixed: // The limit may be 0.
		return outcomes | again | withNoRuns | engine.Runs
	case limit != noLimit && limit < 1:
		return withNoRuns
	case limit == 1 || !outcomes.HasAny(again):
		return outcomes
	case limit == noLimit:
		return outcomes&^again | engine.Runs
	}
	return outcomes | engine.Runs
}

func (r rerun) course(c engine.Course, limitPort engine.PortID) engine.Stage {
	round := c.Child(0)
	if !c.Has(dialect.RerunsWithinOneTick) {
		round = c.Yield(round, r.after)
	}
	withNoRuns := c.Return(r.after)
	if c.Has(dialect.NoRunsMeansSkipped) {
		withNoRuns = c.Return(skipped)
	}
	limit, steady := parts.SteadyInt(c, limitPort)
	switch {
	case !steady: // A limit that shrinks can end it in any tick, and then the child is not halted.
		return c.Unknown()
	case limit == noLimit:
		return c.Repeat(round, r.after, engine.Endless)
	case limit < 1:
		return withNoRuns
	}
	return c.Then(c.Repeat(round, r.after, limit-1), engine.After(r.after, c.Child(0)))
}

func (r rerun) kind() *engine.Kind {
	k := &engine.Kind{Name: r.name, Help: r.help, Category: engine.Decorator}
	limitPort := k.Port(engine.Port{Name: r.limitName, Type: value.Int, Required: true, Help: "runs in all; -1 is no limit"})
	k.Traits = engine.Traits{
		Outcomes: func(shape *engine.Shape) engine.Outcomes { return r.outcomes(shape, limitPort) },
		Flow:     engine.FlowTraits{Rerun: engine.Rerun{After: r.after, Limit: limitPort}, TendsRunningChildren: true},
		Timing:   engine.TimingTraits{Awaits: engine.FirstChild},
	}
	k.Traits.Timing.Course = func(c engine.Course) engine.Stage { return r.course(c, limitPort) }
	t := &rerunTicker{rerun: r, limitPort: limitPort}
	t.returned = k.Reason("{node} returned {a:status} on " + r.noun + " {b}")
	t.usedUp = k.Reason("it has used all {a} of its " + r.noun + "s")
	t.yielded = k.Reason("{node} returned {a:status} at once on " + r.noun + " {b}, so it yields before the next")
	t.endless = k.Note("{self} has no limit, so for as long as {node} returns {a:status} at once it never lets the host sleep", engine.ThisTick)
	t.noPause = k.Note("In BT.CPP 3.8, {self} starts the next "+r.noun+" inside the same tick, with no pause", engine.ThisTick)
	line := k.Describe(`while used < ` + r.limitName + `:
		  status = child.tick()
		  if RUNNING: return status
		  if not ` + r.after.String() + `:
		    used = 0; return status
		  used += 1
		  if it was instant:
		    wake up; return RUNNING
		used = 0; return ` + r.after.String() + `
		halt:
		  used = 0` + parts.HaltsChild)
	t.wait = line("if RUNNING:")
	t.stop = line("used = 0; return status")
	t.yield = line("wake")
	t.exhaust = line("used = 0; return " + r.after.String())

	return engine.Define(k, engine.Behavior[rerunMemory]{
		Tick: t.tick,
		Halt: parts.Forget[rerunMemory],
		Describe: func(n *engine.Node, m *rerunMemory) engine.Insight {
			insight := engine.Insight{Fields: []engine.Field{parts.Number("used", int32(m.count()))}}
			if limit, ok := n.Input(limitPort); ok && n.Status() == running {
				parts.ShowProgress(&insight, r.noun, m.count()+1, limit.Int())
			}
			return insight
		},
	})
}

// rerunTicker is what the tick of a rerun needs of its kind.
type rerunTicker struct {
	rerun
	limitPort                                   engine.PortID
	returned, usedUp, yielded, endless, noPause engine.Reason
	wait, stop, yield, exhaust                  engine.Statement
}

func (m *rerunMemory) hasRunsLeft(limit int64) bool { return limit == noLimit || int64(m.used) < limit }

func (t *rerunTicker) tick(n *engine.Node, m *rerunMemory) engine.Status {
	limit := n.NeedInt(t.limitPort)
	if n.Status() == idle {
		m.hasRun = false
	}
	n.Start()
	child := n.Child(0)
	runs := 0
	for m.hasRunsLeft(limit) {
		wasIdle := child.Status() == idle
		result := child.Tick()
		runs++
		if result != skipped && n.Has(dialect.NoRunsMeansSkipped) {
			m.hasRun = true
		}
		n.Because(t.returned, child, int64(result), m.count()+1)
		if result == running {
			return n.Return(t.wait, running)
		}
		n.ResetChild(0)
		if result != t.after {
			if result != skipped {
				m.startOver()
			}
			return n.Return(t.stop, result)
		}
		limit = t.countRun(n, m, limit, runs, wasIdle)
		if wasIdle && m.hasRunsLeft(limit) && !n.Has(dialect.RerunsWithinOneTick) {
			n.Because(t.yielded, child, int64(result), m.count())
			n.WakeUp()
			return n.Return(t.yield, running)
		}
	}
	n.Because(t.usedUp, nil, m.count(), 0)
	m.startOver()
	if runs == 0 && !m.hasRun && n.Meets(dialect.NoRunsMeansSkipped) {
		return n.Return(t.exhaust, skipped)
	}
	return n.Return(t.exhaust, t.after)
}

// countRun counts a run of the child that calls for another. It returns the limit that holds from now on.
func (t *rerunTicker) countRun(n *engine.Node, m *rerunMemory, limit int64, runsInTick int, wasInstant bool) int64 {
	if limit == noLimit && n.Binding(t.limitPort).Key == "" {
		m.usedOfEndless++
	} else {
		m.used++
	}
	if wasInstant && limit == noLimit {
		n.Note(t.endless, n.Child(0), int64(t.after), 0)
	}
	switch {
	case n.Has(dialect.RerunsWithinOneTick):
		n.Note(t.noPause, n.Child(0), 0, 0)
		if limit == noLimit {
			checkEndless(n, runsInTick)
		}
	case t.rereadsLimit:
		current, ok := n.Input(t.limitPort)
		if ok && current.Int() != limit && !n.Meets(dialect.RetryReadsCountOnce) {
			return current.Int()
		}
	}
	return limit
}
