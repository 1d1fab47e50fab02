package wording

import (
	"fmt"
	"slices"
	"time"

	"bttui/engine"
	"bttui/engine/explore"
	"bttui/engine/explore/proof"
	"bttui/engine/explore/world"
	"bttui/engine/prose"
	"bttui/engine/scenario"
	"bttui/engine/source"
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
	for _, id := range ids {
		types = append(types, tree.Spec(id).Type)
	}
	return prose.List(withoutRepeats(types), most)
}

func doubts(tree *engine.Tree, premises *world.Premises) (notes []string) {
	for _, doubt := range premises.Doubts {
		notes = append(notes, quirkMet(tree, 0, doubt))
	}
	return notes
}

// SearchAnswer is what a question about every run came to, in whole sentences.
type SearchAnswer struct {
	Headline string
	// Details enlarge on that, and Premises say what it rests on.
	Details, Premises []string
}

// Sentences returns them all, in order.
func (a SearchAnswer) Sentences() []string {
	return slices.Concat([]string{a.Headline}, a.Details, a.Premises)
}

// mostAssumed bounds each list of names in what a proof assumes.
const mostAssumed = 40

// assumptions lists by name all that the runs from some openings were taken to be. Its arguments go in pairs.
func assumptions(trees []*engine.Tree, premises []*world.Premises) []string {
	var free, mocked, keys []string
	for i, tree := range trees {
		free = append(free, namesOf(tree, premises[i].Free)...)
		mocked = append(mocked, namesOf(tree, premises[i].Mocked)...)
		keys = append(keys, premises[i].Keys...)
	}
	var assumed []string
	if len(free) > 0 {
		assumed = append(assumed, "Free to give any result, at any time or never (a condition, at once): "+distinct(free)+".")
	}
	if len(mocked) > 0 {
		assumed = append(assumed, "Assumed to do as mocked: "+distinct(mocked)+".")
	}
	if len(keys) > 0 {
		assumed = append(assumed, "Free to change between any two ticks: "+distinct(keys)+".")
	}
	last := len(trees) - 1
	assumed = append(assumed, fmt.Sprintf("The host ticks every %s and on each wake-up. Nothing else writes a key or halts the tree.", engine.Span(premises[last].Period)))
	for i, tree := range trees {
		if output := premises[i].UnwrittenOutput; output != nil {
			leaf := tree.Spec(output.Leaf)
			assumed = append(assumed, fmt.Sprintf("But %s may write %s, which the tree or a rule reads; try: mock %s success with %s=VALUE",
				leaf.Label(), output.Key, scenario.Quote(leaf.Label()), output.Port))
		}
		assumed = append(assumed, doubts(tree, premises[i])...)
	}
	return withoutRepeats(assumed)
}

func namesOf(tree *engine.Tree, ids []engine.NodeID) (names []string) {
	for _, id := range ids {
		names = append(names, tree.Spec(id).Label())
	}
	return names
}

func distinct(names []string) string { return prose.List(withoutRepeats(names), mostAssumed) }

func withoutRepeats(texts []string) (kept []string) {
	listed := map[string]bool{}
	for _, text := range texts {
		if !listed[text] {
			listed[text] = true
			kept = append(kept, text)
		}
	}
	return kept
}

// whyNoProof says why a node keeps a search that found nothing from being a proof.
func whyNoProof(tree *engine.Tree, id engine.NodeID) string {
	spec := tree.Spec(id)
	if spec.Kind.Origin != engine.Guess {
		return hidesClock(tree, id)
	}
	return fmt.Sprintf("bttui only guesses at %s; define it, or write: mock %s like KIND", spec.Type, scenario.Quote(spec.Type))
}

func flaws(problems source.Problems) (sentences []string) {
	for _, problem := range problems {
		sentences = append(sentences, Problem(problem))
	}
	return sentences
}
