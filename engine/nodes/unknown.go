package nodes

import "bttui/engine"

// Unknown returns what bttui runs for a node whose code it does not have.
func Unknown(name string, category engine.Category) *engine.Kind {
	switch category {
	case engine.Control:
		k := inOrder{name: name, goesOn: success,
			help: "bttui does not know this control and guesses that it acts as a Sequence. Settle it with: mock NODE like KIND",
		}.kind()
		k.Origin = engine.Guess
		return k
	case engine.Decorator:
		k := mapResult(name, success, failure,
			"bttui does not know this decorator and guesses that it passes its child's result on. Settle it with: mock NODE like KIND")
		k.Origin = engine.Guess
		return k
	default:
		return standIn(name, category, "Your own leaf. bttui does not have its code, so it succeeds at once until you mock it.")
	}
}

// MissingSubtree returns the stand-in for a call to a tree that was found nowhere.
func MissingSubtree(name string) *engine.Kind {
	return standIn(name, engine.Action, "A call to a tree that bttui could not find. It succeeds at once until you mock it.")
}

func standIn(name string, category engine.Category, help string) *engine.Kind {
	k := &engine.Kind{Name: name, Help: help, Category: category, Origin: engine.StandIn}
	unmocked := k.Reason("it is a stand-in with no mock")
	return engine.Stateless(k, func(n *engine.Node) engine.Status {
		n.Because(unmocked, nil, 0, 0)
		return success
	})
}
