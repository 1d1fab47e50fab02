package views

import (
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"bttui/engine"
	"bttui/engine/btxml"
	"bttui/engine/lint"
	"bttui/engine/source"
	"bttui/views/text"
)

// findings is what is doubtful about the running tree: its warnings, and what the linter found.
type findings struct {
	warnings source.Problems
	linted   source.Problems
	lintedOf *btxml.Built // that is being linted, or has been
	// The list that is shown, and the first of it for each node that has any.
	list   source.Problems
	byNode map[engine.NodeID]*source.Problem
}

type lintedMsg struct {
	of    *btxml.Built
	found source.Problems
}

// refreshFindings takes the session's warnings, and lints its tree in the background if that is new.
func (m *model) refreshFindings() tea.Cmd {
	f, built := &m.findings, m.session.Built()
	f.warnings = lint.Unsilenced(built.File, m.session.Warnings())
	var cmd tea.Cmd
	if f.lintedOf != built {
		f.lintedOf, f.linted = built, nil
		cmd = func() tea.Msg { return lintedMsg{built, lint.Tree(built)} }
	}
	f.index(built.Tree)
	return cmd
}

func (m *model) takeFindings(msg lintedMsg) {
	if f := &m.findings; f.lintedOf == msg.of {
		f.linted = msg.found
		if f.index(msg.of.Tree); m.page != nil {
			m.page.cells = 0 // lay it out again
		}
	}
}

// index gives each finding to the nodes in whose start tag it lies.
func (f *findings) index(tree *engine.Tree) {
	f.list, f.byNode = slices.Concat(f.linted, f.warnings), map[engine.NodeID]*source.Problem{}
	byTag := map[source.Pos]*source.Problem{}
	for i, finding := range slices.Backward(f.list) {
		if finding.Rule != "" && finding.Pos.Known() {
			byTag[tagOf(finding.Pos)] = &f.list[i]
		}
	}
	for i := 0; i < tree.Len() && len(byTag) > 0; i++ {
		if finding := byTag[tree.Specs[i].Pos]; finding != nil {
			f.byNode[tree.Specs[i].ID] = finding
		}
	}
}

// tagOf returns the start of the tag that a position lies in.
func tagOf(pos source.Pos) source.Pos {
	text := pos.File.Text
	pos.Offset = max(strings.LastIndexByte(text[:min(pos.Offset+1, len(text))], '<'), 0)
	return pos
}

func (m *model) findingStyle(finding *source.Problem) text.Style {
	if lint.LevelOf(finding.Rule) == lint.Error {
		return m.theme.failure
	}
	return m.theme.notice
}

func withRule(words string, rule source.Rule) string {
	if rule == "" {
		return words
	}
	return words + " [" + string(rule) + "]"
}

func (m *model) warningsPage() *page {
	return &page{title: "Warnings", selects: true, lay: func(cells int) []item {
		warnings := slices.Concat(m.broken, m.findings.list)
		if project := m.session.Built().File; project.FormatGuessed {
			warnings = append(warnings, source.Problem{Message: fmt.Sprintf(
				"The file has no BTCPP_format, so %s is a guess from what it uses. --btcpp 3 or 4 settles it.", project.Dialect().LibraryName())})
		}
		var items []item
		for _, warning := range warnings[:min(len(warnings), 1000)] {
			for i, line := range text.New(text.Plain, withRule(problemText(warning), warning.Rule)).Wrap(cells, 2) {
				if items = append(items, item{line: line}); i == 0 {
					items[len(items)-1].open = func() (tea.Cmd, error) { return m.goTo(warning.Pos), nil }
				}
			}
		}
		if len(items) == 0 {
			return []item{{line: text.New(m.theme.dim, "None.")}}
		}
		return items
	}}
}

// goTo closes the page and selects the node written at a position, or else opens the editor there.
func (m *model) goTo(pos source.Pos) tea.Cmd {
	if m.page = nil; !pos.Known() {
		return nil
	}
	tree, tag := m.session.Tree(), tagOf(pos)
	if i := slices.IndexFunc(tree.Specs, func(spec engine.Spec) bool { return spec.Pos == tag }); i >= 0 {
		m.outline.show(tree.Specs[i].ID)
		m.focus = treePane
		return nil
	}
	return m.openEditor(pos)
}
