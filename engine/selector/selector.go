// Package selector finds the nodes that a command names, and names a node so that a command will find it.
package selector

import (
	"maps"
	"path/filepath"
	"strconv"
	"strings"

	"bttui/engine"
)

// Finder resolves selectors in one tree. It is not safe for concurrent use.
type Finder struct {
	tree *engine.Tree
	// byWord holds the nodes of each name and each type. It is filled when it is first needed.
	byWord map[string][]engine.NodeID
	// byPort and plainPaths keep what portIndex and plainPath have worked out.
	byPort     map[string]map[portValue][]engine.NodeID
	plainPaths map[engine.NodeID]string
}

// NewFinder returns the finder for a tree.
func NewFinder(tree *engine.Tree) *Finder {
	return &Finder{tree: tree, byPort: map[string]map[portValue][]engine.NodeID{}, plainPaths: map[engine.NodeID]string{}}
}

// Tree returns the tree that it looks in.
func (f *Finder) Tree() *engine.Tree { return f.tree }

func (f *Finder) index() map[string][]engine.NodeID {
	if f.byWord != nil {
		return f.byWord
	}
	f.byWord = map[string][]engine.NodeID{}
	for spec := range f.tree.All() {
		f.byWord[spec.Type] = append(f.byWord[spec.Type], spec.ID)
		if spec.Name != "" && spec.Name != spec.Type {
			f.byWord[spec.Name] = append(f.byWord[spec.Name], spec.ID)
		}
	}
	return f.byWord
}

// Words yields every name and type in the tree, in no order.
func (f *Finder) Words(yield func(string) bool) { maps.Keys(f.index())(yield) }

// IsGeneral reports whether a selector names nodes by what they are, as against where they stand. After an
// edit, such a selector also means the new nodes that fit it.
func (f *Finder) IsGeneral(selector string) bool {
	_, general := f.find(selector)
	return general
}

// Find returns the nodes that a selector matches, in order. The caller must not change the list.
func (f *Finder) Find(selector string) []engine.NodeID {
	ids, _ := f.find(selector)
	return ids
}

func (f *Finder) find(selector string) (ids []engine.NodeID, general bool) {
	if selector == "" {
		return nil, false
	}
	if id, isUID := f.uid(selector); isUID {
		return []engine.NodeID{id}, false
	}
	if selector == "root" {
		return []engine.NodeID{engine.Root}, false
	}
	if ids := f.index()[selector]; ids != nil {
		return ids, true
	}
	if id, found := f.byLabelAndUID(selector); found {
		return []engine.NodeID{id}, false
	}
	if ids, isPosition := f.byPosition(selector); isPosition {
		return ids, false
	}
	steps := splitPath(selector)
	_, ordinal := cutOrdinal(selector)
	return f.byPath(steps), len(steps) == 1 && ordinal == 0 && strings.HasSuffix(selector, "]")
}

func (f *Finder) uid(text string) (engine.NodeID, bool) {
	uid, err := strconv.Atoi(text)
	return engine.NodeID(uid), err == nil && uid >= 1 && uid <= f.tree.Len()
}

// byLabelAndUID reads a selector such as Grasp#12.
func (f *Finder) byLabelAndUID(selector string) (engine.NodeID, bool) {
	hash := strings.LastIndexByte(selector, '#')
	if hash < 0 {
		return 0, false
	}
	id, isUID := f.uid(selector[hash+1:])
	if !isUID {
		return 0, false
	}
	spec := f.tree.Spec(id)
	return id, selector[:hash] == spec.Type || selector[:hash] == spec.Label()
}

// byPosition reads a selector such as pick.xml:12.
func (f *Finder) byPosition(selector string) (ids []engine.NodeID, isPosition bool) {
	colon := strings.LastIndexByte(selector, ':')
	if colon <= 0 || selector[colon-1] == ':' {
		return nil, false
	}
	line, err := strconv.Atoi(selector[colon+1:])
	if err != nil {
		return nil, false
	}
	const separator = string(filepath.Separator)
	suffix := separator + filepath.Clean(selector[:colon])
	return f.filter(func(spec *engine.Spec) bool {
		return spec.Pos.Line() == line && strings.HasSuffix(separator+spec.Pos.File.Path, suffix)
	}), true
}

func (f *Finder) filter(keep func(*engine.Spec) bool) (ids []engine.NodeID) {
	for spec := range f.tree.All() {
		if keep(spec) {
			ids = append(ids, spec.ID)
		}
	}
	return ids
}
