package fill_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"bttui/engine/project"
	"bttui/engine/suite"
	"bttui/engine/suite/fill"
	"bttui/engine/treetest"
)

// cover runs the tests of t.xml, which must not fail.
func cover(t *testing.T, files fstest.MapFS) (coverage suite.Coverage, scenarios []string) {
	t.Helper()
	config := project.Config{FS: files}
	cases, untested, err := suite.FindWithUntested(config, []string{"t.xml"})
	if err != nil {
		t.Fatal(err)
	}
	var coverages suite.Coverages
	for test := range suite.Run(config, cases) {
		if test.Failed() {
			t.Fatalf("%v in:\n%s\nfor %s", test.Problems(), files[test.Scenario].Data, files["t.xml"].Data)
		}
		coverages.Add(test)
		scenarios = append(scenarios, test.Scenario)
	}
	coverages.AddUntested(config, untested)
	return coverages.Each()[0], scenarios
}

// filled adds the scenarios to the files, and checks that just the gaps which are said to be open are then left. The clock
// moves on each time that it is read, so the work is bounded by a count of readings and not by the machine's speed.
func filled(t *testing.T, files fstest.MapFS, readings int) fill.Result {
	t.Helper()
	coverage, scenarios := cover(t, files)
	var now time.Time
	result := fill.Tree(fill.Request{
		Config: project.Config{FS: files}, Coverage: coverage, Scenarios: scenarios,
		Deadline: now.Add(time.Duration(readings) * time.Second),
		Now: func() time.Time {
			now = now.Add(time.Second)
			return now
		},
	})
	for _, s := range result.Scenarios {
		if files[s.Path] != nil {
			t.Fatalf("%s would be replaced", s.Path)
		}
		files[s.Path] = &fstest.MapFile{Data: []byte(s.Text)}
	}
	if result.Err != nil {
		return result
	}
	after, _ := cover(t, files)
	left := 0
	for _, gap := range after.Gaps {
		left += max(len(gap.Missing), 1)
	}
	if left != len(result.Open) {
		t.Fatalf("%d gaps are left, but these are said to be: %v, for %s", left, result.Open, files["t.xml"].Data)
	}
	return result
}

const ample = 100_000

func tree(xml string, more ...string) fstest.MapFS {
	return treetest.Files(append(more, "t.xml", treetest.Wrap(xml))...)
}

func openGaps(result fill.Result, obstacle fill.Obstacle) string {
	var names []string
	for _, gap := range result.Open {
		if gap.Obstacle == obstacle {
			names = append(names, gap.String())
		}
	}
	return strings.Join(names, ", ")
}

func allText(result fill.Result) (text string) {
	for _, s := range result.Scenarios {
		text += s.Text
	}
	return text
}

func TestOneWayClosesManyGaps(t *testing.T) {
	var branches strings.Builder
	for i := range 20 {
		fmt.Fprintf(&branches, `<Fallback><Try%d/><AlwaysSuccess/></Fallback>`, i)
	}
	result := filled(t, tree("<Sequence>"+branches.String()+"</Sequence>"), ample)
	if len(result.Scenarios) != 2 || len(result.Open) != 0 {
		t.Errorf("%d scenarios leave %v", len(result.Scenarios), result.Open)
	}
}

func TestTheSetUpOfTheTreesScenarioIsKept(t *testing.T) {
	files := tree(`<Sequence><Mine><Look found="{x}"/></Mine><ScriptCondition code="x == goal"/><Twice><Go/></Twice><SubTree ID="Gone"/></Sequence>`,
		"lib/defs.bts", "define decorator Mine\n  after:\n    return child\n",
		"t.bts", "include lib/defs.bts\nbtcpp 4.7.2\nsay hello\nset goal 3\nmock Twice like Repeat num_cycles=2\n"+
			"mock Look success with found=3\nmock Gone success\nmock Go failure\n",
		"t.go-failure.bts", "include t.bts\n")
	result := filled(t, files, ample)
	text := allText(result)
	for _, want := range []string{"include lib/defs.bts\n", "btcpp 4.7.2\n", "set goal 3\n", "like Repeat", "with found=3"} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in:\n%s", want, text)
		}
	}
	if len(result.Open) != 0 || strings.Contains(text, "hello") {
		t.Errorf("%v are open after:\n%s", result.Open, text)
	}
}

