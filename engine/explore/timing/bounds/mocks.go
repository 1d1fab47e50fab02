package bounds

import (
	"slices"

	"bttui/engine"
	"bttui/engine/replay"
	"bttui/engine/scenario"
)

// freeCourse is any result at any time, or none.
func (c *course) freeCourse() engine.Stage {
	if !c.spec.Kind.MayRun() {
		return c.add(wait{outcomes: engine.Finishes})
	}
	return c.add(wait{outcomes: engine.Finishes | engine.Runs, longest: engine.Wait{Time: Forever}})
}

// mockCourse is the first play for as many starts as it lasts, and from then on may be any later one.
func (c *course) mockCourse(mock *engine.Mock) engine.Stage {
	startsBefore := make([]int64, len(mock.Plays)+1)
	for i, play := range mock.Plays {
		startsBefore[i+1] = startsBefore[i] + int64(play.Again) + 1
	}
	last := len(mock.Plays) - 1
	rest := c.playCourse(&mock.Plays[last])
	for i := last - 1; i >= 0; i-- {
		rest = c.add(later{first: c.playCourse(&mock.Plays[i]), other: rest, starts: startsBefore[i+1]})
	}
	return rest
}

func (c *course) playCourse(play *engine.Play) engine.Stage {
	if play.Choice != nil && play.Choice.Any {
		return c.freeCourse()
	}
	shortest, knowsShortest := c.steadyWait(play.Shortest())
	longest, knowsLongest := c.steadyWait(play.Longest())
	if !knowsShortest || !knowsLongest {
		return c.Either(c.add(wait{outcomes: play.Results(), longest: engine.Wait{Time: Forever}}))
	}
	longest = engine.Wait{Time: max(shortest.Time, longest.Time), Ticks: max(shortest.Ticks, longest.Ticks)}
	if longest.Time > 0 && longest.Ticks > 0 {
		return c.unknown(play.Results()|engine.Runs, true)
	}
	made := c.add(wait{outcomes: play.Results(), shortest: shortest, longest: longest})
	if play.When != nil || play.Do != nil || len(play.With) > 0 { // These read the blackboard, and can raise errors.
		return c.Either(made)
	}
	return made
}

// steadyWait works out a wait's factor, and reports whether that comes to the same at every start.
func (c *course) steadyWait(w engine.Wait) (engine.Wait, bool) {
	if w.Factor == nil {
		return w, true
	}
	if slices.ContainsFunc(slotsNamed(c.machine, c.spec, w.Factor), c.writes.changes) || c.writes.anywhere {
		return engine.Wait{}, false
	}
	fixed, err := c.machine.WaitOf(c.spec.ID, w)
	return fixed, err == nil
}

// asClient adds what a leaf's own code may make of its server's answers.
func (c *course) asClient(served engine.Stage) engine.Stage {
	kind := c.spec.Kind
	client := &kind.Client
	if kind.Finish == nil && client.Begin == nil && client.Possible == nil && client.Halt == nil {
		return served
	}
	if client.Result != nil {
		changed := c.add(wait{outcomes: engine.Finishes})
		served = c.Then(served, engine.Next{Success: changed, Failure: changed})
	}
	decides := client.Decides
	if client.Begin != nil && kind.Origin == engine.Custom {
		decides = anyResult
	}
	return c.Either(served, c.add(wait{outcomes: decides}))
}

// remockedCourse is for a leaf that an `at` gives another mock. One that is running then starts over, without a new start.
func (c *course) remockedCourse() engine.Stage {
	var options []engine.Stage
	for _, mock := range append(c.schedule.mocks[c.spec.ID], c.machine.Mock(c.spec.ID)) {
		switch {
		case mock != nil && !mock.Asks() && mock.Rank != engine.Usual:
			for i := range mock.Plays {
				options = append(options, c.playCourse(&mock.Plays[i]))
			}
		case mock == nil && c.spec.Kind.Origin < engine.StandIn:
			c.disturb()
			options = append(options, c.Unknown())
		default:
			options = append(options, c.freeCourse())
		}
	}
	all := c.asClient(c.Either(options...))
	if c.stages[all].runs() {
		return c.unknown(c.stages[all].outcomes, true)
	}
	return all
}

// schedule is what the scenario does to the tree's nodes, now or with `at`.
type schedule struct {
	// mocks holds the mocks that each leaf is still to get. forced holds the leaves that have or get a forced result.
	mocks  map[engine.NodeID][]*engine.Mock
	forced map[engine.NodeID]bool
	// upsetsAll is set if it halts a node, changes the period, or mocks or forces a branch.
	upsetsAll bool
	// mayLoop is set if it tells the host whether to go on after the root's result.
	mayLoop bool
}

func scheduleOf(opening *replay.Run) *schedule {
	tree := opening.Tree()
	s := &schedule{mocks: map[engine.NodeID][]*engine.Mock{}, forced: map[engine.NodeID]bool{}}
	force := func(id engine.NodeID) {
		s.forced[id] = true
		s.upsetsAll = s.upsetsAll || !tree.Spec(id).IsLeaf() || tree.Spec(id).Kind.Origin < engine.StandIn
	}
	for spec := range tree.All() {
		if opening.Machine().ForcedResult(spec.ID) != engine.Idle {
			force(spec.ID)
		}
	}
	for _, in := range opening.Agenda() {
		switch command := in.Action().(type) {
		case scenario.Mock:
			nodes := in.NodesIn(tree)
			if in.Node.Text == scenario.Wildcard {
				nodes = slices.DeleteFunc(slices.Clone(opening.History().Uncertain()), func(id engine.NodeID) bool { return !tree.Spec(id).IsLeaf() })
			}
			for _, id := range nodes {
				s.mocks[id] = append(s.mocks[id], command.Mock)
				s.upsetsAll = s.upsetsAll || !tree.Spec(id).IsLeaf()
			}
		case scenario.Force:
			force(max(in.NodeIn(tree), engine.Root))
		case scenario.Loop:
			s.mayLoop = true
		case scenario.Halt, scenario.Period:
			s.upsetsAll = true
		}
	}
	return s
}
