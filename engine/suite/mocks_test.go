package suite_test

import (
	"strings"
	"testing"

	"bttui/engine/project"
	"bttui/engine/suite"
	"bttui/engine/treetest"
)

const guardedTree = `<Sequence><IsCharged/><Sequence name="Docking"><Drive/><Plug/></Sequence></Sequence>`

// outcomeOf plays a scenario whose lines end in semicolons, and returns "passed", "nothing" or its first failure, and then its warnings.
func outcomeOf(scenario string, pathsAndTexts ...string) string {
	files := treetest.Files(append(pathsAndTexts, "t.xml", treetest.Wrap(guardedTree), "t.bts", strings.ReplaceAll(scenario, "; ", "\n"))...)
	test := suite.RunOne(project.Config{FS: files}, suite.Case{Scenario: "t.bts", Tree: "t.xml"})
	outcome := "nothing"
	switch {
	case test.Passed():
		outcome = "passed"
	case test.Failed():
		outcome = test.Failures[0].Error()
	}
	for _, warning := range test.Warnings {
		outcome += " | " + warning.Error()
	}
	return outcome
}

func TestAMockThatNoNodePlaysIsPointedOut(t *testing.T) {
	const (
		noTick   = "this never happened, because no tick came after it; play on, or remove it"
		passedBy = "this changed nothing, because no tick reached IsCharged after 0.500 s; if that is the point, add: expect IsCharged unticked"
	)
	for scenario, want := range map[string]string{
		"play; mock Plug failure; expect root success":                                             "t.bts:3:1: " + noTick,
		"tick; at 500ms mock * failure; advance 1s; expect root running":                           "t.bts:3:1: " + noTick,
		"at 500ms mock IsCharged failure; play; expect root success":                               "passed | t.bts:2:1: " + passedBy,
		"play 500ms; mock IsCharged failure; play; expect root success":                            "passed | t.bts:3:1: " + passedBy,
		"at 500ms mock IsCharged failure; play; expect IsCharged unticked":                         "passed",
		"at 500ms mock IsCharged failure; play; expect IsCharged started 1 time":                   "passed",
		"at 500ms mock Plug failure; play; expect root failure":                                    "passed",
		"at 200ms mock Drive running; at 500ms mock Drive failure; play; expect root failure":      "passed",
		"play; mock IsCharged failure; restart; play; expect root success":                         "t.bts:3:1: this never happened, because the scenario went back to before it; play on first, or remove it",
		"at 500ms mock Plug failure; play 600ms; restart; play; expect root failure":               "passed",
		"tick; mock Plug running; mock Plug failure; play; expect root failure":                    "passed",
		"tick; mock Plug failure; play; back; back; expect root running":                           "passed",
		"until IsCharged enter; mock IsCharged failure; tick; expect root failure":                 "passed",
		"mock IsCharged ask; tick; mock IsCharged failure; tick; expect root failure":              "passed",
		"mock IsCharged failure; mock Plug failure; play; mock IsCharged off; expect root failure": "passed",
	} {
		if got := outcomeOf("mock Drive success after 1s; " + scenario); got != want {
			t.Errorf("%s\n got %s\nwant %s", scenario, got, want)
		}
	}
}

func TestALineAboutTheInsideOfAMockedBranchIsPointedOut(t *testing.T) {
	const hidden = "passed | t.bts:1:1: this did nothing, because Plug lies in Docking, which is mocked whole; to test its inside, write: mock Docking off"
	for scenario, want := range map[string]string{
		"never Plug failure":                           hidden,
		"mock Plug failure; play; expect root success": hidden,
		"mock Docking off; never Plug failure":         "passed",
		"play; expect Plug started 0 times":            "passed",
	} {
		if got := outcomeOf(scenario, project.FileName, "mock Docking success"); got != want {
			t.Errorf("%s\n got %s\nwant %s", scenario, got, want)
		}
	}
}

func TestAProjectsChecksCanFailATestButNeverPassIt(t *testing.T) {
	const rules = "never Plug failure\neventually Drive started\nwhenever Drive failure then Plug started\nnever Plug running while IsCharged"
	for scenario, want := range map[string]string{
		"play":                      "nothing",
		"play; expect root success": "passed",
		"mock Plug failure; play":   "bttui.bts:1:1: never Plug failure: wanted never failure, got failure in tick 1",
		"mock IsCharged failure; play; expect root failure": "bttui.bts:2:1: eventually Drive started: Drive did not start before the scenario ended",
	} {
		if got := outcomeOf(scenario, project.FileName, rules); !strings.HasPrefix(got, want) {
			t.Errorf("%s\n got %s\nwant %s", scenario, got, want)
		}
	}
}

func TestACheckOfARunThatHasNotBegunPassesNoTest(t *testing.T) {
	for scenario, want := range map[string]string{
		"expect Plug failure 0 times":                            "nothing",
		"expect Plug unticked; play":                             "nothing",
		"expect Plug started 0 times; play; expect root success": "passed",
		"expect Plug started 1 time; play":                       "t.bts:1:1: Plug started: wanted 1 time, but it never happened",
	} {
		if got := outcomeOf(scenario); got != want {
			t.Errorf("%s\n got %s\nwant %s", scenario, got, want)
		}
	}
}
