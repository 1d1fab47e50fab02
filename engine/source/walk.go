package source

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
)

// Walk returns a path that is a file, or else the wanted files below it, in order. It passes over hidden files and
// folders.
//
// On the Disk it follows links to folders. It visits each folder once, by the path with the fewest links, and does not
// follow a link to a folder above the link or above the path. A dangling link with a wanted name is returned, so that
// its reader reports it.
func Walk(disk fs.FS, path string, wanted func(path string) bool) ([]string, error) {
	info, err := fs.Stat(disk, path)
	if err != nil {
		return nil, NewFiles(disk).problem(path, err)
	}
	top := filepath.Clean(path)
	if !info.IsDir() {
		return []string{top}, nil
	}
	w := &walker{disk: disk, wanted: wanted, visited: map[string]bool{}}
	realTop := Identity(disk, top)
	err = w.visit(top, realTop)
	for i := 0; i < len(w.links) && err == nil; i++ {
		link := w.links[i]
		target := Identity(disk, link)
		if !holds(target, realTop) && !holds(target, Identity(disk, filepath.Dir(link))) {
			err = w.visit(link, target)
		}
	}
	slices.SortFunc(w.found, comparePaths)
	return w.found, err
}

type walker struct {
	disk   fs.FS
	wanted func(path string) bool
	// visited holds the real paths of folders.
	visited map[string]bool
	// links are those to folders that have been met, in order.
	links []string
	found []string
}

// visit goes through a folder and the real folders below it, and puts off its links to folders.
func (w *walker) visit(folder, realFolder string) error {
	if w.visited[realFolder] {
		return nil
	}
	w.visited[realFolder] = true
	entries, err := fs.ReadDir(w.disk, folder)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		switch {
		case strings.HasPrefix(entry.Name(), "."):
		case entry.IsDir():
			if err := w.visit(path, filepath.Join(realFolder, entry.Name())); err != nil {
				return err
			}
		case entry.Type()&fs.ModeSymlink != 0:
			w.meetLink(path)
		case entry.Type().IsRegular() && w.wanted(path):
			w.found = append(w.found, path)
		}
	}
	return nil
}

// meetLink passes over a link to a pipe or a device, since reading that might never end.
func (w *walker) meetLink(link string) {
	target, err := fs.Stat(w.disk, link)
	switch {
	case err != nil || target.Mode().IsRegular():
		if w.wanted(link) {
			w.found = append(w.found, link)
		}
	case target.IsDir() && w.disk == Disk:
		w.links = append(w.links, link)
	}
}

// Identity returns the one name that a file has however it is reached. Only the Disk has links.
func Identity(disk fs.FS, path string) string {
	if disk != Disk {
		return path
	}
	return RealPath(path)
}

// RealPath returns the one name that a file on the Disk has however it is reached, or else the path as it is.
func RealPath(path string) string {
	// The links go first, because ".." after a link is not the folder that holds the link.
	resolved, err := filepath.EvalSymlinks(path)
	if err != nil {
		return path
	}
	if filepath.IsAbs(resolved) {
		return resolved
	}
	here, err := filepath.Abs(".")
	if err != nil {
		return resolved
	}
	return filepath.Join(RealPath(here), resolved)
}

// holds reports whether a folder is another, or lies above it.
func holds(outer, inner string) bool {
	below, err := filepath.Rel(outer, inner)
	return err == nil && filepath.IsLocal(below)
}

// comparePaths keeps the files of a folder together.
func comparePaths(a, b string) int {
	const separator = string(filepath.Separator)
	return strings.Compare(strings.ReplaceAll(a, separator, "\x00"), strings.ReplaceAll(b, separator, "\x00"))
}
