package simulation

import (
	"sync"

	tea "charm.land/bubbletea/v2"

	"bttui/engine/blackboard"
	"bttui/engine/debug"
	"bttui/engine/debug/supply"
	"bttui/engine/inspect"
	"bttui/engine/scenario"
	"bttui/engine/source"
	"bttui/engine/task"
	"bttui/views/ui"
)

// do does a line for the user, whether a key made it or they typed it.
func (s *Simulation) do(line scenario.Line) ui.Reply {
	switch command := line.Command.(type) {
	case nil:
		return ui.Reply{}
	case scenario.Quit:
		return ui.Reply{Command: tea.Quit}
	case scenario.Help:
		return ui.Reply{Show: ui.HelpPage}
	case scenario.Save:
		return s.saver.save(command)
	case scenario.Export:
		return s.export(command)
	case scenario.Resume:
		op, err := s.keeper.resume(command.Session)
		if err != nil {
			return ui.Fail(err)
		}
		return s.command(command, op)
	case scenario.Play:
		if command.End == scenario.AtChange && s.workspace.Outline.MutedCount() > 0 {
			return s.playPastMuted(line)
		}
	case scenario.Diff:
		return s.searches.diff(command, s.pair)
	case scenario.Include:
		return ui.Fail(source.Problemf(line.Pos, "include works only in a scenario file"))
	}
	var suggestion string
	if set, sets := line.Command.(scenario.Set); sets && line.Node.Text == "" {
		suggestion = inspect.SuggestKey(s.session.Run().Machine(), blackboard.Key{Name: set.Key})
	}
	reply := s.command(line.Command, func(meter *task.Meter) (debug.Result, error) { return s.session.Do(meter, line) })
	if reply.Err == nil && suggestion != "" {
		s.ctx.Warn("That is a new key, which nothing reads" + suggestion)
	}
	return reply
}

// command runs an operation for the user. The screen prepares for it as the traits of a command say.
func (s *Simulation) command(like scenario.Command, op operation) ui.Reply {
	return s.run(op, func() {
		s.ctx.ClearMessage()
		s.notices.clear()
		s.halts.stop()
		if scenario.Has(like, scenario.Navigates) {
			s.workspace.Outline.Following = true
		}
		if scenario.Has(like, scenario.Moves) && !scenario.Has(like, scenario.Immediate) {
			s.player.Stop()
			s.stepping = scenario.Has(like, scenario.Steps)
		}
	})
}

// run starts an operation, and settles the screen when that ends. It calls accepted once, as soon as it is clear that
// the operation is not refused: at its end or after its first slice, whichever comes first.
func (s *Simulation) run(op operation, accepted func()) ui.Reply {
	accept := sync.OnceFunc(accepted)
	reply := s.worker.start(ui.ForCommand, op, func(end outcome) ui.Reply {
		if end.err != nil {
			return ui.Fail(end.err)
		}
		accept()
		return s.settle(end.Result)
	})
	if reply.Err != nil || !s.worker.busy() {
		return reply
	}
	accept()
	// Even a command that never ends is not lost to a kill.
	return reply.And(s.keeper.noteChange())
}

// followScenario does the scenario's next line or, if it has none left, turns the selected fold.
func (s *Simulation) followScenario() ui.Reply {
	line, found := s.session.Upcoming()
	if !found {
		s.workspace.Outline.ToggleFold()
		return ui.Reply{}
	}
	s.followsScenario = true
	return s.command(line.Command, s.session.Follow)
}

// askForMissingKeys looks through every script in the background, and then opens the form. The machine stands still in
// the meantime, because the worker is busy.
func (s *Simulation) askForMissingKeys() ui.Reply {
	var missing []supply.Question
	find := func(meter *task.Meter) (debug.Result, error) {
		machine := s.session.Run().Machine()
		meter.Report(func() task.Progress { return task.Progress{Stage: task.Inspecting} })
		missing = task.Complete(meter, func() []supply.Question { return supply.Questions(machine.Tree(), inspect.MissingKeys(machine)) })
		return debug.Result{}, nil
	}
	return s.worker.start(ui.ForScreen, find, func(end outcome) (reply ui.Reply) {
		if !end.cancelled {
			reply = s.supplier.open(missing)
		}
		if reply.Open != nil {
			s.player.Stop()
		}
		return reply
	})
}
