package nodes

import (
	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/nodes/internal/parts"
	"bttui/engine/prose"
	"bttui/engine/value"
)

// tally counts a parallel node's finished children, each of which is also marked.
type tally struct{ successes, failures int32 }

// tick ticks a child and counts its result. It returns IDLE, and does nothing, if the child has already finished.
func (t *tally) tick(child *engine.Node) engine.Status {
	if child.Marked() {
		return idle
	}
	result := child.Tick()
	t.count(result)
	child.Mark(result.Done())
	return result
}

func (t *tally) count(result engine.Status) {
	switch result {
	case success:
		t.successes++
	case failure:
		t.failures++
	default:
	}
}

func clearTally(n *engine.Node, t *tally) {
	*t = tally{}
	for i := range n.Children() {
		n.Child(i).Mark(false)
	}
}

func (t *tally) finish(n *engine.Node, result engine.Status) engine.Status {
	clearTally(n, t)
	n.ResetChildren()
	return result
}

func describeTally(n *engine.Node, t *tally) engine.Insight {
	insight := engine.Insight{Fields: []engine.Field{parts.Number("succeeded", t.successes), parts.Number("failed", t.failures)}}
	if n.Status() == running {
		insight.Counter = engine.Counter{At: int(t.successes + t.failures), Of: n.Children(), After: "done"}
	}
	return insight
}

// childrenMeant returns how many of some children a number stands for: -1 means all of them, -2 all but one, and so on.
func childrenMeant(given int64, children int) int64 {
	if given < 0 {
		return max(int64(children)+given+1, 0)
	}
	return given
}

// usableThreshold is childrenMeant, and reports whether that is from 1 to all.
func usableThreshold(given int64, children int) (int, bool) {
	count := childrenMeant(given, children)
	return int(count), 1 <= count && count <= int64(children)
}

// threshold reads a number of children from a port.
func threshold(n *engine.Node, port engine.PortID) (count int32, fromEnd bool) {
	given := n.NeedInt(port)
	wanted := childrenMeant(given, n.Children())
	if wanted > int64(n.Children()) {
		n.Raise("%s is %d, but it has only %s", n.Binding(port).Port.Name, given, prose.Count(n.Children(), "child"))
	}
	return int32(wanted), given < 0
}

// steadyThreshold is threshold for a course. It reports false unless the number is always the same, and from 1 to all.
func steadyThreshold(c engine.Course, port engine.PortID) (int, bool) {
	given, steady := parts.SteadyInt(c, port)
	count, isUsable := usableThreshold(given, c.Children())
	return count, steady && isUsable
}

// fixedThreshold is threshold for a number that the file gives. It returns 0 unless that is from 1 to all.
func fixedThreshold(spec *engine.Spec, port engine.PortID, children int) int {
	given, isFixed := spec.Constant(port)
	count, isUsable := usableThreshold(given, children)
	if !isFixed || !isUsable {
		return 0
	}
	return count
}

// parallelPorts declares Parallel's two ports under the names that a dialect has for them.
func parallelPorts(k *engine.Kind, d dialect.Dialect) (toSucceed, toFail engine.PortID) {
	successPort := engine.Port{Name: "success_count", Type: value.Int, Default: "-1", Role: engine.CountsChildren, Help: "children that must succeed; -1 is all"}
	failurePort := engine.Port{Name: "failure_count", Type: value.Int, Default: "1", Role: engine.CountsChildren, Help: "failures that make it fail; -1 is all"}
	successAlias, failureAlias := "success_threshold", "failure_threshold"
	if d.Has(dialect.ParallelPortsAreThresholds) {
		successPort.Name, successAlias = successAlias, successPort.Name
		failurePort.Name, failureAlias = failureAlias, failurePort.Name
		successPort.Default = ""
		successPort.Required = true
	}
	toSucceed, toFail = k.Port(successPort), k.Port(failurePort)
	k.Traits.Loading.PortAliases = []engine.PortAlias{
		{Name: successAlias, Port: toSucceed},
		{Name: failureAlias, Port: toFail},
		// The Parallel that had this one port failed only once it could no longer succeed.
		{Name: "threshold", Port: toSucceed, Implies: toFail, ImpliedDefault: "-1"},
	}
	return toSucceed, toFail
}

