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

// Outline prints some trees.
func Outline(out io.Writer, trees []*btxml.Built) error {
	w := bufio.NewWriter(out)
	for i, built := range trees {
		if i > 0 {
			writeLine(w, "")
		}
		writeLine(w, heading(built))
		writeTree(w, built.Tree)
	}
	return w.Flush()
}

// WarnOfTrees prints the warnings of some trees, each once.
func WarnOfTrees(diagnostics io.Writer, trees []*btxml.Built) {
	warned := map[source.Problem]bool{}
	var warnings source.Problems
	for _, built := range trees {
		for _, warning := range built.Warnings {
			if !warned[warning] {
				warned[warning] = true
				warnings = append(warnings, warning)
			}
		}
	}
	Warn(diagnostics, warnings)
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
