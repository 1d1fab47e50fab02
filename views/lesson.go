package views

import (
	"errors"
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/scenario"
	"bttui/keymap"
	"bttui/views/text"
)

// lessonPage returns the page that the open lesson is at, if one is open.
func (m *model) lessonPage() (debug.Page, bool) {
	if m.session == nil {
		return debug.Page{}, false
	}
	return m.session.Page()
}

// predicting reports whether the keys are answering a lesson's question.
func (m *model) predicting() bool {
	page, ok := m.lessonPage()
	return ok && page.Predict != 0 && !page.Strayed && !m.session.Busy() && !m.declined
}

func (m *model) turnPage(binding keymap.Binding) tea.Cmd {
	s := m.session
	page, ok := m.lessonPage()
	turn := s.TurnBack
	switch {
	case !ok:
		turn = func() error { return errors.New("this scenario is no lesson") }
	case binding.Action == keymap.Guess:
		turn = func() error { return s.TurnPage(&binding.Outcome) }
	case binding.Action == keymap.TurnBack:
	case page.Predict != 0 && !page.Strayed && m.declined:
		m.declined = false
		return nil
	case page.Last && !page.Strayed:
		m.page = m.filePicker(m.base, true)
		return nil
	default:
		turn = func() error { return s.TurnPage(nil) }
	}
	m.outline.follow, m.declined = true, false
	return m.orComplain(m.start(scenario.Tick{}, turn))
}

// lessonBox draws the narration. It is at least a few rows high, so that the panes hold still.
func (m *model) lessonBox(most int) []text.Line {
	page, ok := m.lessonPage()
	if !ok || m.page != nil || m.form != nil || most < 3 {
		return nil
	}
	t, cells := m.theme, min(m.width-4, 110)
	var rows []text.Line
	add := func(line text.Line) {
		for _, row := range line.Wrap(cells, 0) {
			rows = append(rows, text.Line(nil).Pad(1).Join(row))
		}
	}
	if verdict := page.Verdict; verdict.Right {
		add(text.New(t.outcomes[engine.Success], verdict.Text))
	} else if verdict.Text != "" {
		add(text.New(t.notice, verdict.Text))
	}
	if len(page.Narration) > 0 {
		add(text.New(text.Plain, strings.Join(page.Narration, " ")))
	}
	enter, commands := text.New(t.key, m.bindings.Key(keymap.FollowScenario)), strings.Join(page.Next, " › ")
	var prompt text.Line
	switch {
	case page.Strayed:
		prompt = text.New(t.dim, "You are experimenting. ").Join(enter).Add(t.dim, " returns to the lesson.")
	case page.Predict != 0 && m.declined:
		prompt = text.New(t.dim, "Experiment as you like. ").Join(enter).Add(t.dim, " asks the question again.")
	case page.Predict != 0:
		prompt = text.New(t.dim, "Next: ").Add(t.data, commands).Add(t.dim, ". ").Add(t.key, "Predict: ").Add(t.bold, "what will "+m.session.Tree().Called(page.Predict)+" do?")
	case page.Last:
		prompt = text.New(t.dim, "The end. ").Join(enter).Add(t.dim, " lists the lessons; any other key experiments.")
	case commands == "":
		prompt = enter.Add(t.dim, " goes on.")
	default:
		prompt = enter.Add(t.dim, " goes on: ").Add(t.data, commands)
	}
	const least = 4
	for len(rows) < least {
		rows = append(rows, nil)
	}
	narrated := len(rows)
	add(prompt)
	if excess := len(rows) + 2 - most; excess > 0 { // the prompt matters most
		rows = append(rows[:max(narrated-excess, 0)], rows[narrated:]...)
	}
	return m.box(page.Title, text.New(t.dim, fmt.Sprintf("%d of %d", page.Number, page.Count)), rows, min(len(rows)+2, most))
}

// echo is the last few keys, for an audience.
type echo struct {
	on   bool
	keys []string
}

func (e *echo) add(key string) {
	const kept = 8
	e.keys = append(e.keys[max(0, len(e.keys)-kept+1):], key)
}

func (m *model) echoLine() text.Line {
	line := text.Line(nil).Pad(1)
	for i, key := range m.echo.keys {
		style := m.theme.dim
		if i == len(m.echo.keys)-1 {
			style = m.theme.pill
		}
		line = line.Add(style, " "+key+" ").Pad(1)
	}
	return line
}
