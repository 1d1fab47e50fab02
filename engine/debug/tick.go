package debug

import (
	"iter"

	"bttui/engine"
	"bttui/engine/scenario"
)

// ticker is a coroutine that ticks the machine each time it is resumed, and can pause at any point.
type ticker struct {
	at     engine.Event // the latest point
	anchor *anchor      // where the journal wants it to pause next
	resume func() (paused, alive bool)
	cancel func()
	yield  func(paused bool) bool
	result engine.Status
	err    error
}

// anchor is a point of a tick, named so that it can be found again in an edited tree.
type anchor struct {
	node engine.NodeID
	scenario.Until
}

func (a *anchor) matches(event engine.Event) bool {
	return event.Node == a.node && event.Kind == a.Point && event.Statement == a.Statement && max(event.Visit, 1) >= a.Visit
}

// reached falls back on the root's return, the last point of any tick.
func (a *anchor) reached(event engine.Event) bool { return a.matches(event) || isLastPoint(event) }

func isLastPoint(event engine.Event) bool {
	return event.Kind == engine.Returned && event.Node == engine.Root
}

func isPoint(kind engine.EventKind) bool {
	return kind == engine.Entered || kind == engine.Returned || kind == engine.WasHalted || kind == engine.Asked || kind == engine.Reached
}

// Paused returns the point inside a tick at which the run stands, if it does.
func (r *Run) Paused() (engine.Event, bool) {
	if r.open == nil {
		return engine.Event{}, false
	}
	return r.open.at, true
}

// Question returns the leaf that is waiting for an answer, or 0.
func (r *Run) Question() engine.NodeID {
	at, paused := r.Paused()
	if !paused || at.Kind != engine.Asked || !r.atEnd() || r.machine.ForcedResult(at.Node) != engine.Idle {
		return 0
	}
	if mock := r.machine.Mock(at.Node); mock == nil || !mock.Asks() {
		return 0
	}
	return at.Node
}

func (r *Run) untilUnit(to anchor) outcome {
	if r.open == nil || !to.reached(r.open.at) {
		if r.runTick(&to, false) == blocked {
			return blocked
		}
	}
	if r.open == nil || !to.reached(r.open.at) {
		return going
	}
	r.anchoredAt = r.open.at.Point
	return finished
}

func (r *Run) tickUnit(hosted bool) outcome { return r.runTick(nil, hosted) }

// runTick begins a tick or goes on with the open one, until it pauses or ends.
func (r *Run) runTick(to *anchor, hosted bool) outcome {
	g, m := r.goal, r.machine
	tick, point := m.Ticks()+1, uint32(0)
	if r.open != nil {
		tick, point = m.Ticks(), r.open.at.Point
	}
	if tick > g.limit.Tick || tick == g.limit.Tick && point >= g.limit.Point {
		return blocked
	}
	pauses := to != nil || g.stopAt != nil || tick == g.limit.Tick && g.limit.Point != afterTick
	pauses = pauses || r.breathes && r.detail == engine.Everything
	r.setDetail(pauses)
	r.detailed = pauses
	steps := m.Steps()
	if r.open == nil {
		r.snapshotIfDue()
		r.beginTick()
		if mayPause := pauses || g.live && r.asks || len(r.breakpoints) > 0; !mayPause {
			r.ticking = true
			result, err := m.Tick()
			r.ticking = false
			r.work += m.Steps() - steps
			r.endTick(result, err, hosted)
			return going
		}
		if r.ticker == nil {
			r.ticker = r.newTicker()
		}
		r.open = r.ticker
	}
	open := r.open
	open.anchor = to
	r.ticking = true
	paused, _ := open.resume()
	r.ticking = false
	if r.work += m.Steps() - steps; !paused {
		r.open, r.anchoredAt = nil, 0
		r.endTick(open.result, open.err, hosted)
	}
	return going
}

func (r *Run) setDetail(pauses bool) {
	switch {
	case pauses:
		r.machine.SetDetail(engine.Everything)
	case r.listen != nil:
		r.machine.SetDetail(r.detail)
	default:
		r.machine.SetDetail(engine.NotableEvents)
	}
}

// abandoned unwinds the coroutine of a tick that will never be finished.
type abandoned struct{}

func (r *Run) newTicker() *ticker {
	t := &ticker{}
	t.resume, t.cancel = iter.Pull(func(yield func(bool) bool) {
		defer func() {
			if cause := recover(); cause != nil && cause != (abandoned{}) {
				panic(cause)
			}
		}()
		t.yield = yield
		for more := true; more; more = yield(false) {
			t.result, t.err = r.machine.Tick()
		}
	})
	return t
}

// abandonTick ends the coroutine, and with it the open tick if there is one.
func (r *Run) abandonTick() {
	if r.ticker != nil {
		r.ticker.cancel()
		r.ticker, r.open = nil, nil
	}
}

// breath is after how many points a tick that is watched in detail ends its unit, so that the screen stays alive.
const breath = 8192

// observe hears of each event of the machine, and is where a tick pauses.
func (r *Run) observe(heard *engine.Event) {
	if heard.Kind == engine.Wrote {
		if r.noteWrite(heard); r.watches {
			r.checkBreakpoints(*heard)
		}
		return
	}
	if heard.Notable {
		r.noteNews(heard)
	} else if r.listen != nil {
		r.listen(Entry{Event: *heard})
	}
	if len(r.breakpoints) > 0 {
		r.checkBreakpoints(*heard)
	}
	open := r.open
	if open == nil || !isPoint(heard.Kind) {
		return
	}
	event := *heard
	open.at = event
	switch g := r.goal; {
	case g.live && event.Kind == engine.Asked && r.end.Before(momentOf(event)):
		r.stop = AtQuestion
	case r.takeHit(momentOf(event)):
		r.stop = AtBreakpoint
	case g.stopAt != nil && g.stopAt(event):
		r.stop = Arrived
	case event.Tick == g.limit.Tick && event.Point >= g.limit.Point:
	case open.anchor != nil && open.anchor.reached(event):
	case r.detailed && event.Point%breath == 0:
	default:
		return
	}
	if !open.yield(true) {
		panic(abandoned{})
	}
}

func (r *Run) beginTick() {
	if r.result != engine.Running {
		r.firstTick = r.machine.Ticks() + 1
	}
	clear(r.glimpsed)
	r.raised, r.tickedAt, r.unticked, r.tickLogged = nil, r.machine.Now(), engine.Event{}, r.log.total
}

func (r *Run) endTick(result engine.Status, err error, hosted bool) {
	r.lastPoint, r.inputsAtTickEnd = r.machine.Point(), r.inputs
	if r.settle(err); err != nil {
		return
	}
	entry := Entry{What: Result, Event: engine.Event{Node: engine.Root, Status: result}}
	entry.Notable = result != engine.Running && (r.changed || r.result != result)
	r.result = result
	if entry.Notable {
		r.record(entry)
		r.noteResult()
	} else if r.listen != nil {
		r.listen(r.stamped(entry))
	}
	r.checkInvariants(true)
	if hosted {
		r.planNextTick()
	} else {
		r.host = fresh
	}
}
