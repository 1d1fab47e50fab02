package btxml

import (
	"slices"
	"strings"

	"bttui/engine/source"
)

// Limits on a tree with its subtrees expanded.
const (
	MaxDepth = 1_000
	MaxNodes = 1_000_000

	tooDeep = "the tree nests deeper than the limit of 1,000 levels"
	tooBig  = "with its subtrees expanded, the tree has more nodes than the limit of 1,000,000"
)

// extent is the size of a tree with its subtrees expanded.
type extent struct{ nodes, depth int }

// measurer finds a tree's extent without expanding it, so that a refusal is quick.
type measurer struct {
	*TreeFile
	known   map[string]extent
	calling []string
	// cycles holds the calls of a tree that is already being expanded. Without those, no tree calls itself.
	cycles map[element]string
}

func (m *measurer) tree(id string, depth int) (extent, error) {
	if size, ok := m.known[id]; ok {
		return size, nil
	}
	m.calling = append(m.calling, id)
	size, err := m.node(rootOf(m.trees[id]), depth)
	m.calling = m.calling[:len(m.calling)-1]
	m.known[id] = size
	return size, err
}

func (m *measurer) node(e element, depth int) (extent, error) {
	if depth > MaxDepth {
		return extent{}, source.Problemf(e.pos(), tooDeep)
	}
	size := extent{nodes: 1, depth: 1}
	add := func(below extent, err error) error {
		size.nodes += below.nodes
		size.depth = max(size.depth, below.depth+1)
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
		if start := slices.Index(m.calling, id); start >= 0 {
			m.cycles[e] = strings.Join(m.calling[start:], " → ") + " → " + id
			return size, nil
		}
		err := add(m.tree(id, depth+1))
		return size, err
	}
	for child := range e.children() {
		if err := add(m.node(child, depth+1)); err != nil {
			return size, err
		}
	}
	return size, nil
}
