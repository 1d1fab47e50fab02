package pane

import (
	"strconv"

	"bttui/engine"
	"bttui/keymap"
	"bttui/views/scene"
	"bttui/views/text"
	"bttui/views/theme"
	"bttui/views/ui"
)

// Content is what a list holds. Only the rows in view are ever drawn.
type Content struct {
	Title string
	Note  text.Row
	// Empty is shown when there are no rows.
	Empty string
	// Head stands above the rows, and does not scroll.
	Head  []text.Row
	Count int
	// Home is the row to keep in view until the user moves in the pane.
	Home int
	Row  func(index int) text.Row

	// Indent, unless it is 0, lets a long row go on in further lines, which are indented by so much.
	Indent int

	// The rest may be nil.

	// TopRow is used in place of Row for the first row in view.
	TopRow func(index int) text.Row
	// Words returns what a search sees of a row, for a list that is too long for all its rows to be drawn.
	Words func(index int) string
	// ToggleFold shows the rows that the list leaves out, or leaves them out again.
	ToggleFold func()
	// Node returns the node that a row leads to, or 0.
	Node func(index int) engine.NodeID
	// Group gives rows that are selected together the same number.
	Group func(index int) int
	// Edit is what a second click on the selected row does, in place of going to its node.
	Edit func() ui.Reply
}

// Source makes the content of a list, afresh after each message.
type Source func(Request) Content

// Request tells a source what is needed of it.
type Request struct {
	Viewport
	// Scroll is where the list stood at the last frame.
	Scroll ui.Scroll
}

// RowsNeeded is how many rows a source must find of a list that costs time by the row: those in view, and a page
// more if it has the focus.
func (r Request) RowsNeeded() int {
	if r.Focused {
		return r.Scroll.Cursor + 2*r.Rows + 1
	}
	return r.Rows + 1
}

// CountNote returns a note that says how many rows there are, if some are out of view.
func (r Request) CountNote(t *theme.Theme, count int) text.Row {
	if count <= r.Rows {
		return nil
	}
	return text.New(t.Dim, strconv.Itoa(count))
}

// List is a pane of rows.
type List struct {
	ctx    *ui.Context
	id     ID
	source Source
	search *search

	scroll ui.Scroll
	// moved is set once the user has moved in it. Until then, and whenever it lacks the focus, it stays at its home.
	moved   bool
	demand  demand
	view    Viewport
	content Content
	// lines are those in view, if the content is wrapped.
	lines []line
}

// Scope implements Pane.
func (l *List) Scope() keymap.Scope {
	switch l.id {
	case Node:
		return keymap.Sheet
	case Blackboard:
		return keymap.Blackboard
	case Why:
		return keymap.Why
	default:
		return keymap.List
	}
}

// selects reports whether the list has a cursor. The node's sheet only scrolls.
func (l *List) selects() bool { return l.id != Node }

func (l *List) fetch(view Viewport) Content {
	return l.source(Request{Viewport: view, Scroll: l.scroll})
}

func (c *Content) sameGroup(a, b int) bool {
	return a == b || c.Group != nil && c.Group(a) == c.Group(b)
}

// Move goes on until it has left the group that it began in.
func (l *List) Move(action keymap.Action, view Viewport) {
	content := l.fetch(view)
	// The content may have shrunk since the last frame.
	l.scroll.Limit(content.Count)
	from := l.scroll.Cursor
	for content.Count > 0 && content.sameGroup(from, l.scroll.Cursor) {
		before := l.scroll.Cursor
		l.scroll.Move(action, content.Count, view.Rows)
		l.moved = true
		if l.scroll.Cursor == before {
			return
		}
	}
}

// Click implements Pane.
func (l *List) Click(_, row int, view Viewport) bool {
	wasFocused := view.Focused
	view.Focused = true
	index := l.scroll.Top + row
	if row >= 0 && row < len(l.lines) {
		index = l.lines[row].index
	}
	if !l.selects() || row < 0 || index >= l.fetch(view).Count {
		return false
	}
	if wasFocused && index == l.scroll.Cursor {
		return true
	}
	l.scroll.Cursor = index
	l.moved = true
	return false
}

// selectedNode returns the node that the selected row leads to, or 0.
func (l *List) selectedNode(view Viewport) engine.NodeID {
	content := l.fetch(view)
	if content.Node == nil || l.scroll.Cursor >= content.Count {
		return 0
	}
	return content.Node(l.scroll.Cursor)
}

// rewind returns the list to its first row.
func (l *List) rewind() {
	l.scroll = ui.Scroll{}
	l.moved = false
}

// Arrange implements Pane.
func (l *List) Arrange(view Viewport) ui.Reply {
	l.view = view
	l.content = l.fetch(view)
	c := &l.content
	// The blackboard holds still under its cursor, because keys act on the row there.
	staysHome := !view.Focused || !l.moved && l.id != Blackboard
	switch {
	case staysHome:
		l.moved = false
		l.scroll = ui.Scroll{Top: max(0, min(c.Home, c.Count+len(c.Head)-view.Rows)), Cursor: c.Home}
		l.scroll.Limit(c.Count)
	case l.selects():
		l.scroll.ShowCursor(c.Count, view.Rows)
	default:
		l.scroll.ShowFromCursor(c.Count, view.Rows-len(c.Head))
	}
	if c.Indent > 0 {
		l.lines = l.wrap()
	}
	return ui.Reply{}
}

// Draw implements Pane.
func (l *List) Draw() Drawing {
	c := &l.content
	visible := window{
		head:       c.Head,
		top:        l.scroll.Top,
		count:      c.Count,
		empty:      c.Empty,
		growsDown:  l.id == Log,
		row:        func(index int) text.Row { return l.highlighted(c.rowAt(index, index == l.scroll.Top)) },
		isSelected: l.isSelected,
	}
	if c.Indent > 0 {
		visible.top = 0
		visible.count = len(l.lines)
		visible.row = func(i int) text.Row { return l.highlighted(l.lines[i].row) }
		visible.isSelected = func(i int) bool { return l.isSelected(l.lines[i].index) }
	}
	return Drawing{Title: c.Title, Note: c.Note, Rows: visible.draw(l.ctx.Theme, l.view)}
}

func (c *Content) rowAt(index int, isTop bool) text.Row {
	if isTop && c.TopRow != nil {
		return c.TopRow(index)
	}
	return c.Row(index)
}

func (l *List) isSelected(index int) bool {
	return l.selects() && l.view.Focused && l.content.sameGroup(index, l.scroll.Cursor)
}

func (l *List) highlighted(row text.Row) text.Row {
	if !l.view.Focused {
		return row
	}
	return row.Highlight(l.search.query, l.ctx.Theme.Flash)
}

// RunningContent lists some running nodes, each with as many of its ancestors as fit.
func RunningContent(t *theme.Theme, tree *engine.Tree, nodes []engine.NodeID, cells int) Content {
	running := engine.Did(engine.Running)
	return Content{
		Title: "Running",
		Empty: "Nothing",
		Count: len(nodes),
		Node:  func(i int) engine.NodeID { return nodes[i] },
		Row: func(i int) text.Row {
			spec := tree.Spec(nodes[i])
			row := text.New(t.Outcomes[running], scene.Sign(running)+" ").Add(text.Plain, spec.Label())
			for spec.Parent != 0 && row.Width() < cells {
				spec = tree.Spec(spec.Parent)
				row = row.Add(t.Dim, " ‹ "+spec.Label())
			}
			return row
		},
	}
}
