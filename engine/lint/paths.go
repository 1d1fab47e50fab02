package lint

import (
	"io/fs"
	"iter"
	"path/filepath"
	"slices"

	"bttui/engine/btxml"
	"bttui/engine/internal/parallel"
	"bttui/engine/project"
	"bttui/engine/source"
)

// Report is what was found in some files.
type Report struct {
	Files    int // This counts those that hold trees.
	Findings source.Problems
}

// Paths checks files, and the XML files below folders, on all cores. A tree in any of them can be called from the
// others, and each is read as its project file says. It passes over XML that is no behavior tree, and reports a
// finding in a shared file once. Its error is a path that does not exist.
func Paths(config project.Config, paths []string) (iter.Seq[Report], error) {
	disk := config.FS
	folders, err := treeFilesByFolder(disk, paths)
	if err != nil {
		return nil, err
	}
	config.XML.Index = btxml.NewIndex(disk, slices.Concat(folders...))
	named := map[string]bool{}
	for _, path := range paths {
		named[filepath.Clean(path)] = true
	}
	reports := parallel.Map(folders, func(folder []string) Report { return checkFolder(config, folder, named) })
	return func(yield func(Report) bool) {
		reported := map[string]bool{}
		files := 0
		for report := range reports {
			files += report.Files
			report.Findings = slices.DeleteFunc(sorted(report.Findings), func(finding source.Problem) bool {
				again := reported[finding.Error()]
				reported[finding.Error()] = true
				return again
			})
			if !yield(report) {
				return
			}
		}
		if files == 0 {
			yield(Report{Findings: emptyFolders(disk, paths)})
		}
	}, nil
}

// emptyFolders reports the folders among paths in which nothing was found to check. A file of another sort is no
// fault, since a hook names every XML file of a commit.
func emptyFolders(disk fs.FS, paths []string) (findings source.Problems) {
	for _, path := range paths {
		if info, err := fs.Stat(disk, path); err == nil && info.IsDir() {
			folder := source.Pos{File: &source.File{Path: path}, Offset: source.WholeFile}
			findings = append(findings, btxml.Structure.Problemf(folder, "there is no file with trees below this folder, so nothing was checked"))
		}
	}
	return findings
}

// treeFilesByFolder returns the XML files at or below some paths, with those of one folder together.
func treeFilesByFolder(disk fs.FS, paths []string) ([][]string, error) {
	var folders [][]string
	indexes := map[string]int{}
	for _, path := range paths {
		files, err := source.Walk(disk, path, source.IsTreeFile)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			index, known := indexes[filepath.Dir(file)]
			if !known {
				index = len(folders)
				indexes[filepath.Dir(file)] = index
				folders = append(folders, nil)
			}
			folders[index] = append(folders[index], file)
		}
	}
	for i, folder := range folders {
		slices.Sort(folder)
		folders[i] = slices.Compact(folder)
	}
	return folders, nil
}

// checkFolder checks files of one folder. They often call each other's trees, so one loader reads them all.
func checkFolder(config project.Config, paths []string, named map[string]bool) Report {
	var report Report
	files := source.NewFiles(config.FS)
	settings, settingsErr := project.SettingsFor(config, files, filepath.Dir(paths[0]))
	loader := btxml.NewLoader(files, settings.XML)
	for _, path := range paths {
		if file, err := files.Read(path); err == nil && !loader.IsMeantForTrees(file, named[path]) {
			continue
		}
		report.Files++
		if settingsErr != nil { // Without its project's version and kinds, what was found in a tree could be wrong.
			report.Findings = underRules(settingsErr)
			continue
		}
		report.Findings = append(report.Findings, File(loader, path, settings)...)
	}
	return report
}
