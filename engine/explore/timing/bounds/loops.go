package bounds

import (
	"time"

	"bttui/engine"
	"bttui/engine/replay"
)

// wrapping gives a step with one part the passes in which it only hands on to that.
type wrapping struct{ body engine.Stage }

func (w wrapping) survey(g *graph) nature       { return g.stages[w.body].nature }
func (w wrapping) spread(g *graph, s setting)   { g.enter(w.body, s) }
func (w wrapping) ends(v *view, _ setting) ends { return v.ends[w.body] }
func (w wrapping) plan(p *planner, goal Goal)   { p.pursue(w.body, goal) }

func (w wrapping) share(v *view, self engine.Stage, room time.Duration) {
	v.offer(w.body, entry{room: room, from: self})
}

func (w wrapping) hangsIn(v *view, _ setting) ([]engine.Stage, Fault) {
	return v.hanging(w.body), NoFault
}

// yield puts off until the next tick a result that its body has at once.
type yield struct {
	wrapping
	result engine.Status
}

// maySkip reports whether the body may be left RUNNING by a skip. Its parent then takes it for one that has run, and does not yield.
func (y yield) maySkip(g *graph) bool { return g.stages[y.body].outcomes.HasAny(engine.Skips) }

func (y yield) survey(g *graph) nature {
	n := g.stages[y.body].nature
	n.outcomes |= engine.Runs
	if g.yieldsWake {
		n.wakeUps = n.and(wakeUps{yields: 1})
	}
	if !y.maySkip(g) {
		n.atOnce &^= engine.OutcomesOf(y.result)
	}
	return n
}

func (y yield) ends(v *view, s setting) ends {
	e := v.ends[y.body]
	if !holds(e.atOnce, y.result) {
		return e
	}
	if v.certain || !y.maySkip(v.graph) {
		e.atOnce &^= engine.OutcomesOf(y.result)
	}
	// A few ticks of the burst may have been asked for by timers, and by the yield itself.
	const others = 4
	if v.yieldsWake && s.yieldsBefore+v.stages[y.body].yields+others < replay.MaxBurst {
		return e
	}
	after := e.with(y.result)
	if v.certain || !v.yieldsWake && !y.maySkip(v.graph) {
		after = v.between(after, 1, Forever)
	}
	if !v.certain || !v.yieldsWake {
		after = v.union(after, v.ticksLater(1, 1, s))
	}
	*e.after.of(y.result) = after
	return e
}

func (y yield) plan(p *planner, goal Goal) {
	if goal.Result == y.result && !p.has(p.ends[y.body].with(y.result), goal.After) {
		goal = p.soonest(y.body, y.result)
	}
	p.pursue(y.body, goal)
}

// roundsSpelledOut is how many rounds of an endless loop are worked out one by one. It is a power of two.
const roundsSpelledOut = 64

// loop is a body that starts again without end. Its part is the first rounds, followed by laterRounds.
type loop struct {
	wrapping
	rest laterRounds
}

func (l loop) plan(p *planner, goal Goal) {
	if goal.Result == engine.Running {
		l.rest.plan(p, goal)
	} else {
		p.pursue(l.body, goal)
	}
}

// laterRounds is the rounds of an endless loop that are not worked out one by one.
type laterRounds struct {
	wrapping
	again engine.Status
}

func (l laterRounds) survey(g *graph) nature {
	n := g.stages[l.body].nature
	again := engine.OutcomesOf(l.again)
	n.yieldsInLoop = n.yields > 0
	if n.yields > 0 && (n.timeless.HasAny(again) || n.strays) {
		n.yields = spinning
	}
	n.outcomes = n.outcomes&^again | engine.Runs
	n.atOnce &^= again
	n.timeless &^= again
	return n
}

func (l laterRounds) spread(g *graph, s setting) {
	s = s.after(l.survey(g).wakeUps)
	s.endless = true
	g.enter(l.body, s)
}

func (l laterRounds) ends(v *view, _ setting) ends {
	round := &v.ends[l.body]
	if v.certain {
		return ends{hangs: round.hangs || l.endlessRound(v) != Goal{}}
	}
	e := ends{hangs: round.hangs || round.can(l.again), atOnce: round.atOnce &^ engine.OutcomesOf(l.again)}
	for _, result := range results {
		if result != l.again && round.can(result) {
			v.add(&e, result, v.anyIn(round.with(result).least(), Forever))
		}
	}
	return e
}

// endlessRound returns a round that can be repeated for ever while the clock goes on, or the zero Goal.
func (l laterRounds) endlessRound(v *view) Goal {
	rounds := v.ends[l.body].with(l.again)
	if slow := v.between(rounds, 1, Forever); len(slow) > 0 {
		return Goal{Result: l.again, After: slow.least()}
	}
	if len(rounds) > 0 && !holds(v.stages[l.body].atOnce, l.again) {
		return Goal{Result: l.again}
	}
	return Goal{}
}

func (l laterRounds) hangsIn(v *view, _ setting) ([]engine.Stage, Fault) {
	if v.ends[l.body].can(l.again) {
		return v.hanging(l.body), Loops
	}
	return v.hanging(l.body), NoFault
}

func (l laterRounds) plan(p *planner, goal Goal) {
	switch {
	case goal.isRoute || goal.Result == engine.Running && p.ends[l.body].hangs:
		p.pursue(l.body, goal)
	case goal.Result == engine.Running:
		round := l.endlessRound(p.view)
		round.Result = l.again
		p.pursueUntil(l.body, round, Forever)
	default:
		p.pursue(l.body, p.soonest(l.body, goal.Result))
	}
}
