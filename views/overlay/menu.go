package overlay

import (
	"bttui/keymap"
	"bttui/views/text"
	"bttui/views/ui"
)

// Menu offers the bindings of one scope in the footer, below a question.
type Menu struct {
	base
	scope    keymap.Scope
	question func() text.Row
	choose   func(ui.Key) ui.Reply
	// Omitted is an action that makes no sense this time. Its key does nothing.
	Omitted keymap.Action
}

// NewMenu returns a menu that closes, and calls choose, on any of its keys but Cancel's.
func NewMenu(scope keymap.Scope, question func() text.Row, choose func(ui.Key) ui.Reply) *Menu {
	return &Menu{scope: scope, question: question, choose: choose}
}

// IsOpen reports whether there is a menu, and it has not been closed.
func (m *Menu) IsOpen() bool { return m != nil && !m.closed }

// Scope implements ui.Overlay.
func (m *Menu) Scope() keymap.Scope { return m.scope }

// Offers implements ui.Overlay.
func (m *Menu) Offers(binding keymap.Binding) bool { return binding.Action != m.Omitted }

// Press implements ui.Overlay.
func (m *Menu) Press(key ui.Key) ui.Reply {
	if !key.Bound || !m.Offers(key.Binding) {
		return ui.Reply{}
	}
	m.Close()
	if key.Binding.Action == keymap.Cancel {
		return ui.Reply{}
	}
	return m.choose(key)
}

// Point closes the menu on a click or a turn of the wheel, which then goes to the panes.
func (m *Menu) Point(pointer ui.Pointer) (ui.Reply, bool) {
	if pointer.Gesture != ui.Drag {
		m.Close()
	}
	return ui.Reply{}, !m.closed
}

// Status implements ui.Overlay.
func (m *Menu) Status(status *ui.Status) bool {
	status.Add(m.question(), 2)
	return true
}
