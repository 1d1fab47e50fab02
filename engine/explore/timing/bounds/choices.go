package bounds

import (
	"slices"
	"time"

	"bttui/engine"
)

// This file has the steps that say less than all: what they allow is possible, and none of it is certain.

// either is one of some stages.
type either struct{ options []engine.Stage }

func (c either) survey(g *graph) (n nature) {
	for _, id := range c.options {
		n = n.or(g.stages[id].nature)
	}
	return n
}

func (c either) spread(g *graph, s setting) {
	for _, id := range c.options {
		g.enter(id, s)
	}
}

func (c either) ends(v *view, _ setting) (e ends) {
	if v.certain {
		return e
	}
	for _, id := range c.options {
		v.addLater(&e, instantly, &v.ends[id])
		e.atOnce |= v.ends[id].atOnce
	}
	return e
}

func (c either) share(v *view, self engine.Stage, room time.Duration) {
	if v.certain {
		return
	}
	for _, id := range c.options {
		v.offer(id, entry{room: room, from: self})
	}
}

func (c either) hangsIn(v *view, _ setting) ([]engine.Stage, Fault) {
	return v.hanging(c.options...), NoFault
}

// plan can only hope for an option, since the tree and not the plan will choose.
func (c either) plan(p *planner, goal Goal) {
	if goal.isRoute {
		p.pursue(p.nextOnRoute(), goal)
		return
	}
	if i := slices.IndexFunc(c.options, func(id engine.Stage) bool { return p.admits(id, goal) }); i >= 0 {
		p.pursue(c.options[i], goal)
	}
}

// later is one stage for so many starts, and from then on may be another.
type later struct {
	first, other engine.Stage
	starts       int64
}

func (l later) in(s setting) step {
	if s.startsMoreThan(l.starts) {
		return either{options: []engine.Stage{l.first, l.other}}
	}
	return wrapping{body: l.first}
}

func (l later) survey(g *graph) nature       { return l.in(setting{endless: true}).survey(g) }
func (l later) spread(g *graph, s setting)   { l.in(s).spread(g, s) }
func (l later) ends(v *view, s setting) ends { return l.in(s).ends(v, s) }
func (l later) plan(p *planner, goal Goal)   { l.in(p.stages[p.current].setting).plan(p, goal) }

func (l later) share(v *view, self engine.Stage, room time.Duration) {
	hasLaterRuns := v.stages[self].setting.startsMoreThan(l.starts)
	if hasLaterRuns && v.certain {
		return
	}
	v.offer(l.first, entry{room: room, from: self})
	if hasLaterRuns {
		v.offer(l.other, entry{room: room, from: self, hurdles: laterRunHurdles})
	}
}

func (l later) hangsIn(v *view, s setting) ([]engine.Stage, Fault) { return l.in(s).hangsIn(v, s) }

// leftOver is a node that a skip leaves RUNNING, with its memory as it was. Its next run may go on from there, and be shorter.
type leftOver struct{ wrapping }

func (l leftOver) survey(g *graph) nature {
	n := g.stages[l.body].nature
	n.atOnce = n.outcomes & anyResult
	n.timeless = n.atOnce
	n.staysRunning = true
	return n
}

func (l leftOver) ends(v *view, s setting) ends {
	e := v.ends[l.body]
	if v.certain || !s.startsMoreThan(1) || !e.can(engine.Skipped) {
		return e
	}
	for _, result := range results {
		if e.can(result) {
			*e.after.of(result) = v.anyIn(0, e.with(result).greatest())
			e.atOnce |= engine.OutcomesOf(result)
		}
	}
	return e
}

// unknown is a node of which nothing is known but what it can return.
type unknown struct {
	children []engine.Stage
	outcomes engine.Outcomes
	// attentive is set if it ticks or halts each running child on every tick.
	attentive bool
}

func (u unknown) survey(g *graph) nature {
	n := nature{outcomes: u.outcomes, atOnce: u.outcomes & anyResult, timeless: u.outcomes & anyResult}
	for _, id := range u.children {
		n.wakeUps = n.wakeUps.or(g.stages[id].wakeUps)
	}
	if g.yieldsWake && (n.yields > 0 || !u.attentive && len(u.children) > 0) {
		n.wakeUps = n.and(wakeUps{yields: spinning, yieldsInLoop: true, strays: true})
	}
	g.disturbed = g.disturbed || !u.attentive && (n.timers || n.strays)
	return n
}

func (u unknown) spread(g *graph, s setting) {
	all := u.survey(g).wakeUps
	s = s.after(all).beside(all, g.shifts(all))
	s.endless = true
	s.resumes = true
	s.neglected = s.neglected || !u.attentive
	s.strays = s.strays || !u.attentive // It may tick a child several times in one tick.
	for _, id := range u.children {
		g.enter(id, s)
	}
}

func (u unknown) ends(v *view, _ setting) (e ends) {
	if v.certain {
		return e
	}
	e.hangs = u.outcomes.HasAny(engine.Runs)
	e.atOnce = u.outcomes & anyResult
	after := instantly
	if e.hangs {
		after = v.anyIn(0, Forever)
	}
	for _, result := range results {
		if holds(u.outcomes, result) {
			v.add(&e, result, after)
		}
	}
	return e
}

func (u unknown) share(v *view, self engine.Stage, room time.Duration) {
	either{options: u.children}.share(v, self, room)
}

func (u unknown) hangsIn(v *view, _ setting) ([]engine.Stage, Fault) {
	return v.hanging(u.children...), Undeclared
}

func (u unknown) plan(p *planner, goal Goal) {
	for _, id := range u.children {
		switch {
		case goal.isRoute && id == p.nextOnRoute():
			p.pursue(id, goal)
		case goal.Result == engine.Running || goal.After > 0:
			p.pursueUntil(id, p.longest(id), Forever)
		case !goal.isRoute:
			p.pursue(id, p.soonest(id, goal.Result))
		}
	}
}

// nodeRun is one run of a node, from its start to its result.
type nodeRun struct {
	wrapping
	node engine.NodeID
}

func (n nodeRun) ends(v *view, s setting) ends {
	e := v.ends[n.body]
	if !s.neglected || v.certain || !v.stages[n.body].runs() {
		return e
	}
	e.hangs = true
	for _, result := range results {
		if e.can(result) {
			*e.after.of(result) = v.anyIn(e.with(result).least(), Forever)
		}
	}
	return e
}

// share lifts any limit from a neglected node, since a halt from above need not reach it.
func (n nodeRun) share(v *view, self engine.Stage, room time.Duration) {
	if v.stages[self].setting.neglected && !v.certain {
		room = Forever
		v.entries[self].room = Forever
	}
	n.wrapping.share(v, self, room)
}

func (n nodeRun) plan(p *planner, goal Goal) { p.order(n.node, goal) }
