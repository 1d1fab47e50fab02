package match

import "bttui/engine"

// side is one of the two trees. Both slices are by uid.
type side struct {
	tree    *engine.Tree
	hashes  []hashes
	partner []engine.NodeID // in the other tree, or 0 while the node is free
}

func newSide(tree *engine.Tree, hashes []hashes) *side {
	return &side{tree: tree, hashes: hashes, partner: make([]engine.NodeID, tree.Len()+1)}
}

func (s *side) isFree(id engine.NodeID) bool { return s.partner[id] == 0 }

func (s *side) freeNodes() []engine.NodeID {
	var ids []engine.NodeID
	for spec := range s.tree.All() {
		if s.isFree(spec.ID) {
			ids = append(ids, spec.ID)
		}
	}
	return ids
}

func (s *side) hasFreeChild(parent engine.NodeID) bool {
	for child := range s.tree.Children(parent) {
		if s.isFree(child.ID) {
			return true
		}
	}
	return false
}

func (s *side) children(parent engine.NodeID) []engine.NodeID {
	var ids []engine.NodeID
	for child := range s.tree.Children(parent) {
		ids = append(ids, child.ID)
	}
	return ids
}

// uniqueNodes gives the node with each hash, or 0 if several have it.
func (s *side) uniqueNodes(level likeness) map[uint64]engine.NodeID {
	byHash := make(map[uint64]engine.NodeID, s.tree.Len()/4)
	for spec := range s.tree.All() {
		hash := s.hashes[spec.ID][level]
		if _, seen := byHash[hash]; seen {
			byHash[hash] = 0
		} else {
			byHash[hash] = spec.ID
		}
	}
	return byHash
}

// matching pairs the nodes of two trees. Its methods call a node of the old tree a, and one of the new tree b.
type matching struct{ old, new *side }

// match returns, for each uid of the old tree, that of the same node in the new one, or 0. It pairs
// what is unique in both trees, then the parents and the children of pairs, then what has moved.
func match(from, to *side) []engine.NodeID {
	m := matching{old: from, new: to}
	for level := sameSubtree; level <= sameName; level++ {
		m.pairUnique(level)
	}
	m.pairParents()
	m.pair(engine.Root, engine.Root, sameType)
	m.pairChildren()
	for level := sameSubtree; level <= sameAttributes; level++ {
		m.pairInOrder(from.freeNodes(), to.freeNodes(), level, false)
	}
	m.pairChildren()
	return from.partner
}

// pair joins two free nodes that are alike, and at sameSubtree all that is below them.
func (m matching) pair(a, b engine.NodeID, level likeness) {
	if m.old.hashes[a][level] != m.new.hashes[b][level] {
		return
	}
	var below engine.NodeID
	if level == sameSubtree {
		below = m.old.tree.Spec(a).Last - a
	}
	for i := range below + 1 {
		if m.old.isFree(a+i) && m.new.isFree(b+i) {
			m.old.partner[a+i] = b + i
			m.new.partner[b+i] = a + i
		}
	}
}

// pairUnique pairs the nodes that are like no other in their own trees.
func (m matching) pairUnique(level likeness) {
	free := m.old.freeNodes()
	if len(free) == 0 {
		return
	}
	inOld := m.old.uniqueNodes(level)
	inNew := m.new.uniqueNodes(level)
	for _, a := range free {
		hash := m.old.hashes[a][level]
		if m.old.isFree(a) && inOld[hash] != 0 && inNew[hash] != 0 {
			m.pair(a, inNew[hash], level)
		}
	}
}

// pairParents goes backwards, so that one pair can lead to a whole line of ancestors.
func (m matching) pairParents() {
	for a := engine.NodeID(m.old.tree.Len()); a > engine.Root; a-- {
		if b := m.old.partner[a]; b > engine.Root {
			m.pair(m.old.tree.Spec(a).Parent, m.new.tree.Spec(b).Parent, sameName)
		}
	}
}

// pairChildren pairs the free children of each pair, the most alike first.
func (m matching) pairChildren() {
	for parent := range m.old.tree.All() {
		if m.old.isFree(parent.ID) || !m.old.hasFreeChild(parent.ID) {
			continue
		}
		olds := m.old.children(parent.ID)
		news := m.new.children(m.old.partner[parent.ID])
		for level := sameSubtree; level <= sameType; level++ {
			m.pairInOrder(olds, news, level, true)
			m.pairInOrder(olds, news, level, false)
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
	var after engine.NodeID
	for _, b := range news {
		if m.new.isFree(b) {
			k := key{hash: m.new.hashes[b][level], after: after}
			waiting[k] = append(waiting[k], b)
		} else if byNeighbour {
			after = b
		}
	}
	after = 0
	for _, a := range olds {
		if m.old.isFree(a) {
			k := key{hash: m.old.hashes[a][level], after: after}
			if queue := waiting[k]; len(queue) > 0 {
				m.pair(a, queue[0], level)
				waiting[k] = queue[1:]
			}
		} else if byNeighbour {
			after = m.old.partner[a]
		}
	}
}
