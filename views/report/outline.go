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
	"bttui/views/scene"
)

// Outline prints a file's main tree or, where it has none, every tree that nothing calls.
// Warnings go to diagnostics.
func Outline(out, diagnostics io.Writer, file *btxml.TreeFile, choices btxml.Choices) error {
	ids := []string{choices.Tree}
	if choices.Tree == "" && file.Main == "" {
		uncalled, called := file.Candidates()
		ids = uncalled
		if len(ids) == 0 {
			ids = called
		}
	}
	w := bufio.NewWriter(out)
	warned := map[source.Problem]bool{}
	var warnings source.Problems
	for i, id := range ids {
		choices.Tree = id
		built, err := file.Build(choices)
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
				warned[warning] = true
				warnings = append(warnings, warning)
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
		guides := scene.Guides(tree, spec, int(spec.Depth))
		writeLine(w, fmt.Sprintf("%*d  %s%s", digits, spec.ID, guides, describe(scene.OfFile(tree, spec.ID))))
	}
}

func describe(node scene.Node) string {
	words := node.Type
	if node.Category == engine.SubTree {
		words = "SubTree " + words
	}
	if node.Label != node.Type {
		words += ` "` + node.Label + `"`
	}
	if node.Attributes != "" {
		words += "  " + node.Attributes
	}
	switch node.Badge {
	case scene.NoBadge:
		return words
	case scene.Broken:
		return fmt.Sprintf("%s  [%s: %s]", words, node.Badge, node.Fault)
	default:
		return fmt.Sprintf("%s  [%s]", words, node.Badge)
	}
}
