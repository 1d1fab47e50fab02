package wording

import (
	"fmt"
	"strings"

	"bttui/engine"
	"bttui/engine/prose"
	"bttui/engine/replay"
)

// Headline explains a run's present step in a sentence or two. While the run is playing, it tells of the last thing
// that happened even if quiet ticks have followed.
func Headline(run *replay.Run, playing bool) string {
	if at, paused := run.Paused(); paused {
		return Event(run.Tree(), &at) + "."
	}
	if episode := run.Episode(); episode.Current || playing {
		if sentences := summarise(run, episode.Entries); len(sentences) > 0 {
			return strings.Join(sentences, ". ") + "."
		}
	}
	ticks := run.Machine().Ticks()
	sinceTick := run.Machine().Now().Sub(run.LastTick().Time)
	switch {
	case ticks == 0:
		return ""
	case sinceTick > 0:
		return fmt.Sprintf("The clock is %s past the last tick.", engine.Span(sinceTick))
	case run.Host().Result != engine.Running:
		return fmt.Sprintf("Tick %d went as the one before, and the tree returned %s.", ticks, run.Host().Result)
	}
	if deepest := run.Running(1); len(deepest) > 0 {
		return fmt.Sprintf("Nothing new in tick %d. %s.", ticks, LastOutcome(run, deepest[0]))
	}
	return fmt.Sprintf("Nothing new in tick %d.", ticks)
}

// highlights is what matters in an episode. Each entry may be nil.
type highlights struct {
	halts   []*replay.LogEntry
	started []string
	// decisive is the result that says most, and lastFinished the node of the latest result.
	decisive     *replay.LogEntry
	lastFinished engine.NodeID
	// other is the latest input, write, timer or wake-up.
	other  *replay.LogEntry
	result *replay.LogEntry
}

func (h *highlights) add(tree *engine.Tree, entry *replay.LogEntry) {
	switch class := entry.Class(); {
	case class == replay.ClassResult:
		h.result = entry
	case class == replay.ClassInput:
		h.other = entry
	case class != replay.ClassEvent:
		// The screen shows these by themselves.
	case entry.Kind == engine.WasHalted:
		h.halts = append(h.halts, entry)
	case entry.Kind == engine.Returned && entry.Status == engine.Running:
		h.started = append(h.started, tree.Called(entry.Node))
	case entry.Kind == engine.Returned:
		h.addResult(tree, entry)
	case h.other == nil || !h.other.IsEvent(engine.WokeUp):
		h.other = entry
	}
}

// addResult prefers a node's own result to one that only passes a child's on, and the end of a run to a check that
// was over at once.
func (h *highlights) addResult(tree *engine.Tree, entry *replay.LogEntry) {
	passesOn := h.lastFinished != 0 && tree.Spec(entry.Node).Contains(h.lastFinished)
	h.lastFinished = entry.Node
	outweighed := h.decisive != nil && h.decisive.From == engine.Running && entry.From != engine.Running
	if !passesOn && !outweighed {
		h.decisive = entry
	}
}

// summarise tells what was halted or else what decided, what began, and how the tree ended.
func summarise(run *replay.Run, entries []*replay.LogEntry) (sentences []string) {
	tree := run.Tree()
	var h highlights
	for _, entry := range entries {
		h.add(tree, entry)
	}
	switch {
	case len(h.halts) > 0:
		sentences = halts(run, h.halts)
	case h.decisive != nil && (h.decisive.From == engine.Running || len(h.started) == 0):
		sentences = append(sentences, Entry(tree, h.decisive))
	case h.other != nil && len(h.started) == 0:
		sentences = append(sentences, Entry(tree, h.other))
	}
	if len(h.started) > 0 {
		sentences = append(sentences, prose.List(h.started, mostNamed)+" started")
	}
	if h.result != nil {
		sentences = append(sentences, Entry(tree, h.result))
	}
	return sentences
}

func halts(run *replay.Run, entries []*replay.LogEntry) []string {
	tree := run.Tree()
	first := entries[0]
	sentences := []string{halted(tree, first.Node, first.Cause)}
	var path []string
	for _, entry := range entries[1:] {
		path = append(path, tree.Called(entry.Node))
	}
	const shown = 5
	if len(path) > shown {
		path = append(path[:shown-2], "…", path[len(path)-1])
	}
	if len(path) > 0 {
		sentences = append(sentences, "The halt went on to "+strings.Join(path, " → "))
	}
	byTimer := run.Machine().LastActive(first.Node) > run.Machine().Ticks()
	if first.Cause.By != 0 && byTimer {
		sentences = append(sentences, tree.Called(first.Cause.By)+" reports it on the next tick")
	}
	return sentences
}