func parallel(d dialect.Dialect) *engine.Kind {
	k := &engine.Kind{Name: "Parallel", Category: engine.Control,
		Help: "Ticks every unfinished child on each tick. It ends, halting the rest, as soon as enough have succeeded or too many have failed."}
	toSucceed, toFail := parallelPorts(k, d)
	k.Traits.Outcomes = parts.AnyResult
	k.Traits.Flow = engine.FlowTraits{Beside: engine.AllSiblings, ResetsFailedChild: true}
	k.Traits.Flow.TendsRunningChildren = true
	k.Traits.Flow.Neutral = func(spec *engine.Spec, children int) engine.Status {
		needed, fatal := fixedThreshold(spec, toSucceed, children), fixedThreshold(spec, toFail, children)
		switch {
		case needed == children && fatal > 0:
			return success
		case needed == 1 && fatal == children:
			return failure
		case needed == 1 && fatal == 1:
			return running
		}
		return idle
	}
	k.Traits.Timing.Course = func(c engine.Course) engine.Stage {
		needed, knowsNeeded := steadyThreshold(c, toSucceed)
		fatal, knowsFatal := steadyThreshold(c, toFail)
		if !knowsNeeded || !knowsFatal {
			return c.Attentive()
		}
		fatal = min(fatal, c.Children()-needed+1)
		countsOldResults := c.Has(dialect.ParallelRecountsEachTick) && needed+fatal > 2
		return c.Together(engine.Quorum{Successes: needed, Failures: fatal, StopsAtOnce: !countsOldResults})
	}
	p := &parallelTicker{toSucceed: toSucceed, toFail: toFail}
	p.enough = k.Reason("{a} of its children succeeded, and it needs {b}")
	p.tooMany = k.Reason("{node} failed, which makes {a}, and it fails at {b}")
	p.cannotSucceed = k.Reason("{a} of its children failed, so it cannot get the {b} successes it needs")
	p.waiting = k.Reason("it has {a} of the {b} successes it needs")
	p.allSkipped = k.Reason(parts.AllSkipped)
	return engine.Define(k, engine.Behavior[tally]{
		Tick:     p.tick,
		Halt:     clearTally,
		Describe: describeTally,
	})
}

// parallelTicker is what the tick of a Parallel needs of its kind.
type parallelTicker struct {
	toSucceed, toFail                                   engine.PortID
	enough, tooMany, cannotSucceed, waiting, allSkipped engine.Reason
}

func (p *parallelTicker) tick(n *engine.Node, t *tally) engine.Status {
	needed, skipsCount := threshold(n, p.toSucceed)
	fatal, _ := threshold(n, p.toFail)
	recounts := n.Has(dialect.ParallelRecountsEachTick)
	if recounts { // A finished child then counts only when the tick gets to it.
		*t = tally{}
	} else {
		n.Start()
	}
	var skips int32
	for i := range n.Children() {
		child := n.Child(i)
		result := t.tick(child)
		if result == idle && recounts {
			result = child.Status()
			t.count(result)
		}
		if result == skipped {
			skips++
		}
		succeeds := t.successes >= needed || skipsCount && t.successes+skips >= needed
		if recounts {
			succeeds = result == success && t.successes == needed
		}
		switch {
		case succeeds:
			n.Because(p.enough, nil, int64(t.successes), int64(min(needed, t.successes)))
			return t.finish(n, success)
		case recounts && result != failure:
		case t.failures == fatal:
			n.Because(p.tooMany, child, int64(t.failures), int64(fatal))
			return t.finish(n, failure)
		case int32(n.Children())-t.failures < needed:
			n.Because(p.cannotSucceed, nil, int64(t.failures), int64(needed))
			return t.finish(n, failure)
		}
	}
	if int(skips) == n.Children() {
		n.Because(p.allSkipped, nil, 0, 0)
		return skipped
	}
	n.Because(p.waiting, nil, int64(t.successes), int64(needed))
	return running
}

func parallelAll() *engine.Kind {
	k := &engine.Kind{Name: "ParallelAll", Category: engine.Control,
		Help: "Ticks every unfinished child on each tick, and waits for them all. It fails if the failures reach max_failures."}
	maxFailures := k.Port(engine.Port{Name: "max_failures", Type: value.Int, Default: "1", Role: engine.CountsChildren, Help: "failures that make it fail; -1 is all"})
	k.Traits = engine.Traits{Outcomes: parts.AnyResult, Flow: engine.FlowTraits{Beside: engine.AllSiblings}}
	k.Traits.Flow.TendsRunningChildren = true
	k.Traits.Flow.Neutral = func(spec *engine.Spec, children int) engine.Status {
		if fixedThreshold(spec, maxFailures, children) == 1 {
			return success
		}
		return idle
	}
	k.Traits.Timing.Course = func(c engine.Course) engine.Stage {
		fatal, known := steadyThreshold(c, maxFailures)
		if !known {
			return c.Attentive()
		}
		return c.Together(engine.Quorum{Successes: c.Children() - fatal + 1, Failures: fatal, AwaitsAll: true})
	}
	counted := k.Reason("{a} of its children failed, and it fails on reaching its max_failures of {b}, not only on exceeding it")
	waiting := k.Reason("{a} of its {b} children have finished")
	allSkipped := k.Reason(parts.AllSkipped)
	return engine.Define(k, engine.Behavior[tally]{
		Tick: func(n *engine.Node, t *tally) engine.Status {
			fatal, _ := threshold(n, maxFailures)
			n.Start()
			count := int32(n.Children())
			var skips int32
			for i := range n.Children() {
				if t.tick(n.Child(i)) == skipped {
					skips++
				}
			}
			done := t.successes + t.failures
			switch {
			case skips == count:
				n.Because(allSkipped, nil, 0, 0)
				return skipped
			case skips+done < count:
				n.Because(waiting, nil, int64(done), int64(count))
				return running
			}
			n.Because(counted, nil, int64(t.failures), int64(fatal))
			if t.failures >= fatal {
				return t.finish(n, failure)
			}
			return t.finish(n, success)
		},
		Halt:     clearTally,
		Describe: describeTally,
	})
}
