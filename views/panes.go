package views

import (
	"fmt"

	tea "charm.land/bubbletea/v2"

	"bttui/engine"
	"bttui/keymap"
	"bttui/views/text"
)

type paneID int

// The panes, in the order of their number keys.
const (
	treePane paneID = iota
	nodePane
	boardPaneID
	deadlinesPane
	runningPane
	logPane
	paneCount
)

var panes = [paneCount]struct {
	scope keymap.Scope
	// selects is set if the pane has a cursor; the others only scroll.
	selects bool
}{
	treePane:      {keymap.Tree, true},
	nodePane:      {keymap.Global, false},
	boardPaneID:   {keymap.Blackboard, true},
	deadlinesPane: {keymap.List, true},
	runningPane:   {keymap.List, true},
	logPane:       {keymap.List, true},
}

// content is what a pane holds. Only the rows in view are ever drawn.
type content struct {
	title string
	note  text.Line
	empty string // shown when there are no rows
	count int
	row   func(i int) text.Line
	node  func(i int) engine.NodeID // where the row leads; may be nil
	// home is the row to keep in view while the pane lacks the focus.
	home int
}

func (m *model) contentOf(place placement) content {
	switch place.pane {
	case treePane:
		return m.treeContent(place)
	case nodePane:
		return m.nodeContent(place.cells())
	case boardPaneID:
		return m.boardContent(place)
	case deadlinesPane:
		return m.deadlinesContent(place)
	case runningPane:
		return m.runningContent(place)
	default:
		return m.logContent(place.cells())
	}
}

// scroll is a place in a list.
type scroll struct{ top, cursor int }

// clamp keeps the cursor in the list and, with a margin, in view.
func (s *scroll) clamp(count, rows int) {
	s.cursor = max(0, min(s.cursor, count-1))
	margin := min(2, (rows-1)/2)
	s.top = max(0, min(max(s.top, s.cursor+margin-rows+1), s.cursor-margin, count-rows))
}

// move does one of the actions that go up or down.
func (s *scroll) move(action keymap.Action, count, rows int) {
	page := max(rows-1, 1)
	s.cursor += map[keymap.Action]int{
		keymap.Up: -1, keymap.Down: 1, keymap.PageUp: -page, keymap.PageDown: page, keymap.Top: -count, keymap.Bottom: count,
	}[action]
	s.cursor = max(0, min(s.cursor, count-1))
}

// window settles which rows are in view in a list with no cursor, whose cursor field is its first row.
func (s *scroll) window(count, rows int) {
	s.cursor = max(0, min(s.cursor, count-rows))
	s.top = s.cursor
}

// rowsOf draws a pane's rows at the full width between its borders.
func (m *model) rowsOf(place placement, c content) []text.Line {
	s, focused, selects := &m.scrolls[place.pane], place.pane == m.focus, panes[place.pane].selects
	switch {
	case place.pane == treePane: // treeContent has placed it
	case !focused:
		*s = scroll{top: max(0, min(c.home, c.count-place.rows())), cursor: c.home}
	case selects:
		s.clamp(c.count, place.rows())
	default:
		s.window(c.count, place.rows())
	}
	rows := make([]text.Line, place.rows())
	for i := range rows {
		var line text.Line
		index := s.top + i
		if index < c.count {
			line = c.row(index)
		} else if index == 0 {
			line = text.New(m.theme.dim, c.empty)
		}
		edge := text.Line(nil).Pad(1)
		if more := i == len(rows)-1 && index < c.count-1; more {
			edge = text.New(m.theme.dim, "↓")
		} else if i == 0 && index > 0 && place.pane != logPane {
			edge = text.New(m.theme.dim, "↑")
		}
		if selects && index == s.cursor && index < c.count && (focused || place.pane == treePane) {
			rows[i] = m.cursorRow(line.Fit(place.cells()).Join(edge))
		} else {
			rows[i] = text.Line(nil).Pad(1).Join(line.Fit(place.cells()), edge)
		}
	}
	return rows
}

// cursorRow marks a row with a glyph as well, since there may be no colour.
func (m *model) cursorRow(line text.Line) text.Line {
	return text.New(m.theme.accent, "▌").Join(line).Over(m.theme.cursorRow)
}

func (m *model) placeOf(pane paneID) placement {
	for _, place := range m.placed {
		if place.pane == pane {
			return place
		}
	}
	return placement{pane: pane, width: m.width, height: m.height}
}

func (m *model) moveIn(pane paneID, action keymap.Action) {
	place, s := m.placeOf(pane), &m.scrolls[pane]
	if pane != treePane {
		s.move(action, m.contentOf(place).count, place.rows())
		return
	}
	s.cursor = m.outline.rowOf(m.outline.cursor)
	s.move(action, len(m.outline.rows), place.rows())
	m.outline.show(m.outline.rows[s.cursor])
}

// jump selects, in the tree, the node of the focused pane's row.
func (m *model) jump() {
	c, row := m.contentOf(m.placeOf(m.focus)), m.scrolls[m.focus].cursor
	if c.node != nil && row < c.count && c.node(row) != 0 {
		m.outline.show(c.node(row))
		m.focus, m.zoomed = treePane, false
	}
}

func (m *model) point(msg tea.MouseMsg) tea.Cmd {
	mouse := msg.Mouse()
	wheel := map[tea.MouseButton]keymap.Action{tea.MouseWheelUp: keymap.Up, tea.MouseWheelDown: keymap.Down}
	action, scrolls := wheel[mouse.Button]
	_, clicks := msg.(tea.MouseClickMsg)
	switch {
	case m.field != nil || m.form != nil || m.confirm != nil || !scrolls && (!clicks || mouse.Button != tea.MouseLeft):
		return nil
	case m.page != nil && scrolls:
		return m.browse(action)
	case m.page != nil:
		return m.clickPage(mouse.Y - 2)
	}
	m.menu = keymap.Global
	for _, place := range m.placed {
		if mouse.X < place.x || mouse.X >= place.x+place.width || mouse.Y < place.y || mouse.Y >= place.y+place.height {
			continue
		}
		if scrolls {
			m.focus = place.pane
			m.moveIn(place.pane, action)
		} else {
			m.click(place, mouse.X-place.x-2, mouse.Y-place.y-1)
		}
	}
	return nil
}

// click selects a row. A click on a fold's arrow turns it, and one on the selected row of a list follows it.
func (m *model) click(place placement, column, row int) {
	s, wasFocused := &m.scrolls[place.pane], m.focus == place.pane
	m.focus = place.pane
	index := s.top + row
	if row < 0 || index >= m.contentOf(place).count || !panes[place.pane].selects {
		return
	}
	switch again := wasFocused && index == s.cursor; {
	case place.pane == treePane:
		id := m.outline.rows[index]
		if m.outline.show(id); again || column/2 == m.outline.arrowLevel(id) {
			m.outline.toggle(id)
		}
	case again && place.pane == boardPaneID:
		m.editValue()
	case again:
		m.jump()
	default:
		s.cursor = index
	}
}

// counted gives a pane's note that says how many rows there are, if some are out of view.
func (m *model) counted(count, rows int) text.Line {
	if count <= rows {
		return nil
	}
	return text.New(m.theme.dim, fmt.Sprint(count))
}
