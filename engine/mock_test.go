package engine_test

import (
	"strings"
	"testing"

	"bttui/engine/treetest/clitest"
)

func TestMocks(t *testing.T) {
	const docking = `<Sequence><Timeout name="Docking" msec="500"><Align/></Timeout><Charge/></Sequence>`
	const call = `<root BTCPP_format="4" main_tree_to_execute="M"><BehaviorTree ID="M"><SubTree ID="Dock" secs="2" out="{r}"/></BehaviorTree>
<BehaviorTree ID="Dock"><Align/></BehaviorTree></root>`
	const following = `<Fallback><FollowPath path="{p}" error_code_id="{c}"/><Spin error_code_id="{s}"/></Fallback>`
	clitest.Play(t, []clitest.Case{
		{Name: "repeats", XML: `<RetryUntilSuccessful num_attempts="9"><A/></RetryUntilSuccessful>`,
			Scenario: "mock A failure after 1s 3 times, success; play; expect A failure 3 times; expect order root success at 3s"},
		{Name: "a time from a port", XML: `<Sequence><Wait seconds="3"/><Wait seconds="{s}"/></Sequence>`,
			Scenario: "set s 0.5; set seconds 9; mock Wait success after {seconds}s; play; expect order Wait success at 3s, Wait success at 3.5s"},
		{Name: "ticks from a key", XML: `<A/>`, Scenario: "set n 1; mock A success after {n + 1} ticks; tick 2; expect A running; tick; expect A success"},
		{Name: "an output from a port", XML: `<Double in="21" out="{r}"/>`, Scenario: "mock Double success with out={in * 2}; tick; expect that r == 42"},
		{Name: "a port with no value gives way to a key", XML: `<Find pose="{target}"/>`,
			Scenario: "set pose 'dock'; mock Find success with pose=pose; tick; expect that target == 'dock'"},
		{Name: "a condition", XML: `<IsLow level="{battery}"/>`,
			Scenario: "set battery 0.9; mock IsLow when level < 0.2; tick; expect IsLow failure; set battery 0.1; tick; expect IsLow success"},
		{Name: "a branch", XML: docking, Scenario: "mock Docking failure after 2s; play; expect order root failure at 2s; expect Align started 0 times"},
		{Name: "a branch that is running", XML: docking,
			Scenario: "mock Align running; tick; mock Docking success after 1s; play; expect order Align halted at 0s, Charge success at 1s"},
		{Name: "a branch that gets its own behaviour back", XML: docking,
			Scenario: "mock Align running; tick; mock Docking success; mock Docking off; play; expect order root failure at 500ms"},
		{Name: "a subtree", XML: call, Scenario: "mock Dock success after {secs}s with out=7; play; expect order root success at 2s; expect that r == 7"},
		{Name: "a plain run takes the first and the shortest", XML: `<Sequence><A/><B/></Sequence>`,
			Scenario: "mock A any; mock B failure|success after 200ms..2s; vary k 1, 0.5; play; expect order B failure at 200ms; expect that k == 1; set k 0.25"},
		{Name: "error codes have names", XML: following,
			Scenario: "ros jazzy; set p 'p'; mock FollowPath failure with TF_ERROR; mock Spin failure with TF_ERROR; play; " +
				"expect that c == TF_ERROR && TF_ERROR == s && c != s && c != NONE; set c INVALID_PATH; expect that c == 103; set mode TIMEOUT; expect that mode == 'TIMEOUT'"},
	})
}

func TestAMockThatCannotBeWorkedOutSaysWhy(t *testing.T) {
	for mock, want := range map[string]string{
		"success after {speed}s": `speed is not set, in its mock's "speed"`,
		"success after {too}s":   `did you mean "to"?`,
		"when level < 1":         `battery is not set, and its mock's "level < 1" reads that through the port level`,
		"success after {to}s":    "{to}, which is 'dock' and no number",
		"success after {0 - 1}s": "no number from 0 up",
		"when to":                "the condition of its mock, to: 'dock' is not true or false",
	} {
		result := clitest.Input{XML: `<Go to="dock" level="{battery}"/>`, Scenario: "mock Go " + mock}.Run(t, "run")
		if result.Status != clitest.Raised || !strings.Contains(result.Stderr, want) {
			t.Errorf("%s: status %d, %s", mock, result.Status, result.Stderr)
		}
	}
}
