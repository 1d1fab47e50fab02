package pane

import (
	"slices"
	"strconv"

	"bttui/views/text"
	"bttui/views/theme"
	"bttui/views/ui"
)

func (w *Workspace) find(wanted func(placement) bool) (placement, bool) {
	for _, column := range w.columns {
		if i := slices.IndexFunc(column, wanted); i >= 0 {
			return column[i], true
		}
	}
	return placement{}, false
}

// viewportOf returns the room that a pane has. One that has yet to be placed is taken to have the whole screen.
func (w *Workspace) viewportOf(id ID) Viewport {
	place, placed := w.find(func(p placement) bool { return p.pane == id })
	if !placed {
		place = placement{area: area{width: w.ctx.Width, height: w.ctx.Height}}
	}
	return Viewport{Rows: place.height - 1, Cells: place.width - 2*sideCells, Focused: id == w.focus}
}

// Arrange places the panes in so many rows, and lets each settle what it shows.
func (w *Workspace) Arrange(layout Layout, height int) ui.Reply {
	b := body{
		Layout:    layout,
		width:     w.ctx.Width,
		height:    height,
		focus:     w.focus,
		zoomed:    w.zoomed,
		trees:     w.host(layout.Beside),
		isDiagram: w.ctx.View == ui.Diagram,
		treeCells: w.outlined.cellsWanted(),
		treeFit:   w.treeFit,
		needs:     func(id ID, cells int) int { return w.needs(id, size{cells: cells, rows: height}) },
	}
	w.height = height
	reply, grew := w.place(b)
	if grew {
		again, _ := w.place(b)
		return reply.And(again)
	}
	return reply
}

// place lays the panes out and arranges each. It reports whether a list has turned out to need more rows.
func (w *Workspace) place(b body) (reply ui.Reply, grew bool) {
	w.columns = b.withGuide()
	for _, column := range w.columns {
		for _, place := range column {
			reply = reply.And(w.panes[place.pane].Arrange(w.viewportOf(place.pane)))
			if list, isList := w.panes[place.pane].(*List); isList && list.noteGrowth() {
				grew = true
			}
		}
	}
	return reply, grew
}

func (w *Workspace) ownFit(room size) fit {
	if w.ctx.View == ui.Diagram {
		return w.diagram.fit(room)
	}
	return fit{rows: len(w.Outline.rows)}
}

// needs returns how many rows a list could fill of some room.
func (w *Workspace) needs(id ID, room size) int {
	if id == Why {
		return w.why.fetch(Viewport{Cells: room.cells}).Count
	}
	return w.panes[id].(*List).needs(room)
}

// Draw returns the panes in their frames, as the last Arrange placed them.
func (w *Workspace) Draw() []text.Row {
	body := make([]text.Row, w.height)
	for _, column := range w.columns {
		for i, row := range w.drawColumn(column) {
			y := column[0].y - headerRows + i
			body[y] = body[y].Join(row)
		}
	}
	return body
}

func (w *Workspace) drawColumn(column []placement) []text.Row {
	t := w.ctx.Theme
	rows := make([]text.Row, 0, w.height)
	var edge text.Style
	for i, place := range column {
		belowFocus := i > 0 && column[i-1].pane == w.focus
		titleStyle := t.Bold
		edge = t.Faint
		if place.pane == w.focus {
			titleStyle = t.Title
			edge = t.Accent
		}
		corners := theme.Middle
		if i == 0 {
			corners = theme.Top
		}
		// The border between two panes is lit if either has the focus.
		border := edge
		if belowFocus {
			border = t.Accent
		}
		var title text.Row
		if place.pane < Why {
			title = text.New(t.Dim, strconv.Itoa(int(place.pane)+1)+" ")
		}
		drawing := w.captioned(place.pane, w.panes[place.pane].Draw())
		rows = append(rows, theme.Border(corners, border, title.Add(titleStyle, drawing.Title).Join(drawing.Trail), drawing.Note, place.width))
		for _, row := range drawing.Rows {
			rows = append(rows, make(text.Row, 0, len(row)+2).Add(edge, "│").Join(row).Add(edge, "│"))
		}
	}
	return append(rows, theme.Border(theme.Bottom, edge, nil, nil, column[0].width))
}
