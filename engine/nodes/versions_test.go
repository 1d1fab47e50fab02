package nodes_test

import (
	"strings"
	"testing"

	"bttui/engine/treetest/clitest"
)

const callsWithNumber = `<root BTCPP_format="4" main_tree_to_execute="M">
	<BehaviorTree ID="M"><SubTree ID="S" n="9"/></BehaviorTree>
	<BehaviorTree ID="S"><ScriptCondition code="n &lt; '10'"/></BehaviorTree></root>`

// Each case has a scenario for each of some versions, on both sides of a change.
func TestVersionsDiffer(t *testing.T) {
	for name, c := range map[string]struct {
		xml       string
		scenarios map[string]string
	}{
		"Precondition": {`<Precondition if="go"><A/></Precondition>`, map[string]string{
			"4.6.2": "set go 1; mock A running; tick; set go 0; tick; expect root failure",
			"4.7.0": "set go 1; mock A running; tick; set go 0; tick; expect root running",
		}},
		"SetBlackboard on a script's key": {`<Sequence><Script code="k := 1"/><SetBlackboard output_key="k" value="2"/><SetBlackboard output_key="m" value="{k}"/></Sequence>`, map[string]string{
			"4.6.2":  "tick; expect that m == '2'",
			"4.7.0":  "tick; expect root failure",
			"4.10.0": "tick; expect root failure",
		}},
		"SetBlackboard on a key of the user's own port": {`<Sequence><Read out="{k}"/><SetBlackboard output_key="k" value="2"/></Sequence>`, map[string]string{
			"4.10.0": "tick 2; expect that k == 2",
		}},
		"a copy is an update": {`<Sequence><SetBlackboard output_key="k" value="{n}"/><WasEntryUpdated entry="k"/></Sequence>`, map[string]string{
			"4.6.2": "set n 1; tick; expect root failure",
			"4.7.0": "set n 1; tick; expect root success",
		}},
		"a global output": {`<Sequence><SetBlackboard output_key="@k" value="2"/><WasEntryUpdated entry="k"/></Sequence>`, map[string]string{
			"4.6.0": "tick; expect root failure",
			"4.6.1": "tick; expect root success",
		}},
		"a literal queue": {`<LoopInt queue="7" value="{v}"><A/></LoopInt>`, map[string]string{
			"4.6.2": "tick 3; expect A unticked",
			"4.7.0": "tick 3; expect A success",
		}},
		"a queue in a key": {`<Sequence><RunOnce><Script code="q := '7'"/></RunOnce><LoopInt queue="{q}" value="{v}"><A/></LoopInt></Sequence>`, map[string]string{
			"4.8.4": "tick; expect that q == ''; tick 2; expect A unticked",
			"4.9.0": "tick; expect that q == '7'; tick 2; expect A unticked",
			"4.9.1": "tick 3; expect A success",
		}},
		"no runs": {`<Repeat num_cycles="0"><A/></Repeat>`, map[string]string{
			"4.6.2": "tick; expect root skipped",
			"4.7.0": "tick; expect root success",
		}},
		"a count that the child changes": {`<RetryUntilSuccessful num_attempts="{n}"><A _post="n = 1"/></RetryUntilSuccessful>`, map[string]string{
			"4.6.2": "set n 3; mock A failure; tick; expect root running",
			"4.7.0": "set n 3; mock A failure; tick; expect root failure",
		}},
		"all skipped twice": {`<Sequence><A _skipIf="true"/></Sequence>`, map[string]string{
			"4.6.2": "tick 2; expect root skipped",
			"4.7.1": "tick; expect root skipped; tick; expect root success",
			"4.7.2": "tick 2; expect root skipped",
		}},
		"skipped after running": {`<Sequence><A _while="go"/></Sequence>`, map[string]string{
			"4.6.2": "set go 1; mock A running; tick; set go 0; tick; expect root success",
			"4.7.0": "set go 1; mock A running; tick; set go 0; tick; expect root skipped",
		}},
		"Delay": {`<Delay delay_msec="500"><A/></Delay>`, map[string]string{
			"4.8.2": "play 100ms; expect A unticked",
			"4.8.3": "play 100ms; expect A success",
			"4.9.0": "play 100ms; expect A unticked",
		}},
		"a halt through WaitValueUpdate": {`<ReactiveSequence><Ok/><WaitValueUpdate entry="k"><Inverter><A/></Inverter></WaitValueUpdate></ReactiveSequence>`, map[string]string{
			"4.8.4": "set k 1; mock A running; tick; mock Ok failure; tick; expect A unticked",
			"4.9.0": "set k 1; mock A running; tick; mock Ok failure; tick; expect A halted",
		}},
		"a SubTree's constant": {callsWithNumber, map[string]string{
			"4.9.0": "tick; expect root failure",
			"4.9.1": "tick; expect root success",
		}},
		"Switch": {`<Switch2 variable="1.5" case_1="1.7" case_2="x"><A/><B/><C/></Switch2>`, map[string]string{
			"4.9.1":  "tick; expect A success",
			"4.10.0": "tick; expect C success",
		}},
	} {
		var cases []clitest.Case
		for version, scenario := range c.scenarios {
			cases = append(cases, clitest.Case{Name: name + " in " + version, XML: c.xml, Scenario: "btcpp " + version + "; " + scenario})
		}
		clitest.Play(t, cases)
	}
}

