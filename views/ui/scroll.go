package ui

import "bttui/keymap"

// Scroll is a place in a list: the first row in view, and the selected one.
type Scroll struct{ Top, Cursor int }

// Move does one of the actions that go up or down, in a list of count rows of which some are visible.
func (s *Scroll) Move(action keymap.Action, count, visible int) {
	page := max(visible-1, 1)
	switch action {
	case keymap.Up:
		s.Cursor--
	case keymap.Down:
		s.Cursor++
	case keymap.PageUp:
		s.Cursor -= page
	case keymap.PageDown:
		s.Cursor += page
	case keymap.Top:
		s.Cursor = 0
	case keymap.Bottom:
		s.Cursor = count
	default:
	}
	s.Limit(count)
}

// Limit keeps the cursor in the list.
func (s *Scroll) Limit(count int) { s.Cursor = max(0, min(s.Cursor, count-1)) }

// ShowCursor scrolls so that the cursor is in view, with a margin.
func (s *Scroll) ShowCursor(count, visible int) {
	s.Limit(count)
	margin := min(2, (visible-1)/2)
	s.Top = max(s.Top, s.Cursor+margin-visible+1)
	s.Top = min(s.Top, s.Cursor-margin, count-visible)
	s.Top = max(s.Top, 0)
}

// ShowFromCursor is for a list in which nothing is selected. There the cursor is the first row in view.
func (s *Scroll) ShowFromCursor(count, visible int) {
	s.Cursor = max(0, min(s.Cursor, count-visible))
	s.Top = s.Cursor
}
