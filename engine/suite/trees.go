package suite

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"bttui/engine"
	"bttui/engine/btxml"
	"bttui/engine/debug"
	"bttui/engine/internal/parallel"
	"bttui/engine/project"
	"bttui/engine/scenario"
	"bttui/engine/source"
	"bttui/engine/task"
)

// treeFile is a file with the trees in it that a robot could run.
type treeFile struct {
	path  string
	trees []*engine.Tree
	// err is why it cannot be loaded, or nil.
	err error
	// namesMain is set if it says which tree to execute.
	namesMain bool
}

// loadTreeFile builds a file's main tree or, if it names none, each that it does not call itself.
func loadTreeFile(config project.Config, path string) treeFile {
	config.Path = path
	loaded := project.Load(config)
	file := treeFile{path: path, err: loaded.Err}
	if text, err := loaded.Files.Read(path); err == nil {
		file.namesMain = strings.Contains(text.Text, "main_tree_to_execute")
	}
	if loaded.Err == nil {
		file.trees = []*engine.Tree{treeAfterSetUp(loaded)}
	}
	if choice, isOpen := errors.AsType[*btxml.NoMainError](loaded.Err); isOpen && choice.Uncalled > 0 && config.Tree == "" {
		file.err = nil
		for _, config.Tree = range choice.Candidates[:choice.Uncalled] {
			one := loadTreeFile(config, path)
			file.trees = append(file.trees, one.trees...)
			file.err = cmp.Or(file.err, one.err)
		}
	}
	return file
}

// treeAfterSetUp returns a tree with the kinds that the project's `like` lines give its nodes.
func treeAfterSetUp(loaded *project.Loaded) *engine.Tree {
	if len(loaded.SetUp()) == 0 {
		return loaded.Built.Tree
	}
	session := debug.NewSession(loaded, debug.Limits{})
	defer session.Close()
	_, _ = session.SetUp(task.Unlimited()) // After an error the tree is as it was loaded, and a test of it reports the error.
	return session.Built().Tree
}

func (f treeFile) size() (nodes int) {
	for _, tree := range f.trees {
		nodes = max(nodes, tree.Len())
	}
	return nodes
}

// loadTreeFiles returns the files with the largest first, so that each comes before those whose trees it calls.
func loadTreeFiles(config project.Config, paths []string) []treeFile {
	files := slices.Collect(parallel.Map(paths, func(path string) treeFile { return loadTreeFile(config, path) }))
	slices.SortStableFunc(files, func(a, b treeFile) int {
		// A Groot2 project only lists the files that hold its trees.
		return cmp.Or(cmp.Compare(b.size(), a.size()), -strings.Compare(filepath.Ext(a.path), filepath.Ext(b.path)))
	})
	return files
}

// usedNodes is a set of nodes by their places in their files, by whatever paths those files were reached.
type usedNodes struct {
	places    map[Place]bool
	realPaths map[string]string
}

func newUsedNodes() *usedNodes {
	return &usedNodes{places: map[Place]bool{}, realPaths: map[string]string{}}
}

func (u *usedNodes) resolve(place Place) Place {
	if _, known := u.realPaths[place.path]; !known {
		u.realPaths[place.path] = source.RealPath(place.path)
	}
	return Place{path: u.realPaths[place.path], offset: place.offset}
}

func (u *usedNodes) add(place Place) { u.places[u.resolve(place)] = true }

// claim returns the trees of a file that are part of no tree so far, and adds their nodes.
func (u *usedNodes) claim(file treeFile) (own []*engine.Tree) {
	for _, tree := range file.trees {
		if u.places[u.resolve(PlaceOf(tree.Spec(engine.Root).Pos))] {
			continue
		}
		own = append(own, tree)
		for spec := range tree.All() {
			u.add(PlaceOf(spec.Pos))
		}
	}
	return own
}

// treeFilesBelow returns the XML files at or below a path that are neither palettes nor XML of another sort. With
// anyBroken, that takes in each file that is not well-formed, and not only those that look like trees.
func treeFilesBelow(config project.Config, path string, anyBroken bool) ([]string, error) {
	paths, err := source.Walk(config.FS, path, source.IsTreeFile)
	return slices.DeleteFunc(paths, func(found string) bool {
		if !source.IsTreeFile(found) {
			return true
		}
		files := source.NewFiles(config.FS)
		file, err := files.Read(found)
		return err == nil && !btxml.NewLoader(files, config.XML).IsMeantForTrees(file, anyBroken || found == filepath.Clean(path))
	}), err
}

