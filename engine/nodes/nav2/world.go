package nav2

import (
	"math"

	"bttui/engine"
	"bttui/engine/nodes/internal/parts"
	"bttui/engine/value"
)

// The nodes in this file read sensors, topics or services on a robot. Here each reads a key of the
// root blackboard instead, which the user sets.

func worldPort(k *engine.Kind, key string, initial value.Value, help string) engine.PortID {
	return k.Port(engine.Port{Name: key, World: true, Supplied: initial, Help: help})
}

func worldNumber(n *engine.Node, port engine.PortID) float64 {
	number, err := n.Need(port).To(value.Double)
	if err != nil {
		n.Raise("cannot read %s: %w", n.Binding(port).Key, err)
	}
	return number.Float()
}

// worldFlag takes text too, since that is all that `set` stores in format 3.
func worldFlag(n *engine.Node, port engine.PortID) bool {
	on, err := n.Need(port).To(value.Bool)
	return err == nil && on.Int() != 0
}

// firstGoal stands for the pose that the navigator is given at the start.
var firstGoal = value.Text("goal 1")

// goalPort declares a port whose key Nav2's navigator fills before the first tick.
func goalPort(k *engine.Kind, name string) engine.PortID {
	return k.Port(engine.Port{Name: name, Supplied: firstGoal, Help: "where to go"})
}

// watchGoal declares the goal ports, and returns a check of whether the goal has changed. A node that
// is not given them reads the keys of the same names.
func watchGoal(k *engine.Kind) func(*engine.Node) bool {
	k.Keeps = 2
	goal := k.Port(engine.Port{Name: "goal", Default: "{goal}", Supplied: firstGoal, Help: "where to go"})
	goals := k.Port(engine.Port{Name: "goals", Default: "{goals}", Help: "the poses to go through"})
	return func(n *engine.Node) bool {
		goalChanged := changed(n, 0, goal)
		goalsChanged := changed(n, 1, goals)
		return goalChanged || goalsChanged
	}
}

func distanceController() *engine.Kind {
	k := newDecorator("DistanceController", engine.Model,
		"Ticks its child each time the robot has moved a distance. Drive it by raising the key robot_distance.")
	distance := k.Port(engine.Port{Name: "distance", Type: value.Double, Default: "1", Help: "metres between runs"})
	odometer := worldPort(k, "robot_distance", value.Real(0), "metres driven so far")
	k.Traits = throttleTraits()
	waiting := k.Reason("robot_distance has not grown enough since {node} last succeeded")
	hold, pass := gate{onReset: "last run at = here", closedIf: "child idle and too near", closedResult: running, afterChild: "if SUCCESS: last run at = here"}.describe(k)
	type memory struct{ from float64 }
	return engine.Define(k, engine.Behavior[memory]{
		Tick: func(n *engine.Node, m *memory) engine.Status {
			first := n.Status() == idle
			driven := worldNumber(n, odometer)
			if first {
				m.from = driven
			}
			n.Start()
			if !first && n.Child(0).Status() != running && math.Abs(driven-m.from) < numberOrDefault(n, distance) {
				n.Because(waiting, n.Child(0), 0, 0)
				return n.Return(hold, running)
			}
			result := parts.TickChild(n, 0)
			if result == success {
				m.from = worldNumber(n, odometer)
			}
			return n.Return(pass, result)
		},
		Describe: func(_ *engine.Node, m *memory) engine.Insight {
			return engine.Insight{Fields: []engine.Field{{Name: "last run at", Value: value.Real(m.from).String() + " m"}}}
		},
	})
}

