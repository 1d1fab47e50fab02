package nav2_test

import (
	"testing"

	"bttui/engine/treetest/clitest"
)

// inNav2 puts some nodes in a sequence that marks the tree as Nav2's.
func inNav2(nodes string) string {
	return `<PipelineSequence><Sequence>` + nodes + `</Sequence></PipelineSequence>`
}

// inFormat3 is inNav2 for Humble and Iron.
func inFormat3(nodes string) string {
	return `<root main_tree_to_execute="Main"><BehaviorTree ID="Main">` + inNav2(nodes) + `</BehaviorTree></root>`
}

// polled ticks a condition on every tick, and does not reset it while it fails.
func polled(condition string) string {
	return inNav2(`<WhileDoElse>` + condition + `<Sleep name="then" msec="9000"/><Sleep name="else" msec="9000"/></WhileDoElse>`)
}

func TestConditionsDecideForThemselves(t *testing.T) {
	clitest.Play(t, []clitest.Case{
		{
			Name: "GoalUpdated sees a new goal once, if nothing resets it",
			XML:  polled(`<GoalUpdated/>`),
			Scenario: `tick 2; expect GoalUpdated failure; set goal dock; tick; expect GoalUpdated success
			tick; expect GoalUpdated failure; set goals many; tick; expect GoalUpdated success`,
		},
		{
			Name:     "GoalUpdated misses a new goal after a reset",
			XML:      inNav2(`<ReactiveFallback><GoalUpdated/><Wait wait_duration="5"/></ReactiveFallback>`),
			Scenario: `tick; set goal dock; tick; expect GoalUpdated failure; expect Wait running`,
		},
		{
			Name:     "GoalUpdated reads the key of its port",
			XML:      polled(`<GoalUpdated goal="{target}"/>`),
			Scenario: `set target a; tick; set goal dock; tick; expect GoalUpdated failure; set target b; tick; expect GoalUpdated success`,
		},
		{
			Name:     "GlobalUpdatedGoal outlasts a reset",
			XML:      inNav2(`<GlobalUpdatedGoal/>`),
			Scenario: `tick; expect root success; tick; expect root failure; set goal dock; tick; expect root success`,
		},
		{
			Name: "DistanceTraveled measures from its last success",
			XML:  polled(`<DistanceTraveled distance="2"/>`),
			Scenario: `tick; set robot_distance 1.9; tick; expect DistanceTraveled failure; set robot_distance 2; tick; expect DistanceTraveled success
			set robot_distance 3; tick; expect DistanceTraveled failure`,
		},
		{
			Name:     "InitialPoseReceived starts false",
			XML:      inNav2(`<InitialPoseReceived/>`),
			Scenario: `tick; expect root failure; set initial_pose_received true; tick; expect root success`,
		},
		{
			Name:     "TransformAvailable never looks again",
			XML:      inNav2(`<TransformAvailable child="a" parent="b"/>`),
			Scenario: `mock TransformAvailable failure, success, failure; tick; expect root failure; tick 2; expect root success`,
		},
		{
			Name: "a selector keeps its first default until a choice is published",
			XML:  inNav2(`<PlannerSelector default_planner="{usual}" selected_planner="{planner}"/>`),
			Scenario: `tick; expect root failure; set usual 'Grid'; tick; set usual 'Other'; tick; expect that planner == 'Grid'
			set planner_selector 'Smac'; tick; expect that planner == 'Smac'`,
		},
		{
			Name:     "Iron's planner recovery does not know the codes for many poses",
			XML:      inFormat3(`<WouldAPlannerRecoveryHelp error_code="{code}"/>`),
			Scenario: `ros iron; set code 308; tick; expect root failure; set code 208; tick; expect root success`,
		},
		{
			Name:     "Iron's PathLongerOnApproach forgets the path on a reset",
			XML:      inFormat3(`<PathLongerOnApproach><A/></PathLongerOnApproach>`),
			Scenario: `ros iron; tick; set path_is_longer true; tick; expect A unticked; ros humble; expect A success`,
		},
	})
}

