package nav2_test

import (
	"fmt"
	"strings"
	"testing"

	"bttui/engine"
	"bttui/engine/outlook"
	"bttui/engine/treetest"
	"bttui/engine/treetest/clitest"
)

const (
	planner     = `<ComputePathToPose goal="{goal}" path="{path}"/>`
	drive       = `<FollowPath path="{path}"/>`
	deafToGoals = `<RecoveryNode>` + drive + `<ReactiveFallback><GoalUpdated/><Wait wait_duration="5"/></ReactiveFallback></RecoveryNode>`
)

func withSubTree(attributes, body string) string {
	return `<root BTCPP_format="4" main_tree_to_execute="Main"><BehaviorTree ID="Main">` + inNav2(`<SubTree ID="Sub" `+attributes+`/>`) +
		`</BehaviorTree><BehaviorTree ID="Sub">` + body + `</BehaviorTree></root>`
}

func withoutFormat(xml string) string { return strings.Replace(xml, ` BTCPP_format="4"`, "", 1) }

func withModel(nodes, model string) string {
	return `<root BTCPP_format="4"><BehaviorTree ID="Main">` + inNav2(nodes) + `</BehaviorTree><TreeNodesModel>` + model + `</TreeNodesModel></root>`
}

func TestCheckKnowsEachRelease(t *testing.T) {
	const clean = ""
	for _, c := range []struct{ release, xml, want string }{
		{"jazzy", inNav2(`<ValidatePath/>`), "no ValidatePath in Jazzy, only in Lyrical and later"},
		{"lyrical", inNav2(`<IsPathValid/>`), "only in Humble, Iron, Jazzy and Kilted"},
		{"kilted", inNav2(`<ClearCostmapAroundPose service_name="s"/>`), "only in Jazzy, Lyrical and later"},
		{"rolling", inNav2(`<IsPathValid/>`), "no IsPathValid"},
		{"humble", inFormat3(`<Spin error_code_id="{c}"/>`), "no port error_code_id"},
		{"iron", inFormat3(`<ComputeRoute/>`), "no ComputeRoute in Iron"},
		{"", inNav2(`<IsPathValid/><ValidatePath/>`), clean},
		{"foxy", inFormat3(`<SpeedController filter_duration="1"><A/></SpeedController>`), clean},
		{"jazzy", withModel(`<ValidatePath/>`, `<Action ID="ValidatePath"/>`), clean},

		{"jazzy", inNav2(`<Wait error_code_id="{code}"/>`), "no port error_code_id in Jazzy, only in Kilted and later"},
		{"kilted", inNav2(`<Wait error_code_id="{code}"/>`), clean},
		{"jazzy", inNav2(`<Spin spin_dst="1"/>`), `did you mean "spin_dist"`},
		{"jazzy", inNav2(`<Wait msec="1"/>`), "no port msec"},
		{"jazzy", inNav2(`<RateController period="1"><A/></RateController>`), "no port period"},
		{"jazzy", withModel(`<Wait wait_duration="1" mine="2"/>`, `<Action ID="Wait"><input_port name="wait_duration"/><input_port name="mine"/></Action>`), clean},
		{"", `<Sequence><NavigateToPose behavior_tree="t" target="kitchen"/></Sequence>`, clean},
		{"jazzy", inNav2(`<ClearEntireCostmap/>`), "needs the port service_name"},

		{"jazzy", inNav2(`<Spin spin_dist=""/>`), "spin_dist of Spin must be a number"},
		{"jazzy", inNav2(`<Spin error_code_id=""/>`), "error_code_id of Spin"},
		{"jazzy", inNav2(`<Spin server_name=""/>`), clean},
		{"jazzy", inNav2(`<RateController hz=""><A/></RateController>`), "hz of RateController"},
		{"jazzy", inNav2(`<ComputePathToPose start=""/>`), "must be a pose"},
		{"jazzy", inNav2(`<NavigateToPose goal="0;map;1;2;0;0;0;0;1"/>`), clean},
		{"iron", inFormat3(`<Spin spin_dist=""/>`), clean},
		{"jazzy", inNav2(planner + `<NavigateToPose goal="{path}"/>`), "path is used as a pose here, but as a path"},

		{"jazzy", withSubTree(``, drive), `add _autoremap="true"`},
		{"jazzy", withSubTree(`node="{node}"`, drive), "bt_loop_duration"},
		{"jazzy", withSubTree(`_autoremap="true"`, drive), clean},
		{"jazzy", withSubTree(``, `<GoalReached/>`), "tf_buffer"},
		{"jazzy", withSubTree(``, `<SingleTrigger><A/></SingleTrigger>`), clean},
		{"iron", withoutFormat(withSubTree(``, drive)), "__shared_blackboard"},
		{"iron", withoutFormat(withSubTree(`__shared_blackboard="true"`, drive)), clean},

		{"iron", inFormat3(`<SetBlackboard output_key="d" value="2"/><Spin spin_dist="{d}"/>`), "reads spin_dist only once"},
		{"jazzy", inNav2(`<SetBlackboard output_key="d" value="2"/><Spin spin_dist="{d}"/>`), clean},

		{"jazzy", deafToGoals, "a new goal cannot interrupt"},
		{"jazzy", inNav2(`<Fallback><DistanceTraveled/><A/></Fallback>`), "its distance starts over"},
		{"jazzy", polled(`<GoalUpdated/>`), clean},
		{"jazzy", `<PipelineSequence><Sequence><RateController><A/></RateController></Sequence><B/></PipelineSequence>`, "directly under PipelineSequence"},
	} {
		args := []string{"--strict"}
		if c.release != "" {
			args = append(args, "--ros", c.release)
		}
		result := clitest.Input{XML: c.xml}.Run(t, "check", args...)
		if (result.Status == clitest.Done) != (c.want == clean) || !strings.Contains(result.Output(), c.want) {
			t.Errorf("under %q, %s gives:\n%swant %q", c.release, c.xml, result.Output(), c.want)
		}
	}
}

