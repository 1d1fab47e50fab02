package debug_test

import (
	"strings"
	"testing"

	"bttui/engine/btxml"
	"bttui/engine/debug/debugtest"
	"bttui/engine/debug/save"
	"bttui/engine/resume"
	"bttui/engine/task"
)

const twoLeaves = `<Fallback><A/><B/></Fallback>`

func TestAScenarioOutranksTheProject(t *testing.T) {
	const passOn = "define decorator D\n  after:\n    return "
	for name, c := range map[string]struct{ xml, project, scenario, holds string }{
		"a named mock":               {twoLeaves, "mock A running", "mock A failure", "expect A failure"},
		"a mock for every stand-in":  {twoLeaves, "mock A running", "mock * failure", "expect root failure"},
		"the project's own wildcard": {twoLeaves, "mock A failure\nmock * running", "", "expect B running"},
		"a value of another type":    {twoLeaves, "set n 1\nset m n+1", "set n 'far'", "expect that n == 'far' && m == 2"},
		"a value from the project's": {twoLeaves, "set n 1", "set n n+0.5", "expect that n == 1.5"},
		"a vary of another type":     {twoLeaves, "set n 1", "vary n 'near', 'far'", "expect that n == 'near'"},
		"a like over a mock":         {twoLeaves, "mock A running", "mock A like AlwaysFailure", "expect A failure"},
		"a second definition":        {`<D><A/></D>`, passOn + "RUNNING", passOn + "FAILURE", "expect D failure"},
		"a definition over a like":   {`<D><A/></D>`, "mock D like ForceSuccess", passOn + "FAILURE", "expect D failure"},
	} {
		t.Run(name, func(t *testing.T) {
			debugtest.Open(t, c.xml, "bttui.bts", c.project, "tree.bts", c.scenario).Do("tick; " + c.holds)
		})
	}
}

func TestTheProjectOutlastsRewindRestartAndReload(t *testing.T) {
	r := debugtest.Open(t, twoLeaves, "bttui.bts", "mock A failure\nmock New running\nset n 3")
	r.Do("tick; expect A failure; back; tick; expect A failure; restart; tick; expect A failure; expect that n == 3")
	if warnings := r.Session.Warnings(); len(warnings) > 0 {
		t.Errorf("a mock that matches nothing gives: %v", warnings)
	}
	r.Edit(`<Fallback><A/><New/></Fallback>`).Do("expect New running")
	if err := r.Save("bttui.bts", "mock A running"); err != nil {
		t.Fatal(err)
	}
	r.Do("expect A running")
}

func TestASavedScenarioLeavesTheProjectsLinesToIt(t *testing.T) {
	const project = "mock A running\nmock Absent failure\nset n 1\nnever B running\ndefine decorator D\n  after:\n    return child"
	r := debugtest.Open(t, twoLeaves, "bttui.bts", project).Do("mock * failure; set n 2; tick")
	saved := r.Scenario(save.AsGiven)
	if saved != "mock * failure\nset n 2\ntick\n" {
		t.Fatalf("the scenario is:\n%s", saved)
	}
	again := debugtest.Open(t, twoLeaves, "bttui.bts", project, "tree.bts", saved)
	again.Session.FollowAll(task.Unlimited())
	if again.Picture() != r.Picture() {
		t.Errorf("the replay gives:\n%s\nand the session:\n%s", again.Picture(), r.Picture())
	}
}

func TestALineThatMovesFromTheProjectToTheScenarioIsSaved(t *testing.T) {
	r := debugtest.Open(t, twoLeaves, "bttui.bts", "mock A running")
	mark := resume.Capture(r.Session)
	r = debugtest.Open(t, twoLeaves, "tree.bts", "mock A running")
	resumeFrom(t, r, mark).Has("the scenario", r.Scenario(save.AsGiven), "mock A running")
}

func resumeFrom(t *testing.T, r *debugtest.Rig, mark *resume.Bookmark) *debugtest.Rig {
	t.Helper()
	branch, err := mark.Branch(btxml.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return r.Must(r.Session.Resume(task.Unlimited(), branch))
}

const part = `<root BTCPP_format="4"><BehaviorTree ID="Part"><Fallback><A/><B/><B/></Fallback></BehaviorTree></root>`

func TestResumeKeepsTheProjectsRankAndItsFolders(t *testing.T) {
	open := func() *debugtest.Rig {
		return debugtest.Open(t, `<SubTree ID="Part"/>`, "bttui.bts", "trees lib\nmock A running", "lib/part.xml", part)
	}
	earlier := open().Do("mock * failure; mock 5 running; tick")
	resumeFrom(t, open(), resume.Capture(earlier.Session)).Do("expect A failure; expect 4 failure; expect 5 running")
}

func TestAFolderFromThePromptHoldsFromTheStartAndIsSaved(t *testing.T) {
	r := debugtest.Open(t, `<SubTree ID="Part"/>`, "lib/part.xml", part)
	r.Refuses("trees elsewhere", "no such file").Do("tick; trees lib; expect A success; restart; tick")
	r.Edit(`<Inverter><SubTree ID="Part"/></Inverter>`).Do("expect A success; expect root failure")
	if saved := save.ScenarioIn("tests", task.Unlimited(), r.Session, save.AsGiven); !strings.HasPrefix(saved, "trees ../lib\n") {
		t.Errorf("the scenario is:\n%s", saved)
	}
}

func TestAScenariosValuePinsAKeyThatTheProjectVaries(t *testing.T) {
	r := debugtest.Open(t, twoLeaves, "bttui.bts", "vary battery 0.9, 0.1\nvary door 0, 1", "tree.bts", "set battery 0.5")
	if varied := r.Run().Varied(); len(varied) != 1 || r.Machine().Peek().Key(varied[0].Slot).Name != "door" {
		t.Errorf("these vary: %v", varied)
	}
}
