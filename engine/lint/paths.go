package lint

import (
	"io/fs"
	"iter"
	"path/filepath"
	"regexp"
	"slices"

	"bttui/engine/btxml"
	"bttui/engine/internal/parallel"
	"bttui/engine/source"
)

// Report is what was found in some files.
type Report struct {
	Files    int // This counts those that hold trees.
	Findings source.Problems
}

var holdsTrees = regexp.MustCompile(`<\s*((?i:Behaviou?rTree)[\s>/]|root\s[^>]*(BTCPP_format|main_tree_to_execute)[^>]*>\s*(<!--(?s:.*?)-->\s*)*<(include|Project)\b)`)

// Paths checks files, and the XML files below folders, on all cores. It passes over XML that is no
// behavior tree, and reports a finding in a shared file once. Its error is a path that does not exist.
func Paths(disk fs.FS, paths []string, options btxml.Options, choices btxml.Choices) (iter.Seq[Report], error) {
	folders, err := treeFilesByFolder(disk, paths)
	if err != nil {
		return nil, err
	}
	reports := parallel.Map(folders, func(folder []string) Report { return checkFolder(disk, folder, options, choices) })
	return func(yield func(Report) bool) {
		reported := map[string]bool{}
		for report := range reports {
			report.Findings = slices.DeleteFunc(sorted(report.Findings), func(finding source.Problem) bool {
				again := reported[finding.Error()]
				reported[finding.Error()] = true
				return again
			})
			if !yield(report) {
				return
			}
		}
	}, nil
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
	return folders, nil
}

// checkFolder checks files of one folder. They often call each other's trees, so one loader reads them all.
func checkFolder(disk fs.FS, paths []string, options btxml.Options, choices btxml.Choices) Report {
	var report Report
	files := source.NewFiles(disk)
	loader := btxml.NewLoader(files, options)
	for _, path := range slices.Compact(slices.Sorted(slices.Values(paths))) {
		if file, err := files.Read(path); err != nil || holdsTrees.MatchString(file.Text) {
			report.Files++
			report.Findings = append(report.Findings, File(loader, path, choices)...)
		}
	}
	return report
}
