package explore_test

import (
	"testing"
	"time"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/explore"
	"bttui/engine/inspect"
	"bttui/engine/treetest"
	"bttui/engine/value"
)

// plainWorld is a machine with no scheduled inputs, whose host wakes whenever a node asks.
type plainWorld struct{ machine *engine.Machine }

func (w plainWorld) Machine() *engine.Machine { return w.machine }
func (plainWorld) Period() time.Duration      { return 100 * time.Millisecond }
func (plainWorld) Scheduled() int             { return 0 }
func (plainWorld) Reschedule(int)             {}

func (w plainWorld) NextMoment() (engine.Time, bool) {
	timer, pending := w.machine.NextTimer()
	return timer.Due, pending
}

func (w plainWorld) Advance(to engine.Time) (wakes bool, err error) {
	if next, pending := w.NextMoment(); pending {
		to = min(to, next)
	}
	err = w.machine.Advance(to)
	return w.machine.TakeWakeUp(), err
}

// goal is that the node of a label has an outcome.
func goal(t *testing.T, tree *engine.Tree, label string, outcome engine.Outcome) explore.Goal {
	t.Helper()
	for spec := range tree.All() {
		if spec.Label() == label {
			return explore.Goal{Node: spec.ID, Outcome: outcome}
		}
	}
	t.Fatalf("there is no node %s", label)
	return explore.Goal{}
}

func search(m *engine.Machine, goal explore.Goal, bounds explore.Bounds) explore.Result {
	s := explore.New(plainWorld{machine: m}, goal, bounds)
	for searching := true; searching; {
		searching = s.Step()
	}
	return s.Result
}

// follow plays a way on a new machine, and returns that.
func follow(t *testing.T, tree *engine.Tree, way explore.Way) *engine.Machine {
	t.Helper()
	m := engine.NewMachine(tree)
	for _, mock := range way.Mocks {
		m.SetMock(mock.Leaf, &engine.Mock{Plays: mock.Plays, Rank: engine.Specific})
	}
	for _, move := range way.Moves {
		err := m.Advance(m.Now().Add(move.Wait))
		if err == nil && move.Ticks {
			_, err = m.Tick()
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return m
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
			tree := treetest.Build(t, c.xml).Tree
			goal := goal(t, tree, "Goal", c.outcome)
			result := search(engine.NewMachine(tree), goal, explore.Bounds{})
			if result.End != explore.Found || result.Ticks != c.ticks {
				t.Fatalf("got %+v, want a way of %d ticks", result, c.ticks)
			}
			if got := follow(t, tree, result.Way).Outcome(goal.Node); got != c.outcome {
				t.Errorf("after the way %+v, the node is %s", result.Way, got)
			}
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
		tree := treetest.Build(t, c.xml).Tree
		m := engine.NewMachine(tree)
		m.Board().Store(m.Board().Resolve(blackboard.Key{Name: "n"}).Slot, value.Real(0))
		if result := search(m, goal(t, tree, "Goal", engine.Unticked), c.bounds); result.End != c.want {
			t.Errorf("%s: got %+v", c.name, result)
		}
	}
}

func TestAUsersMockIsNotVaried(t *testing.T) {
	tree := treetest.Build(t, `<Fallback><A/><Goal/></Fallback>`).Tree
	m := engine.NewMachine(tree)
	m.SetMock(2, &engine.Mock{Plays: []engine.Play{{Status: engine.Success}}, Rank: engine.Specific})
	result := search(m, goal(t, tree, "Goal", engine.Unticked), explore.Bounds{})
	if result.End != explore.Exhausted || result.MockedLeaves != 1 || result.FreeLeaves != 1 {
		t.Errorf("got %+v", result)
	}
}

func TestAUsualMockNeedNotHavePlays(t *testing.T) {
	for name, usual := range map[string]*engine.Mock{"none": nil, "one that asks": {}} {
		mine := &engine.Kind{Name: "Mine", Usual: func(*engine.Spec) *engine.Mock { return usual }}
		engine.Stateless(mine, func(*engine.Node) engine.Status { return engine.Success })
		tree := treetest.Build(t, `<Fallback><Mine/><Goal/></Fallback>`, mine).Tree
		m := engine.NewMachine(tree)
		m.SetMock(2, &engine.Mock{Rank: engine.Specific}) // This is `mock Mine ask`, which leaves it free.
		if result := search(m, goal(t, tree, "Goal", engine.Unticked), explore.Bounds{}); result.End != explore.Found {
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
		tree := treetest.Build(t, xml, mine).Tree
		if result := search(engine.NewMachine(tree), goal(t, tree, "IsTFError", engine.Did(engine.Success)), explore.Bounds{}); result.End != explore.Found {
			t.Errorf("with the codes %v, got %+v", declared, result)
		}
		return search(engine.NewMachine(tree), goal(t, tree, "Goal", engine.Unticked), explore.Bounds{}).States
	}
	if with, without := statesWith([]int64{102}), statesWith(nil); with >= without {
		t.Errorf("it saw %d states with the trait, and %d without", with, without)
	}
}

func (plainWorld) Varied() []inspect.Variation { return nil }
