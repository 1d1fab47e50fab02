package custom_test

import (
	"fmt"
	"strings"
	"testing"

	"bttui/engine/debug/debugtest"
)

const counting = `define decorator Count
  port limit = 2
  output seen
  memory ticks
  before:
    ticks += 1
    seen := ticks
    if ticks > limit then
      reset child
      return FAILURE
    else if ticks == 1 then wake at now + 50
  halt:
    ticks := 0
`

func TestADefinitionStepsRewindsAndReloads(t *testing.T) {
	r := debugtest.Open(t, `<Count seen="{n}"><A/></Count>`, "tree.bts", counting).Do("mock A running")
	r.Do("step; step").Says("Count is about to do: ticks += 1").Do("step; step; expect that n == 1; reverse-step").Says("about to do: seen := ticks")
	r.Do("tick; play").At(3, "0.050 s").Do("expect A halted; expect root failure")
	r.Do("back; expect that n == 2; halt; tick; expect that n == 1; undo")
	if err := r.Save("tree.bts", strings.Replace(counting, "= 2", "= 3", 1)); err != nil {
		t.Fatal(err)
	}
	r.Do("goto end; expect that n == 4; why root").Has("why", r.Answer(), "its definition says so: return FAILURE")
}

func TestWhyTellsWhatAMemoryHeldWhenItDecided(t *testing.T) {
	forgets := strings.Replace(counting, "      reset child", "      ticks := 0\n      reset child", 1)
	r := debugtest.Open(t, `<Count seen="{n}"><A/></Count>`, "tree.bts", forgets).Do("mock A running; tick 3; why root")
	r.Has("why", r.Answer(), "Count had 3 in its memory ticks when it tested ticks > limit")
}

func TestTheContractIsChecked(t *testing.T) {
	for body, want := range map[string]string{
		"after:\n    return SUCCESS":                                                     "turned the RUNNING of A into SUCCESS",
		"before:\n    if child == RUNNING then return FAILURE":                           "returned FAILURE while A is still RUNNING",
		"before:\n    if child == RUNNING then return RUNNING":                           "did not tick A, which is still RUNNING",
		"before:\n    if child == RUNNING then return IDLE":                              "it returned IDLE, which the library forbids",
		"before:\n    if child == RUNNING then\n      reset child\n      return FAILURE": "",
	} {
		r := debugtest.Open(t, `<Mine><A/></Mine>`, "tree.bts", "define decorator Mine\n  "+body).Do("mock A running; tick 2")
		got := r.Notices()
		if r.Run().Raised() != nil {
			got += r.Run().Raised().Error()
		}
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%q gave %q", body, got)
		}
	}
}

func TestAFaultyDefinitionIsRefusedWithItsPlace(t *testing.T) {
	for body, want := range map[string]string{
		"  befor:\n    return FAILURE":             `2:3: expected one of port output memory before: after: halt: on a line of its own, found "befor:"; did you mean "before:"?`,
		"  after:\n    wake\n  before:\n    wake":  "4:3: the parts come once each",
		"  before:\n    if now > 1 return FAILURE": "3:5: expected `if CONDITION then`",
		"  before:\n    else wake":                 "3:5: this else follows no if",
		"  before:\n    return now +":              "3:17:",
		"  before:\n    now == 1":                  "3:5: this line does nothing",
		"  halt:\n    return FAILURE":              "3:5: a halt returns nothing",
		"  before:\n    return failure":            "3:12: a status is in capitals here: write FAILURE",
		"  memory now":                             "2:10: the name now is taken",
		"  before:":                                "2:3: expected indented lines",
	} {
		r := debugtest.Open(t, `<Mine><A/></Mine>`)
		r.Has("the error", fmt.Sprint(r.Save("tree.bts", "define decorator Mine\n"+body)), want)
	}
}

func TestReachMovesTheClockForADefinitionThatMarksNoTimes(t *testing.T) {
	r := debugtest.Open(t, `<Late/>`, "tree.bts", "define condition Late\n  tick:\n    return now >= 300")
	r.Has("the plan", r.Do("reach root success").Answer(), "after 3 ticks")
}
