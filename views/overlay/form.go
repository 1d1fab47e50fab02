package overlay

import (
	"fmt"

	tea "charm.land/bubbletea/v2"

	"bttui/keymap"
	"bttui/views/text"
	"bttui/views/ui"
)

// Form asks for several values at once. It keeps what was typed when it closes, and can be opened again.
type Form struct {
	base
	ctx          *ui.Context
	title, intro string
	// submit gets the key that was pressed, since a form has several ways to be submitted. After an error the form is
	// open, with what was typed.
	submit func(keymap.Action) ui.Reply

	questions []question
	scroll    ui.Scroll
	// introRows are those of the introduction that the last Arrange had room for.
	introRows []text.Row
	height    int
}

type question struct {
	name string
	// remark is asked for only while the question is in view.
	remark func() string
	editor lineEditor
}

// NewForm returns a form with no questions.
func NewForm(ctx *ui.Context, title, intro string, submit func(keymap.Action) ui.Reply) *Form {
	return &Form{ctx: ctx, title: title, intro: intro, submit: submit}
}

// Add appends a question, with some text already typed.
func (f *Form) Add(name string, remark func() string, typed string) {
	f.questions = append(f.questions, question{name: name, remark: remark, editor: newLineEditor(typed)})
}

// Answer returns what has been typed for a question.
func (f *Form) Answer(index int) string { return f.questions[index].editor.text() }

// Select moves the cursor to a question.
func (f *Form) Select(index int) { f.scroll.Cursor = index }

// Open returns the reply that shows the form, which must have a question.
func (f *Form) Open() ui.Reply {
	f.closed = false
	return ui.Open(f)
}

// Scope implements ui.Overlay.
func (*Form) Scope() keymap.Scope { return keymap.Form }

// Press implements ui.Overlay.
func (f *Form) Press(key ui.Key) ui.Reply {
	onLast := f.scroll.Cursor == len(f.questions)-1
	switch action := key.Binding.Action; {
	case !key.Bound:
		f.questions[f.scroll.Cursor].editor.edit(key.Press)
	case action == keymap.Cancel:
		f.Close()
		f.ctx.ClearMessage()
	case action == keymap.Up || action == keymap.Down:
		f.scroll.Move(action, len(f.questions), 1)
	case action == keymap.Accept && !onLast:
		f.scroll.Cursor++
	default:
		f.Close()
		return f.submit(action).OnError(func(err error) ui.Reply { return ui.Fail(err).And(f.Open()) })
	}
	return ui.Reply{}
}

// Paste implements ui.Overlay.
func (f *Form) Paste(paste tea.PasteMsg) { f.questions[f.scroll.Cursor].editor.edit(paste) }

// Covers implements ui.Overlay.
func (*Form) Covers() bool { return true }

func (f *Form) cells() int { return f.ctx.Width - 4 }

func (f *Form) visible() int { return f.height - 2 - len(f.introRows) }

// Arrange leaves the introduction out if there would be no room for a question.
func (f *Form) Arrange(height int) {
	f.height = height
	f.introRows = append(text.New(f.ctx.Theme.Dim, " "+f.intro).Wrap(f.cells(), 1), nil)
	if f.visible() < 1 {
		f.introRows = nil
	}
	f.scroll.ShowCursor(len(f.questions), f.visible())
}

// Draw implements ui.Overlay.
func (f *Form) Draw() ui.Drawing {
	const valueCells = 14
	// The header and the box's border are above the rows, and the border and a margin to their left.
	const rowsAbove, cellsLeft = 2, 2
	t := f.ctx.Theme
	nameCells := 0
	for i := range f.questions {
		nameCells = max(nameCells, min(text.Width(f.questions[i].name), f.cells()*2/5))
	}
	var drawing ui.Drawing
	rows := append([]text.Row{}, f.introRows...)
	for i := f.scroll.Top; i < min(f.scroll.Top+f.visible(), len(f.questions)); i++ {
		q := &f.questions[i]
		typed, column := q.editor.draw(valueCells)
		name := text.New(text.Plain, q.name).Fit(nameCells).Add(t.Dim, " = ")
		cursorX := min(cellsLeft+name.Width()+column, f.ctx.Width-1)
		row := name.Join(typed.Over(t.Data).Fit(valueCells)).Pad(1).Add(t.Dim, q.remark()).Fit(f.cells() + 1)
		if i == f.scroll.Cursor {
			drawing.Cursor = tea.NewCursor(cursorX, rowsAbove+len(rows))
			rows = append(rows, t.Selected(row))
		} else {
			rows = append(rows, text.Spaces(1).Join(row))
		}
	}
	place := text.New(t.Dim, fmt.Sprintf("%d of %d", f.scroll.Cursor+1, len(f.questions)))
	drawing.Body = t.Box(f.title, place, rows, f.ctx.Width, f.height)
	return drawing
}
