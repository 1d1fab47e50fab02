package scene

import (
	"strings"

	"bttui/engine"
	"bttui/engine/replay"
)

var outcomeSigns = [...]string{
	engine.Unticked: "·",
	engine.Running:  "●",
	engine.Success:  "✓",
	engine.Failure:  "✗",
	engine.Skipped:  "○",
	engine.Halted:   "■",
}

// Sign returns the glyph of an outcome. Colour only ever repeats what the glyph says.
func Sign(outcome engine.Outcome) string { return outcomeSigns[outcome] }

// EntryOutcome returns the outcome that a log entry reports, or Unticked.
func EntryOutcome(entry *replay.LogEntry) engine.Outcome {
	switch {
	case entry.Class() == replay.ClassResult || entry.IsEvent(engine.Returned):
		return engine.Did(entry.Status)
	case entry.IsEvent(engine.WasHalted):
		return engine.Halted
	case entry.Class() == replay.ClassMet:
		return engine.Did(engine.Success)
	case entry.IsFailure():
		return engine.Did(engine.Failure)
	}
	return engine.Unticked
}

// ShowsValue reports whether a log entry is about a value on the blackboard.
func ShowsValue(entry *replay.LogEntry) bool {
	return entry.IsEvent(engine.Wrote) || entry.Class() == replay.ClassValue || entry.Class() == replay.ClassBlackboard
}

// EntrySign returns the glyph that stands before a log entry.
func EntrySign(entry *replay.LogEntry) string {
	switch class := entry.Class(); {
	case class == replay.ClassNotice:
		return "!"
	case class == replay.ClassStop:
		return "◉"
	case class == replay.ClassExplanation:
		return "?"
	case class == replay.ClassInput || class == replay.ClassNarration:
		return "›"
	case ShowsValue(entry):
		return "="
	}
	return Sign(EntryOutcome(entry))
}

// Guides returns the lines that join a node to its ancestors in an outline, two cells a level, for at most its
// innermost levels.
func Guides(tree *engine.Tree, spec *engine.Spec, levels int) string {
	levels = max(min(levels, int(spec.Depth)), 0)
	parts := make([]string, levels)
	for level := levels - 1; level >= 0; level-- {
		parent := tree.Spec(spec.Parent)
		isOwnLevel := level == levels-1
		isLastChild := spec.Last == parent.Last
		switch {
		case isOwnLevel && isLastChild:
			parts[level] = "└ "
		case isOwnLevel:
			parts[level] = "├ "
		case isLastChild:
			parts[level] = "  "
		default:
			parts[level] = "│ "
		}
		spec = parent
	}
	return strings.Join(parts, "")
}
