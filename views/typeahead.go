package views

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"bttui/keymap"
)

// typeahead holds what is typed while brief work ends, because the session takes one command at a time and a
// quick typist must not lose the next.
type typeahead struct {
	held      []tea.Msg
	heldSince time.Time
	workBegan time.Time
}

// briefWork is how long input waits. After that it goes through, and a command is told that work is under way.
const briefWork = 250 * time.Millisecond

// input acts on a key, a paste or the mouse, now or when its turn comes.
func (m *model) input(msg tea.Msg) tea.Cmd {
	if len(m.held) == 0 {
		if !m.working() || m.began.Sub(m.workBegan) > briefWork || m.needsNoSession(msg) {
			return m.take(msg)
		}
		m.heldSince = m.began
	}
	m.held = append(m.held, msg)
	return nil
}

func (m *model) working() bool { return m.session != nil && m.session.Busy() && !m.pacing }

func (m *model) needsNoSession(msg tea.Msg) bool {
	key, isKey := msg.(tea.KeyPressMsg)
	if !isKey {
		_, points := msg.(tea.MouseMsg)
		return points
	}
	binding, bound := m.bindings.Lookup(key.String(), m.scopes()...)
	return bound && binding.Scope == keymap.Global
}

// release acts on held input until some of it starts more work. What has waited too long goes through regardless.
func (m *model) release() (cmd tea.Cmd) {
	for len(m.held) > 0 && (!m.working() || m.began.Sub(m.heldSince) > briefWork) {
		msg := m.held[0]
		m.held = m.held[1:]
		cmd = tea.Batch(cmd, m.take(msg))
	}
	return cmd
}

func (m *model) take(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case tea.KeyPressMsg:
		return m.press(msg)
	case tea.MouseMsg:
		return m.point(msg)
	case tea.PasteMsg:
		m.paste(msg)
	}
	return nil
}
