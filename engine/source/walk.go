package source

import (
	"io/fs"
	"path/filepath"
	"strings"
)

// Walk returns a path that is a file, or else the wanted files below it, in order. It passes over hidden
// files and folders, and does not follow links to folders.
func Walk(disk fs.FS, path string, wanted func(path string) bool) ([]string, error) {
	info, err := fs.Stat(disk, path)
	if err != nil {
		return nil, NewFiles(disk).problem(path, err)
	}
	top := filepath.Clean(path)
	if !info.IsDir() {
		return []string{top}, nil
	}
	var found []string
	err = fs.WalkDir(disk, top, func(below string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		hidden := below != top && strings.HasPrefix(entry.Name(), ".")
		if hidden && entry.IsDir() {
			return fs.SkipDir
		}
		if !hidden && !entry.IsDir() && wanted(below) {
			found = append(found, filepath.Clean(below))
		}
		return nil
	})
	return found, err
}
