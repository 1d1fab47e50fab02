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
	path, err := expandHome(file.Path)
	if err != nil {
		return ui.Fail(err)
	}
	file.Path = path
	return ui.Background(ui.Writing, file.Write, func(err error) ui.Reply {
		switch {
		case errors.Is(err, atomicfile.ErrExists):
			return askToReplace(ctx, file)
		case err == nil:
			ctx.Inform("Saved " + file.Path + file.Caveat + ".")
		}
		return ui.Fail(err)
	})
}

// Write writes the file now, and asks nothing. It blocks.
func (f File) Write() error {
	path, err := expandHome(f.Path)
	if err == nil && f.Check != nil {
		err = f.Check(path)
	}
	if err != nil {
		return err
	}
	return atomicfile.Write(path, f.Overwrite, f.Contents)
}

func expandHome(path string) (string, error) {
	rest, inHome := strings.CutPrefix(path, "~/")
	if !inHome {
		return path, nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, rest), err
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
