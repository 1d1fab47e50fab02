package views

import (
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"bttui/views/text"
)

// placement is where a pane is drawn. Its title takes the first row, and its borders a column each side.
type placement struct {
	pane                paneID
	x, y, width, height int
}

func (p placement) rows() int  { return p.height - 1 }
func (p placement) cells() int { return p.width - 4 }

// share is a pane's claim on the height of a column.
type share struct {
	pane   paneID
	weight int
}

// Sizes of terminal at which the layout changes.
const (
	tinyWidth, tinyHeight = 24, 7
	sideBySideWidth       = 72
	roomyWidth            = 110
	roomyHeight           = 26
	algorithmWidth        = 40
)

// arrange divides the body among the panes. Panes above one another share a border.
func (m *model) arrange(top, height int) [][]placement {
	_, teaching := m.lessonPage()
	if teaching && !m.zoomed && m.focus == treePane && m.width >= sideBySideWidth && height >= 6 {
		return m.arrangeLesson(top, height)
	}
	if m.zoomed || m.focus == timelinePaneID || m.width < sideBySideWidth || height < 14 && (m.focus == treePane || height < 9) {
		return [][]placement{stack(0, top, m.width, height, share{m.focus, 1})}
	}
	if m.focus == whyPaneID {
		rows := min(len(m.whyLines(m.width-4)), (height-3)*3/5)
		return [][]placement{stack(0, top, m.width, height, share{treePane, height - 4 - rows}, share{whyPaneID, rows - 1})}
	}
	if (m.width < roomyWidth || height < 14) && m.focus != treePane { // a pane that is being read needs the full width
		return [][]placement{stack(0, top, m.width, height, share{treePane, 1}, share{m.focus, 1})}
	}
	side := min(max(m.width*36/100, 30), 60)
	if m.stepping { // the node pane shows an algorithm
		side = max(side, algorithmWidth-2)
	}
	left := []share{{treePane, 1}}
	if spare := height - 3 - len(m.outline.rows); spare >= 4 && m.focus != logPane {
		left = []share{{treePane, len(m.outline.rows) - 1}, {logPane, spare - 1}}
	} else if m.focus == logPane {
		left = []share{{treePane, 1}, {logPane, 1}}
	} else if height >= roomyHeight {
		left = []share{{treePane, 7}, {logPane, 3}}
	}
	right := m.subject.sidePanes()
	for i := range right {
		if right[i].pane == m.focus {
			right[i].weight += 8
		}
	}
	return [][]placement{
		stack(0, top, m.width-side, height, left...),
		stack(m.width-side, top, side, height, right...),
	}
}

// arrangeLesson gives the inside of the node a column of its own.
func (m *model) arrangeLesson(top, height int) [][]placement {
	left := []share{{treePane, len(m.outline.rows) - 1}}
	spare := height - 1 - len(m.outline.rows) - 1
	if values := m.session.Machine().Peek().HasValues(); values && spare >= 2 {
		left, spare = append(left, share{boardPaneID, min(spare-2, 2)}), spare-2-min(spare-2, 2)
	}
	if spare >= 4 && m.width >= roomyWidth {
		left = append(left, share{logPane, spare - 2})
	} else {
		left[0].weight += max(spare, 0)
	}
	side := max(min(algorithmWidth, m.width/2), m.width*42/100)
	return [][]placement{stack(0, top, m.width-side, height, left...), stack(m.width-side, top, side, height, share{nodePane, 1})}
}

func stack(x, y, width, height int, shares ...share) []placement {
	total := 0
	for _, s := range shares {
		total += s.weight
	}
	var column []placement
	left := height - 1 - 2*len(shares) // each has its title and a row; the last row is the bottom border
	for _, s := range shares {
		extra := (left*s.weight + total/2) / max(total, 1)
		left, total = left-extra, total-s.weight
		column = append(column, placement{s.pane, x, y, width, 2 + extra})
		y += 2 + extra
	}
	return column
}