func TestAMockStandsForTheServer(t *testing.T) {
	const plan = `<ComputePathToPose goal="{goal}" path="{path}" error_code_id="{code}"/>`
	const earlier = `set path 'old'; set code 208; `
	clitest.Play(t, []clitest.Case{
		{
			Name:     "a failure empties the path",
			XML:      inNav2(plan),
			Scenario: earlier + `mock ComputePathToPose failure; tick; expect that path == ''; expect that code == 200`,
		},
		{
			Name:     "a halt empties the path and clears the code",
			XML:      inNav2(`<Timeout msec="50">` + plan + `</Timeout>`),
			Scenario: earlier + `play; expect that path == ''; expect that code == 0`,
		},
		{
			Name: "a refused goal leaves the path, and the code too before Lyrical",
			XML:  inNav2(plan),
			Scenario: earlier + `mock ComputePathToPose failure with GOAL_REJECTED; tick; expect that path == 'old'; expect that code == 1
			ros jazzy; expect that code == 208`,
		},
		{
			Name:     "a smoother that fails leaves the path",
			XML:      inNav2(`<SmoothPath unsmoothed_path="{path}" smoothed_path="{path}"/>`),
			Scenario: `set path 'old'; mock SmoothPath failure; tick; expect that path == 'old'`,
		},
		{
			Name:     "an emptied path cannot be followed",
			XML:      inNav2(`<ForceSuccess>` + plan + `</ForceSuccess><FollowPath path="{path}" error_code_id="{drive}"/>`),
			Scenario: `mock ComputePathToPose failure; play; expect root failure; expect that drive == 103`,
		},
		{
			Name:     "an empty path stays empty, and has no pose",
			XML:      inNav2(`<TruncatePath input_path="{path}" output_path="{near}"/><GetPoseFromPath path="{near}" pose="{pose}"/>`),
			Scenario: `tick; expect TruncatePath success; expect root failure; set path 'p'; tick; expect root success`,
		},
		{
			Name:     "a path from a node of the user's own is not taken for empty",
			XML:      inNav2(`<Cover path="{path}"/><GetPoseFromPath path="{path}" pose="{pose}"/>`),
			Scenario: `tick; expect root success`,
		},
		{
			Name:     "passing goals on is no new goal",
			XML:      inNav2(`<RemovePassedGoals input_goals="{goals}" output_goals="{goals}"/><GlobalUpdatedGoal/>`),
			Scenario: `tick; advance 1s; tick; expect GlobalUpdatedGoal failure`,
		},
		{
			Name:     "a tracked route is there only while it is tracked",
			XML:      inNav2(`<ComputeAndTrackRoute path="{path}"/>`),
			Scenario: `tick; expect that path != ''; play; expect that path == ''`,
		},
		{
			Name:     "a teleoperation that is no recovery succeeds when its server fails",
			XML:      inNav2(`<AssistedTeleop name="plain" error_code_id="{code}"/><AssistedTeleop name="rescue" is_recovery="true"/>`),
			Scenario: `mock AssistedTeleop failure with TIMEOUT; tick; expect plain success; expect that code == 731; expect rescue failure`,
		},
		{
			Name:     "recoveries are counted once each",
			XML:      inNav2(`<ClearEntireCostmap service_name="s"/><Spin/><Spin is_recovery="false"/><Wait/><BackUp/><DriveOnHeading/>`),
			Scenario: `mock Wait success after 3 ticks; play; expect root success; expect that number_recoveries == 4`,
		},
		{
			Name:     "docking reports its result",
			XML:      inNav2(`<DockRobot dock_id="a" success="{docked}"/>`),
			Scenario: `mock DockRobot failure, success; tick; expect that !docked; tick; expect that docked`,
		},
	})
}

