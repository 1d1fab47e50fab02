// Package match finds the nodes of one version of a tree in another, so that what the user has said
// about a node outlives an edit.
package match

import (
	"sync"

	"bttui/engine"
)

// Ref names a node across edits. It points into the last tree that had the node.
type Ref struct {
	Tree *engine.Tree
	ID   engine.NodeID
}

// Matcher carries nodes from earlier versions of a tree over to one new version. It is safe for concurrent use.
type Matcher struct {
	to *engine.Tree

	mu       sync.Mutex
	toHashes []hashes                         // nil until first needed
	found    map[*engine.Tree][]engine.NodeID // the result of Trees for each earlier version
}

// NewMatcher returns the matcher for a new version of a tree.
func NewMatcher(to *engine.Tree) *Matcher {
	return &Matcher{to: to, found: map[*engine.Tree][]engine.NodeID{}}
}

// Carry returns the same node in the new tree, or ref itself if the new tree does not have it. The first call
// for each earlier tree matches all of that tree, and other calls wait for it.
func (m *Matcher) Carry(ref Ref) Ref {
	if ref.Tree == m.to {
		return ref
	}
	if id := m.partnersOf(ref.Tree)[ref.ID]; id != 0 {
		return Ref{Tree: m.to, ID: id}
	}
	return ref
}

func (m *Matcher) partnersOf(from *engine.Tree) []engine.NodeID {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.toHashes == nil {
		m.toHashes = hashNodes(m.to)
	}
	if m.found[from] == nil {
		m.found[from] = match(newSide(from, hashNodes(from)), newSide(m.to, m.toHashes))
	}
	return m.found[from]
}

// Trees returns, by uid, the node of one tree that each node of another is, or 0.
func Trees(from, to *engine.Tree) []engine.NodeID { return NewMatcher(to).partnersOf(from) }
