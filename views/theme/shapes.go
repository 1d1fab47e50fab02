package theme

import (
	"strings"

	"bttui/engine"
	"bttui/views/scene"
	"bttui/views/text"
)

// Outcome gives a sign and a word in the outcome's colour.
func (t *Theme) Outcome(outcome engine.Outcome) text.Row {
	return text.New(t.Outcomes[outcome], scene.Sign(outcome)+" "+outcome.String())
}

// Bar shows a share of something. It is full only when the share is 1.
func (t *Theme) Bar(share float64, length int) text.Row {
	filled := int(share * float64(length))
	return text.New(t.Data, strings.Repeat("▰", filled)).Add(t.Faint, strings.Repeat("▱", length-filled))
}

// Selected marks a row with a sign as well as a background, since there may be no colour. It adds one cell.
func (t *Theme) Selected(row text.Row) text.Row {
	return text.New(t.Accent, "▌").Join(row).Over(t.Selection)
}

// Corners are the two ends of a horizontal border.
type Corners struct{ left, right string }

// The borders.
var (
	Top    = Corners{"╭", "╮"}
	Middle = Corners{"├", "┤"}
	Bottom = Corners{"╰", "╯"}
)

// Border draws a horizontal rule with a title at its left and, if there is room, a note at its right.
func Border(corners Corners, edge text.Style, title, note text.Row, width int) text.Row {
	row := text.New(edge, corners.left+"─")
	room := width - 4
	if len(title) > 0 {
		title = title.Cut(room - 2)
		row = row.Pad(1).Join(title).Pad(1)
		room -= title.Width() + 2
	}
	if len(note) == 0 || note.Width()+2 > room {
		return row.Add(edge, strings.Repeat("─", max(room, 0))+"─"+corners.right)
	}
	return row.Add(edge, strings.Repeat("─", room-note.Width()-2)).Pad(1).Join(note).Pad(1).Add(edge, "─"+corners.right)
}

// Box frames some rows. Its size includes the frame.
func (t *Theme) Box(title string, note text.Row, rows []text.Row, width, height int) []text.Row {
	box := []text.Row{Border(Top, t.Accent, text.New(t.Title, title), note, width)}
	for i := range height - 2 {
		var row text.Row
		if i < len(rows) {
			row = rows[i]
		}
		box = append(box, text.New(t.Accent, "│").Join(row.Fit(width-2)).Add(t.Accent, "│"))
	}
	return append(box, Border(Bottom, t.Accent, nil, nil, width))
}
