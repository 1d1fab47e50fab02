package btxml

import (
	"path/filepath"
	"slices"

	"bttui/engine/source"
)

// maxIncludes bounds a cycle that only symbolic links could hide.
const maxIncludes = 10_000

// includePaths returns where an included file may be, the likeliest first.
func (f *TreeFile) includePaths(include element) []string {
	given, rosPackage := include.get("path"), include.get("ros_pkg")
	if rosPackage == "" || filepath.IsAbs(given) {
		return []string{source.Beside(include.in.File, given)}
	}
	var paths []string
	for _, prefix := range f.options.Prefixes {
		paths = append(paths, filepath.Join(prefix, "share", rosPackage, given))
	}
	return paths
}

// include loads the file that an <include> names, unless it is loaded already, and lists it in the includer's contents.
func (f *TreeFile) include(include element, includer *fileContents) {
	given := include.get("path")
	if given == "" {
		f.warn(Structure, include.pos(), "<include> needs a path")
		return
	}
	for _, path := range f.includePaths(include) {
		finished, seen := f.loaded[path]
		_, err := f.files.Read(path)
		switch {
		case source.IsMissing(err):
			continue
		case seen && !finished:
			f.warn(Recursion, include.pos(), "include cycle: %s is already being included", path)
			return
		case len(f.loaded) >= maxIncludes:
			f.fail(Structure, include.pos(), "more files are included than the limit of 10,000")
		case !seen:
			if root, ok := f.readRoot(path); ok {
				f.load(root)
			}
		}
		includer.includes = append(includer.includes, path)
		return
	}
	if rosPackage := include.get("ros_pkg"); rosPackage != "" {
		f.warn(MissingInclude, include.pos(), "cannot include %s: no package %s on AMENT_PREFIX_PATH has it; is the workspace sourced?", given, rosPackage)
	} else {
		f.warn(MissingInclude, include.pos(), "cannot include %s: no such file", given)
	}
}

// fileContents is what one file registers, in order: first its includes, by their paths, and then its trees.
type fileContents struct {
	includes []string
	trees    []definition
}

type definition struct {
	id   string
	tree element
}

// settleDefinitions chooses among the trees that share an ID. The library reads a file afresh for each include,
// and keeps the tree that it read last. That is the first one met when going backwards, so no file is visited twice.
func (f *TreeFile) settleDefinitions(root element) {
	chosen := map[string]element{}
	visited := map[string]bool{}
	var visit func(path string)
	visit = func(path string) {
		contents := f.contents[path]
		if contents == nil || visited[path] {
			return
		}
		visited[path] = true
		for _, defined := range slices.Backward(contents.trees) {
			if last, repeated := chosen[defined.id]; repeated {
				f.warn(DuplicateTree, last.pos(), "the tree %s is also defined at %s; as in the library, this one counts, since it is read last", defined.id, defined.tree.pos())
			} else {
				chosen[defined.id] = defined.tree
			}
		}
		for _, included := range slices.Backward(contents.includes) {
			visit(included)
		}
	}
	visit(filepath.Clean(root.in.Path))
	f.trees = chosen
}
