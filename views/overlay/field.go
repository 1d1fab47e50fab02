package overlay

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"bttui/engine/source"
	"bttui/engine/wording"
	"bttui/keymap"
	"bttui/views/text"
	"bttui/views/ui"
)

// FieldSpec says what a Field is for. Only Label and Accept are needed.
type FieldSpec struct {
	Label string
	// Accept does the job. After an error, even one that comes later from a job, the field is open with what was typed.
	Accept func(typed string) ui.Reply
	// Hint returns the rows to show above the field. With none, the subject's status shows.
	Hint func(typed string) []text.Row
	// Changed hears of each edit, and Cancelled of the field's being closed without an answer.
	Changed   func(typed string)
	Cancelled func()
	// Step hears of the keys for up and down, as -1 and +1.
	Step func(direction int)
	// Complete returns the words that could end the text, and the offset at which its last word begins.
	Complete func(typed string) (start int, words []string)
}

// FixedHint returns a hint that never changes.
func FixedHint(ctx *ui.Context, hint string) func(string) []text.Row {
	return func(string) []text.Row { return []text.Row{text.New(ctx.Theme.Dim, hint)} }
}

// Field is a line to type on, in place of the footer.
type Field struct {
	base
	ctx    *ui.Context
	spec   FieldSpec
	editor lineEditor
	// problem is why the text was not accepted, or nil.
	problem error
	// cycle holds the completions that the key is going through, the present one first, and cycleAt their offset.
	cycle   []string
	cycleAt int
}

// NewField returns a field with some text already typed.
func NewField(ctx *ui.Context, spec FieldSpec, typed string) *Field {
	return &Field{ctx: ctx, spec: spec, editor: newLineEditor(typed)}
}

// Text returns what has been typed.
func (f *Field) Text() string { return f.editor.text() }

// SetText replaces it.
func (f *Field) SetText(typed string) {
	f.editor.set(typed)
	f.problem = nil
}

// Completions returns the words that the key for completion would offer next.
func (f *Field) Completions() []string {
	if f.cycle != nil {
		return f.cycle
	}
	_, words := f.spec.Complete(f.Text())
	return words
}

// Scope implements ui.Overlay.
func (*Field) Scope() keymap.Scope { return keymap.Typing }

// Press implements ui.Overlay.
func (f *Field) Press(key ui.Key) ui.Reply {
	action := key.Binding.Action
	if action != keymap.Complete {
		f.cycle = nil
	}
	switch {
	case !key.Bound:
		f.edit(key.Press)
	case action == keymap.Accept:
		return f.Submit()
	case action == keymap.Cancel:
		f.Close()
		if f.spec.Cancelled != nil {
			f.spec.Cancelled()
		}
	case action == keymap.Complete && f.spec.Complete != nil:
		f.completeWord()
	case action == keymap.Up && f.spec.Step != nil:
		f.spec.Step(-1)
	case action == keymap.Down && f.spec.Step != nil:
		f.spec.Step(+1)
	}
	return ui.Reply{}
}

// Paste implements ui.Overlay.
func (f *Field) Paste(paste tea.PasteMsg) {
	f.cycle = nil
	f.edit(paste)
}

func (f *Field) edit(msg tea.Msg) {
	if !f.editor.edit(msg) {
		return
	}
	f.problem = nil
	if f.spec.Changed != nil {
		f.spec.Changed(f.Text())
	}
}

// Submit accepts the text, as the user's key does. If that fails, its reply opens the field.
func (f *Field) Submit() ui.Reply {
	f.Close()
	return f.spec.Accept(f.Text()).OnError(func(err error) ui.Reply {
		f.closed = false
		f.problem = err
		return ui.Open(f)
	})
}

// completeWord extends the last word as far as its completions agree, and after that goes through them.
func (f *Field) completeWord() {
	typed := f.Text()
	f.problem = nil
	if f.cycle != nil {
		f.cycle = append(f.cycle[1:], f.cycle[0])
		f.editor.set(typed[:f.cycleAt] + f.cycle[0])
		return
	}
	start, words := f.spec.Complete(typed)
	if len(words) == 0 || start < 0 {
		return
	}
	switch common := commonPrefix(words); {
	case len(words) == 1:
		f.editor.set(typed[:start] + common + " ")
	case len(common) > len(typed)-start:
		f.editor.set(typed[:start] + common)
	default:
		f.cycle = slices.Clone(words)
		f.cycleAt = start
		f.editor.set(typed[:start] + words[0])
	}
}

func commonPrefix(words []string) string {
	common := []rune(words[0])
	for _, word := range words {
		for len(common) > 0 && !strings.HasPrefix(word, string(common)) {
			common = common[:len(common)-1]
		}
	}
	return string(common)
}

// Status shows why the text was refused, or else the hint.
func (f *Field) Status(status *ui.Status) bool {
	if f.problem != nil {
		problem := source.ProblemsOf(f.problem, source.Pos{})[0]
		status.Add(text.New(f.ctx.Theme.Failure, wording.Sentence(wording.Problem(problem))), 3)
		return true
	}
	if f.spec.Hint == nil {
		return false
	}
	hint := f.spec.Hint(f.Text())
	for _, row := range hint {
		status.Add(row, 1)
	}
	return len(hint) > 0
}

// Draw implements ui.Overlay.
func (f *Field) Draw() ui.Drawing {
	label := text.Spaces(1).Add(f.ctx.Theme.Key, f.spec.Label).Cut(f.ctx.Width / 2)
	typed, column := f.editor.draw(f.ctx.Width - label.Width())
	cursor := tea.NewCursor(label.Width()+column, f.ctx.Height-1)
	return ui.Drawing{Footer: label.Join(typed), Cursor: cursor}
}
