package nodes_test

import (
	"testing"

	"bttui/engine/treetest/clitest"
)

func TestTracesMatchTheLibrary(t *testing.T) {
	clitest.ReplayTraces(t, "testdata/recorded/*.txtar", "")
}

func format3(node string) string {
	return `<root><BehaviorTree ID="M">` + node + `</BehaviorTree></root>`
}

func TestScenarios(t *testing.T) {
	const subtrees = `<root BTCPP_format="4" main_tree_to_execute="M"><BehaviorTree ID="M"><Sequence>
		<SubTree ID="S" name="one" out="{x}"/><SubTree ID="S" name="two" _autoremap="true" step="10"/></Sequence></BehaviorTree>
		<BehaviorTree ID="S"><Script code="out := step + ON; _own := 1; @seen += 1"/></BehaviorTree>
		<TreeNodesModel><SubTree ID="S"><input_port name="step" default="2"/></SubTree></TreeNodesModel></root>`
	clitest.Play(t, []clitest.Case{
		{
			Name: "Delay waits, then passes every tick on",
			XML:  `<Delay delay_msec="2000"><A/></Delay>`,
			Scenario: `mock A running
			tick; expect A unticked; advance 500ms; tick; expect A unticked; advance 500ms; tick; expect A unticked; expect root running
			advance 1100ms; tick; expect A running; advance 500ms; tick; expect A running; expect root running`,
		},
		{
			Name: "a halt starts Delay's wait over",
			XML:  `<Delay delay_msec="100"><A/></Delay>`,
			Scenario: `mock A running
			tick; advance 90ms; halt; expect A unticked; tick; advance 90ms; tick; expect A unticked
			advance 10ms; tick; halt; expect A halted; tick; expect A unticked`,
		},
		{
			Name:     "3.8's Parallel counts a finished child only when the tick gets to it",
			XML:      format3(`<Parallel success_threshold="2" failure_threshold="1"><A/><B/><C/></Parallel>`),
			Scenario: `mock A success after 1 tick; mock B failure after 1 tick; tick 2; expect root failure`,
		},
		{
			Name:     "tickOnce sleeps through a timer",
			XML:      `<Sleep msec="30"/>`,
			Scenario: `period 100ms once; play 99ms; expect root running; play 1ms; expect root success`,
		},
		{
			Name:     "tickExactlyOnce retries once a period",
			XML:      `<RetryUntilSuccessful num_attempts="3"><A/></RetryUntilSuccessful>`,
			Scenario: `mock A failure; period 20ms exactly-once; play 39ms; expect root running; play 1ms; expect root failure`,
		},
		{
			Name:     "a key with slashes of its own",
			XML:      `<Sleep msec="{a/b}"/>`,
			Scenario: `set ./a/b 0; tick; expect root success`,
		},
		{
			Name:     "a twin is named with its uid",
			XML:      `<Sequence><A/><A/></Sequence>`,
			Scenario: `mock A#3 failure; tick; expect A#2 success; expect root failure`,
		},
		{
			Name:     "Delay of 0 ticks at once",
			XML:      `<Delay delay_msec="0"><A/></Delay>`,
			Scenario: `tick; expect root success`,
		},
		{
			Name: "Timeout halts between ticks and fails on the next",
			XML:  `<Timeout msec="100"><A/></Timeout>`,
			Scenario: `mock A running
			tick; advance 99ms; expect A running; advance 1ms; expect A halted; expect root running; tick; expect root failure; expect A halted`,
		},
		{
			Name: "Retry forgets on a halt",
			XML:  `<RetryUntilSuccessful num_attempts="2"><A/></RetryUntilSuccessful>`,
			Scenario: `mock A failure
			tick; halt; tick; expect root running; tick; expect root failure; tick; expect root running`,
		},
		{
			Name: "HasTimeoutElapsed starts on its first tick and never resets",
			XML:  `<HasTimeoutElapsed/>`,
			Scenario: `advance 1h
			tick; advance 9999ms; tick; expect root failure; advance next; tick; expect root success; halt; tick; expect root success`,
		},
		{
			Name: "ResettableTimeout restarts",
			XML:  `<ResettableTimeout timeout_sec="1" reset_counter="{n}"/>`,
			Scenario: `set n 0
			tick; advance 1s; set n 1; tick; expect root failure; advance 1s; set n 1; tick; expect root success`,
		},
		{
			Name: "Cooldown passes at first, and halts what it refuses",
			XML:  `<CooldownDecorator cooldown_sec="{c}"><A/></CooldownDecorator>`,
			Scenario: `set c 1.0; mock A success, running
			tick; expect root success; tick; expect root failure; expect A unticked; advance 1s; tick; expect A running; set c 5; tick; expect A halted`,
		},
		{
			Name: "an event wait with no root element does not wait",
			XML: `<BehaviorTree ID="W"><Fallback><Sequence>
			<Inverter><Condition ID="HasTimeoutElapsed" timeout_sec="30.0"/></Inverter><Condition ID="Seen" topic_name="/e"/></Sequence>
			<Action ID="GiveUp"/></Fallback></BehaviorTree>`,
			Scenario: `mock Seen failure; tick; expect GiveUp success`,
		},
		{
			Name: "force halts what runs below",
			XML:  `<Sequence><Timeout msec="50"><A/></Timeout><B/></Sequence>`,
			Scenario: `mock A running
			tick; force Timeout success; tick; expect A halted; expect B success; tick; expect A running`,
		},
		{
			Name:     "any leaf can be mocked",
			XML:      `<Sequence><AlwaysFailure/><Sleep msec="9"/></Sequence>`,
			Scenario: `mock AlwaysFailure success; mock Sleep success; tick; expect root success; mock 2 off; tick; expect root failure`,
		},
		{
			Name:     "the wildcard gives way",
			XML:      `<Fallback><A/><B/><AlwaysFailure/></Fallback>`,
			Scenario: `mock A failure; mock * running; tick; expect B running; mock * failure; tick; expect root failure`,
		},
		{
			Name:     "a mock writes ports",
			XML:      `<A out="{x}"/>`,
			Scenario: `mock A success after 1 tick with out=2+3 do "y := x * 2"; tick 2; expect that x == 5 && y == 10`,
		},
		{
			Name: "like computes ports",
			XML:  `<Within seconds="0.29"><A/></Within>`,
			Scenario: `mock A running; mock Within like Timeout msec=seconds*1000
			tick; advance 289ms; expect A running; advance 1ms; expect A halted`,
		},
		{
			Name: "subtree scopes, defaults and enums",
			XML:  subtrees,
			Scenario: `set seen 0; set ON 100; tick; expect that x == 102 && out == 110 && seen == 2
			set one/step 5; tick; expect that x == 105`,
		},
		{
			Name:     "SetBlackboard writes a key that the user has set",
			XML:      `<SetBlackboard output_key="n" value="7"/>`,
			Scenario: `set n 1; tick 2; expect that n + 1 == 8`,
		},
	})
}
