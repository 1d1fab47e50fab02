package source

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"bttui/engine/spelling"
)

// MaxFileSize is the size of the largest file that is read.
const MaxFileSize = 64 << 20

// Disk is the operating system's files, by the paths that users type.
var Disk fs.FS = disk{}

type disk struct{}

func (disk) Open(path string) (fs.File, error)     { return os.Open(path) }
func (disk) Stat(path string) (fs.FileInfo, error) { return os.Stat(path) }

// Files reads the files of one load and remembers what it saw, so that it can tell later whether
// another load would see anything else.
type Files struct {
	fs     fs.FS
	read   map[string]*File // nil for one that could not be read
	listed map[string][]string
	walked map[string][]string
}

// NewFiles returns a reader that has seen nothing yet.
func NewFiles(from fs.FS) *Files {
	return &Files{fs: from, read: map[string]*File{}, listed: map[string][]string{}, walked: map[string][]string{}}
}

// FS returns where the files are read from.
func (f *Files) FS() fs.FS { return f.fs }

// Read loads and decodes a file, once. Its error is a Problem.
func (f *Files) Read(path string) (*File, error) {
	if file := f.read[path]; file != nil {
		return file, nil
	}
	data, err := f.readLimited(path)
	if err != nil {
		f.read[path] = nil
		return nil, f.problem(path, err)
	}
	f.read[path] = Decode(path, data)
	return f.read[path], nil
}

// problem words the error of reading a path. For a missing file, it suggests a similar name in the same folder.
func (f *Files) problem(path string, err error) Problem {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	message := err.Error()
	if IsMissing(err) {
		siblings := f.names(filepath.Dir(path))
		message = "no such file" + spelling.Suggest(filepath.Base(path), slices.Values(siblings))
	}
	return Problem{Pos: Pos{File: &File{Path: path}, Offset: WholeFile}, Message: message, Err: err}
}

var errTooLarge = fmt.Errorf("the file is larger than the limit of %d MiB", MaxFileSize>>20)

func (f *Files) readLimited(path string) ([]byte, error) {
	file, err := f.fs.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	var data bytes.Buffer
	if info, err := file.Stat(); err == nil {
		if info.Size() > MaxFileSize {
			return nil, errTooLarge
		}
		data.Grow(int(info.Size()) + bytes.MinRead)
	}
	_, err = data.ReadFrom(io.LimitReader(file, MaxFileSize+1)) // A pipe or a device states no size.
	if data.Len() > MaxFileSize {
		return nil, errTooLarge
	}
	return data.Bytes(), err
}

// names lists a folder's files and links.
func (f *Files) names(folder string) []string {
	entries, _ := fs.ReadDir(f.fs, folder) // A folder that cannot be listed has nothing to offer.
	var names []string
	for _, entry := range entries {
		if entry.Type().IsRegular() || entry.Type()&fs.ModeSymlink != 0 {
			names = append(names, entry.Name())
		}
	}
	return names
}

// Trees lists the XML files and Groot2 projects of a folder, in order.
func (f *Files) Trees(folder string) []string {
	if _, known := f.listed[folder]; !known {
		f.listed[folder] = nil
		for _, name := range f.names(folder) {
			if IsTreeFile(name) {
				f.listed[folder] = append(f.listed[folder], filepath.Join(folder, name))
			}
		}
	}
	return f.listed[folder]
}

// IsTreeFile reports whether a path has the name of an XML file or a Groot2 project.
func IsTreeFile(path string) bool {
	extension := strings.ToLower(filepath.Ext(path))
	return filepath.Base(path)[0] != '.' && (extension == ".xml" || extension == ".btproj")
}

// Paths returns the files that were read or looked for, in order.
func (f *Files) Paths() []string { return slices.Sorted(maps.Keys(f.read)) }

// Texts returns the text of each file that was read.
func (f *Files) Texts() map[string]string {
	texts := map[string]string{}
	for path, file := range f.read {
		if file != nil {
			texts[path] = file.Text
		}
	}
	return texts
}

// Give makes a path read as a text, whatever is there.
func (f *Files) Give(path, text string) { f.read[path] = &File{Path: path, Text: text} }

// FilesOf returns a reader that has only the files that Texts once returned.
func FilesOf(texts map[string]string) *Files {
	f := NewFiles(embed.FS{})
	for _, path := range slices.Sorted(maps.Keys(texts)) {
		f.Give(path, texts[path])
		if IsTreeFile(path) {
			f.listed[filepath.Dir(path)] = append(f.listed[filepath.Dir(path)], path)
		}
	}
	return f
}

// Changed reports whether any file or listing now differs from what was seen.
func (f *Files) Changed() bool {
	fresh := NewFiles(f.fs)
	for path, old := range f.read {
		now, _ := fresh.Read(path) // It is nil after an error, as old is.
		if !haveSameText(now, old) {
			return true
		}
	}
	for folder, old := range f.listed {
		if !slices.Equal(fresh.Trees(folder), old) {
			return true
		}
	}
	return f.walksChanged()
}

func haveSameText(a, b *File) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Text == b.Text
}

// IsMissing reports whether an error of Read says that there is no such file.
func IsMissing(err error) bool { return errors.Is(err, fs.ErrNotExist) }

// Beside resolves a path that a file mentions. In a folder that was reached through a link, ".." leads to the folder's
// real parent, as it does for the library and the shell. Only if nothing is there does it lead to the link's.
func Beside(file *File, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	folder := filepath.Dir(file.Path)
	asSpelt := filepath.Join(folder, path)
	if filepath.IsLocal(path) {
		return asSpelt
	}
	realFolder, err := filepath.EvalSymlinks(folder)
	if err != nil {
		return asSpelt
	}
	followed := filepath.Join(realFolder, path)
	if _, err := os.Stat(followed); err != nil || RealPath(followed) == RealPath(asSpelt) {
		return asSpelt
	}
	return followed
}
