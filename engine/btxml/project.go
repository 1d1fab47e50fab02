// Package btxml turns BehaviorTree.CPP's XML into an engine.Tree.
//
// Open reads a file with everything it needs into a TreeFile: includes, node models, and subtrees
// that lie in sibling files. Build expands one of its trees. Both report every problem they find,
// with its position. Much that the library would refuse still loads, with a warning or as a marked
// node, because a debugger is wanted most when a file is wrong.
package btxml

import (
	"cmp"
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
	Format   dialect.Format // 0 lets the file decide
	Models   []string       // palette files
	Prefixes []string       // AMENT_PREFIX_PATH, for includes with ros_pkg
}

// Loader opens the files of one folder or a few, and reads and indexes each only once. It is not safe for
// concurrent use.
type Loader struct {
	files    *source.Files
	options  Options
	siblings map[string]map[string][]*source.File // by folder and tree ID
	parsed   map[*source.File]element
}

// NewLoader returns one that has opened nothing.
func NewLoader(files *source.Files, options Options) *Loader {
	return &Loader{files, options, map[string]map[string][]*source.File{}, map[*source.File]element{}}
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

	own *document
	*Loader
	loaded   map[string]bool // by path; false while its includes are being read
	trees    map[string]element
	order    []string // the IDs of the trees that can be chosen
	models   map[string]*model
	declared dialect.Format

	problems source.Problems
}

// Open reads a file. Its error is source.Problems.
func Open(files *source.Files, path string, options Options) (*TreeFile, error) {
	return NewLoader(files, options).Open(path)
}

// Open reads a file. Its error is source.Problems.
func (s *Loader) Open(path string) (*TreeFile, error) {
	p := &TreeFile{
		Path: path, Loader: s,
		loaded: map[string]bool{}, trees: map[string]element{}, models: map[string]*model{},
	}
	for _, palette := range s.options.Models {
		if root, ok := p.readRoot(palette); ok {
			p.addModels(root)
		}
	}
	root, ok := p.readRoot(path)
	if !ok {
		return nil, p.problems
	}
	p.own = root.in
	own := p.load(root)
	if p.order = own; len(own) == 0 { // a project, or a file that only includes others
		p.order = p.treeIDs()
	}
	if len(p.order) == 0 && len(p.problems) == 0 {
		p.fail(Structure, root.pos(), "there is no <BehaviorTree> in this file")
	}
	p.chooseMain(root)
	p.chooseFormat(root)
	p.findSubtrees()
	return p, p.problems.Err()
}

func (p *TreeFile) fail(rule source.Rule, pos source.Pos, format string, args ...any) {
	p.problems = append(p.problems, rule.Problemf(pos, format, args...))
}

func (p *TreeFile) warn(rule source.Rule, pos source.Pos, format string, args ...any) {
	if len(p.Warnings) < maxProblems/2 {
		p.Warnings = append(p.Warnings, rule.Problemf(pos, format, args...))
	}
}

func (p *TreeFile) readRoot(path string) (element, bool) {
	file, err := p.files.Read(path)
	var root element
	if err == nil {
		root, err = p.parseRoot(file)
	}
	p.problems = append(p.problems, source.ProblemsOf(err, source.Pos{})...)
	return root, err == nil
}

// parseRoot returns the element whose children are the trees. For trees with no <root> around them,
// that is the document itself.
func (s *Loader) parseRoot(file *source.File) (element, error) {
	if root, known := s.parsed[file]; known {
		return root, nil
	}
	d, err := parse(file)
	if err != nil {
		return element{}, err
	}
	root := element{d.top.Root(), d}
	if root.Tag == "BehaviorTree" || root.Tag == "TreeNodesModel" {
		root.Element = &d.top.Element
	}
	s.parsed[file] = root
	return root, nil
}

