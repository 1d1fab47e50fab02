package bounds

import (
	"time"

	"bttui/engine"
)

// deadline halts its body after a time, and fails. Its timer fires before a tick of the same instant, so the body must
// end strictly before that.
type deadline struct {
	wrapping
	engine.Deadline
}

// isReliable reports whether every run has the whole limit, and no more. A deadline that outlives a run comes early in the
// next one or, if it has passed in between, never.
func (d deadline) isReliable(g *graph, s setting) bool {
	outlivesSkip := g.stages[d.body].outcomes.HasAny(engine.Skips) && s.startsMoreThan(1)
	outlivesHalt := d.SurvivesHalt && s.resumes
	return d.After != engine.UnknownSpan && !outlivesSkip && !outlivesHalt
}

// firesAfterSkip reports whether its timer may go on after a skip, and then find the body RUNNING although no run of it is.
func (d deadline) firesAfterSkip(g *graph) bool {
	body := &g.stages[d.body]
	return body.staysRunning && body.outcomes.HasAny(engine.Skips)
}

func (d deadline) mayFire(g *graph) bool { return g.stages[d.body].runs() || d.firesAfterSkip(g) }

func (d deadline) survey(g *graph) nature {
	n := g.stages[d.body].nature
	if !d.mayFire(g) {
		return n
	}
	g.disturbed = g.disturbed || d.firesAfterSkip(g)
	n.outcomes |= engine.Fails
	timer := g.timer(d.After)
	if d.SurvivesHalt || n.outcomes.HasAny(engine.Skips) {
		timer.inherits = timer.timers
		n.atOnce |= engine.Fails
		n.timeless |= engine.Fails
	}
	n.wakeUps = n.wakeUps.or(timer)
	return n
}

func (d deadline) spread(g *graph, s setting) { g.enter(d.body, s.halting()) }

func (d deadline) ends(v *view, s setting) ends {
	body := &v.ends[d.body]
	if !d.isReliable(v.graph, s) {
		return d.unreliableEnds(v, s)
	}
	e := ends{atOnce: body.atOnce}
	for _, result := range results {
		*e.after.of(result) = v.between(body.with(result), 0, d.After-1)
	}
	if body.latest() >= d.After {
		v.add(&e, engine.Failure, v.wokenAfter(d.After, s))
	}
	return e
}

func (d deadline) unreliableEnds(v *view, s setting) ends {
	if v.certain {
		return ends{}
	}
	e := v.ends[d.body]
	if !d.mayFire(v.graph) {
		return e
	}
	last := max(e.latest(), 0)
	if d.After != engine.UnknownSpan {
		last = min(last, v.wokenAfter(d.After, s).greatest())
	}
	v.add(&e, engine.Failure, v.anyIn(0, last))
	e.atOnce |= engine.Fails
	return e
}

func (d deadline) share(v *view, self engine.Stage, room time.Duration) {
	switch {
	case d.isReliable(v.graph, v.stages[self].setting):
		v.offer(d.body, entry{room: min(room, d.After-1), from: self})
	case !v.certain:
		v.offer(d.body, entry{room: room, from: self})
	}
}

func (d deadline) hangsIn(v *view, _ setting) ([]engine.Stage, Fault) {
	return v.hanging(d.body), Unreliable
}

func (d deadline) plan(p *planner, goal Goal) {
	isInTime := goal.After < d.After || d.After == engine.UnknownSpan
	if goal.Result == engine.Failure && (!isInTime || !p.admits(d.body, goal)) {
		goal = p.longest(d.body)
	}
	p.pursue(d.body, goal)
}
