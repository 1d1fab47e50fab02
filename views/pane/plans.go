package pane

import (
	"bttui/engine"
	"bttui/views/diagram"
)

// size is the room inside a pane.
type size struct{ cells, rows int }

// planRoom is all that a plan depends on besides the outline.
type planRoom struct {
	size
	captionCells int
	landmark     engine.NodeID
}

// plans keeps the layouts of a tree, so that they are not worked out for each frame, and so that the picture holds still.
type plans struct {
	tree *engine.Tree
	// folds is the outline's count of changes when they were made.
	folds  int
	levels int
	wholes map[planRoom]*diagram.Plan
	// part is the last plan of a tree that did not fit, or nil, and partRoom the room that it was made for.
	part     *diagram.Plan
	partRoom planRoom
}

func requestFor(o *Outline, room planRoom) diagram.Request {
	return diagram.Request{
		Tree:         o.tree,
		IsFolded:     o.isFolded,
		Cells:        room.cells,
		Rows:         room.rows,
		CaptionCells: room.captionCells,
		Landmark:     room.landmark,
	}
}

// whole returns nil if the tree does not fit.
func (p *plans) whole(o *Outline, room planRoom) *diagram.Plan {
	const mostKept = 32
	if p.tree != o.tree || p.folds != o.foldChanges || len(p.wholes) > mostKept {
		*p = plans{tree: o.tree, folds: o.foldChanges, levels: p.levelsOf(o.tree), wholes: map[planRoom]*diagram.Plan{}}
	}
	plan, known := p.wholes[room]
	if !known {
		plan = diagram.Whole(requestFor(o, room))
		p.wholes[room] = plan
	}
	return plan
}

func (p *plans) levelsOf(tree *engine.Tree) (levels int) {
	if tree == p.tree {
		return p.levels
	}
	for spec := range tree.All() {
		levels = max(levels, int(spec.Depth)+1)
	}
	return levels
}

// showing returns a plan in which the selected node can be seen. That of a large tree changes only when the selection
// leaves it, or comes to a node whose children it leaves out.
func (p *plans) showing(o *Outline, room planRoom) *diagram.Plan {
	if whole := p.whole(o, room); whole != nil {
		return whole
	}
	isGood := p.part != nil && p.partRoom == room && p.part.Shows(o.selected)
	if !isGood || p.part.Hides(o.selected) && !o.isFolded(o.selected) && p.part.Focus() != o.selected {
		p.part = diagram.Around(requestFor(o, room), o.selected)
		p.partRoom = room
	}
	return p.part
}
