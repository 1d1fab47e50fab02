package btxml

import (
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"bttui/engine/pattern"
	"bttui/engine/source"
)

// Index knows which files of a project seem to define each tree, and which trees are called. It reads them when it is
// first asked, without parsing them. It is safe for concurrent use, and a nil Index knows nothing.
type Index struct {
	open  func(path string) (*source.File, error)
	paths []string

	reading   sync.Once
	definers  map[string][]string // These are paths, by the ID of a tree.
	called    map[string]bool
	includers map[string][]string // These are paths, by the last part of a path that they include.
}

// NewIndex returns the index of some files.
func NewIndex(disk fs.FS, paths []string) *Index {
	open := func(path string) (*source.File, error) { return source.NewFiles(disk).Read(path) }
	return &Index{open: open, paths: paths}
}

// IndexThrough is NewIndex for one load, whose files then remember what the index has read. Like them, it is not safe
// for concurrent use.
func IndexThrough(files *source.Files, paths []string) *Index {
	return &Index{open: files.Read, paths: paths}
}

// Paths returns those of its files.
func (x *Index) Paths() []string { return x.paths }

var (
	treeTag    = pattern.Lazy(`<BehaviorTree\s[^>]*?\bID\s*=\s*(?:"([^"]*)"|'([^']*)')`)
	includeTag = pattern.Lazy(`<include\s[^>]*?\bpath\s*=\s*(?:"([^"]*)"|'([^']*)')`)
	callTag    = pattern.Lazy(`<SubTree(?:Plus)?\s[^>]*?\bID\s*=\s*(?:"([^"]*)"|'([^']*)')`)
)

// idsIn returns the IDs in the tags that a pattern matches, each once.
func idsIn(text string, tag *regexp.Regexp) []string {
	var ids []string
	for _, match := range tag.FindAllStringSubmatch(text, -1) {
		ids = append(ids, unescape(match[1]+match[2]))
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

func (x *Index) read() {
	x.definers = map[string][]string{}
	x.called = map[string]bool{}
	x.includers = map[string][]string{}
	for _, path := range x.paths {
		file, err := x.open(path)
		if err != nil {
			continue // It is reported when its own turn comes.
		}
		for _, id := range idsIn(file.Text, treeTag()) {
			x.definers[id] = append(x.definers[id], path)
		}
		for _, included := range idsIn(file.Text, includeTag()) {
			name := filepath.Base(included)
			x.includers[name] = append(x.includers[name], path)
		}
		// A model describes a tree with the same tag that calls it.
		trees, _, _ := strings.Cut(file.Text, "<TreeNodesModel")
		for _, id := range idsIn(trees, callTag()) {
			x.called[id] = true
		}
	}
}

// isCalled reports whether any of the files seems to call a tree.
func (x *Index) isCalled(id string) bool {
	if x == nil {
		return false
	}
	x.reading.Do(x.read)
	return x.called[id]
}

// definersOf returns the files that seem to define a tree.
func (x *Index) definersOf(id string) []string {
	if x == nil {
		return nil
	}
	x.reading.Do(x.read)
	return x.definers[id]
}

// nearestDefiners returns the files that define a tree and that share the most folders with a path.
func (x *Index) nearestDefiners(id, path string) []string {
	var nearest []string
	most := 0
	for _, definer := range x.definersOf(id) {
		shared := sharedFolders(path, definer)
		if shared > most {
			most = shared
			nearest = nil
		}
		if shared == most {
			nearest = append(nearest, definer)
		}
	}
	return nearest
}

// sharedFolders counts the folders that two paths begin with alike.
func sharedFolders(a, b string) int {
	shared := 0
	for i := 0; i < min(len(a), len(b)) && a[i] == b[i]; i++ {
		if a[i] == filepath.Separator {
			shared++
		}
	}
	return shared
}

// IsCalledInProject reports whether a file in one of the Options' indexes calls a tree.
func (l *Loader) IsCalledInProject(id string) bool {
	calls := func(index *Index) bool { return index.isCalled(id) }
	return calls(l.options.Index) || slices.ContainsFunc(l.options.Registered, calls)
}

// mayInclude returns the files that include one with the name of a path.
func (x *Index) mayInclude(path string) []string {
	if x == nil {
		return nil
	}
	x.reading.Do(x.read)
	return x.includers[filepath.Base(path)]
}
