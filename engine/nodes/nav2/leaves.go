package nav2

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"bttui/engine"
	"bttui/engine/nodes/internal/parts"
	"bttui/engine/value"
)

// codes numbers names from first on; "-" is a gap. It adds the two that any action can report.
func codes(first int, names string) []engine.Code {
	var list []engine.Code
	for i, name := range strings.Fields(names) {
		if name != "-" {
			list = append(list, engine.Code{Name: name, Number: first + i})
		}
	}
	return append(list, engine.Code{Name: "GOAL_REJECTED", Number: 1}, engine.Code{Name: "SEND_GOAL_FAILURE", Number: 2})
}

const (
	plannerCodes = "UNKNOWN INVALID_PLANNER TF_ERROR START_OUTSIDE_MAP GOAL_OUTSIDE_MAP START_OCCUPIED GOAL_OCCUPIED TIMEOUT NO_VALID_PATH"
	routeCodes   = "UNKNOWN TF_ERROR NO_VALID_GRAPH INDETERMINANT_NODES_ON_GRAPH TIMEOUT NO_VALID_ROUTE"
	navigateCode = "UNKNOWN FAILED_TO_LOAD_BEHAVIOR_TREE TF_ERROR TIMEOUT"
)

// standIn is one of Nav2's leaves with bttui's guess at how it goes on a good day.
type standIn struct {
	names     string // Leaves that are alike share an entry, with spaces between their names.
	takes     time.Duration
	fails     bool // It is a condition that is usually false.
	instant   bool
	condition bool
	goal      string // This is the port that reads what the navigator supplies.
	outputs   string
	codes     []engine.Code
}

