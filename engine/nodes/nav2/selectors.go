package nav2

import (
	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/value"
)

// selector is a node that chooses one of a server's plugins.
type selector struct {
	name     string
	choice   string // Its ports and its topic are named after this.
	releases Releases
}

var selectors = []selector{
	{name: "PlannerSelector", choice: "planner", releases: always},
	{name: "ControllerSelector", choice: "controller", releases: always},
	{name: "SmootherSelector", choice: "smoother", releases: always},
	{name: "GoalCheckerSelector", choice: "goal_checker", releases: always},
	{name: "ProgressCheckerSelector", choice: "progress_checker", releases: always},
	{name: "PathHandlerSelector", choice: "path_handler", releases: fromLyrical},
}

// topic returns the usual name of the selector's topic, which is also the key that stands for it.
func (s selector) topic() string { return s.choice + "_selector" }

func selectorKinds(r dialect.Release) []*engine.Kind {
	var kinds []*engine.Kind
	for _, s := range selectors {
		kinds = append(kinds, s.kind(r))
	}
	return kinds
}

func (s selector) kind(r dialect.Release) *engine.Kind {
	help := "Writes the latest choice in the key " + s.topic() + ", or else the first default that it read. It fails if it has neither."
	k := newDraft(&engine.Kind{Name: s.name, Help: help, Category: engine.Action, Origin: engine.Model, Instant: true}, r)
	fallback, selected := k.consulted("default_"+s.choice), k.port("selected_"+s.choice)
	hasFixedDefault := func(spec *engine.Spec) bool { return !spec.Port(fallback).Literal.Empty() }
	topic := k.Port(engine.Port{Name: s.topic(), World: true, Role: engine.Consulted})
	k.varies(engine.WorldKey{Port: topic, Feeds: selected, Tries: func(_ *engine.Machine, spec *engine.Spec) []value.Value {
		if hasFixedDefault(spec) {
			return nil
		}
		return []value.Value{value.Text("another " + s.choice)}
	}})
	k.Traits.Outcomes = func(shape *engine.Shape) engine.Outcomes {
		if hasFixedDefault(shape.Spec) {
			return engine.Succeeds
		}
		return engine.Finishes
	}

	firstDefault := k.keep()
	published := k.Reason("it passes on the choice in " + s.topic())
	defaulted := k.Reason("nothing is in " + s.topic() + ", so it keeps to the first default that it read")
	noChoice := k.Reason("nothing is in " + s.topic() + ", and default_" + s.choice + " has no value")
	choose := func(n *engine.Node) (value.Value, engine.Reason) {
		if choice := message(n, topic); choice != emptyMessage {
			*n.Kept(firstDefault) = value.Value{}
			return value.Text(choice.Text()), published
		}
		if n.Kept(firstDefault).Text() == "" {
			*n.Kept(firstDefault) = message(n, fallback)
		}
		return *n.Kept(firstDefault), defaulted
	}
	k.Finish = func(n *engine.Node, result engine.Status, _ int) {
		if choice, _ := choose(n); result == success && choice != emptyMessage {
			n.Output(selected, choice)
		}
	}
	return engine.Stateless(k.Kind, func(n *engine.Node) engine.Status {
		choice, reason := choose(n)
		if choice == emptyMessage {
			n.Because(noChoice, nil, 0, 0)
			return failure
		}
		n.Output(selected, choice)
		n.Because(reason, nil, 0, 0)
		return success
	})
}
