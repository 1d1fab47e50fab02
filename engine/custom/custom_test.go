package custom_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/custom"
	"bttui/engine/source"
	"bttui/engine/treetest"
	"bttui/engine/treetest/clitest"
)

func define(category engine.Category, body string) (*engine.Kind, error) {
	start := source.Pos{File: &source.File{Path: "t.bts", Text: body}}
	return custom.Define("Mine", category, start, body, start)
}

func machineOf(t *testing.T, category engine.Category, body, xml string) *engine.Machine {
	t.Helper()
	kind, err := define(category, body)
	if err != nil {
		t.Fatal(err)
	}
	return engine.NewMachine(treetest.Build(t, xml, kind).Tree)
}

func wantTick(t *testing.T, m *engine.Machine, want engine.Status) {
	t.Helper()
	if got, err := m.Tick(); got != want || err != nil {
		t.Fatalf("tick %d gives %s and the error %v, want %s", m.Ticks(), got, err, want)
	}
}

func TestDefinedNodesGiveTheTracesOfBuiltInOnes(t *testing.T) {
	definitions, err := os.ReadFile("testdata/built-in.bts")
	if err != nil {
		t.Fatal(err)
	}
	clitest.ReplayTraces(t, "../nodes/testdata/recorded/custom.txtar", string(definitions))
}

func TestPortsMemoryAndBranches(t *testing.T) {
	m := machineOf(t, engine.Condition, `
  port limit = 2
  output seen
  memory count
  tick:
    count += 1
    seen := count
    if count < limit then return false
    else if count == limit then
      return true
    else return FAILURE`, `<Mine seen="{ticks}"/>`)
	wantTick(t, m, engine.Failure)
	wantTick(t, m, engine.Success)
	if got := m.Tree().Explain(m.Cause(engine.Root)); got != "its definition says so: return true, as count == limit" {
		t.Errorf("the cause is %q", got)
	}
	wantTick(t, m, engine.Failure)
	if ticks := m.Peek().Lookup(blackboard.Key{Name: "ticks"}).Value; ticks.Float() != 3 {
		t.Errorf("the output is %s", ticks)
	}
}

func TestOnlyWakeAtAsksForATick(t *testing.T) {
	for statement, wakes := range map[string]bool{"wake at": true, "due at": false} {
		m := machineOf(t, engine.Decorator, "  after:\n    "+statement+" now + 50", `<Mine><A/></Mine>`)
		wantTick(t, m, engine.Success)
		timer, _ := m.NextTimer()
		if err := m.Advance(timer.Due); err != nil || timer.Due != engine.Time(50*time.Millisecond) || m.TakeWakeUp() != wakes {
			t.Errorf("%s: the timer is %+v, and the error %v", statement, timer, err)
		}
	}
}

func TestAKindThatReadsTheClockAndMarksNoTimeSaysSo(t *testing.T) {
	for body, want := range map[string]bool{
		"  tick:\n    return now > 5":               true,
		"  tick:\n    due at 5\n    return now > 5": false,
		"  tick:\n    return true":                  false,
	} {
		if kind, err := define(engine.Condition, body); err != nil || kind.UnmarkedTimes != want {
			t.Errorf("%q: want %t; the error is %v", body, want, err)
		}
	}
}

// In each definition, § marks where the error is.
func TestErrorsHavePositionAndCause(t *testing.T) {
	for marked, want := range map[string]string{
		"  §befor:\n    wake":                            `did you mean "before:"?`,
		"  after:\n    wake\n  §before:\n    wake":       "in the order before: after: halt:",
		"  §before:":                                     "expected indented lines",
		"  port §now":                                    "the name now is taken",
		"  memory §a = soon":                             "not soon",
		"  before:\n    §else wake":                      "follows no if",
		"  before:\n    §if a":                           "if CONDITION then",
		"  before:\n    if a then reset child §now":      `unexpected "now" after reset child`,
		"  before:\n    §a == 1":                         "does nothing",
		"  before:\n    return §success":                 "write SUCCESS",
		"  halt:\n    §return FAILURE":                   "a halt returns nothing",
		"§  before:" + strings.Repeat("\n    wake", 255): "at most 250 lines",
	} {
		_, err := define(engine.Decorator, strings.Replace(marked, "§", "", 1))
		problems := source.ProblemsOf(err, source.Pos{})
		if err == nil || !strings.Contains(problems[0].Message, want) || problems[0].Pos.Offset != strings.Index(marked, "§") {
			t.Errorf("%.60q: got %v, want %q", marked, err, want)
		}
	}
}
