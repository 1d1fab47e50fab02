package views

import (
	tea "charm.land/bubbletea/v2"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/scenario"
	"bttui/views/text"
)

// whyPane holds the last explanation. It stays while the user visits its links.
type whyPane struct {
	answer *debug.Entry
	title  string
	links  []debug.Link
	visit  func(link int) tea.Cmd // goes to its moment
	linkOf []int                  // by row, of the last frame
}

func (m *model) showWhy(answer *debug.Entry) {
	if m.why.answer != answer {
		m.why = whyPane{answer: answer, title: "Why: " + m.session.Tree().Called(answer.Node), links: m.session.Links(), visit: m.seekLink}
		m.focus, m.scrolls[whyPaneID] = whyPaneID, scroll{}
		m.outline.show(answer.Node)
	}
}

// whyLines wraps the links, and notes which link each row belongs to.
func (m *model) whyLines(cells int) []text.Line {
	var lines []text.Line
	m.why.linkOf = m.why.linkOf[:0]
	for i, link := range m.why.links {
		lead := "↳ "
		if i == 0 {
			lead = "  "
		}
		for _, line := range text.New(m.theme.accent, lead).Add(text.Plain, link.Text).Wrap(cells, 2) {
			lines, m.why.linkOf = append(lines, line), append(m.why.linkOf, i)
		}
	}
	return lines
}

func (m *model) whyContent(cells int) content {
	lines := m.whyLines(cells)
	return content{
		title: m.why.title, count: len(lines), row: func(i int) text.Line { return lines[i] },
		group: func(i int) int { return m.why.linkOf[i] },
		node:  func(i int) engine.NodeID { return m.why.links[m.why.linkOf[i]].Node },
	}
}

// visitLink takes the run to the moment of the selected link.
func (m *model) visitLink() tea.Cmd {
	row := m.scrolls[whyPaneID].cursor
	if row >= len(m.why.linkOf) {
		return nil
	}
	link := m.why.links[m.why.linkOf[row]]
	if link.Node != 0 {
		m.outline.show(link.Node)
		m.outline.follow = false
	}
	return m.why.visit(m.why.linkOf[row])
}

func (m *model) seekLink(link int) tea.Cmd {
	return m.orComplain(m.start(scenario.Goto{}, func() error { return m.session.Seek(m.why.links[link].At) }))
}
