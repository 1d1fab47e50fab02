package nodes

import (
	"bttui/engine"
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
		n.Raise("cannot read %s: %w", n.Spec().Ports[port].Key, err)
	}
	return number.Float()
}

// worldFlag takes text too, since that is all that `set` stores in format 3.
func worldFlag(n *engine.Node, port engine.PortID) bool {
	on, err := n.Need(port).To(value.Bool)
	return err == nil && on.Int() != 0
}

// goalPort declares a port whose key Nav2's navigator fills before the first tick.
func goalPort(k *engine.Kind, name string) engine.PortID {
	return k.Port(engine.Port{Name: name, Supplied: value.Text("goal 1"), Help: "where to go"})
}

// watchGoal declares the goal ports, and returns a check of whether the goal has changed. A node that
// is not given them reads the keys of the same names.
func watchGoal(k *engine.Kind) func(*engine.Node) bool {
	k.Keeps = 2
	goal, goals := goalPort(k, "goal"), k.Port(engine.Port{Name: "goals", Help: "the poses to go through"})
	k.Ports[goal].Default, k.Ports[goals].Default = "{goal}", "{goals}"
	return func(n *engine.Node) bool {
		one, many := changed(n, 0, goal), changed(n, 1, goals)
		return one || many
	}
}

func distanceController() *engine.Kind {
	k := nav2Decorator("DistanceController", engine.Model,
		"Ticks its child each time the robot has moved a distance. Drive it by raising the key robot_distance.")
	distance := k.Port(engine.Port{Name: "distance", Type: value.Double, Default: "1", Help: "metres between runs"})
	odometer := worldPort(k, "robot_distance", value.Real(0), "metres driven so far")
	returned, waiting := engine.ChildReturned, k.Reason("robot_distance has not grown enough since {node} last succeeded")
	hold, pass := gate(k, "last run at = here", "child idle and too near", "\nif SUCCESS: last run at = here", running)
	type memory struct{ from float64 }
	return engine.Define(k, engine.Behavior[memory]{
		Tick: func(n *engine.Node, m *memory) engine.Status {
			first, driven := n.Status() == idle, worldNumber(n, odometer)
			if first {
				m.from = driven
			}
			n.Start()
			if !first && n.Child(0).Status() != running && max(driven-m.from, m.from-driven) < number(n, distance) {
				n.Because(waiting, n.Child(0), 0, 0)
				return n.Return(hold, running)
			}
			result := tickChild(n, returned)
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
	k := nav2Decorator("SpeedController", engine.Model,
		"Ticks its child at a rate that grows with the robot's speed, and at once for a new goal. Drive it with the key robot_speed.")
	limit := func(name, fallback, help string) engine.PortID {
		return k.Port(engine.Port{Name: name, Type: value.Double, Default: fallback, Help: help})
	}
	minRate, maxRate := limit("min_rate", "0.1", "Hz at min_speed"), limit("max_rate", "1", "Hz at max_speed")
	minSpeed, maxSpeed := limit("min_speed", "0", "m/s"), limit("max_speed", "0.5", "m/s")
	goalChanged, speed := watchGoal(k), worldPort(k, "robot_speed", value.Real(0.5), "the robot's speed in m/s")
	returned, waiting := engine.ChildReturned, k.Reason(throttled)
	hold, pass := gate(k, "started = now", "child idle, same goal and too soon", "", running)
	return engine.Define(k, engine.Behavior[countdown]{
		Tick: func(n *engine.Node, c *countdown) engine.Status {
			slowest, fastest := number(n, minRate), number(n, maxRate)
			if slowest <= 0 || fastest <= 0 {
				n.Raise("its rates must be above 0")
			}
			first := goalChanged(n) || n.Status() == idle
			n.Start()
			switch {
			case first:
				c.start(n, engine.Seconds(1/fastest))
			case n.Now() >= c.until:
				share := (worldNumber(n, speed) - number(n, minSpeed)) / (number(n, maxSpeed) - number(n, minSpeed))
				c.start(n, engine.Seconds(1/max(slowest, min(fastest, slowest+share*(fastest-slowest)))))
			case n.Child(0).Status() != running:
				n.Because(waiting, n.Child(0), int64(c.until), 0)
				return n.Return(hold, running)
			}
			return n.Return(pass, tickChild(n, returned))
		},
		Halt:     stopCountdown,
		Describe: describeWhileActive("next run", "ticks its child again"),
	})
}

func goalUpdatedController() *engine.Kind {
	k := nav2Decorator("GoalUpdatedController", engine.Model,
		"Ticks its child at the start and whenever the goal changes, and otherwise returns RUNNING. Drive it by changing the key goal.")
	goalChanged := watchGoal(k)
	returned, waiting := engine.ChildReturned, k.Reason("the goal has not changed")
	hold, pass := gate(k, "remember the goal", "child idle and same goal", "", running)
	return engine.Stateless(k, func(n *engine.Node) engine.Status {
		due := goalChanged(n) || n.Status() == idle
		n.Start()
		if due || n.Child(0).Status() == running {
			return n.Return(pass, tickChild(n, returned))
		}
		n.Because(waiting, nil, 0, 0)
		return n.Return(hold, running)
	})
}

func goalUpdater() *engine.Kind {
	k := nav2Decorator("GoalUpdater", engine.Model,
		"Passes the goal on to its child, or the latest one from a topic. Set the key goal_update or goals_update to publish one.")
	type relay struct{ in, topic, out engine.PortID }
	var relays []relay
	for _, name := range []string{"goal", "goals"} {
		relays = append(relays, relay{
			goalPort(k, "input_"+name), worldPort(k, name+"_update", value.Value{}, "the latest message on the topic"),
			k.Port(engine.Port{Name: "output_" + name, Direction: engine.Out, Help: "receives the newer of the two"}),
		})
	}
	returned, pass := engine.ChildReturned, k.Describe("output_goal = the update, or input_goal"+passesOn)("return")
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
		return n.Return(pass, tickChild(n, returned))
	})
}

func pathLongerOnApproach() *engine.Kind {
	k := nav2Decorator("PathLongerOnApproach", engine.Model,
		"Succeeds at once, unless a new path is much longer close to the goal: then it runs its child. Set the key path_is_longer to true for that.")
	longer := worldPort(k, "path_is_longer", value.Truth(false), "a detour has appeared; cleared when the child finishes")
	returned, usual := engine.ChildReturned, k.Reason("path_is_longer is false")
	line := k.Describe("if not path_is_longer: return SUCCESS" + passesOn)
	hold, pass := line("SUCCESS"), line("return status")
	return engine.Stateless(k, func(n *engine.Node) engine.Status {
		n.Start()
		if !worldFlag(n, longer) {
			n.Because(usual, nil, 0, 0)
			return n.Return(hold, success)
		}
		result := passThrough(n, returned)
		if result.Done() { // Nav2 now takes the long path for the old one
			n.Board().Store(n.Spec().Ports[longer].Ref.Slot, value.Truth(false))
		}
		return n.Return(pass, result)
	})
}

func pauseResumeController() *engine.Kind {
	k := nav2Control("PauseResumeController",
		"Runs its first child, or its second while paused, with the third and fourth in between. Set the key pause_requested to true or false.")
	k.Origin, k.MaxChildren = engine.Model, 4
	request := worldPort(k, "pause_requested", value.Truth(false), "true calls the pause service, false the resume service")
	returned, asked, nothing := engine.ChildReturned, k.Reason("pause_requested has changed"), k.Reason("it has no child for this phase")
	const resumed, paused, pausing, resuming = 0, 1, 2, 3 // each is also the index of its child
	after := [...]uint8{resumed: resumed, paused: paused, pausing: paused, resuming: resumed}
	type memory struct{ phase uint8 }
	return engine.Define(k, engine.Behavior[memory]{
		Tick: func(n *engine.Node, m *memory) engine.Status {
			if n.Status() == idle {
				m.phase = resumed
			}
			n.Start()
			if wanted := worldFlag(n, request); wanted && after[m.phase] == resumed || !wanted && m.phase == paused {
				n.Because(asked, nil, 0, 0)
				n.ResetChildren()
				if m.phase = resuming; wanted {
					m.phase = pausing
				}
			}
			n.Because(nothing, nil, 0, 0)
			if int(m.phase) < n.Children() {
				child := n.Child(int(m.phase))
				result := child.Tick()
				n.Because(returned, child, int64(result), 0)
				if result == running || result == failure {
					return result
				}
				if m.phase == resumed {
					return success
				}
			}
			m.phase = after[m.phase]
			return running
		},
		Halt: forget[memory],
		Describe: func(_ *engine.Node, m *memory) engine.Insight {
			return engine.Insight{Summary: [...]string{paused: "paused", pausing: "pausing", resuming: "resuming"}[m.phase]}
		},
	})
}