func standIns() []standIn {
	const (
		planning    = 100 * time.Millisecond
		driving     = 5 * time.Second
		manoeuvring = 2 * time.Second
	)
	unknown999 := engine.Code{Name: "UNKNOWN", Number: 999}
	return []standIn{
		{names: "FollowPath", takes: driving, outputs: "tracking_feedback",
			codes: codes(100, "UNKNOWN INVALID_CONTROLLER TF_ERROR INVALID_PATH PATIENCE_EXCEEDED FAILED_TO_MAKE_PROGRESS NO_VALID_CONTROL CONTROLLER_TIMED_OUT TIMEOUT")},
		{names: "ComputePathToPose", takes: planning, goal: "goal", outputs: "path", codes: codes(200, plannerCodes)},
		{names: "ComputePathThroughPoses", takes: planning, goal: "goals", outputs: "path", codes: codes(300, plannerCodes+" NO_VIAPOINTS_GIVEN")},
		{names: "ComputeRoute", takes: planning, goal: "goal", outputs: "path route", codes: codes(400, routeCodes+" - INVALID_EDGE_SCORER_USE")},
		{names: "ComputeAndTrackRoute", takes: driving, goal: "goal", outputs: "path route", codes: codes(400, routeCodes+" OPERATION_FAILED INVALID_EDGE_SCORER_USE")},
		{names: "SmoothPath", takes: planning, outputs: "smoothed_path",
			codes: codes(500, "UNKNOWN INVALID_SMOOTHER TIMEOUT SMOOTHED_PATH_IN_COLLISION FAILED_TO_SMOOTH_PATH INVALID_PATH")},
		{names: "Spin", takes: manoeuvring, codes: codes(700, "UNKNOWN TIMEOUT TF_ERROR COLLISION_AHEAD")},
		{names: "BackUp", takes: manoeuvring, codes: codes(710, "UNKNOWN TIMEOUT TF_ERROR INVALID_INPUT COLLISION_AHEAD")},
		{names: "DriveOnHeading", takes: manoeuvring, codes: codes(720, "UNKNOWN TIMEOUT TF_ERROR COLLISION_AHEAD INVALID_INPUT")},
		{names: "AssistedTeleop", takes: driving, codes: codes(730, "UNKNOWN TIMEOUT TF_ERROR")},
		{names: "Wait", takes: time.Second, codes: codes(740, "UNKNOWN TIMEOUT")},
		{names: "NavigateToPose", takes: driving, goal: "goal", codes: codes(9000, navigateCode)},
		{names: "NavigateThroughPoses", takes: driving, goal: "goals", codes: codes(9100, navigateCode)},
		{names: "DockRobot", takes: driving, codes: append(codes(901,
			"DOCK_NOT_IN_DB DOCK_NOT_VALID FAILED_TO_STAGE FAILED_TO_DETECT_DOCK FAILED_TO_CONTROL FAILED_TO_CHARGE TIMEOUT"), unknown999)},
		{names: "UndockRobot", takes: manoeuvring, codes: append(codes(902, "DOCK_NOT_VALID - - FAILED_TO_CONTROL - TIMEOUT"), unknown999)},
		{names: "FollowObject", takes: driving, codes: append(codes(901, "TF_ERROR FAILED_TO_DETECT_OBJECT FAILED_TO_CONTROL TIMEOUT"), unknown999)},
		{names: "TruncatePath TruncatePathLocal ConcatenatePaths", instant: true, outputs: "output_path"},
		{names: "RemoveInCollisionGoals", goal: "input_goals", outputs: "output_goals"},
		{names: "RemovePassedGoals GetNextFewGoals AppendGoalPoseToGoals", instant: true, goal: "input_goals", outputs: "output_goals"},
		{names: "GetPoseFromPath", instant: true, outputs: "pose"},
		{names: "GetCurrentPose", instant: true, outputs: "current_pose"},
		{names: "ExtractRouteNodesAsGoals", instant: true, outputs: "goals"},
		{names: "PlannerSelector", instant: true, outputs: "selected_planner"},
		{names: "ControllerSelector", instant: true, outputs: "selected_controller"},
		{names: "SmootherSelector", instant: true, outputs: "selected_smoother"},
		{names: "GoalCheckerSelector", instant: true, outputs: "selected_goal_checker"},
		{names: "ProgressCheckerSelector", instant: true, outputs: "selected_progress_checker"},
		{names: "PathHandlerSelector", instant: true, outputs: "selected_path_handler"},
		{names: "ClearEntireCostmap ClearCostmapExceptRegion ClearCostmapAroundRobot ClearCostmapAroundPose ReinitializeGlobalLocalization " +
			"ToggleCollisionMonitor CancelControl CancelBackUp CancelDriveOnHeading CancelSpin CancelAssistedTeleop CancelWait " +
			"CancelComputeAndTrackRoute CancelFollowObject CheckStopStatus"},
		{names: "GoalUpdated GlobalUpdatedGoal GoalReached", condition: true, fails: true, goal: "goal"},
		{names: "IsStuck IsBatteryLow IsBatteryCharging DistanceTraveled IsGoalNearby ArePosesNear CheckPoseOccupancy", condition: true, fails: true},
		{names: "TransformAvailable InitialPoseReceived IsWithinPathTrackingBounds", condition: true},
	}
}

func standInKinds() []*engine.Kind {
	var kinds []*engine.Kind
	for _, leaf := range standIns() {
		for name := range strings.FieldsSeq(leaf.names) {
			kinds = append(kinds, leaf.kind(name))
		}
	}
	return append(kinds, pathCheck("ValidatePath"), pathCheck("IsPathValid"))
}

