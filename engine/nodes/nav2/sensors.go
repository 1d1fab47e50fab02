package nav2

import (
	"time"

	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/value"
)

// sensors returns the leaves that look at the robot and its surroundings.
func sensors(r dialect.Release) []*engine.Kind {
	kinds := []*engine.Kind{goalReached(r), isGoalNearby(r)}
	for _, name := range []string{"IsStuck", "IsBatteryLow", "IsBatteryCharging", "ArePosesNear"} {
		kinds = append(kinds, newSensor(r, name, failure).Kind)
	}
	return append(kinds,
		newSensor(r, "IsWithinPathTrackingBounds", success).Kind,
		transformAvailable(r),
		getCurrentPose(r),
		standstill(r, "IsStopped"),
		standstill(r, "CheckStopStatus"),
	)
}

func newSensor(r dialect.Release, name string, usual engine.Status) *draft {
	return newStandIn(r, name, engine.Condition, engine.Play{Status: usual})
}

func goalReached(r dialect.Release) *engine.Kind {
	k := newSensor(r, "GoalReached", failure)
	k.navigatorsGoal("goal")
	return k.Kind
}

func isGoalNearby(r dialect.Release) *engine.Kind {
	k := newSensor(r, "IsGoalNearby", failure)
	k.Client.Possible = mayFailAnyway(k.consulted("path"))
	return k.Kind
}

func transformAvailable(r dialect.Release) *engine.Kind {
	k := newSensor(r, "TransformAvailable", success)
	k.Help += " Once it has succeeded, it always does."
	found := k.keep()
	remembers := k.Reason("it found the transform earlier, and never looks again")
	k.Client.Decides = engine.Succeeds
	k.Client.Begin = func(n *engine.Node) engine.Status {
		if n.Kept(found).Empty() {
			return idle
		}
		n.Because(remembers, nil, 0, 0)
		return success
	}
	k.Finish = func(n *engine.Node, result engine.Status, _ int) {
		if result == success {
			*n.Kept(found) = truth(true)
		}
	}
	return k.Kind
}

func getCurrentPose(r dialect.Release) *engine.Kind {
	k := newStandIn(r, "GetCurrentPose", engine.Action, engine.Play{Status: success})
	k.Instant = true
	pose := k.port("current_pose")
	k.Finish = func(n *engine.Node, result engine.Status, _ int) {
		if result == success {
			writePlaceholder(n, pose)
		}
	}
	return k.Kind
}

// standstill is an action even where Nav2 calls it a condition, because it returns RUNNING while it waits.
func standstill(r dialect.Release, name string) *engine.Kind {
	k := newStandIn(r, name, engine.Action, engine.Play{})
	stillFor := k.setting("duration_stopped")
	k.assumes("success after its duration_stopped", func(read numbers) engine.Play {
		return succeedsAfter(time.Duration(read(stillFor)) * time.Millisecond)
	})
	return k.Kind
}

// initialPoseKey is a key that the navigator sets to false, and leaves to other code to set to true.
const initialPoseKey = "initial_pose_received"

func initialPoseReceived(r dialect.Release) *engine.Kind {
	k := newCondition(r, "InitialPoseReceived", engine.Model, "Succeeds if the key "+initialPoseKey+" is true. Nav2 starts that as false.")
	port := k.port(initialPoseKey)
	k.declaration(initialPoseKey).Supplied = truth(false)
	k.declaration(initialPoseKey).FallsBackOnName = true
	k.varies(engine.WorldKey{Port: port, Tries: trueAndFalse})
	received, missing := k.Reason(initialPoseKey+" is true"), k.Reason(initialPoseKey+" is not true")
	return engine.Stateless(k.Kind, func(n *engine.Node) engine.Status {
		if on, _ := portOrKey(n, port).To(value.Bool); on == truth(true) {
			n.Because(received, nil, 0, 0)
			return success
		}
		n.Because(missing, nil, 0, 0)
		return failure
	})
}
