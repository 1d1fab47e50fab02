package simulation

import (
	"slices"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/replay"
	"bttui/engine/wording"
	"bttui/views/scene"
	"bttui/views/text"
	"bttui/views/theme"
	"bttui/views/ui"
)

// notices keeps what the last command said that the user should not miss.
type notices struct {
	ctx  *ui.Context
	list []notice
	// hasNarration is set if the message is one of the scenario's.
	hasNarration bool
}

// notice is an entry in words. The entry is a copy, since the log reuses its own.
type notice struct {
	entry replay.LogEntry
	words string
}

const mostNotices = 2

func (n *notices) clear() { *n = notices{ctx: n.ctx} }

// collect takes what matters from a result. Narration and confirmations become the message.
func (n *notices) collect(tree *engine.Tree, result debug.Result, inLesson bool) {
	entries := result.Entries
	if result.Answer != nil {
		entries = append(slices.Clip(entries), result.Answer)
	}
	for _, entry := range entries {
		switch entry.Class() {
		case replay.ClassEvent, replay.ClassResult, replay.ClassError, replay.ClassExplanation, replay.ClassSearch, replay.ClassProof:
			// The headline, a pane or a page shows these.
		case replay.ClassNarration:
			if !inLesson && n.ctx.Message.Tone != ui.Warning {
				n.ctx.Inform(entryWords(n.ctx, tree, entry))
				n.hasNarration = true
			}
		case replay.ClassInput:
			if entry == result.Answer {
				n.ctx.Inform(wording.Entry(tree, entry))
			}
		default:
			n.add(notice{entry: *entry, words: wording.Entry(tree, entry)})
		}
	}
}

// addWarning adds a notice of the screen's own.
func (n *notices) addWarning(words string) {
	n.add(notice{entry: replay.LogEntry{Message: replay.Remark{}}, words: words})
}

func (n *notices) add(latest notice) {
	n.list = slices.DeleteFunc(n.list, latest.replaces)
	n.list = append(n.list[max(0, len(n.list)-mostNotices+1):], latest)
}

// replaces reports whether a notice says the same as an earlier one, or gives a later value of the same thing.
func (latest notice) replaces(earlier notice) bool {
	switch message := latest.entry.Message.(type) {
	case replay.Printed:
		before, _ := earlier.entry.Message.(replay.Printed)
		return before.Expression == message.Expression
	case replay.Listed:
		return earlier.entry.Class() == replay.ClassBlackboard
	}
	return latest.words == earlier.words
}

func (n *notices) addTo(status *ui.Status) {
	for i := range n.list {
		status.AddIndented(drawEntry(n.ctx.Theme, &n.list[i].entry, n.list[i].words), 2, 2)
	}
}

// drawEntry gives a log entry's sign, and then its words.
func drawEntry(t *theme.Theme, entry *replay.LogEntry, words string) text.Row {
	outcome := scene.EntryOutcome(entry)
	signStyle := t.Outcomes[outcome]
	wordsStyle := text.Plain
	switch class := entry.Class(); {
	case class == replay.ClassNotice:
		signStyle = t.Notice
		wordsStyle = t.Notice
	case class == replay.ClassInput || class == replay.ClassNarration || class == replay.ClassTiming:
		signStyle = t.Accent
		wordsStyle = t.Accent
	case entry.IsFailure():
		wordsStyle = t.Failure
	case class == replay.ClassStop:
		signStyle = t.Failure
	case class == replay.ClassResult:
		wordsStyle = t.Bold
	case scene.ShowsValue(entry):
		signStyle = t.Data
	case outcome == engine.Unticked:
		wordsStyle = t.Dim
	}
	return text.New(signStyle, scene.EntrySign(entry)+" ").Add(wordsStyle, words)
}
