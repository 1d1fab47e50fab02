package views

import (
	"slices"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/match"
)

// outline is which nodes are in view and which is selected.
type outline struct {
	tree   *engine.Tree
	folded map[engine.NodeID]bool
	rows   []engine.NodeID // the nodes that no fold hides, in order
	cursor engine.NodeID
	follow bool // the cursor goes where the run is

	// Of the last frame: how many levels are scrolled out at the left, and how many fit.
	shift, levels int
}

func newOutline(tree *engine.Tree) *outline {
	o := &outline{tree: tree, folded: map[engine.NodeID]bool{}, cursor: engine.Root, follow: true}
	o.flatten()
	return o
}

func (o *outline) flatten() {
	o.rows = o.rows[:0]
	for id := engine.Root; int(id) <= o.tree.Len(); id++ {
		if o.rows = append(o.rows, id); len(o.folded) > 0 && o.folded[id] {
			id = o.tree.Spec(id).Last
		}
	}
}

// rowOf returns the row of a node, or of the fold that hides it.
func (o *outline) rowOf(id engine.NodeID) int {
	row, visible := slices.BinarySearch(o.rows, id)
	if !visible {
		row--
	}
	return row
}

// approach selects a node, or the fold that hides it.
func (o *outline) approach(id engine.NodeID) { o.cursor = o.rows[o.rowOf(id)] }

// show selects a node for the user, unfolding what hides it. The cursor then stays there.
func (o *outline) show(id engine.NodeID) {
	if o.rows[o.rowOf(id)] != id {
		for parent := o.tree.Spec(id).Parent; parent != 0; parent = o.tree.Spec(parent).Parent {
			delete(o.folded, parent)
		}
		o.flatten()
	}
	o.follow = o.follow && id == o.cursor
	o.cursor = id
}

func (o *outline) hasChildren(id engine.NodeID) bool { return o.tree.Spec(id).Last > id }

func (o *outline) toggle(id engine.NodeID) {
	if o.folded[id] {
		delete(o.folded, id)
	} else if o.hasChildren(id) {
		o.folded[id] = true
	}
	o.flatten()
}

func (o *outline) fold() {
	if o.hasChildren(o.cursor) && !o.folded[o.cursor] {
		o.toggle(o.cursor)
	} else {
		o.show(max(o.tree.Spec(o.cursor).Parent, engine.Root))
	}
}

func (o *outline) unfold() {
	if o.folded[o.cursor] {
		o.toggle(o.cursor)
	} else if o.hasChildren(o.cursor) {
		o.show(o.cursor + 1)
	}
}

// foldAll leaves the root open.
func (o *outline) foldAll(fold bool) {
	clear(o.folded)
	for id := engine.Root + 1; fold && int(id) <= o.tree.Len(); id++ {
		if o.hasChildren(id) {
			o.folded[id] = true
		}
	}
	o.flatten()
	o.approach(o.cursor)
}

// carry moves the folds and the cursor to the session's tree. A cursor whose node is gone goes to the
// nearest one above it.
func (o *outline) carry(s *debug.Session) {
	old := o.tree
	if old == s.Tree() {
		return
	}
	o.tree = s.Tree()
	folded := map[engine.NodeID]bool{}
	for id := range o.folded {
		if now := s.Carry(match.Ref{Tree: old, ID: id}); now != 0 && o.hasChildren(now) {
			folded[now] = true
		}
	}
	cursor := engine.NodeID(0)
	for id := o.cursor; cursor == 0 && id >= engine.Root; id-- {
		cursor = s.Carry(match.Ref{Tree: old, ID: id})
	}
	o.folded = folded
	o.flatten()
	o.approach(max(cursor, engine.Root))
}

// indent returns how many levels a node is drawn in by.
func (o *outline) indent(id engine.NodeID) int {
	return min(int(o.tree.Spec(id).Depth)-o.shift, o.levels)
}

// arrowLevel returns where a node's arrow is, in steps of two cells from the start of its row.
func (o *outline) arrowLevel(id engine.NodeID) int { return o.indent(id) + 1 }
