package survey

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"bttui/engine"
	"bttui/engine/btxml"
	"bttui/engine/dialect"
	"bttui/engine/project"
	"bttui/engine/source"
)

// Project is what was found in and below a folder that is to get a project file. Its paths are relative to the folder.
type Project struct {
	// Outer is the project file that holds for the folder so far, or empty.
	Outer string
	// Files counts those that hold trees, and Formats those that name each format or are plainly in it.
	Files   int
	Formats map[dialect.Format]int
	Version Version
	// Palettes are the files that have models and no trees.
	Palettes []string
	// Folders hold subtrees that are called and that nothing includes.
	Folders []string
	Kinds   []Kind
	// Problems are why some files or trees could not be looked at.
	Problems source.Problems
}

// Folder surveys one that has no project file of its own. Its error is a folder that cannot be read, or a fault in the
// project file above it.
func Folder(config project.Config, folder string) (*Project, error) {
	paths, err := ownFiles(config.FS, folder)
	if err != nil {
		return nil, err
	}
	files := source.NewFiles(config.FS)
	settings, err := project.SettingsFor(config, files, folder)
	if err != nil {
		return nil, err
	}
	s := &surveyor{folder: folder, census: newCensus(), found: &Project{Formats: map[dialect.Format]int{}}}
	if outer := project.Find(files, folder); outer != "" {
		s.found.Outer = s.relative(outer)
	}
	settings.XML.Index = btxml.NewIndex(config.FS, paths)
	palettes, trees := sortFiles(files, settings.XML, paths)
	settings.XML.Models = slices.Concat(settings.XML.Models, palettes)
	for _, palette := range slices.Concat(config.XML.Models, palettes) {
		if path := s.relative(palette); !slices.Contains(s.found.Palettes, path) {
			s.found.Palettes = append(s.found.Palettes, path)
		}
	}
	loader := btxml.NewLoader(files, settings.XML)
	for _, path := range trees {
		s.addFile(loader, path, settings.Choices)
	}
	s.found.Version = findVersion(config, files, paths, s.found.Formats)
	s.found.Version.Manifest = s.relative(s.found.Version.Manifest)
	s.found.Folders = outermost(s.found.Folders)
	s.found.Kinds = s.census.sorted()
	return s.found, nil
}

// ownFiles returns the XML files that a project file in a folder would hold for. It passes over what colcon has built,
// which is a copy of the sources.
func ownFiles(disk fs.FS, folder string) ([]string, error) {
	paths, err := source.Walk(disk, folder, source.IsTreeFile)
	top := filepath.Clean(folder)
	known := map[string]bool{top: false}
	var isForeign func(below string) bool
	isForeign = func(below string) bool {
		if _, looked := known[below]; !looked {
			parent := filepath.Dir(below)
			known[below] = parent == below || isForeign(parent) || hasAnyFile(disk, below, project.FileName, ".git", "COLCON_IGNORE")
		}
		return known[below]
	}
	return slices.DeleteFunc(paths, func(path string) bool { return isForeign(filepath.Dir(path)) }), err
}

func hasAnyFile(disk fs.FS, folder string, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		_, err := fs.Stat(disk, filepath.Join(folder, name))
		return err == nil
	})
}

// sortFiles tells palettes and files of trees from each other, and from other XML. A Groot2 project can be both.
func sortFiles(files *source.Files, options btxml.Options, paths []string) (palettes, trees []string) {
	loader := btxml.NewLoader(files, options)
	for _, path := range paths {
		file, err := files.Read(path)
		if err == nil && loader.IsPalette(file) {
			palettes = append(palettes, path)
		}
		if err != nil || loader.IsMeantForTrees(file, false) {
			trees = append(trees, path)
		}
	}
	return palettes, trees
}

// surveyor gathers what the files of trees show.
type surveyor struct {
	folder string
	census *census
	found  *Project
}

func (s *surveyor) addFile(loader *btxml.Loader, path string, choices btxml.Choices) {
	s.found.Files++
	file, err := loader.Open(path)
	if err == nil {
		file, err = file.InFormatFor(choices)
	}
	if err != nil {
		s.addProblem(err)
		return
	}
	if !file.FormatGuessed || file.Format == dialect.Format4 {
		s.found.Formats[file.Format]++
	}
	for _, borrowed := range file.Borrowed {
		s.found.Folders = append(s.found.Folders, s.relative(filepath.Dir(borrowed)))
	}
	uncalled, called := file.Candidates()
	seen := map[string]bool{}
	for _, id := range slices.Concat(uncalled, called) {
		if seen[id] {
			continue
		}
		choices.Tree = id
		built, err := file.Build(choices)
		if err != nil {
			// One fault stops every tree that calls it, so the first is enough.
			s.addProblem(err)
			return
		}
		s.census.add(built)
		for spec := range built.All() {
			if spec.Kind.Category == engine.SubTree {
				seen[spec.Type] = true
			}
		}
	}
}

func (s *surveyor) addProblem(err error) {
	s.found.Problems = append(s.found.Problems, source.ProblemsOf(err, source.Pos{})[0])
}

// relative returns a path as the project file has to write it. An empty one stays so.
func (s *surveyor) relative(path string) string {
	if path == "" {
		return ""
	}
	return source.PathFrom(s.folder, path)
}

// outermost returns those of some folders that lie in no other, in order.
func outermost(folders []string) (kept []string) {
	if slices.Contains(folders, ".") {
		return []string{"."}
	}
	slices.Sort(folders)
	for _, folder := range slices.Compact(folders) {
		holds := func(outer string) bool { return strings.HasPrefix(folder, outer+string(filepath.Separator)) }
		if !slices.ContainsFunc(kept, holds) {
			kept = append(kept, folder)
		}
	}
	return kept
}
