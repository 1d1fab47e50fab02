package project

import (
	"io/fs"
	"os"
	"path/filepath"

	"bttui/engine/source"
)

// Find returns the path of the project file for a folder's trees: the one in that folder, or else the nearest above
// it. It looks no higher than the top of a git repository, and returns "" if there is none. The files remember each
// place that had none, so that a reload notices a new one.
func Find(files *source.Files, folder string) string {
	disk := files.FS()
	for folder = filepath.Clean(folder); ; folder = filepath.Join(folder, "..") {
		if path := filepath.Join(folder, FileName); files.Has(path) {
			return path
		}
		if isRepository(disk, folder) || isTopmost(disk, folder) {
			return ""
		}
	}
}

// isRepository reports whether a folder is the top of one. In a worktree or a submodule, .git is a file.
func isRepository(disk fs.FS, folder string) bool {
	_, err := fs.Stat(disk, filepath.Join(folder, ".git"))
	return err == nil
}

// isTopmost reports whether there is no folder above one. A relative path can always be given one more "..", so from
// the working folder upwards only the disk can tell.
func isTopmost(disk fs.FS, folder string) bool {
	parent := filepath.Join(folder, "..")
	if filepath.Base(parent) != ".." {
		return parent == folder
	}
	here, hereErr := fs.Stat(disk, folder)
	above, aboveErr := fs.Stat(disk, parent)
	return hereErr != nil || aboveErr != nil || os.SameFile(here, above)
}
