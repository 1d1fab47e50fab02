// Package nav2 holds the kinds of node that Nav2 adds to the library.
//
// The manifests say which nodes and ports each release has, and every kind takes its ports from them. What a node
// decides from the blackboard or from its own status runs as Nav2's code does. One that reads a sensor or a topic
// reads a key of the root blackboard in its place. One that calls a server is a stand-in: a mock plays the server,
// and the node's own work goes on around it.
package nav2

import (
	"slices"
	"strings"

	"bttui/engine"
	"bttui/engine/dialect"
)

const (
	idle    = engine.Idle
	running = engine.Running
	success = engine.Success
	failure = engine.Failure
	skipped = engine.Skipped
)

// Controls returns the controls and decorators of all releases as they run in one, in the order of the manual.
func Controls(r dialect.Release) []*engine.Kind {
	return withSharedTraits([]*engine.Kind{
		pipelineSequence(r), recoveryNode(r), roundRobin(r), nonblockingSequence(r), persistentSequence(r), pauseResumeController(r),
		rateController(r), singleTrigger(r), distanceController(r), speedController(r),
		goalUpdatedController(r), goalUpdater(r), pathLongerOnApproach(r),
	})
}

// Leaves returns the actions and conditions of all releases as they run in one, in the order of the manual.
func Leaves(r dialect.Release) []*engine.Kind {
	conditions := []*engine.Kind{
		timeExpired(r), pathExpiringTimer(r), goalUpdated(r), globalUpdatedGoal(r), distanceTraveled(r), initialPoseReceived(r),
	}
	return withSharedTraits(slices.Concat(
		conditions, errorCodeConditions(r), selectorKinds(r), transformers(r), actions(r), behaviors(r), services(r), sensors(r),
	))
}

// withSharedTraits declares what holds for all of Nav2's kinds.
func withSharedTraits(kinds []*engine.Kind) []*engine.Kind {
	for _, k := range kinds {
		k.Traits.Loading.FromNav2 = true
		k.Traits.Data.ToleratesUnsetKeys = true // Nav2 seldom looks at whether it could read a port.
	}
	return kinds
}

var typicalPorts = strings.Fields(`server_name server_timeout service_name error_code_id error_code planner_id controller_id smoother_id
	spin_dist wait_duration backup_dist dist_to_travel behavior_tree dock_id dock_type min_battery battery_topic robot_base_frame`)

// IsTypicalPort reports whether a port's name gives a leaf away as Nav2's, even if that has a name as common as Wait.
func IsTypicalPort(name string) bool { return slices.Contains(typicalPorts, name) }

// IsNavigatorKey reports whether Nav2's navigator fills a key of the root blackboard before the first tick.
func IsNavigatorKey(name string) bool {
	return name == "goal" || name == "goals" || name == initialPoseKey
}
