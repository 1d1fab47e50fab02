package debug

import (
	"fmt"
	"slices"
	"strings"

	"bttui/engine"
	"bttui/engine/prose"
)

var pastTense = [...]string{engine.Running: "is running", engine.Success: "succeeded", engine.Failure: "failed", engine.Skipped: "was skipped"}

func because(text, reason string) string {
	if reason == "" {
		return text
	}
	return text + ": " + reason
}

// Tell puts an entry into words. The text is the user's own in part, so make it printable.
func Tell(tree *engine.Tree, entry *Entry) string {
	switch entry.What {
	case Happened:
		return tellEvent(tree, entry)
	case Result:
		return "The tree returned " + entry.Status.String()
	case Printed:
		return entry.Text + " = " + entry.Value.String()
	case Listed:
		if len(entry.Pairs) == 0 {
			return "The blackboard is empty"
		}
		pairs := make([]string, len(entry.Pairs))
		for i, pair := range entry.Pairs {
			pairs[i] = pair.Key + " = " + pair.Value.String()
		}
		return strings.Join(pairs, ", ")
	default:
		return entry.Text
	}
}

func tellEvent(tree *engine.Tree, entry *Entry) string {
	who := "You"
	if entry.Node != 0 {
		who = tree.Called(entry.Node)
	}
	reason := tree.Explain(entry.Cause)
	switch entry.Kind {
	case engine.Entered:
		if entry.Status == engine.Running {
			return who + " is about to be ticked again; it was left RUNNING"
		}
		return who + " is about to be ticked; it is " + entry.Status.String()
	case engine.Returned:
		if entry.Status == engine.Running && entry.From != engine.Running && tree.Spec(entry.Node).IsLeaf() {
			return because(who+" started", reason)
		}
		return because(who+" "+pastTense[entry.Status], reason)
	case engine.WasHalted:
		return tellHalt(tree, entry.Node, entry.Cause)
	case engine.Reached:
		return who + " is about to do: " + strings.TrimSpace(tree.Spec(entry.Node).Kind.Algorithm.Statements[entry.Statement-1])
	case engine.Asked:
		return who + " asks what it should return"
	case engine.Wrote:
		key := tree.Board.Layout().Qualified(entry.Key)
		if entry.Value.Empty() {
			return who + " removed " + key
		}
		return fmt.Sprintf("%s set %s to %s", who, key, entry.Value)
	case engine.WokeUp:
		return because(who+" wants a tick at once", reason)
	case engine.TimerSet:
		return fmt.Sprintf("%s counts %s, until %s", who, engine.Span(entry.Due.Sub(entry.Time)), entry.Due)
	case engine.TimerFired:
		return who + " is due, and waits for a tick"
	default:
		return fmt.Sprintf("%s went from %s to %s", who, entry.From, entry.Status)
	}
}

func tellHalt(tree *engine.Tree, node engine.NodeID, cause engine.Cause) string {
	who := tree.Called(node)
	switch {
	case cause.By == 0:
		return "You halted " + who
	case cause.By == node:
		return because(who+" halted itself", tree.Explain(cause))
	case cause.Reason == engine.ParentHalted:
		return tree.Called(cause.By) + " passed the halt on to " + who
	}
	return because(tree.Called(cause.By)+" halted "+who, tree.Explain(cause))
}

// LastOutcome says what a node last did, and why. It is empty for one that has done nothing.
func (r *Run) LastOutcome(id engine.NodeID) string {
	tick, cause := r.machine.LastActive(id), r.machine.Cause(id)
	switch outcome := r.machine.OutcomeIn(id, tick); {
	case outcome == engine.Unticked || r.IsEntered(id):
		return ""
	case outcome == engine.Halted && cause.Reason != 0:
		return tellHalt(r.built.Tree, id, cause)
	case outcome == engine.Halted:
		return r.label(id) + " was halted"
	default:
		return because(r.label(id)+" "+pastTense[outcome], r.built.Explain(cause))
	}
}

// Earlier returns what a node last did, if that was since the root last started.
func (r *Run) Earlier(id engine.NodeID) engine.Outcome {
	if tick := r.machine.LastActive(id); tick >= r.firstTick {
		return r.machine.OutcomeIn(id, tick)
	}
	return engine.Unticked
}

// IsEntered reports whether the run is paused inside a node's tick.
func (r *Run) IsEntered(id engine.NodeID) bool { return r.open != nil && r.machine.InTick(id) }

