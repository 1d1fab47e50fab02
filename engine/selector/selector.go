// Package selector finds the nodes that a command names, and names a node so that a command will find it.
package selector

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"bttui/engine"
	"bttui/engine/scenario"
)

// Finder resolves selectors in one tree. It is not safe for concurrent use.
type Finder struct {
	tree *engine.Tree
	// byWord holds the nodes of each name and each type. It is filled when it is first needed.
	byWord map[string][]engine.NodeID
}

// NewFinder returns the finder for a tree.
func NewFinder(tree *engine.Tree) *Finder { return &Finder{tree: tree} }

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

// Find returns the nodes that a selector matches, in order.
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
	if word, test, bracketed := strings.Cut(selector, "["); bracketed && strings.HasSuffix(test, "]") {
		return f.byPort(word, strings.TrimSuffix(test, "]")), true
	}
	if ids, isPosition := f.byPosition(selector); isPosition {
		return ids, false
	}
	steps := strings.Split(strings.TrimPrefix(selector, "/"), "/")
	return f.filter(func(spec *engine.Spec) bool { return f.isOnPath(spec, steps) }), false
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

// byPort reads the two parts of a selector such as Move[goal=dock].
func (f *Finder) byPort(word, test string) (ids []engine.NodeID) {
	port, text, _ := strings.Cut(test, "=")
	text = strings.Trim(text, `"'`)
	for _, id := range f.index()[word] {
		spec := f.tree.Spec(id)
		binding := spec.Binding(port)
		if binding != nil && binding.Text == text || port == "name" && spec.Name == text {
			ids = append(ids, id)
		}
	}
	return ids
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

// isOnPath matches a path whose last step is the node and whose other steps are ancestors, in order. The
// library's own paths, which name only subtrees, are such paths.
func (f *Finder) isOnPath(spec *engine.Spec, steps []string) bool {
	last := len(steps) - 1
	if !isStep(spec, steps[last]) {
		return false
	}
	for last > 0 && spec.Parent != 0 {
		spec = f.tree.Spec(spec.Parent)
		if isStep(spec, steps[last-1]) {
			last--
		}
	}
	return last == 0
}

func isStep(spec *engine.Spec, step string) bool {
	switch {
	case step == spec.Type, step == spec.Name && step != "", step == "root" && spec.ID == engine.Root:
		return true
	}
	word, uid, numbered := strings.Cut(step, "::")
	return numbered && word == spec.Type && uid == strconv.Itoa(int(spec.ID))
}

func (f *Finder) filter(keep func(*engine.Spec) bool) (ids []engine.NodeID) {
	for spec := range f.tree.All() {
		if keep(spec) {
			ids = append(ids, spec.ID)
		}
	}
	return ids
}

// mostNamesakes bounds how many nodes of one label are compared in search of a selector that tells them apart.
const mostNamesakes = 50

// reservedWords would be read as part of a command, and not as a node.
var reservedWords = []string{scenario.Wildcard, "that", "while"}

// Name returns the most readable selector that matches only this node.
func (f *Finder) Name(id engine.NodeID) string {
	if id == engine.Root {
		return "root"
	}
	spec := f.tree.Spec(id)
	if len(f.index()[spec.Label()]) <= mostNamesakes {
		for _, candidate := range candidateNames(spec) {
			ids, general := f.find(candidate)
			if general && len(ids) == 1 && ids[0] == id && !slices.Contains(reservedWords, candidate) {
				return candidate
			}
		}
	}
	return spec.Label() + "#" + strconv.Itoa(int(id))
}

func candidateNames(spec *engine.Spec) []string {
	const longestValue = 30
	names := []string{spec.Label(), spec.Type}
	for _, binding := range spec.Ports {
		if binding.Given && !strings.ContainsAny(binding.Text, "]\"'\n") && len(binding.Text) <= longestValue {
			names = append(names, fmt.Sprintf("%s[%s=%s]", spec.Type, binding.Port.Name, binding.Text))
		}
	}
	return names
}

// NameForMock is Name for a mock, which can use a label that a leaf shares with a node above it.
func (f *Finder) NameForMock(id engine.NodeID) string {
	label := f.tree.Spec(id).Label()
	if len(f.index()[label]) <= mostNamesakes {
		ids, err := f.Resolve(scenario.Line{Command: scenario.Mock{}, Node: scenario.Word{Text: label}})
		if err == nil && len(ids) == 1 && ids[0] == id {
			return label
		}
	}
	return f.Name(id)
}
