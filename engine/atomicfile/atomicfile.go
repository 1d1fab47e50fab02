// Package atomicfile writes a file in one step, so that a failure never leaves half of one.
package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// ErrExists is a save that would replace a file.
var ErrExists = fs.ErrExist

// WriteText replaces a file in one step, so that a failure leaves the old one whole. Unless overwrite
// is set, a file that exists is ErrExists.
func WriteText(path, text string, overwrite bool) error {
	return Write(path, overwrite, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}

// Write is WriteText for contents that are made as they are written.
func Write(path string, overwrite bool, contents func(io.Writer) error) error {
	mode := fs.FileMode(0o644)
	if info, err := os.Stat(path); err == nil {
		if !info.Mode().IsRegular() {
			return fmt.Errorf("%s is not a regular file", path)
		}
		if !overwrite {
			return ErrExists
		}
		// A file keeps its permissions, and a link to it stays a link.
		mode = info.Mode().Perm()
		path, err = filepath.EvalSymlinks(path)
		if err != nil {
			return err
		}
	}
	err := replace(path, mode, contents)
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot write %s: %w", path, pathError.Err)
	}
	return err
}

// replace writes a temporary file beside a path, and renames it to that.
func replace(path string, mode fs.FileMode, contents func(io.Writer) error) error {
	temporary, err := os.CreateTemp(filepath.Dir(path), ".bttui-*")
	if err != nil {
		return err
	}
	err = errors.Join(contents(temporary), temporary.Chmod(mode), temporary.Sync(), temporary.Close())
	if err == nil {
		err = os.Rename(temporary.Name(), path)
	}
	if err != nil {
		_ = os.Remove(temporary.Name()) // The first error is the one to report.
	}
	return err
}
