package recording

import (
	"bttui/engine/robot"
	"bttui/engine/scenario"
	"bttui/views/export"
	"bttui/views/export/dialog"
	"bttui/views/savefile"
	"bttui/views/ui"
)

// offerExport asks what to export. That is then of the moment at which the user answers.
func (v *Viewer) offerExport() ui.Reply {
	v.head.player.Stop()
	return dialog.Open(v.ctx, v.workspace, v.feed.name(), v.export)
}

func (v *Viewer) export(command scenario.Export) ui.Reply {
	snapshot := v.head.recording().Snapshot()
	index, now := v.head.at.Index, v.head.at.Now
	name := v.feed.name()
	only, caveats := v.head.filter.nodes, v.feed.caveats()
	folded := v.workspace.Outline.Folds()
	type gathered struct {
		file savefile.File
		err  error
	}
	gather := func() (result gathered) {
		at := robot.NewCursor(snapshot)
		at.Seek(index)
		at.Now = now
		result.file, result.err = dialog.Gather(export.Recorded{At: at, Name: name, Only: only, Caveats: caveats}, command, folded)
		return result
	}
	return ui.Background(ui.Writing, gather, func(result gathered) ui.Reply {
		if result.err != nil {
			return ui.Fail(result.err)
		}
		return savefile.Save(v.ctx, result.file)
	})
}
