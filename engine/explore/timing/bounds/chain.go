package bounds

import (
	"slices"
	"time"

	"bttui/engine"
)

// chain is a stage, and the one that follows each of its results.
type chain struct {
	first engine.Stage
	next  byResult[engine.Stage]
}

// branches returns the stages that can follow some outcomes, each once.
func (c chain) branches(outcomes engine.Outcomes) []engine.Stage {
	found := make([]engine.Stage, 0, len(results))
	for _, result := range results {
		if next := *c.next.of(result); holds(outcomes, result) && !slices.Contains(found, next) {
			found = append(found, next)
		}
	}
	return found
}

func (c chain) survey(g *graph) nature {
	first := &g.stages[c.first].nature
	n := nature{outcomes: first.outcomes & engine.Runs, staysRunning: first.staysRunning}
	for _, result := range results {
		if !holds(first.outcomes, result) {
			continue
		}
		next := g.stages[*c.next.of(result)].nature
		if !holds(first.atOnce, result) {
			next.atOnce = 0
		}
		if !holds(first.timeless, result) && !first.strays {
			next.timeless = 0
		}
		n = n.or(next)
	}
	if first.strays { // A stray tick can stand for one that would have come a period later.
		n.timeless = n.outcomes & anyResult
	}
	n.wakeUps = n.and(first.wakeUps)
	return n
}

func (c chain) spread(g *graph, s setting) {
	first := &g.stages[c.first].nature
	g.enter(c.first, s)
	for _, next := range c.branches(first.outcomes) {
		g.enter(next, s.after(first.wakeUps))
	}
}

func (c chain) ends(v *view, _ setting) ends {
	first := &v.ends[c.first]
	e := ends{hangs: first.hangs}
	for _, result := range results {
		if !first.can(result) {
			continue
		}
		next := &v.ends[*c.next.of(result)]
		v.addLater(&e, first.with(result), next)
		if holds(first.atOnce, result) {
			e.atOnce |= next.atOnce
		}
	}
	return e
}

func (c chain) share(v *view, self engine.Stage, room time.Duration) {
	first := &v.ends[c.first]
	v.offer(c.first, entry{room: room, from: self})
	for _, result := range results {
		if first.can(result) {
			v.offer(*c.next.of(result), entry{room: less(room, first.with(result).least()), from: self, after: result})
		}
	}
}

func (c chain) hangsIn(v *view, _ setting) ([]engine.Stage, Fault) {
	parts := v.hanging(c.first)
	for _, result := range results {
		if v.ends[c.first].can(result) {
			parts = append(parts, v.hanging(*c.next.of(result))...)
		}
	}
	return parts, NoFault
}

func (c chain) plan(p *planner, goal Goal) {
	first, rest := c.divide(p, goal)
	p.pursue(c.first, first)
	if rest != (Goal{}) {
		p.pursue(*c.next.of(first.Result), rest)
	}
}

// divide returns the goals of the first stage and of the one after it. The second is zero if the first stage is enough.
func (c chain) divide(p *planner, goal Goal) (first, rest Goal) {
	head := &p.ends[c.first]
	switch {
	case goal.isRoute && p.way().after == engine.Idle:
		return goal, Goal{}
	case goal.isRoute:
		return p.soonest(c.first, p.way().after), goal
	case goal.Result == engine.Running && head.hangs:
		return goal, Goal{}
	}
	for _, result := range results {
		tail := &p.ends[*c.next.of(result)]
		switch {
		case !head.can(result):
		case goal.Result == engine.Running:
			if tail.hangs {
				return p.soonest(c.first, result), goal
			}
		case goal.atOnce:
			if holds(head.atOnce, result) && holds(tail.atOnce, goal.Result) {
				return Goal{Result: result, atOnce: true}, goal
			}
		default:
			if spent, found := p.split(goal.After, head.with(result), tail.with(goal.Result)); found {
				return Goal{Result: result, After: spent}, Goal{Result: goal.Result, After: goal.After - spent}
			}
		}
	}
	return p.longest(c.first), Goal{}
}
