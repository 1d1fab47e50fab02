package views

import (
	tea "charm.land/bubbletea/v2"

	"bttui/keymap"
)

func (m *model) point(msg tea.MouseMsg) tea.Cmd {
	mouse := msg.Mouse()
	wheel := map[tea.MouseButton]keymap.Action{tea.MouseWheelUp: keymap.Up, tea.MouseWheelDown: keymap.Down}
	action, scrolls := wheel[mouse.Button]
	_, clicks := msg.(tea.MouseClickMsg)
	_, drags := msg.(tea.MouseMotionMsg)
	switch {
	case drags && m.scrubbing && m.focus == timelinePaneID:
		return m.scrub(mouse.X - m.timeline.left)
	case m.field != nil || m.form != nil || m.confirm != nil || !scrolls && (!clicks || mouse.Button != tea.MouseLeft):
		return nil
	case m.page != nil && scrolls:
		return m.browse(action)
	case m.page != nil:
		return m.clickPage(mouse.Y - 2)
	}
	m.menu, m.scrubbing = keymap.Global, false
	for _, place := range m.placed {
		if mouse.X < place.x || mouse.X >= place.x+place.width || mouse.Y < place.y || mouse.Y >= place.y+place.height {
			continue
		}
		onLanes, row := place.pane == timelinePaneID && mouse.X >= m.timeline.left, mouse.Y-place.y-1
		switch {
		case onLanes && scrolls:
			m.timeline.zoom(action == keymap.Up)
		case onLanes:
			m.scrubbing = true
			return m.scrub(mouse.X - m.timeline.left)
		case scrolls:
			m.focus = place.pane
			m.moveIn(place.pane, action)
		case place.pane == timelinePaneID:
			return m.click(place, mouse.X-place.x-2, row-timelineHead)
		default:
			return m.click(place, mouse.X-place.x-2, row)
		}
	}
	return nil
}

// click selects a row. A click on a fold's arrow turns it, and one on the selected row of a list follows it.
func (m *model) click(place placement, column, row int) tea.Cmd {
	s, wasFocused := &m.scrolls[place.pane], m.focus == place.pane
	m.focus = place.pane
	index := s.top + row
	if row < 0 || index >= m.contentOf(place).count || !panes[place.pane].selects {
		return nil
	}
	switch again := wasFocused && index == s.cursor; {
	case place.pane.showsOutline():
		id := m.outline.rows[index]
		if m.outline.show(id); again || column/2 == m.outline.arrowLevel(id) {
			m.outline.toggle(id)
		}
	case again && place.pane == boardPaneID:
		cmd, _ := m.subject.act(keymap.Binding{Action: keymap.EditValue})
		return cmd
	case again:
		return m.jump()
	default:
		s.cursor, s.moved = index, true
	}
	return nil
}
