package custom

import (
	"time"

	"bttui/engine"
	"bttui/engine/value"
)

// definition is a kind with its statements. Its variables are the kind's Locals, which the engine keeps
// in the state, so a node of it rewinds like any other.
type definition struct {
	*engine.Kind
	// before is also the `tick:` of a kind that is no decorator.
	start, before, after, halt []statement
	ports                      []portLocal
	// These are indexes into the Locals. The counters are the variables of a control's loops.
	memories, counters           []int
	now, status, child, children int
	// wentStraight is a control's note that the first child which it ticks is not its first.
	wentStraight engine.Reason
}

// childrenName is that of the variable which holds how many children a control has.
const childrenName = "children"

// portLocal is a port with the variable that stands for it.
type portLocal struct {
	port     engine.PortID
	local    int
	isOutput bool
}

func newDefinition(k *engine.Kind) *definition {
	d := &definition{Kind: k}
	for status, name := range value.StatusNames {
		d.local(name, statusValue(engine.Status(status)))
	}
	d.now = d.local("now", value.Real(0))
	d.status = d.local("status", statusValue(engine.Idle))
	d.child = d.local("child", statusValue(engine.Idle))
	if k.Category == engine.Control {
		d.children = d.local(childrenName, value.Real(0))
		d.wentStraight = d.Note("{self} went straight to {node}, as its definition says", engine.PassedOver)
	}
	return d
}

func statusValue(status engine.Status) value.Value { return value.Integer(value.Status, int64(status)) }

func (d *definition) local(name string, initial value.Value) int {
	d.Locals = append(d.Locals, engine.Local{Name: name, Initial: initial})
	return len(d.Locals) - 1
}

// asVariable makes every number a double, and so every text that spells one, so that a variable which
// starts as 0 can later hold 0.5.
func asVariable(v value.Value) value.Value {
	if text := v.Text(); v.Type() == value.String && (text == "true" || text == "false") {
		return value.Truth(text == "true")
	}
	if number, ok := value.ParseWhole(v.Text(), value.Double); ok && v.Type() == value.String {
		return number
	}
	if v.Type().IsNumber() {
		return value.Real(v.Float())
	}
	return v
}

type memory struct {
	wakes bool // The node's timer asks for a tick, and does not only mark a moment.
	// at is the line under way, and 0 between ticks. A search makes its choices while a child is being ticked, and this
	// lets it tell apart two states that differ only in where the definition will go on.
	at engine.Statement
}

func (d *definition) define() *engine.Kind {
	due := d.Reason("the moment that it asked for has come")
	return engine.Define(d.Kind, engine.Behavior[memory]{
		Tick: func(n *engine.Node, m *memory) engine.Status {
			c := call{definition: d, node: n, memory: m}
			return c.tick()
		},
		Halt: func(n *engine.Node, m *memory) {
			c := call{definition: d, node: n, memory: m}
			c.doHalt()
		},
		Timer: func(n *engine.Node, m *memory) {
			if m.wakes {
				n.Because(due, nil, 0, 0)
				n.WakeUp()
			}
		},
		Describe: d.describe,
	})
}

func (d *definition) describe(n *engine.Node, m *memory) engine.Insight {
	insight := engine.Insight{Waits: "is due"}
	show := func(locals []int) {
		for _, local := range locals {
			insight.Fields = append(insight.Fields, engine.Field{Name: d.Locals[local].Name, Value: n.Local(local).String()})
		}
	}
	show(d.memories)
	if len(insight.Fields) > 0 && n.Status() == engine.Running {
		insight.Summary = insight.Fields[0].Name + " " + insight.Fields[0].Value
	}
	if d.Category == engine.Control && m.at != 0 {
		show(d.counters)
		show([]int{d.child})
	}
	return insight
}

// refresh sets the variables that come from outside. A halt must go through even if a port cannot be read.
func (d *definition) refresh(n *engine.Node, needsPorts bool) {
	if !d.Timeless {
		*n.Local(d.now) = value.Real(float64(n.Now()) / float64(time.Millisecond))
	}
	*n.Local(d.status) = statusValue(n.Status())
	if d.Category == engine.Control {
		*n.Local(d.children) = value.Real(float64(n.Children()))
		d.forgetChild(n)
	} else if n.Children() > 0 {
		*n.Local(d.child) = statusValue(n.Child(0).Status())
	}
	for _, p := range d.ports {
		v, ok := n.Input(p.port)
		if p.isOutput {
			v = value.Value{}
		} else if !ok && needsPorts {
			n.Need(p.port) // This raises the error.
		}
		*n.Local(p.local) = asVariable(v)
	}
}

// forgetChild puts a control's variables for the child in hand back as they began.
func (d *definition) forgetChild(n *engine.Node) {
	*n.Local(d.child) = statusValue(engine.Idle)
	for _, counter := range d.counters {
		*n.Local(counter) = value.Real(0)
	}
}

// statusOf returns the status that a `return` means by a value.
func (d *definition) statusOf(n *engine.Node, v value.Value) engine.Status {
	if holds, err := v.Bool(); d.Category.IsLeaf() && v.Type().IsReal() && err == nil {
		if holds {
			return engine.Success
		}
		return engine.Failure
	}
	status, err := v.To(value.Status)
	if err != nil || v.Type().IsReal() { // Otherwise 1 and 0 would pass for RUNNING and IDLE.
		n.Raise("it can only return SUCCESS, FAILURE, RUNNING or SKIPPED, not %s", v)
	}
	return engine.Status(status.Int())
}

// writeOutputs passes on to its port each output that a script has just assigned to.
func (d *definition) writeOutputs(n *engine.Node) {
	for _, p := range d.ports {
		if written := *n.Local(p.local); p.isOutput && !written.Empty() {
			n.Output(p.port, written)
			*n.Local(p.local) = value.Value{}
		}
	}
}
