package simulation

import (
	"fmt"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/match"
	"bttui/engine/scenario"
	"bttui/keymap"
	"bttui/views/overlay"
	"bttui/views/pane"
	"bttui/views/text"
	"bttui/views/ui"
)

// menus opens the menus about the selected node.
type menus struct {
	ctx     *ui.Context
	session *debug.Session
	outline *pane.Outline
	choose  func(ui.Key) ui.Reply
	// last is the one that was opened last, or nil.
	last *overlay.Menu
}

// questions holds what each menu asks, before and after the node's label.
var questions = map[keymap.Scope]struct{ before, after string }{
	keymap.MockMenu:  {"How should ", " behave?"},
	keymap.ForceMenu: {"What should the next tick of ", " return?"},
	keymap.BreakMenu: {"When should the run stop at ", "?"},
	keymap.ReachMenu: {"Search from here for the fewest ticks in which ", " is…"},
}

func (m *menus) open(scope keymap.Scope) ui.Reply {
	m.last = overlay.NewMenu(scope, func() text.Row { return m.question(scope) }, m.choose)
	return ui.Open(m.last)
}

func (m *menus) question(scope keymap.Scope) text.Row {
	id := m.outline.Selected()
	words := questions[scope]
	row := text.New(text.Plain, words.before).Add(m.ctx.Theme.Bold, m.outline.Tree().Spec(id).Label()).Add(text.Plain, words.after)
	if mock := mockOf(m.session.Run().Machine(), id); scope == keymap.MockMenu && mock != "" {
		return row.Add(m.ctx.Theme.Dim, "  Now: "+mock)
	}
	return row
}

// openMock selects a node and offers mocks for it or, for a guess, begins the command that says what it is like.
func (m *menus) openMock(id engine.NodeID, openPrompt func(typed string) ui.Reply) ui.Reply {
	m.outline.Select(id)
	switch spec := m.outline.Tree().Spec(id); {
	case spec.IsLeaf():
		return m.open(keymap.MockMenu)
	case spec.Kind.Origin == engine.Guess:
		return openPrompt("mock " + scenario.Quote(spec.Type) + " like ")
	}
	return ui.Fail(fmt.Errorf("only a leaf can be mocked; %s forces the result of any node", m.ctx.Keys.Key(keymap.ChooseForce)))
}

// closeIfOrphaned closes a menu whose node the session's tree lacks. Call it before the outline moves to that tree.
func (m *menus) closeIfOrphaned() {
	if m.last.IsOpen() && m.session.Carry(match.Ref{Tree: m.outline.Tree(), ID: m.outline.Selected()}) == 0 {
		m.last.Close()
	}
}
