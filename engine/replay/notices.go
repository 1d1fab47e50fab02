package replay

import (
	"slices"

	"bttui/engine"
	"bttui/engine/inspect"
)

// The functions in this file point out results that might mislead: those that hang on when the ticks happened to
// fall, or on what bttui had to assume.

// alreadyReported is the due time of an unseen timer that needs no further notice until the next tick.
const alreadyReported = engine.MaxTime

// noticeNearMiss looks at the halt of a leaf that was ready, or nearly so.
func noticeNearMiss(r *Run, halt *engine.Event) {
	if halt.Due == 0 || !r.machine.IsEndpoint(halt.Node) || r.unit.inInput {
		return
	}
	switch short := halt.Due.Sub(halt.Time); {
	case short < 0 || short == 0 && halt.Time > r.state.lastTick.Time:
		if r.state.unseenTimer.Node == halt.Node {
			r.state.unseenTimer.Due = alreadyReported
		}
		r.record(halt.Node, HaltedWhenReady{Ready: halt.Due})
	case short > 0 && short < r.state.host.Period:
		r.record(halt.Node, NearMiss{Ready: halt.Due})
	}
}

// noticeClockJump says when the clock has been moved well past a moment at which a tick would have mattered.
func noticeClockJump(r *Run) {
	passed := r.state.unseenTimer
	now := r.machine.Now()
	if passed.Node == 0 || passed.Due >= now || now.Sub(r.state.lastTick.Time) <= r.state.host.Period {
		return
	}
	r.state.unseenTimer.Due = alreadyReported
	r.record(passed.Node, ClockJumped{Due: passed.Due, Mocked: r.machine.Mock(passed.Node) != nil})
}

// noticeLoopKeepers says which leaves keep a loop from yielding, if bttui's stand-ins or the user's mocks do.
func noticeLoopKeepers(r *Run, loop engine.NodeID) {
	if keepers := LoopKeepers(r.machine, loop); len(keepers.StandIns)+len(keepers.Mocked) > 0 {
		r.record(loop, keepers)
	}
}

// LoopKeepers returns the stand-ins and the mocked leaves below a loop that finished in the latest tick.
func LoopKeepers(m *engine.Machine, loop engine.NodeID) KeptGoing {
	var keepers KeptGoing
	for id := loop + 1; id <= m.Tree().Spec(loop).Last; id++ {
		outcome := m.OutcomeIn(id, m.Ticks())
		switch {
		case outcome != engine.Did(engine.Success) && outcome != engine.Did(engine.Failure):
		case inspect.IsStandIn(m, id):
			keepers.StandIns = append(keepers.StandIns, id)
		case m.Mock(id) != nil:
			keepers.Mocked = append(keepers.Mocked, id)
		}
	}
	return keepers
}

// mostTypesCompared bounds the cost of listing each type only once.
const mostTypesCompared = 30

// noticeUncertainty says which guesses and stand-ins had a part in the root's result.
func noticeUncertainty(r *Run) {
	notice := RestsOn{Result: r.state.host.Result}
	var first engine.NodeID
	for _, id := range r.history.uncertain {
		spec := r.Tree().Spec(id)
		isGuess := spec.Kind.Origin == engine.Guess && r.machine.Mock(id) == nil
		if !isGuess && !inspect.IsStandIn(r.machine, id) || !tookPart(r, id) {
			continue
		}
		types := &notice.StandIns
		if isGuess {
			types = &notice.Guesses
		}
		if !slices.Contains((*types)[:min(len(*types), mostTypesCompared)], spec.Type) {
			*types = append(*types, spec.Type)
		}
		if first == 0 {
			first = id
		}
	}
	if first != 0 {
		r.record(first, notice)
	}
}

// tookPart reports whether a node may have done more than be skipped since the root started.
func tookPart(r *Run, id engine.NodeID) bool {
	last := r.machine.LastActive(id)
	for tick := r.state.lastTick.RootStarted; tick <= last; tick++ {
		forgotten := last-tick >= engine.HistoryLength
		outcome := r.machine.OutcomeIn(id, tick)
		if forgotten || outcome != engine.Unticked && outcome != engine.Did(engine.Skipped) {
			return true
		}
	}
	return false
}
