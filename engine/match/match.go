// Package match finds the nodes of one version of a tree in another, so that what the user has said
// about a node outlives an edit.
package match

import (
	"hash/maphash"

	"bttui/engine"
)

// Ref names a node across edits. It points into the last tree that had the node.
type Ref struct {
	Tree *engine.Tree
	ID   engine.NodeID
}

// Matcher carries nodes from earlier versions of a tree over to one new version.
type Matcher struct {
	to    *side
	found map[*engine.Tree][]engine.NodeID
}

// NewMatcher returns the matcher for a new version of a tree.
func NewMatcher(to *engine.Tree) *Matcher {
	return &Matcher{to: &side{Tree: to}, found: map[*engine.Tree][]engine.NodeID{}}
}

// Trees returns, by uid, the node of one tree that each node of another is, or 0.
func Trees(from, to *engine.Tree) []engine.NodeID { return match(&side{Tree: from}, &side{Tree: to}) }

// Carry returns the same node in the new tree, or ref itself if the new tree does not have it.
func (m *Matcher) Carry(ref Ref) Ref {
	if ref.Tree == m.to.Tree {
		return ref
	}
	if m.found[ref.Tree] == nil {
		m.found[ref.Tree] = match(&side{Tree: ref.Tree}, m.to)
	}
	if id := m.found[ref.Tree][ref.ID]; id != 0 {
		return Ref{m.to.Tree, id}
	}
	return ref
}

// likeness is how much two nodes must share to be taken for one. Each level includes those below.
type likeness uint8

const (
	sameSubtree likeness = iota
	sameAttributes
	sameName
	sameType
)

// side is one of the two trees, with each node's hash at each likeness.
type side struct {
	*engine.Tree
	hashes  [][sameType + 1]uint64
	partner []engine.NodeID
}

var seed = maphash.MakeSeed()

func mix[T comparable](hash uint64, with T) uint64 {
	return maphash.Comparable(seed, struct {
		hash uint64
		with T
	}{hash, with})
}

func (s *side) prepare() {
	s.partner = make([]engine.NodeID, s.Len()+1)
	if s.hashes != nil {
		return
	}
	s.hashes = make([][sameType + 1]uint64, s.Len()+1)
	for id := engine.NodeID(s.Len()); id >= engine.Root; id-- {
		spec, hashes := s.Spec(id), &s.hashes[id]
		hashes[sameType] = mix(0, spec.Type)
		hashes[sameName] = mix(hashes[sameType], spec.Name)
		hashes[sameAttributes] = hashes[sameName] + AttributeHash(spec)
		hashes[sameSubtree] = hashes[sameAttributes]
		for child := range s.Children(id) {
			hashes[sameSubtree] = mix(hashes[sameSubtree], s.hashes[child.ID][sameSubtree])
		}
	}
}

// AttributeHash does not depend on the attributes' order.
func AttributeHash(spec *engine.Spec) (hash uint64) {
	for _, binding := range spec.Ports {
		if binding.Given {
			hash += mix(0, [2]string{binding.Port.Name, binding.Text})
		}
	}
	if spec.ScriptAttributes != nil {
		for condition, code := range spec.ScriptAttributes {
			if code != nil {
				hash += mix(uint64(condition), code.Text)
			}
		}
	}
	return hash
}

type matching struct{ old, new *side }

// match returns, for each uid of the old tree, that of the same node in the new one, or 0. It pairs
// what is unique in both trees, then the parents and the children of pairs, then what has moved.
func match(from, to *side) []engine.NodeID {
	from.prepare()
	to.prepare()
	m := matching{from, to}
	for level := sameSubtree; level <= sameName; level++ {
		m.pairUnique(level)
	}
	m.pairParents()
	m.pair(engine.Root, engine.Root, sameType)
	m.pairChildren()
	for level := sameSubtree; level <= sameAttributes; level++ {
		m.pairInOrder(from.free(), to.free(), level, false)
	}
	m.pairChildren()
	return from.partner
}

