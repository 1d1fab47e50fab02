package pane

// demand is how many rows a list could fill. It keeps the most that the list has needed at a width, so that the panes do
// not jump as rows come and go, and so that the list need not be made twice for each frame.
type demand struct {
	rows int
	// room is what that was measured for.
	room size
	// isOutgrown is set once the list has more to show.
	isOutgrown bool
}

// rowsOf counts the rows that some content takes in a room, or as many as fit.
func rowsOf(content *Content, room size) int {
	rows := len(content.Head) + content.Count
	for i := 0; content.Indent > 0 && i < content.Count && rows < room.rows; i++ {
		rows += len(content.Row(i).WrapTo(mostLines, room.cells, content.Indent)) - 1
	}
	return min(rows, room.rows)
}

// needs returns how many rows of some room the list could fill.
func (l *List) needs(room size) int {
	d := &l.demand
	if room.cells != d.room.cells {
		*d = demand{isOutgrown: true}
	}
	d.room = room
	if d.isOutgrown {
		content := l.fetch(Viewport{Rows: room.rows, Cells: room.cells})
		d.rows = max(d.rows, rowsOf(&content, room))
		d.isOutgrown = false
	}
	return d.rows
}

// noteGrowth reports whether the list, as it has just been arranged, needs more rows than the layout reckoned with.
func (l *List) noteGrowth() bool {
	d := &l.demand
	if l.view.Cells != d.room.cells {
		return false
	}
	rows := rowsOf(&l.content, d.room)
	d.isOutgrown = rows > d.rows
	d.rows = max(d.rows, rows)
	return d.isOutgrown
}
