package pane

import (
	"maps"
	"slices"

	"bttui/engine"
	"bttui/engine/match"
)

// Outline is which nodes of a tree are folded away or muted, and which one is selected. Every pane that draws the tree shares it.
type Outline struct {
	// Following is set while the selection goes where the run is.
	Following bool
	// Landmark is a marked node that a diagram keeps in view besides the selection, or 0.
	Landmark engine.NodeID

	tree     *engine.Tree
	selected engine.NodeID
	folded   map[engine.NodeID]bool
	// foldChanges counts the times that the folds have changed.
	foldChanges int
	// rows are the nodes that no fold hides, in order.
	rows   []engine.NodeID
	muting muting
}

// NewOutline returns one with nothing folded, and the root selected.
func NewOutline(tree *engine.Tree) *Outline {
	o := &Outline{Following: true, tree: tree, selected: engine.Root, folded: map[engine.NodeID]bool{}}
	o.flatten()
	return o
}

// Tree returns the tree that it is of.
func (o *Outline) Tree() *engine.Tree { return o.tree }

// Selected returns the selected node.
func (o *Outline) Selected() engine.NodeID { return o.selected }

func (o *Outline) flatten() {
	o.foldChanges++
	o.rows = o.rows[:0]
	for id := engine.Root; int(id) <= o.tree.Len(); id++ {
		o.rows = append(o.rows, id)
		if len(o.folded) > 0 && o.folded[id] {
			id = o.tree.Spec(id).Last
		}
	}
}

// rowOf returns the row of a node, or of the fold that hides it.
func (o *Outline) rowOf(id engine.NodeID) int {
	row, visible := slices.BinarySearch(o.rows, id)
	if !visible {
		row--
	}
	return row
}

// visibleFor returns a node, or the fold that hides it.
func (o *Outline) visibleFor(id engine.NodeID) engine.NodeID { return o.rows[o.rowOf(id)] }

// Approach selects a node on the run's behalf, or the fold that hides it.
func (o *Outline) Approach(id engine.NodeID) { o.selected = o.visibleFor(id) }

// Select selects a node for the user, and unfolds what hides it. If that moves the selection, it stops following.
func (o *Outline) Select(id engine.NodeID) {
	if o.visibleFor(id) != id {
		for parent := o.tree.Spec(id).Parent; parent != 0; parent = o.tree.Spec(parent).Parent {
			delete(o.folded, parent)
		}
		o.flatten()
	}
	if id != o.selected {
		o.Following = false
	}
	o.selected = id
}

// Pin is Select that always stops following, for a node that is to stay selected while the run moves.
func (o *Outline) Pin(id engine.NodeID) {
	o.Select(id)
	o.Following = false
}

// Folds returns what tells which nodes are folded now. Any goroutine may call that, at any later time.
func (o *Outline) Folds() func(engine.NodeID) bool {
	folded := maps.Clone(o.folded)
	return func(id engine.NodeID) bool { return folded[id] }
}

func (o *Outline) isFolded(id engine.NodeID) bool { return o.folded[id] }

func (o *Outline) hasChildren(id engine.NodeID) bool { return o.tree.Spec(id).Last > id }

// ToggleFold folds or unfolds the selected node.
func (o *Outline) ToggleFold() {
	if o.folded[o.selected] {
		delete(o.folded, o.selected)
	} else if o.hasChildren(o.selected) {
		o.folded[o.selected] = true
	}
	o.flatten()
}

// fold folds the selected node or, if there is nothing to fold, selects its parent.
func (o *Outline) fold() {
	if o.hasChildren(o.selected) && !o.folded[o.selected] {
		o.ToggleFold()
	} else {
		o.Select(max(o.tree.Spec(o.selected).Parent, engine.Root))
	}
}

// unfold unfolds the selected node or, if it is open, selects its first child.
func (o *Outline) unfold() {
	if o.folded[o.selected] {
		o.ToggleFold()
	} else if o.hasChildren(o.selected) {
		o.Select(o.selected + 1)
	}
}

// foldAll leaves the root open.
func (o *Outline) foldAll() {
	clear(o.folded)
	for id := engine.Root + 1; int(id) <= o.tree.Len(); id++ {
		if o.hasChildren(id) {
			o.folded[id] = true
		}
	}
	o.flatten()
	o.Approach(o.selected)
}

func (o *Outline) unfoldAll() {
	clear(o.folded)
	o.flatten()
}

// carry moves the folds, the muting and the selection to another version of the tree, given the new uid of each old node, or 0.
// A selection whose node is gone goes to the nearest one above it.
func (o *Outline) carry(to *engine.Tree, newID func(match.Ref) engine.NodeID) {
	old := *o
	if old.tree == to {
		return
	}
	o.tree = to
	o.Landmark = 0
	o.folded = map[engine.NodeID]bool{}
	for id := range old.folded {
		if now := newID(match.Ref{Tree: old.tree, ID: id}); now != 0 && o.hasChildren(now) {
			o.folded[now] = true
		}
	}
	o.flatten()
	o.muting = muting{changes: old.muting.changes + 1}
	for _, id := range old.muting.tops {
		if now := newID(match.Ref{Tree: old.tree, ID: id}); now != 0 {
			o.muting.tops = append(o.muting.tops, now)
		}
	}
	var selected engine.NodeID
	for id := old.selected; selected == 0 && id >= engine.Root; id-- {
		selected = newID(match.Ref{Tree: old.tree, ID: id})
	}
	o.Approach(max(selected, engine.Root))
}
