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
	if scope == keymap.MockMenu && !m.outline.Tree().Spec(id).IsLeaf() {
		words.after = " behave, in place of all that is below it?"
	}
	row := text.New(text.Plain, words.before).Add(m.ctx.Theme.Bold, m.outline.Tree().Spec(id).Label()).Add(text.Plain, words.after)
	if mock := mockOf(m.session.Run().Machine(), id); scope == keymap.MockMenu && mock != "" {
		return row.Add(m.ctx.Theme.Dim, "  Now: "+mock)
	}
	return row
}

// openMock selects a node and offers mocks for it or, for a guess, begins the command that says what it is like.
func (m *menus) openMock(id engine.NodeID, openPrompt func(typed string) ui.Reply) ui.Reply {
	m.outline.Select(id)
	spec := m.outline.Tree().Spec(id)
	if spec.Kind.Origin == engine.Guess && m.session.Run().Machine().Mock(id) == nil {
		return openPrompt("mock " + scenario.Quote(spec.Type) + " like ")
	}
	reply := m.open(keymap.MockMenu)
	if len(spec.Kind.Codes) == 0 {
		m.last.Omitted = keymap.ChooseCode
	}
	return reply
}

// openCodes lists the error codes of an action. Choosing one makes the action fail with it, when it would usually be done.
func (m *menus) openCodes(id engine.NodeID, do func(scenario.Line) ui.Reply) ui.Reply {
	spec := m.outline.Tree().Spec(id)
	usual, _ := spec.UsualPlay()
	// The page can outlive a reload, which a name does too.
	name := scenario.Word{Text: m.session.Finder().Name(id)}
	var page *overlay.Page
	page = overlay.NewChoice(m.ctx, "Make "+spec.Label()+" fail with", func(int) (items []overlay.Item) {
		for _, code := range spec.Kind.Codes {
			play := engine.Play{Status: engine.Failure, After: usual.After, Code: code.Name}
			if code.Refusal {
				play.After = 0
			}
			row := text.New(m.ctx.Theme.Dim, fmt.Sprintf("%5d  ", code.Number)).Add(text.Plain, code.Name)
			if play.After > 0 {
				row = row.Add(m.ctx.Theme.Dim, "  after "+engine.Span(play.After))
			}
			items = append(items, overlay.Item{Row: row, Choose: func() ui.Reply {
				page.Close()
				return do(scenario.Line{Node: name, Command: scenario.Mock{Mock: &engine.Mock{Plays: []engine.Play{play}, Rank: engine.Specific}}})
			}})
		}
		return items
	})
	return ui.Open(page)
}

// closeIfOrphaned closes a menu whose node the session's tree lacks. Call it before the outline moves to that tree.
func (m *menus) closeIfOrphaned() {
	if m.last.IsOpen() && m.session.Carry(match.Ref{Tree: m.outline.Tree(), ID: m.outline.Selected()}) == 0 {
		m.last.Close()
	}
}
