package suite_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bttui/engine/project"
	"bttui/engine/source"
	"bttui/engine/suite"
	"bttui/engine/treetest"
	"bttui/trees"
)

const tree = `<Sequence><Script code="n := 0"/><RetryUntilSuccessful num_attempts="3"><Timeout msec="500"><Grasp/></Timeout></RetryUntilSuccessful><Carry/></Sequence>`

func run(t testing.TB, pathsAndTexts ...string) []*suite.Test {
	t.Helper()
	files := treetest.Files(append(pathsAndTexts, "t.xml", treetest.Wrap(tree))...)
	cases, err := suite.Find(files, []string{"."})
	if err != nil {
		t.Fatal(err)
	}
	return slices.Collect(suite.Run(project.Config{FS: files}, cases))
}

func TestVerdicts(t *testing.T) {
	for scenario, want := range map[string]string{
		"tick; expect root success": "passed",
		"tick":                      "nothing",
		"never Grasp halted":        "passed",
		"mock Grasp running; never Grasp halted; tick; advance 1s":                              "t.bts:2:1: never Grasp halted: wanted never halted, got halted in tick 1, at 0.500 s|Timeout halted Grasp",
		"mock Grasp failure after 1 tick; never Grasp failure; tick 2":                          "got failure in tick 2",
		"mock Grasp running; always Timeout running; play":                                      "wanted running, got failure in tick 6, at 0.500 s",
		"mock Grasp running; never Carry running while Grasp; play":                             "passed",
		"never Carry running while Grasp; play":                                                 "never checked: Grasp was never left running",
		`mock Carry success do "n += 2"; always that n < 2; play`:                               "wanted true, got false (n = 2) in tick 1|Carry succeeded",
		"never that m > 1; play":                                                                "never checked: m is not set",
		"tick; always that n == 0":                                                              "never checked: no tick came after it",
		"at 9s expect root failure; play":                                                       "never checked: the run ended at 0.000 s",
		"mock Grasp running; at 200ms expect Grasp success; play":                               "wanted success, got running|Grasp is running",
		"never that n == 0 || m == 1; play":                                                     "m is not set",
		"mock Carry failure; tick; never Carry success; restart; mock Carry success; tick":      "wanted never success",
		"tick; at 5s expect root failure; restart; tick; expect root success":                   "never checked",
		"tick; never Carry failure; back; tick 2; expect root success":                          "dropped when the scenario went back",
		"mock Carry failure, success; never Carry success; tick; until Carry return":            "wanted never success",
		"play; eventually Grasp success":                                                        "only what happens after this line counts, from 0.000 s",
		"tick; restart; undo; expect Carry success 1 times; redo; expect Carry success 0 times": "passed",
		"tick; expect Grasp success 1 times; restart; tick 2; expect Carry success 1 times":     "t.bts:5:1",
		"never Grasp halted while Grsp":                                                         `did you mean "Grasp"?`,
	} {
		test := run(t, "t.bts", strings.ReplaceAll(scenario, "; ", "\n"))[0]
		got := "nothing"
		switch {
		case test.Passed():
			got = "passed"
		case test.Failed():
			got = test.Failures[0].Error() + " " + strings.Join(test.Failures[0].Why, " ")
		}
		for part := range strings.SplitSeq(want, "|") {
			if !strings.Contains(got, part) {
				t.Errorf("%s: %s", scenario, got)
			}
		}
	}
}

func TestChecksWithNoTreeFailUnlessTheyAreIncluded(t *testing.T) {
	tests := run(t, "gone.bts", "tick\nexpect root success", "rules.bts", "never Grasp halted", "t.bts", "include rules.bts")
	if got := fmt.Sprint(tests[0].Failed(), tests[1].Failed(), tests[2].Passed()); got != "true false true" {
		t.Error(got)
	}
}

func TestCoverageAddsUpWhatIsChecked(t *testing.T) {
	var coverages suite.Coverages
	for _, test := range run(t, "t.a.bts", "mock Grasp failure\nplay\nexpect root failure", "t.b.bts", "mock Carry running\ntick\nexpect Carry running", "t.c.bts", "play") {
		coverages.Add(test)
	}
	c := coverages.Each()[0]
	if got := fmt.Sprint(c.Nodes, c.Outcomes, len(c.Gaps), c.Gaps[1].Label, c.Gaps[1].Missing); got != "{6 6} {8 11} 2Carry[SUCCESS FAILURE]" {
		t.Error(got)
	}
}

func BenchmarkThousandScenarios(b *testing.B) {
	folder := b.TempDir()
	err := os.CopyFS(folder, trees.FS)
	scenario, _ := trees.FS.ReadFile("pick.bts")
	for i := 0; i < 1000 && err == nil; i++ {
		err = os.WriteFile(filepath.Join(folder, fmt.Sprint("pick.", i, ".bts")), scenario, 0o644)
	}
	for b.Loop() {
		cases, findErr := suite.Find(source.Disk, []string{filepath.Join(folder, "pick.xml")})
		for test := range suite.Run(project.Config{FS: source.Disk}, cases) {
			if !test.Passed() {
				b.Fatal(test.Failures)
			}
		}
		if err != nil || len(cases) < 1000 {
			b.Fatal(err, findErr)
		}
	}
}

