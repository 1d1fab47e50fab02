package verify_test

import (
	"strings"
	"testing"

	"bttui/engine/debug"
	"bttui/engine/debug/debugtest"
	"bttui/engine/explore"
	"bttui/engine/explore/exploretest"
	"bttui/engine/explore/verify"
	"bttui/engine/task"
	"bttui/engine/treetest"
	"bttui/engine/wording"
)

func TestVerdictsAndWhatTheySay(t *testing.T) {
	const guarded = `<ReactiveSequence><ScriptCondition code="battery > 0.2"/><Drive/></ReactiveSequence>`
	const unguarded = `<Sequence><ScriptCondition code="battery > 0.2"/><Drive/></Sequence>`
	const onLowBattery = "vary battery 0.9, 0.1; always while Drive that battery > 0.2"
	const limited = `<Timeout msec="500"><A/></Timeout>`
	for _, c := range []struct {
		name, xml, scenario string
		want                verify.Verdict
		says                string
	}{
		{name: "a reactive guard", xml: guarded, scenario: onLowBattery, want: verify.Proved, says: "Free to change between any two ticks: battery"},
		{name: "a stale guard", xml: unguarded, scenario: onLowBattery, want: verify.Refuted, says: "battery = 0.1"},
		{name: "a leaf that can hang", xml: `<A/>`, scenario: "eventually root finished", want: verify.Refuted, says: "for ever"},
		{name: "a range cannot hang", xml: `<A/>`, scenario: "mock A success after 0s..2s; eventually root success", want: verify.Proved, says: "as mocked: A"},
		{name: "a deadline that is just met", xml: limited, scenario: "eventually root finished within 500ms", want: verify.Proved, says: "more than 500 ms"},
		{
			name: "a deadline on one node", xml: `<Sequence><A/><B/></Sequence>`, want: verify.Proved, says: "never takes more than 1000 s",
			scenario: "mock B success after 1s..1000s; whenever B started then B finished within 1000s",
		},
		{
			name: "a node that is quick unless it is halted", xml: `<ReactiveSequence><Condition ID="A"/><B/></ReactiveSequence>`, want: verify.Refuted,
			scenario: "mock B success after 1s; whenever B started then B finished within 2s",
		},
		{
			name: "a root that a forced child skips", xml: `<Inverter><A/></Inverter>`, want: verify.Refuted,
			scenario: "mock A success; force A skipped; eventually root finished",
		},
		{
			name: "a bound that rests on a guessed version", xml: `<Timeout msec="500"><Fallback><A/><Repeat num_cycles="0"><B/></Repeat></Fallback></Timeout>`,
			scenario: "eventually root finished", want: verify.Proved, says: "4.6.0 to 4.6.2 would differ",
		},
		{name: "a deadline for a halt", xml: limited, scenario: "mock A running; eventually A halted within 500ms", want: verify.Proved, says: "proved in all"},
		{
			name: "a loop within one tick", xml: debugtest.Format3(`<Sequence><Repeat num_cycles="-1"><Condition ID="C"/></Repeat></Sequence>`),
			scenario: "eventually root finished", want: verify.Refuted,
		},
		{
			name: "an invariant beside such a loop", xml: debugtest.Format3(`<Sequence><Repeat name="Patrol" num_cycles="-1"><A/></Repeat><B/></Sequence>`),
			scenario: "never B running", want: verify.Proved, says: "Assumed to let each tick end: Patrol.",
		},
		{
			name: "a wildcard that is still to come", xml: `<Repeat num_cycles="2"><Sequence><Condition ID="C"/><Sleep msec="300"/></Sequence></Repeat>`,
			scenario: "at 170ms mock * success after 130ms; eventually root finished within 700ms", want: verify.Refuted,
		},
		{
			name: "one that comes after a leaf has had to fail", want: verify.Refuted,
			xml:      `<Sequence><Inverter><Condition ID="C"/></Inverter><Sleep msec="300"/><Condition ID="C"/></Sequence>`,
			scenario: "at 170ms mock * running; eventually root finished within 700ms",
		},
		{name: "one that is just missed", xml: limited, scenario: "eventually root finished within 499ms", want: verify.Refuted, says: "by 0.499 s"},
		{
			name: "a loop that the last outcome of a mock does not keep up", xml: `<ReactiveSequence><A/><B/></ReactiveSequence>`,
			scenario: "mock A success|failure after 100ms..300ms; eventually root finished", want: verify.Refuted, says: "for ever",
		},
		{
			name: "a rule that nothing tests", xml: `<Fallback><AlwaysSuccess/><A/><B/></Fallback>`,
			scenario: "whenever A started then B started", want: verify.Proved, says: "only because no run",
		},
		{
			name: "an error of the tree", xml: `<Fallback><A/><Script code="x = missing"/></Fallback>`,
			scenario: "never A halted", want: verify.Refuted, says: "ends in an error",
		},
		{name: "a line of the set-up that fails", xml: guarded, scenario: "set battery 1; vary battery 1, 0.1; never Drive halted", want: verify.Undecided, says: "could not be done"},
		{name: "a key that a leaf may write", xml: `<Find pose="{x}"/>`, scenario: "set x 0; always that x == 0", want: verify.Proved, says: "But Find may write x"},
		{
			name: "a key that a constructor reads", xml: debugtest.Format3(`<RecoveryNode number_of_retries="{n}"><A/><B/></RecoveryNode>`),
			scenario: "ros humble; vary n 0, 1; never B running", want: verify.Refuted,
		},
		{
			name: "a key that changes and changes back", scenario: "set n 0; vary x 0, 1; always that n < 2", want: verify.Refuted,
			xml: `<Repeat num_cycles="2"><Sequence><ScriptCondition code="x == 0"/>
				<SkipUnlessUpdated entry="x"><Script code="n += 1"/></SkipUnlessUpdated><Sleep msec="500"/></Sequence></Repeat>`,
		},
		{
			name: "a selector that only the rule reads", scenario: "ros jazzy; never that p == 'B'", want: verify.Refuted,
			xml: `<Sequence><PlannerSelector selected_planner="{p}" default_planner="A"/><Spin error_code_id="{e}"/></Sequence>`,
		},
		{
			name: "a key that changes while its only reader is not ticked", scenario: "set a 0; vary b 0, 1; never that a == 1 && b == 0", want: verify.Refuted,
			xml: `<Fallback><Sequence _onFailure="a = b"><A/><B/></Sequence><C/></Fallback>`,
		},
		{
			name: "a key that another branch removes", scenario: "set a 1; never C running", want: verify.Refuted,
			xml: `<Sequence><UnsetBlackboard key="a"/><Switch2 variable="{a}" case_1="1" case_2="2"><A/><B/><C/></Switch2></Sequence>`,
		},
		{
			name: "a key that is removed under a name from the blackboard", scenario: "set a 1; set name 'a'; never C running", want: verify.Refuted,
			xml: `<Sequence><UnsetBlackboard key="{name}"/><Switch2 variable="{a}" case_1="1" case_2="2"><A/><B/><C/></Switch2></Sequence>`,
		},
		{
			name: "a key that Nav2 falls back on", scenario: "ros jazzy; vary goals 0, 1; never B running", want: verify.Refuted,
			xml: `<PipelineSequence><Repeat num_cycles="2"><GlobalUpdatedGoal goal="{h}" goals="{g}"/></Repeat><B/></PipelineSequence>`,
		},
		{
			name: "an enum that another branch overwrites", scenario: "set RED 1; set x 'RED'; never C running", want: verify.Refuted,
			xml: `<Sequence><Script code="RED := 2"/><Switch2 variable="{x}" case_1="1" case_2="7"><A/><B/><C/></Switch2></Sequence>`,
		},
		{
			name: "a script attribute on a leaf of Nav2's", scenario: "ros jazzy; vary b 0, 1; never GoalUpdatedController failure", want: verify.Refuted,
			xml: `<PipelineSequence><GoalUpdatedController><Spin _successIf="b == 0"/></GoalUpdatedController></PipelineSequence>`,
		},
		{name: "a guessed decorator", xml: `<Mine><A/></Mine>`, scenario: "never A halted", want: verify.Undecided, says: "mock Mine like KIND"},
		{name: "a missing subtree", xml: `<Sequence><A/><SubTree ID="Gone"/></Sequence>`, scenario: "never A halted", want: verify.Undecided, says: "found nowhere"},
		{name: "a mock settles that", xml: `<Sequence><A/><SubTree ID="Gone"/></Sequence>`, scenario: "mock Gone any; never A halted", want: verify.Proved},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := debugtest.Open(t, c.xml, "tree.bts", strings.ReplaceAll(c.scenario, "; ", "\n"))
			report, err := r.Session.VerifyScenario(task.Unlimited())
			if err != nil {
				t.Fatal(err)
			}
			said := strings.Join(wording.Verified(r.Tree(), report, 0).Sentences(), "\n")
			if report.Verdict != c.want || !strings.Contains(said, c.says) {
				t.Errorf("got the verdict %d:\n%s", report.Verdict, said)
			}
		})
	}
}

