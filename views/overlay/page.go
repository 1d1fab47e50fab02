package overlay

import (
	"fmt"

	tea "charm.land/bubbletea/v2"

	"bttui/keymap"
	"bttui/views/text"
	"bttui/views/theme"
	"bttui/views/ui"
)

// Item is a row of a page.
type Item struct {
	Row text.Row
	// Choose is nil for a row that cannot be selected. It closes the page itself, if it wants to.
	Choose func() ui.Reply
	// Remove is nil for a row that cannot be deleted.
	Remove func() ui.Reply
}

// Items returns rows that cannot be selected.
func Items(rows ...text.Row) []Item {
	items := make([]Item, len(rows))
	for i, row := range rows {
		items[i].Row = row
	}
	return items
}

// Page covers the panes with something to read, or a list to choose from.
type Page struct {
	base
	ctx   *ui.Context
	title string
	// selects is set if it has a cursor. Otherwise it only scrolls.
	selects bool
	layOut  func(cells int) []Item
	scroll  ui.Scroll

	// items were laid out for a width and a theme, and are stale if either has changed.
	items      []Item
	itemsCells int
	itemsTheme *theme.Theme
	height     int
}

// NewDocument returns a page to read.
func NewDocument(ctx *ui.Context, title string, layOut func(cells int) []Item) *Page {
	return &Page{ctx: ctx, title: title, layOut: layOut}
}

// NewChoice returns a page with a cursor.
func NewChoice(ctx *ui.Context, title string, layOut func(cells int) []Item) *Page {
	return &Page{ctx: ctx, title: title, layOut: layOut, selects: true}
}

// Select moves the cursor to a row, or to the next that can be chosen.
func (p *Page) Select(index int) { p.scroll.Cursor = index }

// Invalidate says that the page's content has changed.
func (p *Page) Invalidate() { p.itemsTheme = nil }

// Scope implements ui.Overlay.
func (*Page) Scope() keymap.Scope { return keymap.Page }

// Covers implements ui.Overlay.
func (*Page) Covers() bool { return true }

func (p *Page) visible() int { return p.height - 2 }

// refresh lays the items out again if they are stale.
func (p *Page) refresh() {
	if cells := p.ctx.Width - 4; cells != p.itemsCells || p.itemsTheme != p.ctx.Theme {
		p.items = p.layOut(cells)
		p.itemsCells = cells
		p.itemsTheme = p.ctx.Theme
	}
}

// selected returns the item under the cursor, which is empty if there is none.
func (p *Page) selected() Item {
	if !p.selects || p.scroll.Cursor >= len(p.items) {
		return Item{}
	}
	return p.items[p.scroll.Cursor]
}

// Offers implements ui.Overlay.
func (p *Page) Offers(binding keymap.Binding) bool {
	switch binding.Action {
	case keymap.Jump:
		return p.selects
	case keymap.DeleteBreak:
		return p.selected().Remove != nil
	default:
		return true
	}
}

// Press implements ui.Overlay.
func (p *Page) Press(key ui.Key) ui.Reply {
	if !key.Bound {
		return ui.Reply{}
	}
	return p.act(key.Binding.Action)
}

func (p *Page) act(action keymap.Action) ui.Reply {
	p.ctx.ClearMessage()
	p.refresh()
	switch item := p.selected(); {
	case action == keymap.Quit:
		return ui.Reply{Command: tea.Quit}
	case action == keymap.Cancel:
		p.Close()
	case action == keymap.DeleteBreak && item.Remove != nil:
		p.Invalidate()
		return item.Remove()
	case action == keymap.Jump && item.Choose != nil:
		return item.Choose()
	default:
		before := p.scroll.Cursor
		p.scroll.Move(action, len(p.items), p.visible())
		if p.selects && p.scroll.Cursor < before {
			p.land(-1)
		}
	}
	return ui.Reply{}
}

// Point scrolls, or chooses the row that is clicked.
func (p *Page) Point(pointer ui.Pointer) (ui.Reply, bool) {
	if action, scrolls := pointer.Scrolls(); scrolls {
		return p.act(action), true
	}
	// The header and the box's border are above the rows.
	row := pointer.Y - 2
	index := p.scroll.Top + row
	onItem := row >= 0 && row < p.visible() && index < len(p.items)
	if pointer.Gesture != ui.Click || !p.selects || !onItem || p.items[index].Choose == nil {
		return ui.Reply{}, true
	}
	p.Select(index)
	return p.act(keymap.Jump), true
}

// land moves the cursor on to a row that can be chosen, turning back if there is none that way.
func (p *Page) land(direction int) {
	for _, step := range []int{direction, -direction} {
		for i := min(p.scroll.Cursor, len(p.items)-1); i >= 0 && i < len(p.items); i += step {
			if p.items[i].Choose != nil {
				p.scroll.Cursor = i
				return
			}
		}
	}
}

// Arrange implements ui.Overlay.
func (p *Page) Arrange(height int) {
	p.height = height
	p.refresh()
	if p.selects {
		p.land(+1)
		p.showChoice()
	} else {
		p.scroll.ShowFromCursor(len(p.items), p.visible())
	}
}

// showChoice scrolls to the cursor and, if there is room, to a row below it that goes on from its own.
func (p *Page) showChoice() {
	cursor := p.scroll.Cursor
	if next := cursor + 1; next < len(p.items) && p.items[next].Choose == nil {
		p.scroll.Cursor = next
		p.scroll.ShowCursor(len(p.items), p.visible())
		p.scroll.Cursor = cursor
	}
	p.scroll.ShowCursor(len(p.items), p.visible())
}

// Draw implements ui.Overlay.
func (p *Page) Draw() ui.Drawing {
	t := p.ctx.Theme
	end := min(p.scroll.Top+p.visible(), len(p.items))
	var rows []text.Row
	for i := p.scroll.Top; i < end; i++ {
		if i == p.scroll.Cursor && p.selected().Choose != nil {
			rows = append(rows, t.Selected(p.items[i].Row.Fit(p.itemsCells+1)))
		} else {
			rows = append(rows, text.Spaces(1).Join(p.items[i].Row))
		}
	}
	var note text.Row
	if len(p.items) > p.visible() {
		note = text.New(t.Dim, fmt.Sprintf("%d%%", 100*end/len(p.items)))
	}
	return ui.Drawing{Body: t.Box(p.title, note, rows, p.ctx.Width, p.height)}
}
