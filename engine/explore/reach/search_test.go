package reach_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/debug/debugtest"
	"bttui/engine/explore"
	"bttui/engine/explore/reach"
	"bttui/engine/project"
	"bttui/engine/scenario"
	"bttui/engine/task"
	"bttui/engine/treetest"
	"bttui/engine/value"
)

// seek searches a tree of the test's own kinds, after some lines, for a goal as `reach` spells it.
func seek(t *testing.T, xml, setUp, goal string, bounds explore.Bounds, kinds ...*engine.Kind) *reach.Plan {
	t.Helper()
	files := project.Load(project.Config{FS: treetest.Files("t.xml", treetest.Wrap(xml), "t.bts", setUp), Path: "t.xml", Scenario: "t.bts", Kinds: kinds})
	if files.Err != nil {
		t.Fatal(files.Err)
	}
	session := debug.NewSession(files, debug.Limits{Search: bounds})
	defer session.Close()
	line, parseErr := scenario.Parse("reach " + goal)
	_, setUpErr := session.SetUp(task.Unlimited())
	result, err := session.Do(task.Unlimited(), line)
	if err := errors.Join(parseErr, setUpErr, err); err != nil {
		t.Fatal(err)
	}
	return result.Answer.Message.(*reach.Plan)
}

func TestAWayIsShortestAndLeadsToTheGoal(t *testing.T) {
	for _, c := range []struct {
		name, xml string
		outcome   engine.Outcome
		ticks     int
	}{
		{name: "after a failure", xml: `<Fallback><A/><Goal/></Fallback>`, outcome: engine.Did(engine.Success), ticks: 1},
		{name: "after a wait", xml: `<Delay delay_msec="500"><Goal/></Delay>`, outcome: engine.Did(engine.Failure), ticks: 2},
		{name: "by a timer, with no further tick", xml: `<Timeout msec="500"><Goal/></Timeout>`, outcome: engine.Halted, ticks: 1},
		{name: "by a guard", xml: `<ReactiveSequence><Condition ID="Ok"/><Goal/></ReactiveSequence>`, outcome: engine.Halted, ticks: 2},
		{
			name:    "after all the attempts",
			xml:     `<Fallback><RetryUntilSuccessful num_attempts="3"><A/></RetryUntilSuccessful><Goal/></Fallback>`,
			outcome: engine.Did(engine.Running),
			ticks:   3,
		},
		{
			name: "by an error code",
			xml: `<Fallback><FollowPath error_code_id="{e}"/><WouldAControllerRecoveryHelp error_code="{e}"/>
				<Goal/></Fallback>`,
			outcome: engine.Did(engine.Success),
			ticks:   1,
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			plan := seek(t, c.xml, "", "Goal "+c.outcome.String(), explore.Bounds{})
			if plan.End != explore.Found || plan.Ticks != c.ticks {
				t.Fatalf("got %+v, want a way of %d ticks", plan.Result, c.ticks)
			}
			r := debugtest.Open(t, c.xml)
			r.Do(replayable(r, plan))
		})
	}
}

func TestHowASearchEndsWithNoWay(t *testing.T) {
	const endless = `<Sequence><Script code="n += 1"/><ScriptCondition code="n == 0"/><Goal/></Sequence>`
	for _, c := range []struct {
		name, xml string
		bounds    explore.Bounds
		want      explore.End
	}{
		{name: "nothing is left", xml: `<Fallback><ForceSuccess><A/></ForceSuccess><Goal/></Fallback>`, want: explore.Exhausted},
		{name: "ticks", xml: endless, bounds: explore.Bounds{Ticks: 5}, want: explore.TooManyTicks},
		{name: "states", xml: endless, bounds: explore.Bounds{States: 5}, want: explore.TooManyStates},
		{name: "memory", xml: endless, bounds: explore.Bounds{Bytes: 1_000}, want: explore.TooMuchMemory},
	} {
		if result := seek(t, c.xml, "set n 0", "Goal", c.bounds).Result; result.End != c.want {
			t.Errorf("%s: got %+v", c.name, result)
		}
	}
}

