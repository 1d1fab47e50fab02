package bounds

import (
	"cmp"
	"slices"
	"time"

	"bttui/engine"
)

// together is stages that run side by side until they reach a quorum. None of them can be skipped.
type together struct {
	members []engine.Stage
	engine.Quorum
}

func (t together) survey(g *graph) nature {
	var n nature
	var yielders int
	for _, id := range t.members {
		member := &g.stages[id].nature
		both := n.and(member.wakeUps)
		n = n.or(*member)
		n.wakeUps = both
		if member.yields > 0 {
			yielders++
		}
	}
	if yielders > 1 && n.yieldsInLoop { // Each can give the other the tick in which it yields again.
		n.yields = spinning
	}
	n.strays = n.strays || n.yields > 0
	if n.strays {
		n.timeless = n.outcomes & anyResult
	}
	return n
}

func (t together) spread(g *graph, s setting) {
	all := t.survey(g).wakeUps
	// later[i] is the wake-ups of the members from i on.
	later := make([]wakeUps, len(t.members)+1)
	for i, id := range slices.Backward(t.members) {
		later[i] = later[i+1].or(g.stages[id].wakeUps)
	}
	if !t.AwaitsAll {
		s = s.halting()
		s.raced = true
	}
	s = s.after(wakeUps{yields: all.yields})
	var earlier wakeUps
	for i, id := range t.members {
		g.enter(id, s.beside(earlier.or(later[i+1]), g.shifts(all)))
		earlier = earlier.or(g.stages[id].wakeUps)
	}
}

func (t together) ends(v *view, _ setting) (e ends) {
	for _, result := range [...]engine.Status{engine.Success, engine.Failure} {
		vote := t.vote(v, result)
		*e.after.of(result) = vote.times()
		if e.can(result) && vote.isWon(vote.count(vote.inFirstTick)) {
			e.atOnce |= engine.OutcomesOf(result)
		}
	}
	isStuck := func(id engine.Stage) bool { return v.certain && v.ends[id].latest() < 0 }
	canStayOpen := t.AwaitsAll || t.decider(t.finishers(v), 0) == nil
	e.hangs = canStayOpen && len(v.hanging(t.members...)) > 0 && !slices.ContainsFunc(t.members, isStuck)
	return e
}

// finisher is a member that cannot run for ever.
type finisher struct {
	index   int
	latest  time.Duration
	results engine.Outcomes
}

// finishers returns them in the order in which they must have finished.
func (t together) finishers(v *view) (found []finisher) {
	for i, id := range t.members {
		member := &v.ends[id]
		next := finisher{index: i, latest: member.latest()}
		for _, result := range results {
			if member.can(result) {
				next.results |= engine.OutcomesOf(result)
			}
		}
		if !member.hangs && next.results != 0 {
			found = append(found, next)
		}
	}
	slices.SortStableFunc(found, func(a, b finisher) int { return cmp.Compare(a.latest, b.latest) })
	return found
}

// decider returns the first finisher by which the result must be decided, or nil. It does not count one earlier finisher that
// has the results spared, unless those are none.
func (t together) decider(finishers []finisher, spared engine.Outcomes) *finisher {
	var counts [engine.Finishes + 1]int
	counts[spared]--
	for i := range finishers {
		counts[finishers[i].results]++
		all := counts[engine.Succeeds] + counts[engine.Fails] + counts[engine.Finishes]
		if counts[engine.Succeeds] >= t.Successes || counts[engine.Fails] >= t.Failures || all >= t.Successes+t.Failures-1 {
			return &finishers[i]
		}
	}
	return nil
}

// deciders returns for each member the other one by which the result must be decided, or nil.
func (t together) deciders(finishers []finisher) []*finisher {
	deciders := make([]*finisher, len(t.members))
	if t.AwaitsAll {
		return deciders
	}
	first := t.decider(finishers, 0)
	for i := range deciders {
		deciders[i] = first
	}
	var without [engine.Finishes + 1]*finisher
	for _, spared := range [...]engine.Outcomes{engine.Succeeds, engine.Fails, engine.Finishes} {
		without[spared] = t.decider(finishers, spared)
	}
	for i := range finishers {
		deciders[finishers[i].index] = without[finishers[i].results]
		if &finishers[i] == first {
			break
		}
	}
	return deciders
}

func (t together) share(v *view, self engine.Stage, room time.Duration) {
	if v.certain && slices.ContainsFunc(t.members, func(id engine.Stage) bool { return v.ends[id].latest() < 0 }) {
		return
	}
	// With one tick at each instant, members that end at the same time do so in their order.
	at := &v.stages[self]
	tiesGoByOrder := t.StopsAtOnce && !at.strays && !at.setting.strays
	for i, decider := range t.deciders(t.finishers(v)) {
		way := entry{room: room, from: self}
		if decider != nil {
			losesTie := tiesGoByOrder && i > decider.index || !tiesGoByOrder && v.certain
			way.room = min(room, decider.latest)
			if losesTie && decider.latest != Forever {
				way.room = min(room, decider.latest-1)
			}
		}
		v.offer(t.members[i], way)
	}
}

func (t together) hangsIn(v *view, _ setting) ([]engine.Stage, Fault) {
	return v.hanging(t.members...), NoFault
}

func (t together) plan(p *planner, goal Goal) {
	if goal.isRoute || goal.Result == engine.Running {
		t.planToStayOpen(p, goal)
		return
	}
	vote := t.vote(p.view, goal.Result)
	ballotOf := func(id engine.Stage) ballot {
		return vote.ballotAt(id, goal.After, func(s times) bool { return p.has(s, goal.After) })
	}
	if goal.atOnce {
		ballotOf = vote.inFirstTick
	}
	tally := vote.count(ballotOf)
	for _, id := range t.members {
		p.pursue(id, vote.goalOf(p, id, vote.settle(tally, ballotOf(id)), goal))
	}
}

// planToStayOpen puts off the result for as long as the members can, but for one that is on the route.
func (t together) planToStayOpen(p *planner, goal Goal) {
	goals := make([]Goal, len(t.members))
	for i, id := range t.members {
		goals[i] = p.longest(id)
	}
	finishers := t.finishers(p.view)
	var decider *finisher
	if goal.isRoute {
		onRoute := slices.Index(t.members, p.nextOnRoute())
		goals[onRoute] = goal
		finishers = slices.DeleteFunc(finishers, func(f finisher) bool { return f.index == onRoute })
		decider = t.decider(finishers, 0)
	}
	if decider != nil {
		finishers = finishers[:slices.Index(finishers, *decider)]
	}
	spareSuccesses := t.Successes - 1
	for _, f := range finishers {
		if f.results == engine.Succeeds {
			spareSuccesses--
		}
	}
	for _, f := range finishers {
		if f.results != engine.Finishes || t.AwaitsAll {
			continue
		}
		result := engine.Failure
		if spareSuccesses > 0 {
			result = engine.Success
			spareSuccesses--
		}
		goals[f.index] = p.soonest(t.members[f.index], result)
	}
	for i, id := range t.members {
		p.pursue(id, goals[i])
	}
}
