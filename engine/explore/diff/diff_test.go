package diff_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"bttui/engine/debug"
	"bttui/engine/debug/debugtest"
	"bttui/engine/explore/diff"
	"bttui/engine/task"
	"bttui/engine/treetest"
	"bttui/engine/wording"
)

func compared(t debugtest.Failer, before, after, setUp string) *diff.Comparison {
	first := debugtest.OpenWith(t, debug.Limits{}, before, "tree.bts", setUp).Session
	second := debugtest.OpenWith(t, debug.Limits{}, after, "tree.bts", setUp).Session
	defer first.Close()
	defer second.Close()
	return debug.Compare(task.Unlimited(), first, second)
}

func withSubtree(main, sub string) string {
	return `<root BTCPP_format="4" main_tree_to_execute="M"><BehaviorTree ID="M">` + main + `</BehaviorTree><BehaviorTree ID="S">` + sub + `</BehaviorTree></root>`
}

// modelled returns a Sequence of some leaves whose ports are declared.
func modelled(leaves string) string {
	const models = `<TreeNodesModel><Action ID="Find"><output_port name="pose"/></Action><Action ID="Go"><input_port name="to"/></Action>
		<Action ID="Say"><input_port name="text" type="std::string"/></Action><Condition ID="Low"><input_port name="min"/></Condition></TreeNodesModel>`
	return strings.Replace(treetest.Wrap("<Sequence>"+leaves+"</Sequence>"), "</root>", models+"</root>", 1)
}

func truncated(distance string) string {
	return `<Sequence><ComputePathToPose goal="{goal}" path="{p}" error_code_id="{e}"/>
		<TruncatePath distance="` + distance + `" input_path="{p}" output_path="{q}"/><FollowPath path="{q}"/></Sequence>`
}

func selected(controller string) string {
	return `<Sequence><ControllerSelector selected_controller="{c}" default_controller="FollowPath"/>
		<FollowPath controller_id="` + controller + `" error_code_id="{e}"/></Sequence>`
}