func TestWhyExplainsAMissedGoal(t *testing.T) {
	result := clitest.Input{XML: deafToGoals, Scenario: "mock FollowPath failure\ntick\nset goal dock\ntick\nwhy GoalUpdated\n"}.Run(t, "run")
	for _, want := range []string{"the goal has changed, but it was IDLE", "ReactiveFallback has reset it"} {
		if !strings.Contains(result.Output(), want) {
			t.Errorf("the answer lacks %q:\n%s", want, result.Output())
		}
	}
}

func TestReachTriesTheWorldAndNoMore(t *testing.T) {
	const unreachable = "unreachable"
	const refusal = `<Script code="path := 'old'"/><Inverter>` + planner + `</Inverter><ValidatePath path="{path}"/><B/>`
	for _, c := range []struct{ xml, goal, want string }{
		{deafToGoals, "Wait halted", unreachable},
		{deafToGoals, "GoalUpdated success", "let the world change goal"},
		{polled(`<GoalUpdated/>`), "else halted", "set goal 'new goal 2'"},
		{polled(`<DistanceTraveled distance="3"/>`), "then", "set robot_distance 3"},
		{`<PauseResumeController>` + drive + `</PauseResumeController>`, "FollowPath halted", "set pause_requested true"},
		{inNav2(`<PathLongerOnApproach><A/></PathLongerOnApproach>`), "A", "set path_is_longer true"},
		{inNav2(`<InitialPoseReceived/><A/>`), "A", "set initial_pose_received true"},
		{
			inNav2(`<PlannerSelector default_planner="Grid" selected_planner="{p}"/><Switch2 variable="{p}" case_1="Grid" case_2="Smac"><A/><B/><C/></Switch2>`),
			"B", "set planner_selector 'Smac'",
		},
		{inNav2(`<PlannerSelector default_planner="Grid" selected_planner="{p}"/>`), "root failure", unreachable},
		{inNav2(`<PlannerSelector selected_planner="{p}"/>`), "root success", "set planner_selector"},
		{inNav2(`<TruncatePath input_path="{path}"/>`), "root failure", unreachable},
		{inNav2(`<ValidatePath path="{path}"/>`), "root success", unreachable},
		{inNav2(`<CancelControl/>`), "root running", unreachable},
		{inNav2(refusal), "B", "failure with GOAL_REJECTED"},
		{inNav2(`<AssistedTeleop/>`), "root failure", "failure with GOAL_REJECTED"},
		{inNav2(`<Spin/><AlwaysFailure/><B/>`), "B", unreachable},
	} {
		result := clitest.Input{XML: c.xml}.Run(t, "reach", strings.Fields(c.goal)...)
		if !strings.Contains(result.Output(), c.want) {
			t.Errorf("reach %s in %s gives:\n%swant %q", c.goal, c.xml, result.Output(), c.want)
		}
		mustReplay(t, c.xml, result)
	}
}