// Each branch goes wrong only after A has failed, and the Timeout above it bounds every run that does not.
func TestALimitAboveDoesNotHideAnErrorOrAnEndlessTick(t *testing.T) {
	const skipsSecondTime = `<RunOnce><AlwaysSuccess/></RunOnce><AlwaysSuccess/>`
	below := func(branch string) string {
		return `<Timeout msec="500"><Sequence><Fallback><A/>` + branch + `</Fallback><B/></Sequence></Timeout>`
	}
	endless := debugtest.Format3(below(`<RetryUntilSuccessful num_attempts="-1"><C/></RetryUntilSuccessful>`))
	for _, c := range []struct {
		name, xml, mocks string
		want             verify.Verdict
	}{
		{"a skipped if", below(`<Repeat num_cycles="2"><IfThenElse>` + skipsSecondTime + `</IfThenElse></Repeat>`), "", verify.Refuted},
		{"a skipped while", below(`<Repeat num_cycles="2"><WhileDoElse>` + skipsSecondTime + `</WhileDoElse></Repeat>`), "", verify.Refuted},
		{"a bad item", below(`<LoopInt queue="1;x"><AlwaysSuccess/></LoopInt>`), "", verify.Refuted},
		{"good items", below(`<LoopInt queue="1;2"><AlwaysSuccess/></LoopInt>`), "", verify.Proved},
		{"a loop with no choice", debugtest.Format3(below(`<Repeat num_cycles="-1"><AlwaysSuccess/></Repeat>`)), "", verify.Refuted},
		{"a loop with a choice", endless, "", verify.Refuted},
		{"a loop whose child takes time", endless, "mock C success|failure after 100ms..200ms", verify.Proved},
	} {
		for _, rule := range []string{"eventually root finished", "whenever A failure then root finished within 1s"} {
			report, err := debugtest.Open(t, c.xml, "tree.bts", c.mocks+"\n"+rule).Session.VerifyScenario(task.Unlimited())
			if err != nil {
				t.Fatal(err)
			}
			if report.Verdict != c.want {
				t.Errorf("%s, %s: got the verdict %d", c.name, rule, report.Verdict)
			}
		}
	}
}

