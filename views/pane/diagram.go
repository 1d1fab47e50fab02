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
	return p.plans.showing(p.outline, p.roomOf(size{cells: view.Cells, rows: view.Rows}))
}

// roomOf adds what the nodes' times take, while those are shown, and the node to keep in view.
func (p *diagramPane) roomOf(inside size) planRoom {
	return planRoom{size: inside, captionCells: p.scene.Node(engine.Root).Takes.Cells, landmark: p.outline.Landmark}
}

// fit says how well the whole tree fits in some room.
func (p *diagramPane) fit(inside size) fit {
	room := p.roomOf(inside)
	whole := p.plans.whole(p.outline, room)
	if whole == nil {
		return fit{partRows: diagram.RowsAround(requestFor(p.outline, room), p.plans.levels)}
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
