package diff_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"

	"bttui/engine/explore/diff"
)

func TestEditsOfNodesThatUseKeys(t *testing.T) {
	const (
		plans    = `<ComputePathToPose goal="{goal}" path="{path}" error_code_id="{e}"/><FollowPath path="{path}" error_code_id="{f}"/>`
		planner  = `<WouldAPlannerRecoveryHelp error_code="{e}"/>`
		follower = `<WouldAControllerRecoveryHelp error_code="{f}"/>`
	)
	recovers := func(guard string) string {
		return `<RecoveryNode number_of_retries="600"><Sequence>` + plans + `</Sequence><Sequence>` + guard + `<BackUp/></Sequence></RecoveryNode>`
	}
	thenGoes := func(first string) string { return modelled(`<Sequence>` + first + `</Sequence><Go to="{a}"/>`) }
	repeats := func(body string) string { return `<Repeat num_cycles="3"><Sequence>` + body + `</Sequence></Repeat>` }
	for _, c := range []struct {
		name, before, after, setUp string
		want                       diff.Verdict
	}{
		{
			name: "tests of error codes in another order", want: diff.Same,
			before: recovers(`<Fallback>` + planner + follower + `</Fallback>`), after: recovers(`<Fallback>` + follower + planner + `</Fallback>`),
		},
		{
			name: "both tests in place of either", want: diff.Differ,
			before: recovers(`<Fallback>` + planner + follower + `</Fallback>`), after: recovers(`<Sequence>` + planner + follower + `</Sequence>`),
		},
		{
			name: "a code that only a mock has", want: diff.Differ, setUp: "mock FollowPath failure with 4711",
			before: recovers(`<AreErrorCodesPresent error_code="{f}" error_codes_to_check="4711"/>`),
			after:  recovers(`<AreErrorCodesPresent error_code="{f}" error_codes_to_check="4712"/>`),
		},
		{
			name: "a script in two", want: diff.Same,
			before: thenGoes(`<Script code="b := 2; a := b + 1"/>`), after: thenGoes(`<Script code="b := 2"/><Script code="a := b + 1"/>`),
		},
		{name: "another value", want: diff.Differ, before: thenGoes(`<Script code="a := 1"/>`), after: thenGoes(`<Script code="a := 2"/>`)},
		{
			name: "a write that comes after a reader", want: diff.Differ,
			before: modelled(`<ParallelAll><Script code="a := 1"/><Go to="{a}"/></ParallelAll>`),
			after:  modelled(`<ParallelAll><Go to="{a}"/><Script code="a := 1"/></ParallelAll>`),
		},
		{
			name: "a write that only seems needless", want: diff.Differ, setUp: "set a 1",
			before: repeats(`<Sequence><Script code="a = 1"/></Sequence><A _skipIf="a == 1"/><Script code="a = 2"/>`),
			after:  repeats(`<Sequence><AlwaysSuccess/></Sequence><A _skipIf="a == 1"/><Script code="a = 2"/>`),
		},
		{
			name: "a write that comes before a reader, and undoes the world's", want: diff.Differ, setUp: "vary a 1, 2",
			before: `<ParallelAll><B _failureIf="a == 2"/><Script code="a = 1"/></ParallelAll>`,
			after:  `<ParallelAll><Script code="a = 1"/><B _failureIf="a == 2"/></ParallelAll>`,
		},
		{
			name: "a write of the same value, which a reader counts", want: diff.Differ, setUp: "set a 1",
			before: repeats(`<Script code="a = 1"/><SkipUnlessUpdated entry="a"><A/></SkipUnlessUpdated>`),
			after:  repeats(`<AlwaysSuccess/><SkipUnlessUpdated entry="a"><A/></SkipUnlessUpdated>`),
		},
		{
			name: "a key that the rest writes", want: diff.Differ, setUp: "set a 0",
			before: repeats(`<ScriptCondition code="a &lt; 2"/><A/><Script code="a += 1"/>`),
			after:  repeats(`<ScriptCondition code="a &lt; 1"/><A/><Script code="a += 1"/>`),
		},
		{
			name: "a key that is no longer removed", want: diff.Differ, setUp: "set a 1",
			before: thenGoes(`<UnsetBlackboard key="a"/>`), after: thenGoes(`<AlwaysSuccess/>`),
		},
		{
			name: "a key that the rest removes", want: diff.Differ, setUp: "set a 1",
			before: `<Sequence><UnsetBlackboard key="a"/><Switch2 variable="{a}" case_1="1" case_2="2"><A/><B/><AlwaysFailure/></Switch2></Sequence>`,
			after:  `<Sequence><UnsetBlackboard key="a"/><Switch2 variable="{a}" case_1="1" case_2="2"><A/><B/><AlwaysSuccess/></Switch2></Sequence>`,
		},
		{
			name: "a guard that the world may break, in other words", want: diff.Same, setUp: "vary level 50, 10",
			before: `<ReactiveSequence><ScriptCondition code="level > 20"/><A/></ReactiveSequence>`,
			after:  `<ReactiveSequence><Inverter><ScriptCondition code="level &lt;= 20"/></Inverter><A/></ReactiveSequence>`,
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			got := compared(t, c.before, c.after, c.setUp)
			if got.Verdict != c.want || got.Verdict == diff.Same && got.Method != diff.LocallyWithKeys {
				t.Errorf("got the verdict %d by method %d", got.Verdict, got.Method)
			}
		})
	}
}

