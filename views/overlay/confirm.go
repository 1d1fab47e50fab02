package overlay

import (
	"bttui/keymap"
	"bttui/views/text"
	"bttui/views/ui"
)

// Confirm is a question that yes or no answers.
type Confirm struct {
	base
	ctx      *ui.Context
	question string
	answer   func(yes bool) ui.Reply
}

// NewConfirm returns the question.
func NewConfirm(ctx *ui.Context, question string, answer func(yes bool) ui.Reply) *Confirm {
	return &Confirm{ctx: ctx, question: question, answer: answer}
}

// Scope implements ui.Overlay.
func (*Confirm) Scope() keymap.Scope { return keymap.Confirm }

// Press implements ui.Overlay.
func (c *Confirm) Press(key ui.Key) ui.Reply {
	if !key.Bound {
		return ui.Reply{}
	}
	c.Close()
	return c.answer(key.Binding.Action == keymap.Accept)
}

// Status implements ui.Overlay.
func (c *Confirm) Status(status *ui.Status) bool {
	status.Add(text.New(c.ctx.Theme.Bold+c.ctx.Theme.Notice, c.question), 2)
	return true
}
