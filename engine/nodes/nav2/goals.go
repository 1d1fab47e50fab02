package nav2

import (
	"cmp"
	"strconv"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/dialect"
	"bttui/engine/nodes/internal/parts"
	"bttui/engine/value"
)

// aNewGoal returns a goal that no earlier tick has had.
func aNewGoal(m *engine.Machine, _ *engine.Spec) []value.Value {
	return []value.Value{value.Text(newGoalPrefix + strconv.Itoa(int(m.Ticks())))}
}

// navigatorsGoal declares that a port takes what the navigator supplies. If its key is the navigator's own, it has a
// goal from the start, and the world can send another.
func (d *draft) navigatorsGoal(name string) engine.PortID {
	port := d.port(name)
	d.declaration(name).Supplied = firstGoal
	d.varies(engine.WorldKey{Port: port, Tries: func(m *engine.Machine, spec *engine.Spec) []value.Value {
		key := m.Peek().Key(spec.Port(port).Ref.Slot)
		if key.Scope != blackboard.Root || !IsNavigatorKey(key.Name) {
			return nil
		}
		return aNewGoal(m, spec)
	}})
	return port
}

// watchGoal returns a check of whether the goal differs from the one that the last check saw.
func (d *draft) watchGoal() func(*engine.Node) bool {
	goal, goals := d.navigatorsGoal("goal"), d.port("goals")
	d.declaration("goal").FallsBackOnName = true
	d.declaration("goals").FallsBackOnName = true
	keptGoal, keptGoals := d.keep(), d.keep()
	return func(n *engine.Node) bool {
		goalChanged := replaceKept(n, keptGoal, portOrKey(n, goal))
		goalsChanged := replaceKept(n, keptGoals, portOrKey(n, goals))
		return goalChanged || goalsChanged
	}
}

// portOrKey reads a port and, if that has no value, the key that has the port's name. The port must declare FallsBackOnName.
func portOrKey(n *engine.Node, port engine.PortID) value.Value {
	held, ok := n.Input(port)
	if binding := n.Binding(port); !ok && binding.Given {
		return n.Board().Lookup(blackboard.Key{Scope: n.Spec().Scope, Name: binding.Port.Name}).Value
	}
	return held
}

// replaceKept keeps a value, and reports whether it differs from the one that it replaces.
func replaceKept(n *engine.Node, kept int, current value.Value) bool {
	previous := *n.Kept(kept)
	*n.Kept(kept) = current
	return current != previous
}

const (
	goalIsNew  = "the goal has changed since its last tick"
	goalIsSame = "the goal has not changed"
	notesGoal  = "it was IDLE, and then it only notes the goal"
	resetBy    = ". {node} has reset it since its last tick, and while that happens on every tick no new goal can make it succeed"
)

func goalUpdated(r dialect.Release) *engine.Kind {
	k := newCondition(r, "GoalUpdated", engine.Model,
		"Succeeds if the goal has changed since its last tick. When its parent has reset it, it only notes the goal and fails.")
	goalChanged := k.watchGoal()
	k.Traits.Timing.StartsOverOnReset = true
	k.Traits.Timing.Misses = "it only notes the goal each time and never succeeds: a new goal cannot interrupt anything here"
	isNew, isSame := k.Reason(goalIsNew), k.Reason(goalIsSame)
	firstTick, wasReset := k.Reason(notesGoal), k.Reason(notesGoal+resetBy)
	missed := k.Reason("the goal has changed, but " + notesGoal + resetBy)
	return engine.Stateless(k.Kind, func(n *engine.Node) engine.Status {
		hadGoal := !n.Kept(0).Empty() || !n.Kept(1).Empty()
		changed := goalChanged(n)
		resetter := cmp.Or(n.Parent(), n)
		switch {
		case n.Status() != idle && changed:
			n.Because(isNew, nil, 0, 0)
			return success
		case n.Status() != idle:
			n.Because(isSame, nil, 0, 0)
		case !hadGoal:
			n.Because(firstTick, nil, 0, 0)
		case changed:
			n.Because(missed, resetter, 0, 0)
		default:
			n.Because(wasReset, resetter, 0, 0)
		}
		return failure
	})
}

func globalUpdatedGoal(r dialect.Release) *engine.Kind {
	k := newCondition(r, "GlobalUpdatedGoal", engine.Model,
		"Succeeds on its very first tick, and whenever the goal has changed since its last. A reset makes no difference to it.")
	goalChanged := k.watchGoal()
	isNew, isSame := k.Reason(goalIsNew), k.Reason(goalIsSame)
	firstTick := k.Reason("this is its first tick, on which any goal counts as new")
	type memory struct{ hasTicked bool }
	return engine.Define(k.Kind, engine.Behavior[memory]{
		Tick: func(n *engine.Node, m *memory) engine.Status {
			changed := goalChanged(n)
			switch {
			case !m.hasTicked:
				m.hasTicked = true
				n.Because(firstTick, nil, 0, 0)
			case changed:
				n.Because(isNew, nil, 0, 0)
			default:
				n.Because(isSame, nil, 0, 0)
				return failure
			}
			return success
		},
	})
}

func goalUpdatedController(r dialect.Release) *engine.Kind {
	k := newDecorator(r, "GoalUpdatedController", engine.Model,
		"Ticks its child at the start and whenever the goal changes, and otherwise returns RUNNING. Drive it by changing the key goal.")
	k.Traits = throttleTraits()
	goalChanged := k.watchGoal()
	waiting := k.Reason(goalIsSame)
	hold, pass := gate{onReset: "remember the goal", closedIf: "child idle and same goal", closedResult: running}.describe(k.Kind)
	return engine.Stateless(k.Kind, func(n *engine.Node) engine.Status {
		due := goalChanged(n) || n.Status() == idle
		n.Start()
		if due || n.Child(0).Status() == running {
			return n.Return(pass, parts.TickChild(n, 0))
		}
		n.Because(waiting, nil, 0, 0)
		return n.Return(hold, running)
	})
}

func goalUpdater(r dialect.Release) *engine.Kind {
	k := newDecorator(r, "GoalUpdater", engine.Model,
		"Passes the goal on to its child, or the latest one from a topic. Set the key goal_update or goals_update to publish one.")
	type relay struct{ in, topic, out engine.PortID }
	var relays []relay
	for _, name := range []string{"goal", "goals"} {
		out := k.port("output_" + name)
		ifPassedOn := func(m *engine.Machine, spec *engine.Spec) []value.Value {
			if spec.Port(out).Key == "" {
				return nil
			}
			return aNewGoal(m, spec)
		}
		relays = append(relays, relay{in: k.navigatorsGoal("input_" + name), topic: k.worldPort(name+"_update", value.Value{}, ifPassedOn), out: out})
	}
	k.Traits.Outcomes = (*engine.Shape).Child
	k.Traits.Timing.Course = func(c engine.Course) engine.Stage { return c.Either(c.Child(0)) }
	line := k.Describe("output_goal = the update, or input_goal" + parts.PassesOn)
	pass := line("return")
	return engine.Stateless(k.Kind, func(n *engine.Node) engine.Status {
		for _, relay := range relays {
			goal, ok := n.Input(relay.topic)
			if !ok {
				goal, ok = n.Input(relay.in)
			}
			if ok {
				n.Output(relay.out, goal)
			}
		}
		return n.Return(pass, parts.TickChild(n, 0))
	})
}
