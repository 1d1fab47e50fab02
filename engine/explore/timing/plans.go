package timing

import (
	"math/rand/v2"
	"slices"
	"time"

	"bttui/engine"
	"bttui/engine/explore/timing/bounds"
)

// planned names one attempt at a bound of a node that can start. It always comes to the same run.
type planned struct {
	composed *bounds.Tree
	target   engine.NodeID
	aim      bounds.Aim
	// attempt counts from 0. A plan knows nothing of error codes and keys, so later attempts leave those to chance, and
	// stray from the plan more and more on their way to the target.
	attempt int
	// patience is 0, or the time after which a target that is still running is left at that.
	patience time.Duration
	// seen has the runs that start each node, for a plan that begins below the root.
	seen []sighting
}

func (p planned) newSteering() *byPlan {
	s := &byPlan{
		planned: p,
		plan:    p.composed.Plan(p.target, p.aim),
		chance:  rand.New(rand.NewPCG(uint64(p.target), uint64(p.attempt))),
		goals:   map[engine.NodeID]dueGoal{},
	}
	if s.plan.From != engine.Root {
		s.approach, _ = p.seen[s.plan.From].started()
	}
	return s
}

// example returns its first ticks.
func (p planned) example(ticks uint32) example {
	return func() (steering, uint32) { return p.newSteering(), ticks }
}

// byPlan is the steering that follows a plan.
type byPlan struct {
	planned
	plan   *bounds.Plan
	chance *rand.Rand
	// approach makes the choices until the plan begins, and is nil from then on.
	approach steering
	// goals holds that of each node's latest run, and when it is due.
	goals map[engine.NodeID]dueGoal
	// isAtTarget is set once the run that the plan is about has started, and isDone when it has ended.
	isAtTarget, isDone bool
	// waiting holds the leaves that went on running in this tick only because their time has not come.
	waiting []engine.NodeID
}

type dueGoal struct {
	result engine.Status
	at     engine.Time
}

func (s *byPlan) started(node engine.NodeID, now engine.Time) {
	if s.approach != nil && node != s.plan.From {
		s.approach.started(node, now)
		return
	}
	s.approach = nil
	goal := s.plan.Start(node, now)
	s.isAtTarget = s.isAtTarget || goal.IsTarget
	if s.strays() {
		goal.Result = [...]engine.Status{engine.Success, engine.Failure}[s.chance.IntN(2)]
		goal.After = 0
	}
	s.goals[node] = dueGoal{result: goal.Result, at: now.Add(goal.After)}
}

// strays decides whether to leave one choice to chance.
func (s *byPlan) strays() bool {
	return !s.isAtTarget && s.attempt > 1 && s.chance.IntN(2*attemptsAtPlan) < s.attempt
}

func (s *byPlan) ended(node engine.NodeID, outcome engine.Outcome, now engine.Time) {
	if s.approach != nil {
		s.approach.ended(node, outcome, now)
	}
	s.isDone = s.isDone || s.isAtTarget && node == s.target
}

func (s *byPlan) result(node engine.NodeID, options []engine.Play, now engine.Time) int {
	if s.approach != nil {
		return s.approach.result(node, options, now)
	}
	goal := s.goals[node]
	preferred := [...]engine.Status{goal.result, engine.Running}
	if now < goal.at {
		preferred = [...]engine.Status{engine.Running, goal.result}
		s.waiting = append(s.waiting, node)
	}
	for _, status := range preferred {
		if chosen, found := s.optionWith(status, options); found {
			return chosen
		}
	}
	return 0
}

// optionWith returns the first option with a status or, after the first attempt, any of them.
func (s *byPlan) optionWith(status engine.Status, options []engine.Play) (chosen int, found bool) {
	count := 0
	for i := range options {
		if options[i].Status != status {
			continue
		}
		count++
		if count == 1 || s.attempt > 0 && s.chance.IntN(count) == 0 {
			chosen = i
		}
	}
	return chosen, count > 0
}

func (s *byPlan) value(options int) int {
	switch {
	case s.approach != nil:
		return s.approach.value(options)
	case s.strays():
		return s.chance.IntN(options)
	}
	return 0
}

// follow plays a plan until its target has ended, or the run has come back to a state that it was in.
func (p *player) follow(plan planned, work *budget) {
	const startWork = 100
	s := plan.newSteering()
	p.begin(s, func() example { return plan.example(p.tickUnderWay()) })
	work.spend(startWork + len(p.runs))
	var loop loopFinder
	waitsThroughout := func(leaf engine.NodeID) bool { return p.runs[leaf].isOpen && p.runs[leaf].tick <= loop.since }
	for {
		s.waiting = s.waiting[:0]
		spent, goesOn := p.step()
		if p.isStuckInTick {
			p.noteEndless(p.Machine().Ticks(), plan.example(p.Machine().Ticks()))
		}
		isLeftRunning := plan.patience > 0 && s.isAtTarget && p.Machine().Now().Sub(p.runs[plan.target].since) >= plan.patience
		if !work.spend(spent+s.plan.TakeWork()) || !goesOn || s.isDone || isLeftRunning {
			return
		}
		if s.approach != nil || slices.ContainsFunc(s.waiting, waitsThroughout) { // The run is then in no loop that the plan will keep to.
			continue
		}
		work.spend(p.hashWork())
		if loop.closesAt(p.hash(), p.Machine().Ticks()) && !s.plan.AwaitsTime(p.Machine().Now()) {
			if p.World.HiddenClockReader() == 0 {
				p.noteEndless(loop.since, plan.example(p.Machine().Ticks()))
			}
			return
		}
	}
}

// noteEndless is for a run that could repeat for ever what it has done since a tick.
func (p *player) noteEndless(since uint32, run example) {
	for node, open := range p.runs {
		if open.isOpen && open.tick <= since && p.seen[node].endless == nil {
			p.seen[node].endless = run
		}
	}
}

// loopFinder finds a state that comes again, by Brent's method: it remembers one, and another each time that its age has doubled.
type loopFinder struct {
	hash       uint64
	since, age uint32
}

func (l *loopFinder) closesAt(hash uint64, tick uint32) bool {
	if l.age > 0 && hash == l.hash {
		return true
	}
	if tick-l.since >= l.age {
		*l = loopFinder{hash: hash, since: tick, age: max(1, 2*l.age)}
	}
	return false
}
