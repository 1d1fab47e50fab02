package views

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"bttui/keymap"
	"bttui/views/text"
	"bttui/views/ui"
)

// Sizes of terminal at which the frame changes.
const (
	tinyWidth, tinyHeight = 24, 7
	// From tallHeight on, the status keeps a third row.
	tallHeight = 30
	// leastAroundNotes is the rows that the header, the footer and the smallest body take.
	leastAroundNotes = 5
)

// frame is what the last arrange settled. The screen is a header, a body, the notes and a footer.
type frame struct {
	tooSmall bool
	// notes are the rows between the body and the footer.
	notes []text.Row
}

// arrange gives the notes their rows, and lets the overlay or the subject settle the body in what is left.
func (m *model) arrange() tea.Cmd {
	m.frame = frame{tooSmall: m.ctx.Width < tinyWidth || m.ctx.Height < tinyHeight}
	if m.frame.tooSmall {
		return nil
	}
	notes := m.notes()
	m.frame.notes = notes[:min(len(notes), m.ctx.Height-leastAroundNotes)]
	height := m.ctx.Height - 2 - len(m.frame.notes)
	if m.overlay() != nil {
		m.overlay().Arrange(height)
	}
	if !m.showsPanes() {
		return nil
	}
	return m.apply(m.subject.Arrange(height))
}

func (m *model) showsPanes() bool {
	return m.hasSubject() && (m.overlay() == nil || !m.overlay().Covers())
}

// notes returns a lesson's narration, the status, and the keys that are echoed.
func (m *model) notes() (rows []text.Row) {
	var notes ui.Notes
	if m.hasSubject() {
		notes = m.subject.Notes()
	}
	status := &ui.Status{Cells: m.ctx.Width - 2, Rows: notes.Alerts}
	switch {
	case !m.showsPanes() || notes.ReplacesStatus:
	case m.ctx.Height >= tallHeight:
		status.Reserved = 3
	default:
		status.Reserved = 2
	}
	switch overlay := m.overlay(); {
	case !m.showsPanes():
		status.Add(m.ctx.MessageRow(), 3)
	case overlay == nil || !overlay.Status(status):
		m.subject.Status(status)
	}
	for _, row := range status.Rows {
		rows = append(rows, text.Spaces(1).Join(row))
	}
	blank := make([]text.Row, status.Spare())
	if m.overlay() != nil {
		// What an overlay says belongs with the footer.
		rows = slices.Concat(blank, rows)
	} else {
		rows = slices.Concat(rows, blank)
	}
	if m.echo.on {
		rows = append(rows, m.echo.draw(m.ctx.Theme))
	}
	if m.showsPanes() {
		return slices.Concat(notes.Narration, rows)
	}
	return rows
}

// View draws what Update has settled, and changes nothing.
func (m *model) View() tea.View {
	rows, cursor := m.draw()
	var out strings.Builder
	out.Grow(len(rows) * (m.ctx.Width*2 + 100))
	for i, row := range rows {
		if i > 0 {
			out.WriteByte('\n')
		}
		row.Cut(m.ctx.Width).Render(&out)
	}
	content := out.String()
	if m.options.ASCII {
		content = strings.Map(text.ToASCII, content)
	}
	view := tea.NewView(content)
	view.AltScreen = true
	view.MouseMode = tea.MouseModeCellMotion
	view.Cursor = cursor
	return view
}

func (m *model) draw() ([]text.Row, *tea.Cursor) {
	t := m.ctx.Theme
	if m.frame.tooSmall {
		return []text.Row{text.New(t.Dim, "Too small; q quits")}, nil
	}
	header := text.New(t.Pill, " bttui ").Add(t.Dim, "  a debugger and stepper for BehaviorTree.CPP trees")
	if m.hasSubject() {
		header = m.subject.Header()
	}
	var drawing ui.Drawing
	if m.overlay() != nil {
		drawing = m.overlay().Draw()
	}
	if m.showsPanes() {
		drawing.Body = m.subject.Draw()
	}
	if drawing.Footer == nil {
		drawing.Footer = drawKeys(m.ctx, m.footerKeys())
	}
	return slices.Concat([]text.Row{header}, drawing.Body, m.frame.notes, []text.Row{drawing.Footer}), drawing.Cursor
}

// footerKeys returns the bindings that could go in the footer, with the labels that fit the moment.
func (m *model) footerKeys() []keymap.Binding {
	scopes := m.scopes()
	// While a question is open, only its answers matter.
	if len(scopes) > 0 && scopes[0].Asks() {
		scopes = scopes[:1]
	}
	bindings := m.ctx.Keys.Footer(scopes...)
	if overlay := m.overlay(); overlay != nil {
		bindings = slices.DeleteFunc(bindings, func(binding keymap.Binding) bool { return !overlay.Offers(binding) })
		if m.isAtOpening() {
			return m.footerAtOpening(bindings)
		}
		return bindings
	}
	for i := range bindings {
		bindings[i].Label = m.subject.Label(bindings[i])
	}
	return slices.DeleteFunc(bindings, func(binding keymap.Binding) bool { return binding.Label == "" })
}

// drawKeys drops the bindings that matter least until the rest fit.
func drawKeys(ctx *ui.Context, bindings []keymap.Binding) text.Row {
	for {
		var row text.Row
		worst := 0
		gap := 1
		for i, binding := range bindings {
			row = row.Pad(gap).Add(ctx.Theme.Key, binding.Keys[0]).Add(ctx.Theme.Dim, " "+binding.Label)
			gap = 2
			if binding.Rank >= bindings[worst].Rank {
				worst = i
			}
		}
		if row.Width() <= ctx.Width || len(bindings) <= 1 {
			return row
		}
		bindings = slices.Delete(bindings, worst, worst+1)
	}
}
