package pane

import "bttui/views/text"

// mostLines bounds what one row of a list may take when it is wrapped.
const mostLines = 4

// line is a row of the screen, and the row of the list that it is part of.
type line struct {
	index int
	row   text.Row
}

// linesOf wraps one row.
func (l *List) linesOf(index int, isTop bool) (lines []line) {
	c := &l.content
	for _, row := range c.rowAt(index, isTop).WrapTo(mostLines, l.view.Cells, c.Indent) {
		lines = append(lines, line{index: index, row: row})
	}
	return lines
}

// wrap scrolls on until the wrapped rows down to the cursor's are in view, and returns the lines from the top.
func (l *List) wrap() (lines []line) {
	if l.content.Count == 0 {
		return nil
	}
	top := l.scroll.Cursor
	for used := len(l.linesOf(top, false)); top > l.scroll.Top; top-- {
		if used += len(l.linesOf(top-1, false)); used > l.view.Rows {
			break
		}
	}
	l.scroll.Top = top
	// One line more than fits tells the window that the list goes on.
	for index := top; index < l.content.Count && len(lines) <= l.view.Rows; index++ {
		lines = append(lines, l.linesOf(index, index == top)...)
	}
	return lines
}
