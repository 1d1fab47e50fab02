package views

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"bttui/engine/scenario"
	"bttui/keymap"
	"bttui/views/text"
)

// openPrompt opens the line on which any command of the scenario language can be typed.
func (m *model) openPrompt(typed string) {
	recalled, draft := len(m.history), ""
	f := &field{label: ":", complete: func(typed string) (int, []string) { return m.session.Complete(typed) }}
	f.hint = func(typed string) []text.Line { return m.promptHint(f, typed) }
	f.step = func(direction int) {
		if recalled == len(m.history) {
			draft = f.input.Value()
		}
		recalled = max(0, min(recalled+direction, len(m.history)))
		f.set(append(slices.Clip(m.history), draft)[recalled])
		f.problem = nil
	}
	f.accept = func(typed string) (tea.Cmd, error) {
		line, err := scenario.Parse(typed)
		if err != nil {
			return nil, err
		}
		cmd, err := m.try(line)
		if err == nil && line.Command != nil {
			m.history = append(slices.DeleteFunc(m.history, func(earlier string) bool { return earlier == typed }), typed)
		}
		return cmd, err
	}
	m.openField(f, typed)
}

// promptHint shows the forms of the command being typed, and the words that could come next.
func (m *model) promptHint(f *field, typed string) []text.Line {
	t := m.theme
	var lines []text.Line
	words := scenario.Split(typed)
	if len(words) > 0 && scenario.Lookup(words[0]) != nil {
		verb := scenario.Lookup(words[0])
		for _, form := range verb.Forms {
			lines = append(lines, text.New(text.Plain, strings.TrimSpace(verb.Name+" "+form.Syntax)).Add(t.dim, "  "+form.Help))
		}
	}
	next := f.cycle
	if next == nil {
		_, next = m.session.Complete(typed)
	}
	if len(next) > 0 {
		lines = append(lines, text.New(t.key, m.bindings.Key(keymap.Complete)).Add(t.data, " "+strings.Join(next, "  ")))
	}
	return lines
}
