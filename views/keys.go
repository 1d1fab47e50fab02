package views

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"bttui/keymap"
)

// scopes returns the scopes in which a key is looked up now, in order.
func (m *model) scopes() []keymap.Scope {
	switch {
	case m.confirm != nil:
		return []keymap.Scope{keymap.Confirm}
	case m.form != nil:
		return []keymap.Scope{keymap.Form}
	case m.field != nil:
		return []keymap.Scope{keymap.Typing}
	case m.page != nil:
		return []keymap.Scope{keymap.Page}
	case m.menu != keymap.Global:
		return []keymap.Scope{m.menu}
	}
	return append(m.subject.scopes(), keymap.Global)
}

func (m *model) press(msg tea.KeyPressMsg) tea.Cmd {
	key := msg.String()
	m.echo.add(key)
	binding, bound := m.bindings.Lookup(key, m.scopes()...)
	switch anywhere, _ := m.bindings.Lookup(key, keymap.Global); {
	case !bound && msg.Text == "" && anywhere.Action == keymap.Suspend:
		return m.suspend()
	case m.confirm != nil:
		if bound {
			m.answer(binding.Action == keymap.Accept)
		}
	case m.form != nil:
		return m.typeInForm(msg, binding, bound)
	case m.field != nil:
		return m.typeInField(msg, binding, bound)
	case !bound:
	case m.page != nil:
		return m.browse(binding.Action)
	default:
		m.menu = keymap.Global
		if cmd, done := m.subject.act(binding); done {
			return cmd
		}
		return m.act(binding, key)
	}
	return nil
}

// act does the actions that every subject has.
func (m *model) act(binding keymap.Binding, key string) tea.Cmd {
	switch binding.Action {
	case keymap.Faster:
		m.changeSpeed(+1)
	case keymap.Slower:
		m.changeSpeed(-1)
	case keymap.Jump:
		return m.jump()
	case keymap.Earlier, keymap.Later, keymap.MuchEarlier, keymap.MuchLater:
		return m.scrubBy(binding.Action)
	case keymap.Cancel:
		if binding.Scope == keymap.Global || binding.Scope == keymap.Why {
			m.cancel()
		}
	case keymap.Suspend:
		return m.suspend()
	case keymap.Quit:
		return tea.Quit
	default:
		m.navigate(binding, key)
	}
	return nil
}

// navigate does the actions that change only what is shown.
func (m *model) navigate(binding keymap.Binding, key string) {
	switch action := binding.Action; action {
	case keymap.Fold:
		m.outline.fold()
	case keymap.Unfold:
		m.outline.unfold()
	case keymap.FoldAll, keymap.UnfoldAll:
		m.outline.foldAll(action == keymap.FoldAll)
	case keymap.Search:
		m.openSearch()
	case keymap.NextMatch:
		m.findNext(m.outline.cursor, +1)
	case keymap.PreviousMatch:
		m.findNext(m.outline.cursor, -1)
	case keymap.ToggleFollow:
		if m.outline.follow = !m.outline.follow; m.outline.follow && m.subject.active() != 0 {
			m.outline.approach(m.subject.active())
		}
	case keymap.NextPane:
		m.focus = (min(m.focus, logPane) + 1) % timelinePaneID
	case keymap.PreviousPane:
		m.focus = (min(m.focus, timelinePaneID) + logPane) % timelinePaneID
	case keymap.FocusPane:
		m.focus = min(paneID(slices.Index(binding.Keys, key)), timelinePaneID)
	case keymap.ToggleTimeline:
		m.focus = map[bool]paneID{true: treePane, false: timelinePaneID}[m.focus == timelinePaneID]
	case keymap.ZoomIn, keymap.ZoomOut:
		m.timeline.zoom(action == keymap.ZoomIn)
	case keymap.ZoomToFit:
		m.timeline.step = 0
	case keymap.Decline:
		m.declined = true
	case keymap.ToggleEcho:
		m.echo.on = !m.echo.on
	case keymap.Zoom:
		m.zoomed = !m.zoomed
	case keymap.Help:
		m.page = m.helpPage()
	default:
		m.moveIn(m.focus, action)
	}
}

// cancel undoes the innermost of: a zoom, another pane's focus, a message.
func (m *model) cancel() {
	switch {
	case m.zoomed:
		m.zoomed = false
	case m.focus != treePane:
		m.focus = treePane
	default:
		m.message, m.notices, m.query = message{}, nil, ""
	}
}
