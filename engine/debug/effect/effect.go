// Package effect finds what an edit of the files did to a tree, and where it first changes the user's run.
package effect

import (
	"bttui/engine"
	"bttui/engine/match"
	"bttui/engine/value"
)

// Effect is what an edit did to the tree and to the run. Its nodes are those of the new tree.
type Effect struct {
	Added, Changed map[engine.NodeID]bool
	// Difference is how the run first differs, in Tick and at Node, which may be 0. It is nil if the run is the same.
	Difference Difference
	Tick       uint32
	Node       engine.NodeID
}

// Difference is one of the types below.
type Difference interface{ isDifference() }

// The differences.
type (
	// OtherOutcome is a node that does something else.
	OtherOutcome struct{ Now, Before engine.Outcome }
	// NewDecorator is an added decorator that does something else than its child, which is what the run differs by.
	NewDecorator struct{ Did, ChildDid engine.Outcome }
	// NewError is a node that now raises an error.
	NewError struct{ Node *engine.Spec }
	// LostError is a node of the old tree that no longer raises one.
	LostError struct{ Node *engine.Spec }
	// GoesOn is a tick that the old run did not get to.
	GoesOn struct{}
	// EndsSooner is a run that ends with Ticks of the old one left.
	EndsSooner struct{ Ticks int }

	// NewLeaf is an added leaf that is ticked.
	NewLeaf struct{ Leaf *engine.Spec }
	// LostLeaf is a leaf of the old tree that was ticked, and is gone.
	LostLeaf struct{ Leaf *engine.Spec }
	// OtherTime is a tick that comes at another time.
	OtherTime struct{ Now, Before engine.Time }
	// OtherValue is a key of the root that has another value, or none.
	OtherValue struct {
		Key         string
		Now, Before value.Value
	}
)

func (OtherOutcome) isDifference() {}
func (NewDecorator) isDifference() {}
func (NewError) isDifference()     {}
func (LostError) isDifference()    {}
func (GoesOn) isDifference()       {}
func (EndsSooner) isDifference()   {}
func (NewLeaf) isDifference()      {}
func (LostLeaf) isDifference()     {}
func (OtherTime) isDifference()    {}
func (OtherValue) isDifference()   {}

// Edit is how two versions of a tree correspond.
type Edit struct {
	// oldIDs holds, by new uid, the uid of the same node in the old tree, or 0.
	oldIDs         []engine.NodeID
	removed        []engine.NodeID
	added, changed map[engine.NodeID]bool
}

// CompareTrees takes a function that gives the new uid of each old node, or 0.
func CompareTrees(before, after *engine.Tree, carry func(match.Ref) engine.NodeID) *Edit {
	edit := &Edit{
		oldIDs:  make([]engine.NodeID, after.Len()+1),
		added:   map[engine.NodeID]bool{},
		changed: map[engine.NodeID]bool{},
	}
	for old := range before.All() {
		id := carry(match.Ref{Tree: before, ID: old.ID})
		if id == 0 {
			edit.removed = append(edit.removed, old.ID)
			continue
		}
		edit.oldIDs[id] = old.ID
		now := after.Spec(id)
		oldParent := edit.oldIDs[now.Parent]
		moved := oldParent != 0 && oldParent != old.Parent
		if moved || now.Name != old.Name || match.AttributeHash(now) != match.AttributeHash(old) {
			edit.changed[id] = true
		}
	}
	for spec := range after.All() {
		if edit.oldIDs[spec.ID] == 0 {
			edit.added[spec.ID] = true
		}
	}
	return edit
}
