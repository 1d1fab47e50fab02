package replay

import (
	"bttui/engine"
	"bttui/engine/scenario"
)

// tickedBy is who asks for a tick.
type tickedBy uint8

const (
	byUser tickedBy = iota
	byHost
)

// tick begins a tick or goes on with the open one, until it pauses or ends. pauseAt may be nil.
func tick(r *Run, by tickedBy, pauseAt *anchor) inputProgress {
	goal := r.unit.goal
	next := BeforeTick(r.machine.Ticks() + 1)
	if r.ticker.open {
		next = AtEvent(&r.ticker.at)
	}
	if next.Tick > goal.Limit.Tick || next.Tick == goal.Limit.Tick && next.Point >= goal.Limit.Point {
		return blocked
	}
	limitIsInside := next.Tick == goal.Limit.Tick && goal.Limit.InTick()
	sliced := r.ticker.slicesTicks && r.listener.Detail == engine.Everything
	r.ticker.everyPoint = pauseAt != nil || goal.AtPoint != nil || limitIsInside || sliced
	r.setDetail(r.ticker.everyPoint)
	if !r.ticker.open {
		r.history.snapshots.takeIfDue(r)
		beginTick(r)
		// A tick that cannot pause does without the coroutine, which is faster.
		if r.ticker.everyPoint || goal.Live && r.state.mocksAsk || r.trap.Check != nil {
			r.ticker.begin(r.machine)
		}
	}

	steps := r.machine.Steps()
	r.unit.inTick = true
	if r.ticker.open {
		r.ticker.anchor = pauseAt
		r.ticker.open, _ = r.ticker.resume()
	} else {
		r.ticker.result, r.ticker.err = r.machine.Tick()
	}
	r.unit.inTick = false
	r.state.work += r.machine.Steps() - steps

	if !r.ticker.open {
		endTick(r, by)
	}
	return underWay
}

// playUntil runs a tick up to the point that an `until` names.
func playUntil(r *Run, in *Input, until scenario.Until) inputProgress {
	target := &anchor{node: in.NodeIn(r.Tree()), until: until}
	arrived := func() bool { return r.ticker.open && target.reached(&r.ticker.at) }
	in.Missed = false
	if !arrived() && tick(r, byUser, target) == blocked {
		return blocked
	}
	if !arrived() {
		return underWay
	}
	in.Missed = !target.matches(&r.ticker.at)
	r.state.anchoredAt = r.ticker.at.Point
	return completed
}

// setDetail asks the machine for every event, or else for those that the listener wants.
func (r *Run) setDetail(everyPoint bool) {
	if everyPoint {
		r.machine.SetDetail(engine.Everything)
	} else {
		r.machine.SetDetail(r.listener.Detail)
	}
}

func beginTick(r *Run) {
	info := &r.state.lastTick
	if r.state.host.Result != engine.Running {
		info.RootStarted = r.machine.Ticks() + 1
	}
	info.Time = r.machine.Now()
	info.logged = r.log.Position()
	r.state.raised = nil
	r.state.unseenTimer = engine.Timer{}
	clear(r.seen)
}

func endTick(r *Run, by tickedBy) {
	r.state.anchoredAt = 0
	r.state.lastTick.LastPoint = r.machine.Point()
	r.state.lastTick.Inputs = r.state.instants
	r.noteError(r.ticker.err)
	if r.ticker.err != nil {
		return
	}
	result := r.ticker.result
	notable := result != engine.Running && (r.unit.Changed || r.state.host.Result != result)
	r.state.host.Result = result
	r.report(LogEntry{Event: engine.Event{Node: engine.Root, Status: result, Notable: notable}, Message: TreeReturned{}})
	if notable {
		noticeUncertainty(r)
		noticeDebts(r)
	}
	checkInvariants(r, afterTick)
	if by == byHost {
		planNextTick(r)
	} else {
		r.state.host.phase = stopped
	}
}

// takeBreak lets the operation pause in a tick that has no coroutine. One that has ends its unit instead.
func (r *Run) takeBreak() {
	if r.unit.inTick && !r.ticker.open {
		r.unit.meter.Spend(engine.StepsBetweenBreaks)
	}
}

// pointsPerSlice is after how many points a tick that is heard in detail ends its unit, so that the operation can pause.
const pointsPerSlice = 8192

// observe hears of each event of the machine but the writes, and is where a tick pauses.
func (r *Run) observe(event *engine.Event) {
	if event.Notable {
		logNotable(r, event)
	} else if r.listener.Hear != nil {
		r.listener.Hear(r.log.unlogged(LogEntry{Event: *event}))
	}
	if r.isMonitored(event.Node) {
		tellMonitors(r, event)
	}
	if r.trap.Check != nil {
		checkTrap(r, event)
	}
	if r.ticker.open && isPoint(event.Kind) {
		r.ticker.at = *event
		if pausesAt(r, &r.ticker.at) {
			r.ticker.pause()
		}
	}
}

// pausesAt reports whether the open tick ends its unit at a point, and notes why if that also stops the run.
func pausesAt(r *Run, point *engine.Event) bool {
	goal := r.unit.goal
	switch {
	case goal.Live && point.Kind == engine.Asked && r.history.end.Before(AtEvent(point)):
		r.unit.Stop = AtQuestion
	case r.unit.stopsAtTrap(AtEvent(point)):
		r.unit.Stop = AtTrap
	case goal.AtPoint != nil && goal.AtPoint(point):
		r.unit.Stop = Arrived
	default:
		atLimit := point.Tick == goal.Limit.Tick && point.Point >= goal.Limit.Point
		atAnchor := r.ticker.anchor != nil && r.ticker.anchor.reached(point)
		return atLimit || atAnchor || r.ticker.everyPoint && point.Point%pointsPerSlice == 0
	}
	return true
}
