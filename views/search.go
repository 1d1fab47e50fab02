package views

import (
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"

	"bttui/engine"
	"bttui/views/text"
)

// matches reports whether a node's name, type, ports or scripts hold a query, in any case.
func matches(spec *engine.Spec, query string) bool {
	if containsFold(spec.Name, query) || containsFold(spec.Type, query) {
		return true
	}
	for i := range spec.Ports {
		if binding := &spec.Ports[i]; binding.Given && containsFold(binding.Text, query) {
			return true
		}
	}
	return spec.ScriptAttributes != nil && containsFold(text.Attributes(spec), query)
}

// containsFold does not allocate, since a search looks at every node on every key.
func containsFold(text, part string) bool {
	first := part[0]
	for i := 0; i+len(part) <= len(text); i++ {
		if (text[i]|0x20 == first|0x20 || first >= 0x80) && strings.EqualFold(text[i:i+len(part)], part) {
			return true
		}
	}
	return false
}

// findNext selects the first match after or before a node, going round the end.
func (m *model) findNext(from engine.NodeID, direction int) {
	if m.query == "" {
		m.openSearch()
		return
	}
	tree := m.outline.tree
	for step := 1; step <= tree.Len(); step++ {
		id := engine.NodeID((int(from)-1+direction*step+tree.Len())%tree.Len() + 1)
		if matches(tree.Spec(id), m.query) {
			m.outline.show(id)
			m.focus, m.message = treePane, message{}
			return
		}
	}
	m.complain(fmt.Errorf("no node matches %q", m.query))
}

func (m *model) openSearch() {
	origin, tree, following := m.outline.cursor, m.outline.tree, m.outline.follow
	back := func() {
		if m.outline.tree == tree { // a reload has not renumbered the nodes
			m.outline.show(origin)
			m.outline.follow = following
		}
	}
	m.query = ""
	m.openField(&field{
		label: "/",
		hint:  func(string) []text.Line { return nil },
		changed: func(typed string) {
			back()
			if m.query, m.message = typed, (message{}); typed != "" {
				m.findNext(m.outline.cursor-1, +1)
			}
		},
		step: func(direction int) {
			if m.query != "" {
				m.findNext(m.outline.cursor, direction)
			}
		},
		accept: func(string) (tea.Cmd, error) { return nil, nil },
		cancel: func() {
			back()
			m.query, m.message = "", message{}
		},
	}, "")
}