func TestEditsThatOnlySeemToKeepTheirKeys(t *testing.T) {
	const setsA = `<SetBlackboard output_key="a" value="2"/>`
	const overwritesRed = `<Sequence><Script code="RED := 2"/><SubTree ID="S"/></Sequence>`
	const watchesGoals = `<GlobalUpdatedGoal goals="{g}"/>`
	afterEachNewGoal := func(node string) string {
		return `<Repeat num_cycles="2"><PipelineSequence><Script code="goals = 1 - goals"/>` + node + `</PipelineSequence></Repeat>`
	}
	const checksList = `<AreErrorCodesPresent error_code="1" error_codes_to_check="{list}"/>`
	onceAfterA := func(node string) string {
		return `<PipelineSequence>` + checksList + `<A/><RunOnce then_skip="false">` + node + `</RunOnce></PipelineSequence>`
	}
	twoOfOneName := func(first string) string {
		second := `<BehaviorTree ID="T"><Go to="{a}"/></BehaviorTree><TreeNodesModel><Action ID="Go"><input_port name="to"/></Action></TreeNodesModel>`
		file := withSubtree(`<Sequence><SubTree ID="S" name="s"/><SubTree ID="T" name="s"/></Sequence>`, `<Sequence>`+first+`<Go to="{a}"/></Sequence>`)
		return strings.Replace(file, "</root>", second+"</root>", 1)
	}
	for _, c := range []struct{ name, before, after, setUp string }{
		{
			name: "two subtrees of one name", setUp: "btcpp 4.6.2",
			before: twoOfOneName(`<Script code="a := 1"/>`), after: twoOfOneName(`<Script code="a := 2"/>`),
		},
		{
			name: "a removal that does not reach through a remapping", setUp: "set a 1",
			before: `<Sequence><UnsetBlackboard key="a"/><Go to="{a}"/></Sequence>`,
			after:  withSubtree(`<Sequence><SubTree ID="S" a="{a}"/><Go to="{a}"/></Sequence>`, `<UnsetBlackboard key="a"/>`),
		},
		{
			name: "a write that leaves the type open through a remapping", setUp: "btcpp 4.9.0",
			before: `<Sequence><Script code="a := 1"/>` + setsA + setsA + `</Sequence>`,
			after:  withSubtree(`<Sequence><Script code="a := 1"/><SubTree ID="S" a="{a}"/>`+setsA+`</Sequence>`, setsA),
		},
		{
			name: "a key that Nav2 falls back on", setUp: "ros jazzy\nset goals 0",
			before: afterEachNewGoal(watchesGoals),
			after:  withSubtree(afterEachNewGoal(`<SubTree ID="S" g="{g}" goal="{goal}"/>`), watchesGoals),
		},
		{
			name: "a key that changes between a constructor and the first tick of its node", setUp: "ros jazzy\nvary list 'x1', 'x2'",
			before: onceAfterA(checksList), after: onceAfterA(`<ScriptCondition code="list == 'x1'"/>`),
		},
		{
			name: "an enum that the tree overwrites", setUp: "set RED 1",
			before: withSubtree(overwritesRed, `<Switch2 variable="1" case_1="RED" case_2="7"><AlwaysSuccess/><AlwaysFailure/><AlwaysFailure/></Switch2>`),
			after:  withSubtree(overwritesRed, `<AlwaysSuccess/>`),
		},
		{
			name: "a constructor below a mock", setUp: "ros jazzy\nset rate 0\nmock Work success",
			before: `<PipelineSequence name="Work"><SpeedController><A/></SpeedController></PipelineSequence>`,
			after:  `<PipelineSequence name="Work"><SpeedController min_rate="{rate}"><A/></SpeedController></PipelineSequence>`,
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := compared(t, c.before, c.after, c.setUp); got.Verdict != diff.Differ {
				t.Errorf("got the verdict %d by method %d", got.Verdict, got.Method)
			}
		})
	}
}

