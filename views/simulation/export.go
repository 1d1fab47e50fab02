package simulation

import (
	"errors"
	"path/filepath"
	"strings"

	"bttui/engine/debug"
	"bttui/engine/scenario"
	"bttui/engine/task"
	"bttui/views/export"
	"bttui/views/export/dialog"
	"bttui/views/savefile"
	"bttui/views/ui"
)

func (s *Simulation) offerExport() ui.Reply {
	s.player.Stop()
	stem := strings.TrimSuffix(filepath.Base(s.Path()), filepath.Ext(s.Path()))
	return dialog.Open(s.ctx, s.workspace, stem, s.export)
}

// export gathers a picture or a summary on the worker, and then writes it in a job.
func (s *Simulation) export(command scenario.Export) ui.Reply {
	folded := s.workspace.Outline.Folds()
	var file savefile.File
	gather := func(meter *task.Meter) (_ debug.Result, err error) {
		meter.Report(func() task.Progress { return task.Progress{Stage: task.Saving} })
		file, err = dialog.Gather(export.Simulated{Meter: meter, Session: s.session}, command, folded)
		return debug.Result{}, err
	}
	return s.worker.start(ui.ForScreen, gather, func(end outcome) ui.Reply {
		switch {
		case end.cancelled:
			return ui.Fail(errors.New("nothing was written"))
		case end.err != nil:
			return ui.Fail(end.err)
		}
		return savefile.Save(s.ctx, file)
	})
}
