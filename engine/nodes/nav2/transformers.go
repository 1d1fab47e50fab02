package nav2

import (
	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/value"
)

// The leaves in this file read paths, poses or goals from the blackboard. bttui knows only whether such a message is
// empty, so each leaf says which results that leaves open. It succeeds if it can, and a search tries the rest.

func transformers(r dialect.Release) []*engine.Kind {
	return []*engine.Kind{
		truncatePath(r), truncatePathLocal(r), concatenatePaths(r), getPoseFromPath(r),
		removePassedGoals(r), removeInCollisionGoals(r), appendGoalPoseToGoals(r),
		extraction(r, "GetNextFewGoals", "input_goals", "output_goals"),
		extraction(r, "ExtractRouteNodesAsGoals", "route", "goals"),
		pathCheck(r, "ValidatePath", engine.Action),
		pathCheck(r, "IsPathValid", engine.Condition),
	}
}

// transformer is the behaviour of one such leaf.
type transformer struct {
	// possible is nil for a leaf that always succeeds.
	possible func(*engine.Node) engine.Outcomes
	// write runs when the leaf succeeds.
	write func(*engine.Node)
	// failsBecause is its reason when it cannot succeed.
	failsBecause string
}

func newTransformer(r dialect.Release, name, help string) *draft {
	return newDraft(&engine.Kind{Name: name, Help: help, Category: engine.Action, Origin: engine.Model, Instant: true}, r)
}

func (t transformer) define(k *draft) *engine.Kind {
	k.Client.Possible = t.possible
	if t.possible == nil {
		k.Traits.Outcomes = engine.Always(engine.Succeeds)
	}
	k.Finish = func(n *engine.Node, result engine.Status, _ int) {
		if result == success {
			t.write(n)
		}
	}
	cannotFail := k.Reason("it cannot fail on what it was given")
	assumed := k.Reason("nothing that bttui knows makes it fail, so that is its default until you mock it")
	cannotSucceed := k.Reason(t.failsBecause)
	return engine.Stateless(k.Kind, func(n *engine.Node) engine.Status {
		possible := engine.Succeeds
		if t.possible != nil {
			possible = t.possible(n)
		}
		switch possible {
		case engine.Fails:
			n.Because(cannotSucceed, nil, 0, 0)
			return failure
		case engine.Succeeds:
			n.Because(cannotFail, nil, 0, 0)
		default:
			n.Because(assumed, nil, 0, 0)
		}
		t.write(n)
		return success
	})
}

// failsIfEmpty returns the results of a leaf that fails on an empty message, and on no other.
func failsIfEmpty(n *engine.Node, port engine.PortID) engine.Outcomes {
	switch {
	case isUnseen(n, port):
		return engine.Finishes
	case isEmpty(n, port):
		return engine.Fails
	}
	return engine.Succeeds
}

// mayFailAnyway is failsIfEmpty for a leaf that the world can also make fail.
func mayFailAnyway(port engine.PortID) func(*engine.Node) engine.Outcomes {
	return func(n *engine.Node) engine.Outcomes { return failsIfEmpty(n, port) | engine.Fails }
}

func truncatePath(r dialect.Release) *engine.Kind {
	k := newTransformer(r, "TruncatePath", "Shortens a path, and always succeeds. An empty path stays empty.")
	from, to := k.consulted("input_path"), k.port("output_path")
	return transformer{write: func(n *engine.Node) { passOn(n, from, to) }}.define(k)
}

func truncatePathLocal(r dialect.Release) *engine.Kind {
	k := newTransformer(r, "TruncatePathLocal", "Takes the part of a path that is near the robot. It fails only if it cannot find the robot.")
	from, to := k.consulted("input_path"), k.port("output_path")
	pose := k.consulted("pose")
	return transformer{
		possible: func(n *engine.Node) engine.Outcomes {
			if _, given := n.Input(pose); given {
				return engine.Succeeds
			}
			return engine.Finishes
		},
		write: func(n *engine.Node) { passOn(n, from, to) },
	}.define(k)
}

// join writes a message that is made of two others.
func join(n *engine.Node, first, second, to engine.PortID) {
	switch {
	case isEmpty(n, first):
		passOn(n, second, to)
	case isEmpty(n, second):
		passOn(n, first, to)
	default:
		writePlaceholder(n, to)
	}
}

func concatenatePaths(r dialect.Release) *engine.Kind {
	k := newTransformer(r, "ConcatenatePaths", "Joins two paths. It fails if both are empty.")
	first := k.consulted("input_path1")
	second := k.consulted("input_path2")
	to := k.port("output_path")
	return transformer{
		possible: func(n *engine.Node) engine.Outcomes {
			one, other := failsIfEmpty(n, first), failsIfEmpty(n, second)
			return (one|other)&engine.Succeeds | one&other&engine.Fails
		},
		write:        func(n *engine.Node) { join(n, first, second, to) },
		failsBecause: "both of its paths are empty",
	}.define(k)
}