// load takes in a file's includes, models and trees, in that order, and returns the trees' IDs.
func (p *TreeFile) load(root element) (ids []string) {
	key := filepath.Clean(root.in.Path)
	p.loaded[key] = false
	switch format := root.get("BTCPP_format"); format {
	case "":
	case "3", "4":
		p.declared = cmp.Or(p.declared, dialect.Format(format[0]-'0'))
	default:
		p.warn(Ignored, root.attribute("BTCPP_format").valuePos, "BTCPP_format should be 3 or 4, not %q", format)
	}
	for _, holder := range append([]element{root}, slices.Collect(childrenTagged(root, "Project"))...) {
		for include := range childrenTagged(holder, "include") {
			p.include(include)
		}
		p.addModels(holder)
	}
	p.loaded[key] = true
	for tree := range childrenTagged(root, "BehaviorTree") {
		id := cmp.Or(tree.get("ID"), "BehaviorTree_"+strconv.Itoa(len(p.trees)))
		earlier, repeated := p.trees[id]
		if repeated {
			p.warn(DuplicateTree, tree.pos(), "the tree %s is also defined at %s; as in the library, the later one counts", id, earlier.pos())
		}
		if !repeated || earlier.in != root.in {
			ids = append(ids, id)
		}
		p.trees[id] = tree
	}
	return ids
}

func childrenTagged(parent element, tag string) func(func(element) bool) {
	return func(yield func(element) bool) {
		for child := range parent.children() {
			if child.Tag == tag && !yield(child) {
				return
			}
		}
	}
}

// maxIncludes bounds a cycle that only symbolic links could hide.
const maxIncludes = 10_000

func (p *TreeFile) include(include element) {
	given := include.get("path")
	if given == "" {
		p.fail(Structure, include.pos(), "<include> needs a path")
		return
	}
	candidates := []string{source.Beside(include.in.File, given)}
	rosPackage := include.get("ros_pkg")
	if rosPackage != "" && !filepath.IsAbs(given) {
		candidates = nil
		for _, prefix := range p.options.Prefixes {
			candidates = append(candidates, filepath.Join(prefix, "share", rosPackage, given))
		}
	}
	for _, path := range candidates {
		finished, seen := p.loaded[path]
		_, err := p.files.Read(path)
		switch {
		case source.IsMissing(err):
			continue
		case seen && !finished:
			p.fail(Recursion, include.pos(), "include cycle: %s is already being included", path)
		case len(p.loaded) >= maxIncludes:
			p.fail(Structure, include.pos(), "more files are included than the limit of 10,000")
		case !seen:
			if root, ok := p.readRoot(path); ok {
				p.load(root)
			}
		}
		return
	}
	if rosPackage != "" {
		p.warn(MissingInclude, include.pos(), "cannot include %s: no package %s on AMENT_PREFIX_PATH has it; is the workspace sourced?", given, rosPackage)
	} else {
		p.warn(MissingInclude, include.pos(), "cannot include %s: no such file", given)
	}
}

func (p *TreeFile) treeIDs() []string {
	ids := make([]string, 0, len(p.trees))
	for id := range p.trees {
		ids = append(ids, id)
	}
	slices.Sort(ids)
	return ids
}

func (p *TreeFile) chooseMain(root element) {
	named := root.get("main_tree_to_execute")
	if _, ok := p.trees[named]; ok || named != "" && p.findSibling(named, root) {
		p.Main = named
		return
	}
	if len(p.order) == 1 {
		p.Main = p.order[0]
	}
	if named != "" {
		p.warn(MissingSubtree, root.attribute("main_tree_to_execute").valuePos, "there is no tree %q to execute%s", named, spelling.Suggest(named, slices.Values(p.order)))
	}
}

// Candidates returns the trees that the user can choose from: those that nothing calls, then the rest.
func (p *TreeFile) Candidates() (uncalled, called []string) {
	isCalled := map[string]bool{}
	for id, tree := range p.trees {
		for e := range tree.descendants {
			if callee, ok := p.callee(e); ok && callee != id {
				isCalled[callee] = true
			}
		}
	}
	for _, id := range p.order {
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
	Uncalled   int // how many of the first candidates nothing calls
}

func (e *NoMainError) Error() string {
	return e.Path + ": no main tree is named; choose one with --tree: " + strings.Join(e.Candidates, ", ")
}