func TestPortsThatCannotMatter(t *testing.T) {
	const shown = `<Report code="{e}"/>`
	for _, c := range []struct {
		before, after string
		want          diff.Verdict
	}{
		{before: `<BackUp backup_dist="0.30"/>`, after: `<BackUp backup_dist="0.3"/>`, want: diff.Same},
		{before: `<Go far="0.30"/>`, after: `<Go far="0.3"/>`, want: diff.Same},
		{before: `<BackUp backup_dist="1" error_code_id="{e}"/>`, after: `<BackUp backup_dist="1"/>`, want: diff.Same},
		{before: `<BackUp backup_dist="1" error_code_id="{e}"/>` + shown, after: `<BackUp backup_dist="1"/>` + shown, want: diff.Differ},
	} {
		got := compared(t, "<Fallback>"+c.before+"</Fallback>", "<Fallback>"+c.after+"</Fallback>", "")
		if got.Verdict != c.want || got.Verdict == diff.Same && got.Method != diff.Locally {
			t.Errorf("%s: got the verdict %d by method %d", c.before, got.Verdict, got.Method)
		}
	}
}

// keyedTree makes small trees in which most nodes use the keys a and b. Its choices go by a list, so that two lists that
// differ in one number give trees that differ in one place.
type keyedTree struct{ numbers []int }

func (k keyedTree) pick(place int, options ...string) string {
	return options[k.numbers[place]%len(options)]
}

func (k keyedTree) node(place int) string {
	const firstLeaf = 3
	if place >= firstLeaf {
		return k.pick(place, `<Script code="a = 1"/>`, `<Script code="a = 0"/>`, `<Script code="a = b"/>`, `<Script code="b = 1 - b"/>`,
			`<ScriptCondition code="a == 1"/>`, `<ScriptCondition code="a != 0"/>`, `<ScriptCondition code="b == 0"/>`, `<AlwaysSuccess/>`,
			`<Go to="{a}"/>`, `<Go to="{b}"/>`, `<Go to="1" _onHalted="a = 1"/>`, `<Go to="2"/>`, `<Go to="3"/>`, `<AlwaysFailure/>`)
	}
	tag := k.pick(place, "Sequence", "Sequence", "Fallback", "ReactiveFallback", "Parallel", `Sequence _post="a = 1"`, `Sequence _while="b == 0"`,
		`Fallback _successIf="a == 1"`)
	name, _, _ := strings.Cut(tag, " ")
	return fmt.Sprintf("<%s>%s%s</%s>", tag, k.node(2*place+1), k.node(2*place+2), name)
}

func (k keyedTree) file() string {
	return modelled(`<Repeat num_cycles="2"><ForceSuccess>` + k.node(0) + `</ForceSuccess></Repeat>`)
}

func TestNoSearchPartsTreesThatWereProvedTheSameByTheirKeys(t *testing.T) {
	seeds, err := strconv.Atoi(os.Getenv("BTTUI_SEEDS"))
	if err != nil {
		seeds = 1_000
	}
	checked := 0
	for seed := range uint64(seeds) {
		random := rand.New(rand.NewPCG(seed, 5))
		tree := keyedTree{numbers: make([]int, 7)}
		for place := range tree.numbers {
			tree.numbers[place] = random.IntN(1_000)
		}
		before := tree.file()
		tree.numbers[random.IntN(len(tree.numbers))] = random.IntN(1_000)
		after := tree.file()
		setUp := "set a 0\nset b 0\n" + []string{"", "vary a 0, 1", "vary b 0, 1"}[seed%3]
		if compared(t, before, after, setUp).Method != diff.LocallyWithKeys {
			continue
		}
		checked++
		if searched := compared(t, before, after, setUp+forcesSearch); searched.Verdict == diff.Differ {
			t.Fatalf("seed %d: they differ on %v\n%s\n%s\n%s", seed, searched.Lines, before, after, setUp)
		}
	}
	if checked < seeds/50 {
		t.Errorf("only %d were proved by their keys", checked)
	}
}
