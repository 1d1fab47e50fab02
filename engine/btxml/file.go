// Package btxml turns BehaviorTree.CPP's XML into an engine.Tree.
//
// Open reads a file with everything it needs into a TreeFile: includes, node models, and subtrees
// that lie in sibling files. Build expands one of its trees. Both report every problem they find,
// with its position. Much that the library would refuse still loads, with a warning or as a marked
// node, because a debugger is wanted most when a file is wrong.
package btxml

import (
	"cmp"
	"iter"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"bttui/engine/dialect"
	"bttui/engine/source"
	"bttui/engine/spelling"
)

// Options say how to read a file.
type Options struct {
	Format   dialect.Format // 0 lets the file decide.
	Models   []string       // palette files
	Prefixes []string       // AMENT_PREFIX_PATH, for includes with ros_pkg
	// ModelsComplete makes a fault of each node that is neither built in nor modelled.
	ModelsComplete bool
	// Registered are the folders whose trees the robot registers together, so that no file need include them.
	Registered []*Index
	// Index, if set, is where a tree that is neither included nor beside its caller is looked for.
	Index *Index
	// FolderIndex, if set, returns the index of the files directly in a folder. A load then reads only those that it
	// names, and so would not notice a change in the others.
	FolderIndex func(folder string) *Index
}

// Loader opens the tree files of one folder or a few, and parses and indexes each only once. It is not safe for
// concurrent use.
type Loader struct {
	files    *source.Files
	options  Options
	siblings map[string]map[string][]*source.File // by folder and tree ID
	parsed   map[*source.File]element
}

// NewLoader returns one that has opened nothing.
func NewLoader(files *source.Files, options Options) *Loader {
	return &Loader{
		files:    files,
		options:  options,
		siblings: map[string]map[string][]*source.File{},
		parsed:   map[*source.File]element{},
	}
}

// TreeFile is a file and all that it draws on. It never changes once opened.
type TreeFile struct {
	Path   string
	Format dialect.Format
	// FormatGuessed is set if neither the user nor the file named the format.
	FormatGuessed bool
	// Main is the tree that the file names, or its only one. It is empty if the user has to choose.
	Main     string
	Warnings source.Problems
	// Damaged lists sibling files that seem to hold a needed subtree but cannot be parsed.
	Damaged source.Problems
	// Borrowed lists the files that a tree was taken from, although nothing includes or registers them.
	Borrowed []string
	// HasUndecodedText is set if a tag in one of the files holds bytes that are not UTF-8.
	HasUndecodedText bool

	own *document
	*Loader
	loaded   map[string]bool          // This has each path that is in use, and is false while its includes are being read.
	contents map[string]*fileContents // by path
	trees    map[string]element
	order    []string // These are the IDs of the trees that can be chosen.
	models   map[string]*model
	declared dialect.Format

	problems source.Problems
	warned   map[source.Rule]int
}

// Open reads a file. Its error is source.Problems.
func Open(files *source.Files, path string, options Options) (*TreeFile, error) {
	return NewLoader(files, options).Open(path)
}

// Open reads a file. Its error is source.Problems.
func (l *Loader) Open(path string) (*TreeFile, error) {
	f := &TreeFile{
		Path:     path,
		Loader:   l,
		loaded:   map[string]bool{},
		contents: map[string]*fileContents{},
		warned:   map[source.Rule]int{},
		trees:    map[string]element{},
		models:   map[string]*model{},
	}
	for _, palette := range l.options.Models {
		if root, ok := f.readRoot(palette); ok {
			f.checkSpelling(root)
			f.addModels(root)
			for groot := range childrenTagged(root, "Project") {
				f.addModels(groot)
			}
		}
	}
	root, ok := f.readRoot(path)
	if !ok {
		return nil, f.problems
	}
	f.own = root.in
	f.order = f.load(root)
	f.settleDefinitions(root)
	if len(f.order) == 0 { // It is a Groot2 project, or a file that only includes others.
		f.order = f.TreeIDs()
	}
	if len(f.order) == 0 && len(f.problems) == 0 {
		f.problems = append(f.problems, f.Warnings...) // One of them is likely to be the cause.
		f.fail(Structure, root.pos(), "there is no <BehaviorTree> in this file")
	}
	f.chooseMain(root)
	f.chooseFormat(root)
	f.findSubtrees()
	return f, f.problems.Err()
}

func (f *TreeFile) fail(rule source.Rule, pos source.Pos, format string, args ...any) {
	f.problems = append(f.problems, rule.Problemf(pos, format, args...))
}

