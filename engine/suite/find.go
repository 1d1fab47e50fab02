package suite

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"bttui/engine/project"
	"bttui/engine/scenario"
	"bttui/engine/source"
)

// Case is a scenario and the tree that it is for. Tree is empty if there is none of its name.
type Case struct {
	Scenario, Tree string
	// Stranded is set if it has checks, but no tree, and no other case includes it.
	Stranded bool
	// Unreadable is the first fault in a scenario that has no tree, or in a path that should have led to one. It may be nil.
	Unreadable *source.Problem
	// MustCheck is set if the scenario was named as a specification, so that it is an error if it checks nothing.
	MustCheck bool
}

// errNoScenario is the Err of the problem that a path has no test.
var errNoScenario = errors.New("no scenario was found: a test is a NAME.bts or NAME.*.bts beside NAME.xml")

// Find pairs each NAME.bts or NAME.*.bts under the paths with NAME.xml. A path may also be such a
// scenario, or such a tree. A project file is never a test. Its error is source.Problems.
func Find(disk fs.FS, paths []string) ([]Case, error) {
	files := source.NewFiles(disk)
	var cases []Case
	var projectFiles []string
	var problems source.Problems
	for _, path := range paths {
		scenarios, err := source.Walk(disk, path, isScenario)
		namesTree := err == nil && len(scenarios) == 1 && !isScenario(scenarios[0])
		if namesTree {
			scenarios, err = source.Walk(disk, filepath.Dir(path), isScenario)
		}
		known := len(cases)
		for _, file := range scenarios {
			if filepath.Base(file) == project.FileName {
				projectFiles = append(projectFiles, file)
			} else if found := (Case{Scenario: file, Tree: TreeOf(files, file)}); !namesTree || found.Tree == filepath.Clean(path) {
				cases = append(cases, found)
			}
		}
		switch {
		case err != nil:
			problems = append(problems, source.ProblemsOf(err, wholeFile(path))...)
		case filepath.Base(path) == project.FileName:
			problems = append(problems, source.Problemf(wholeFile(path), "this is the project file, and no test; name its folder"))
		case len(cases) == known:
			problems = append(problems, source.ProblemsOf(errNoScenario, wholeFile(path))...)
		case cases[known] == Case{Scenario: filepath.Clean(path)}:
			problems = append(problems, source.Problemf(wholeFile(path), "no tree of this name lies beside it"))
		}
	}
	slices.SortFunc(cases, func(a, b Case) int { return strings.Compare(a.Scenario, b.Scenario) })
	cases = slices.Compact(cases)
	markStranded(disk, cases, projectFiles)
	return cases, problems.Err()
}

func isScenario(path string) bool { return strings.EqualFold(filepath.Ext(path), ".bts") }

func isFile(disk fs.FS, path string) bool {
	info, err := fs.Stat(disk, path)
	return err == nil && !info.IsDir()
}

func wholeFile(path string) source.Pos {
	return source.Pos{File: &source.File{Path: path}, Offset: source.WholeFile}
}

// TreeOf returns the tree that a scenario at a path is for, or "". It prefers the longest name, since a tree's own may
// hold dots.
func TreeOf(files *source.Files, path string) string {
	beside := files.Trees(filepath.Dir(path))
	for stem := path; filepath.Ext(stem) != ""; {
		stem = strings.TrimSuffix(stem, filepath.Ext(stem))
		for _, extension := range []string{".xml", ".XML", ".btproj"} {
			if _, found := slices.BinarySearch(beside, stem+extension); found {
				return stem + extension
			}
		}
	}
	return ""
}

func markStranded(disk fs.FS, cases []Case, projectFiles []string) {
	files, stranded := source.NewFiles(disk), map[string]*Case{}
	for i, c := range cases {
		if c.Tree != "" {
			continue
		}
		lines, err := scenario.Load(files, c.Scenario)
		if err != nil {
			cases[i].Unreadable = &source.ProblemsOf(err, source.Pos{})[0]
		}
		if slices.ContainsFunc(lines, scenario.Line.IsCheck) {
			cases[i].Stranded = true
			stranded[source.Identity(disk, c.Scenario)] = &cases[i]
		}
	}
	includers := projectFiles
	for _, c := range cases {
		if c.Tree != "" {
			includers = append(includers, c.Scenario)
		}
	}
	for i := 0; i < len(includers) && len(stranded) > 0; i++ {
		lines, _ := scenario.Load(files, includers[i]) // The test reports the error.
		read := map[*source.File]bool{}
		for _, line := range lines {
			read[line.Pos.File] = true
		}
		for file := range read {
			identity := source.Identity(disk, file.Path)
			if included := stranded[identity]; included != nil {
				included.Stranded = false
				delete(stranded, identity)
			}
		}
	}
}
