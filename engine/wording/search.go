package wording

import (
	"fmt"
	"time"

	"bttui/engine"
	"bttui/engine/explore"
	"bttui/engine/explore/proof"
	"bttui/engine/explore/world"
	"bttui/engine/prose"
)

// This file has the phrases that the answers of all searches share.

// gaveUp follows "the search". timeLimit is the bound after which it would be cancelled, or 0 if only the user could do that.
func gaveUp(end explore.End, timeLimit time.Duration) string {
	switch {
	case end == explore.TooManyStates:
		return "hit its bound on states"
	case end == explore.TooManyTicks:
		return "hit its bound on ticks"
	case end == explore.TooMuchMemory:
		return "hit its bound on memory"
	case timeLimit > 0:
		return fmt.Sprintf("hit its bound on time, %s,", timeLimit)
	}
	return "was stopped"
}

func provedBy(tree *engine.Tree, attempt proof.Attempt) string {
	if attempt.Top == engine.Root {
		return "proved for any timing"
	}
	return fmt.Sprintf("proved on %s alone, for any timing and whatever lies above it", tree.Called(attempt.Top))
}

func hidesClock(tree *engine.Tree, id engine.NodeID) string {
	return tree.Called(id) + " reads the clock and keeps no engine.Time, so its states do not show what it will do"
}

// typesOf lists the types of some nodes, each once.
func typesOf(tree *engine.Tree, ids []engine.NodeID, most int) string {
	var types []string
	listed := map[string]bool{}
	for _, id := range ids {
		if name := tree.Spec(id).Type; !listed[name] {
			listed[name] = true
			types = append(types, name)
		}
	}
	return prose.List(types, most)
}

func doubts(tree *engine.Tree, premises *world.Premises) (notes []string) {
	for _, doubt := range premises.Doubts {
		notes = append(notes, quirkMet(tree, 0, doubt))
	}
	return notes
}
