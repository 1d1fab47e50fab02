package recording

import (
	"errors"
	"io"
	"path/filepath"
	"strings"

	"bttui/engine/robot"
	"bttui/engine/robot/btlog"
	"bttui/views/overlay"
	"bttui/views/savefile"
	"bttui/views/ui"
)

// askToSave asks for a path, and writes the recording there as it is when the user answers.
func askToSave(ctx *ui.Context, source feed, recording *robot.Recording) ui.Reply {
	suggestion := source.name()
	if !source.isLive() {
		suggestion += "-copy"
	}
	return ui.Open(overlay.NewField(ctx, overlay.FieldSpec{
		Label: "save as ",
		Hint:  overlay.FixedHint(ctx, "A .btlog, which bttui log and Groot2 open. It has no room for blackboards or gaps."),
		Accept: func(typed string) ui.Reply {
			path := strings.TrimSpace(typed)
			if filepath.Ext(path) != ".btlog" {
				path += ".btlog"
			}
			snapshot := recording.Snapshot()
			return savefile.Save(ctx, savefile.File{
				Path:     path,
				Contents: func(out io.Writer) error { return btlog.Write(out, snapshot) },
				Check: func(path string) error {
					if source.isSource(path) {
						return errors.New("that is the log itself, which bttui never writes")
					}
					return nil
				},
			})
		},
	}, suggestion+".btlog"))
}
