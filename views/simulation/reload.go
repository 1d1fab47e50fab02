package simulation

import (
	"errors"
	"fmt"
	"slices"

	"bttui/engine/debug"
	"bttui/engine/scenario"
	"bttui/engine/source"
	"bttui/engine/task"
	"bttui/engine/wording"
	"bttui/keymap"
	"bttui/views/ui"
)

// Reload looks at the files again, as a save does, and replays the run on them if they have changed.
func (s *Simulation) Reload() ui.Reply { return s.reloader.load() }

// takeLoaded is told of new files. A replay of earlier ones is then out of date.
func (s *Simulation) takeLoaded() ui.Reply {
	if s.reloader.replaying {
		s.worker.drop()
	}
	return s.worker.whenFree()
}

func (s *Simulation) reloadIfPending() ui.Reply {
	r := s.reloader
	files := r.pending
	if files == nil || s.worker.busy() {
		return ui.Reply{}
	}
	r.pending = nil
	r.cancelled = nil
	r.broken = nil
	r.replaying = true
	reload := func(meter *task.Meter) (debug.Result, error) { return s.session.Reload(meter, files) }
	return s.worker.start(ui.ForCommand, reload, func(end outcome) ui.Reply {
		r.replaying = false
		switch {
		case end.err != nil:
			r.broken = source.ProblemsOf(end.err, source.Pos{})
			s.ctx.ClearMessage()
		case end.cancelled:
			r.cancelled = files
			r.broken = source.Problems{{Message: "you cancelled the replay. " + s.ctx.Keys.KeyFor("restart") + " restarts on the saved file"}}
		default:
			return s.afterReload(end.Result)
		}
		return ui.Reply{}
	})
}

// afterReload says what the edit did to the run, and points out the warnings that it has brought.
func (s *Simulation) afterReload(result debug.Result) ui.Reply {
	known := map[string]bool{}
	for _, warning := range s.findings.warnings {
		known[warning.Message] = true
	}
	reply := s.adoptRun()
	askOfAll := s.ctx.Keys.KeyFor("diff")
	switch effect := s.session.Effect(); {
	case effect.Difference != nil:
		difference := wording.Difference(s.session.Built().Tree, effect)
		s.ctx.Inform("Reloaded. From " + difference + ". " + s.ctx.Keys.Key(keymap.ShowEffect) + " goes there.")
	case s.session.Run().History().End().Tick == 0:
		s.ctx.Inform("Reloaded. " + askOfAll + " says whether the edit changes any run.")
	default:
		s.ctx.Inform("Reloaded; the run is the same. " + askOfAll + " says whether any other differs.")
	}
	fresh := slices.DeleteFunc(slices.Clone(s.findings.warnings), func(warning source.Problem) bool { return known[warning.Message] })
	if len(fresh) > 0 {
		words := wording.Sentence(wording.Problem(fresh[0]))
		if len(fresh) > 1 {
			words += fmt.Sprintf(" %s lists %d more.", s.ctx.Keys.Key(keymap.Warnings), len(fresh)-1)
		}
		s.notices.addWarning(words)
	}
	return reply.And(s.settle(result))
}

// showEffect goes to where the last reload first changed the run, or to where two trees first differ.
func (s *Simulation) showEffect() ui.Reply {
	if s.pair != nil {
		return s.pair.whenInStep(s.pair.goToDifference)
	}
	effect := s.session.Effect()
	if effect == nil || effect.Difference == nil {
		return ui.Fail(errors.New("no reload has changed this run"))
	}
	if effect.Node != 0 {
		s.workspace.Outline.Pin(effect.Node)
	}
	difference := wording.Difference(s.session.Built().Tree, effect)
	beyondEnd := effect.Tick > s.session.Run().History().End().Tick
	reply := s.do(scenario.Line{Command: scenario.Goto{Tick: int(effect.Tick), End: beyondEnd}})
	s.ctx.Inform("In " + difference + ".")
	return reply
}

// warnings returns all that the page of warnings lists.
func (s *Simulation) warnings() source.Problems {
	all := slices.Concat(s.reloader.broken, s.findings.all)
	built := s.session.Built()
	library := built.Dialect.LibraryName()
	switch {
	case built.File.FormatGuessed:
		guess := "The file has no BTCPP_format, so " + library + " is a guess from what it uses. --btcpp 3 or 4 settles it."
		all = append(all, source.Problem{Message: guess})
	case built.Guessed.Version:
		all = append(all, source.Problem{Message: library + " is a guess. The log says if that comes to matter, and :btcpp VERSION names your robot's."})
	}
	return all
}
