package pane

import (
	"bttui/engine"
	"bttui/keymap"
	"bttui/views/diagram"
	"bttui/views/text"
	"bttui/views/ui"
)

// diagramPane draws a scene from the top down.
type diagramPane struct {
	treeView
	plans  plans
	plan   *diagram.Plan
	window diagram.Window
	// cameFrom is the child that the selection last went up from, to which it goes down again.
	cameFrom engine.NodeID
}

func (*diagramPane) Scope() keymap.Scope { return keymap.Diagram }

// Move goes along the edges. The keys for pages and ends go by the order of the outline.
func (p *diagramPane) Move(action keymap.Action, view Viewport) {
	o := p.outline
	spec := o.tree.Spec(o.selected)
	var to engine.NodeID
	switch action {
	case keymap.Up:
		p.cameFrom = spec.ID
		to = spec.Parent
	case keymap.Down:
		to = p.childOf(spec)
	case keymap.Left:
		to = p.planFor(view).Beside(spec.ID, -1)
	case keymap.Right:
		to = p.planFor(view).Beside(spec.ID, +1)
	default:
		scroll := ui.Scroll{Cursor: o.rowOf(o.selected)}
		scroll.Move(action, len(o.rows), view.Rows)
		to = o.rows[scroll.Cursor]
	}
	if to != 0 {
		o.Select(to)
	}
}

// childOf returns the child to go down to, or 0.
func (p *diagramPane) childOf(spec *engine.Spec) engine.NodeID {
	switch {
	case spec.Last == spec.ID:
		return 0
	case spec.Contains(p.cameFrom) && p.outline.tree.Spec(p.cameFrom).Parent == spec.ID:
		return p.cameFrom
	}
	return spec.ID + 1
}

// Click selects a node, and turns the fold of one that was selected already.
func (p *diagramPane) Click(column, row int, view Viewport) bool {
	if p.plan == nil || row < 0 {
		return false
	}
	switch id := p.plan.At(p.window.X+column, p.window.Y+row); {
	case id == 0:
	case id == p.outline.selected && view.Focused:
		p.outline.ToggleFold()
	default:
		p.outline.Select(id)
	}
	return false
}

func (p *diagramPane) planFor(view Viewport) *diagram.Plan {
	return p.plans.showing(p.outline, size{cells: view.Cells, rows: view.Rows})
}

// fit says how well the whole tree fits in some room.
func (p *diagramPane) fit(room size) fit {
	whole := p.plans.whole(p.outline, room)
	if whole == nil {
		return fit{}
	}
	return fit{rows: whole.Height, isBoxed: whole.IsBoxed()}
}

func (p *diagramPane) Arrange(view Viewport) ui.Reply {
	p.plan = p.planFor(view)
	p.window.Cells = view.Cells
	p.window.Rows = view.Rows
	p.window = p.plan.Pan(p.window, p.outline.selected)
	return ui.Reply{}
}

func (p *diagramPane) Draw() Drawing {
	look := diagram.Look{Theme: p.ctx.Theme, Scene: p.scene, Selected: p.outline.selected, Matches: p.search.matches}
	rows := p.plan.Draw(look, p.window)
	for i, row := range rows {
		rows[i] = text.Spaces(1).Join(row).Pad(1)
	}
	return p.framed(rows, p.outline.tree.Spec(p.plan.Top()).Parent, p.window.Cells)
}

// size is the room inside a pane.
type size struct{ cells, rows int }

// plans keeps the layouts of a tree, so that they are not worked out for each frame, and so that the picture holds still.
type plans struct {
	tree *engine.Tree
	// folds is the outline's count of changes when they were made.
	folds  int
	wholes map[size]*diagram.Plan
	// part is the last plan of a tree that did not fit, or nil, and partRoom the room that it was made for.
	part     *diagram.Plan
	partRoom size
}

func requestFor(o *Outline, room size) diagram.Request {
	return diagram.Request{Tree: o.tree, IsFolded: o.isFolded, Cells: room.cells, Rows: room.rows}
}

// whole returns nil if the tree does not fit.
func (p *plans) whole(o *Outline, room size) *diagram.Plan {
	const mostKept = 32
	if p.tree != o.tree || p.folds != o.foldChanges || len(p.wholes) > mostKept {
		*p = plans{tree: o.tree, folds: o.foldChanges, wholes: map[size]*diagram.Plan{}}
	}
	plan, known := p.wholes[room]
	if !known {
		plan = diagram.Whole(requestFor(o, room))
		p.wholes[room] = plan
	}
	return plan
}

// showing returns a plan in which the selected node can be seen. That of a large tree changes only when the selection
// leaves it, or comes to a node whose children it leaves out.
func (p *plans) showing(o *Outline, room size) *diagram.Plan {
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
