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
	timelinePaneID
	whyPaneID // has no key: a question opens it
	paneCount
)

var panes = [paneCount]struct {
	scope keymap.Scope
	// selects is set if the pane has a cursor; the others only scroll.
	selects bool
}{
	treePane:       {keymap.Tree, true},
	nodePane:       {keymap.Sheet, false},
	boardPaneID:    {keymap.Blackboard, true},
	deadlinesPane:  {keymap.List, true},
	runningPane:    {keymap.List, true},
	logPane:        {keymap.List, true},
	timelinePaneID: {keymap.Timeline, true},
	whyPaneID:      {keymap.Why, true},
}

// showsOutline reports whether the pane's rows and cursor are the outline's.
func (p paneID) showsOutline() bool { return p == treePane || p == timelinePaneID }

// content is what a pane holds. Only the rows in view are ever drawn.
type content struct {
	title string
	note  text.Line
	empty string      // shown when there are no rows
	head  []text.Line // above the rows; it does not scroll
	count int
	group func(i int) int // rows of one group are selected together; may be nil
	row   func(i int) text.Line
	node  func(i int) engine.NodeID // where the row leads; may be nil
	// home is the row to keep in view while the pane lacks the focus.
	home int
}

func (m *model) contentOf(place placement) content {
	switch place.pane {
	case treePane:
		return m.treeContent(place)
	case timelinePaneID:
		return m.timelineContent(place)
	case whyPaneID:
		return m.whyContent(place.cells())
	default:
		return m.subject.paneContent(place)
	}
}

func (m simulation) paneContent(place placement) content {
	switch place.pane {
	case nodePane:
		return m.nodeContent(place)
	case boardPaneID:
		return m.boardContent(place)
	case deadlinesPane:
		return m.deadlinesContent(place)
	case runningPane:
		return m.runningContent(place, m.session.Running(m.reach(place)))
	default:
		return m.logContent(place.cells())
	}
}

func (m simulation) sidePanes() []share {
	if m.stepping && m.focus == treePane {
		return []share{{nodePane, 24}, {boardPaneID, 5}, {deadlinesPane, 2}}
	}
	return []share{{nodePane, 14}, {boardPaneID, 6}, {deadlinesPane, 5}, {runningPane, 1}}
}

// scroll is a place in a list.
type scroll struct {
	top, cursor int
	moved       bool // by the user; until then a pane stays at its home
}

// clamp keeps the cursor in the list and, with a margin, in view.
func (s *scroll) clamp(count, rows int) {
	s.cursor = max(0, min(s.cursor, count-1))
	margin := min(2, (rows-1)/2)
	s.top = max(0, min(max(s.top, s.cursor+margin-rows+1), s.cursor-margin, count-rows))
}

// move does one of the actions that go up or down.
func (s *scroll) move(action keymap.Action, count, rows int) {
	page := max(rows-1, 1)
	s.moved = true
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
	case place.pane.showsOutline(): // placeOutline has done it
	case !focused || !s.moved && place.pane != boardPaneID:
		*s = scroll{top: max(0, min(c.home, c.count+len(c.head)-place.rows())), cursor: max(0, min(c.home, c.count-1))}
	case selects:
		s.clamp(c.count, place.rows())
	default:
		s.window(c.count, place.rows()-len(c.head))
	}
	var head []text.Line
	for _, line := range c.head[:min(len(c.head), place.rows()-1)] {
		head = append(head, text.Line(nil).Pad(1).Join(line.Fit(place.cells()+1)))
	}
	rows := make([]text.Line, place.rows()-len(head))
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
		if selects && index < c.count && c.together(index, s.cursor) && (focused || place.pane == treePane) {
			rows[i] = m.cursorRow(line.Fit(place.cells()).Join(edge))
		} else {
			rows[i] = text.Line(nil).Pad(1).Join(line.Fit(place.cells()), edge)
		}
	}
	return append(head, rows...)
}

func (c *content) together(a, b int) bool {
	return a == b || c.group != nil && c.group(a) == c.group(b)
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
	if !pane.showsOutline() {
		c := m.contentOf(place)
		s.cursor = max(0, min(s.cursor, c.count-1)) // the content may have shrunk since the last frame
		from := s.cursor
		for last := -1; s.cursor != last && from < c.count && c.together(from, s.cursor); {
			last = s.cursor
			s.move(action, c.count, place.rows())
		}
		if pane == whyPaneID && c.count > 0 && c.node(s.cursor) != 0 {
			m.outline.show(c.node(s.cursor))
		}
		return
	}
	s.cursor = m.outline.rowOf(m.outline.cursor)
	s.move(action, len(m.outline.rows), place.rows())
	m.outline.show(m.outline.rows[s.cursor])
}

// jump selects, in the tree, the node of the focused pane's row.
func (m *model) jump() tea.Cmd {
	if m.focus == whyPaneID {
		return m.visitLink()
	}
	c, row := m.contentOf(m.placeOf(m.focus)), m.scrolls[m.focus].cursor
	if c.node != nil && row < c.count && c.node(row) != 0 {
		m.outline.show(c.node(row))
		m.focus, m.zoomed = treePane, false
	}
	return nil
}

// counted gives a pane's note that says how many rows there are, if some are out of view.
func (m *model) counted(count, rows int) text.Line {
	if count <= rows {
		return nil
	}
	return text.New(m.theme.dim, fmt.Sprint(count))
}