func (m *model) View() tea.View {
	lines, cursor := m.draw()
	var out strings.Builder
	out.Grow(len(lines) * (m.width*2 + 100))
	for i, line := range lines {
		if i > 0 {
			out.WriteByte('\n')
		}
		line.Cut(m.width).Render(&out)
	}
	view := tea.NewView(out.String())
	if m.options.ASCII {
		view.SetContent(strings.Map(text.ToASCII, out.String()))
	}
	view.AltScreen, view.MouseMode, view.Cursor = true, tea.MouseModeCellMotion, cursor
	return view
}

func (m *model) draw() ([]text.Line, *tea.Cursor) {
	m.placed = m.placed[:0]
	if m.width < tinyWidth || m.height < tinyHeight {
		return []text.Line{text.New(m.theme.dim, "Too small; q quits")}, nil
	}
	header := text.New(m.theme.pill, " bttui ").Add(m.theme.dim, "  a debugger and stepper for BehaviorTree.CPP trees")
	if m.subject != nil {
		header = m.subject.header()
	}
	messages := m.messages()
	if m.echo.on {
		messages = append(messages, m.echoLine())
	}
	messages = append(m.lessonBox(m.height/2-1), messages...)
	messages = messages[:min(len(messages), m.height-5)]
	height := m.height - 2 - len(messages)

	lines := append(make([]text.Line, 0, m.height), header)
	var cursor *tea.Cursor
	switch {
	case m.form != nil:
		var body []text.Line
		body, cursor = m.drawForm(height)
		lines = append(lines, body...)
	case m.page != nil:
		lines = append(lines, m.drawPage(height)...)
	default:
		lines = append(lines, m.drawPanes(height)...)
	}
	footer, cursorX := m.footer()
	if m.field != nil {
		cursor = tea.NewCursor(cursorX, m.height-1)
	}
	return append(append(lines, messages...), footer), cursor
}

func (m *model) drawPanes(height int) []text.Line {
	body := make([]text.Line, height)
	for _, column := range m.arrange(1, height) {
		var above text.Style
		for i, place := range column {
			m.placed = append(m.placed, place)
			edge, title := m.theme.faint, m.theme.bold
			if place.pane == m.focus {
				edge, title = m.theme.accent, m.theme.title
			}
			c := m.contentOf(place)
			corners, rule := [2]string{"├", "┤"}, edge
			if i == 0 {
				corners = [2]string{"╭", "╮"}
			} else if above == m.theme.accent {
				rule = above
			}
			heading := text.New(m.theme.dim, strconv.Itoa(int(place.pane)+1)+" ").Add(title, c.title)
			if place.pane == whyPaneID {
				heading = heading[1:]
			}
			row := place.y - 1
			body[row] = body[row].Join(m.border(corners, rule, heading, c.note, place.width))
			for _, line := range m.rowsOf(place, c) {
				row++
				body[row] = body[row].Add(edge, "│").Join(line).Add(edge, "│")
			}
			if above = edge; i == len(column)-1 {
				body[row+1] = body[row+1].Join(m.border([2]string{"╰", "╯"}, edge, nil, nil, place.width))
			}
		}
	}
	return body
}

// border draws a horizontal rule with a title at its left and a note at its right.
func (m *model) border(corners [2]string, edge text.Style, title, note text.Line, width int) text.Line {
	line := text.New(edge, corners[0]+"─")
	room := width - 4
	if len(title) > 0 {
		title = title.Cut(room - 2)
		line, room = line.Pad(1).Join(title).Pad(1), room-title.Width()-2
	}
	if len(note) == 0 || note.Width()+2 > room {
		return line.Add(edge, strings.Repeat("─", max(room, 0))+"─"+corners[1])
	}
	return line.Add(edge, strings.Repeat("─", room-note.Width()-2)).Pad(1).Join(note).Pad(1).Add(edge, "─"+corners[1])
}

// box frames rows that take the whole body.
func (m *model) box(title string, note text.Line, rows []text.Line, height int) []text.Line {
	edge := m.theme.accent
	lines := []text.Line{m.border([2]string{"╭", "╮"}, edge, text.New(m.theme.title, title), note, m.width)}
	for i := range height - 2 {
		var row text.Line
		if i < len(rows) {
			row = rows[i]
		}
		lines = append(lines, text.New(edge, "│").Join(row.Fit(m.width-2)).Add(edge, "│"))
	}
	return append(lines, m.border([2]string{"╰", "╯"}, edge, nil, nil, m.width))
}
