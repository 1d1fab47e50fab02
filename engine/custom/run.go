package custom

import (
	"math"

	"bttui/engine"
	"bttui/engine/value"
)

// call is one tick or one halt of a node. All that decides what it does next is in the node's memory and variables,
// where a search sees it. The other fields only serve explanations and stepping.
type call struct {
	*definition
	node   *engine.Node
	memory *memory
	// looping is the loop under way, or nil.
	looping *statement
	// These are the children that were last ticked, that last finished, and that last returned each status.
	lastTicked, lastFinished *engine.Node
	lastToReturn             [engine.Skipped + 1]*engine.Node
	result                   engine.Status
}

// flow is how a statement ends.
type flow uint8

const (
	goesOn flow = iota
	breaks
	returns // The call has its result.
)

func (c *call) tick() engine.Status {
	n := c.node
	c.refresh(n, true)
	onEntry := n.Status()
	if !c.Category.IsLeaf() {
		n.Start()
	}
	returned := onEntry != engine.Running && c.run(c.start) == returns
	switch {
	case returned || c.run(c.before) == returns:
		if c.result == engine.Skipped && onEntry == engine.Idle {
			n.Withdraw()
		}
	case c.Category == engine.Decorator:
		c.decorate()
	default:
		n.Raise("its definition came to its end without a return")
	}
	c.end()
	return c.result
}

// decorate is a decorator's tick from that of its child on.
func (c *call) decorate() {
	n := c.node
	n.Reach(c.Algorithm.TickChild)
	c.memory.at = c.Algorithm.TickChild
	child := n.Child(0).Tick()
	*n.Local(c.child) = statusValue(child)
	if c.run(c.after) != returns {
		n.Because(engine.ChildReturned, n.Child(0), int64(child), 0)
		c.result = n.Return(c.Algorithm.TickChild, child)
	}
}

func (c *call) doHalt() {
	n := c.node
	n.CancelTimer()
	// Halting a tree halts its idle nodes too, but the library calls an action's onHalted only if it is running.
	if c.halt == nil || c.Category == engine.Action && n.Status() != engine.Running {
		return
	}
	c.refresh(n, false)
	c.run(c.halt)
	c.end()
}

// end drops what matters only during a call, so that it does not multiply the states of a search.
func (c *call) end() {
	c.memory.at = 0
	if c.Category == engine.Control {
		c.forgetChild(c.node)
	}
}

// run does a block, pausing before each line.
func (c *call) run(block []statement) flow {
	for i := range block {
		s := &block[i]
		if c.node.Statement() != s.line { // What follows `then` on the same line is one step with its `if`.
			c.pause(s.line)
		}
		if ending := c.do(s); ending != goesOn {
			return ending
		}
	}
	return goesOn
}

func (c *call) pause(line engine.Statement) {
	c.memory.at = line
	if c.looping == nil {
		c.node.Pause(line)
		return
	}
	c.node.PauseAtChild(line, int(c.node.Local(c.looping.counter).Float()))
}

func (c *call) do(s *statement) flow {
	n := c.node
	c.explain(s, c.lastTicked)
	switch s.verb {
	case doIf:
		if n.Test(n.Spec().Scripts[s.code]) {
			c.noteMemories(s)
			return c.run(s.then)
		}
		return c.run(s.otherwise)
	case doFor:
		return c.loop(s)
	case doBreak:
		return breaks
	case doReturn:
		c.result = c.statusOf(n, c.evaluate(s))
		c.explain(s, c.lastToReturn[c.result])
		return returns
	case doTickChild:
		c.tickChild(c.childNamed(s))
	case doResetChild:
		n.ResetChild(c.childNamed(s))
	case doResetChildren:
		c.resetChildren(s)
	case doWake:
		n.WakeUp()
	case doWakeAt, doDueAt:
		c.setTimer(s)
	default:
		c.evaluate(s)
		c.writeOutputs(n)
	}
	return goesOn
}

// noteMemories records the numbers that have made the condition of an `if` true.
func (c *call) noteMemories(s *statement) {
	for _, r := range s.recalls {
		if held := *c.node.Local(r.local); held.Type().IsNumber() {
			c.node.Note(r.note, nil, int64(math.Float64bits(held.Float())), 0)
		}
	}
}

func (c *call) evaluate(s *statement) value.Value { return c.node.Run(c.node.Spec().Scripts[s.code]) }

// explain gives a statement as the node's reason, with the child that `why` should follow. That may be nil, which
// leaves it at the child that was last ticked.
func (c *call) explain(s *statement, child *engine.Node) {
	if s.reason == 0 {
		return
	}
	switch {
	case c.Category == engine.Decorator:
		child = c.node.Child(0)
	case child == nil:
		child = c.lastTicked
	}
	c.node.Because(s.reason, child, 0, 0)
}

func (c *call) setTimer(s *statement) {
	at, err := c.evaluate(s).To(value.Double)
	if err != nil {
		c.node.Raise("that is no time in milliseconds: %w", err)
	}
	c.memory.wakes = s.verb == doWakeAt
	c.node.SetTimer(engine.Time(engine.Seconds(at.Float() / 1000)))
}

// loop does its body for each child from the first that it names. That may be one past the last, for no round at all.
func (c *call) loop(s *statement) flow {
	n := c.node
	first := c.wholeNumber(s, n.Children())
	c.looping = s
	defer func() { c.looping = nil }()
	for i := first; i < n.Children(); i++ {
		*n.Local(s.counter) = value.Real(float64(i))
		*n.Local(c.child) = statusValue(n.Child(i).Status())
		n.Reach(s.line) // A body of one line is then a new step in each round.
		switch c.run(s.then) {
		case breaks:
			return goesOn
		case returns:
			return returns
		default:
		}
	}
	return goesOn
}

func (c *call) childNamed(s *statement) int { return c.wholeNumber(s, c.node.Children()-1) }

// wholeNumber returns the number of a child that a statement gives, which is 0 if it gives none.
func (c *call) wholeNumber(s *statement, most int) int {
	if s.code == noCode {
		return 0
	}
	given := c.evaluate(s)
	number := asVariable(given)
	if !number.Type().IsReal() || number.Float() != math.Trunc(number.Float()) || number.Float() < 0 || number.Float() > float64(most) {
		c.node.Raise("it has no child %s: its children are numbered from 0 to %d", given, c.node.Children()-1)
	}
	return int(number.Float())
}

func (c *call) tickChild(index int) {
	n := c.node
	child := n.Child(index)
	if c.lastTicked == nil && index > 0 {
		n.Note(c.wentStraight, child, 0, 0)
	}
	result := child.Tick()
	*n.Local(c.child) = statusValue(result)
	c.lastTicked = child
	c.lastToReturn[result] = child
	if result.Done() {
		c.lastFinished = child
	}
}

func (c *call) resetChildren(s *statement) {
	n := c.node
	if s.code == noCode {
		c.explain(s, c.lastFinished)
		n.ResetChildren()
		return
	}
	spared := c.childNamed(s)
	c.explain(s, n.Child(spared))
	for i := range n.Children() {
		if i != spared {
			n.ResetChild(i)
		}
	}
}
