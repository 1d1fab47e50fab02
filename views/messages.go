package views

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"bttui/engine/debug"
	"bttui/engine/script"
	"bttui/engine/source"
	"bttui/keymap"
	"bttui/views/text"
)

// message is the screen's own reply to the last key. The next command clears it.
type message struct {
	style text.Style
	text  string
}

func (m *model) inform(text string) { m.message = message{m.theme.accent, text} }

func (m *model) complain(err error) {
	m.message = message{m.theme.failure, sentence(problemText(source.ProblemsOf(err, source.Pos{})[0]))}
}

// problemText gives a problem with as much of its position as helps on a screen.
func problemText(problem source.Problem) string {
	if pos := problem.Pos; pos.File != nil && pos.File.Path != "" {
		return filepath.Base(pos.File.Path) + strings.TrimPrefix(problem.Error(), pos.File.Path)
	}
	return problem.Message
}

// sentence gives an error's text a full stop, and a capital if it begins with a plain word of bttui's.
func sentence(text string) string {
	first, _, _ := strings.Cut(text, " ")
	if slices.Contains(strings.Fields("a an no nothing only the there this that still cannot expected unexpected type unreachable: undecided:"), first) {
		r, size := utf8.DecodeRuneInString(text)
		text = string(unicode.ToUpper(r)) + text[size:]
	}
	if strings.HasSuffix(text, "?") || strings.HasSuffix(text, ".") {
		return text
	}
	return text + "."
}

// collectNotices keeps what the last command said that the user should not miss.
func (m *model) collectNotices() {
	const most = 2
	for _, entry := range m.session.Recent() {
		switch entry.What {
		case debug.Happened, debug.Result, debug.Raised, debug.Explained, debug.Searched:
		case debug.Said:
			if _, teaching := m.lessonPage(); !teaching && m.message.style != m.theme.notice {
				m.inform(entry.Text)
			}
		case debug.Input:
			if entry == m.session.Answer() {
				m.inform(entry.Text)
			}
		default:
			kept := *entry // the log reuses its entries
			m.notices = slices.DeleteFunc(m.notices, func(other *debug.Entry) bool { return other.Text == kept.Text })
			m.notices = append(m.notices[max(0, len(m.notices)-most+1):], &kept)
		}
	}
}

// messages draws the lines between the panes and the footer. There are always a few, so that the
// panes keep their size as messages come and go.
func (m *model) messages() []text.Line {
	var lines []text.Line
	cells := m.width - 2
	add := func(line text.Line, most, indent int) {
		if len(line) > 0 {
			wrapped := line.Cut(most*cells).Wrap(cells, indent)
			if len(wrapped) > most {
				wrapped = append(wrapped[:most-1], wrapped[most-1].Add(text.Plain, " ").Join(wrapped[most]).Cut(cells))
			}
			lines = append(lines, wrapped...)
		}
	}
	least := 2
	if m.narrated() {
		least = 0
	} else if m.height >= 30 {
		least = 3
	}
	t := m.theme
	if len(m.broken) > 0 {
		lines = m.brokenLines(cells)
	}
	switch {
	case m.confirm != nil:
		add(text.New(t.bold+t.notice, m.confirm.question), 2, 0)
	case m.field != nil && m.field.problem != nil:
		add(text.New(t.failure, sentence(problemText(*m.field.problem))), 3, 0)
	case m.field != nil && len(m.field.hint(m.field.input.Value())) > 0:
		for _, line := range m.field.hint(m.field.input.Value()) {
			add(line, 1, 0)
		}
	case m.subject == nil || m.page != nil || m.form != nil:
		least = 0
		add(text.New(m.message.style, m.message.text), 3, 0)
	case m.menu != keymap.Global:
		add(m.subject.menuTitle(), 2, 0)
	default:
		m.subject.status(add, func() int { return least - len(lines) })
	}
	for i := range lines {
		lines[i] = text.Line(nil).Pad(1).Join(lines[i])
	}
	blank := make([]text.Line, max(0, least-len(lines)))
	if m.field != nil || m.menu != keymap.Global || m.confirm != nil { // these belong with the footer
		return slices.Concat(blank, lines)
	}
	return append(lines, blank...)
}

