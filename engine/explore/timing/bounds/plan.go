package bounds

import (
	"time"

	"bttui/engine"
)

// Goal is what one run of a node is to do.
type Goal struct {
	// Result is RUNNING for a run that is never to end, and Idle if it does not matter.
	Result engine.Status
	// After is the time from its start to its result.
	After time.Duration
	// IsTarget is set for the run that the plan is about.
	IsTarget bool

	// atOnce is set if the result must come in the first tick, and not in a later one at the same instant.
	atOnce bool
	// isRoute is set if all that matters is to get to the target with the most time left.
	isRoute bool
}

// Aim is what a plan is to make a node do.
type Aim uint8

// The aims.
const (
	Slowest Aim = iota
	Fastest
)

// Plan steers a run towards an aim. It gives each node its goal as that starts, and works out its children's only then. The
// plan for a bound that is Attained always works. Any other is a guess, and the run shows what comes of it.
type Plan struct {
	// From is the node with whose first start the plan begins. It is the root, or one of those given to GivenStarts.
	From engine.NodeID

	planner
	target engine.Stage
	aim    Aim
	goal   Goal
	runs   []nodeStages
	tree   *engine.Tree
	// isAtTarget is set once the run that the plan is about has started.
	isAtTarget bool
}

// planner is the state in which one node's goal is divided among its children.
type planner struct {
	*view
	// route has the stage after each on the way from the root to the target.
	route map[engine.Stage]engine.Stage
	// orders holds the goals for each node's coming runs.
	orders map[engine.NodeID][]order

	// current is the stage that is being planned, and now is when its node started.
	current engine.Stage
	now     engine.Time
	// until is above 0 while goals are given that stand for all runs up to that time.
	until engine.Time
	// lastSwitch is the latest time at which such a goal gives way to another.
	lastSwitch engine.Time
	// stepsLeft bounds the work on one node, whose loop may have billions of rounds.
	stepsLeft int
	// work counts the steps since the last TakeWork.
	work int
}

type order struct {
	stage engine.Stage
	goal  Goal
	until engine.Time
}

const mostStepsForNode = 1 << 20

// Plan returns a plan that makes a node take its longest or its shortest time. It returns nil if the node never starts.
func (t *Tree) Plan(node engine.NodeID, aim Aim) *Plan {
	p := &Plan{aim: aim, runs: t.runs, tree: t.tree}
	p.planner = planner{view: t.possible, route: map[engine.Stage]engine.Stage{}, orders: map[engine.NodeID][]order{}}
	fresh := t.runs[node].fresh
	switch {
	case t.Of(node).Attains(aim) && t.certain.entries[fresh].room >= 0:
		p.view = t.certain
	case aim == Slowest && t.onceStarted(node).hangs:
		p.view = t.certain
		p.target = fresh
		p.goal = Goal{Result: engine.Running}
		p.From = node
		return p
	}
	p.chooseTarget(node)
	if p.target == 0 {
		return nil
	}
	first := p.target
	for ; p.entries[first].from != 0; first = p.entries[first].from {
		p.route[p.entries[first].from] = first
	}
	p.From = p.stages[first].owner
	return p
}

// chooseTarget takes the sort of the node's runs that comes nearest to the aim.
func (p *Plan) chooseTarget(node engine.NodeID) {
	for _, id := range p.runs[node].all() {
		goal := p.extreme(id, p.aim)
		isSlower := p.goal.Result != engine.Running && (goal.Result == engine.Running || goal.After > p.goal.After)
		if p.entries[id].room >= 0 && (p.target == 0 || p.aim == Slowest && isSlower) {
			p.target = id
			p.goal = goal
		}
	}
}

// extreme returns the goal with which a stage takes its longest or its shortest time within its room.
func (p *planner) extreme(id engine.Stage, aim Aim) Goal {
	e := &p.ends[id]
	best := Goal{}
	for _, result := range [...]engine.Status{engine.Success, engine.Failure} {
		inTime := p.between(e.with(result), 0, p.entries[id].room)
		switch {
		case len(inTime) == 0:
		case aim == Slowest && (best == Goal{} || inTime.greatest() > best.After):
			best = Goal{Result: result, After: inTime.greatest()}
		case aim == Fastest && (best == Goal{} || inTime.least() < best.After):
			best = Goal{Result: result, After: inTime.least()}
		}
	}
	if best == (Goal{}) || aim == Slowest && e.hangs {
		return p.longest(id)
	}
	return best
}

// Start returns the goal of a node that starts now.
func (p *Plan) Start(node engine.NodeID, now engine.Time) Goal {
	next, found := p.takeOrder(node, now)
	if !found {
		next = p.improvise(node)
	}
	isTarget := next.goal.isRoute && next.stage == p.target
	if isTarget {
		next.goal = p.goal
		p.isAtTarget = true
	}
	for child := range p.tree.Children(node) {
		delete(p.orders, child.ID)
	}
	if run, isKnown := p.stages[next.stage].step.(nodeRun); isKnown {
		p.now = now
		p.stepsLeft = mostStepsForNode
		p.pursue(run.body, next.goal)
	}
	next.goal.IsTarget = isTarget
	return next.goal
}

