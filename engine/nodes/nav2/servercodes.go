package nav2

import (
	"bttui/engine"
	"bttui/engine/dialect"
)

// The codes with which a usual mock can fail.
const (
	timedOut     = "TIMEOUT"
	invalidPath  = "INVALID_PATH"
	invalidInput = "INVALID_INPUT"
)

// codeRun is some error codes whose numbers follow each other.
type codeRun struct {
	first    int
	names    []string
	releases Releases
}

func codesFrom(first int, releases Releases, names ...string) codeRun {
	return codeRun{first: first, names: names, releases: releases}
}

func plannerCodes(first int) codeRun {
	return codesFrom(first, always, engine.UnknownCode, "INVALID_PLANNER", "TF_ERROR", "START_OUTSIDE_MAP", "GOAL_OUTSIDE_MAP",
		"START_OCCUPIED", "GOAL_OCCUPIED", timedOut, "NO_VALID_PATH")
}

func navigatorCodes(first int) codeRun {
	return codesFrom(first, fromKilted, engine.UnknownCode, "FAILED_TO_LOAD_BEHAVIOR_TREE", "TF_ERROR", timedOut)
}

var (
	routeCodes     = codesFrom(400, always, engine.UnknownCode, "TF_ERROR", "NO_VALID_GRAPH", "INDETERMINANT_NODES_ON_GRAPH", timedOut, "NO_VALID_ROUTE")
	edgeScorerCode = codesFrom(407, always, "INVALID_EDGE_SCORER_USE")
	dockingTimeout = codesFrom(907, fromKilted, timedOut)
	dockingUnknown = codesFrom(999, always, engine.UnknownCode)
)

// serverCodes holds the error codes of each action. Humble's nodes report none; they take Iron's names, so that a
// mock can still say how the server failed.
var serverCodes = map[string][]codeRun{
	"FollowPath": {
		codesFrom(100, always, engine.UnknownCode, "INVALID_CONTROLLER", "TF_ERROR", invalidPath,
			"PATIENCE_EXCEEDED", "FAILED_TO_MAKE_PROGRESS", "NO_VALID_CONTROL"),
		codesFrom(107, fromJazzy, "CONTROLLER_TIMED_OUT"),
		codesFrom(108, fromLyrical, timedOut),
	},
	"ComputePathToPose":       {plannerCodes(200)},
	"ComputePathThroughPoses": {plannerCodes(300), codesFrom(309, always, "NO_VIAPOINTS_GIVEN")},
	"ComputeRoute":            {routeCodes, edgeScorerCode},
	"ComputeAndTrackRoute":    {routeCodes, codesFrom(406, always, "OPERATION_FAILED"), edgeScorerCode},
	"SmoothPath": {
		codesFrom(500, always, engine.UnknownCode, "INVALID_SMOOTHER", timedOut, "SMOOTHED_PATH_IN_COLLISION", "FAILED_TO_SMOOTH_PATH", invalidPath),
	},
	"Spin":                 {codesFrom(700, always, engine.UnknownCode, timedOut, "TF_ERROR", "COLLISION_AHEAD")},
	"BackUp":               {codesFrom(710, always, engine.UnknownCode, timedOut, "TF_ERROR", invalidInput, "COLLISION_AHEAD")},
	"DriveOnHeading":       {codesFrom(720, always, engine.UnknownCode, timedOut, "TF_ERROR", "COLLISION_AHEAD", invalidInput)},
	"AssistedTeleop":       {codesFrom(730, always, engine.UnknownCode, timedOut, "TF_ERROR")},
	"Wait":                 {codesFrom(740, fromKilted, engine.UnknownCode, timedOut)},
	"NavigateToPose":       {navigatorCodes(9000)},
	"NavigateThroughPoses": {navigatorCodes(9100)},
	"DockRobot": {
		codesFrom(901, always, "DOCK_NOT_IN_DB", "DOCK_NOT_VALID", "FAILED_TO_STAGE", "FAILED_TO_DETECT_DOCK", "FAILED_TO_CONTROL", "FAILED_TO_CHARGE"),
		dockingTimeout,
		dockingUnknown,
	},
	"UndockRobot":  {codesFrom(902, always, "DOCK_NOT_VALID"), codesFrom(905, always, "FAILED_TO_CONTROL"), dockingTimeout, dockingUnknown},
	"FollowObject": {codesFrom(901, always, "TF_ERROR", "FAILED_TO_DETECT_OBJECT", "FAILED_TO_CONTROL", timedOut), dockingUnknown},
}

// codesOf returns the codes that an action has in a release. Any release's server can refuse a goal, so the two
// codes for that are always there, although only the later releases write them.
func codesOf(name string, release dialect.Release) []engine.Code {
	var codes []engine.Code
	for _, run := range serverCodes[name] {
		if !run.releases.Has(release) {
			continue
		}
		for i, name := range run.names {
			codes = append(codes, engine.Code{Name: name, Number: run.first + i})
		}
	}
	return append(codes,
		engine.Code{Name: "GOAL_REJECTED", Number: 1, Refusal: true},
		engine.Code{Name: "SEND_GOAL_FAILURE", Number: 2, Refusal: true},
	)
}
