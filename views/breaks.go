package views

import (
	"errors"
	"fmt"

	tea "charm.land/bubbletea/v2"

	"bttui/engine/scenario"
	"bttui/keymap"
	"bttui/views/text"
)

func (m *model) deleteBreakpoint(number int) tea.Cmd {
	if number == 0 {
		m.complain(errors.New("there is no breakpoint here"))
		return nil
	}
	return m.command(scenario.Line{Command: scenario.Delete{Number: number}})
}

// onKey does one of the actions about the blackboard's selected key.
func (m *model) onKey(action keymap.Action) tea.Cmd {
	key := m.selectedKey()
	switch watched := m.session.WatchpointOn(key); {
	case key.Name == "":
		return nil
	case action == keymap.DeleteValue:
		return m.command(m.session.OnKey(key, scenario.Unset{Key: key.Name}))
	case action == keymap.LastWrite:
		return m.command(m.session.OnKey(key, scenario.Back{Key: key.Name}))
	case watched != 0:
		return m.deleteBreakpoint(watched)
	}
	return m.command(m.session.OnKey(key, scenario.Watch{Key: key.Name}))
}

func (m *model) breakpointsPage() *page {
	return &page{title: "Breakpoints", selects: true, lay: func(int) []item {
		var items []item
		for _, b := range m.session.Breakpoints() {
			line := text.New(m.theme.failure, "◉ ").Add(m.theme.dim, fmt.Sprintf("#%d ", b.Number)).Add(text.Plain, b.Text)
			if b.Gone {
				line = line.Add(m.theme.notice, "  its node is gone")
			}
			items = append(items, item{
				line: line,
				open: func() (tea.Cmd, error) {
					if m.page = nil; b.Node != 0 {
						m.outline.show(b.Node)
					}
					return nil, nil
				},
				remove: func() tea.Cmd { return m.deleteBreakpoint(b.Number) },
			})
		}
		if len(items) == 0 {
			return []item{{line: text.New(m.theme.dim, "None. "+m.bindings.Key(keymap.ChooseBreak)+" sets one on the selected node, or in the blackboard on the selected key.")}}
		}
		return items
	}}
}