// improvise returns the order for a run that no parent has planned. It takes up the route if it can.
func (p *Plan) improvise(node engine.NodeID) order {
	for _, id := range p.runs[node].all() {
		if _, isOnRoute := p.route[id]; isOnRoute || id == p.target {
			return order{stage: id, goal: Goal{isRoute: true}}
		}
	}
	fresh := p.runs[node].fresh
	if p.aim == Slowest && p.isAtTarget && p.ends[fresh].can(engine.Success) {
		return order{stage: fresh, goal: p.slowest(fresh, engine.Success)}
	}
	return order{stage: fresh, goal: p.soonest(fresh, engine.Success)}
}

// TakeWork returns how many stages have been planned since it was last called.
func (p *Plan) TakeWork() int {
	work := p.work
	p.work = 0
	return work
}

// AwaitsTime reports whether some node is to get another goal at a later time, so that a run which has come to a loop will leave it.
func (p *Plan) AwaitsTime(now engine.Time) bool { return now < p.lastSwitch }

func (p *planner) takeOrder(node engine.NodeID, now engine.Time) (order, bool) {
	for orders := p.orders[node]; len(orders) > 0; orders = orders[1:] {
		switch next := orders[0]; {
		case next.until == 0:
			p.orders[node] = orders[1:]
			return next, true
		case now < next.until:
			p.orders[node] = orders
			return next, true
		}
	}
	return order{}, false
}

// order gives a node the goal for its next run that has none yet.
func (p *planner) order(node engine.NodeID, goal Goal) {
	p.orders[node] = append(p.orders[node], order{stage: p.current, goal: goal, until: p.until})
}

// pursue plans a part of the current stage.
func (p *planner) pursue(id engine.Stage, goal Goal) {
	p.stepsLeft--
	p.work++
	if p.stepsLeft < 0 || id == 0 || goal == (Goal{}) {
		return
	}
	outer := p.current
	p.current = id
	p.stages[id].plan(p, goal)
	p.current = outer
}

// pursueUntil gives a part the same goal in all its runs that start within a time of the node's start.
func (p *planner) pursueUntil(id engine.Stage, goal Goal, end time.Duration) {
	outer := p.until
	p.until = p.now.Add(max(end, 1))
	if end != Forever {
		p.lastSwitch = max(p.lastSwitch, p.until)
	}
	p.pursue(id, goal)
	p.until = outer
}

// nextOnRoute returns the part of the current stage that leads to the target, and way how it is entered.
func (p *planner) nextOnRoute() engine.Stage { return p.route[p.current] }

func (p *planner) way() entry { return p.entries[p.nextOnRoute()] }

func (v *view) admits(id engine.Stage, goal Goal) bool {
	e := &v.ends[id]
	switch {
	case goal.Result == engine.Running:
		return e.hangs
	case goal.atOnce:
		return holds(e.atOnce, goal.Result)
	}
	return v.has(e.with(goal.Result), goal.After)
}

// soonest returns the quickest way to a result or, if there is none, to another.
func (v *view) soonest(id engine.Stage, wanted engine.Status) Goal {
	e := &v.ends[id]
	for _, result := range [...]engine.Status{wanted, engine.Success, engine.Failure, engine.Skipped} {
		if e.can(result) {
			return Goal{Result: result, After: e.with(result).least(), atOnce: holds(e.atOnce, result)}
		}
	}
	return Goal{Result: engine.Running}
}

// slowest returns the slowest way to a result that the stage can have. If there is no such way, it returns a slow one.
func (v *view) slowest(id engine.Stage, result engine.Status) Goal {
	after := v.ends[id].with(result)
	if after.greatest() == Forever {
		return Goal{Result: result, After: v.between(after, after.least()+1, Forever).least()}
	}
	return Goal{Result: result, After: after.greatest()}
}

// longest returns the goal with which a stage runs for as long as it can.
func (v *view) longest(id engine.Stage) Goal {
	e := &v.ends[id]
	for _, result := range results {
		if !e.hangs && e.can(result) && e.with(result).greatest() == e.latest() {
			return v.slowest(id, result)
		}
	}
	return Goal{Result: engine.Running}
}

// tickedAt returns a goal with which a stage gets a tick at one of its laterTicks.
func (v *view) tickedAt(id engine.Stage, t time.Duration) Goal {
	for _, result := range results {
		if v.has(v.ends[id].with(result), t) {
			return Goal{Result: result, After: t}
		}
	}
	return v.longest(id)
}
