package bounds

import (
	"slices"
	"time"

	"bttui/engine"
)

// watch is a chain whose first stage, the guard, starts again on every tick while a branch runs. At least one branch can run.
type watch struct {
	chain
	again        engine.Stage
	whileRunning engine.Interruption
}

// allBranches returns the stages that any run of the guard can lead to.
func (w watch) allBranches(g *graph) []engine.Stage {
	return w.branches(g.stages[w.first].outcomes | g.stages[w.again].outcomes)
}

// runningBranches returns those of them that can run.
func (w watch) runningBranches(g *graph) []engine.Stage {
	return slices.DeleteFunc(w.allBranches(g), func(id engine.Stage) bool { return !g.stages[id].runs() })
}

// canStall reports whether the guard can keep a branch from its result for ever, without ending the whole.
func (w watch) canStall(g *graph) bool {
	return len(w.runningBranches(g)) > 1 || g.stages[w.again].runs() && w.whileRunning != engine.TicksBeside
}

// stalls is canStall for a view that has the guard's ends. A guard that runs starts no branch over if it then always ends the whole.
func (w watch) stalls(v *view) bool {
	running, again := w.runningBranches(v.graph), &v.stages[w.again]
	mayRunInNoTime := again.yields > 0 || again.strays || again.setting.strays
	if len(running) > 1 || w.whileRunning != engine.HaltsRest || mayRunInNoTime {
		return w.canStall(v.graph)
	}
	return slices.ContainsFunc(results[:], func(result engine.Status) bool {
		return slices.Contains(running, *w.next.of(result)) && v.ends[w.again].with(result).greatest() > 0
	})
}

func (w watch) survey(g *graph) nature {
	again := &g.stages[w.again].nature
	n := w.chain.survey(g)
	later := chain{first: w.again, next: w.next}.survey(g)
	n.outcomes |= later.outcomes
	if n.timeless != 0 || n.yields > 0 || n.strays {
		n.timeless = n.outcomes & anyResult
	}
	n.wakeUps = n.wakeUps.or(later.wakeUps)
	if again.yields > 0 || n.yields > 0 && w.canStall(g) {
		n.yieldsInLoop = true
		if again.yields > 0 || len(w.runningBranches(g)) > 1 {
			n.yields = spinning
		}
	}
	n.strays = n.strays || again.yields > 0 && w.whileRunning == engine.TicksBeside
	return n
}

func (w watch) spread(g *graph, s setting) {
	guard := g.stages[w.first].wakeUps.or(g.stages[w.again].wakeUps)
	var branches wakeUps
	for _, id := range w.allBranches(g) {
		branches = branches.or(g.stages[id].wakeUps)
	}
	if w.maySpin(g, guard, branches) {
		branches.yields = spinning
	}
	ofAgain := s.after(guard).after(branches)
	ofAgain.endless = true
	ofAgain.exposed = true
	ofBranch := s.after(guard)
	ofBranch.endless = s.endless || w.canStall(g)
	if ofBranch.endless || branches.yields == spinning { // A branch can then follow its own earlier run.
		ofBranch = ofBranch.after(branches)
	}
	if w.whileRunning != engine.HaltsRest {
		shifts := g.shifts(guard.or(branches))
		ofAgain = ofAgain.beside(branches, shifts)
		ofAgain.resumes = s.halting().resumes
		ofBranch = ofBranch.beside(guard, shifts)
		ofBranch.neglected = s.neglected || w.whileRunning == engine.PausesRest && g.stages[w.again].runs()
	}
	g.enter(w.first, s)
	g.enter(w.again, ofAgain)
	for _, id := range w.allBranches(g) {
		g.enter(id, ofBranch.halting())
	}
}

// maySpin reports whether the guard and the branches could keep asking for ticks in turn, each starting the other over.
func (w watch) maySpin(g *graph, guard, branches wakeUps) bool {
	branchAsks := branches.yields > 0 || branches.strays
	return guard.yields > 0 && (branchAsks || guard.strays) || branchAsks && len(w.runningBranches(g)) > 1
}

// beside returns the setting of a stage that runs at the same time as others. shifts says whether any of them all, this one
// included, can move the beat, after which no other's timer need be on it.
func (s setting) beside(others wakeUps, shifts bool) setting {
	s.exposed = true
	s.offBeat = s.offBeat || others.timers && shifts
	s.strays = s.strays || others.strays || others.yields > 0
	return s
}

