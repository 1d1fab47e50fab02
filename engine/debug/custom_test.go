package debug_test

import (
	"fmt"
	"strings"
	"testing"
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
	r := open(t, `<Count seen="{n}"><A/></Count>`, "tree.bts", counting).do("mock A running")
	r.do("step; step").says("Count is about to do: ticks += 1").do("step; step; expect that n == 1; reverse-step").says("about to do: seen := ticks")
	r.do("tick; play").at(3, "0.050 s").do("expect A halted; expect root failure")
	r.do("back; expect that n == 2; halt; tick; expect that n == 1; undo")
	if err := r.save("tree.bts", strings.Replace(counting, "= 2", "= 3", 1)); err != nil {
		t.Fatal(err)
	}
	r.do("goto end; expect that n == 4; why root").has("why", r.Answer().Text, "its definition says so: return FAILURE")
}

func TestTheContractIsChecked(t *testing.T) {
	for body, want := range map[string]string{
		"after:\n    return SUCCESS":                                                     "turned the RUNNING of A into SUCCESS",
		"before:\n    if child == RUNNING then return FAILURE":                           "returned FAILURE while A is still RUNNING",
		"before:\n    if child == RUNNING then return RUNNING":                           "did not tick A, which is still RUNNING",
		"before:\n    if child == RUNNING then return IDLE":                              "it returned IDLE, which the library forbids",
		"before:\n    if child == RUNNING then\n      reset child\n      return FAILURE": "",
	} {
		r := open(t, `<Mine><A/></Mine>`, "tree.bts", "define decorator Mine\n  "+body).do("mock A running; tick 2")
		got := r.notices()
		if r.Raised() != nil {
			got += r.Raised().Error()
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
		r := open(t, `<Mine><A/></Mine>`)
		r.has("the error", fmt.Sprint(r.save("tree.bts", "define decorator Mine\n"+body)), want)
	}
}

func TestReachMovesTheClockForADefinitionThatMarksNoTimes(t *testing.T) {
	r := open(t, `<Late/>`, "tree.bts", "define condition Late\n  tick:\n    return now >= 300")
	r.has("the plan", r.reach("root success").Text, "after 3 ticks")
}
