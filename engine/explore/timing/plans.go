package timing

import (
	"slices"

	"bttui/engine"
	"bttui/engine/explore/timing/bounds"
)

// byPlan is the steering that follows a plan.
type byPlan struct {
	plan *bounds.Plan
	// leaves holds the goal of each node's latest run, and when that is due.
	leaves map[engine.NodeID]dueGoal
	target engine.NodeID
	// isAtTarget is set while the run that the plan is about goes on, and isDone when it has ended.
	isAtTarget, isDone bool
	// waiting holds the leaves that went on running in this tick only because their time has not come.
	waiting []engine.NodeID
}

type dueGoal struct {
	result engine.Status
	at     engine.Time
}

// planned returns what makes the steering for a node that can start.
func planned(composed *bounds.Tree, node engine.NodeID, aim bounds.Aim) func() steering {
	return func() steering {
		return &byPlan{plan: composed.Plan(node, aim), leaves: map[engine.NodeID]dueGoal{}, target: node}
	}
}

func (s *byPlan) started(node engine.NodeID, now engine.Time) {
	goal := s.plan.Start(node, now)
	s.leaves[node] = dueGoal{result: goal.Result, at: now.Add(goal.After)}
	s.isAtTarget = s.isAtTarget || goal.IsTarget
}

func (s *byPlan) ended(node engine.NodeID, _ engine.Outcome, _ engine.Time) {
	s.isDone = s.isDone || s.isAtTarget && node == s.target
}

func (s *byPlan) result(node engine.NodeID, options []engine.Play, now engine.Time) int {
	goal := s.leaves[node]
	preferred := [...]engine.Status{goal.result, engine.Running}
	if now < goal.at {
		preferred = [...]engine.Status{engine.Running, goal.result}
		s.waiting = append(s.waiting, node)
	}
	for _, status := range preferred {
		if i := slices.IndexFunc(options, func(option engine.Play) bool { return option.Status == status }); i >= 0 {
			return i
		}
	}
	return 0
}

func (*byPlan) value(int) int { return 0 }

// follow plays a plan until its target has ended, or the run has come back to a state that it was in.
func (p *player) follow(newSteering func() steering, work *budget) {
	p.begin(newSteering)
	plan := p.steering.(*byPlan)
	work.spend(len(p.runs))
	var loop loopFinder
	for {
		plan.waiting = plan.waiting[:0]
		spent, goesOn := p.step()
		if !work.spend(spent) || !goesOn || plan.isDone {
			return
		}
		// While one leaf waits all the time, the run is in no loop that the plan will keep to.
		if slices.ContainsFunc(plan.waiting, func(leaf engine.NodeID) bool { return p.runs[leaf].isOpen && p.runs[leaf].tick <= loop.since }) {
			continue
		}
		work.spend(p.hashWork())
		if loop.closesAt(p.hash(), p.Machine().Ticks()) && !plan.plan.AwaitsTime(p.Machine().Now()) {
			if p.World.HiddenClockReader() == 0 {
				p.noteEndless(loop.since, &example{steering: newSteering, ticks: p.Machine().Ticks()})
			}
			return
		}
	}
}

// noteEndless is for a run that is in the state in which it was after an earlier tick. It could go round like that for ever.
func (p *player) noteEndless(since uint32, run *example) {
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
