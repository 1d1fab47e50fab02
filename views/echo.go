package views

import (
	"bttui/views/text"
	"bttui/views/theme"
)

// echo is the last few keys, for an audience.
type echo struct {
	on   bool
	keys []string
}

func (e *echo) add(key string) {
	const kept = 8
	e.keys = append(e.keys, key)
	e.keys = e.keys[max(0, len(e.keys)-kept):]
}

func (e *echo) draw(t *theme.Theme) text.Row {
	row := text.Spaces(1)
	for i, key := range e.keys {
		style := t.Dim
		if i == len(e.keys)-1 {
			style = t.Pill
		}
		row = row.Add(style, " "+key+" ").Pad(1)
	}
	return row
}