func (leaf standIn) kind(name string) *engine.Kind {
	usual := engine.Play{Status: success, After: leaf.takes}
	if leaf.fails {
		usual.Status = failure
	}
	k := parts.StandIn(name, engine.Action, "A Nav2 leaf, which needs a robot. Until you mock it, bttui assumes: "+usual.String()+".")
	if leaf.condition {
		k.Category = engine.Condition
	}
	k.Codes = leaf.codes
	k.Instant = leaf.instant
	k.Usual = func(spec *engine.Spec) *engine.Mock {
		play := usual
		if given := spec.Binding("wait_duration"); given != nil {
			if duration, err := given.Literal.To(value.Double); err == nil {
				play.After = engine.Seconds(duration.Float())
			}
		}
		return &engine.Mock{Plays: []engine.Play{play}}
	}
	if leaf.goal != "" {
		goalPort(k, leaf.goal)
	}
	var outputs []engine.PortID
	for output := range strings.FieldsSeq(leaf.outputs) {
		outputs = append(outputs, k.Port(engine.Port{Name: output, Direction: engine.Out, Help: "receives a placeholder on success"}))
	}
	report := reportErrors(k)
	k.Finish = func(n *engine.Node, result engine.Status, code int) {
		report(n, result, code)
		if result != success {
			return
		}
		for _, port := range outputs {
			writePlaceholder(n, port)
		}
	}
	return k
}

// writePlaceholder gives a selector's output its default, and any other a text that differs each time.
func writePlaceholder(n *engine.Node, port engine.PortID) {
	name := n.Binding(port).Port.Name
	choice, isSelector := strings.CutPrefix(name, "selected_")
	fallback := n.Spec().Binding("default_" + choice)
	switch {
	case !isSelector:
		n.Output(port, value.Text(name+" of "+n.Now().String()))
	case fallback != nil && !fallback.Literal.Empty():
		n.Output(port, fallback.Literal)
	}
}

// IsPlaceholder reports whether a value stands for a path or a pose that a Nav2 leaf made, and whether it did so now.
func IsPlaceholder(v value.Value, now engine.Time) (isPlaceholder, fresh bool) {
	if v.Type() != value.String || !strings.HasSuffix(v.Text(), " s") {
		return false, false
	}
	_, made, found := strings.Cut(v.Text(), " of ")
	seconds, err := strconv.ParseFloat(strings.TrimSuffix(made, " s"), 64)
	const rounding = 0.0005 // A placeholder gives its time to the millisecond.
	return found && err == nil, math.Abs(seconds-time.Duration(now).Seconds()) <= rounding
}

// reportErrors declares the error ports of an action that has codes, and returns what writes them. A
// failure with no code is UNKNOWN.
func reportErrors(k *engine.Kind) func(*engine.Node, engine.Status, int) {
	if k.Codes == nil {
		return func(*engine.Node, engine.Status, int) {}
	}
	number := k.Port(engine.Port{Name: "error_code_id", Type: value.Uint16, Direction: engine.Out, Role: engine.ReportsError, Help: "receives the error code, or 0"})
	message := k.Port(engine.Port{Name: "error_msg", Type: value.String, Direction: engine.Out, Role: engine.ReportsError, Help: "receives the code's name"})
	unknown, _ := k.CodeNumber(engine.UnknownCode)
	return func(n *engine.Node, result engine.Status, code int) {
		if result == failure && code == 0 {
			code = unknown
		}
		name := ""
		if index := slices.IndexFunc(k.Codes, func(c engine.Code) bool { return c.Number == code }); index >= 0 {
			name = k.Codes[index].Name
		}
		n.Output(number, value.Integer(value.Uint16, int64(code)))
		n.Output(message, value.Text(name))
	}
}

// pathCheck cannot simply succeed: several of Nav2's trees would then never plan their first path.
func pathCheck(name string) *engine.Kind {
	k := &engine.Kind{Name: name, Category: engine.Condition, Origin: engine.Model,
		Help: "Asks the planner whether a path is still free. bttui takes any path that has been planned to be valid; mock it to block one."}
	path := k.Port(engine.Port{Name: "path", Help: "the path to check"})
	planned := k.Reason("there is a path, which bttui takes to be free")
	unplanned := k.Reason("no path has been planned")
	return engine.Stateless(k, func(n *engine.Node) engine.Status {
		if _, ok := n.Input(path); ok {
			n.Because(planned, nil, 0, 0)
			return success
		}
		n.Because(unplanned, nil, 0, 0)
		return failure
	})
}
