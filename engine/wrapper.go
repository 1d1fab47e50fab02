package engine

// MaxSteps is how many nodes one tick may visit.
const MaxSteps = 10_000_000

// Tick is the library's executeTick: the one way to tick a node. Around the kind's own code it runs
// the pre- and post-conditions, sets the status, records what happened and tells the observer, which
// may pause there.
func (n *Node) Tick() Status {
	m := n.machine
	m.steps++
	if n.visits++; n.enteredAt <= m.beganAt {
		n.visits = 1
	}
	n.enteredAt, n.exitsBefore, n.entered, n.cause.Reason = m.steps, m.exits, true, 0
	before := n.status
	n.line = 0

	var result Status
	if n.guarded || m.steps > m.unwatchedSteps {
		result = n.tickGuarded()
	} else {
		result = n.tick(n)
	}

	switch result {
	case Idle:
		n.Raise("it returned IDLE, which the library forbids. Return RUNNING to wait, or SKIPPED to stay out of it")
	case Skipped: // passed to the parent, but never stored
	default:
		n.setStatus(result)
	}
	if n.decorates && n.children[0].status.Done() {
		n.children[0].setStatus(Idle)
	}

	m.exits++
	n.returned, n.entered, n.seen = result, false, n.seen|1<<result
	previous := n.record(m.recording, Did(result))
	news := previous != Did(result) || result != Skipped && (before == Running) != (result == Running)
	if news || m.everything || n.watched {
		n.emit(Event{Kind: Returned, Status: result, From: before, Cause: n.cause, Notable: news})
	}
	return result
}

func (n *Node) tickGuarded() Status {
	m := n.machine
	if m.steps > m.beganAt+MaxSteps {
		n.raiseLoop()
	}
	if m.everything || n.watched {
		n.emit(Event{Kind: Entered, Status: n.status})
	}
	conditions := n.spec.ScriptAttributes
	result := Idle
	if n.forced != Idle {
		result = n.takeForced(Forced)
	} else if conditions != nil {
		result = n.checkPreconditions(conditions)
	}
	if result == Idle {
		if result = n.tick(n); n.decorates && n.spec.Kind.Origin == Custom && result != Idle {
			n.checkContract(result)
		}
	}
	if conditions != nil && result.Done() {
		if result == Success {
			n.runCondition(OnSuccess)
		} else {
			n.runCondition(OnFailure)
		}
		n.runCondition(Post)
	}
	return result
}

// checkPreconditions returns Idle if the node may tick. Only _while is read again once it runs, and
// none is read if its parent left it finished.
func (n *Node) checkPreconditions(conditions *ScriptAttributes) Status {
	if n.status == Idle {
		for condition, code := range conditions[:While] {
			if code != nil && n.Test(code) {
				n.Because(conditionTrue, nil, int64(condition), 0)
				return [...]Status{FailureIf: Failure, SuccessIf: Success, SkipIf: Skipped}[condition]
			}
		}
	}
	if code := conditions[While]; code != nil && !n.status.Done() && !n.Test(code) {
		cause := Cause{By: n.id, Reason: conditionFalse, A: int64(While)}
		if n.status == Running {
			n.halt(cause)
		}
		n.cause = cause
		return Skipped
	}
	return Idle
}

func (n *Node) runCondition(condition ScriptAttribute) {
	if code := n.spec.ScriptAttributes[condition]; code != nil {
		n.Run(code)
	}
}

// takeForced returns the result that the user forced, or Idle. It clears the way for that result:
// whatever the node was in the middle of is dropped.
func (n *Node) takeForced(reason Reason) Status {
	forced := n.forced
	if forced == Idle {
		return Idle
	}
	n.forced = Idle
	n.prepare()
	n.Because(reason, nil, int64(forced), 0)
	switch {
	case n.mock != 0:
		n.abandonMock()
	case n.status == Running:
		n.Reset()
		n.Start()
	}
	return forced
}

// halt is the library's haltNode: the one way to halt a node.
func (n *Node) halt(cause Cause) {
	if n.status == Running {
		n.record(n.machine.recording, Halted|haltedBit)
		n.cause, n.seen = cause, n.seen|1<<Halted
		if algorithm := n.spec.Kind.Algorithm; algorithm != nil {
			n.line = algorithm.Halt
		}
		n.machine.exits++
		n.emit(Event{Kind: WasHalted, Cause: cause, Due: n.due(), Notable: true})
	} else {
		cause = n.cause
	}
	n.Because(ParentHalted, nil, 0, 0)
	n.Reset()
	n.cause = cause
	if n.spec.ScriptAttributes != nil {
		n.runCondition(OnHalted)
	}
}

func (n *Node) setStatus(to Status) {
	if n.machine.everything {
		n.announceStatus(to)
	}
	n.status = to
}

func (n *Node) announceStatus(to Status) {
	if from := n.status; from != to {
		n.status = to
		n.emit(Event{Kind: StatusChanged, From: from, Status: to})
	}
}

func (n *Node) emit(event Event) {
	m := n.machine
	if m.observer == nil {
		return
	}
	m.event, m.event.Node = event, n.id
	if n.enteredAt > m.beganAt {
		m.event.Visit = n.visits
	}
	m.report()
}

// raiseLoop blames the deepest node that has been in its tick for most of the steps.
func (n *Node) raiseLoop() {
	m := n.machine
	for n.spec.Parent != 0 && m.steps-n.enteredAt < MaxSteps/2 {
		n = n.Parent()
	}
	n.Raise("it loops without yielding: one tick passed the limit of 10,000,000 steps")
}

// HistoryLength is how many ticks of outcomes a node remembers.
const HistoryLength = 8

const (
	outcomeBits = 4
	outcomeMask = 7
	haltedBit   = 8 // outlasts a later return in the same tick
)

// activity is what a node did in the last few ticks in which it did anything.
type activity struct {
	lastTick uint32
	outcomes uint32 // that of lastTick is in the lowest bits
}

// record notes an outcome, and returns the one before it in this tick or the last.
func (a *activity) record(tick uint32, outcome Outcome) Outcome {
	elapsed := uint64(tick - a.lastTick)
	previous := Outcome(a.outcomes & outcomeMask)
	if elapsed > 1 {
		previous = Unticked
	}
	a.lastTick, a.outcomes = tick, a.outcomes<<(elapsed*outcomeBits)&^outcomeMask|uint32(outcome)
	return previous
}

func (a *activity) bitsOf(tick uint32) uint32 {
	return a.outcomes >> (uint64(a.lastTick-tick) * outcomeBits)
}

func (a *activity) in(tick uint32) Outcome { return Outcome(a.bitsOf(tick) & outcomeMask) }
