package views

import (
	"fmt"

	tea "charm.land/bubbletea/v2"

	"bttui/keymap"
	"bttui/views/text"
)

// page covers the panes with something to read or a list to choose from.
type page struct {
	title   string
	lay     func(cells int) []item
	selects bool
	scroll

	// Of the last frame.
	items       []item
	theme       *theme
	cells, rows int
}

// item is a line of a page. One that can be chosen has open.
type item struct {
	line   text.Line
	open   func() (tea.Cmd, error)
	remove func() tea.Cmd // may be nil
}

func (m *model) drawPage(height int) []text.Line {
	p := m.page
	if cells := m.width - 4; cells != p.cells || p.theme != m.theme {
		p.items, p.cells, p.theme = p.lay(cells), cells, m.theme
	}
	if p.rows = height - 2; p.selects {
		p.land(+1)
		p.clamp(len(p.items), p.rows)
	} else {
		p.window(len(p.items), p.rows)
	}
	var rows []text.Line
	for i := p.top; i < min(p.top+p.rows, len(p.items)); i++ {
		if p.selects && i == p.cursor && p.items[i].open != nil {
			rows = append(rows, m.cursorRow(p.items[i].line.Fit(p.cells+1)))
		} else {
			rows = append(rows, text.Line(nil).Pad(1).Join(p.items[i].line))
		}
	}
	var note text.Line
	if len(p.items) > p.rows {
		note = text.New(m.theme.dim, fmt.Sprintf("%d%%", 100*(p.top+len(rows))/len(p.items)))
	}
	return m.box(p.title, note, rows, height)
}

func (p *page) removes() bool { return p.cursor < len(p.items) && p.items[p.cursor].remove != nil }

// land moves the cursor on to a line that can be chosen, turning back if there is none that way.
func (p *page) land(direction int) {
	for _, step := range [...]int{direction, -direction} {
		for i := min(p.cursor, len(p.items)-1); i >= 0 && i < len(p.items); i += step {
			if p.items[i].open != nil {
				p.cursor = i
				return
			}
		}
	}
}

func (m *model) browse(action keymap.Action) tea.Cmd {
	p := m.page
	switch m.message = (message{}); action {
	case keymap.Quit:
		return tea.Quit
	case keymap.Cancel:
		if m.subject == nil {
			return tea.Quit
		}
		m.page = nil
	case keymap.DeleteBreak:
		if p.removes() {
			p.cells = 0 // lay it out again
			return p.items[p.cursor].remove()
		}
	case keymap.Jump:
		if p.selects && p.cursor < len(p.items) && p.items[p.cursor].open != nil {
			return m.orComplain(p.items[p.cursor].open())
		}
	default:
		before := p.cursor
		if p.move(action, len(p.items), p.rows); p.selects && p.cursor < before {
			p.land(-1)
		}
	}
	return nil
}

func (m *model) clickPage(row int) tea.Cmd {
	p := m.page
	if index := p.top + row; p.selects && row >= 0 && row < p.rows && index < len(p.items) && p.items[index].open != nil {
		p.cursor = index
		return m.browse(keymap.Jump)
	}
	return nil
}