// keepsUp reports whether the branch after a result can get more than its first tick.
func (w watch) keepsUp(v *view, result engine.Status) bool {
	again := &v.ends[w.again]
	if v.certain {
		return holds(again.atOnce, result)
	}
	return w.whileRunning != engine.HaltsRest || slices.Contains(w.branches(again.atOnce), *w.next.of(result))
}

// reachable returns how the branch after a result can end, given what the guard does on later ticks.
func (w watch) reachable(v *view, result engine.Status) *ends {
	branch := &v.ends[*w.next.of(result)]
	if w.keepsUp(v, result) {
		return branch
	}
	cut := &ends{atOnce: branch.atOnce}
	for _, end := range results {
		if holds(branch.atOnce, end) {
			v.add(cut, end, instantly)
		}
	}
	return cut
}

func (w watch) ends(v *view, s setting) ends {
	e := w.endsWithoutCutOff(v)
	if last := w.cutOff(v, s); last != Forever {
		e.hangs = false
		for _, result := range results {
			*e.after.of(result) = v.between(e.with(result), 0, last)
		}
	}
	return e
}

func (w watch) endsWithoutCutOff(v *view) ends {
	guard := &v.ends[w.first]
	e := ends{hangs: guard.hangs}
	for _, result := range results {
		if !guard.can(result) {
			continue
		}
		branch := w.reachable(v, result)
		v.addLater(&e, guard.with(result), branch)
		if holds(guard.atOnce, result) {
			e.atOnce |= branch.atOnce
		}
		if !v.stages[*w.next.of(result)].runs() {
			continue
		}
		if !v.certain && w.stalls(v) {
			w.addStalls(v, &e, guard.with(result).least())
			continue
		}
		e.hangs = e.hangs || !v.certain && w.whileRunning == engine.HaltsRest && v.ends[w.again].hangs
		for _, end := range results {
			for _, exit := range w.exits(v, result, end) {
				halts := v.sum(guard.with(result), v.laterTicks(*w.next.of(result)))
				v.add(&e, end, v.sum(halts, w.exitTimes(v, exit)))
			}
		}
	}
	return e
}

// exits returns the results of a later run of the guard that halt the branch after another, and lead at once to an end.
func (w watch) exits(v *view, first, end engine.Status) (found []engine.Status) {
	again := &v.ends[w.again]
	for _, result := range results {
		next := *w.next.of(result)
		isCertain := w.keepsUp(v, first) && (w.whileRunning == engine.HaltsRest || holds(again.atOnce, result))
		if again.can(result) && (isCertain || !v.certain) && next != *w.next.of(first) && holds(v.ends[next].atOnce, end) {
			found = append(found, result)
		}
	}
	return found
}

// exitTimes returns how long a later run of the guard can take to a result, from the tick in which it halts the branch.
func (w watch) exitTimes(v *view, exit engine.Status) times {
	if w.whileRunning == engine.HaltsRest {
		return v.ends[w.again].with(exit)
	}
	return instantly
}

// addStalls adds all that can come of a branch that starts from a time on, and is halted or held up any number of times.
func (w watch) addStalls(v *view, e *ends, from time.Duration) {
	again := &v.ends[w.again]
	e.hangs = true
	for _, result := range results {
		branch, starts := w.reachable(v, result), plus(from, w.exitTimes(v, result).least())
		for _, end := range results {
			if again.can(result) && branch.can(end) {
				v.add(e, end, v.anyIn(plus(starts, branch.with(end).least()), Forever))
			}
		}
	}
}

// laterTicks returns when a stage can get a tick after its first.
func (v *view) laterTicks(id engine.Stage) times {
	at, e := &v.stages[id], &v.ends[id]
	var ticks times
	onBeat := !at.setting.offBeat && !v.shifts(at.wakeUps)
	if onBeat && e.latest() >= v.period {
		ticks = times{{from: v.period, to: e.latest()}}
	}
	switch {
	case v.certain:
		for _, result := range results {
			ticks = v.union(ticks, v.between(e.with(result), 1, Forever))
		}
	case !onBeat:
		ticks = v.anyIn(0, max(e.latest(), 0))
	case at.setting.strays || at.yields > 0 || at.strays:
		ticks = v.union(ticks, instantly)
	}
	return ticks
}

func (w watch) share(v *view, self engine.Stage, room time.Duration) {
	guard := &v.ends[w.first]
	room = min(room, w.cutOff(v, v.stages[self].setting))
	v.offer(w.first, entry{room: room, from: self})
	for _, result := range results {
		if !guard.can(result) {
			continue
		}
		way := entry{room: less(room, guard.with(result).least()), from: self, after: result}
		w.offerBranch(v, result, way)
		if v.certain || !v.stages[*w.next.of(result)].runs() {
			continue
		}
		way.hurdles = laterRunHurdles
		v.offer(w.again, way)
		for _, later := range results {
			if v.ends[w.again].can(later) {
				way.after = later
				w.offerBranch(v, later, way)
			}
		}
	}
}

