package btxml

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/prose"
	"bttui/engine/source"
)

// Limits on a tree with its subtrees expanded.
const (
	MaxDepth = 1_000
	MaxNodes = 1_000_000

	tooDeep = "the tree nests deeper than the limit of 1,000 levels"
	tooBig  = "with its subtrees expanded, the tree has more nodes than the limit of 1,000,000"
)

// callee returns the ID of the tree that an element calls. Format 3 also lets the ID stand as the tag.
func (p *TreeFile) callee(e element) (id string, calls bool) {
	if e.Tag == "SubTree" || e.Tag == "SubTreePlus" {
		return e.get("ID"), true
	}
	if !p.Dialect().Has(dialect.TreeIDCanBeTag) || len(e.Child) > 0 || e.Tag == "BehaviorTree" {
		return "", false
	}
	id, _, _ = typeOf(e)
	_, isTree := p.trees[id]
	declared := p.models[id]
	// A tree is often named after its main action, and that action is no call.
	return id, isTree && (declared == nil || declared.category == engine.SubTree) && !p.trees[id].encloses(e) && e.Tag == id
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
func (p *TreeFile) findSubtrees() {
	sought := map[string]bool{}
	for queue := p.treeIDs(); len(queue) > 0; queue = queue[1:] {
		for e := range p.trees[queue[0]].descendants {
			id, calls := p.callee(e)
			if _, defined := p.trees[id]; !calls || defined || sought[id] || id == "" {
				continue
			}
			if sought[id] = true; p.findSibling(id, e) {
				queue = append(queue, id)
			}
		}
	}
}

var treeTag = regexp.MustCompile(`<BehaviorTree\s[^>]*?\bID\s*=\s*(?:"([^"]*)"|'([^']*)')`)

// definers returns the files of a folder that seem to define a tree, without parsing them.
func (p *TreeFile) definers(folder, id string) []*source.File {
	if p.siblings[folder] == nil {
		p.siblings[folder] = map[string][]*source.File{}
		for _, path := range p.files.Trees(folder) {
			file, err := p.files.Read(path)
			if err != nil {
				continue
			}
			for _, match := range treeTag.FindAllStringSubmatch(file.Text, -1) {
				defined := unescape(match[1] + match[2])
				if known := p.siblings[folder][defined]; !slices.Contains(known, file) {
					p.siblings[folder][defined] = append(known, file)
				}
			}
		}
	}
	return p.siblings[folder][id]
}

// findSibling takes one tree, and the models that go with it, from a file beside the caller's or the
// main one.
func (p *TreeFile) findSibling(id string, caller element) bool {
	var found []element
	for _, folder := range slices.Compact([]string{filepath.Dir(caller.in.Path), filepath.Dir(p.Path)}) {
		for _, file := range p.definers(folder, id) {
			root, err := p.parseRoot(file)
			if err != nil {
				p.Damaged = append(p.Damaged, source.ProblemsOf(err, source.Pos{})...)
				p.warn(assumed, caller.pos(), "the tree %s may be in a file that cannot be read: %s", id, err)
				continue
			}
			for tree := range childrenTagged(root, "BehaviorTree") {
				if tree.get("ID") == id {
					found = append(found, tree)
					break
				}
			}
		}
	}
	if len(found) == 0 {
		return false
	}
	// Of several, the likeliest is one in a file already in use, then one in a file named after the tree.
	rank := func(tree element) int {
		name := filepath.Base(tree.in.Path)
		switch _, inUse := p.loaded[filepath.Clean(tree.in.Path)]; {
		case inUse:
			return 0
		case squash(strings.TrimSuffix(name, filepath.Ext(name))) == squash(id):
			return 1
		}
		return 2
	}
	slices.SortStableFunc(found, func(a, b element) int { return rank(a) - rank(b) })
	tree := found[0]
	p.trees[id] = tree
	if _, inUse := p.loaded[filepath.Clean(tree.in.Path)]; !inUse {
		p.loaded[filepath.Clean(tree.in.Path)] = true
		p.addModels(element{tree.Parent(), tree.in})
	}
	if len(found) == 1 {
		p.warn(assumed, caller.pos(), "the tree %s is not included; it was found in %s", id, tree.in.Path)
		return true
	}
	var others []string
	for _, other := range found[1:] {
		others = append(others, filepath.Base(other.in.Path))
	}
	p.warn(assumed, caller.pos(), "the tree %s is not included; the one in %s is a guess, as it is also in %s", id, tree.in.Path, prose.List(others, 3))
	return true
}

var separators = strings.NewReplacer("_", "", "-", "", " ", "")

func squash(name string) string { return separators.Replace(strings.ToLower(name)) }

// extent is the size of a tree with its subtrees expanded.
type extent struct{ nodes, depth int }

// measurer finds a tree's extent without expanding it, so that a refusal is quick.
type measurer struct {
	*TreeFile
	known   map[string]extent
	calling []string
}

func (m *measurer) tree(id string, call element, depth int) (extent, error) {
	if size, ok := m.known[id]; ok {
		return size, nil
	}
	if start := slices.Index(m.calling, id); start >= 0 {
		return extent{}, Recursion.Problemf(call.pos(), "the tree %s calls itself: %s → %s", id, strings.Join(m.calling[start:], " → "), id)
	}
	m.calling = append(m.calling, id)
	size, err := m.node(rootOf(m.trees[id]), depth)
	m.calling, m.known[id] = m.calling[:len(m.calling)-1], size
	return size, err
}

func (m *measurer) node(e element, depth int) (extent, error) {
	if depth > MaxDepth {
		return extent{}, source.Problemf(e.pos(), tooDeep)
	}
	size := extent{1, 1}
	add := func(below extent, err error) error {
		size = extent{size.nodes + below.nodes, max(size.depth, below.depth+1)}
		switch {
		case err != nil:
			return err
		case size.nodes > MaxNodes:
			return source.Problemf(e.pos(), tooBig)
		case depth+below.depth > MaxDepth:
			return source.Problemf(e.pos(), tooDeep)
		}
		return nil
	}
	if id, calls := m.callee(e); calls {
		if _, defined := m.trees[id]; !defined {
			return size, nil
		}
		err := add(m.tree(id, e, depth+1))
		return size, err
	}
	for child := range e.children() {
		if err := add(m.node(child, depth+1)); err != nil {
			return size, err
		}
	}
	return size, nil
}

// rootOf returns the root node of a <BehaviorTree>. One that does not have exactly one child is its
// own root, so that it can be shown as a faulty node.
func rootOf(tree element) element {
	if len(tree.Child) != 1 {
		return tree
	}
	return element{tree.ChildElements()[0], tree.in}
}