func TestAUsersMockIsNotVaried(t *testing.T) {
	result := seek(t, `<Fallback><A/><Goal/></Fallback>`, "mock A success", "Goal", explore.Bounds{})
	if result.End != explore.Exhausted || len(result.Mocked) != 1 || len(result.Free) != 1 {
		t.Errorf("got %+v", result)
	}
}

func TestAUsualMockNeedNotHavePlays(t *testing.T) {
	for name, usual := range map[string]*engine.Mock{"none": nil, "one that asks": {}} {
		mine := &engine.Kind{Name: "Mine", Usual: func(*engine.Spec) *engine.Mock { return usual }}
		engine.Stateless(mine, func(*engine.Node) engine.Status { return engine.Success })
		if result := seek(t, `<Fallback><Mine/><Goal/></Fallback>`, "mock Mine ask", "Goal", explore.Bounds{}, mine); result.End != explore.Found {
			t.Errorf("%s: got %+v", name, result)
		}
	}
}

func TestAUsersConditionThatDeclaresItsCodesSparesTheSearchTheOthers(t *testing.T) {
	statesWith := func(declared []int64) int {
		mine := &engine.Kind{Name: "IsTFError", Category: engine.Condition}
		code := mine.Port(engine.Port{Name: "code", Type: value.Uint16})
		mine.Traits.Data.SucceedsOnCodes = declared
		engine.Stateless(mine, func(n *engine.Node) engine.Status {
			if n.Need(code).Int() == 102 {
				return engine.Success
			}
			return engine.Failure
		})
		const xml = `<Fallback><FollowPath error_code_id="{e}"/><IsTFError code="{e}"/><AlwaysSuccess/><Goal/></Fallback>`
		if result := seek(t, xml, "", "IsTFError success", explore.Bounds{}, mine); result.End != explore.Found {
			t.Errorf("with the codes %v, got %+v", declared, result)
		}
		return seek(t, xml, "", "Goal", explore.Bounds{}, mine).States
	}
	if with, without := statesWith([]int64{102}), statesWith(nil); with >= without {
		t.Errorf("it saw %d states with the trait, and %d without", with, without)
	}
}

func TestAKindThatHidesItsUseOfTheClockLeavesTheAnswerUndecided(t *testing.T) {
	late := engine.Stateless(&engine.Kind{Name: "IsLate", Category: engine.Condition}, func(n *engine.Node) engine.Status {
		if n.Now() > engine.Time(time.Minute) {
			return engine.Success
		}
		return engine.Failure
	})
	if plan := seek(t, `<Sequence><A/><IsLate/><Goal/></Sequence>`, "", "Goal", explore.Bounds{}, late); plan.End != explore.Inconclusive {
		t.Errorf("got %+v", plan.Result)
	}
}

func TestLargeTreesAreSettledWithoutAVisitToEveryState(t *testing.T) {
	checklist := treetest.Checklist("Parallel", 100)
	if plan := seek(t, checklist, "", "Fix70 running while Check70", explore.Bounds{}); !plan.Proof.Proved || plan.States > 50_000 {
		t.Errorf("got %+v", plan.Result)
	}
	for xml, goal := range map[string]string{checklist: "Fix99 running while Fix98", treetest.Checklist("Sequence", 1000): "Fix999 failure"} {
		plan := seek(t, xml, "", goal, explore.Bounds{})
		if plan.End != explore.Found || plan.Ticks != 1 {
			t.Fatalf("%s: got %+v", goal, plan.Result)
		}
		r := debugtest.Open(t, xml)
		r.Do(replayable(r, plan))
	}
}

// A way to the root's success takes a full search, a proof and a guided search, each with machines of its own.
func BenchmarkTheRootsSuccessInALargeTree(b *testing.B) {
	for _, branches := range []int{1_000, 10_000} {
		b.Run(fmt.Sprint(4*branches, " nodes"), func(b *testing.B) {
			r := debugtest.OpenWith(b, debug.Limits{}, "<Sequence>"+strings.Repeat("<Fallback><A/><B/><C/></Fallback>", branches)+"</Sequence>")
			b.ReportAllocs()
			for b.Loop() {
				if search(r, "root success").End != explore.Found {
					b.Fatal(r.Answer())
				}
			}
		})
	}
}
