package nodes

import (
	"bttui/engine"
	"bttui/engine/nodes/internal/parts"
)

// Unknown returns what bttui runs for a node whose code it does not have.
func Unknown(name string, category engine.Category) *engine.Kind {
	switch category {
	case engine.Control:
		help := "bttui does not know this control and guesses that it acts as a Sequence. Settle it with: mock NODE like KIND"
		return asGuess(inOrder{name: name, goesOnAfter: success, help: help}.kind())
	case engine.Decorator:
		help := "bttui does not know this decorator and guesses that it passes its child's result on. Settle it with: mock NODE like KIND"
		return asGuess(converter(name, engine.Conversion{OnSuccess: success, OnFailure: failure}, help))
	default:
		return parts.StandIn(name, category, "Your own leaf. bttui does not have its code, so it succeeds at once until you mock it.")
	}
}

// asGuess marks a kind as a guess. The real node may act otherwise, so the analyses get no promises about it.
func asGuess(k *engine.Kind) *engine.Kind {
	k.Origin = engine.Guess
	k.Traits = engine.Traits{}
	return k
}

// MissingSubtree returns the stand-in for a call to a tree that was found nowhere.
func MissingSubtree(name string) *engine.Kind {
	return parts.StandIn(name, engine.Action, "A call to a tree that bttui could not find. It succeeds at once until you mock it.")
}
