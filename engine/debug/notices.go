package debug

import (
	"fmt"
	"slices"

	"bttui/engine"
	"bttui/engine/prose"
)

// noticeState is what a run remembers in order never to mislead.
type noticeState struct {
	firstTick uint32 // of the root's present run
	tickedAt  engine.Time
	unticked  engine.Event // the first moment that has passed since then
	waker     engine.NodeID

	// Numbers of log entries: where the latest tick began, and the latest unit that logged anything.
	tickLogged             int
	episodeFrom, episodeTo int
	episodeEnd             Moment
}

func (r *Run) notify(node engine.NodeID, text string) {
	r.record(Entry{What: Notice, Event: engine.Event{Node: node}, Text: text})
}

func (r *Run) noteEpisode(from int) {
	if r.episodeEnd.Tick == r.machine.Ticks() && r.episodeEnd.Point != afterTick || r.open != nil {
		from = r.tickLogged
	}
	r.episodeFrom, r.episodeTo, r.episodeEnd = from, r.log.total, r.Moment()
}

// checkTiming looks for a result that hangs on when the ticks happened to fall.
func (r *Run) checkTiming(event *engine.Event) {
	switch {
	case event.Kind == engine.TimerFired && r.unticked.Node == 0:
		r.unticked = *event
	case event.Kind == engine.WasHalted:
		r.checkNearMiss(event)
	}
}

func (r *Run) checkNearMiss(halt *engine.Event) {
	if halt.Due == 0 || !r.built.Spec(halt.Node).IsLeaf() || r.userActs {
		return
	}
	switch short := halt.Due.Sub(halt.Time); {
	case short < 0 || short == 0 && halt.Time > r.tickedAt:
		if r.unticked.Node == halt.Node {
			r.unticked.Time = engine.MaxTime
		}
		r.notify(halt.Node, fmt.Sprintf("%s was ready at %s, but nothing ticked it before it was halted.", r.label(halt.Node), halt.Due))
	case short > 0 && short < r.period:
		r.notify(halt.Node, fmt.Sprintf("%s missed by %s, less than one period: it would have been ready at %s.", r.label(halt.Node), engine.Span(short), halt.Due))
	}
}

// noteJump says when the clock has been moved well past a moment at which a tick would have mattered.
func (r *Run) noteJump() {
	passed, now := r.unticked, r.machine.Now()
	if passed.Node == 0 || passed.Time >= now || now.Sub(r.tickedAt) <= r.period {
		return
	}
	r.unticked = engine.Event{Node: passed.Node, Time: engine.MaxTime} // once is enough until the next tick
	what := "'s time was up"
	if r.machine.Mock(passed.Node) != nil {
		what = " was ready"
	}
	r.notify(passed.Node, fmt.Sprintf("%s%s at %s, but nothing ticked it: the clock jumped on to %s.", r.label(passed.Node), what, passed.Time, now))
}

// IsStandIn reports whether a leaf runs on bttui's assumption, for want of a mock from the user.
func (r *Run) IsStandIn(id engine.NodeID) bool {
	mock := r.machine.Mock(id)
	return r.built.Spec(id).Kind.Origin == engine.StandIn && (mock == nil || mock.Rank == engine.Usual)
}

// noteResult says which guesses and stand-ins had a part in the root's result.
func (r *Run) noteResult() {
	const named = 3
	var guesses, standIns []string
	first := engine.NodeID(0)
	for _, id := range r.uncertain {
		list := &standIns
		if r.built.Spec(id).Kind.Origin == engine.Guess {
			list = &guesses
		} else if !r.IsStandIn(id) {
			continue
		}
		if r.machine.LastActive(id) < r.firstTick || r.onlySkipped(id) {
			continue
		}
		if name := r.built.Spec(id).Type; !slices.Contains((*list)[:min(len(*list), named*10)], name) {
			*list = append(*list, name)
		}
		if first == 0 {
			first = id
		}
	}
	var parts []string
	if len(guesses) > 0 {
		parts = append(parts, "guesses about "+prose.List(guesses, named))
	}
	if len(standIns) > 0 {
		parts = append(parts, "stand-ins for "+prose.List(standIns, named))
	}
	if len(parts) > 0 {
		r.notify(first, fmt.Sprintf("This %s rests on %s.", r.result, prose.List(parts, 2)))
	}
}

// onlySkipped reports whether a node is known to have done nothing but be skipped since the root started.
func (r *Run) onlySkipped(id engine.NodeID) bool {
	last := r.machine.LastActive(id)
	for tick := r.firstTick; tick <= last; tick++ {
		if outcome := r.machine.OutcomeIn(id, tick); last-tick >= engine.HistoryLength || outcome != engine.Unticked && outcome != engine.Did(engine.Skipped) {
			return false
		}
	}
	return true
}
