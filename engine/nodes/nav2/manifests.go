package nav2

import (
	"sync"

	"bttui/engine"
)

// The keys of the navigator that nodes need. After it has built a tree, Nav2 copies the ROS node and the timeouts
// into every subtree, which is too late for a constructor. It never copies the transforms or the odometry.
const (
	rosNode       = "node"
	loopDuration  = "bt_loop_duration"
	serverTimeout = "server_timeout"
	waitTimeout   = "wait_for_service_timeout"
	transforms    = "tf_buffer"
	odometry      = "odom_smoother"
)

var manifests = sync.OnceValue(func() map[string]*Manifest {
	all := map[string]*Manifest{}
	for _, add := range []func(map[string]*Manifest){addControls, addActions, addServices, addConditions, addTransformers} {
		add(all)
	}
	return all
})

// From Jazzy on, a frame that the file leaves out comes from a ROS parameter.
func globalFrame() PortManifest { return input("global_frame", textType).orIn(untilIron, "map") }

func robotFrame() PortManifest {
	return input("robot_base_frame", textType).orIn(untilIron, "base_link")
}

// watchedGoals are the ports of a node that looks for a new goal. Without them it reads the keys of their names.
func watchedGoals(others ...PortManifest) []PortManifest {
	return append(others,
		input("goal", poseType).or("{goal}").in(fromJazzy),
		input("goals", posesType).or("{goals}").in(jazzy),
		input("goals", goalsType).or("{goals}").in(fromKilted),
	)
}

func addControls(all map[string]*Manifest) {
	all["PipelineSequence"] = node(always)
	all["RecoveryNode"] = node(always, input("number_of_retries", intType).or("1").readOnce(untilIron))
	all["RoundRobin"] = node(always, input("wrap_around", boolType).or("false").in(fromLyrical).readOnce(always))
	all["NonblockingSequence"] = node(fromLyrical)
	all["PersistentSequence"] = node(fromLyrical,
		PortManifest{Name: "current_child_idx", Type: intType, Releases: always, direction: engine.InOut},
	)
	all["PauseResumeController"] = node(fromLyrical,
		input("pause_service_name", textType).readOnce(always),
		input("resume_service_name", textType).readOnce(always),
	).needs(always, rosNode)

	all["RateController"] = node(always, input("hz", doubleType).or("10").readOnce(untilIron))
	all["SingleTrigger"] = node(always)
	all["DistanceController"] = node(always,
		input("distance", doubleType).or("1").readOnce(always),
		globalFrame().readOnce(always),
		robotFrame().readOnce(always),
	).needs(always, rosNode, transforms)
	all["SpeedController"] = node(always, watchedGoals(
		input("min_rate", doubleType).or("0.1").readOnce(always),
		input("max_rate", doubleType).or("1").readOnce(always),
		input("min_speed", doubleType).or("0").readOnce(always),
		input("max_speed", doubleType).or("0.5").readOnce(always),
	)...).needs(always, rosNode, odometry)
	all["GoalUpdatedController"] = node(always, watchedGoals()...)
	all["GoalUpdater"] = subscriber(always,
		input("input_goal", poseType),
		output("output_goal", poseType),
		input("input_goals", goalsType).in(fromKilted),
		output("output_goals", goalsType).in(fromKilted),
	)
	all["PathLongerOnApproach"] = node(always,
		input("path", pathType),
		input("prox_len", doubleType).or("3"),
		input("length_factor", doubleType).or("2"),
	).needs(always, rosNode)
}

// subscriber is a node that listens to a topic.
func subscriber(releases Releases, ports ...PortManifest) *Manifest {
	return node(releases, ports...).needs(always, rosNode).needs(fromLyrical, loopDuration)
}

func serverPorts() []PortManifest {
	return []PortManifest{
		input("server_name", textType).readOnce(always),
		input("server_timeout", millisecondsType).readOnce(always),
	}
}

// action is the client of an action server. reportsCodes holds the releases in which it has a port for error codes.
func action(releases, reportsCodes Releases, ports ...PortManifest) *Manifest {
	ports = append(ports, output("error_code_id", uint16Type).in(reportsCodes), output("error_msg", textType).in(fromKilted))
	ports = append(ports, serverPorts()...)
	return node(releases, ports...).needs(always, rosNode, loopDuration, waitTimeout).needs(untilIron, serverTimeout)
}

func cancellation(releases Releases) *Manifest {
	return node(releases, serverPorts()...).needs(always, rosNode, waitTimeout).needs(untilIron, serverTimeout)
}