func TestABoundLeavesARuleUndecidedAndSaysWhatIsRuledOut(t *testing.T) {
	const counts = `<KeepRunningUntilFailure><Script code="n += 1"/></KeepRunningUntilFailure>`
	r := debugtest.OpenWith(t, debug.Limits{Search: explore.Bounds{Ticks: 50}}, counts).Do("set n 0; always that n < 1000; verify")
	said := wording.Verified(r.Tree(), r.Last.Answer.Message.(*verify.Report), 0)
	r.Has("the headline", said.Headline, "Undecided").Has("the detail", said.Details[0], "No run breaks it in its first 50 ticks")
}

func TestAWideControlIsSettledInFewStates(t *testing.T) {
	const checks, mostStates = 100, 2_000
	for _, control := range []string{"Parallel", "Sequence", "ReactiveSequence"} {
		report := verified(t, treetest.Checklist(control, checks), "whenever Fix70 failure then root failure\nnever Fix9 running while Check9")
		for _, finding := range report.Findings {
			if finding.Verdict != verify.Proved || finding.Proof.States+finding.States > mostStates {
				t.Errorf("%s: got %+v", control, finding)
			}
		}
	}
}

func TestALoopThatTakesTimeOrHasALimitIsNoAssumption(t *testing.T) {
	for _, c := range []struct{ cycles, mock string }{{"-1", "mock A success after 100ms..200ms"}, {"3", ""}, {"-1", "mock Repeat any"}} {
		report := verified(t, debugtest.Format3(`<Sequence><Repeat num_cycles="`+c.cycles+`"><A/></Repeat><B/></Sequence>`), c.mock+"\nnever B halted")
		if report.Verdict != verify.Proved || len(report.EndlessLoops) > 0 {
			t.Errorf("%+v: got %+v", c, report)
		}
	}
}