func (s *side) free() []engine.NodeID {
	var ids []engine.NodeID
	for spec := range s.All() {
		if s.partner[spec.ID] == 0 {
			ids = append(ids, spec.ID)
		}
	}
	return ids
}

// pair joins two free nodes that are alike, and at sameSubtree all that is below them.
func (m matching) pair(a, b engine.NodeID, level likeness) {
	if m.old.hashes[a][level] != m.new.hashes[b][level] {
		return
	}
	size := engine.NodeID(0)
	if level == sameSubtree {
		size = m.old.Spec(a).Last - a
	}
	for i := range size + 1 {
		if m.old.partner[a+i] == 0 && m.new.partner[b+i] == 0 {
			m.old.partner[a+i], m.new.partner[b+i] = b+i, a+i
		}
	}
}

func (m matching) pairUnique(level likeness) {
	const several = -1
	only := func(s *side) map[uint64]engine.NodeID {
		byHash := make(map[uint64]engine.NodeID, s.Len()/4)
		for spec := range s.All() {
			if hash := s.hashes[spec.ID][level]; byHash[hash] == 0 {
				byHash[hash] = spec.ID
			} else {
				byHash[hash] = several
			}
		}
		return byHash
	}
	if len(m.old.free()) == 0 {
		return
	}
	inOld, inNew := only(m.old), only(m.new)
	for spec := range m.old.All() {
		if hash := m.old.hashes[spec.ID][level]; m.old.partner[spec.ID] == 0 && inOld[hash] > 0 && inNew[hash] > 0 {
			m.pair(spec.ID, inNew[hash], level)
		}
	}
}

func (m matching) pairParents() {
	for a := engine.NodeID(m.old.Len()); a > engine.Root; a-- {
		if b := m.old.partner[a]; b > engine.Root {
			m.pair(m.old.Spec(a).Parent, m.new.Spec(b).Parent, sameName)
		}
	}
}

func (m matching) pairChildren() {
	children := func(s *side, parent engine.NodeID) (ids []engine.NodeID, anyFree bool) {
		for child := range s.Children(parent) {
			anyFree = anyFree || s.partner[child.ID] == 0
		}
		for child := range s.Children(parent) {
			if anyFree {
				ids = append(ids, child.ID)
			}
		}
		return ids, anyFree
	}
	for parent := range m.old.All() {
		if m.old.partner[parent.ID] == 0 {
			continue
		}
		if olds, anyFree := children(m.old, parent.ID); anyFree {
			news, _ := children(m.new, m.old.partner[parent.ID])
			for level := sameSubtree; level <= sameType; level++ {
				m.pairInOrder(olds, news, level, true)
				m.pairInOrder(olds, news, level, false)
			}
		}
	}
}

// pairInOrder pairs the free nodes of two lists, first with first. With byNeighbour, two nodes must
// also follow the same pair, which tells twins apart when a third has been put before them.
func (m matching) pairInOrder(olds, news []engine.NodeID, level likeness, byNeighbour bool) {
	type key struct {
		hash  uint64
		after engine.NodeID // in the new tree
	}
	waiting := map[key][]engine.NodeID{}
	after := engine.NodeID(0)
	for _, b := range news {
		if m.new.partner[b] == 0 {
			k := key{m.new.hashes[b][level], after}
			waiting[k] = append(waiting[k], b)
		} else if byNeighbour {
			after = b
		}
	}
	after = 0
	for _, a := range olds {
		k := key{m.old.hashes[a][level], after}
		switch queue := waiting[k]; {
		case m.old.partner[a] != 0 && byNeighbour:
			after = m.old.partner[a]
		case m.old.partner[a] == 0 && len(queue) > 0:
			m.pair(a, queue[0], level)
			waiting[k] = queue[1:]
		}
	}
}
