// Package nav2 holds the kinds of node that Nav2 adds to the library.
//
// Those that are pure logic run as Nav2's code does. Those that read a sensor or a topic read a key of the root
// blackboard in its place, and those that call a server are stand-ins with a usual mock.
package nav2

import (
	"slices"
	"strings"

	"bttui/engine"
)

const (
	idle    = engine.Idle
	running = engine.Running
	success = engine.Success
	failure = engine.Failure
	skipped = engine.Skipped
)

// Controls returns Nav2's controls and decorators, in the order of the manual.
func Controls() []*engine.Kind {
	return withSharedTraits([]*engine.Kind{
		pipelineSequence(), recoveryNode(), roundRobin(), nonblockingSequence(), persistentSequence(), pauseResumeController(),
		rateController(), singleTrigger(), distanceController(), speedController(), goalUpdatedController(), goalUpdater(), pathLongerOnApproach(),
	})
}

// Leaves returns Nav2's actions and conditions, in the order of the manual.
func Leaves() []*engine.Kind {
	timers := []*engine.Kind{timeExpired(), pathExpiringTimer()}
	return withSharedTraits(slices.Concat(timers, errorCodeConditions(), standInKinds()))
}

// withSharedTraits declares what holds for all of Nav2's kinds.
func withSharedTraits(kinds []*engine.Kind) []*engine.Kind {
	for _, k := range kinds {
		k.Traits.Loading.FromNav2 = true
		k.Traits.Data.ToleratesUnsetKeys = true // Nav2 seldom looks at whether it could read a port.
	}
	return kinds
}

func newControl(name, help string) *engine.Kind {
	return &engine.Kind{Name: name, Help: help, Category: engine.Control, Origin: engine.Added}
}

func newDecorator(name string, origin engine.Origin, help string) *engine.Kind {
	return &engine.Kind{Name: name, Help: help, Category: engine.Decorator, Origin: origin}
}

var typicalPorts = strings.Fields(`server_name server_timeout service_name error_code_id error_code planner_id controller_id smoother_id
	spin_dist wait_duration backup_dist dist_to_travel behavior_tree dock_id dock_type min_battery battery_topic robot_base_frame`)

// IsTypicalPort reports whether a port's name gives a leaf away as Nav2's, even if that has a name as common as Wait.
func IsTypicalPort(name string) bool { return slices.Contains(typicalPorts, name) }

// IsGoalKey reports whether Nav2's navigator fills a key of the root blackboard before the first tick.
func IsGoalKey(name string) bool { return name == "goal" || name == "goals" }
