package bounds

import (
	"slices"
	"time"

	"bttui/engine"
)

// elapse fails at once until a time after its very first start, and from then on succeeds at once. As the guard of a watch
// it is a time limit, though it sets no deadline and halts nothing itself.
type elapse struct {
	whole
	span time.Duration
}

func (elapse) survey(g *graph) nature { return wait{outcomes: engine.Finishes}.survey(g) }

func (elapse) ends(v *view, s setting) ends {
	switch {
	case !s.startsMoreThan(1):
		return wait{outcomes: engine.Fails}.ends(v, s)
	case v.certain:
		return ends{}
	}
	return wait{outcomes: engine.Finishes}.ends(v, s)
}

// lasting is what is left to a stage in all the runs that start some time after its first one.
type lasting struct {
	after time.Duration
	// outcomes is 0 if no such time is known.
	outcomes engine.Outcomes
}

// lastingOf follows a stage to what it begins with, in search of an elapse.
func (g *graph) lastingOf(id engine.Stage) lasting {
	switch s := g.stages[id].step.(type) {
	case elapse:
		return lasting{after: s.span, outcomes: engine.Succeeds}
	case nodeRun:
		return g.lastingOf(s.body)
	case chain:
		first := g.lastingOf(s.first)
		whole := lasting{after: first.after, outcomes: first.outcomes & engine.Runs}
		for _, next := range s.branches(first.outcomes) {
			whole.outcomes |= g.stages[next].outcomes
		}
		return whole
	}
	return lasting{}
}

// cutOff returns the latest time of the tick in which the guard is bound to end the watch, or Forever.
func (w watch) cutOff(v *view, s setting) time.Duration {
	guard := v.lastingOf(w.again)
	runs := func(id engine.Stage) bool { return v.stages[id].runs() }
	if guard.outcomes == 0 || w.again != w.first || runs(w.first) || slices.ContainsFunc(w.branches(guard.outcomes), runs) {
		return Forever
	}
	s.offBeat = s.offBeat || v.shifts(w.survey(v.graph).wakeUps)
	return v.firstTickFrom(guard.after, s).to
}
