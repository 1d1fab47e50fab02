package views

import (
	"slices"
	"strings"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"bttui/engine/source"
	"bttui/keymap"
	"bttui/views/text"
)

// entry is a line of text being edited. Bubbles does the editing; the drawing is ours, so that it
// passes through package text.
type entry struct{ input textinput.Model }

func newEntry(typed string) entry {
	input := textinput.New()
	input.KeyMap.Paste.SetEnabled(false) // it would start a clipboard program; the terminal's paste works
	input.Focus()
	e := entry{input}
	e.set(typed)
	return e
}

func (e *entry) set(typed string) {
	e.input.SetValue(typed)
	e.input.CursorEnd()
}

// edit reports whether the text changed.
func (e *entry) edit(msg tea.Msg) bool {
	before := e.input.Value()
	e.input, _ = e.input.Update(msg) // its only commands blink a cursor of its own
	return e.input.Value() != before
}

// view returns the part of the text that fits with the cursor in view, and the cursor's column.
func (e *entry) view(cells int) (text.Line, int) {
	runes, at := []rune(e.input.Value()), e.input.Position()
	from := max(0, at-cells+1)
	for from < at && text.New(text.Plain, string(runes[from:at])).Width() >= cells {
		from++
	}
	return text.New(text.Plain, string(runes[from:])).Cut(cells), text.New(text.Plain, string(runes[from:at])).Width()
}

// field is an entry in the footer: the prompt, the search, or a value.
type field struct {
	entry
	label string
	hint  func(typed string) []text.Line
	// accept does the job. After an error the field stays open, with what was typed.
	accept func(typed string) (tea.Cmd, error)

	// These may be nil.
	changed  func(typed string)
	step     func(direction int)
	complete func(typed string) (start int, words []string)
	cancel   func()

	problem *source.Problem
	cycle   []string // the completions that tab is going through
	cycleAt int
}

func (m *model) openField(f *field, typed string) {
	f.entry = newEntry(typed)
	m.field = f
}

// says is a hint that never changes.
func (m *model) says(hint string) func(string) []text.Line {
	return func(string) []text.Line { return []text.Line{text.New(m.theme.dim, hint)} }
}

func (f *field) draw(t *theme, width int) (text.Line, int) {
	label := text.Line(nil).Pad(1).Add(t.key, f.label).Cut(width / 2)
	typed, cursor := f.view(width - label.Width())
	return label.Join(typed), label.Width() + cursor
}

func (m *model) typeInField(msg tea.KeyPressMsg, binding keymap.Binding, bound bool) tea.Cmd {
	f := m.field
	if !bound || binding.Action != keymap.Complete {
		f.cycle = nil
	}
	switch action := binding.Action; {
	case !bound:
		m.editField(msg)
	case action == keymap.Accept:
		return m.submitField()
	case action == keymap.Cancel:
		if m.field = nil; f.cancel != nil {
			f.cancel()
		}
	case action == keymap.Complete && f.complete != nil:
		f.completeWord()
	case action == keymap.Up && f.step != nil:
		f.step(-1)
	case action == keymap.Down && f.step != nil:
		f.step(+1)
	}
	return nil
}

func (m *model) editField(msg tea.Msg) {
	if f := m.field; f.edit(msg) {
		if f.problem = nil; f.changed != nil {
			f.changed(f.input.Value())
		}
	}
}

func (m *model) paste(msg tea.PasteMsg) {
	if m.form != nil {
		m.form.current().edit(msg)
	} else if m.field != nil {
		m.editField(msg)
	}
}

func (m *model) submitField() tea.Cmd {
	f := m.field
	m.field = nil
	cmd, err := f.accept(f.input.Value())
	if err != nil {
		m.field, f.problem = f, &source.ProblemsOf(err, source.Pos{})[0]
	}
	return cmd
}

// completeWord extends the last word as far as its completions agree, and after that goes through them.
func (f *field) completeWord() {
	typed := f.input.Value()
	if f.problem = nil; f.cycle != nil {
		current := f.cycle[0]
		f.cycle = append(f.cycle[1:], current)
		f.set(typed[:f.cycleAt] + f.cycle[0])
		return
	}
	start, words := f.complete(typed)
	if len(words) == 0 || start < 0 {
		return
	}
	common := words[0]
	for _, word := range words {
		for !strings.HasPrefix(word, common) {
			runes := []rune(common)
			common = string(runes[:len(runes)-1])
		}
	}
	switch {
	case len(words) == 1:
		f.set(typed[:start] + common + " ")
	case len(common) > len(typed)-start:
		f.set(typed[:start] + common)
	default:
		f.cycle, f.cycleAt = slices.Clone(words), start
		f.set(typed[:start] + words[0])
	}
}
