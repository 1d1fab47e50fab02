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
	Files    int // that hold trees
	Findings source.Problems
}

var holdsTrees = regexp.MustCompile(`<\s*((?i:Behaviou?rTree)[\s>/]|root\s[^>]*(BTCPP_format|main_tree_to_execute)[^>]*>\s*(<!--(?s:.*?)-->\s*)*<(include|Project)\b)`)

// Paths checks files, and the XML files below folders, on all cores. It passes over XML that is no
// behavior tree, and reports a finding in a shared file once. Its error is a path that does not exist.
func Paths(disk fs.FS, paths []string, options btxml.Options, choices btxml.Choices) (iter.Seq[Report], error) {
	var folders [][]string
	index := map[string]int{}
	for _, path := range paths {
		files, err := source.Walk(disk, path, source.IsTreeFile)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			if _, known := index[filepath.Dir(file)]; !known {
				index[filepath.Dir(file)], folders = len(folders), append(folders, nil)
			}
			folders[index[filepath.Dir(file)]] = append(folders[index[filepath.Dir(file)]], file)
		}
	}
	reports := parallel.Map(folders, func(paths []string) (report Report) {
		files := source.NewFiles(disk)
		shelf := btxml.NewLoader(files, options)
		for _, path := range slices.Compact(slices.Sorted(slices.Values(paths))) {
			if file, err := files.Read(path); err != nil || holdsTrees.MatchString(file.Text) {
				report.Files++
				report.Findings = append(report.Findings, File(shelf, path, choices)...)
			}
		}
		return report
	})
	return func(yield func(Report) bool) {
		told := map[string]bool{}
		for report := range reports {
			report.Findings = slices.DeleteFunc(sorted(report.Findings), func(finding source.Problem) bool {
				again := told[finding.Error()]
				told[finding.Error()] = true
				return again
			})
			if !yield(report) {
				return
			}
		}
	}, nil
}
