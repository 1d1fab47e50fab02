package nav2_test

import (
	"testing"
	"time"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/nodes/nav2"
	"bttui/engine/treetest"
	"bttui/engine/treetest/clitest"
	"bttui/engine/value"
)

func TestTracesMatchNav2(t *testing.T) { clitest.ReplayTraces(t, "testdata/recorded.txtar", "") }

func TestScenarios(t *testing.T) {
	const navigate = `<RecoveryNode number_of_retries="1"><PipelineSequence>
		<RateController hz="1"><ComputePathToPose goal="{goal}" path="{path}"/></RateController>
		<FollowPath path="{path}" error_code_id="{code}"/></PipelineSequence>
		<Sequence><WouldAControllerRecoveryHelp error_code="{code}"/><Inverter><GoalUpdated/></Inverter><Spin/></Sequence></RecoveryNode>`
	clitest.Play(t, []clitest.Case{
		{
			Name:     "Nav2 drives with no scenario",
			XML:      navigate,
			Scenario: `play 4s; expect FollowPath running; expect that goal == 'goal 1'; play; expect root success; expect that code == 0`,
		},
		{
			Name:     "Nav2 recovers from an unknown error",
			XML:      navigate,
			Scenario: `mock FollowPath failure; play 1s; expect Spin running; expect that code == 100`,
		},
		{
			Name:     "Nav2 does not recover from TF_ERROR",
			XML:      navigate,
			Scenario: `mock FollowPath failure with TF_ERROR; play; expect root failure; expect Spin unticked; expect that code == 102`,
		},
		{
			Name:     "a Wait that is not Nav2's",
			XML:      `<Sequence><Wait/><IsBatteryLow/></Sequence>`,
			Scenario: `tick; expect root success`,
		},
		{
			Name:     "AreErrorCodesPresent",
			XML:      `<AreErrorCodesPresent error_code="{e}" error_codes_to_check="102;7"/>`,
			Scenario: `set e 10; tick; expect root failure; set e 7; tick; expect root success`,
		},
		{
			Name:     "RoundRobin wraps only in older releases",
			XML:      `<RoundRobin><AlwaysFailure/><A/></RoundRobin>`,
			Scenario: `tick; expect root failure; ros jazzy; expect root success`,
		},
		{
			Name:     "DistanceController",
			XML:      `<Parallel><KeepRunningUntilFailure><B/></KeepRunningUntilFailure><PipelineSequence><DistanceController distance="2"><A/></DistanceController><C/></PipelineSequence></Parallel>`,
			Scenario: `mock C running; tick; expect A success; set robot_distance 1.9; tick; expect A unticked; set robot_distance 2; tick; expect A success`,
		},
		{
			Name: "SpeedController",
			XML:  `<PipelineSequence><SpeedController><A/></SpeedController><C/></PipelineSequence>`,
			Scenario: `mock C running; set robot_speed 0
			tick; advance 1s; tick; expect A success; advance 9s; tick; expect A unticked; set goal elsewhere; tick; expect A success`,
		},
		{
			Name:     "GoalUpdatedController",
			XML:      `<PipelineSequence><GoalUpdatedController><A/></GoalUpdatedController><C/></PipelineSequence>`,
			Scenario: `mock C running; tick 2; expect A unticked; set goal dock; tick; expect A success`,
		},
		{
			Name:     "GoalUpdater",
			XML:      `<GoalUpdater input_goal="{goal}" output_goal="{g}"><A/></GoalUpdater>`,
			Scenario: `tick; expect that g == goal; set goal_update ball; tick; expect that g == 'ball'`,
		},
		{
			Name:     "PathLongerOnApproach",
			XML:      `<PathLongerOnApproach><A/></PathLongerOnApproach>`,
			Scenario: `tick; expect A unticked; set path_is_longer true; tick; expect A success; tick; expect A unticked`,
		},
		{
			Name: "PauseResumeController",
			XML:  `<PauseResumeController><A/><B/><C/></PauseResumeController>`,
			Scenario: `mock A running; mock B running
			tick; set pause_requested true; tick; expect A halted; expect C success; tick; expect B running
			set pause_requested false; tick; expect B halted; tick; expect A running`,
		},
		{
			Name:     "TimeExpired",
			XML:      `<PipelineSequence><Inverter><AlwaysFailure/></Inverter><Parallel success_count="1"><NonblockingSequence><TimeExpired seconds="1"/></NonblockingSequence></Parallel></PipelineSequence>`,
			Scenario: `tick; advance 5s; tick; expect TimeExpired failure`,
		},
		{
			Name:     "PathExpiringTimer",
			XML:      `<PathExpiringTimer seconds="2" path="{p}"/>`,
			Scenario: `tick; advance 2s; set p new; tick; expect root failure; advance next; tick; expect root success`,
		},
	})
}

func TestAPlannedPathIsAPlaceholder(t *testing.T) {
	m := engine.NewMachine(treetest.Build(t, `<ComputePathToPose planner_id="p" goal="{goal}" path="{path}"/>`).Tree)
	for range 2 {
		if err := m.Advance(m.Now().Add(time.Second)); err != nil {
			t.Fatal(err)
		}
		if _, err := m.Tick(); err != nil {
			t.Fatal(err)
		}
	}
	path := m.Peek().Lookup(blackboard.Key{Name: "path"}).Value
	if isPlaceholder, fresh := nav2.IsPlaceholder(path, m.Now()); !isPlaceholder || !fresh {
		t.Errorf("%s is not a fresh placeholder at %s", path, m.Now())
	}
	if isPlaceholder, fresh := nav2.IsPlaceholder(path, m.Now().Add(time.Millisecond)); !isPlaceholder || fresh {
		t.Errorf("%s is not an old placeholder a moment later", path)
	}
	if isPlaceholder, _ := nav2.IsPlaceholder(value.Text("out of 3 cups s"), 0); isPlaceholder {
		t.Error("an ordinary text is taken for a placeholder")
	}
}
