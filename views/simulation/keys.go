package simulation

import (
	"errors"
	"strconv"
	"strings"

	"bttui/engine"
	"bttui/engine/scenario"
	"bttui/keymap"
	"bttui/views/pane"
	"bttui/views/ui"
)

// Scopes implements ui.Subject.
func (s *Simulation) Scopes() []keymap.Scope {
	scopes := []keymap.Scope{s.workspace.Scope(), keymap.Simulation}
	switch {
	case s.session.Run().Question() != 0:
		return append([]keymap.Scope{keymap.Question}, scopes...)
	case s.workspace.Focus() == pane.Tree:
		return append(s.course.scopes(), scopes...)
	}
	return scopes
}

// Label implements ui.Subject.
func (s *Simulation) Label(binding keymap.Binding) string {
	switch {
	case binding.Scope == keymap.Prediction || binding.Scope == keymap.Quiz:
		return s.course.label(binding)
	case binding.Action == keymap.AdvancePeriod:
		return "+" + s.session.Run().Host().Period.String()
	case binding.Action == keymap.PlayPause && s.player.Playing():
		return "pause"
	}
	return binding.Label
}

// Press implements ui.Subject.
func (s *Simulation) Press(key ui.Key) ui.Reply {
	binding := key.Binding
	node := s.workspace.Outline.Selected()
	if binding.Scope == keymap.Question {
		node = s.session.Run().Question()
	}
	switch binding.Action {
	case keymap.Run:
		line, err := scenario.Parse(withNode(binding.Command, strconv.Itoa(int(node))))
		return ui.Fail(err).And(s.do(line))
	case keymap.Draft:
		return s.openPrompt(withNode(binding.Command, s.nameOf(node)))
	case keymap.Prompt:
		return s.openPrompt("")
	case keymap.AdvancePeriod:
		return s.do(scenario.Line{Command: scenario.Advance{By: s.session.Run().Host().Period}})
	case keymap.PlayPause:
		return s.togglePlay()
	case keymap.Cancel:
		return s.cancel(binding.Scope)

	case keymap.FollowScenario:
		if s.course.isLesson() {
			return s.turnPage(key)
		}
		return s.followScenario()
	case keymap.TurnBack, keymap.Guess, keymap.Pick, keymap.Decline, keymap.GiveHint:
		return s.turnPage(key)
	case keymap.StartAfresh:
		return s.startAfresh()

	case keymap.ChooseMock:
		return s.menus.openMock(node, s.openPrompt)
	case keymap.ChooseCode:
		return s.menus.openCodes(node, s.do)
	case keymap.EditMock:
		return s.openPrompt("mock " + s.nameOf(node) + " " + mockOf(s.session.Run().Machine(), node))
	case keymap.ChooseForce:
		return s.menus.open(keymap.ForceMenu)
	case keymap.ChooseBreak:
		return s.menus.open(keymap.BreakMenu)
	case keymap.ChooseReach:
		return s.menus.open(keymap.ReachMenu)
	case keymap.DeleteBreak:
		if at := s.session.Breakpoints().At(node); at != nil {
			return s.do(deleteLine(at))
		}
		return ui.Fail(errors.New("there is no breakpoint here"))

	case keymap.AddValue, keymap.EditValue, keymap.DeleteValue, keymap.ToggleWatch, keymap.LastWrite:
		return s.board.act(binding.Action)
	case keymap.Supply:
		return s.askForMissingKeys()
	case keymap.UnknownKinds:
		return s.listUnknownKinds()
	case keymap.Export:
		return s.offerExport()
	case keymap.RunTests:
		return s.tester().runTests()

	case keymap.ToggleTimes:
		return s.times.toggle()
	case keymap.Breakpoints:
		return s.pages.openBreakpoints()
	case keymap.Warnings:
		return s.pages.openWarnings(s.warnings, s.openEditor)
	case keymap.ToggleMute:
		return s.toggleMute()
	case keymap.SwapSides:
		return s.pair.swapForUser()
	case keymap.CloseSide:
		return s.pair.part()
	case keymap.ShowEffect:
		return s.showEffect()
	case keymap.OpenEditor:
		return s.openEditor(s.session.Built().Spec(node).Pos)
	default:
		return s.workspace.Press(key)
	}
}

func withNode(command, node string) string { return strings.Replace(command, "NODE", node, 1) }

// nameOf returns a node as a command should name it.
func (s *Simulation) nameOf(id engine.NodeID) string {
	return scenario.Quote(s.session.Finder().Name(id))
}

// mockOf returns a leaf's mock as a scenario spells it, or "" if it has none.
func mockOf(machine *engine.Machine, id engine.NodeID) string {
	if mock := machine.Mock(id); mock != nil {
		return mock.String()
	}
	return ""
}

// cancel stops what is going on or, if nothing is, goes back a level on the screen. A pane's own key always does that.
func (s *Simulation) cancel(scope keymap.Scope) ui.Reply {
	if scope == keymap.Global && (s.player.Playing() || s.worker.busy()) {
		return s.interrupt()
	}
	if cleared := s.workspace.Back(); cleared {
		s.notices.clear()
	}
	return ui.Reply{}
}

func (s *Simulation) openPrompt(typed string) ui.Reply {
	return ui.Open(newPrompt(s.ctx, s.session, s.do, typed))
}
