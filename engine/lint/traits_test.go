package lint_test

import (
	"testing"
	"time"

	"bttui/engine"
	"bttui/engine/btxml"
	"bttui/engine/lint"
	"bttui/engine/source"
	"bttui/engine/treetest"
	"bttui/engine/value"
)

// usersKind returns a kind called Mine, with a port "n". declare gives it its traits.
func usersKind(category engine.Category, declare func(k *engine.Kind, n engine.PortID)) *engine.Kind {
	k := &engine.Kind{Name: "Mine", Category: category}
	declare(k, k.Port(engine.Port{Name: "n", Type: value.Int}))
	return engine.Stateless(k, func(*engine.Node) engine.Status { return engine.Success })
}

func TestAUsersKindGetsTheRulesOfItsTraits(t *testing.T) {
	for _, c := range []struct {
		name     string
		category engine.Category
		declare  func(k *engine.Kind, n engine.PortID)
		xml      string
		want     source.Rule
	}{
		{
			name:     "outcomes",
			category: engine.Action,
			declare:  func(k *engine.Kind, _ engine.PortID) { k.Traits.Outcomes = engine.Always(engine.Succeeds) },
			xml:      `<Fallback><Mine/><A/></Fallback>`,
			want:     lint.Unreachable,
		},
		{
			name:     "a time limit",
			category: engine.Decorator,
			declare:  func(k *engine.Kind, n engine.PortID) { k.Traits.Timing.Limit = n },
			xml:      `<Mine n="5"><Sleep msec="9"/></Mine>`,
			want:     lint.UselessTimeout,
		},
		{
			name:     "a wait",
			category: engine.Action,
			declare:  func(k *engine.Kind, n engine.PortID) { k.Traits.Timing.Wait = n },
			xml:      `<Timeout msec="5"><Mine n="9"/></Timeout>`,
			want:     lint.UselessTimeout,
		},
		{
			name:     "a rerun",
			category: engine.Decorator,
			declare: func(k *engine.Kind, n engine.PortID) {
				k.Traits.Flow.Rerun = engine.Rerun{After: engine.Failure, Limit: n}
			},
			xml:  `<Mine n="-1"><Condition ID="A"/></Mine>`,
			want: lint.BusyLoop,
		},
		{
			name:     "a reactive control",
			category: engine.Control,
			declare: func(k *engine.Kind, _ engine.PortID) {
				k.Traits.Flow = engine.FlowTraits{Reactive: true, GoesOnAfter: engine.Success}
			},
			xml:  `<Mine><Sleep msec="9"/><A/></Mine>`,
			want: lint.ReactiveRestart,
		},
		{
			name:     "children that run side by side",
			category: engine.Control,
			declare:  func(k *engine.Kind, _ engine.PortID) { k.Traits.Flow.Beside = engine.AllSiblings },
			xml:      `<Mine><A _failureIf="hit"/><B _post="hit := true"/></Mine>`,
			want:     lint.StaleGuard,
		},
		{
			name:     "a throttle",
			category: engine.Decorator,
			declare:  func(k *engine.Kind, _ engine.PortID) { k.Traits.Timing.StartsOverOnReset = true },
			xml:      `<KeepRunningUntilFailure><Mine><A/></Mine></KeepRunningUntilFailure>`,
			want:     lint.TimerReset,
		},
		{
			name:     "a port that counts children",
			category: engine.Control,
			declare:  func(k *engine.Kind, _ engine.PortID) { k.Ports[0].Role = engine.CountsChildren },
			xml:      `<Mine n="3"><A/><B/></Mine>`,
			want:     lint.Threshold,
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			declared := usersKind(c.category, c.declare)
			if found := lint.Tree(treetest.Build(t, c.xml, declared), nil); rulesOf(found) != string(c.want) {
				t.Errorf("with the trait, the findings are: %v", found)
			}
			undeclared := usersKind(c.category, func(*engine.Kind, engine.PortID) {})
			if found := lint.Tree(treetest.Build(t, c.xml, undeclared), nil); found != nil {
				t.Errorf("without the trait, the findings are: %v", found)
			}
		})
	}
}

func TestAUsualMockNeedNotHavePlays(t *testing.T) {
	const xml = `<ReactiveSequence><Mine/><A/></ReactiveSequence>`
	for _, c := range []struct {
		name  string
		usual *engine.Mock
		want  source.Rule
	}{
		{name: "none"},
		{name: "one that asks", usual: &engine.Mock{}},
		{name: "one that takes time", usual: &engine.Mock{Plays: []engine.Play{{Status: engine.Success, After: time.Second}}}, want: lint.ReactiveRestart},
	} {
		mine := usersKind(engine.Action, func(k *engine.Kind, _ engine.PortID) {
			k.Usual = func(*engine.Spec) *engine.Mock { return c.usual }
		})
		if found := lint.Tree(treetest.Build(t, xml, mine), nil); rulesOf(found) != string(c.want) {
			t.Errorf("%s gives: %v", c.name, found)
		}
	}
}

func TestADecoratorThatLacksItsChildEndsTheTree(t *testing.T) {
	found := check(t, "t.xml", file(`<ReactiveSequence><A/><Inverter/></ReactiveSequence>`))
	if rulesOf(found) != string(btxml.Children) {
		t.Error(found)
	}
}
