package views

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"bttui/engine"
	"bttui/engine/debug/scenario"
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
	scopes := []keymap.Scope{panes[m.focus].scope, keymap.Global}
	if m.session.Question() != 0 {
		return append([]keymap.Scope{keymap.Question}, scopes...)
	}
	if m.predicting() && m.focus == treePane {
		return append([]keymap.Scope{keymap.Prediction}, scopes...)
	}
	return scopes
}

func (m *model) press(msg tea.KeyPressMsg) tea.Cmd {
	key := msg.String()
	m.echo.add(key)
	binding, bound := keymap.Lookup(key, m.scopes()...)
	switch {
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
		return m.act(binding, key)
	}
	return nil
}

// subject is the node that a binding's NODE stands for.
func (m *model) subject(binding keymap.Binding) engine.NodeID {
	if binding.Scope == keymap.Question {
		return m.session.Question()
	}
	return m.outline.cursor
}

func (m *model) act(binding keymap.Binding, key string) tea.Cmd {
	s := m.session
	switch binding.Action {
	case keymap.Run:
		line, err := scenario.Parse(strings.Replace(binding.Command, "NODE", strconv.Itoa(int(m.subject(binding))), 1))
		if err != nil {
			m.complain(err)
		}
		return m.command(line)
	case keymap.Draft:
		m.openPrompt(strings.Replace(binding.Command, "NODE", scenario.Quote(s.Selector(m.outline.cursor)), 1))
	case keymap.AdvancePeriod:
		return m.command(scenario.Line{Command: scenario.Advance{By: s.Period()}})
	case keymap.PlayPause:
		return m.togglePlay()
	case keymap.Faster:
		m.changeSpeed(+1)
	case keymap.Slower:
		m.changeSpeed(-1)
	case keymap.FollowScenario:
		if _, teaching := m.lessonPage(); teaching {
			return m.turnPage(binding)
		}
		return m.followScenario()
	case keymap.TurnBack, keymap.Guess:
		return m.turnPage(binding)
	case keymap.ChooseMock:
		m.chooseMock(m.subject(binding))
	case keymap.EditMock:
		m.editMock()
	case keymap.ChooseForce:
		m.menu = keymap.ForceMenu
	case keymap.AddValue:
		m.addValue()
	case keymap.EditValue:
		m.editValue()
	case keymap.DeleteValue, keymap.ToggleWatch, keymap.LastWrite:
		return m.onKey(binding.Action)
	case keymap.ChooseBreak:
		m.menu = keymap.BreakMenu
	case keymap.ChooseReach:
		m.menu = keymap.ReachMenu
	case keymap.DeleteBreak:
		return m.deleteBreakpoint(s.BreakpointAt(m.outline.cursor))
	case keymap.ShowEffect:
		return m.showEffect()
	case keymap.Jump:
		return m.jump()
	case keymap.Earlier, keymap.Later, keymap.MuchEarlier, keymap.MuchLater:
		return m.scrubBy(binding.Action)
	case keymap.Supply:
		m.openForm()
	case keymap.OpenEditor:
		return m.openEditor(s.Tree().Spec(m.outline.cursor).Pos)
	case keymap.Cancel:
		if binding.Scope == keymap.Global || binding.Scope == keymap.Why {
			return m.cancel()
		}
	case keymap.Suspend:
		return tea.Suspend
	case keymap.Quit:
		return tea.Quit
	default:
		m.navigate(binding.Action, key)
	}
	return nil
}

// navigate does the actions that change only what is shown.
func (m *model) navigate(action keymap.Action, key string) {
	switch action {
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
		if m.outline.follow = !m.outline.follow; m.outline.follow && m.active() != 0 {
			m.outline.approach(m.active())
		}
	case keymap.NextPane:
		m.focus = (min(m.focus, logPane) + 1) % timelinePaneID
	case keymap.PreviousPane:
		m.focus = (min(m.focus, timelinePaneID) + logPane) % timelinePaneID
	case keymap.FocusPane:
		m.focus = paneID(key[0] - '1')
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
	case keymap.Breakpoints:
		m.page = m.breakpointsPage()
	case keymap.Zoom:
		m.zoomed = !m.zoomed
	case keymap.Prompt:
		m.openPrompt("")
	case keymap.Warnings:
		m.page = m.warningsPage()
	case keymap.Help:
		m.page = m.helpPage()
	default:
		m.moveIn(m.focus, action)
	}
}

// cancel undoes the innermost of: work, play, a zoom, another pane's focus, a message.
func (m *model) cancel() tea.Cmd {
	switch {
	case m.playing:
		return m.togglePlay()
	case m.session.Busy():
		m.session.Cancel()
		m.inform("Cancelled.")
		m.cancelReload()
		return m.settle()
	case m.zoomed:
		m.zoomed = false
	case m.focus != treePane:
		m.focus = treePane
	default:
		m.message, m.notices, m.query = message{}, nil, ""
	}
	return nil
}

func (m *model) followScenario() tea.Cmd {
	line, left := m.session.Upcoming()
	if left == 0 {
		m.outline.toggle(m.outline.cursor)
		return nil
	}
	m.followed = true
	cmd, err := m.start(line.Command, m.session.Follow)
	if err != nil {
		m.complain(err)
	}
	return cmd
}

func (m *model) chooseMock(id engine.NodeID) {
	m.outline.show(id)
	switch spec := m.session.Tree().Spec(id); {
	case spec.IsLeaf():
		m.menu = keymap.MockMenu
	case spec.Kind.Origin == engine.Guess:
		m.openPrompt("mock " + scenario.Quote(spec.Type) + " like ")
	default:
		m.complain(fmt.Errorf("only a leaf can be mocked; %s forces the result of any node", keymap.Key(keymap.ChooseForce)))
	}
}

func (m *model) editMock() {
	id, current := m.outline.cursor, ""
	if mock := m.session.Machine().Mock(id); mock != nil {
		current = mock.String()
	}
	m.openPrompt("mock " + scenario.Quote(m.session.Selector(id)) + " " + current)
}

// confirmation is a question that y or n answers.
type confirmation struct {
	question string
	then     func() error
}

func (m *model) answer(yes bool) {
	asked := m.confirm
	m.confirm = nil
	err := errors.New("nothing was written")
	if yes {
		err = asked.then()
	}
	if err != nil {
		m.complain(err)
	}
}