func speedController() *engine.Kind {
	k := newDecorator("SpeedController", engine.Model,
		"Ticks its child at a rate that grows with the robot's speed, and at once for a new goal. Drive it with the key robot_speed.")
	limit := func(name, fallback, help string) engine.PortID {
		return k.Port(engine.Port{Name: name, Type: value.Double, Default: fallback, Help: help})
	}
	minRate := limit("min_rate", "0.1", "Hz at min_speed")
	maxRate := limit("max_rate", "1", "Hz at max_speed")
	minSpeed := limit("min_speed", "0", "m/s")
	maxSpeed := limit("max_speed", "0.5", "m/s")
	goalChanged := watchGoal(k)
	speed := worldPort(k, "robot_speed", value.Real(0.5), "the robot's speed in m/s")
	k.Traits = throttleTraits()
	waiting := k.Reason(throttled)
	hold, pass := gate{onReset: "started = now", closedIf: "child idle, same goal and too soon", closedResult: running}.describe(k)
	return engine.Define(k, engine.Behavior[parts.Countdown]{
		Tick: func(n *engine.Node, c *parts.Countdown) engine.Status {
			slowest, fastest := numberOrDefault(n, minRate), numberOrDefault(n, maxRate)
			if slowest <= 0 || fastest <= 0 {
				n.Raise("its rates must be above 0")
			}
			first := goalChanged(n) || n.Status() == idle
			n.Start()
			switch {
			case first:
				c.Start(n, engine.Seconds(1/fastest))
			case n.Now() >= c.Until:
				share := (worldNumber(n, speed) - numberOrDefault(n, minSpeed)) / (numberOrDefault(n, maxSpeed) - numberOrDefault(n, minSpeed))
				c.Start(n, engine.Seconds(1/max(slowest, min(fastest, slowest+share*(fastest-slowest)))))
			case n.Child(0).Status() != running:
				n.Because(waiting, n.Child(0), int64(c.Until), 0)
				return n.Return(hold, running)
			}
			return n.Return(pass, parts.TickChild(n, 0))
		},
		Halt:     parts.StopCountdown,
		Describe: describeWhileActive("next run", "ticks its child again"),
	})
}

func goalUpdatedController() *engine.Kind {
	k := newDecorator("GoalUpdatedController", engine.Model,
		"Ticks its child at the start and whenever the goal changes, and otherwise returns RUNNING. Drive it by changing the key goal.")
	goalChanged := watchGoal(k)
	k.Traits = throttleTraits()
	waiting := k.Reason("the goal has not changed")
	hold, pass := gate{onReset: "remember the goal", closedIf: "child idle and same goal", closedResult: running}.describe(k)
	return engine.Stateless(k, func(n *engine.Node) engine.Status {
		due := goalChanged(n) || n.Status() == idle
		n.Start()
		if due || n.Child(0).Status() == running {
			return n.Return(pass, parts.TickChild(n, 0))
		}
		n.Because(waiting, nil, 0, 0)
		return n.Return(hold, running)
	})
}

func goalUpdater() *engine.Kind {
	k := newDecorator("GoalUpdater", engine.Model,
		"Passes the goal on to its child, or the latest one from a topic. Set the key goal_update or goals_update to publish one.")
	type relay struct{ in, topic, out engine.PortID }
	var relays []relay
	for _, name := range []string{"goal", "goals"} {
		relays = append(relays, relay{
			in:    goalPort(k, "input_"+name),
			topic: worldPort(k, name+"_update", value.Value{}, "the latest message on the topic"),
			out:   k.Port(engine.Port{Name: "output_" + name, Direction: engine.Out, Help: "receives the newer of the two"}),
		})
	}
	k.Traits.Outcomes = (*engine.Shape).Child
	line := k.Describe("output_goal = the update, or input_goal" + parts.PassesOn)
	pass := line("return")
	return engine.Stateless(k, func(n *engine.Node) engine.Status {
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

func pathLongerOnApproach() *engine.Kind {
	k := newDecorator("PathLongerOnApproach", engine.Model,
		"Succeeds at once, unless a new path is much longer close to the goal: then it runs its child. Set the key path_is_longer to true for that.")
	longer := worldPort(k, "path_is_longer", value.Truth(false), "a detour has appeared; cleared when the child finishes")
	k.Traits.Outcomes = engine.ChildOr(engine.Succeeds)
	usual := k.Reason("path_is_longer is false")
	line := k.Describe("if not path_is_longer: return SUCCESS" + parts.PassesOn)
	hold, pass := line("SUCCESS"), line("return status")
	return engine.Stateless(k, func(n *engine.Node) engine.Status {
		n.Start()
		if !worldFlag(n, longer) {
			n.Because(usual, nil, 0, 0)
			return n.Return(hold, success)
		}
		result := parts.PassThrough(n)
		if result.Done() { // Nav2 now takes the long path for the old one.
			n.Board().Store(n.Binding(longer).Ref.Slot, value.Truth(false))
		}
		return n.Return(pass, result)
	})
}