func (f *TreeFile) warn(rule source.Rule, pos source.Pos, format string, args ...any) {
	f.warned[rule]++
	if f.warned[rule] <= source.MostOfRule/2 {
		f.Warnings = append(f.Warnings, rule.Problemf(pos, format, args...))
	}
}

func (f *TreeFile) readRoot(path string) (element, bool) {
	file, err := f.files.Read(path)
	var root element
	if err == nil {
		root, err = f.parseRoot(file)
	}
	f.problems = append(f.problems, source.ProblemsOf(err, source.Pos{})...)
	return root, err == nil
}

// parseRoot returns the element whose children are the trees. For trees with no <root> around them,
// that is the document itself.
func (l *Loader) parseRoot(file *source.File) (element, error) {
	if root, known := l.parsed[file]; known {
		return root, nil
	}
	d, err := parse(file)
	if err != nil {
		return element{}, err
	}
	root := element{Element: d.top.Root(), in: d}
	if root.Tag == "BehaviorTree" || root.Tag == "TreeNodesModel" {
		root.Element = &d.top.Element
	}
	d.isFromMoveItPro = isFromMoveItPro(root)
	l.parsed[file] = root
	return root, nil
}

// load takes in a file's includes, models and trees, in that order, and returns the trees' IDs.
func (f *TreeFile) load(root element) (ids []string) {
	key := filepath.Clean(root.in.Path)
	f.loaded[key] = false
	contents := &fileContents{}
	f.contents[key] = contents
	f.checkEncoding(root)
	f.checkSpelling(root)
	switch format := root.get("BTCPP_format"); format {
	case "":
	case "3":
		f.declared = cmp.Or(f.declared, dialect.Format3)
	case "4":
		f.declared = cmp.Or(f.declared, dialect.Format4)
	default:
		f.warn(Ignored, root.attribute("BTCPP_format").valuePos, "BTCPP_format should be 3 or 4, not %q", format)
	}
	for _, holder := range append([]element{root}, slices.Collect(childrenTagged(root, "Project"))...) {
		for include := range childrenTagged(holder, "include") {
			f.include(include, contents)
		}
		f.addModels(holder)
	}
	f.loaded[key] = true
	for tree := range childrenTagged(root, "BehaviorTree") {
		id := cmp.Or(tree.get("ID"), "BehaviorTree_"+strconv.Itoa(len(f.trees)))
		earlier, repeated := f.trees[id]
		if !repeated || earlier.in != root.in {
			ids = append(ids, id)
		}
		f.trees[id] = tree
		contents.trees = append(contents.trees, definition{id: id, tree: tree})
	}
	return ids
}

func childrenTagged(parent element, tag string) iter.Seq[element] {
	return func(yield func(element) bool) {
		for child := range parent.children() {
			if child.Tag == tag && !yield(child) {
				return
			}
		}
	}
}

// TreeIDs returns those of all its trees, with the included ones, sorted.
func (f *TreeFile) TreeIDs() []string {
	return slices.Sorted(maps.Keys(f.trees))
}

func (f *TreeFile) chooseMain(root element) {
	named := root.get("main_tree_to_execute")
	_, found := f.trees[named]
	if !found && named != "" {
		found = f.findSibling(named, root)
	}
	if found {
		f.Main = named
		return
	}
	if len(f.order) == 1 {
		f.Main = f.order[0]
	}
	if named != "" {
		f.warn(MissingSubtree, root.attribute("main_tree_to_execute").valuePos, "there is no tree %q to execute%s", named, spelling.Suggest(named, slices.Values(f.order)))
	}
}

// Candidates returns the trees that the user can choose from: those that nothing calls, then the rest.
func (f *TreeFile) Candidates() (uncalled, called []string) {
	isCalled := map[string]bool{}
	for id, tree := range f.trees {
		for e := range tree.descendants {
			if callee, ok := f.callee(e); ok && callee != id {
				isCalled[callee] = true
			}
		}
	}
	for _, id := range f.order {
		if isCalled[id] {
			called = append(called, id)
		} else {
			uncalled = append(uncalled, id)
		}
	}
	return uncalled, called
}

// NoMainError is a file with several trees, none of which is named as the one to run.
type NoMainError struct {
	Path       string
	Candidates []string
	Uncalled   int // Nothing calls this many of the first candidates.
}

func (e *NoMainError) Error() string {
	return e.Path + ": no main tree is named; choose one with --tree: " + strings.Join(e.Candidates, ", ")
}
