package nav2

import (
	"cmp"
	"math"

	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/nodes/internal/parts"
	"bttui/engine/value"
)

// The nodes in this file hang on where the robot is and how fast it goes.

// odometer declares the key that stands for the robot's position. Nav2 measures a straight line between two poses,
// so the key may also shrink. From any position, one of the three that a search tries is far enough away.
func (d *draft) odometer(distance setting) engine.PortID {
	return d.worldPort("robot_distance", value.Real(0), func(m *engine.Machine, spec *engine.Spec) []value.Value {
		step := distance.onBoard(m, spec).Float()
		return []value.Value{value.Real(0), value.Real(step), value.Real(2 * step)}
	})
}

func distanceController(r dialect.Release) *engine.Kind {
	k := newDecorator(r, "DistanceController", engine.Model,
		"Ticks its child each time the robot has moved a distance. Drive it by raising the key robot_distance.")
	k.Traits = throttleTraits()
	distance := k.setting("distance")
	odometer := k.odometer(distance)
	waiting := k.Reason("robot_distance has not grown enough since {node} last succeeded")
	hold, pass := gate{
		onReset:      "last run at = here",
		closedIf:     "child idle and too near",
		closedResult: running,
		afterChild:   "if SUCCESS: last run at = here",
	}.describe(k.Kind)
	type memory struct{ from float64 }
	return engine.Define(k.Kind, engine.Behavior[memory]{
		Tick: func(n *engine.Node, m *memory) engine.Status {
			first := n.Status() == idle
			driven := worldNumber(n, odometer)
			if first {
				m.from = driven
			}
			n.Start()
			if !first && n.Child(0).Status() != running && math.Abs(driven-m.from) < distance.number(n) {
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

func distanceTraveled(r dialect.Release) *engine.Kind {
	k := newCondition(r, "DistanceTraveled", engine.Model,
		"Succeeds each time the key robot_distance has grown by a distance. It starts over whenever its parent resets it.")
	k.Traits.Timing.StartsOverOnReset = true
	k.Traits.Timing.Misses = "its distance starts over and it never succeeds"
	distance := k.setting("distance")
	odometer := k.odometer(distance)
	begun := k.Reason("it starts to measure from here")
	wasReset := k.Reason("{node} has reset it, so it starts over from here. Reset on every pass, it never succeeds")
	tooNear := k.Reason("robot_distance has not grown enough since it began to measure")
	farEnough := k.Reason("robot_distance has grown by its distance")
	type memory struct {
		from, distance float64
		started        bool
	}
	return engine.Define(k.Kind, engine.Behavior[memory]{
		Tick: func(n *engine.Node, m *memory) engine.Status {
			driven := worldNumber(n, odometer)
			switch {
			case n.Status() == idle:
				n.Because(begun, nil, 0, 0)
				if m.started {
					n.Because(wasReset, cmp.Or(n.Parent(), n), 0, 0)
				}
				*m = memory{from: driven, distance: distance.number(n), started: true}
				return failure
			case math.Abs(driven-m.from) < m.distance:
				n.Because(tooNear, nil, 0, 0)
				return failure
			}
			m.from = driven
			n.Because(farEnough, nil, 0, 0)
			return success
		},
		Describe: func(n *engine.Node, m *memory) engine.Insight {
			if n.Status() == idle {
				return engine.Insight{Fields: []engine.Field{{Name: "started", Value: "no"}}}
			}
			return engine.Insight{Fields: []engine.Field{{Name: "measures from", Value: value.Real(m.from).String() + " m"}}}
		},
	})
}

func speedController(r dialect.Release) *engine.Kind {
	k := newDecorator(r, "SpeedController", engine.Model,
		"Ticks its child at a rate that grows with the robot's speed, and at once for a new goal. Drive it with the key robot_speed.")
	k.Traits = throttleTraits()
	minRate, maxRate := k.setting("min_rate"), k.setting("max_rate")
	minSpeed, maxSpeed := k.setting("min_speed"), k.setting("max_speed")
	k.onConstruct(func(n *engine.Node) {
		if minRate.number(n) <= 0 || maxRate.number(n) <= 0 {
			n.Raise("its rates must be above 0")
		}
	})
	goalChanged := k.watchGoal()
	speed := k.worldPort("robot_speed", value.Real(0.5), func(m *engine.Machine, spec *engine.Spec) []value.Value {
		return []value.Value{minSpeed.onBoard(m, spec), maxSpeed.onBoard(m, spec)}
	})
	waiting := k.Reason(throttled)
	hold, pass := gate{onReset: "started = now", closedIf: "child idle, same goal and too soon", closedResult: running}.describe(k.Kind)
	return engine.Define(k.Kind, engine.Behavior[parts.Countdown]{
		Tick: func(n *engine.Node, c *parts.Countdown) engine.Status {
			slowest, fastest := minRate.number(n), maxRate.number(n)
			first := goalChanged(n) || n.Status() == idle
			n.Start()
			switch {
			case first:
				c.Start(n, engine.Seconds(1/fastest))
			case n.Now() >= c.Until:
				share := (worldNumber(n, speed) - minSpeed.number(n)) / (maxSpeed.number(n) - minSpeed.number(n))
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

func pathLongerOnApproach(r dialect.Release) *engine.Kind {
	k := newDecorator(r, "PathLongerOnApproach", engine.Model,
		"Succeeds at once, unless a new path is much longer close to the goal: then it runs its child. Set the key path_is_longer to true for that.")
	k.Traits.Outcomes = engine.ChildOr(engine.Succeeds)
	k.Traits.Timing.Course = func(c engine.Course) engine.Stage {
		if c.Can(0, running) { // It can succeed in any tick, and leaves its child running then.
			return c.Unknown()
		}
		return c.Either(c.Child(0), c.Return(success))
	}
	longer := k.worldPort("path_is_longer", value.Truth(false), trueAndFalse)
	path := k.port("path")
	forgetsOnReset := k.quirk(dialect.PathLongerForgetsOnReset)
	usual := k.Reason("path_is_longer is false")
	firstPath := k.Reason("this is its first tick, so it has no earlier path to compare with")
	wasReset := k.Reason("{node} has reset it, and in this release it then forgets the earlier path")
	emptied := k.Reason("the path is empty")
	line := k.Describe("if not path_is_longer: return SUCCESS" + parts.PassesOn)
	hold, pass := line("SUCCESS"), line("return status")
	type memory struct{ hasPath bool }
	return engine.Define(k.Kind, engine.Behavior[memory]{
		Tick: func(n *engine.Node, m *memory) engine.Status {
			wasIdle, hadPath := n.Status() == idle, m.hasPath
			current, _ := n.Input(path)
			m.hasPath = current != emptyMessage
			n.Start()
			switch {
			case !worldFlag(n, longer):
				n.Because(usual, nil, 0, 0)
			case !m.hasPath:
				n.Because(emptied, nil, 0, 0)
			case !hadPath:
				n.Because(firstPath, nil, 0, 0)
			case wasIdle && n.Meets(forgetsOnReset):
				n.Because(wasReset, cmp.Or(n.Parent(), n), 0, 0)
			default:
				result := parts.PassThrough(n)
				if result.Done() { // Nav2 now takes the long path for the old one.
					n.Board().Store(n.Binding(longer).Ref.Slot, value.Truth(false))
				}
				return n.Return(pass, result)
			}
			return n.Return(hold, success)
		},
	})
}