func routeRequest(others ...PortManifest) []PortManifest {
	return append([]PortManifest{
		input("start_id", unsignedType),
		input("goal_id", unsignedType),
		input("start", poseType),
		input("goal", poseType),
		input("use_start", boolType).or("false"),
		input("use_poses", boolType).or("false"),
		output("route", routeType),
		output("path", pathType),
	}, others...)
}

func addActions(all map[string]*Manifest) {
	all["FollowPath"] = action(always, fromIron,
		input("path", pathType),
		input("controller_id", textType),
		input("goal_checker_id", textType),
		input("progress_checker_id", textType).in(fromIron),
		input("path_handler_id", textType).in(fromLyrical),
		output("tracking_feedback", trackingType).in(fromLyrical),
	)
	all["ComputePathToPose"] = action(always, fromIron,
		input("goal", poseType),
		input("start", poseType),
		input("use_start", boolType).in(fromJazzy),
		input("viapoints", posesType).in(fromLyrical),
		input("planner_id", textType),
		output("path", pathType),
	)
	all["ComputePathThroughPoses"] = action(always, fromIron,
		input("goals", posesType).in(untilJazzy),
		input("goals", goalsType).in(fromKilted),
		input("start", poseType),
		input("planner_id", textType),
		output("path", pathType),
		output("last_reached_index", intType).in(fromLyrical),
	)
	all["ComputeRoute"] = action(humble|fromJazzy, fromJazzy, routeRequest(output("planning_time", durationType))...)
	all["ComputeAndTrackRoute"] = action(humble|fromJazzy, fromJazzy, routeRequest(
		output("execution_duration", durationType),
		output("last_node_id", uint16Type),
		output("next_node_id", uint16Type),
		output("current_edge_id", uint16Type),
		output("rerouted", boolType),
	)...)
	all["SmoothPath"] = action(always, fromIron,
		input("unsmoothed_path", pathType),
		input("smoother_id", textType),
		input("max_smoothing_duration", doubleType).or("3"),
		input("check_for_collisions", boolType).or("false"),
		output("smoothed_path", pathType),
		output("smoothing_duration", doubleType),
		output("was_completed", boolType),
	)
	all["NavigateToPose"] = action(always, fromIron, input("goal", poseType), input("behavior_tree", textType))
	all["NavigateThroughPoses"] = action(always, fromIron,
		input("goals", posesType).in(untilJazzy),
		input("goals", goalsType).in(fromKilted),
		input("behavior_tree", textType),
	)
	all["FollowObject"] = action(fromLyrical, always,
		input("pose_topic", textType).or("dynamic_pose"),
		input("tracked_frame", textType),
		input("max_duration", floatType).or("0"),
		output("total_elapsed_time", durationType),
	)
	addBehaviors(all)
	addDocking(all)

	for _, name := range []string{"CancelControl", "CancelBackUp", "CancelDriveOnHeading", "CancelSpin", "CancelAssistedTeleop", "CancelWait"} {
		all[name] = cancellation(always)
	}
	all["CancelComputeAndTrackRoute"] = cancellation(fromJazzy)
	all["CancelFollowObject"] = cancellation(fromLyrical)
}

// addBehaviors adds the clients of the behavior server.
func addBehaviors(all map[string]*Manifest) {
	allowance := input("time_allowance", doubleType).or("10").readOnce(untilIron)
	unchecked := input("disable_collision_checks", boolType).or("false").in(fromKilted)
	all["Spin"] = action(always, fromIron,
		input("spin_dist", doubleType).or("1.57").readOnce(untilIron),
		allowance,
		input("is_recovery", boolType).or("true").readOnce(untilIron),
		unchecked,
	)
	all["BackUp"] = action(always, fromIron,
		input("backup_dist", doubleType).or("0.15").readOnce(untilIron),
		input("backup_speed", doubleType).or("0.025").readOnce(untilIron),
		allowance,
		unchecked,
	)
	all["DriveOnHeading"] = action(always, fromIron,
		input("dist_to_travel", doubleType).or("0.15").readOnce(untilIron),
		input("speed", doubleType).or("0.025").readOnce(untilIron),
		allowance,
		unchecked,
	)
	all["AssistedTeleop"] = action(always, fromIron, allowance, input("is_recovery", boolType).or("false").readOnce(untilIron))
	all["Wait"] = action(always, fromKilted,
		input("wait_duration", intType).or("1").in(untilIron).readOnce(always),
		input("wait_duration", doubleType).or("1").in(fromJazzy),
	)
}

