package nodes

import (
	"strconv"
	"strings"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/dialect"
	"bttui/engine/nodes/internal/parts"
	"bttui/engine/value"
)

func loops() []*engine.Kind {
	return []*engine.Kind{
		loop("LoopInt", value.Int), loop("LoopDouble", value.Double), loop("LoopBool", value.Bool), loop("LoopString", value.String),
	}
}

func loop(name string, itemType value.Type) *engine.Kind {
	k := &engine.Kind{Name: name, Category: engine.Decorator, Keeps: 1,
		Help: "Runs its child once for each item of a queue, one item a tick, and fails when the child fails."}
	queue := k.Port(engine.Port{Name: "queue", Direction: engine.InOut, Required: true, Items: itemType, Help: "items separated by semicolons"})
	ifEmpty := k.Port(engine.Port{Name: "if_empty", Type: value.Status, Default: "SUCCESS", Help: "what to return when no item is left"})
	item := k.Port(engine.Port{Name: "value", Type: itemType, Direction: engine.Out, Help: "receives each item"})
	k.Traits.Outcomes = func(shape *engine.Shape) engine.Outcomes {
		return shape.Child()&engine.Fails | engine.Runs | shape.StatusIn(ifEmpty)
	}
	k.Traits.Bug = func(spec *engine.Spec) dialect.Quirk { return usesUp(spec.Port(queue)) }
	k.Traits.Timing.Course = func(c engine.Course) engine.Stage { return loopCourse(c, queue, ifEmpty) }
	empty := k.Reason("its queue is empty after {a} items")
	line := k.Describe(`if the child is not running:
		  if none is left: return if_empty
		  value = the next item
		status = child.tick()
		if FAILURE: return FAILURE
		return RUNNING
		halt:` + parts.HaltsChild)
	end := line("if_empty")
	fail := line("if FAILURE")
	goOn := line("return RUNNING")
	type memory struct {
		taken   int32
		running bool
	}
	return engine.Define(k, engine.Behavior[memory]{
		Tick: func(n *engine.Node, m *memory) engine.Status {
			if n.Status() == idle {
				*m = memory{}
				refill(n, queue)
			}
			if !m.running {
				first, found := pop(n, queue, itemType)
				if !found {
					n.Because(empty, nil, int64(m.taken), 0)
					return n.Return(end, engine.Status(n.NeedInt(ifEmpty)))
				}
				m.taken++
				n.Output(item, first)
			}
			if n.Status() == idle {
				n.Start()
			}
			result := parts.PassThrough(n)
			m.running = result == running
			if result == failure {
				return n.Return(fail, failure)
			}
			return n.Return(goOn, running)
		},
		Describe: func(n *engine.Node, m *memory) engine.Insight {
			if n.Status() != running {
				return engine.Insight{}
			}
			insight := engine.Insight{Summary: "item " + strconv.Itoa(int(m.taken))}
			if left := n.Kept(0); !left.Empty() {
				insight.Fields = []engine.Field{{Name: "left", Value: left.String()}}
			}
			return insight
		},
	})
}

// loopCourse is a round for each item. It is not sure of them, since an item may not be readable, or not fit its key.
func loopCourse(c engine.Course, queue, ifEmpty engine.PortID) engine.Stage {
	result, steady := parts.SteadyInt(c, ifEmpty)
	if !steady || engine.Status(result) == running {
		return c.Attentive()
	}
	end := engine.Next{Success: c.Return(engine.Status(result))}
	round := roundOfATick(c)
	roundIfLeft := c.Either(round, c.Return(skipped)) // The skip stands for an empty queue.
	binding := c.Spec().Port(queue)
	if binding.Key != "" {
		return c.Then(c.Repeat(roundIfLeft, success, engine.Endless), end.OrSkipped(end.Success))
	}
	var items int64
	for rest := binding.Literal.Text(); rest != ""; items++ {
		_, rest, _ = strings.Cut(rest, ";")
	}
	whole := c.Either(c.Then(c.Repeat(round, success, items), end))
	leftOver := c.Then(c.Repeat(roundIfLeft, success, items), end.OrSkipped(end.Success))
	c.IfUnreset(leftOver)
	if c.Has(usesUp(binding)) {
		return c.Later(whole, leftOver)
	}
	return whole
}

// refill makes a loop read its queue again for a new run, if the library does.
func refill(n *engine.Node, queue engine.PortID) {
	left := n.Kept(0)
	if !left.Empty() && !n.Meets(usesUp(n.Binding(queue))) {
		*left = value.Value{}
	}
}

// usesUp returns the bug that leaves a queue empty for a loop's next run.
func usesUp(queue *engine.Binding) dialect.Quirk {
	if queue.Key == "" {
		return dialect.LoopUsesUpLiteral
	}
	return dialect.LoopUsesUpText
}

// pop takes the next item. It reports false if none is left.
func pop(n *engine.Node, queue engine.PortID, itemType value.Type) (value.Value, bool) {
	binding := n.Binding(queue)
	left := *n.Kept(0)
	isShared := binding.Key != "" && n.Meets(dialect.LoopPopsSharedQueue)
	if isShared && n.Board().Entry(binding.Ref.Slot).Holder == blackboard.Open {
		n.Raise("%s was no queue when the tree was built, and %s cannot loop over text", binding.Key, n.Tree().Dialect.LibraryName())
	}
	if isShared || left.Empty() {
		left = readQueue(n, queue, itemType)
	}
	first, rest, _ := strings.Cut(left.Text(), ";")
	if isShared {
		storeUnnoticed(n.Board(), binding.Ref.Slot, value.Text(rest))
	} else {
		*n.Kept(0) = value.Text(rest)
	}
	// readQueue has checked it.
	parsed, _ := value.Parse(first, itemType)
	return parsed, left.Text() != ""
}

// readQueue returns the text of a loop's queue, having checked every item of it.
func readQueue(n *engine.Node, queue engine.PortID, itemType value.Type) value.Value {
	text := n.Need(queue)
	if text.Type() != value.String {
		n.Raise("its queue is %s, not a text of items separated by semicolons", text)
	}
	for rest := text.Text(); rest != ""; {
		var first string
		first, rest, _ = strings.Cut(rest, ";")
		if _, err := value.Parse(first, itemType); err != nil {
			n.Raise("cannot read its queue: %w", err)
		}
	}
	return text
}
