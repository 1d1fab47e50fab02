package bounds

import (
	"time"

	"bttui/engine"
)

// This file has the steps that have no parts.

// whole gives such a step the passes that concern only parts.
type whole struct{}

func (whole) spread(*graph, setting)                   {}
func (whole) share(*view, engine.Stage, time.Duration) {}
func (whole) plan(*planner, Goal)                      {}

func (whole) hangsIn(*view, setting) ([]engine.Stage, Fault) { return nil, NeverEnds }

// wait ends in any tick of a range, with any of some results. It does not wake the host.
type wait struct {
	whole
	// outcomes holds RUNNING if it may never end.
	outcomes engine.Outcomes
	// shortest and longest have no factor. The time of longest may be Forever.
	shortest, longest engine.Wait
}

func (w wait) mayEndAtOnce() bool { return w.shortest == engine.Wait{} }

func (w wait) survey(*graph) nature {
	n := nature{outcomes: w.outcomes}
	if w.longest != (engine.Wait{}) {
		n.outcomes |= engine.Runs
	}
	if w.mayEndAtOnce() {
		n.atOnce = w.outcomes & anyResult
		n.timeless = n.atOnce
	}
	return n
}

func (w wait) ends(v *view, s setting) ends {
	e := ends{hangs: w.outcomes.HasAny(engine.Runs)}
	after := w.times(v, s)
	for _, result := range results {
		if holds(w.outcomes, result) {
			*e.after.of(result) = after
		}
	}
	if w.mayEndAtOnce() {
		e.atOnce = w.outcomes & anyResult
	}
	return e
}

func (w wait) times(v *view, s setting) times {
	if w.longest.Time == 0 {
		return v.ticksLater(w.shortest.Ticks, w.longest.Ticks, s)
	}
	first, last := v.firstTickFrom(w.shortest.Time, s), v.firstTickFrom(w.longest.Time, s)
	switch {
	case !v.certain || !s.offBeat && first.to != Forever:
		return times{{from: first.from, to: last.to, dense: s.offBeat}}
	case w.mayEndAtOnce():
		return instantly
	}
	return nil
}

// sleep succeeds after a time above 0, or an unknown one, and asks for a wake-up then.
type sleep struct {
	whole
	span time.Duration
}

func (z sleep) survey(g *graph) nature {
	n := nature{outcomes: engine.Succeeds | engine.Runs, wakeUps: g.timer(z.span)}
	if z.span == engine.UnknownSpan {
		n.atOnce = engine.Succeeds
		n.timeless = engine.Succeeds
	}
	return n
}

func (z sleep) ends(v *view, s setting) (e ends) {
	switch {
	case z.span != engine.UnknownSpan:
		v.add(&e, engine.Success, v.wokenAfter(z.span, s))
	case !v.certain:
		v.add(&e, engine.Success, v.anyIn(0, Forever))
		e.atOnce = engine.Succeeds
	}
	return e
}

// wokenAfter returns when the tick comes that follows a timer's wake-up.
func (v *view) wokenAfter(span time.Duration, s setting) times {
	switch {
	case v.timersWake:
		return only(span)
	case v.certain && s.offBeat:
		return nil
	}
	return times{v.firstTickFrom(span, s)}
}
