// Package savefile writes a file that the user has named on the screen, and asks first if that would replace one.
package savefile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"bttui/engine/atomicfile"
	"bttui/views/overlay"
	"bttui/views/ui"
)

// File is something to save.
type File struct {
	// Path may begin with ~/.
	Path string
	// Overwrite replaces a file without asking.
	Overwrite bool
	// Caveat ends the message that says it was saved, and may be empty.
	Caveat string
	// Contents is called on another goroutine, perhaps twice.
	Contents func(io.Writer) error
	// Check may be nil. It is called on that goroutine first, and can refuse the path.
	Check func(path string) error
}

// Save returns the reply that writes the file in the background.
func Save(ctx *ui.Context, file File) ui.Reply {
	if rest, inHome := strings.CutPrefix(file.Path, "~/"); inHome {
		home, err := os.UserHomeDir()
		if err != nil {
			return ui.Fail(err)
		}
		file.Path = filepath.Join(home, rest)
	}
	return ui.Background(ui.Writing, file.write, func(err error) ui.Reply {
		switch {
		case errors.Is(err, atomicfile.ErrExists):
			return askToReplace(ctx, file)
		case err == nil:
			ctx.Inform("Saved " + file.Path + file.Caveat + ".")
		}
		return ui.Fail(err)
	})
}

func (f File) write() error {
	if f.Check != nil {
		if err := f.Check(f.Path); err != nil {
			return err
		}
	}
	return atomicfile.Write(f.Path, f.Overwrite, f.Contents)
}

func askToReplace(ctx *ui.Context, file File) ui.Reply {
	return ui.Open(overlay.NewConfirm(ctx, file.Path+" exists. Replace it?", func(yes bool) ui.Reply {
		if !yes {
			return ui.Fail(errors.New("nothing was written"))
		}
		file.Overwrite = true
		return Save(ctx, file)
	}))
}