func (w watch) offerBranch(v *view, result engine.Status, way entry) {
	branch := *w.next.of(result)
	switch {
	case !v.stages[branch].runs() || w.keepsUp(v, result):
		v.offer(branch, way)
	case !v.certain:
		way.room = min(way.room, 0)
		v.offer(branch, way)
	}
}

func (w watch) hangsIn(v *view, _ setting) ([]engine.Stage, Fault) {
	parts := v.hanging(w.first)
	for _, result := range results {
		if (v.ends[w.first].can(result) || v.ends[w.again].can(result)) && w.keepsUp(v, result) {
			parts = append(parts, v.hanging(*w.next.of(result))...)
		}
	}
	if w.stalls(v) {
		return append(parts, v.hanging(w.again)...), Restarts
	}
	if w.whileRunning == engine.HaltsRest {
		parts = append(parts, v.hanging(w.again)...)
	}
	return parts, NoFault
}

func (w watch) plan(p *planner, goal Goal) {
	if goal.isRoute && p.way().after != engine.Idle && p.nextOnRoute() == w.again {
		passes := p.soonest(w.first, p.way().after)
		p.pursue(w.first, passes)
		p.pursue(*w.next.of(passes.Result), p.longest(*w.next.of(passes.Result)))
		p.pursue(w.again, goal)
		return
	}
	first, rest, found := w.divide(p, goal)
	if !found {
		w.planExit(p, goal)
		return
	}
	p.pursue(w.first, first)
	if rest != (Goal{}) {
		p.pursueUntil(w.again, p.soonest(w.again, first.Result), Forever)
		p.pursue(*w.next.of(first.Result), rest)
	}
}

// divide is as for a chain, but reports false if the goal takes an exit or a stall.
func (w watch) divide(p *planner, goal Goal) (first, rest Goal, found bool) {
	guard := &p.ends[w.first]
	if goal.isRoute || goal.atOnce || goal.Result == engine.Running && guard.hangs {
		first, rest = w.chain.divide(p, goal)
		return first, rest, true
	}
	for _, result := range results {
		branch := w.reachable(p.view, result)
		if goal.Result == engine.Running {
			if guard.can(result) && branch.hangs {
				return p.soonest(w.first, result), goal, true
			}
			continue
		}
		if spent, found := p.split(goal.After, guard.with(result), branch.with(goal.Result)); found {
			rest = Goal{Result: goal.Result, After: goal.After - spent, atOnce: !w.keepsUp(p.view, result)}
			return Goal{Result: result, After: spent}, rest, true
		}
	}
	return Goal{}, Goal{}, false
}

// planExit keeps a branch running until the guard ends the whole or, for a goal that no exit reaches, stalls it.
func (w watch) planExit(p *planner, goal Goal) {
	guard := &p.ends[w.first]
	for _, result := range results {
		branch := *w.next.of(result)
		if !guard.can(result) || !p.stages[branch].runs() {
			continue
		}
		if goal.Result == engine.Running {
			p.pursueUntil(w.first, p.slowest(w.first, result), Forever)
			p.pursueUntil(branch, p.longest(branch), Forever)
			return
		}
		if slices.ContainsFunc(w.exits(p.view, result, goal.Result), func(exit engine.Status) bool { return w.takeExit(p, result, exit, goal) }) {
			return
		}
	}
}

// takeExit plans a run in which the guard first has one result, and later another. It reports false if that cannot meet the goal.
func (w watch) takeExit(p *planner, result, exit engine.Status, goal Goal) bool {
	guard, branch := p.ends[w.first].with(result), *w.next.of(result)
	ticks := p.laterTicks(branch)
	halted, found := p.split(goal.After, p.sum(guard, ticks), w.exitTimes(p.view, exit))
	if !found {
		return false
	}
	spent, found := p.split(halted, guard, ticks)
	if !found {
		return false
	}
	last := p.soonest(w.again, exit)
	if halted < goal.After {
		last = Goal{Result: exit, After: goal.After - halted}
	}
	p.pursue(w.first, Goal{Result: result, After: spent})
	p.pursueUntil(w.again, p.soonest(w.again, result), halted)
	p.pursue(w.again, last)
	p.pursue(branch, p.tickedAt(branch, halted-spent))
	p.pursue(*w.next.of(exit), Goal{Result: goal.Result, atOnce: true})
	return true
}
