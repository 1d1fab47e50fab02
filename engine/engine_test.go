package engine_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/treetest"
	"bttui/engine/value"
)

func TestTickDoesNotAllocate(t *testing.T) {
	for _, shape := range treetest.Shapes {
		m := engine.NewMachine(treetest.Build(t, treetest.Bench(shape, 200)).Tree)
		if allocations := testing.AllocsPerRun(20, func() { _, _ = m.Tick() }); allocations != 0 || m.Steps() < 2000 {
			t.Errorf("%s: %v allocations a tick over %d steps", shape, allocations, m.Steps())
		}
	}
}

// readyMachine returns a machine for a treetest.Random tree, with its keys set and its stand-ins mocked.
func readyMachine(tree *engine.Tree) *engine.Machine {
	m := engine.NewMachine(tree)
	for _, name := range []string{"a", "b"} {
		m.Board().Store(m.Board().Resolve(blackboard.Key{Name: name}).Slot, value.Real(0))
	}
	for spec := range tree.All() {
		if spec.Kind.Origin == engine.StandIn {
			m.SetMock(spec.ID, &engine.Mock{Plays: []engine.Play{{Status: engine.Failure, Ticks: 1}, {Status: engine.Success, After: 130 * time.Millisecond}}})
		}
	}
	return m
}

// disturb does one thing that a user might between two ticks. Errors are part of the run.
func disturb(m *engine.Machine, random *rand.Rand) {
	id := engine.NodeID(1 + random.IntN(m.Tree().Len()))
	switch random.IntN(5) {
	case 0:
		_ = m.HaltNode(id)
	case 1:
		_ = m.Halt()
	case 2:
		_ = m.Advance(m.Now().Add(130 * time.Millisecond))
	default:
		values := []value.Value{value.Real(0), value.Real(1), value.Real(2), value.Real(3), value.Text("no number")}
		key := blackboard.Key{Name: []string{"a", "b"}[random.IntN(2)]}
		m.Board().Store(m.Board().Resolve(key).Slot, values[random.IntN(len(values))])
	}
}

// longRun plays a tree with stretches in which nothing changes. It returns the notable events, and each node's state after each tick.
func longRun(tree *engine.Tree, seed uint64, detail engine.Detail) (record []string) {
	random := rand.New(rand.NewPCG(seed, 1))
	m := readyMachine(tree)
	for spec := range tree.All() {
		if status := engine.Status(random.IntN(4)); spec.Kind.Origin == engine.StandIn && status != engine.Idle {
			m.SetMock(spec.ID, &engine.Mock{Plays: []engine.Play{{Status: status}}})
		}
	}
	m.Observe(func(event *engine.Event) {
		if event.Notable {
			record = append(record, fmt.Sprint(event.Kind, event.Node, event.From, event.Status, event.Point))
		}
	}, detail)
	for range 6 {
		for range 1 + random.IntN(2*engine.HistoryLength) {
			result, err := m.Tick()
			record = append(record, fmt.Sprint(result, err))
		}
		for spec := range tree.All() {
			record = append(record, fmt.Sprint(m.Status(spec.ID), m.Outcome(spec.ID), m.LastActive(spec.ID), m.Landmark(spec.ID, m.Ticks()-3)))
		}
		if random.IntN(2) == 0 {
			record = append(record, fmt.Sprint(m.TakeOutcomes()))
		}
		disturb(m, random)
	}
	return record
}

func TestARunIsTheSameWhenFewEventsAreHeard(t *testing.T) {
	for seed := range uint64(400) {
		xml := treetest.Random(rand.New(rand.NewPCG(seed, 0)))
		tree := treetest.Build(t, xml).Tree
		if !slices.Equal(longRun(tree, seed, engine.NotableEvents), longRun(tree, seed, engine.Everything)) {
			t.Fatalf("seed %d: the runs differ on %s", seed, xml)
		}
	}
}

func TestRestoredStateRunsTheSame(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		tree := treetest.Build(t, treetest.Random(random)).Tree
		m := readyMachine(tree)
		play := func(m *engine.Machine) (events []engine.Event) {
			m.Observe(func(event *engine.Event) { events = append(events, *event) }, engine.Everything)
			for range 6 {
				_, _ = m.Tick() // An error is part of the run.
				_ = m.Advance(m.Now().Add(70 * time.Millisecond))
			}
			for i := range events {
				if events[i].Cause.Reason == 0 {
					events[i].Cause = engine.Cause{}
				}
			}
			return events
		}
		first := m.Snapshot(&engine.State{})
		play(m)
		state := m.Snapshot(&first)
		want := play(m)
		other := engine.NewMachine(tree)
		other.Restore(&state)
		m.Restore(&state)
		if !slices.Equal(play(m), want) || !slices.Equal(play(other), want) {
			t.Fatalf("seed %d: the restored machine went another way", seed)
		}
	}
}

func TestTimersFireByDeadlineThenAge(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 0))
	var xml strings.Builder
	for range 300 {
		xml.WriteString(`<Sleep msec="` + strconv.Itoa(10+10*random.IntN(9)) + `"/>`)
	}
	m := engine.NewMachine(treetest.Build(t, "<Parallel>"+xml.String()+"</Parallel>").Tree)
	if _, err := m.Tick(); err != nil {
		t.Fatal(err)
	}
	for id := engine.NodeID(2); id < 300; id += 3 {
		if err := m.HaltNode(id); err != nil {
			t.Fatal(err)
		}
	}
	var listed, fired []engine.NodeID
	last := engine.Timer{}
	for timer := range m.Timers() {
		if timer.Due < last.Due || timer.Due == last.Due && timer.Node < last.Node || timer.Node%3 == 2 {
			t.Fatalf("%v is listed after %v", timer, last)
		}
		listed = append(listed, timer.Node)
		last = timer
	}
	m.Observe(func(event *engine.Event) {
		if event.Kind == engine.TimerFired {
			fired = append(fired, event.Node)
		}
	}, engine.NotableEvents)
	if err := m.Advance(engine.Time(time.Second)); err != nil || len(fired) != 200 || !slices.Equal(fired, listed) {
		t.Fatalf("%d fired, error %v; in the listed order: %v", len(fired), err, slices.Equal(fired, listed))
	}
}

func TestEndlessTickNamesTheLoop(t *testing.T) {
	m := engine.NewMachine(treetest.Build(t, `<root BTCPP_format="3"><BehaviorTree><Sequence><Repeat name="endless" num_cycles="-1">
		<Repeat num_cycles="1000"><AlwaysSuccess/></Repeat></Repeat></Sequence></BehaviorTree></root>`).Tree)
	_, err := m.Tick()
	if raised, ok := errors.AsType[*engine.Error](err); !ok || raised.Node.Name != "endless" || !strings.Contains(err.Error(), "10,000,000") {
		t.Fatalf("got %v", err)
	}
}

func TestMemoryMustBePlain(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("a string was accepted as memory")
		}
	}()
	engine.Define(&engine.Kind{}, engine.Behavior[struct{ text string }]{})
}