// FindWithUntested is Find, and also returns the files at or below the paths that hold trees and have no scenario. A path
// that has such a file need have no test.
func FindWithUntested(config project.Config, paths []string) (cases []Case, untested []string, err error) {
	cases, err = Find(config.FS, paths)
	problems := source.ProblemsOf(err, source.Pos{})
	hasScenario := map[string]bool{}
	for _, c := range cases {
		hasScenario[c.Tree] = true
	}
	hasTrees := map[string]bool{}
	for _, path := range paths {
		found, _ := treeFilesBelow(config, path, false) // Find has reported any error.
		hasTrees[path] = len(found) > 0
		untested = append(untested, slices.DeleteFunc(found, func(tree string) bool { return hasScenario[tree] })...)
	}
	problems = slices.DeleteFunc(problems, func(p source.Problem) bool { return errors.Is(p, errNoScenario) && hasTrees[p.Pos.File.Path] })
	slices.Sort(untested)
	return cases, slices.Compact(untested), problems.Err()
}

// ForEachTree returns the cases that play one scenario on many trees, in the order of the paths. A path is a tree or a
// folder. A file in a folder is left out if it only holds subtrees that others of the trees call. A path with no tree
// gets a case too, which fails. The error is that the scenario itself cannot be read, as source.Problems.
func ForEachTree(config project.Config, specification string, paths []string) ([]Case, error) {
	if _, err := scenario.Load(source.NewFiles(config.FS), specification); err != nil {
		return nil, err
	}
	var cases []Case
	var trees []string
	listed, named := map[string]bool{}, map[string]bool{}
	for _, path := range paths {
		path = filepath.Clean(path)
		named[path] = true
		found, problem := treesAt(config, path)
		for _, tree := range found {
			if !listed[tree] {
				listed[tree] = true
				trees = append(trees, tree)
				cases = append(cases, Case{Scenario: specification, Tree: tree, Unreadable: problem, MustCheck: true})
			}
		}
	}
	if !slices.ContainsFunc(trees, func(tree string) bool { return !named[tree] }) {
		return cases, nil
	}
	used, isPart := newUsedNodes(), map[string]bool{}
	files := loadTreeFiles(config, trees)
	hasNamesake := withNamesakes(files)
	for _, file := range files {
		isCalled := len(used.claim(file)) == 0 && file.err == nil
		isPart[file.path] = isCalled && !file.namesMain && !named[file.path] && !hasNamesake[file.path]
	}
	return slices.DeleteFunc(cases, func(c Case) bool { return isPart[c.Tree] }), nil
}

// withNamesakes returns the paths of the files whose tree has the ID of another in the same folder. Such files are
// alternatives, as a class's answers are, even if some other file happens to borrow one of them.
func withNamesakes(files []treeFile) map[string]bool {
	type name struct{ folder, id string }
	pathsByName := map[name][]string{}
	for _, file := range files {
		for _, tree := range file.trees {
			// A file may only pass on a tree of another that it includes, as a Groot2 project does.
			if tree.Spec(engine.Root).Pos.File.Path == file.path {
				key := name{folder: filepath.Dir(file.path), id: tree.ID}
				pathsByName[key] = append(pathsByName[key], file.path)
			}
		}
	}
	hasNamesake := map[string]bool{}
	for _, paths := range pathsByName {
		for _, path := range paths {
			hasNamesake[path] = hasNamesake[path] || len(paths) > 1
		}
	}
	return hasNamesake
}

// treesAt returns a path that is a file, or the trees below one that is a folder. If there are none, it returns the path
// with what is wrong.
func treesAt(config project.Config, path string) ([]string, *source.Problem) {
	if isFile(config.FS, path) {
		return []string{path}, nil
	}
	found, err := treeFilesBelow(config, path, true)
	if err == nil && len(found) == 0 {
		err = errors.New("there is no file with trees below this folder")
	}
	if err != nil {
		return []string{path}, &source.ProblemsOf(err, wholeFile(path))[0]
	}
	return found, nil
}
