package nodes

import (
	"bttui/engine"
	"bttui/engine/script"
	"bttui/engine/value"
)

func always(name string, result engine.Status) *engine.Kind {
	k := &engine.Kind{Name: name, Category: engine.Action, Help: "Returns " + result.String() + "."}
	k.Traits = engine.Traits{Outcomes: engine.Always(engine.OutcomesOf(result)), Data: engine.DataTraits{SelfContained: true}}
	k.Traits.Timing.Course = func(c engine.Course) engine.Stage { return c.Return(result) }
	return engine.Stateless(k, func(*engine.Node) engine.Status { return result })
}

func scriptAction() *engine.Kind {
	k := &engine.Kind{Name: "Script", Category: engine.Action, Help: "Runs a script and succeeds."}
	code := k.Port(engine.Port{Name: "code", Type: value.String, Script: true, Required: true, Help: "the script"})
	k.Traits = engine.Traits{Outcomes: engine.Always(engine.Succeeds), Data: engine.DataTraits{SelfContained: true}}
	ignoresValue := k.Reason("a Script always succeeds, whatever its value; only a ScriptCondition tests that")
	return engine.Stateless(k, func(n *engine.Node) engine.Status {
		bound := n.Script(code)
		n.Do(bound)
		if bound.EndsInValue() {
			n.Because(ignoresValue, nil, 0, 0)
		}
		return success
	})
}

func scriptCondition() *engine.Kind {
	k := &engine.Kind{Name: "ScriptCondition", Category: engine.Condition, Help: "Succeeds if a script is true, and fails if it is false."}
	code := k.Port(engine.Port{Name: "code", Script: true, Required: true, Help: "the script"})
	k.Traits.Outcomes = engine.Always(engine.Finishes)
	// There is a reason for each result.
	var plain, ofTexts [failure + 1]engine.Reason
	plain[success] = k.Reason("its script is true")
	plain[failure] = k.Reason("its script is false")
	ofTexts[success] = k.Reason("its script is true, where both sides of a comparison are text")
	ofTexts[failure] = k.Reason("its script is false, where both sides of a comparison are text")
	return engine.Stateless(k, func(n *engine.Node) engine.Status {
		bound := n.Script(code)
		result := failure
		if n.Test(bound) {
			result = success
		}
		reason := plain[result]
		if bound.MayCompareTexts() && comparesTexts(n, bound) {
			reason = ofTexts[result]
		}
		n.Because(reason, nil, 0, 0)
		return result
	})
}

func comparesTexts(n *engine.Node, bound *script.Bound) bool {
	_, found := bound.ComparesTexts(func(name int) value.Value { return n.Board().Entry(bound.Slots[name]).Value })
	return found
}
