package source

import (
	"io/fs"
	"path/filepath"
	"slices"
)

// Has reports whether anything lies at a path. Unlike a Read that fails, it costs the same in a folder of any size.
// Changed notices if a file comes to be there.
func (f *Files) Has(path string) bool {
	if f.read[path] != nil {
		return true
	}
	_, err := fs.Stat(f.fs, path)
	if err != nil {
		f.read[path] = nil
	}
	return err == nil
}

// TreesBelow lists the XML files and Groot2 projects in and below a folder, in order. Its error is a Problem.
func (f *Files) TreesBelow(folder string) ([]string, error) {
	paths, err := Walk(f.fs, folder, IsTreeFile)
	f.walked[folder] = paths
	return paths, err
}

// walksChanged reports whether TreesBelow would now list other files than it did.
func (f *Files) walksChanged() bool {
	for folder, old := range f.walked {
		// A folder that cannot be listed has no files, as before.
		if now, _ := Walk(f.fs, folder, IsTreeFile); !slices.Equal(now, old) {
			return true
		}
	}
	return false
}

// WatchPaths returns what to watch in order to learn of a change: the Paths, and a path in each folder that
// TreesBelow was asked for or found a file in.
func (f *Files) WatchPaths() []string {
	paths := f.Paths()
	for folder, found := range f.walked {
		paths = append(paths, filepath.Join(folder, "*.xml"))
		for _, path := range found {
			paths = append(paths, filepath.Join(filepath.Dir(path), "*.xml"))
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// PathFrom returns the way from a folder to a path. With no folder, it is the absolute path.
func PathFrom(folder, path string) string {
	full, err := filepath.Abs(path)
	if err != nil {
		return path
	}
	start, err := filepath.Abs(folder)
	if err != nil || folder == "" {
		return full
	}
	relative, err := filepath.Rel(start, full)
	if err != nil {
		return full
	}
	return relative
}