func TestVerdictsAndWhatTheySay(t *testing.T) {
	const setsThenUses = `<Sequence><Script code="to := 1"/><Go to="{to}"/></Sequence>`
	for _, c := range []struct {
		name, before, after, setUp string
		want                       diff.Verdict
		says                       string
	}{
		{name: "names", before: `<Sequence><A/></Sequence>`, after: `<Sequence name="x"><A name="y"/></Sequence>`, want: diff.Same, says: "nothing but names"},
		{
			name: "De Morgan", before: `<Fallback><A/><B/></Fallback>`,
			after: `<Inverter><Sequence><Inverter><A/></Inverter><Inverter><B/></Inverter></Sequence></Inverter>`, want: diff.Same,
		},
		{name: "formats", before: debugtest.Format3(`<Sequence><A/><B/></Sequence>`), after: `<Sequence><A/><B/></Sequence>`, want: diff.Same, says: "A and B"},
		{
			name: "a subtree that is given its key", before: setsThenUses,
			after: withSubtree(`<Sequence><Script code="to := 1"/><SubTree ID="S" place="{to}"/></Sequence>`, `<Go to="{place}"/>`), want: diff.Same,
		},
		{
			name: "a subtree that is not", before: setsThenUses,
			after: withSubtree(`<Sequence><Script code="to := 1"/><SubTree ID="S"/></Sequence>`, `<Go to="{to}"/>`),
			want:  diff.Differ, says: "starts Go with to=1, and the new one with to={to}",
		},
		{name: "order", before: `<Sequence><A/><B/></Sequence>`, after: `<Sequence><B/><A/></Sequence>`, want: diff.Differ, says: "starts A, and the new one starts B"},
		{
			name: "a timeout", before: `<Timeout msec="500"><A/></Timeout>`, after: `<Timeout msec="550"><A/></Timeout>`,
			want: diff.Differ, says: "at 0.500 s: the old tree halts A",
		},
		{
			name: "a timeout that the mock never meets", before: `<Timeout msec="500"><A/></Timeout>`, after: `<Timeout msec="550"><A/></Timeout>`,
			setUp: "mock A success|failure after 0s..400ms", want: diff.Same, says: "as mocked: A",
		},
		{
			name: "a guard that is no longer watched", before: `<ReactiveSequence><ScriptCondition code="ok"/><A/></ReactiveSequence>`,
			after: `<Sequence><ScriptCondition code="ok"/><A/></Sequence>`, setUp: "vary ok true, false", want: diff.Differ, says: "the old tree halts A",
		},
		{
			name: "a tick that never ends", before: debugtest.Format3(`<RetryUntilSuccessful num_attempts="-1"><Condition ID="C"/></RetryUntilSuccessful>`),
			after: debugtest.Format3(`<RetryUntilSuccessful num_attempts="-1"><ForceFailure><Condition ID="C"/></ForceFailure></RetryUntilSuccessful>`),
			want:  diff.Differ, says: "the new one raises an error",
		},
		{
			name: "an output that goes elsewhere", before: modelled(`<Find pose="{a}"/><Go to="{a}"/>`), after: modelled(`<Find pose="{b}"/><Go to="{a}"/>`),
			want: diff.Undecided, says: "mock Find success with pose=VALUE",
		},
		{
			name: "which a mock shows", before: modelled(`<Find pose="{a}"/><Go to="{a}"/>`), after: modelled(`<Find pose="{b}"/><Go to="{a}"/>`),
			setUp: "mock Find success with pose=1", want: diff.Differ,
		},
		{name: "a renamed key", before: modelled(`<Find pose="{a}"/><Go to="{a}"/>`), after: modelled(`<Find pose="{b}"/><Go to="{b}"/>`), want: diff.Same},
		{name: "texts that look like one number", before: modelled(`<Say text="1.10"/>`), after: modelled(`<Say text="1.1"/>`), want: diff.Differ},
		{name: "a condition's threshold", before: modelled(`<Low min="0.1"/>`), after: modelled(`<Low min="0.5"/>`), want: diff.Differ},
		{
			name: "a shorter path", before: truncated("1"), after: truncated("5"),
			want: diff.Undecided, says: "TruncatePath",
		},
		{
			name: "a selector that is passed by", before: selected("{c}"), after: selected("FollowPath"),
			want: diff.Differ, says: "controller_id='something else'",
		},
		{
			name: "a mock that allows the new tree more", before: `<A name="x"/>`, after: `<A name="y"/>`,
			setUp: "mock? x success after 1s..2s\nmock? y success|failure after 1s..2s", want: diff.Differ,
		},
		{
			name: "an ending that keeps to the later outcomes of a mock", setUp: "mock A success|failure after 1s..3s, success after 1s",
			before: `<RetryUntilSuccessful num_attempts="3"><A/></RetryUntilSuccessful>`, after: `<ForceSuccess><A/></ForceSuccess>`,
			want: diff.Differ, says: "the old tree returns SUCCESS at 2.000 s",
		},
		{name: "a guess", before: `<Mine><A/></Mine>`, after: `<A/>`, want: diff.Undecided, says: "only guesses at Mine"},
		{
			name: "an error in both", before: `<Sequence><Script code="x = missing"/><A/></Sequence>`, after: `<Sequence><Script code="x = missing"/><B/></Sequence>`,
			want: diff.Undecided, says: "error in both",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			comparison := compared(t, c.before, c.after, c.setUp)
			said := strings.Join(wording.Compared(comparison, 0).Sentences(), "\n")
			if comparison.Verdict != c.want || !strings.Contains(said, c.says) {
				t.Errorf("got the verdict %d:\n%s", comparison.Verdict, said)
			}
		})
	}
}

// refactoredChecklist returns a checklist, and the same with one action wrapped in a node that changes nothing.
func refactoredChecklist(checks int) (before, after string) {
	before = treetest.Checklist("Parallel", checks)
	return before, strings.Replace(before, "<Fix7/>", "<Inverter><Inverter><Fix7/></Inverter></Inverter>", 1)
}

func TestARefactoringOfALargeTreeIsSettledWhereItIs(t *testing.T) {
	before, after := refactoredChecklist(200)
	if comparison := compared(t, before, after, ""); comparison.Verdict != diff.Same || comparison.Method != diff.Locally {
		t.Errorf("got the verdict %d by the method %d", comparison.Verdict, comparison.Method)
	}
	broken := strings.Replace(before, "<Fix170/>", "<ForceSuccess><Fix170/></ForceSuccess>", 1)
	if comparison := compared(t, before, broken, ""); comparison.Verdict != diff.Differ || len(comparison.Lines) > 3 {
		t.Errorf("got the verdict %d with %v", comparison.Verdict, comparison.Lines)
	}
}

