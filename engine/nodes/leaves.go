package nodes

import (
	"bttui/engine"
	"bttui/engine/value"
)

func always(name string, result engine.Status) *engine.Kind {
	k := &engine.Kind{Name: name, Category: engine.Action, Help: "Returns " + result.String() + "."}
	k.Traits = engine.Traits{Outcomes: engine.Always(engine.OutcomesOf(result)), Data: engine.DataTraits{SelfContained: true}}
	return engine.Stateless(k, func(*engine.Node) engine.Status { return result })
}

func scriptAction() *engine.Kind {
	k := &engine.Kind{Name: "Script", Category: engine.Action, Help: "Runs a script and succeeds."}
	code := k.Port(engine.Port{Name: "code", Type: value.String, Script: true, Required: true, Help: "the script"})
	k.Traits = engine.Traits{Outcomes: engine.Always(engine.Succeeds), Data: engine.DataTraits{SelfContained: true}}
	return engine.Stateless(k, func(n *engine.Node) engine.Status {
		n.Run(n.Script(code))
		return success
	})
}

func scriptCondition() *engine.Kind {
	k := &engine.Kind{Name: "ScriptCondition", Category: engine.Condition, Help: "Succeeds if a script is true, and fails if it is false."}
	code := k.Port(engine.Port{Name: "code", Script: true, Required: true, Help: "the script"})
	k.Traits.Outcomes = engine.Always(engine.Finishes)
	isTrue := k.Reason("its script is true")
	isFalse := k.Reason("its script is false")
	return engine.Stateless(k, func(n *engine.Node) engine.Status {
		if n.Test(n.Script(code)) {
			n.Because(isTrue, nil, 0, 0)
			return success
		}
		n.Because(isFalse, nil, 0, 0)
		return failure
	})
}
