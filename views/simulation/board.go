package simulation

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/debug"
	"bttui/engine/inspect"
	"bttui/engine/scenario"
	"bttui/engine/value"
	"bttui/engine/wording"
	"bttui/keymap"
	"bttui/views/pane"
	"bttui/views/text"
	"bttui/views/ui"
)

// board is the source of the blackboard's pane, and does what its keys ask.
type board struct {
	ctx       *ui.Context
	session   *debug.Session
	workspace *pane.Workspace
	do        func(scenario.Line) ui.Reply
	rows      boardRows
}

func (b *board) machine() *engine.Machine { return b.session.Run().Machine() }

// selectedScope returns that of the selected node.
func (b *board) selectedScope() blackboard.ScopeID {
	return b.machine().Tree().Spec(b.workspace.Outline.Selected()).Scope
}

func (b *board) content(request pane.Request) pane.Content {
	rows := b.rows.of(b.machine())
	home, _ := slices.BinarySearchFunc(rows, boardRow{key: blackboard.Key{Scope: b.selectedScope()}}, compareRows)
	home = min(home, max(len(rows)-1, 0))
	top := home
	if request.Focused {
		scroll := request.Scroll
		scroll.ShowCursor(len(rows), request.Rows)
		top = scroll.Top
	}
	// The columns fit the rows near the view, so that they do not cost a look at every key.
	widths := b.measure(rows[max(top-request.Rows, 0):min(top+2*request.Rows, len(rows))], request.Cells)
	note := request.CountNote(b.ctx.Theme, len(rows))
	empty := "Empty; " + b.ctx.Keys.Key(keymap.AddValue) + " adds a value"
	if b.rows.hidesUnset() {
		note = text.New(b.ctx.Theme.Dim, fmt.Sprintf("%d not set", b.rows.unset))
		empty = "No key has a value"
		if request.Focused {
			note = note.Add(b.ctx.Theme.Dim, "; ").Join(b.ctx.KeyRow(keymap.ToggleFold)).Add(b.ctx.Theme.Dim, " lists them")
		}
	}
	return pane.Content{
		Title:      "Blackboard",
		Note:       note,
		Empty:      empty,
		Count:      len(rows),
		Home:       home,
		Row:        func(i int) text.Row { return b.drawRow(rows[i].key, widths) },
		Words:      func(i int) string { return b.wordsOf(rows[i].key) },
		Edit:       b.editValue,
		ToggleFold: func() { b.rows.showsUnset = !b.rows.showsUnset },
	}
}

// wordsOf returns a key with its value, or the path of a heading.
func (b *board) wordsOf(key blackboard.Key) string {
	board := b.machine().Peek()
	if key.Name == "" {
		return board.Layout().Path(key.Scope)
	}
	return key.Name + " " + board.Lookup(key).Value.String()
}

// boardWidths are those of the columns, of the gap between two, and of the whole. A column of width 0 is left out.
type boardWidths struct{ names, values, types, writers, gap, total int }

func (b *board) measure(rows []boardRow, cells int) boardWidths {
	const valueRoom = 12
	w := boardWidths{gap: min(max(cells/24, 1), 2), total: cells}
	for _, row := range rows {
		if row.key.Name != "" {
			entry := b.machine().Peek().Lookup(row.key)
			w.names = max(w.names, b.drawKey(row.key).Width())
			w.values = max(w.values, b.drawValue(row.key).Width())
			w.types = max(w.types, len(typeOf(entry)))
			w.writers = max(w.writers, b.drawWriter(entry, cells).Width())
		}
	}
	// The key and the value matter most. Focus or zoom makes room for the rest.
	w.names = min(w.names, max(cells-min(w.values, valueRoom)-w.gap, cells/3))
	w.values = min(w.values, cells-w.names-w.gap)
	const leastWriterCells = 7
	spare := cells - w.names - w.values - 2*w.gap
	if spare < w.types+w.gap+w.writers {
		w.types = 0
	}
	if spare < min(w.writers, leastWriterCells) {
		w.writers = 0
	}
	return w
}

func (b *board) drawRow(key blackboard.Key, w boardWidths) text.Row {
	if key.Name == "" {
		return b.drawHeading(key.Scope)
	}
	entry := b.machine().Peek().Lookup(key)
	row := b.drawKey(key).Fit(w.names).Pad(w.gap)
	if w.writers == 0 && w.types == 0 {
		return row.Join(b.drawValue(key))
	}
	row = row.Join(b.drawValue(key).Fit(w.values)).Pad(w.gap)
	if w.types > 0 {
		row = row.Join(text.New(b.ctx.Theme.Dim, typeOf(entry)).Fit(w.types)).Pad(w.gap)
	}
	return row.Join(b.drawWriter(entry, w.total))
}

func (b *board) drawHeading(scope blackboard.ScopeID) text.Row {
	layout := b.machine().Peek().Layout()
	row := text.New(b.ctx.Theme.Accent, layout.Path(scope)+"/")
	if layout.Scope(scope).AutoRemap {
		return row.Add(b.ctx.Theme.Dim, " shares its other keys with its caller")
	}
	return row
}

// drawKey names a key, and each remapping on the way to its entry.
func (b *board) drawKey(key blackboard.Key) (row text.Row) {
	layout := b.machine().Peek().Layout()
	if key.Scope != blackboard.Root {
		row = text.Spaces(1)
	}
	if b.session.Breakpoints().Watching(key) != nil {
		row = row.Add(b.ctx.Theme.Failure, "◉")
	}
	row = row.Add(text.Plain, key.Name)
	for next, moved := layout.Follow(key); moved; next, moved = layout.Follow(next) {
		if !strings.HasPrefix(next.Name, "@") {
			row = row.Add(b.ctx.Theme.Dim, " → "+qualified(layout, next))
		}
	}
	return row
}

// drawValue makes one that was written in this tick bold, and gives an error code its name.
func (b *board) drawValue(key blackboard.Key) text.Row {
	t := b.ctx.Theme
	entry := b.machine().Peek().Lookup(key)
	if entry.Value.Empty() {
		return text.New(t.Dim, "not set")
	}
	shown := wording.Value(entry.Value, inspect.CodeName(b.machine(), key))
	if entry.Written.Tick == b.machine().Ticks() && entry.Written.Author >= blackboard.User {
		return text.New(t.Bold+t.Data, shown)
	}
	return text.New(t.Data, shown)
}

func (b *board) drawWriter(entry blackboard.Entry, cells int) text.Row {
	const cellsForTick = 44
	t := b.ctx.Theme
	who := "you"
	switch author := entry.Written.Author; {
	case entry.Value.Empty():
		return nil
	case author == blackboard.Loader:
		return text.New(t.Dim, "the file")
	case author == blackboard.Host:
		return text.New(t.Notice, "assumed")
	case author != blackboard.User:
		who = b.machine().Tree().Spec(engine.NodeID(author)).Label()
	}
	if cells >= cellsForTick {
		who += fmt.Sprintf(", tick %d", entry.Written.Tick)
	}
	return text.New(t.Dim, who)
}

// typeOf returns the name of an entry's type, or "" if it has none yet.
func typeOf(entry blackboard.Entry) string {
	if held := cmp.Or(entry.Declared, entry.Value.Type()); held != value.Any {
		return held.String()
	}
	return ""
}