func BenchmarkRefactoring(b *testing.B) {
	before, after := refactoredChecklist(1_000)
	for b.Loop() {
		if comparison := compared(b, before, after, ""); comparison.Verdict != diff.Same {
			b.Fatalf("got the verdict %d", comparison.Verdict)
		}
	}
}

func TestOneFileUnderTwoVersions(t *testing.T) {
	const recovers = `<RecoveryNode number_of_retries="3"><Sequence><A/><Spin error_code_id="{e}"/></Sequence>
		<ReactiveFallback><GoalUpdated/><Timeout msec="500"><B/></Timeout></ReactiveFallback></RecoveryNode>`
	for _, c := range []struct {
		xml, before, after string
		want               diff.Verdict
	}{
		{xml: recovers, before: "btcpp 4.6.2\nros jazzy", after: "btcpp 4.10.0\nros jazzy", want: diff.Same},
		{xml: `<PipelineSequence><Sleep msec="15"/><BackUp/></PipelineSequence>`, before: "ros jazzy", after: "ros kilted", want: diff.Differ},
		{xml: `<Sequence><Delay delay_msec="100"><A/></Delay></Sequence>`, before: "btcpp 4.8.3", after: "btcpp 4.9.0", want: diff.Differ},
		{xml: `<Sequence><Repeat num_cycles="0"><A/></Repeat></Sequence>`, before: "btcpp 4.6.2", after: "btcpp 4.7.0", want: diff.Differ},
		{xml: `<Sequence><A _skipIf="10 - 3 - 2 == 5"/></Sequence>`, before: "btcpp 4.8.0", after: "btcpp 4.9.0", want: diff.Differ},
		{
			xml:    `<Sequence><SetBlackboard output_key="k" value="1.5"/><Switch2 variable="{k}" case_1="1.7" case_2="2"><A/><B/><C/></Switch2></Sequence>`,
			before: "btcpp 4.9.1", after: "btcpp 4.10.0", want: diff.Differ,
		},
		{
			xml:    `<Sequence><Script code="k := 'a'"/><SetBlackboard output_key="k" value="b"/><A _skipIf="k == 'b'"/></Sequence>`,
			before: "btcpp 4.6.2", after: "btcpp 4.10.0", want: diff.Differ,
		},
	} {
		first := debugtest.OpenWith(t, debug.Limits{}, c.xml, "tree.bts", c.before).Session
		second := debugtest.OpenWith(t, debug.Limits{}, c.xml, "tree.bts", c.after).Session
		got := debug.Compare(task.Unlimited(), first, second)
		if got.Verdict != c.want || got.Verdict == diff.Same && got.Method != diff.Locally {
			t.Errorf("%s: got the verdict %d by method %d", c.xml, got.Verdict, got.Method)
		}
	}
}

func TestAnEditAtTheEndOfALargeTreeIsFoundWithoutAVisitToEveryState(t *testing.T) {
	var steps strings.Builder
	for step := range 500 {
		fmt.Fprintf(&steps, `<RetryUntilSuccessful num_attempts="2"><Timeout msec="300"><Step%d/></Timeout></RetryUntilSuccessful>`, step)
	}
	for before, after := range map[string]string{
		`<Timeout msec="500"><Last/></Timeout>`: `<Timeout msec="600"><Last/></Timeout>`,
		`<ForceSuccess><Last/></ForceSuccess>`:  `<Last/>`,
	} {
		ending := func(last string) string { return "<Sequence>" + steps.String() + last + "</Sequence>" }
		found := compared(t, ending(before), ending(after), "")
		if found.Verdict != diff.Differ || found.States > 0 {
			t.Errorf("%s: the verdict is %d, after %d states", before, found.Verdict, found.States)
		}
	}
}

func TestATreeThatSpinsIsNotPlayedOnForMinutes(t *testing.T) {
	got := compared(t, `<Repeat num_cycles="-1"><A/></Repeat>`, `<Repeat num_cycles="2"><A/></Repeat>`, "period 10ms\nmock A success")
	if ending := got.Old.Ending; got.Verdict != diff.Differ || ending.Sort != diff.Nothing || time.Duration(ending.Time) > time.Minute {
		t.Errorf("got the verdict %d, and the old tree's ending %+v", got.Verdict, ending)
	}
}
