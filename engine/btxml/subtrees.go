package btxml

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"bttui/engine/dialect"
	"bttui/engine/prose"
	"bttui/engine/source"
)

// callee returns the ID of the tree that an element calls. Format 3 also lets the ID stand as the tag.
func (f *TreeFile) callee(e element) (id string, calls bool) {
	if e.Tag == "SubTree" || e.Tag == "SubTreePlus" {
		return e.get("ID"), true
	}
	if len(e.Child) > 0 || !f.Dialect().Has(dialect.TreeIDCanBeTag) || e.Tag == "BehaviorTree" {
		return "", false
	}
	id, _, _ = typeOf(e)
	tree, isTree := f.trees[id]
	if !isTree || e.Tag != id {
		return id, false
	}
	// A tree is often named after its main action, and that action is no call.
	return id, !f.isModelled(id) && !tree.encloses(e)
}

func (e element) encloses(inner element) bool {
	for parent := inner.Parent(); parent != nil; parent = parent.Parent() {
		if parent == e.Element {
			return true
		}
	}
	return false
}

// findSubtrees looks in sibling files for each tree that is called but not defined. A robot's program
// often registers a whole folder, so real files rely on this.
func (f *TreeFile) findSubtrees() {
	sought := map[string]bool{}
	for queue := f.TreeIDs(); len(queue) > 0; queue = queue[1:] {
		for e := range f.trees[queue[0]].descendants {
			id, calls := f.callee(e)
			if _, defined := f.trees[id]; !calls || defined || sought[id] || id == "" {
				continue
			}
			sought[id] = true
			if f.findSibling(id, e) {
				queue = append(queue, id)
			}
		}
	}
}

// filesDefining returns the files of a folder that seem to define a tree, without parsing them.
func (f *TreeFile) filesDefining(folder, id string) []*source.File {
	if f.options.FolderIndex != nil {
		return f.readAll(f.options.FolderIndex(folder).definersOf(id))
	}
	if f.siblings[folder] == nil {
		f.siblings[folder] = map[string][]*source.File{}
		for _, path := range f.files.Trees(folder) {
			file, err := f.files.Read(path)
			if err != nil {
				continue
			}
			for _, defined := range idsIn(file.Text, treeTag()) {
				f.siblings[folder][defined] = append(f.siblings[folder][defined], file)
			}
		}
	}
	return f.siblings[folder][id]
}

// registeredFiles returns the nearest files that seem to define a tree in each folder that the robot registers.
func (f *TreeFile) registeredFiles(id string, caller element) []*source.File {
	var files []*source.File
	for _, index := range f.options.Registered {
		for _, path := range index.nearestDefiners(id, caller.in.Path) {
			if file, err := f.files.Read(path); err == nil && !slices.Contains(files, file) {
				files = append(files, file)
			}
		}
	}
	return files
}

// candidateFiles returns the files that seem to define a tree: those beside the caller's or the main one, or else
// the nearest in the index.
func (f *TreeFile) candidateFiles(id string, caller element) []*source.File {
	var files []*source.File
	for _, folder := range slices.Compact([]string{filepath.Dir(caller.in.Path), filepath.Dir(f.Path)}) {
		files = append(files, f.filesDefining(folder, id)...)
	}
	if len(files) > 0 {
		return files
	}
	return f.readAll(f.options.Index.nearestDefiners(id, caller.in.Path))
}

// readAll returns those of some files that can be read.
func (f *TreeFile) readAll(paths []string) (files []*source.File) {
	for _, path := range paths {
		if file, err := f.files.Read(path); err == nil {
			files = append(files, file)
		}
	}
	return files
}

// siblingTrees returns the trees of an ID in some files that are not included, the likeliest first.
func (f *TreeFile) siblingTrees(files []*source.File, id string, caller element) []element {
	var found []element
	for _, file := range files {
		root, err := f.parseRoot(file)
		if err != nil {
			f.Damaged = append(f.Damaged, source.ProblemsOf(err, source.Pos{})...)
			f.warn(assumed, caller.pos(), "the tree %s may be in a file that cannot be read: %s", id, err)
			continue
		}
		for tree := range childrenTagged(root, "BehaviorTree") {
			if tree.get("ID") == id {
				found = append(found, tree)
				break
			}
		}
	}
	// The likeliest is one in a file already in use, then one in a file named after the tree.
	rank := func(tree element) int {
		name := filepath.Base(tree.in.Path)
		switch {
		case f.uses(tree.in):
			return 0
		case looseName(strings.TrimSuffix(name, filepath.Ext(name))) == looseName(id):
			return 1
		}
		return 2
	}
	slices.SortStableFunc(found, func(a, b element) int { return cmp.Compare(rank(a), rank(b)) })
	return found
}

// uses reports whether anything has been taken from a document.
func (f *TreeFile) uses(d *document) bool {
	_, inUse := f.loaded[filepath.Clean(d.Path)]
	return inUse
}

// findSibling takes one tree, and the models that go with it, from a registered file or else a sibling. It reports
// whether there was one.
func (f *TreeFile) findSibling(id string, caller element) bool {
	found := f.siblingTrees(f.registeredFiles(id, caller), id, caller)
	isRegistered := len(found) > 0
	if !isRegistered {
		found = f.siblingTrees(f.candidateFiles(id, caller), id, caller)
	}
	if len(found) == 0 {
		return false
	}
	tree := found[0]
	f.trees[id] = tree
	if !f.uses(tree.in) {
		f.loaded[filepath.Clean(tree.in.Path)] = true
		root := element{Element: tree.Parent(), in: tree.in}
		f.checkEncoding(root)
		f.addModels(root)
	}
	if !isRegistered {
		f.Borrowed = append(f.Borrowed, tree.in.Path)
	}
	if len(found) == 1 {
		if !isRegistered {
			f.warn(assumed, caller.pos(), "the tree %s is not included; it was found in %s", id, tree.in.Path)
		}
		return true
	}
	var others []string
	for _, other := range found[1:] {
		others = append(others, filepath.Base(other.in.Path))
	}
	f.warn(assumed, caller.pos(), "the tree %s is not included; the one in %s is a guess, as it is also in %s", id, tree.in.Path, prose.List(others, 3))
	return true
}

var separators = strings.NewReplacer("_", "", "-", "", " ", "")

// looseName drops the case and the separators in which the names of a file and its tree often differ.
func looseName(name string) string { return separators.Replace(strings.ToLower(name)) }

// rootOf returns the root node of a <BehaviorTree>. One that does not have exactly one child is its
// own root, so that it can be shown as a faulty node.
func rootOf(tree element) element {
	if len(tree.Child) != 1 {
		return tree
	}
	return element{Element: tree.ChildElements()[0], in: tree.in}
}
