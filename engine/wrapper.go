package engine

// MaxSteps is how many nodes one tick may visit.
const MaxSteps = 10_000_000

// StepsBetweenBreaks is how many nodes a tick visits between two calls of Machine.OnBreak.
const StepsBetweenBreaks = 8_000

// Tick is the library's executeTick: the way to tick a node. Around the kind's own code it runs
// the pre- and post-conditions, sets the status, records what happened and tells the observer, which
// may pause there.
func (n *Node) Tick() (result Status) {
	if n.enter() {
		result = n.tick(n)
	} else {
		result = n.tickGuarded()
	}
	if !n.finishQuietly(result) {
		n.finishTick(result)
	}
	return result
}

// TickWhile ticks the children in turn, from *next on, for as long as they return a status. It returns the first other
// result, and leaves *next at the child that gave it. If there is none, *next is the number of children.
func (n *Node) TickWhile(status Status, next *int32) (result Status) {
	for rest := n.children[*next:]; len(rest) > 0; rest = rest[1:] {
		// These are the steps of Tick, which is too long for the compiler to inline.
		child := &rest[0]
		if child.enter() {
			result = child.tick(child)
		} else {
			result = child.tickGuarded()
		}
		if !child.finishQuietly(result) {
			child.finishTick(result)
		}
		if result != status {
			return result
		}
		*next++
	}
	return status
}

// enter counts a visit. It reports whether the kind's code is all that there is to run.
func (n *Node) enter() bool {
	m := n.machine
	step := m.steps + 1
	m.steps = step
	if n.enteredAt <= m.beganAt {
		n.visits = 1
	} else {
		n.visits++
	}
	n.enteredAt = step
	n.exitsBefore = m.exits
	n.enteredAs = n.status
	n.statement = 0
	n.returned = Idle
	n.cause.Reason = 0
	return !n.guarded && step <= m.unwatchedSteps
}

// finishQuietly takes a result that only repeats that of the ticks before, as most do, and of which there is nobody to tell.
// It reports false for any other.
func (n *Node) finishQuietly(result Status) bool {
	if n.lastTick != n.machine.quietTick || result != n.repeatable {
		return false
	}
	n.machine.exits++
	n.status = result
	n.returned = result
	n.lastTick++
	if n.decorates && n.children[0].status.Done() {
		n.children[0].status = Idle
	}
	return true
}

// nothingRepeatable is no status. Whatever makes a node's next return news, or clears its seen, must put this in its repeatable.
const nothingRepeatable Status = 0xff

// finishTick stores any result, and tells the observer if it is news or the observer wants to hear of each.
func (n *Node) finishTick(result Status) {
	m := n.machine
	switch result {
	case Idle:
		n.Raise("it returned IDLE, which the library forbids. Return RUNNING to wait, or SKIPPED to stay out of it")
	case Skipped: // It is passed to the parent, but never stored.
	default:
		n.setStatus(result)
	}
	if n.decorates && n.children[0].status.Done() {
		n.children[0].setStatus(Idle)
	}
	m.exits++
	n.returned = result
	n.seen |= 1 << result
	previous := n.record(m.recording, Did(result))
	n.repeatable = nothingRepeatable
	if n.isSteady() && result != Skipped && !n.watched {
		n.repeatable = result
	}
	// A return is notable if it differs from the last, or if it starts or ends a time of running.
	notable := previous != Did(result) || result != Skipped && (n.enteredAs == Running) != (result == Running)
	if notable && !m.fewReturns || m.everything || n.watched {
		n.emit(Event{Kind: Returned, Status: result, From: n.enteredAs, Cause: n.cause, Notable: notable})
	}
}

