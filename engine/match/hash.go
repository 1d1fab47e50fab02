package match

import (
	"hash/maphash"

	"bttui/engine"
)

// likeness is how much two nodes must share to be taken for one. Each level includes those below.
type likeness uint8

const (
	sameSubtree likeness = iota
	sameAttributes
	sameName
	sameType
)

// hashes has a node's hash at each likeness.
type hashes [sameType + 1]uint64

var seed = maphash.MakeSeed()

func mix[T comparable](hash uint64, with T) uint64 {
	type pair struct {
		hash uint64
		with T
	}
	return maphash.Comparable(seed, pair{hash: hash, with: with})
}

// hashNodes returns the hashes by uid. It goes backwards, so that each child comes before its parent.
func hashNodes(tree *engine.Tree) []hashes {
	all := make([]hashes, tree.Len()+1)
	for id := engine.NodeID(tree.Len()); id >= engine.Root; id-- {
		spec := tree.Spec(id)
		h := &all[id]
		h[sameType] = mix(0, spec.Type)
		h[sameName] = mix(h[sameType], spec.Name)
		h[sameAttributes] = h[sameName] + AttributeHash(spec)
		h[sameSubtree] = h[sameAttributes]
		for child := range tree.Children(id) {
			h[sameSubtree] = mix(h[sameSubtree], all[child.ID][sameSubtree])
		}
	}
	return all
}

// AttributeHash sums up the ports and scripts that a node is given, in whatever order.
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
