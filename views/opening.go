package views

import (
	"slices"

	"bttui/keymap"
	"bttui/views/help"
	"bttui/views/ui"
)

// This file is about the time before there is a subject, when a page such as the choice of a file is all that there is
// to see. Closing that page ends the program.

// isAtOpening reports whether that page has the keyboard.
func (m *model) isAtOpening() bool {
	return !m.hasSubject() && len(m.overlays) == 1 && m.overlay().Scope() == keymap.Page
}

// hasEnded reports whether the user has closed it.
func (m *model) hasEnded() bool {
	isOpen := func(overlay ui.Overlay) bool { return !overlay.Closed() }
	return !m.hasSubject() && !slices.ContainsFunc(m.overlays, isOpen)
}

// pressAtOpening keeps the keys that open and close other pages from closing this one.
func (m *model) pressAtOpening(key ui.Key) ui.Reply {
	if key.Bound && key.Binding.Action != keymap.Cancel {
		return m.overlay().Press(key)
	}
	usual, _ := m.ctx.Keys.Lookup(key.Press.String(), keymap.Simulation, keymap.Global)
	switch usual.Action {
	case keymap.Help:
		m.overlays = slices.Insert(m.overlays, 0, m.helpPage())
		return ui.Reply{}
	case keymap.Warnings, keymap.Breakpoints:
		return ui.Reply{}
	default:
		return m.overlay().Press(key)
	}
}

// footerAtOpening adds the help to the page's own keys, and says that closing it is quitting.
func (m *model) footerAtOpening(bindings []keymap.Binding) []keymap.Binding {
	for i := range bindings {
		if bindings[i].Action == keymap.Cancel {
			bindings[i].Label = "quit"
		}
	}
	for _, global := range m.ctx.Keys.Footer(keymap.Global) {
		if global.Action == keymap.Help {
			bindings = append(bindings, global)
		}
	}
	return bindings
}

// helpPage is about the subject or, if there is none yet, about a simulation.
func (m *model) helpPage() ui.Overlay {
	if m.subject == nil {
		return help.Page(m.ctx, ui.Simulated)
	}
	return help.Page(m.ctx, m.subject.Nature())
}
