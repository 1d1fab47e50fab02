package supply_test

import (
	"os"
	"strings"
	"testing"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/debug/debugtest"
	"bttui/engine/debug/supply"
	"bttui/engine/inspect"
	"bttui/engine/project"
	"bttui/engine/replay"
	"bttui/engine/source"
	"bttui/engine/task"
	"bttui/engine/treetest"
)

func TestAKeptAnswerReplacesItsLineAndReplaysTheRun(t *testing.T) {
	t.Chdir(t.TempDir())
	for path, text := range map[string]string{
		"t.xml": treetest.Wrap(`<Sleep msec="{wait}"/>`),
		"t.bts": "# A note.\nperiod 50ms\ntick\n",
	} {
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	session := debug.NewSession(project.Load(project.Config{FS: source.Disk, Path: "t.xml", Scenario: "t.bts"}), debug.Limits{})
	session.FollowAll(task.Unlimited())
	tree := session.Built().Tree
	missing := supply.Questions(tree, inspect.MissingKeys(session.Run().Machine()))[0]
	if _, err := supply.Answer(session, tree, missing, "soon"); err == nil {
		t.Error("a word was taken for a number")
	}
	for _, typed := range []string{"10", "250"} {
		answers, err := supply.Answer(session, tree, missing, typed)
		if err == nil {
			_, err = supply.Keep(task.Unlimited(), session, answers)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if kept, _ := os.ReadFile("t.bts"); string(kept) != "# A note.\nset wait 250\nperiod 50ms\ntick\n" {
		t.Errorf("the file holds %q", kept)
	}
	if got := session.Run().Machine().Status(engine.Root); got != engine.Running {
		t.Errorf("the tick was replayed to %s", got)
	}
}

func calling(calls string) string {
	return `<root BTCPP_format="4" main_tree_to_execute="M"><BehaviorTree ID="M"><Sequence>` + calls + `</Sequence></BehaviorTree>
		<BehaviorTree ID="Nap"><Sleep msec="{wait}"/></BehaviorTree></root>`
}

func TestOneAnswerServesEveryCallThatLacksTheKey(t *testing.T) {
	const call = `<SubTree ID="Nap"/>`
	for name, c := range map[string]struct {
		calls string
		lines int
		end   string
	}{
		"all the calls":         {strings.Repeat(call, 84), 1, "8.400 s"},
		"one has its own value": {call + `<SubTree ID="Nap" wait="1000"/>` + call, 2, "1.200 s"},
	} {
		r := debugtest.Open(t, calling(c.calls))
		questions := supply.Questions(r.Tree(), inspect.MissingKeys(r.Machine()))
		if len(questions) != 1 || questions[0].Title(r.Tree()) != "Nap/wait" {
			t.Fatalf("%s: the questions are %v", name, questions)
		}
		answers, err := supply.Answer(r.Session, r.Tree(), questions[0], "100")
		if err != nil || len(answers) != c.lines {
			t.Fatalf("%s: the answers are %v; error %v", name, answers, err)
		}
		r.Must(supply.Apply(task.Unlimited(), r.Session, answers)).Do("play; expect root success")
		if got := r.Machine().Now().String(); got != c.end {
			t.Errorf("%s: the run ends at %s", name, got)
		}
	}
}

func TestAnAnswerForAKindHoldsFromTheStartAndSparesAMockOfOneNode(t *testing.T) {
	r := debugtest.Open(t, `<Fallback><A/><A/><A name="last"/></Fallback>`, "bttui.bts", "mock A success", "tree.bts", "mock last running").Do("tick")
	answer, err := supply.AnswerForKind(r.Session, "A", "failure")
	if err != nil {
		t.Fatal(err)
	}
	r.Must(supply.Apply(task.Unlimited(), r.Session, []replay.Input{answer}))
	r.At(1, "0.000 s").Do("expect 2 failure; expect 3 failure; expect last running")
}

func TestAnswersKeptInTheProjectReplaceTheirLinesAndGuesses(t *testing.T) {
	t.Chdir(t.TempDir())
	before := "# mock A is slow\n# mock A success   # guess, from its name\nmock B running\nperiod 1s"
	err := os.CopyFS(".", treetest.Files("a/t.xml", treetest.Wrap(`<Sequence><A/><B/><Action ID="C d"/></Sequence>`), "bttui.bts", before))
	if err != nil {
		t.Fatal(err)
	}
	session := debug.NewSession(project.Load(project.Config{FS: source.Disk, Path: "a/t.xml"}), debug.Limits{})
	var answers []replay.Input
	for _, kind := range []string{"A", "B", "C d"} {
		answer, err := supply.AnswerForKind(session, kind, "failure")
		if err != nil {
			t.Fatal(err)
		}
		answers = append(answers, answer)
	}
	_, err = supply.KeepInProject(task.Unlimited(), session, answers)
	want := "# mock A is slow\nmock A failure\nmock B failure\nperiod 1s\nmock \"C d\" failure\n"
	if kept, _ := os.ReadFile("bttui.bts"); err != nil || string(kept) != want {
		t.Errorf("the file holds %q; error %v", kept, err)
	}
}