// Episode returns the entries of the last tick, advance or input that had any, and whether that was
// the very last thing to happen.
func (r *Run) Episode() (entries []*Entry, current bool) {
	now := r.Moment()
	return slices.Collect(r.log.between(r.episodeFrom, r.episodeTo)), now.Tick == r.episodeEnd.Tick && now.Time == r.episodeEnd.Time
}

// Headline explains the present step in a sentence or two. With stale set it tells of the last thing
// that happened even if quiet ticks have followed, as suits a run that is playing.
func (r *Run) Headline(stale bool) string {
	if at, paused := r.Paused(); paused {
		return tellEvent(r.built.Tree, &Entry{Event: at}) + "."
	}
	entries, current := r.Episode()
	if current || stale {
		if summary := r.summarise(entries); summary != "" {
			return summary
		}
	}
	m := r.machine
	switch {
	case m.Ticks() == 0:
		return ""
	case m.Now() > r.tickedAt:
		return fmt.Sprintf("The clock is %s past the last tick.", engine.Span(m.Now().Sub(r.tickedAt)))
	case r.result != engine.Running:
		return fmt.Sprintf("Tick %d went as the one before, and the tree returned %s.", m.Ticks(), r.result)
	}
	if deepest := r.Running(1); len(deepest) > 0 {
		return fmt.Sprintf("Nothing new in tick %d. %s.", m.Ticks(), r.LastOutcome(deepest[0]))
	}
	return fmt.Sprintf("Nothing new in tick %d.", m.Ticks())
}

// Running returns up to limit running nodes that have no running child: where the tree is at work.
func (r *Run) Running(limit int) []engine.NodeID {
	var ends []engine.NodeID
	for id := engine.Root; int(id) <= r.built.Len() && len(ends) <= limit; id++ {
		if r.machine.Status(id) != engine.Running {
			if !r.IsEntered(id) {
				id = r.built.Spec(id).Last
			}
			continue
		}
		if last := len(ends) - 1; last >= 0 && r.built.Spec(ends[last]).Contains(id) {
			ends = ends[:last]
		}
		ends = append(ends, id)
	}
	return ends[:min(len(ends), limit)]
}

// summarise picks what matters from an episode: what was halted or else what decided, what began, and
// how the tree ended.
func (r *Run) summarise(entries []*Entry) string {
	var halts []*Entry
	var started []string
	var decided, other, result *Entry
	finished := engine.NodeID(0)
	for _, entry := range entries {
		switch {
		case entry.What == Result:
			result = entry
		case entry.What != Happened && entry.What != Input: // the screen shows these by themselves
		case entry.What != Happened || entry.Kind != engine.Returned && entry.Kind != engine.WasHalted:
			if other == nil || other.Kind != engine.WokeUp || entry.What != Happened {
				other = entry
			}
		case entry.Kind == engine.WasHalted:
			halts = append(halts, entry)
		case entry.Status == engine.Running:
			started = append(started, r.label(entry.Node))
		default:
			// A result that only passes a child's on says less than the child's, and the end of a run
			// says more than a check that was over at once.
			own := finished == 0 || !r.built.Spec(entry.Node).Contains(finished)
			if finished = entry.Node; own && (decided == nil || entry.From == engine.Running || decided.From != engine.Running) {
				decided = entry
			}
		}
	}
	var sentences []string
	switch {
	case len(halts) > 0:
		sentences = append(sentences, r.tellHalts(halts))
	case decided != nil && (decided.From == engine.Running || len(started) == 0):
		sentences = append(sentences, Tell(r.built.Tree, decided))
	case other != nil && len(started) == 0:
		sentences = append(sentences, Tell(r.built.Tree, other))
	}
	if len(started) > 0 {
		sentences = append(sentences, prose.List(started, 3)+" started")
	}
	if result != nil {
		sentences = append(sentences, Tell(r.built.Tree, result))
	}
	if len(sentences) == 0 {
		return ""
	}
	return strings.Join(sentences, ". ") + "."
}

func (r *Run) tellHalts(halts []*Entry) string {
	first := halts[0]
	text := tellHalt(r.built.Tree, first.Node, first.Cause)
	if len(halts) > 1 {
		var path []string
		for _, halt := range halts[1:] {
			path = append(path, r.label(halt.Node))
		}
		const shown = 5
		if len(path) > shown {
			path = append(path[:shown-2], "…", path[len(path)-1])
		}
		text += ". The halt went on to " + strings.Join(path, " → ")
	}
	if by := first.Cause.By; by != 0 && r.machine.LastActive(first.Node) > r.machine.Ticks() {
		text += ". " + r.label(by) + " reports it on the next tick"
	}
	return text
}
