package bounds

import (
	"slices"

	"bttui/engine"
	"bttui/engine/explore/world"
	"bttui/engine/replay"
)

// nodeStages are the stages that stand for a run of one node. They are 0 for a node below a mocked branch.
type nodeStages struct {
	// fresh is a run after a reset. unreset is what else a run without one can be, or 0, and either is one of the two.
	fresh, unreset, either engine.Stage
	// deadline is the node's course if that is a deadline, or else 0.
	deadline engine.Stage
}

func (n nodeStages) all() []engine.Stage {
	return slices.DeleteFunc([]engine.Stage{n.fresh, n.unreset}, func(id engine.Stage) bool { return id == 0 })
}

// builder makes the graph of a run that stands before its first tick.
type builder struct {
	*graph
	machine  *engine.Machine
	writes   *writes
	schedule *schedule
	// returns holds the stages that end at once, which all the nodes share.
	returns byResult[engine.Stage]
}

// build returns the graph, and the stages of each node by its uid.
func build(opening *replay.Run) (*graph, []nodeStages) {
	loop, tree := opening.Host(), opening.Tree()
	g := &graph{host: host{period: loop.Period, timersWake: loop.WakesBetweenTicks(), yieldsWake: loop.WakesAfterTick()}, grain: loop.Period}
	const stagesPerNode = 3
	g.stages = make([]stage, 1, stagesPerNode*tree.Len()+len(results)+1)
	b := &builder{graph: g, machine: opening.Machine(), writes: writesOf(opening), schedule: scheduleOf(opening)}
	g.loops = loop.Loops || b.schedule.mayLoop
	c := &course{builder: b, spec: &engine.Spec{}}
	for i, result := range results {
		b.returns[i] = c.add(wait{outcomes: engine.OutcomesOf(result)})
	}
	nodes := b.machine.Live()
	if b.schedule.upsetsAll {
		nodes = tree.All()
		b.disturb()
	}
	runs := make([]nodeStages, tree.Len()+1)
	for _, spec := range slices.Backward(slices.Collect(nodes)) {
		*c = course{builder: b, spec: spec, children: c.children[:0]}
		for child := range tree.Children(spec.ID) {
			if runs[child.ID].fresh != 0 {
				c.children = append(c.children, runs[child.ID])
			}
		}
		runs[spec.ID] = c.describe()
	}
	return g, runs
}

// disturb notes that a tick may come at any time.
func (g *graph) disturb() {
	g.disturbed = true
	g.grain = 1
}

func (c *course) describe() (run nodeStages) {
	own := c.ownCourse()
	if _, isDeadline := c.stages[own].step.(deadline); isDeadline {
		run.deadline = own
	}
	if at := &c.stages[own]; at.outcomes.HasAny(engine.Skips) && (len(c.children) > 0 || at.runs()) {
		own = c.add(leftOver{wrapping{body: own}})
	}
	run.fresh = c.runOf(own)
	run.either = run.fresh
	if c.ifUnreset != 0 {
		run.unreset = c.runOf(c.ifUnreset)
		run.either = c.Either(run.fresh, run.unreset)
	}
	return run
}

// ownCourse returns what the node does when none of its script attributes steps in.
func (c *course) ownCourse() engine.Stage {
	kind := c.spec.Kind
	switch {
	case c.schedule.upsetsAll || c.schedule.forced[c.spec.ID]:
		return c.unknown(anyResult|engine.Runs, false)
	case len(c.schedule.mocks[c.spec.ID]) > 0:
		return c.remockedCourse()
	case world.IsFree(c.machine, c.spec):
		return c.asClient(c.freeCourse())
	case c.machine.Mock(c.spec.ID) != nil:
		return c.asClient(c.mockCourse(c.machine.Mock(c.spec.ID)))
	case kind.Traits.Timing.Course != nil && c.spec.Fault == "":
		return kind.Traits.Timing.Course(c)
	case kind.Origin == engine.Custom:
		c.disturb()
	}
	return c.Unknown()
}

// runOf puts the node's script attributes around a course.
func (c *course) runOf(own engine.Stage) engine.Stage {
	if c.spec.ScriptAttributes != nil {
		if c.spec.Script(engine.While) != nil {
			holds := c.Either(c.Return(engine.Success), c.Return(engine.Skipped))
			own = c.Watch(engine.Watch{Guard: holds, Next: engine.Next{Success: own}})
		}
		options := []engine.Stage{own}
		for attribute, result := range [...]engine.Status{engine.FailureIf: engine.Failure, engine.SuccessIf: engine.Success, engine.SkipIf: engine.Skipped} {
			if c.spec.Script(engine.ScriptAttribute(attribute)) != nil {
				options = append(options, c.Return(result))
			}
		}
		own = c.Either(options...)
	}
	return c.add(nodeRun{wrapping: wrapping{body: own}, node: c.spec.ID})
}