// addDocking adds the docking nodes. They joined Nav2 in Jazzy, and a robot on an earlier release may have them from
// their own package, so no release refuses them.
func addDocking(all map[string]*Manifest) {
	all["DockRobot"] = action(always, always,
		input("use_dock_id", boolType).or("true"),
		input("dock_id", textType),
		input("dock_pose", poseType),
		input("dock_type", textType),
		input("max_staging_time", floatType).or("1000"),
		input("navigate_to_staging_pose", boolType).or("true"),
		output("success", boolType),
		output("num_retries", uint16Type),
	)
	all["UndockRobot"] = action(always, always,
		input("dock_type", textType),
		input("max_undocking_time", floatType).or("30"),
		output("success", boolType),
	)
}

// service is the client of a service that has a usual name.
func service(releases Releases, ports ...PortManifest) *Manifest {
	ports = append(ports, input("server_timeout", millisecondsType).readOnce(untilJazzy), input("service_name", textType).readOnce(untilJazzy))
	return node(releases, ports...).needs(always, rosNode, loopDuration, waitTimeout).needs(untilIron, serverTimeout)
}

// namedService is the client of a service that the file must name.
func namedService(releases Releases, ports ...PortManifest) *Manifest {
	m := service(releases, ports...)
	m.Ports[len(m.Ports)-1].Essential = true
	return m
}

func addServices(all map[string]*Manifest) {
	plugins := input("plugins", namesType).in(fromLyrical)
	distance := input("reset_distance", doubleType).or("1")
	all["ClearEntireCostmap"] = namedService(always, plugins)
	all["ClearCostmapExceptRegion"] = namedService(always, distance, plugins)
	all["ClearCostmapAroundRobot"] = namedService(always, distance, plugins)
	all["ClearCostmapAroundPose"] = namedService(jazzy|fromLyrical, input("pose", poseType), distance, plugins)
	all["ReinitializeGlobalLocalization"] = namedService(always)
	all["ToggleCollisionMonitor"] = namedService(fromLyrical, input("enable", boolType).or("true"))

	threshold := input("cost_threshold", doubleType).or("254")
	footprint := input("use_footprint", boolType).or("true")
	unknownBlocks := input("consider_unknown_as_obstacle", boolType).or("false")
	all["CheckPoseOccupancy"] = service(fromLyrical, input("pose", poseType), threshold, footprint, unknownBlocks)
	all["RemoveInCollisionGoals"] = service(fromKilted,
		input("input_goals", goalsType),
		threshold,
		footprint,
		unknownBlocks,
		input("input_waypoint_statuses", waypointsType),
		output("output_goals", goalsType),
		output("output_waypoint_statuses", waypointsType),
	)
	all["ValidatePath"] = service(fromLyrical,
		input("path", pathType),
		input("max_cost", unsignedType).or("254"),
		unknownBlocks,
		input("layer_name", textType),
		input("footprint", textType),
		input("stop_at_first_collision", boolType).or("true"),
		input("max_lookahead_distance", doubleType).or("-1"),
		output("collision_poses", posesType),
	)
	all["IsPathValid"] = node(untilKilted,
		input("path", pathType),
		input("server_timeout", millisecondsType).readOnce(untilIron),
		input("max_cost", unsignedType).or("253").in(kilted),
		unknownBlocks.in(kilted),
	).needs(always, rosNode, serverTimeout)

	for _, selector := range selectors {
		all[selector.name] = subscriber(selector.releases,
			input("default_"+selector.choice, textType),
			input("topic_name", textType).or(selector.topic()).readOnce(untilJazzy),
			output("selected_"+selector.choice, textType),
		)
	}
}

func addConditions(all map[string]*Manifest) {
	period := input("seconds", doubleType).or("1").readOnce(untilIron)
	all["TimeExpired"] = node(always, period).needs(untilIron, rosNode)
	all["PathExpiringTimer"] = node(always, period, input("path", pathType)).needs(always, rosNode)
	all["GoalUpdated"] = node(always, watchedGoals()...)
	all["GlobalUpdatedGoal"] = node(always, watchedGoals()...).needs(always, rosNode)
	all["DistanceTraveled"] = node(always,
		input("distance", doubleType).or("1").readOnce(untilIron),
		globalFrame().readOnce(untilIron),
		robotFrame().readOnce(untilIron),
	).needs(untilIron, rosNode).needs(always, transforms)
	all["InitialPoseReceived"] = node(always, input(initialPoseKey, boolType).or("{"+initialPoseKey+"}").in(fromJazzy))

	code := input("error_code", uint16Type)
	codes := input("error_codes_to_check", codesType).readOnce(always)
	all["AreErrorCodesPresent"] = node(fromIron, code, codes)
	for _, condition := range recoveryConditions {
		all[condition.name] = node(condition.releases, code, codes) // It inherits the list, and does not use it.
	}
	addSensors(all)
}