// mustReplay checks that the scenario which a search printed, if it found one, passes.
func mustReplay(t *testing.T, xml string, found clitest.Result) {
	t.Helper()
	if found.Status != clitest.Done {
		return
	}
	if replayed := (clitest.Input{XML: xml, Scenario: found.Stdout}).Run(t, "run"); replayed.Status != clitest.Done {
		t.Errorf("this does not get there:\n%s%s", found.Stdout, replayed.Output())
	}
}

func TestEveryWayThroughATreeOfTheWorldReplays(t *testing.T) {
	const xml = `<PauseResumeController><PipelineSequence>
		<DistanceController><Fallback><Sequence><Inverter><GlobalUpdatedGoal/></Inverter><ValidatePath path="{path}"/></Sequence>` + planner + `</Fallback></DistanceController>
		<ReactiveSequence><PathLongerOnApproach path="{path}"><Wait/></PathLongerOnApproach>` + drive + `</ReactiveSequence>
		</PipelineSequence><CancelControl/></PauseResumeController>`
	ways := 0
	for spec := range treetest.Build(t, xml).All() {
		for _, outcome := range []string{"success", "failure", "running", "halted"} {
			result := clitest.Input{XML: xml}.Run(t, "reach", fmt.Sprint(spec.ID), outcome)
			if result.Status == clitest.Done {
				ways++
			}
			mustReplay(t, xml, result)
		}
	}
	if ways < 45 {
		t.Errorf("only %d ways were found", ways)
	}
}

func TestCoverageAsksOnlyForWhatCanHappen(t *testing.T) {
	const inverter, goalUpdated, selector = 2, 3, 4
	tree := treetest.Build(t, `<PipelineSequence><Inverter><GoalUpdated/></Inverter><PlannerSelector default_planner="p"/></PipelineSequence>`).Tree
	attainable := outlook.Attainable(tree)
	if attainable.Can(goalUpdated, engine.Success) || attainable.Can(inverter, engine.Failure) || attainable.Can(selector, engine.Failure) {
		t.Error("coverage would ask for an outcome that no run has")
	}
}

func TestWhyAndTheLogSayThatRoundRobinWrapped(t *testing.T) {
	const xml = `<RoundRobin><A/><B/></RoundRobin>`
	for scenario, want := range map[string]string{
		"tick 2\nwhy root":              "RoundRobin succeeded: B returned SUCCESS, and is its last child, so it wraps around",
		"mock B failure\ntick 2":        "B is its last child and did not succeed, so it wrapped around",
		"mock B failure\ntick 2\nwhy A": "RoundRobin wrapped around to A, its first child",
	} {
		output := clitest.Input{XML: xml, Scenario: "ros jazzy\n" + scenario}.Run(t, "run").Output()
		if !strings.Contains(output, want) {
			t.Errorf("%q gives:\n%s", scenario, output)
		}
	}
}
