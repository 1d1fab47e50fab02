package btxml

import (
	"path/filepath"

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

// include loads the file that an <include> names, unless it is loaded already.
func (f *TreeFile) include(include element) {
	given := include.get("path")
	if given == "" {
		f.fail(Structure, include.pos(), "<include> needs a path")
		return
	}
	for _, path := range f.includePaths(include) {
		finished, seen := f.loaded[path]
		_, err := f.files.Read(path)
		switch {
		case source.IsMissing(err):
			continue
		case seen && !finished:
			f.fail(Recursion, include.pos(), "include cycle: %s is already being included", path)
		case len(f.loaded) >= maxIncludes:
			f.fail(Structure, include.pos(), "more files are included than the limit of 10,000")
		case !seen:
			if root, ok := f.readRoot(path); ok {
				f.load(root)
			}
		}
		return
	}
	if rosPackage := include.get("ros_pkg"); rosPackage != "" {
		f.warn(MissingInclude, include.pos(), "cannot include %s: no package %s on AMENT_PREFIX_PATH has it; is the workspace sourced?", given, rosPackage)
	} else {
		f.warn(MissingInclude, include.pos(), "cannot include %s: no such file", given)
	}
}