func TestWhatWasNotTestedIsNotGreen(t *testing.T) {
	const leaf = `<Timeout msec="1000"><Dock/></Timeout>`
	for _, c := range []struct{ xml, scenario, want string }{
		{leaf, "mock Dock success after 2s; break Dock; never Dock failure; play", "t.bts:2:1: this cut “play” short"},
		{leaf, "mock Dock running; break Dock on halt; continue; expect Dock halted", ""},
		{leaf, "mock Dock running; break Dock on halt; never root failure; tick; advance 1ms; continue", "t.bts:2:1: this cut the last “continue” short"},
		{leaf, "break Dock; never root failure; continue; continue", ""},
		{`<Dock/>`, "mock Dock running; never root failure; play", "stopped at its limit"},
		{leaf, "at 5s mock Dock failure; play; expect root success", "t.bts:1:1: this never happened"},
		{leaf, "at 5s mock Dock failure; tick; restart; advance 6s; tick; expect root failure", ""},
		{leaf, "mock Dock running; tick; at 500ms set x 1; back; play; expect root failure", "t.bts:3:1: this never happened, because the scenario went back"},
		{leaf, "mock Dock running; at 500ms set x 1; play; goto 1; expect root running", ""},
		{leaf, "tick; force Dock failure; expect root success", "t.bts:2:1: this never happened, because no tick reached Dock"},
		{leaf, "tick; at 1s force Dock failure; advance 2s; expect root success", "t.bts:2:1: this never happened, because no tick"},
		{leaf, "force Dock failure; force Dock success; tick; expect root success", "t.bts:1:1: this never happened, because another force"},
		{leaf, "tick; force Dock failure; back; tick; expect root success", "t.bts:2:1: this never happened, because the scenario went back"},
		{leaf, "force Dock failure; force Dock off; tick; force Dock failure; tick; force Dock success; tick; expect root success", ""},
		{leaf, "force Dock failure; step; step; step; expect Dock failure", ""},
		{leaf, "tick; at 1s halt Dock; advance 2s; expect root success", "t.bts:2:1: this halted nothing"},
		{leaf, "set x 1; watch x; set x 2; tick; expect root success", ""},
		{`<Mine><Dock/></Mine>`, "until Dock return; expect Dock success", "mock Mine like KIND"},
		{`<Mine><Dock/></Mine>`, "force Mine success; tick; expect root success", ""},
		{`<root BTCPP_format="4"><include path="gone.xml"/><BehaviorTree ID="A"><Dock/></BehaviorTree></root>`, "play; expect root success", "gone.xml"},
		{`<root><!-- bttui: ignore missing-include --><include path="gone.xml"/><BehaviorTree ID="A"><Dock/></BehaviorTree></root>`, "play; expect root success", ""},
		{`<SubTree ID="Gone"/>`, "play; expect root success", "mock Gone success"},
		{`<SubTree ID="Gone"/>`, "mock Gone success; play; expect root success", ""},
		{`<Mine><Dock/></Mine>`, "play; expect root success", "mock Mine like KIND"},
		{`<Mine><Dock/></Mine>`, "mock Mine like ForceSuccess; play; expect root success", ""},
		{`<Fallback><Dock/><Mine><Dock/></Mine></Fallback>`, "play; expect root success", ""},
		{`<Sequence ID="x"><Dock/></Sequence>`, "play; expect root success", "refuses an ID"},
	} {
		files := treetest.Files("t.xml", treetest.Wrap(c.xml), "t.bts", strings.ReplaceAll(c.scenario, "; ", "\n"))
		test := slices.Collect(suite.Run(project.Config{FS: files}, []suite.Case{{Scenario: "t.bts", Tree: "t.xml"}}))[0]
		if test.Passed() != (c.want == "") || test.Failed() && !strings.Contains(test.Failures[0].Error(), c.want) {
			t.Errorf("%s with %q gives %v", c.xml, c.scenario, test.Problems())
		}
	}
}

func TestAScenarioThatCannotBeReadFailsWithoutATree(t *testing.T) {
	if test := run(t, "other.bts", "play\nexpct root success")[0]; !test.Failed() || test.Failures[0].Pos.Line() != 2 {
		t.Errorf("it gives %v", test.Problems())
	}
}

func TestTooFewEventsAreExplainedWhereTheNodeHadItsLastChance(t *testing.T) {
	const xml = `<Sequence>
		<Fallback name="Get"> <RetryUntilSuccessful name="Retry" num_attempts="3"><Timeout msec="500"><Grasp/></Timeout></RetryUntilSuccessful> <Ask/> </Fallback>
		<Carry/>
	</Sequence>`
	for scenario, want := range map[string]string{
		"play; expect Grasp started 2 times":                         "Grasp succeeded: its mock was ready at 0.200 s. Get succeeded: Retry returned SUCCESS. That was in tick 3, and the run did not come back to Get.",
		"eventually Ask started; play":                               "Ask was not ticked in tick 3|Grasp succeeded|Ask has never been ticked|did not come back to Get",
		"mock Grasp running; play; expect order Grasp success":       "Timeout halted Grasp|did not come back to Get",
		"play 500ms; expect Carry success at least 1 time":           "Carry is running",
		"mock Grasp running; play 200ms; expect Ask started 1 times": "Ask was not ticked in tick 3|Grasp is running",
	} {
		lines := "mock Grasp success after 200ms\nmock Carry success after 1s\n" + strings.ReplaceAll(scenario, "; ", "\n")
		test := suite.RunOne(project.Config{FS: treetest.Files("t.xml", treetest.Wrap(xml), "t.bts", lines)}, suite.Case{Tree: "t.xml", Scenario: "t.bts"})
		if len(test.Failures) == 0 {
			t.Fatalf("%s passes", scenario)
		}
		got := strings.Join(test.Failures[0].Why, " ")
		for part := range strings.SplitSeq(want, "|") {
			if !strings.Contains(got, part) {
				t.Errorf("%s: %s", scenario, got)
			}
		}
	}
}
