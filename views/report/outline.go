// Package report is bttui without a screen: a run as text or JSON Lines, a tree as an outline, and
// problems as a compiler prints them.
package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"bttui/engine"
	"bttui/engine/btxml"
	"bttui/engine/prose"
	"bttui/engine/source"
	"bttui/views/text"
)

// Outline prints a project's main tree or, where it has none, every tree that nothing calls.
// Warnings go to diagnostics.
func Outline(out, diagnostics io.Writer, project *btxml.TreeFile, choices btxml.Choices) error {
	ids := []string{choices.Tree}
	if choices.Tree == "" && project.Main == "" {
		uncalled, called := project.Candidates()
		if ids = uncalled; len(ids) == 0 {
			ids = called
		}
	}
	w := bufio.NewWriter(out)
	warned := map[source.Problem]bool{}
	var warnings source.Problems
	for i, id := range ids {
		choices.Tree = id
		built, err := project.Build(choices)
		if err != nil {
			return err
		}
		if i > 0 {
			writeLine(w, "")
		}
		writeLine(w, heading(built))
		writeTree(w, built.Tree)
		for _, warning := range built.Warnings {
			if !warned[warning] {
				warned[warning], warnings = true, append(warnings, warning)
			}
		}
	}
	err := w.Flush()
	Warn(diagnostics, warnings)
	return err
}

// writeLine leaves errors to the writer's Flush.
func writeLine(w *bufio.Writer, line string) {
	_, _ = w.WriteString(source.Printable(line))
	_ = w.WriteByte('\n')
}

func heading(built *btxml.Built) string {
	parts := []string{built.ID, built.File.Path, built.Dialect.LibraryName()}
	if built.File.FormatGuessed {
		parts[2] += " (guessed: no BTCPP_format)"
	}
	if built.Nav2 {
		parts = append(parts, "Nav2 "+built.Dialect.Release.String())
	}
	return strings.Join(append(parts, prose.Count(built.Len(), "node")), " · ")
}

func writeTree(w *bufio.Writer, tree *engine.Tree) {
	digits := len(fmt.Sprint(tree.Len()))
	for spec := range tree.All() {
		line := fmt.Sprintf("%*d  %s", digits, spec.ID, text.Guides(tree, spec, int(spec.Depth)))
		if spec.Kind.Category == engine.SubTree {
			line += "SubTree "
		}
		if line += spec.Type; spec.Label() != spec.Type {
			line += ` "` + spec.Name + `"`
		}
		if attributes := text.Attributes(spec); attributes != "" {
			line += "  " + attributes
		}
		if spec.Fault != "" {
			line += "  [broken: " + spec.Fault + "]"
		} else if badge := text.Badge(spec, nil); badge != "" {
			line += "  [" + badge + "]"
		}
		writeLine(w, line)
	}
}

// Warn prints warnings, a line each.
func Warn(out io.Writer, warnings source.Problems) {
	w := bufio.NewWriter(out)
	for _, warning := range warnings {
		writeLine(w, located(warning, "warning"))
	}
	_ = w.Flush() // there is nowhere left to report this
}

func located(problem source.Problem, level string) string {
	problem.Message = level + ": " + problem.Message
	return problem.Error()
}

// Fail prints an error: each of its problems with the source line and a caret.
func Fail(out io.Writer, err error) {
	const shown, width = 20, 120
	w := bufio.NewWriter(out)
	problems := source.ProblemsOf(err, source.Pos{})
	for _, problem := range problems[:min(len(problems), shown)] {
		if problem.Pos.File == nil {
			writeLine(w, "bttui: "+problem.Message)
			continue
		}
		writeLine(w, located(problem, "error"))
		if line, caret := problem.Excerpt(width); line != "" {
			writeLine(w, "    "+line)
			writeLine(w, "    "+caret)
		}
	}
	if len(problems) > shown {
		writeLine(w, fmt.Sprintf("and %d more", len(problems)-shown))
	}
	_ = w.Flush() // there is nowhere left to report this
}