func TestDefaultDurationsFollowFromThePorts(t *testing.T) {
	var cases []clitest.Case
	for _, c := range []struct{ leaf, justBefore, result string }{
		{`<Wait wait_duration="-2.5"/>`, "2499ms", "success"},
		{`<Spin spin_dist="-3.14"/>`, "3139ms", "success"},
		{`<BackUp/>`, "5999ms", "success"},
		{`<BackUp backup_dist="1" backup_speed="0.05"/>`, "9999ms", "failure"},
		{`<BackUp backup_dist="1" backup_speed="0.05" time_allowance="0"/>`, "19999ms", "success"},
		{`<DriveOnHeading dist_to_travel="2" speed="0.2"/>`, "9999ms", "success"},
		{`<DriveOnHeading dist_to_travel="-2" speed="0.2"/>`, "9ms", "failure"},
		{`<AssistedTeleop time_allowance="7"/>`, "6999ms", "success"},
		{`<FollowObject max_duration="30"/>`, "29999ms", "success"},
		{`<CheckStopStatus duration_stopped="400"/>`, "399ms", "success"},
	} {
		scenario := `tick; advance ` + c.justBefore + `; tick; expect root running; advance 1ms; tick; expect root ` + c.result
		cases = append(cases, clitest.Case{Name: c.leaf, XML: inNav2(c.leaf), Scenario: scenario})
	}
	clitest.Play(t, cases)
}

func TestPortsAreReadWhenNav2ReadsThem(t *testing.T) {
	const wait = `<SetBlackboard output_key="pause" value="3"/><Wait wait_duration="{pause}"/>`
	const recovery = `<SetBlackboard output_key="n" value="0"/><RecoveryNode number_of_retries="{n}"><AlwaysFailure/><Mend/></RecoveryNode>`
	clitest.Play(t, []clitest.Case{
		{Name: "Jazzy's Wait reads as it starts", XML: inNav2(wait), Scenario: `ros jazzy; play 2s; expect Wait running`},
		{Name: "Humble's Wait reads as it is built", XML: inFormat3(wait), Scenario: `ros humble; set pause 8; play 7s; expect Wait running`},
		{Name: "Humble's Wait takes whole seconds", XML: inFormat3(`<Wait wait_duration="1.9"/>`), Scenario: `play 1100ms; expect root success`},
		{Name: "Jazzy's RecoveryNode reads on a tick", XML: inNav2(recovery), Scenario: `ros jazzy; tick; expect Mend unticked`},
		{Name: "Humble's RecoveryNode reads as it is built", XML: inFormat3(recovery), Scenario: `ros humble; tick; expect Mend success`},
		{
			Name:     "RateController runs at 1 Hz if it cannot read its port",
			XML:      `<PipelineSequence><RateController hz="{rate}"><A/></RateController><Sleep msec="9000"/></PipelineSequence>`,
			Scenario: `tick; advance 999ms; tick; expect A unticked; advance 1ms; tick; expect A success`,
		},
		{
			Name:     "DistanceController reads as it is built in every release",
			XML:      `<PipelineSequence><DistanceController distance="{d}"><A/></DistanceController><Sleep msec="9000"/></PipelineSequence>`,
			Scenario: `set d 5; tick; set d 1; set robot_distance 2; tick; expect A unticked`,
		},
	})
}

func TestAMocksOutputTakesTheTypeOfItsPort(t *testing.T) {
	const xml = `<root BTCPP_format="4" main_tree_to_execute="Main">
		<BehaviorTree ID="Main"><SubTree ID="Sub" _autoremap="true"/></BehaviorTree>
		<BehaviorTree ID="Sub"><Count n="{n}" label="{label}" done="{done}"/></BehaviorTree>
		<TreeNodesModel><Action ID="Count"><output_port name="n" type="int"/><output_port name="label" type="std::string"/>
		<output_port name="done" type="bool"/></Action></TreeNodesModel></root>`
	clitest.Play(t, []clitest.Case{{
		Name:     "through a remapping",
		XML:      xml,
		Scenario: `mock Count success with n=3 label=7 done=true; tick; expect that n == 3 && label == '7' && done`,
	}})
}
