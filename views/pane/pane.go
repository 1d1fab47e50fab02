// Package pane has the panes that every subject shares, and the Workspace that lays them out and moves between them.
// Each pane owns its scroll position and whatever else it remembers. A subject supplies the data: a scene for the
// tree, Lanes for the timeline, and the Content of each list.
package pane

import (
	"bttui/keymap"
	"bttui/views/text"
	"bttui/views/theme"
	"bttui/views/ui"
)

// ID names a place in the workspace.
type ID int

// The panes, in the order of their number keys.
const (
	Tree ID = iota
	Node
	Blackboard
	Times // a simulation's deadlines, or the leaves that a robot ran longest
	Running
	Log
	Timeline
	Why   // It has no key, since a question opens it.
	Guest // It is the tree of another workspace, which runs side by side with this one.
	Guide // It explains the screen before the first tick.
	paneCount
)

// Pane is one framed part of the workspace.
type Pane interface {
	// Scope returns that of its own keys.
	Scope() keymap.Scope
	// Move does one of the actions that go up or down.
	Move(action keymap.Action, view Viewport)
	// Click takes a cell of the pane's inside, and reports whether that is in the row that was already selected.
	Click(column, row int, view Viewport) (again bool)
	// Arrange settles what is in view. Draw then returns it, and changes nothing.
	Arrange(view Viewport) ui.Reply
	Draw() Drawing
}

// Viewport is the room that a pane has inside its frame.
type Viewport struct {
	Rows, Cells int
	Focused     bool
}

// Drawing is a pane without its frame. Each of its rows is two cells wider than the viewport.
type Drawing struct {
	Title string
	// Trail follows the title, and says where in its content the pane is.
	Trail text.Row
	Note  text.Row
	Rows  []text.Row
}

// window is the part of a list that is in view.
type window struct {
	// head stands above the rows, and does not scroll.
	head       []text.Row
	top, count int
	row        func(index int) text.Row
	isSelected func(index int) bool
	// empty is shown if there are no rows.
	empty string
	// growsDown is set for a list that is read at its end, where an arrow to its start would always show.
	growsDown bool
}

// draw gives each row its margin, the cursor, and an arrow where there is more beyond it.
func (w window) draw(t *theme.Theme, view Viewport) []text.Row {
	rows := make([]text.Row, 0, view.Rows)
	for _, row := range w.head[:min(len(w.head), view.Rows-1)] {
		rows = append(rows, text.Spaces(1).Join(row.Fit(view.Cells+1)))
	}
	end := w.top + view.Rows - len(rows)
	for index := w.top; index < end; index++ {
		var row text.Row
		switch {
		case index < w.count:
			row = w.row(index)
		case index == 0:
			row = text.New(t.Dim, w.empty)
		}
		edge := text.Spaces(1)
		switch {
		case index == end-1 && end < w.count:
			edge = text.New(t.Dim, "↓")
		case index == w.top && index > 0 && !w.growsDown:
			edge = text.New(t.Dim, "↑")
		}
		if index < w.count && w.isSelected(index) {
			rows = append(rows, t.Selected(row.Fit(view.Cells).Join(edge)))
		} else {
			rows = append(rows, text.Spaces(1).Join(row.Fit(view.Cells), edge))
		}
	}
	return rows
}
