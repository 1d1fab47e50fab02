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
	before, after, halt []statement
	ports               []portLocal
	// These are indexes into the Locals.
	memories           []int
	now, status, child int
}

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
}

func (d *definition) define() *engine.Kind {
	due := d.Reason("the moment that it asked for has come")
	return engine.Define(d.Kind, engine.Behavior[memory]{
		Tick: d.tick,
		Halt: func(n *engine.Node, m *memory) {
			n.CancelTimer()
			if d.halt != nil {
				d.refresh(n, false)
				d.run(n, m, d.halt)
			}
		},
		Timer: func(n *engine.Node, m *memory) {
			if m.wakes {
				n.Because(due, nil, 0, 0)
				n.WakeUp()
			}
		},
		Describe: func(n *engine.Node, _ *memory) engine.Insight {
			insight := engine.Insight{Waits: "is due"}
			for _, local := range d.memories {
				insight.Fields = append(insight.Fields, engine.Field{Name: d.Locals[local].Name, Value: n.Local(local).String()})
			}
			if len(insight.Fields) > 0 && n.Status() == engine.Running {
				insight.Summary = insight.Fields[0].Name + " " + insight.Fields[0].Value
			}
			return insight
		},
	})
}

// refresh sets the variables that come from outside. A halt must go through even if a port cannot be read.
func (d *definition) refresh(n *engine.Node, needsPorts bool) {
	*n.Local(d.now) = value.Real(float64(n.Now()) / float64(time.Millisecond))
	*n.Local(d.status) = statusValue(n.Status())
	if n.Children() > 0 {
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

func (d *definition) tick(n *engine.Node, m *memory) engine.Status {
	d.refresh(n, true)
	wasIdle := n.Status() == engine.Idle
	if d.Category == engine.Decorator {
		n.Start()
	}
	if result, returned := d.run(n, m, d.before); returned {
		if result == engine.Skipped && wasIdle {
			n.Withdraw()
		}
		return result
	}
	if d.Category != engine.Decorator {
		n.Raise("its definition came to its end without a return")
	}
	n.Reach(d.Algorithm.TickChild)
	child := n.Child(0).Tick()
	*n.Local(d.child) = statusValue(child)
	if result, returned := d.run(n, m, d.after); returned {
		return result
	}
	n.Because(engine.ChildReturned, n.Child(0), int64(child), 0)
	return n.Return(d.Algorithm.TickChild, child)
}

// run does a block, pausing before each line, and reports whether it came to a return.
func (d *definition) run(n *engine.Node, m *memory, block []statement) (result engine.Status, returned bool) {
	for i := 0; i < len(block) && !returned; i++ {
		s := &block[i]
		if n.Statement() != s.line { // What follows `then` on the same line is one step with its `if`.
			n.Pause(s.line)
		}
		result, returned = d.do(n, m, s)
	}
	return result, returned
}

func (d *definition) do(n *engine.Node, m *memory, s *statement) (result engine.Status, returned bool) {
	if s.reason != 0 {
		var child *engine.Node
		if n.Children() > 0 {
			child = n.Child(0)
		}
		n.Because(s.reason, child, 0, 0)
	}
	switch s.verb {
	case doIf:
		if n.Test(n.Spec().Scripts[s.code]) {
			return d.run(n, m, s.then)
		}
		return d.run(n, m, s.otherwise)
	case doReturn:
		return d.statusOf(n, n.Run(n.Spec().Scripts[s.code])), true
	case doResetChild:
		n.ResetChild(0)
	case doWake:
		n.WakeUp()
	case doWakeAt, doDueAt:
		at, err := n.Run(n.Spec().Scripts[s.code]).To(value.Double)
		if err != nil {
			n.Raise("that is no time in milliseconds: %w", err)
		}
		m.wakes = s.verb == doWakeAt
		n.SetTimer(engine.Time(engine.Seconds(at.Float() / 1000)))
	default:
		n.Run(n.Spec().Scripts[s.code])
		d.writeOutputs(n)
	}
	return engine.Idle, false
}

// statusOf returns the status that a `return` means by a value.
func (d *definition) statusOf(n *engine.Node, v value.Value) engine.Status {
	if holds, err := v.Bool(); d.Category == engine.Condition && v.Type().IsReal() && err == nil {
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
