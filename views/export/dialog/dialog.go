// Package dialog is the screen's way to an export, for either subject: the line that a key offers, and the file that
// comes of it.
package dialog

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"bttui/engine"
	"bttui/engine/scenario"
	"bttui/engine/source"
	"bttui/views/export"
	"bttui/views/overlay"
	"bttui/views/pane"
	"bttui/views/savefile"
	"bttui/views/text"
	"bttui/views/ui"
)

const verb = "export "

// Panes is what the offer goes by.
type Panes interface {
	Focus() pane.ID
	// ZoomedStretch returns two zeros if the timeline shows the whole run.
	ZoomedStretch() (from, to engine.Time)
}

// Open offers to export what the focused pane shows, under a file name that begins with stem. The user may change all of that.
func Open(ctx *ui.Context, panes Panes, stem string, do func(scenario.Export) ui.Reply) ui.Reply {
	offered := scenario.Line{Command: offer(panes, stem)}.String()
	return ui.Open(overlay.NewField(ctx, overlay.FieldSpec{
		Label: verb,
		Hint:  func(string) []text.Row { return []text.Row{hint(ctx)} },
		Complete: func(typed string) (int, []string) {
			start, words := scenario.Complete(verb+typed, scenario.Vocabulary{})
			return start - len(verb), words
		},
		Accept: func(typed string) ui.Reply {
			line, err := scenario.Parse(verb + typed)
			if err != nil {
				return ui.Fail(errors.New(source.ProblemsOf(err, source.Pos{})[0].Message))
			}
			return do(line.Command.(scenario.Export))
		},
	}, strings.TrimPrefix(offered, verb)))
}

func offer(panes Panes, stem string) scenario.Export {
	switch panes.Focus() {
	case pane.Timeline:
		from, to := panes.ZoomedStretch()
		return scenario.Export{What: scenario.ExportTimeline, Path: stem + "-timeline.svg", From: from, To: to}
	case pane.Log, pane.Why:
		return scenario.Export{What: scenario.ExportSummary, Path: stem + "-summary.md"}
	default:
		return scenario.Export{What: scenario.ExportDiagram, Path: stem + ".svg"}
	}
}

func hint(ctx *ui.Context) (row text.Row) {
	for _, form := range scenario.Lookup(strings.TrimSpace(verb)).Forms {
		what, rest, _ := strings.Cut(form.Syntax, " ")
		if len(row) > 0 {
			row = row.Add(ctx.Theme.Dim, " · ")
		}
		row = row.Add(ctx.Theme.Data, what).Add(ctx.Theme.Dim, " "+rest)
	}
	return row
}

// extensions has those that each sort of file may have. The first is the usual one.
var extensions = map[scenario.Exported][]string{
	scenario.ExportDiagram:  {".svg"},
	scenario.ExportTimeline: {".svg"},
	scenario.ExportSummary:  {".md", ".markdown", ".txt"},
	scenario.ExportMermaid:  {".mmd", ".mermaid", ".txt"},
}

// Gather takes from a run all that an export needs, which may take long. The file can then be written on any goroutine.
func Gather(run export.Source, command scenario.Export, folded export.Folds) (savefile.File, error) {
	file := savefile.File{Path: command.Path}
	switch allowed, given := extensions[command.What], filepath.Ext(file.Path); {
	case given == "":
		file.Path += allowed[0]
	case !slices.Contains(allowed, strings.ToLower(given)):
		return file, fmt.Errorf("export %s writes a %s file, not %s", command.What, allowed[0], given)
	}
	switch command.What {
	case scenario.ExportDiagram:
		figure := run.Figure(folded)
		file.Contents = func(w io.Writer) error { return export.WriteDiagram(w, figure) }
	case scenario.ExportMermaid:
		figure := run.Figure(folded)
		file.Contents = func(w io.Writer) error { return export.WriteMermaid(w, figure) }
		if caveat := export.MermaidCaveat(figure); caveat != "" {
			file.Caveat = ", but " + caveat + "; fold the tree, or export a diagram"
		}
	case scenario.ExportSummary:
		file.Contents = run.Summary().WriteMarkdown
	case scenario.ExportTimeline:
		chart, err := run.Chart(export.Stretch{From: command.From, To: command.To}, folded)
		if err != nil {
			return file, err
		}
		file.Contents = chart.WriteSVG
	}
	return file, nil
}