func TestARuleForEachActionCostsWhatTheTreeDoes(t *testing.T) {
	const ranged = "mock * success|failure after 100ms..300ms\n"
	for _, control := range []string{"Sequence", "Parallel"} {
		for _, c := range []struct{ mocks, rule string }{
			{"", "never FixTHIS running while CheckNEXT"},
			{"", "whenever FixTHIS failure then root failure"},
			{ranged, "whenever FixTHIS failure then root finished within 1000s"},
			{ranged, "eventually root finished within 1THIS000s"},
		} {
			work := func(checks int) int {
				report := verified(t, treetest.Checklist(control, checks), c.mocks+ruleForEach(checks, c.rule))
				if report.Verdict != verify.Proved {
					t.Fatalf("%s, %s: got the verdict %d", control, c.rule, report.Verdict)
				}
				return report.NodesSearched
			}
			if small, large := work(20), work(200); large > 12*small {
				t.Errorf("%s, %s: it searched %d nodes, and %d in a tree of ten times the size", control, c.rule, small, large)
			}
		}
	}
}

func TestALoopThatYieldsIsBlurredToWhatItCanReturn(t *testing.T) {
	const retries = `<RetryUntilSuccessful num_attempts="-1"><A/></RetryUntilSuccessful>`
	report := verified(t, "<Sequence>"+strings.Repeat(retries, 100)+"</Sequence>", "never root failure")
	if proof := report.Findings[0].Proof; !proof.Proved || len(proof.Covers) > 1 {
		t.Errorf("got %+v", proof)
	}
}

func TestACounterexampleHasOnlyTheMocksThatMatter(t *testing.T) {
	report := verified(t, `<Sequence><ForceSuccess><A/></ForceSuccess><Fallback><B/><C/></Fallback></Sequence>`, "never C running")
	var lines []string
	for _, line := range report.Counterexample.Lines {
		lines = append(lines, line.String())
	}
	if got := strings.Join(lines, "; "); got != "mock B failure; mock C running; never C running; play 0s" {
		t.Errorf("got %s", got)
	}
}

func TestACounterexampleKeepsToTheUsersMocks(t *testing.T) {
	const inTurn = `<Repeat num_cycles="-1"><Sequence><A/><B/></Sequence></Repeat>`
	for _, c := range []struct{ scenario, want string }{
		{"mock A success after 130ms..150ms; mock B success after 1s..3s; eventually root failure", "mock A success after 150ms; mock B success after 3s"},
		{"mock A success; mock B success after 1..9 ticks; eventually B finished within 300ms", "mock B success after 9 ticks"},
		{"mock A success; mock B success after 1s..2s, failure 2 times, success; eventually B finished within 1s", "mock B success after 2s, failure 2 times, success"},
	} {
		lines := exploretest.Spelled(verified(t, inTurn, strings.ReplaceAll(c.scenario, "; ", "\n")).Counterexample.Lines)
		if got := strings.Join(lines, "; "); !strings.HasPrefix(got, c.want+"; eventually") {
			t.Errorf("%s: got %s", c.scenario, got)
		}
	}
}

// A search of every state gets only a few hundred ticks into these runs, and one with few surprises never sees enough failures.
func TestDeepRulesAreSettledWithinASmallBound(t *testing.T) {
	const xml = `<RetryUntilSuccessful num_attempts="12"><Parallel success_count="1" failure_count="2"><A/><B/></Parallel></RetryUntilSuccessful>`
	const mocks = "period 10ms\nmock A success|failure after 1s..20s\nmock B success|failure after 2s..30s\n"
	for rule, want := range map[string]verify.Verdict{
		"never root failure":                           verify.Refuted,
		"eventually root finished":                     verify.Proved,
		"eventually root finished within 360s":         verify.Proved,
		"eventually root finished within 359s":         verify.Refuted,
		"whenever A failure then root finished":        verify.Proved,
		"whenever root success then root finished":     verify.Refuted,
		"whenever A started then A finished within 1m": verify.Refuted,
	} {
		session := debugtest.OpenWith(t, debug.Limits{Search: explore.Bounds{States: 100_000}}, xml, "tree.bts", mocks+rule).Session
		report, err := session.VerifyScenario(task.Unlimited())
		if err != nil {
			t.Fatal(err)
		}
		if report.Verdict != want {
			t.Errorf("%s: got the verdict %d", rule, report.Verdict)
		}
		if example := report.Counterexample; example != nil && len(strings.Join(exploretest.Spelled(example.Lines), "\n")) > 200 {
			t.Errorf("%s: the counterexample is long: %q", rule, exploretest.Spelled(example.Lines))
		}
	}
}
