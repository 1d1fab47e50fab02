package robot

import (
	"fmt"
	"slices"
	"strconv"

	"bttui/engine"
	"bttui/engine/selector"
	"bttui/engine/spelling"
)

// Subtrees is some nodes of a tree with all below them, by NodeID. The nil value has every node.
type Subtrees []bool

// SubtreesOf returns those below some nodes.
func SubtreesOf(tree *engine.Tree, tops ...engine.NodeID) Subtrees {
	set := make(Subtrees, tree.Len()+1)
	for _, top := range tops {
		for id := top; id <= tree.Spec(top).Last; id++ {
			set[id] = true
		}
	}
	return set
}

// Has reports whether a node is among them.
func (s Subtrees) Has(id engine.NodeID) bool { return s == nil || s[id] }

// Select returns the nodes that some selectors match. A number is the library's uid. The error is about the first that
// matches nothing.
func (t *Tree) Select(selectors []string) (ids []engine.NodeID, err error) {
	finder := selector.NewFinder(t.Tree)
	for _, text := range selectors {
		matched := finder.Find(text)
		if uid, notNumber := strconv.ParseUint(text, 10, 16); notNumber == nil {
			matched = slices.DeleteFunc([]engine.NodeID{t.Node(uint16(uid))}, func(id engine.NodeID) bool { return id == 0 })
		}
		if len(matched) == 0 && err == nil {
			err = fmt.Errorf("no node matches %q%s", text, spelling.Suggest(text, finder.Words))
		}
		ids = append(ids, matched...)
	}
	return ids, err
}
