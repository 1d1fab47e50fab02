package text

import (
	"strings"

	"bttui/engine"
	"bttui/engine/debug"
)

// Sign returns the glyph of an outcome. Colour only ever repeats what the glyph says.
func Sign(outcome engine.Outcome) string {
	return [...]string{"·", "●", "✓", "✗", "○", "■"}[outcome]
}

// Outcome returns the outcome that an entry reports, or Unticked.
func Outcome(entry *debug.Entry) engine.Outcome {
	switch {
	case entry.What == debug.Result, entry.What == debug.Happened && entry.Kind == engine.Returned:
		return engine.Did(entry.Status)
	case entry.What == debug.Happened && entry.Kind == engine.WasHalted:
		return engine.Halted
	case entry.What == debug.Met:
		return engine.Did(engine.Success)
	case entry.What == debug.Unmet || entry.What == debug.Raised || entry.What == debug.Refused:
		return engine.Did(engine.Failure)
	}
	return engine.Unticked
}

// EntrySign returns the glyph that stands before an entry.
func EntrySign(entry *debug.Entry) string {
	switch {
	case entry.What == debug.Notice:
		return "!"
	case entry.What == debug.Stopped:
		return "◉"
	case entry.What == debug.Explained:
		return "?"
	case entry.What == debug.Input || entry.What == debug.Said:
		return "›"
	case entry.What == debug.Printed || entry.What == debug.Listed || entry.What == debug.Happened && entry.Kind == engine.Wrote:
		return "="
	}
	return Sign(Outcome(entry))
}

// Guides returns the lines that join a node to its ancestors, two cells a level, for at most its
// innermost levels.
func Guides(tree *engine.Tree, spec *engine.Spec, levels int) string {
	levels = max(min(levels, int(spec.Depth)), 0)
	parts := make([]string, levels)
	for level := levels - 1; level >= 0; level-- {
		parent := tree.Spec(spec.Parent)
		choices := [2]string{"│ ", "  "}
		if level == levels-1 {
			choices = [2]string{"├ ", "└ "}
		}
		if parts[level] = choices[0]; spec.Last == parent.Last {
			parts[level] = choices[1]
		}
		spec = parent
	}
	return strings.Join(parts, "")
}

// Attributes returns the ports and conditions that the file gives a node, as port=value.
func Attributes(spec *engine.Spec) string {
	var parts []string
	for _, binding := range spec.Ports {
		if binding.Given {
			parts = append(parts, binding.Port.Name+"="+quoteIfSpaced(binding.Text))
		}
	}
	if spec.ScriptAttributes != nil {
		for condition, code := range spec.ScriptAttributes {
			if code != nil {
				parts = append(parts, engine.ScriptAttributeNames[condition]+"="+quoteIfSpaced(code.Text))
			}
		}
	}
	return strings.Join(parts, " ")
}

func quoteIfSpaced(text string) string {
	if words := strings.Fields(text); len(words) != 1 {
		return `"` + strings.Join(words, " ") + `"`
	}
	return text
}

// Badge returns the word that marks a node whose behaviour is not simply its own, or "".
func Badge(spec *engine.Spec, mock *engine.Mock) string {
	switch {
	case mock != nil && mock.Asks():
		return "ask"
	case mock != nil && mock.Rank != engine.Usual:
		return "mock"
	case spec.Fault != "":
		return "broken"
	case spec.Kind.Origin == engine.StandIn:
		return "stand-in"
	case spec.Kind.Origin == engine.Guess:
		return "guess"
	case spec.Kind.Origin == engine.Model:
		return "model"
	}
	return ""
}
