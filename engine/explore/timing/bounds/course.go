package bounds

import (
	"time"

	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/value"
)

// course takes down what one node's kind says of it, as stages of the graph. It implements engine.Course.
type course struct {
	*builder
	spec     *engine.Spec
	children []nodeStages
	// ifUnreset is what the kind has given to IfUnreset, or 0.
	ifUnreset engine.Stage
}

func (c *course) add(s step) engine.Stage {
	c.stages = append(c.stages, stage{step: s, nature: s.survey(c.graph), owner: c.spec.ID})
	return engine.Stage(len(c.stages) - 1)
}

func (c *course) Spec() *engine.Spec           { return c.spec }
func (c *course) Children() int                { return len(c.children) }
func (c *course) Has(quirk dialect.Quirk) bool { return c.machine.Tree().Dialect.Has(quirk) }

func (c *course) Can(child int, status engine.Status) bool {
	return holds(c.stages[c.Child(child)].outcomes, status)
}

func (c *course) Steady(port engine.PortID) (value.Value, bool) {
	binding := c.spec.Port(port)
	held, _ := c.machine.Read(binding) // One that cannot be read is empty.
	isSteady := binding.Key == "" || c.writes.isSteady(binding.Ref.Slot)
	return held, isSteady && !c.writes.mayChangeEnum(held)
}

func (c *course) Return(status engine.Status) engine.Stage {
	if !holds(anyResult, status) {
		return c.Unknown()
	}
	return *c.returns.of(status)
}

func (c *course) Child(index int) engine.Stage        { return c.children[index].fresh }
func (c *course) UnresetChild(index int) engine.Stage { return c.children[index].either }
func (c *course) IfUnreset(other engine.Stage)        { c.ifUnreset = other }

func (c *course) Sleep(span time.Duration) engine.Stage {
	if span == 0 {
		return c.Return(engine.Success)
	}
	return c.add(sleep{span: span})
}

func (c *course) Hold(longest time.Duration) engine.Stage {
	if longest == engine.UnknownSpan {
		return c.Either(c.add(wait{outcomes: engine.Succeeds | engine.Runs, longest: engine.Wait{Time: Forever}}))
	}
	return c.Either(c.add(wait{outcomes: engine.Succeeds, longest: engine.Wait{Time: longest}}))
}

func (c *course) NextTick() engine.Stage {
	return c.add(wait{outcomes: engine.Succeeds, shortest: engine.Wait{Ticks: 1}, longest: engine.Wait{Ticks: 1}})
}

func (c *course) Elapse(span time.Duration) engine.Stage { return c.add(elapse{span: span}) }

func (c *course) chainOf(first engine.Stage, next engine.Next) chain {
	made := chain{first: first, next: byResult[engine.Stage]{next.Success, next.Failure, next.Skipped}}
	for i := range made.next {
		if made.next[i] == 0 {
			made.next[i] = c.returns[i]
		}
	}
	return made
}

func (c *course) Then(first engine.Stage, next engine.Next) engine.Stage {
	made := c.chainOf(first, next)
	if made.next == c.returns {
		return first
	}
	return c.add(made)
}

func (c *course) Watch(given engine.Watch) engine.Stage {
	made := watch{chain: c.chainOf(given.Guard, given.Next), again: given.Again, whileRunning: given.WhileRunning}
	if made.again == 0 {
		made.again = given.Guard
	}
	if len(made.runningBranches(c.graph)) == 0 {
		return c.Then(given.Guard, given.Next)
	}
	return c.add(made)
}

func (c *course) Yield(body engine.Stage, result engine.Status) engine.Stage {
	if !holds(c.stages[body].atOnce, result) {
		return body
	}
	return c.add(yield{wrapping: wrapping{body: body}, result: result})
}

// Repeat doubles the rounds with each stage, so that a million take twenty.
func (c *course) Repeat(body engine.Stage, again engine.Status, rounds int64) engine.Stage {
	then := func(first, second engine.Stage) engine.Stage {
		made := c.chainOf(first, engine.Next{})
		*made.next.of(again) = second
		return c.add(made)
	}
	switch {
	case rounds == 0:
		return c.Return(again)
	case rounds == 1 || !holds(c.stages[body].outcomes, again):
		return body
	case rounds < 0:
		rest := laterRounds{wrapping: wrapping{body: body}, again: again}
		all := then(c.Repeat(body, again, roundsSpelledOut), c.add(rest))
		return c.add(loop{wrapping: wrapping{body: all}, rest: rest})
	case rounds%2 == 1:
		return then(body, c.Repeat(body, again, rounds-1))
	}
	half := c.Repeat(body, again, rounds/2)
	return then(half, half)
}

func (c *course) Within(body engine.Stage, limit engine.Deadline) engine.Stage {
	return c.add(deadline{wrapping: wrapping{body: body}, Deadline: limit})
}

// Together promises little if a child can be skipped, since that one is started again on every tick.
func (c *course) Together(quorum engine.Quorum) engine.Stage {
	members := make([]engine.Stage, len(c.children))
	for i := range members {
		if c.Can(i, engine.Skipped) {
			return c.Attentive()
		}
		members[i] = c.Child(i)
	}
	return c.add(together{members: members, Quorum: quorum})
}

func (c *course) Either(stages ...engine.Stage) engine.Stage { return c.add(either{options: stages}) }

func (c *course) Later(first, other engine.Stage) engine.Stage {
	return c.add(later{first: first, other: other, starts: 1})
}

func (c *course) Attentive() engine.Stage { return c.unknown(c.declaredOutcomes(), true) }
func (c *course) Unknown() engine.Stage   { return c.unknown(c.declaredOutcomes(), false) }

func (c *course) unknown(outcomes engine.Outcomes, attentive bool) engine.Stage {
	made := unknown{outcomes: outcomes, attentive: attentive}
	for i := range c.children {
		made.children = append(made.children, c.UnresetChild(i))
	}
	return c.add(made)
}

// declaredOutcomes returns what the node's kind says that it can return, given what its children can.
func (c *course) declaredOutcomes() engine.Outcomes {
	declared := c.spec.Kind.Traits.Outcomes
	if declared == nil || c.spec.Fault != "" {
		return anyResult | engine.Runs
	}
	shape := &engine.Shape{Spec: c.spec, PassedOver: make([]bool, len(c.children))}
	for i := range c.children {
		shape.Children = append(shape.Children, c.stages[c.UnresetChild(i)].outcomes)
	}
	return declared(shape)
}
