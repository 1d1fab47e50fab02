package overlay

import (
	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"bttui/views/text"
)

// lineEditor is a line of text being edited. Bubbles does the editing. The drawing is ours, so that it passes through
// package text.
type lineEditor struct{ input textinput.Model }

func newLineEditor(typed string) lineEditor {
	e := lineEditor{input: textinput.New()}
	// Its own paste would start a clipboard program, and the terminal's paste works.
	e.input.KeyMap.Paste.SetEnabled(false)
	e.input.Focus()
	e.set(typed)
	return e
}

func (e *lineEditor) text() string { return e.input.Value() }

func (e *lineEditor) set(typed string) {
	e.input.SetValue(typed)
	e.input.CursorEnd()
}

// edit reports whether the text changed.
func (e *lineEditor) edit(msg tea.Msg) bool {
	before := e.text()
	// Its only commands blink a cursor of its own.
	e.input, _ = e.input.Update(msg)
	return e.text() != before
}

// draw returns the part of the text that fits with the cursor in view, and the cursor's column.
func (e *lineEditor) draw(cells int) (text.Row, int) {
	runes := []rune(e.text())
	cursor := e.input.Position()
	widthFrom := func(from int) int { return text.Width(string(runes[from:cursor])) }
	from := max(0, cursor-cells+1)
	for from < cursor && widthFrom(from) >= cells {
		from++
	}
	return text.New(text.Plain, string(runes[from:])).Cut(cells), widthFrom(from)
}