func (m simulation) status(add func(text.Line, int, int), room func() int) {
	t := m.theme
	_, teaching := m.lessonPage()
	if !m.narrated() {
		add(m.explanation(), 3, 0)
	}
	add(text.New(m.message.style, m.message.text), 3, 0)
	for _, notice := range m.notices {
		add(m.entryLine(notice), 2, 2)
	}
	if m.offering != "" {
		add(text.New(t.key, m.bindings.KeyFor("resume")).Add(t.accent, m.offering), 1, 0)
	}
	if s := m.session; s.InPast() && !s.Busy() && room() > 0 {
		add(text.New(t.dim, "In the past: ").Add(t.key, m.bindings.KeyFor("forward")).Add(t.dim, " goes forward, ").Add(t.key, m.bindings.KeyFor("goto end")).
			Add(t.dim, " to the end; a change starts a new future."), 1, 0)
	}
	if upcoming, left := m.session.Upcoming(); left > 0 && !teaching && (m.session.End().Tick == 0 || m.followed) && room() > 0 && !m.playing {
		add(text.New(t.key, m.bindings.Key(keymap.FollowScenario)).Add(t.dim, " follows the scenario: "+upcoming.Text), 1, 0)
	}
}

// narrated reports whether a lesson says what happened, on a screen whose panes need the rows.
func (m *model) narrated() bool {
	lesson, teaching := m.lessonPage()
	return teaching && !lesson.Strayed && m.height < 30 && !m.session.Busy() && m.session.Raised() == nil
}

func (m *model) brokenLines(cells int) []text.Line {
	t, problem := m.theme, m.broken[0]
	words := problemText(problem)
	if len(m.broken) > 1 {
		words += fmt.Sprintf(" (and %d more)", len(m.broken)-1)
	}
	lines := text.New(t.bold+t.failure, "Not reloaded: ").Add(t.failure, words).Cut(2*cells).Wrap(cells, 2)
	if line, caret := problem.Excerpt(cells - 4); line != "" {
		lines = append(lines, text.New(t.failure, "│ ").Add(text.Plain, line), text.New(t.failure, "│ "+caret))
	}
	last := &lines[len(lines)-1]
	if still := text.New(t.dim, "the last good version is still running"); last.Width()+still.Width()+2 <= cells {
		*last = text.Spread(*last, still, cells)
	}
	return lines
}

func (m simulation) menuTitle() text.Line {
	id := m.outline.cursor
	label := m.session.Tree().Spec(id).Label()
	if m.menu == keymap.ForceMenu {
		return text.New(text.Plain, "What should the next tick of ").Add(m.theme.bold, label).Add(text.Plain, " return?")
	}
	if m.menu == keymap.ReachMenu {
		return text.New(text.Plain, "Search from here for the fewest ticks in which ").Add(m.theme.bold, label).Add(text.Plain, " is…")
	}
	if m.menu == keymap.BreakMenu {
		return text.New(text.Plain, "When should the run stop at ").Add(m.theme.bold, label).Add(text.Plain, "?")
	}
	line := text.New(text.Plain, "How should ").Add(m.theme.bold, label).Add(text.Plain, " behave?")
	if mock := m.session.Machine().Mock(id); mock != nil {
		line = line.Add(m.theme.dim, "  Now: "+mock.String())
	}
	return line
}

// explanation is the line that says what the run just did.
func (m *model) explanation() text.Line {
	t, s := m.theme, m.session
	if s.Busy() && !m.pacing {
		what, share := s.Progress()
		line := text.New(t.accent, what)
		if share >= 0 {
			line = line.Pad(1).Join(m.bar(share, 20))
		}
		return line.Pad(2).Add(t.key, m.bindings.Key(keymap.Cancel)).Add(t.dim, " cancels")
	}
	raised := s.Raised()
	if raised == nil {
		return text.New(text.Plain, s.Headline(m.playing))
	}
	line := text.New(t.bold+t.failure, "Error ").Add(t.failure, problemText(source.Problem{Pos: raised.Node.Pos, Message: raised.Error()})+".")
	if _, unset := errors.AsType[*script.UnsetError](raised); unset {
		return line.Pad(1).Add(t.key, m.bindings.Key(keymap.Supply)).Add(t.dim, " supplies missing keys.")
	}
	return line
}