func TestTheProjectsMocksDoNotHideGaps(t *testing.T) {
	files := tree(`<Sequence><Wait seconds="2"/><SubTree ID="Part"/></Sequence>`,
		"lib/part.xml", `<root BTCPP_format="4"><BehaviorTree ID="Part"><Inverter><A/></Inverter></BehaviorTree></root>`,
		"lib/here.bts", "trees .", "t.bts", "include lib/here.bts",
		"bttui.bts", "mock Wait success after {seconds}s\nmock Part success\nnever Wait halted")
	result := filled(t, files, ample)
	if text := allText(result); len(result.Open) != 0 || !strings.Contains(text, "trees lib\nmock Part off\n") || strings.Contains(text, "seconds") {
		t.Errorf("%v are open, with the error %v, after:\n%s", result.Open, result.Err, text)
	}
}

func TestOtherValuesOfKeysAreTriedAndMarked(t *testing.T) {
	xml := `<Fallback><Charge _skipIf="battery > 20 || mode != 'auto'"/><Switch2 variable="{job}" case_1="a" case_2="b"><A/><B/><C/></Switch2></Fallback>`
	result := filled(t, tree(xml, "t.bts", "set battery 90\nset mode 'hand'\nset job 'a'"), ample)
	if text := allText(result); len(result.Open) != 0 || !strings.Contains(text, "set mode 'auto'  # a guess") {
		t.Errorf("%v are open after:\n%s", result.Open, text)
	}
}

func TestEachOpenGapHasItsReason(t *testing.T) {
	const dead = `<Sequence><Script code="n := 1"/><Dead _skipIf="n == 1"/></Sequence>`
	if got := openGaps(filled(t, tree(dead), ample), fill.Unreachable); got != "Sequence failure, Dead success, Dead failure" {
		t.Errorf("unreachable: %s", got)
	}
	const endless = `<Sequence><Script code="n := 0"/><Repeat num_cycles="-1"><Sequence><Script code="n += 1"/><Sleep msec="10"/>` +
		`<Late _skipIf="n != 99999"/></Sequence></Repeat></Sequence>`
	if result := filled(t, tree(endless), 40); !strings.Contains(openGaps(result, fill.Undecided), "Late success") || !result.HitBound {
		t.Errorf("the endless tree leaves %v", result.Open)
	}
	if result := filled(t, tree(`<A _skipIf="n * n != 49"/>`), ample); openGaps(result, fill.Undecided) != "A success, A failure" || !result.GuessedKeys {
		t.Errorf("a guessed key leaves %v", result.Open)
	}
	if got := openGaps(filled(t, tree(`<Sequence><A/><Mine><B/></Mine></Sequence>`), ample), fill.Untestable); !strings.Contains(got, "B failure") {
		t.Errorf("untestable: %s", got)
	}
	if result := filled(t, tree(`<SubTree ID="Gone"/>`), ample); len(result.Scenarios) > 0 || !strings.Contains(fmt.Sprint(result.Err), "found nowhere") {
		t.Errorf("a missing subtree gives %+v", result)
	}
}

func TestRandomTreesGetTestsThatPassAndCloseWhatTheySay(t *testing.T) {
	for seed := range uint64(60) {
		xml := treetest.Random(rand.New(rand.NewPCG(seed, 1)))
		if result := filled(t, tree(xml, "t.bts", "set a 0\nset b 0\nrestart"), 120); openGaps(result, fill.Untestable) != "" {
			t.Errorf("seed %d: %+v in %s", seed, result.Open, xml)
		}
	}
}

func TestTheWorkEndsWhenItsCallerHasGone(t *testing.T) {
	files := tree(`<Sequence><Script code="n := 0"/><KeepRunningUntilFailure><Script code="n += 1"/></KeepRunningUntilFailure><Never/></Sequence>`)
	coverage, _ := cover(t, files)
	for patience := range 8 {
		asked := 0
		fill.Tree(fill.Request{
			Config: project.Config{FS: files}, Coverage: coverage, Deadline: time.Now().Add(time.Hour), Now: time.Now,
			Gone: func() bool {
				asked++
				return asked > patience
			},
		})
		if asked <= patience || asked > patience+20 {
			t.Errorf("a caller who went after %d looks was asked %d times", patience, asked)
		}
	}
}

func TestTheTestsOfALargeTreeAreNoLongerThanThoseOfASmallOne(t *testing.T) {
	const leaves, mostLines = 100, 30
	var sequence strings.Builder
	for i := range leaves {
		fmt.Fprintf(&sequence, "<Step%d/>", i)
	}
	result := filled(t, tree("<Sequence>"+sequence.String()+"</Sequence>", "bttui.bts", "mock Step7 failure"), ample)
	if len(result.Open) > 0 {
		t.Errorf("these gaps are open: %v", result.Open)
	}
	for _, s := range result.Scenarios {
		if strings.Count(s.Text, "\n") > mostLines {
			t.Fatalf("%s is long:\n%s", s.Path, s.Text)
		}
	}
}
