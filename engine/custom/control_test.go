package custom_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"bttui/engine"
	"bttui/engine/custom"
	"bttui/engine/debug"
	"bttui/engine/debug/debugtest"
	"bttui/engine/debug/save"
	"bttui/engine/explore"
	"bttui/engine/explore/reach"
	"bttui/engine/scenario"
	"bttui/engine/source"
	"bttui/engine/task"
	"bttui/engine/treetest"
	"bttui/engine/treetest/clitest"
	"bttui/trees"
)

func shipped(t *testing.T, name string) string {
	t.Helper()
	text, err := trees.FS.ReadFile("nodes/" + name + ".bts")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestDefinedControlsGiveTheTracesOfTheLibrarys(t *testing.T) {
	definitions, err := os.ReadFile("testdata/controls.bts")
	if err != nil {
		t.Fatal(err)
	}
	clitest.ReplayTraces(t, "../nodes/testdata/recorded/controls.txtar", string(definitions))
}

const roundRobin = `define control TakeTurns
  memory turn
  tick:
    tick child turn
    if child == RUNNING then return RUNNING
    reset children
    turn := turn + 1 < children ? turn + 1 : 0
    return child
`

func TestARoundRobinAndWhyItLeftAChildOut(t *testing.T) {
	r := debugtest.Open(t, `<TakeTurns><A/><B/></TakeTurns>`, "tree.bts", roundRobin).Do("mock B failure after 1 tick")
	r.Do("tick; expect A success; expect B unticked; tick; expect A unticked; expect root running")
	r.Do("why A").Has("why", r.Answer(), "TakeTurns went straight to B")
	r.Do("tick; expect root failure; tick; expect A success")
}

func TestWhyFollowsTheChildThatDecided(t *testing.T) {
	r := debugtest.Open(t, `<ReactiveParallel><A/><B/></ReactiveParallel>`, "tree.bts", shipped(t, "reactive-parallel"))
	r.Do("mock A success, failure; mock B running; tick 2; why B")
	r.Has("why", r.Answer(), "ReactiveParallel halted B: its definition says so: reset children, as children - failures < needed")
	r.Has("why", r.Answer(), "A failed")
}

func TestAnInputInALaterRoundOfALoopIsReplayedThere(t *testing.T) {
	const xml = `<Repeat num_cycles="2"><Count><A/><B/><C/></Count></Repeat>`
	const definition = "define control Count\n  tick:\n    for i in children\n      sum += x\n    return SUCCESS\n"
	r := debugtest.Open(t, xml, "tree.bts", definition).Do("set sum 0; set x 0; until Count line 3 2; set x 1; tick; expect that sum == 2")
	r.Do("reverse-step; goto end; until Count line 3; step").Says("about to do: sum += x").Do("step; set x 10; tick; expect that sum == 14")
	saved := save.Scenario(task.Unlimited(), r.Session, save.InputsOnly)
	if result := (clitest.Input{XML: xml, Scenario: saved + "expect that sum == 14\n"}).Run(t, "run"); result.Status != clitest.Done {
		t.Errorf("%s gives %s", saved, result.Output())
	}
	if err := r.Save("tree.bts", strings.Replace(definition, "+= x", "+= 2 * x", 1)); err != nil {
		t.Fatal(err)
	}
	r.Do("goto end; expect that sum == 28")
}

func TestTheContractOfAControlIsChecked(t *testing.T) {
	for body, want := range map[string]string{
		"tick child 0\n    tick child 1\n    return SUCCESS":                          "returned SUCCESS while B is still RUNNING",
		"tick child status == RUNNING ? 0 : 1\n    return RUNNING":                    "did not tick B, which is still RUNNING",
		"tick child 0\n    tick child 1\n    reset children\n    return SUCCESS":      "",
		"tick child 2\n    return SUCCESS":                                            "it has no child 2: its children are numbered from 0 to 1",
		"tick child 0.5\n    return SUCCESS":                                          "it has no child 0.5",
		"for i in children from 2\n      tick child i\n    return SUCCESS":            "",
		"for i in children\n      if i == 1 then break\n      tick child i\n    wake": "came to its end without a return",
	} {
		r := debugtest.Open(t, `<Mine><A/><B/></Mine>`, "tree.bts", "define control Mine\n  tick:\n    "+body).Do("mock A success; mock B running; tick 2")
		got := r.Notices()
		if r.Run().Raised() != nil {
			got += r.Run().Raised().Error()
		}
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%q gave %q", body, got)
		}
	}
}

// Both branches tick the same child in the same state, and only the place in the definition says what comes next.
func TestReachTellsApartTwoPlacesInADefinition(t *testing.T) {
	const definition = `define control Mine
  tick:
    x := 0
    tick child 0
    reset children
    if x == 1 then
      x := 0
      tick child 1
      reset children
      return FAILURE
    tick child 1
    reset children
    return SUCCESS
`
	xml := `<Mine><Fallback><Condition ID="A"/><Script code="x := 1"/></Fallback><Condition ID="B"/></Mine>`
	r := debugtest.Open(t, xml, "tree.bts", definition).Do("reach root failure")
	r.Has("the plan", r.Answer(), "after 1 tick")
}

