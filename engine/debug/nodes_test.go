package debug_test

import (
	"testing"
)

// Each case is a tree and a scenario whose expectations must hold.
func TestNodes(t *testing.T) {
	const navigate = `<RecoveryNode number_of_retries="1"><PipelineSequence>
		<RateController hz="1"><ComputePathToPose goal="{goal}" path="{path}"/></RateController>
		<FollowPath path="{path}" error_code_id="{code}"/></PipelineSequence>
		<Sequence><WouldAControllerRecoveryHelp error_code="{code}"/><Inverter><GoalUpdated/></Inverter><Spin/></Sequence></RecoveryNode>`
	const subtrees = `<root BTCPP_format="4" main_tree_to_execute="M"><BehaviorTree ID="M"><Sequence>
		<SubTree ID="S" name="one" out="{x}"/><SubTree ID="S" name="two" _autoremap="true" step="10"/></Sequence></BehaviorTree>
		<BehaviorTree ID="S"><Script code="out := step + ON; _own := 1; @seen += 1"/></BehaviorTree>
		<TreeNodesModel><SubTree ID="S"><input_port name="step" default="2"/></SubTree></TreeNodesModel></root>`
	for name, c := range map[string]struct{ xml, scenario string }{
		"Delay waits, then passes every tick on": {`<Delay delay_msec="2000"><A/></Delay>`, `mock A running
			tick; expect A unticked; advance 500ms; tick; expect A unticked; advance 500ms; tick; expect A unticked; expect root running
			advance 1100ms; tick; expect A running; advance 500ms; tick; expect A running; expect root running`},
		"a halt starts Delay's wait over": {`<Delay delay_msec="100"><A/></Delay>`, `mock A running
			tick; advance 90ms; halt; expect A unticked; tick; advance 90ms; tick; expect A unticked
			advance 10ms; tick; halt; expect A halted; tick; expect A unticked`},
		"3.8's Parallel counts a finished child only when the tick gets to it": {format3(`<Parallel success_threshold="2" failure_threshold="1"><A/><B/><C/></Parallel>`),
			`mock A success after 1 tick; mock B failure after 1 tick; tick 2; expect root failure`},
		"tickOnce sleeps through a timer": {`<Sleep msec="30"/>`, `period 100ms once; play 99ms; expect root running; play 1ms; expect root success`},
		"tickExactlyOnce retries once a period": {`<RetryUntilSuccessful num_attempts="3"><A/></RetryUntilSuccessful>`,
			`mock A failure; period 20ms exactly-once; play 39ms; expect root running; play 1ms; expect root failure`},
		"a key with slashes of its own": {`<Sleep msec="{a/b}"/>`, `set ./a/b 0; tick; expect root success`},
		"a twin is named with its uid":  {`<Sequence><A/><A/></Sequence>`, `mock A#3 failure; tick; expect A#2 success; expect root failure`},
		"Delay of 0 ticks at once":      {`<Delay delay_msec="0"><A/></Delay>`, `tick; expect root success`},
		"Timeout halts between ticks and fails on the next": {`<Timeout msec="100"><A/></Timeout>`, `mock A running
			tick; advance 99ms; expect A running; advance 1ms; expect A halted; expect root running; tick; expect root failure; expect A halted`},
		"Retry forgets on a halt": {`<RetryUntilSuccessful num_attempts="2"><A/></RetryUntilSuccessful>`, `mock A failure
			tick; halt; tick; expect root running; tick; expect root failure; tick; expect root running`},
		"HasTimeoutElapsed starts on its first tick and never resets": {`<HasTimeoutElapsed/>`, `advance 1h
			tick; advance 9999ms; tick; expect root failure; advance next; tick; expect root success; halt; tick; expect root success`},
		"ResettableTimeout restarts": {`<ResettableTimeout timeout_sec="1" reset_counter="{n}"/>`, `set n 0
			tick; advance 1s; set n 1; tick; expect root failure; advance 1s; set n 1; tick; expect root success`},
		"Cooldown passes at first, and halts what it refuses": {`<CooldownDecorator cooldown_sec="{c}"><A/></CooldownDecorator>`, `set c 1.0; mock A success, running
			tick; expect root success; tick; expect root failure; expect A unticked; advance 1s; tick; expect A running; set c 5; tick; expect A halted`},
		"an event wait with no root element does not wait": {`<BehaviorTree ID="W"><Fallback><Sequence>
			<Inverter><Condition ID="HasTimeoutElapsed" timeout_sec="30.0"/></Inverter><Condition ID="Seen" topic_name="/e"/></Sequence>
			<Action ID="GiveUp"/></Fallback></BehaviorTree>`, `mock Seen failure; tick; expect GiveUp success`},
		"force halts what runs below": {`<Sequence><Timeout msec="50"><A/></Timeout><B/></Sequence>`, `mock A running
			tick; force Timeout success; tick; expect A halted; expect B success; tick; expect A running`},
		"any leaf can be mocked": {`<Sequence><AlwaysFailure/><Sleep msec="9"/></Sequence>`,
			`mock AlwaysFailure success; mock Sleep success; tick; expect root success; mock 2 off; tick; expect root failure`},
		"the wildcard gives way": {`<Fallback><A/><B/><AlwaysFailure/></Fallback>`, `mock A failure; mock * running; tick; expect B running; mock * failure; tick; expect root failure`},
		"a mock writes ports":    {`<A out="{x}"/>`, `mock A success after 1 tick with out=2+3 do "y := x * 2"; tick 2; expect that x == 5 && y == 10`},
		"like computes ports": {`<Within seconds="0.29"><A/></Within>`, `mock A running; mock Within like Timeout msec=seconds*1000
			tick; advance 289ms; expect A running; advance 1ms; expect A halted`},
		"subtree scopes, defaults and enums": {subtrees, `set seen 0; set ON 100; tick; expect that x == 102 && out == 110 && seen == 2
			set one/step 5; tick; expect that x == 105`},
		"SetBlackboard writes a script's key":     {`<SetBlackboard output_key="n" value="7"/>`, `set n 1; tick 2; expect that n + 1 == 8`},
		"Nav2 drives with no scenario":            {navigate, `play 4s; expect FollowPath running; expect that goal == 'goal 1'; play; expect root success; expect that code == 0`},
		"Nav2 recovers from an unknown error":     {navigate, `mock FollowPath failure; play 1s; expect Spin running; expect that code == 100`},
		"Nav2 does not recover from TF_ERROR":     {navigate, `mock FollowPath failure with TF_ERROR; play; expect root failure; expect Spin unticked; expect that code == 102`},
		"a Wait that is not Nav2's":               {`<Sequence><Wait/><IsBatteryLow/></Sequence>`, `tick; expect root success`},
		"AreErrorCodesPresent":                    {`<AreErrorCodesPresent error_code="{e}" error_codes_to_check="102;7"/>`, `set e 10; tick; expect root failure; set e 7; tick; expect root success`},
		"RoundRobin wraps only in older releases": {`<RoundRobin><AlwaysFailure/><A/></RoundRobin>`, `tick; expect root failure; ros jazzy; expect root success`},
		"DistanceController": {`<Parallel><KeepRunningUntilFailure><B/></KeepRunningUntilFailure><PipelineSequence><DistanceController distance="2"><A/></DistanceController><C/></PipelineSequence></Parallel>`,
			`mock C running; tick; expect A success; set robot_distance 1.9; tick; expect A unticked; set robot_distance 2; tick; expect A success`},
		"SpeedController": {`<PipelineSequence><SpeedController><A/></SpeedController><C/></PipelineSequence>`, `mock C running; set robot_speed 0
			tick; advance 1s; tick; expect A success; advance 9s; tick; expect A unticked; set goal elsewhere; tick; expect A success`},
		"GoalUpdatedController": {`<PipelineSequence><GoalUpdatedController><A/></GoalUpdatedController><C/></PipelineSequence>`,
			`mock C running; tick 2; expect A unticked; set goal dock; tick; expect A success`},
		"GoalUpdater": {`<GoalUpdater input_goal="{goal}" output_goal="{g}"><A/></GoalUpdater>`, `tick; expect that g == goal; set goal_update ball; tick; expect that g == 'ball'`},
		"PathLongerOnApproach": {`<PathLongerOnApproach><A/></PathLongerOnApproach>`,
			`tick; expect A unticked; set path_is_longer true; tick; expect A success; tick; expect A unticked`},
		"PauseResumeController": {`<PauseResumeController><A/><B/><C/></PauseResumeController>`, `mock A running; mock B running
			tick; set pause_requested true; tick; expect A halted; expect C success; tick; expect B running
			set pause_requested false; tick; expect B halted; tick; expect A running`},
		"TimeExpired": {`<PipelineSequence><Inverter><AlwaysFailure/></Inverter><Parallel success_count="1"><NonblockingSequence><TimeExpired seconds="1"/></NonblockingSequence></Parallel></PipelineSequence>`,
			`tick; advance 5s; tick; expect TimeExpired failure`},
		"PathExpiringTimer": {`<PathExpiringTimer seconds="2" path="{p}"/>`, `tick; advance 2s; set p new; tick; expect root failure; advance next; tick; expect root success`},
	} {
		t.Run(name, func(t *testing.T) { open(t, c.xml).do(c.scenario) })
	}
}
