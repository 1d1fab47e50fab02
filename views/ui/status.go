package ui

import "bttui/views/text"

// Status gathers the rows between the panes and the footer.
type Status struct {
	// Cells is the width of a row.
	Cells int
	// Reserved is how many rows it takes even if it has less to say, so that the panes keep their size as messages
	// come and go.
	Reserved int
	Rows     []text.Row
}

// Add wraps a text to at most so many rows. An empty one adds nothing.
func (s *Status) Add(row text.Row, most int) { s.AddIndented(row, most, 0) }

// AddIndented is Add with the rows after the first indented.
func (s *Status) AddIndented(row text.Row, most, indent int) {
	if len(row) == 0 {
		return
	}
	s.Rows = append(s.Rows, row.WrapTo(most, s.Cells, indent)...)
}

// Spare counts the reserved rows that are still empty.
func (s *Status) Spare() int { return max(s.Reserved-len(s.Rows), 0) }