func TestReachEndsForAControlThatDoesNotReadTheClock(t *testing.T) {
	xml := `<ReactiveParallel><Sleep msec="100"/><Sequence><AlwaysFailure/><Never/></Sequence><A/></ReactiveParallel>`
	r := debugtest.Open(t, strings.Replace(xml, "<ReactiveParallel>", `<ReactiveParallel success_count="2">`, 1), "tree.bts", shipped(t, "reactive-parallel"))
	r.Do("reach Never").Has("the plan", r.Answer(), "unreachable")
	r.Do("reach Sleep halted").Has("the plan", r.Answer(), "after 1 tick")
}

func TestAnActionIsHaltedOnlyWhileItRuns(t *testing.T) {
	r := debugtest.Open(t, `<DriveDistance metres="2" driven="{m}"/>`, "tree.bts", shipped(t, "drive-distance"))
	r.Do("tick; advance 1s; halt; expect that m == 0.5; advance 1s; halt; expect that m == 0.5")
	r.Do("reach root success").Has("the plan", r.Answer(), "after 2 ticks")
}

func TestTheWordsOfAControlCanStillBeVariables(t *testing.T) {
	m := machineOf(t, engine.Decorator, `
  memory for
  memory break
  memory children
  memory tick
  before:
    for := 1
    break += 2
    children = 3; tick := 4
    if for + break + children + tick == 10 then return FAILURE`, `<Mine><A/></Mine>`)
	wantTick(t, m, engine.Failure)
}

func TestAKindWhoseReturnsNameTheirStatusesDeclaresThem(t *testing.T) {
	kind, err := define(engine.Action, "  tick:\n    if a then return RUNNING\n    return SUCCESS")
	if err != nil || kind.Traits.Outcomes(nil) != engine.Runs|engine.Succeeds {
		t.Errorf("the error is %v", err)
	}
	if kind, err = define(engine.Action, "  tick:\n    if a then return a\n    return SUCCESS"); err != nil || kind.Traits.Outcomes != nil {
		t.Errorf("it declares outcomes that it cannot know; the error is %v", err)
	}
}

// In each definition, § marks where the error is.
func TestErrorsOfAControlHavePositionAndCause(t *testing.T) {
	for marked, want := range map[string]string{
		"§  memory a":                                              "a control needs an indented `tick:` part",
		"  tick:\n    §tick child":                                 "as in: tick child 0",
		"  tick:\n    §reset child":                                "as in: reset child 0",
		"  tick:\n    §tik child 0":                                `did you mean "tick"?`,
		"  tick:\n    §while a\n      wake":                        "for i in children",
		"  tick:\n    §for each child":                             "expected `for NAME in children`",
		"  tick:\n    §break":                                      "in no loop",
		"  tick:\n    reset children §but 1":                       "reset children except N",
		"  tick:\n    §children := 1":                              "cannot be assigned to",
		"  tick:\n    for i in children\n      §i -= 1":            "cannot be assigned to",
		"  tick:\n    for i in children\n      §for j in children": "cannot hold another",
		"  memory i\n  tick:\n    for §i in children\n      wake":  "the name i is taken",
		"  tick:\n    i := 1\n    for §i in children\n      wake":  "the name i is taken",
		"  tick:\n    return SUCCESS\n  halt:\n    §tick child 0":  "a halt ticks no child",
	} {
		body := strings.Replace(marked, "§", "", 1)
		start := source.Pos{File: &source.File{Path: "t.bts", Text: body}}
		_, err := custom.Define("Mine", engine.Control, start, body, start)
		problems := source.ProblemsOf(err, source.Pos{})
		if err == nil || !strings.Contains(problems[0].Message, want) || problems[0].Pos.Offset != strings.Index(marked, "§") {
			t.Errorf("%q: got %v, want %q", marked, err, want)
		}
	}
}

func TestReachFindsTheSameWithDefinedControlsAsWithTheLibrarys(t *testing.T) {
	definitions, err := os.ReadFile("testdata/controls.bts")
	if err != nil {
		t.Fatal(err)
	}
	limits := debug.Limits{Search: explore.Bounds{States: 2_000}}
	search := func(r *debugtest.Rig, goal string) *reach.Plan {
		line, _ := scenario.Parse("reach " + goal)
		result, err := r.Session.Do(task.Unlimited(), line)
		r.Must(result, err)
		return result.Answer.Message.(*reach.Plan)
	}
	compared := 0
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 2))
		xml := treetest.Random(random)
		if !strings.Contains(xml, "<Sequence>") && !strings.Contains(xml, "<ReactiveFallback>") {
			continue
		}
		builtIn := debugtest.OpenWith(t, limits, xml).Do("set a 0; set b 0")
		defined := debugtest.OpenWith(t, limits, xml, "tree.bts", string(definitions)).Do("set a 0; set b 0")
		for _, outcome := range []string{"success", "failure", "halted"} {
			goal := fmt.Sprint(1+random.IntN(builtIn.Tree().Len()), " ", outcome)
			want, got := search(builtIn, goal), search(defined, goal)
			if want.End > explore.Exhausted || got.End > explore.Exhausted || want.GridUnfinished || got.GridUnfinished {
				continue
			}
			compared++
			if got.End != want.End || got.End == explore.Found && got.Ticks != want.Ticks {
				t.Errorf("seed %d, %s: it ends as %d after %d ticks, want %d after %d, in %s", seed, goal, got.End, got.Ticks, want.End, want.Ticks, xml)
			}
		}
	}
	if compared < 20 {
		t.Errorf("only %d searches were compared", compared)
	}
}
