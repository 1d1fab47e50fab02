package scenario

import (
	"time"

	"bttui/engine"
)

// Export writes a picture or a summary of the run to a file.
type Export struct {
	What Exported
	Path string
	// From and To bound a timeline. A To of 0 is the end of the run.
	From, To engine.Time
}

// Exported is what an Export writes.
type Exported string

// What can be exported.
const (
	ExportDiagram  Exported = "diagram"
	ExportTimeline Exported = "timeline"
	ExportSummary  Exported = "summary"
	ExportMermaid  Exported = "mermaid"
)

func exportVerbs() []Verb {
	return []Verb{{
		Name: "export", Group: session, parse: parseExport,
		makes: []declaration{declare[Export](PromptOnly | ReadOnly)},
		Forms: []Form{
			{Syntax: "diagram FILE", Help: "At the prompt: write the tree as it is now, with its folds, as SVG."},
			{Syntax: "timeline FILE [from TIME] [to TIME]", Help: "At the prompt: write the timeline of the run, or of a stretch of it, as SVG."},
			{Syntax: "summary FILE", Help: "At the prompt: write what the actions have done so far, and why it ended so, as Markdown."},
			{Syntax: "mermaid FILE", Help: "At the prompt: write the diagram as Mermaid text."},
		},
	}}
}

func parseExport(c *reader) Command {
	sorts := []Exported{ExportDiagram, ExportTimeline, ExportSummary, ExportMermaid}
	export := Export{What: sorts[c.choice("diagram", "timeline", "summary", "mermaid")]}
	export.Path = c.word("the file").Text
	if export.What != ExportTimeline {
		return export
	}
	if c.accept("from") {
		export.From = engine.Time(c.duration())
	}
	if c.accept("to") {
		pos := c.pos
		export.To = engine.Time(c.duration())
		if export.To <= export.From {
			c.fail(pos, "the stretch must end after it begins")
		}
	}
	return export
}

func (c Export) spell(string) string {
	parts := []string{"export", string(c.What), Quote(c.Path)}
	if c.From != 0 {
		parts = append(parts, "from", time.Duration(c.From).String())
	}
	if c.To != 0 {
		parts = append(parts, "to", time.Duration(c.To).String())
	}
	return words(parts...)
}
