package pane

import (
	"strings"

	"bttui/views/text"
	"bttui/views/theme"
)

// Sheet lays out labelled values and prose, as the rows of a list.
type Sheet struct {
	theme *theme.Theme
	cells int
	rows  []text.Row
	// pairs are not laid out until the last of them is known, since their values share a column.
	pairs []pair
}

type pair struct{ name, value text.Row }

const (
	// mostRowsEach bounds what one value or paragraph may take.
	mostRowsEach = 12
	// RoomyCells is the width from which a sheet can spare a row between its parts.
	RoomyCells = 40
)

// NewSheet returns an empty sheet of some width.
func NewSheet(t *theme.Theme, cells int) *Sheet { return &Sheet{theme: t, cells: cells} }

// Pair adds a value under a name.
func (s *Sheet) Pair(name string, value text.Row) { s.Labelled(text.New(s.theme.Dim, name), value) }

// Labelled is Pair with a label in any style.
func (s *Sheet) Labelled(label, value text.Row) {
	s.pairs = append(s.pairs, pair{name: label, value: value})
}

// Add adds a text, wrapped with an indent.
func (s *Sheet) Add(row text.Row, indent int) {
	s.EndPairs()
	s.wrap(row, indent)
}

// Paragraph adds prose, apart from what is above it. Empty prose adds nothing.
func (s *Sheet) Paragraph(style text.Style, prose string) {
	s.EndPairs()
	if prose != "" {
		s.Gap()
		s.wrap(text.New(style, prose), 0)
	}
}

// Heading begins a new part with a rule across the sheet.
func (s *Sheet) Heading(title string) {
	s.EndPairs()
	row := text.New(s.theme.Bold+s.theme.Dim, title).Pad(1)
	s.rows = append(s.rows, row.Add(s.theme.Faint, strings.Repeat("╌", max(s.cells-row.Width(), 0))))
}

// Gap adds a blank row, if the sheet is wide enough to spare it.
func (s *Sheet) Gap() {
	s.EndPairs()
	if len(s.rows) > 0 && s.cells >= RoomyCells {
		s.rows = append(s.rows, nil)
	}
}

// Len counts the rows so far, with one for each pair that has yet to be laid out.
func (s *Sheet) Len() int { return len(s.rows) + len(s.pairs) }

// TakePairs removes the last pairs, and returns them run together in a few rows. If they do not fit, the last are kept.
func (s *Sheet) TakePairs() (rows []text.Row) {
	const most = 3
	for _, p := range s.pairs {
		item := p.name.Pad(1).Join(p.value)
		if last := len(rows) - 1; last >= 0 && rows[last].Width()+2+item.Width() <= s.cells {
			rows[last] = rows[last].Pad(2).Join(item)
		} else {
			rows = append(rows, item)
		}
	}
	s.pairs = nil
	return rows[max(0, len(rows)-most):]
}

// Content returns the sheet as a list.
func (s *Sheet) Content(title string, note text.Row) Content {
	s.EndPairs()
	return Content{Title: title, Note: note, Count: len(s.rows), Row: func(i int) text.Row { return s.rows[i] }}
}

func (s *Sheet) wrap(row text.Row, indent int) {
	s.rows = append(s.rows, row.WrapTo(mostRowsEach, s.cells, indent)...)
}

// EndPairs lays out the pairs so far, so that later ones have a column of their own.
func (s *Sheet) EndPairs() {
	const leastValueCells = 20
	column := 0
	for _, p := range s.pairs {
		column = max(column, min(p.name.Width(), s.cells/2))
	}
	for _, p := range s.pairs {
		name := p.name.Fit(max(column, p.name.Width())).Pad(1)
		indent := name.Width()
		if s.cells-indent < leastValueCells {
			indent = 2
		}
		s.wrap(name.Join(p.value), indent)
	}
	s.pairs = nil
}