func TestTheUserIsToldOfBugsAndGuesses(t *testing.T) {
	const arithmetic = `<ScriptCondition code="10-3-2 == 5"/>`
	for _, c := range []struct {
		xml, scenario string
		want          []string
		lacks         string
	}{
		{xml: arithmetic, scenario: "tick 3", want: []string{"BT.CPP 4.10 is a guess, and 4.7.0 to 4.8.4 would differ at ScriptCondition"}},
		{xml: arithmetic, scenario: "btcpp 4.10\ntick", lacks: "would differ"},
		{xml: arithmetic, scenario: "ros iron\ntick", lacks: "would differ"},
		{xml: `<Delay delay_msec="5"><A/></Delay>`, scenario: "play", lacks: "would differ"},
		{xml: `<Delay delay_msec="5"><A/></Delay>`, scenario: "ros jazzy\nplay", want: []string{"4.8.3 to 4.8.4 would differ at Delay"}},
		{xml: strings.Replace(callsWithNumber, "n &lt; '10'", "n + 1", 1), scenario: "tick", want: []string{"4.6.0 to 4.9.0 would differ"}},
		{xml: `<Sequence><Read out="{k}"/><SetBlackboard output_key="k" value="2"/></Sequence>`, scenario: "tick 3", want: []string{"! SetBlackboard: it wrote its key on the guess"}},
		{xml: `<RoundRobin><A/></RoundRobin>`, scenario: "tick", want: []string{"ROS rolling is a guess, and jazzy and kilted would differ at RoundRobin"}},
		{xml: `<RoundRobin><A/></RoundRobin>`, scenario: "ros rolling\ntick", lacks: "would differ"},
		{xml: `<PipelineSequence><Sleep msec="15"/></PipelineSequence>`, scenario: "play", want: []string{"jazzy would differ. There: Nav2's loop"}},
		{xml: `<ScriptCondition code="10-(3-2) == 9"/>`, scenario: "tick", lacks: "would differ"},
		{
			xml: arithmetic, scenario: "btcpp 4.8\ntick 2\nwhy root", lacks: "would differ",
			want: []string{"! ScriptCondition met a known bug of BT.CPP 4.8.4, and 4.9.0 mends it", "is false.\n  ScriptCondition met a known bug"},
		},
	} {
		output := clitest.Input{XML: c.xml, Scenario: c.scenario}.Run(t, "run").Output()
		for _, want := range c.want {
			if strings.Count(output, want) != 1 {
				t.Errorf("%q should give %q once:\n%s", c.scenario, want, output)
			}
		}
		if c.lacks != "" && strings.Contains(output, c.lacks) {
			t.Errorf("%q gives %q:\n%s", c.scenario, c.lacks, output)
		}
	}
}
