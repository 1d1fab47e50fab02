package simulation

import (
	"slices"
	"strings"

	"bttui/engine/debug"
	"bttui/engine/scenario"
	"bttui/keymap"
	"bttui/views/overlay"
	"bttui/views/text"
	"bttui/views/ui"
)

// prompt is the line on which any command of the scenario language can be typed.
type prompt struct {
	ctx   *ui.Context
	field *overlay.Field
	do    func(scenario.Line) ui.Reply
	// recalled is the place in the history that the field shows. At its end the field shows draft, the user's new text.
	recalled int
	draft    string
}

func newPrompt(ctx *ui.Context, session *debug.Session, do func(scenario.Line) ui.Reply, typed string) *overlay.Field {
	p := &prompt{ctx: ctx, do: do, recalled: len(ctx.PromptHistory)}
	p.field = overlay.NewField(ctx, overlay.FieldSpec{
		Label:    ":",
		Accept:   p.accept,
		Hint:     p.hint,
		Step:     p.recall,
		Complete: func(typed string) (int, []string) { return scenario.Complete(typed, session.Vocabulary()) },
	}, typed)
	return p.field
}

func (p *prompt) accept(typed string) ui.Reply {
	line, err := scenario.Parse(typed)
	if err != nil {
		return ui.Fail(err)
	}
	reply := p.do(line)
	if reply.Err == nil && line.Command != nil {
		others := slices.DeleteFunc(p.ctx.PromptHistory, func(earlier string) bool { return earlier == typed })
		others = append(others, typed)
		p.ctx.PromptHistory = others
		p.recalled = len(others)
	}
	return reply
}

func (p *prompt) recall(direction int) {
	history := p.ctx.PromptHistory
	if p.recalled >= len(history) {
		p.draft = p.field.Text()
	}
	p.recalled = max(0, min(p.recalled+direction, len(history)))
	if p.recalled < len(history) {
		p.field.SetText(history[p.recalled])
	} else {
		p.field.SetText(p.draft)
	}
}

// hint shows the forms that fit what has been typed, and the words that could come next.
func (p *prompt) hint(typed string) (rows []text.Row) {
	t := p.ctx.Theme
	if words := scenario.Split(typed); len(words) > 0 && scenario.Lookup(words[0]) != nil {
		verb := scenario.Lookup(words[0])
		for _, form := range verb.FormsFitting(typed) {
			rows = append(rows, text.New(text.Plain, strings.TrimSpace(verb.Name+" "+form.Syntax)).Add(t.Dim, "  "+form.Help))
		}
	}
	if next := p.field.Completions(); len(next) > 0 {
		rows = append(rows, p.ctx.KeyRow(keymap.Complete).Add(t.Data, " "+strings.Join(next, "  ")))
	}
	return rows
}