// tickGuarded is the slow way through the wrapper, for a node that is watched, forced, scripted or the user's own.
func (n *Node) tickGuarded() Status {
	m := n.machine
	if m.steps > m.beganAt+MaxSteps {
		raiseLoop(n)
	}
	if m.windsDown {
		return Running
	}
	if m.steps > m.nextBreak {
		m.takeBreak()
	}
	if m.everything || n.watched {
		n.emit(Event{Kind: Entered, Status: n.status})
	}
	scripts := n.scripts
	result := Idle
	if n.forced != Idle {
		result = n.takeForced(Forced)
	} else if scripts != nil {
		result = n.checkPreconditions(scripts)
	}
	if result == Idle {
		if m.OnStart != nil && n.status != Running {
			m.OnStart(n.id)
		}
		result = n.tick(n)
		if n.isCustom && result != Idle {
			checkContract(n, result)
		}
	}
	if scripts != nil && result.Done() {
		if result == Success {
			n.runAttribute(OnSuccess)
		} else {
			n.runAttribute(OnFailure)
		}
		n.runAttribute(Post)
	}
	return result
}

// decidedBy gives a precondition that is true as the reason for a result, and returns that.
func (n *Node) decidedBy(attribute ScriptAttribute, result Status) Status {
	n.Because(conditionTrue, nil, int64(attribute), 0)
	return result
}

// checkPreconditions returns Idle if the node may tick. Only _while is read again once it runs, and
// none is read if its parent left it finished.
func (n *Node) checkPreconditions(scripts *ScriptAttributes) Status {
	if n.status == Idle {
		switch {
		case scripts[FailureIf] != nil && n.Test(scripts[FailureIf]):
			return n.decidedBy(FailureIf, Failure)
		case scripts[SuccessIf] != nil && n.Test(scripts[SuccessIf]):
			return n.decidedBy(SuccessIf, Success)
		case scripts[SkipIf] != nil && n.Test(scripts[SkipIf]):
			return n.decidedBy(SkipIf, Skipped)
		}
	}
	if code := scripts[While]; code != nil && !n.status.Done() && !n.Test(code) {
		cause := Cause{By: n.id, Reason: conditionFalse, A: int64(While)}
		if n.status == Running {
			n.halt(cause)
		}
		n.cause = cause
		return Skipped
	}
	return Idle
}

func (n *Node) runAttribute(attribute ScriptAttribute) {
	if code := n.scripts[attribute]; code != nil {
		n.Do(code)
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
		abandonMock(n)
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
		n.cause = cause
		n.seen |= OutcomesOf(Halted)
		if algorithm := n.spec.Kind.Algorithm; algorithm != nil {
			n.statement = algorithm.Halt
		}
		n.machine.exits++
		n.emit(Event{Kind: WasHalted, Cause: cause, Due: n.due(), Notable: true})
	} else {
		cause = n.cause
	}
	n.Because(ParentHalted, nil, 0, 0)
	n.Reset()
	n.cause = cause
	if n.scripts != nil {
		n.runAttribute(OnHalted)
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

// raiseLoop blames the deepest node that has been in its tick for most of the steps.
func raiseLoop(n *Node) {
	m := n.machine
	for n.spec.Parent != 0 && m.steps-n.enteredAt < MaxSteps/2 {
		n = n.Parent()
	}
	n.Raise("it loops without yielding: one tick passed the limit of 10,000,000 steps")
}

// checkContract remarks on what a decorator or a control of the user's own must not do.
func checkContract(n *Node, result Status) {
	cause := n.cause
	for i := range n.children {
		child := &n.children[i]
		if breach := breachOf(n, child, result); breach != 0 {
			n.Because(breach, child, int64(result), 0)
			n.Remark()
		}
	}
	n.cause = cause
}

// breachOf returns what is wrong with how a node that returns a result has left one of its children, or 0.
func breachOf(n, child *Node, result Status) Reason {
	ticked := child.enteredAt > n.enteredAt
	switch {
	// A control may finish in the tick in which a child runs, as a Parallel does, if it halts that child.
	case n.decorates && ticked && result.Done() && child.returned == Running:
		return swallowsRunning
	case child.status == Running && result != Running:
		return abandonsChild
	case child.status == Running && !ticked:
		return starvesChild
	}
	return 0
}

func (m *Machine) takeBreak() {
	m.nextBreak = m.steps + StepsBetweenBreaks
	m.planNextCheck()
	if m.OnBreak != nil {
		m.OnBreak()
	}
}
