// Package parts holds the pieces that the library's kinds and Nav2's kinds are both made from.
package parts

import (
	"fmt"
	"strconv"

	"bttui/engine"
)

// HaltsChild ends the algorithm of every decorator, since the engine does that for them.
const HaltsChild = "\n  halt the child if RUNNING"

// PassesOn is the algorithm of a decorator from its child's tick on, if it does not change the result.
const PassesOn = "\nstatus = child.tick()\nreturn status\nhalt:" + HaltsChild

// AllSkipped is the reason of a control that is skipped because of its children.
const AllSkipped = "every child was skipped"

// Forget is the Halt of a kind whose memory all goes back to zero.
func Forget[M any](_ *engine.Node, memory *M) {
	var zero M
	*memory = zero
}

// TickChild ticks a child, and gives what it returned as the node's reason.
func TickChild(n *engine.Node, index int) engine.Status {
	child := n.Child(index)
	result := child.Tick()
	n.Because(engine.ChildReturned, child, int64(result), 0)
	return result
}

// PassThrough ticks a decorator's child as TickChild does, and resets the child if it has finished.
func PassThrough(n *engine.Node) engine.Status {
	child := n.Child(0)
	result := child.Tick()
	n.Because(engine.ChildReturned, child, int64(result), 0)
	if result.Done() {
		n.ResetChild(0)
	}
	return result
}

// StandIn returns a leaf whose code bttui does not have. It succeeds at once unless it has a mock.
func StandIn(name string, category engine.Category, help string) *engine.Kind {
	k := &engine.Kind{Name: name, Help: help, Category: category, Origin: engine.StandIn}
	unmocked := k.Reason("it is a stand-in with no mock")
	return engine.Stateless(k, func(n *engine.Node) engine.Status {
		n.Because(unmocked, nil, 0, 0)
		return engine.Success
	})
}

// AnyResult is the Traits.Outcomes of a control that can end either way whatever its children return. It
// can be left running by a child that runs, or by one that is skipped.
func AnyResult(shape *engine.Shape) engine.Outcomes {
	outcomes := shape.AnyChild() | engine.Finishes
	if outcomes.HasAny(engine.Skips) {
		outcomes |= engine.Runs
	}
	return outcomes
}

// Number returns a field that shows a count.
func Number(name string, number int32) engine.Field {
	return engine.Field{Name: name, Value: strconv.Itoa(int(number))}
}

// Flag returns a field that shows true or false.
func Flag(name string, on bool) engine.Field {
	return engine.Field{Name: name, Value: strconv.FormatBool(on)}
}

// ShowProgress makes an insight say "attempt 2 of 3", or "attempt 2" if the limit is negative.
func ShowProgress(insight *engine.Insight, noun string, count, limit int64) {
	switch {
	case limit < 0:
		insight.Summary = fmt.Sprintf("%s %d", noun, count)
	case limit == 0: // A Counter cannot show this.
		insight.Summary = fmt.Sprintf("%s %d of 0", noun, count)
	default:
		insight.Counter = engine.Counter{Before: noun, At: int(count), Of: int(limit)}
	}
}

// DescribePlace shows which child, counted from 0, a control has got to.
func DescribePlace(n *engine.Node, child int32) engine.Insight {
	insight := engine.Insight{Fields: []engine.Field{Number("next child", child+1)}}
	if n.Status() == engine.Running || child > 0 {
		insight.Counter = engine.Counter{Before: "child", At: min(int(child)+1, n.Children()), Of: n.Children()}
	}
	return insight
}

// SteadyInt returns the whole number in a port. It reports false unless the port can be read, and never changes.
func SteadyInt(c engine.Course, port engine.PortID) (int64, bool) {
	held, steady := c.Steady(port)
	return held.Int(), steady && !held.Empty()
}

// CountSkippers counts the children that could be skipped.
func CountSkippers(c engine.Course) (count int) {
	for i := range c.Children() {
		if c.Can(i, engine.Skipped) {
			count++
		}
	}
	return count
}

// ResultOrSkip returns the end of a control whose children have all let it go on.
func ResultOrSkip(c engine.Course, result engine.Status, maySkip bool) engine.Stage {
	if maySkip {
		return c.Either(c.Return(result), c.Return(engine.Skipped))
	}
	return c.Return(result)
}

// Undecided returns a stage that succeeds or fails at once, for a test of the blackboard.
func Undecided(c engine.Course) engine.Stage {
	return c.Either(c.Return(engine.Success), c.Return(engine.Failure))
}
