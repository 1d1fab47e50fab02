package views

import (
	"fmt"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"bttui/engine"
	"bttui/engine/scenario"
	"bttui/keymap"
)

func (m simulation) scopes() []keymap.Scope {
	scopes := []keymap.Scope{panes[m.focus].scope, keymap.Simulation}
	if m.session.Question() != 0 {
		return append([]keymap.Scope{keymap.Question}, scopes...)
	}

	if m.predicting() && m.focus == treePane {
		return append([]keymap.Scope{keymap.Prediction}, scopes...)
	}
	return scopes
}

// nodeFor returns the node that a binding's NODE stands for.
func (m *model) nodeFor(binding keymap.Binding) engine.NodeID {
	if binding.Scope == keymap.Question {
		return m.session.Question()
	}
	return m.outline.cursor
}

func (m simulation) act(binding keymap.Binding) (tea.Cmd, bool) {
	s := m.session
	switch binding.Action {
	case keymap.Run:
		line, err := scenario.Parse(strings.Replace(binding.Command, "NODE", strconv.Itoa(int(m.nodeFor(binding))), 1))
		if err != nil {
			m.complain(err)
		}
		return m.command(line), true
	case keymap.Draft:
		m.openPrompt(strings.Replace(binding.Command, "NODE", scenario.Quote(s.Selector(m.outline.cursor)), 1))
	case keymap.AdvancePeriod:
		return m.command(scenario.Line{Command: scenario.Advance{By: s.Period()}}), true
	case keymap.PlayPause:
		return m.togglePlay(), true
	case keymap.FollowScenario:
		if _, teaching := m.lessonPage(); teaching {
			return m.turnPage(binding), true
		}
		return m.followScenario(), true
	case keymap.TurnBack, keymap.Guess:
		return m.turnPage(binding), true
	case keymap.ChooseMock:
		m.chooseMock(m.nodeFor(binding))
	case keymap.EditMock:
		m.editMock()
	case keymap.ChooseForce:
		m.menu = keymap.ForceMenu
	case keymap.AddValue:
		m.addValue()
	case keymap.EditValue:
		m.editValue()
	case keymap.DeleteValue, keymap.ToggleWatch, keymap.LastWrite:
		return m.onKey(binding.Action), true
	case keymap.ChooseBreak:
		m.menu = keymap.BreakMenu
	case keymap.ChooseReach:
		m.menu = keymap.ReachMenu
	case keymap.DeleteBreak:
		return m.deleteBreakpoint(s.BreakpointAt(m.outline.cursor)), true
	case keymap.ShowEffect:
		return m.showEffect(), true
	case keymap.Supply:
		m.openForm()
	case keymap.OpenEditor:
		return m.openEditor(s.Tree().Spec(m.outline.cursor).Pos), true
	case keymap.Breakpoints:
		m.page = m.breakpointsPage()
	case keymap.Prompt:
		m.openPrompt("")
	case keymap.Warnings:
		m.page = m.warningsPage()
	case keymap.Cancel:
		if binding.Scope != keymap.Global || !m.playing && !s.Busy() {
			return nil, false
		}

		return m.interrupt(), true
	default:
		return nil, false
	}
	return nil, true
}

// interrupt stops play, or else the work under way.
func (m *model) interrupt() tea.Cmd {
	if m.playing {
		return m.togglePlay()
	}

	m.session.Cancel()
	m.inform("Cancelled.")
	m.cancelReload()
	return m.settle()
}

func (m *model) followScenario() tea.Cmd {
	line, left := m.session.Upcoming()
	if left == 0 {
		m.outline.toggle(m.outline.cursor)
		return nil
	}
	m.followed = true
	return m.orComplain(m.start(line.Command, m.session.Follow))
}

func (m *model) chooseMock(id engine.NodeID) {
	m.outline.show(id)
	switch spec := m.session.Tree().Spec(id); {
	case spec.IsLeaf():
		m.menu = keymap.MockMenu
	case spec.Kind.Origin == engine.Guess:
		m.openPrompt("mock " + scenario.Quote(spec.Type) + " like ")
	default:
		m.complain(fmt.Errorf("only a leaf can be mocked; %s forces the result of any node", m.bindings.Key(keymap.ChooseForce)))
	}
}

func (m *model) editMock() {
	id, current := m.outline.cursor, ""
	if mock := m.session.Machine().Mock(id); mock != nil {
		current = mock.String()
	}
	m.openPrompt("mock " + scenario.Quote(m.session.Selector(id)) + " " + current)
}