func getPoseFromPath(r dialect.Release) *engine.Kind {
	k := newTransformer(r, "GetPoseFromPath", "Takes one pose from a path. It fails if the path is empty or too short.")
	from, to := k.consulted("path"), k.port("pose")
	k.consulted("index")
	index := k.setting("index")
	return transformer{
		possible: func(n *engine.Node) engine.Outcomes {
			const first, last = 0, -1
			if at := index.read(n).Int(); at == first || at == last {
				return failsIfEmpty(n, from)
			}
			return failsIfEmpty(n, from) | engine.Fails
		},
		write:        func(n *engine.Node) { passOn(n, from, to) },
		failsBecause: "its path is empty",
	}.define(k)
}

// goalsPassedOn declares the ports of a leaf that filters goals. It returns the input, and what writes the outputs
// when the leaf removes nothing.
func (d *draft) goalsPassedOn() (engine.PortID, func(*engine.Node)) {
	d.navigatorsGoal("input_goals")
	goals, statuses := d.consulted("input_goals"), d.consulted("input_waypoint_statuses")
	keptGoals, keptStatuses := d.port("output_goals"), d.port("output_waypoint_statuses")
	return goals, func(n *engine.Node) {
		passOn(n, goals, keptGoals)
		passOn(n, statuses, keptStatuses)
	}
}

func removePassedGoals(r dialect.Release) *engine.Kind {
	k := newTransformer(r, "RemovePassedGoals", "Drops the goals that the robot has passed. bttui passes them all on; change the key goals to drop one.")
	goals, write := k.goalsPassedOn()
	return transformer{
		possible: func(n *engine.Node) engine.Outcomes {
			if isEmpty(n, goals) {
				return engine.Succeeds
			}
			return engine.Finishes
		},
		write: write,
	}.define(k)
}

func removeInCollisionGoals(r dialect.Release) *engine.Kind {
	k := newTransformer(r, "RemoveInCollisionGoals", "Drops the goals that are blocked, and fails if it is given none. bttui passes them all on.")
	k.Instant = false
	goals, write := k.goalsPassedOn()
	return transformer{possible: mayFailAnyway(goals), write: write, failsBecause: "it was given no goals"}.define(k)
}

func appendGoalPoseToGoals(r dialect.Release) *engine.Kind {
	k := newTransformer(r, "AppendGoalPoseToGoals", "Adds a pose to some goals, and always succeeds.")
	k.navigatorsGoal("input_goals")
	k.navigatorsGoal("goal_pose")
	to := k.port("output_goals")
	return transformer{write: func(n *engine.Node) { writePlaceholder(n, to) }}.define(k)
}

func extraction(r dialect.Release, name, input, output string) *engine.Kind {
	k := newTransformer(r, name, "Makes goals from its "+input+", and fails if that is empty.")
	if input == "input_goals" {
		k.navigatorsGoal(input)
	}
	from, to := k.consulted(input), k.port(output)
	return transformer{
		possible:     func(n *engine.Node) engine.Outcomes { return failsIfEmpty(n, from) },
		write:        func(n *engine.Node) { passOn(n, from, to) },
		failsBecause: "its " + input + " is empty",
	}.define(k)
}

// pathCheck does not take a path that it cannot see to be valid, since a tree might then never plan its first.
func pathCheck(r dialect.Release, name string, category engine.Category) *engine.Kind {
	help := "Asks the planner whether a path is still free. bttui takes any path that is not empty to be valid; mock it to block one."
	k := newDraft(&engine.Kind{Name: name, Help: help, Category: category, Origin: engine.Model}, r)
	path := k.consulted("path")
	k.Client.Possible = mayFailAnyway(path)
	if collisions := k.ports["collision_poses"]; collisions.IsSet() {
		k.Finish = func(n *engine.Node, result engine.Status, _ int) {
			if result == success || isEmpty(n, path) {
				n.Output(collisions, emptyMessage)
				return
			}
			writePlaceholder(n, collisions)
		}
	}
	planned := k.Reason("there is a path, which bttui takes to be free")
	unplanned := k.Reason("no path has been planned")
	emptied := k.Reason("its path is empty, as a planner leaves it after a failure or a halt")
	return engine.Stateless(k.Kind, func(n *engine.Node) engine.Status {
		result, reason := success, planned
		switch held, _ := n.Input(path); held {
		case value.Value{}:
			result, reason = failure, unplanned
		case emptyMessage:
			result, reason = failure, emptied
		}
		n.Because(reason, nil, 0, 0)
		if k.Finish != nil {
			k.Finish(n, result, 0)
		}
		return result
	})
}