func addSensors(all map[string]*Manifest) {
	all["GoalReached"] = node(always,
		input("goal", poseType),
		globalFrame().in(untilJazzy).readOnce(always),
		robotFrame().readOnce(always),
	).needs(fromJazzy, rosNode).needs(always, transforms)
	all["IsGoalNearby"] = node(fromLyrical,
		input("path", pathType),
		input("proximity_threshold", doubleType).or("1"),
		input("max_robot_pose_search_dist", doubleType).or("-1"),
		globalFrame().readOnce(always),
		robotFrame().readOnce(always),
	).needs(always, rosNode, transforms)
	all["ArePosesNear"] = node(fromJazzy,
		input("ref_pose", poseType),
		input("target_pose", poseType),
		input("tolerance", doubleType).or("0.5"),
		globalFrame().readOnce(always),
	).needs(always, rosNode, transforms)
	all["TransformAvailable"] = node(always,
		input("child", textType).readOnce(untilIron).essential(),
		input("parent", textType).readOnce(untilIron).essential(),
	).needs(always, rosNode, transforms)
	all["IsWithinPathTrackingBounds"] = node(fromLyrical,
		input("max_error_left", doubleType).or("0.5"),
		input("max_error_right", doubleType).or("0.5"),
		input("max_error_heading", doubleType).or("3.14"),
		input("tracking_feedback", trackingType),
	).needs(always, rosNode)
	all["GetCurrentPose"] = node(fromJazzy,
		globalFrame().readOnce(always),
		robotFrame().readOnce(always),
		output("current_pose", poseType),
	).needs(always, rosNode, transforms)
	all["IsStuck"] = node(always).needs(always, rosNode)

	topic := input("battery_topic", textType).or("/battery_status").readOnce(untilIron)
	all["IsBatteryCharging"] = subscriber(always, topic)
	all["IsBatteryLow"] = node(always,
		input("min_battery", doubleType).readOnce(untilIron),
		input("is_voltage", boolType).or("false").readOnce(untilIron),
		topic,
	).needs(always&^jazzy, rosNode).needs(fromLyrical, loopDuration)

	threshold := input("velocity_threshold", doubleType).or("0.01")
	stillFor := input("duration_stopped", millisecondsType).or("1000")
	all["IsStopped"] = node(kilted, threshold, stillFor).needs(always, rosNode, odometry)
	all["CheckStopStatus"] = node(fromLyrical, threshold, stillFor).needs(always, rosNode, odometry)
}

// addTransformers adds the nodes that make one path, pose or list of goals from another.
func addTransformers(all map[string]*Manifest) {
	all["TruncatePath"] = node(always,
		input("input_path", pathType),
		input("distance", doubleType).or("1").readOnce(untilIron),
		output("output_path", pathType),
	)
	all["TruncatePathLocal"] = node(always,
		input("input_path", pathType),
		input("distance_forward", doubleType).or("8"),
		input("distance_backward", doubleType).or("4"),
		input("robot_frame", textType).or("base_link").in(untilKilted),
		robotFrame().in(fromLyrical),
		input("transform_tolerance", doubleType).or("0.2"),
		input("pose", poseType),
		input("angular_distance_weight", doubleType).or("0"),
		input("max_robot_pose_search_dist", doubleType).or("inf"),
		output("output_path", pathType),
	).needs(always, transforms)
	all["ConcatenatePaths"] = node(fromJazzy, input("input_path1", pathType), input("input_path2", pathType), output("output_path", pathType))
	all["GetPoseFromPath"] = node(always, input("path", pathType), input("index", intType).or("0"), output("pose", poseType))
	all["RemovePassedGoals"] = node(always,
		input("input_goals", posesType).in(untilJazzy),
		input("input_goals", goalsType).in(fromKilted),
		input("radius", doubleType).or("0.5").readOnce(untilIron),
		globalFrame().in(untilJazzy).readOnce(untilIron),
		robotFrame().readOnce(untilIron),
		input("input_waypoint_statuses", waypointsType).in(fromKilted),
		output("output_goals", posesType).in(untilJazzy),
		output("output_goals", goalsType).in(fromKilted),
		output("output_waypoint_statuses", waypointsType).in(fromKilted),
	).needs(untilIron, rosNode).needs(always, transforms)
	all["GetNextFewGoals"] = node(fromKilted, input("input_goals", goalsType), input("num_goals", intType), output("output_goals", goalsType))
	all["AppendGoalPoseToGoals"] = node(fromKilted, input("goal_pose", poseType), input("input_goals", goalsType), output("output_goals", goalsType))
	all["ExtractRouteNodesAsGoals"] = node(fromKilted, input("route", routeType), output("goals", goalsType))
}
