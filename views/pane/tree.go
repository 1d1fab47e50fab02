package pane

import (
	"strconv"

	"bttui/engine"
	"bttui/engine/prose"
	"bttui/keymap"
	"bttui/views/scene"
	"bttui/views/text"
	"bttui/views/ui"
)

// Widths of the tree's columns.
const (
	statusCells = 9
	// labelCells is the room that indentation may not take from a label.
	labelCells = 22
	// labelSlack is what a label may lose so that a shallow tree is drawn whole.
	labelSlack = 5
	// historyFrom is the pane's width from which it shows the last ticks, or a recording's counts.
	historyFrom = 64
)

// treePane draws a scene as an outline.
type treePane struct {
	branches
	// warnings counts the findings about the tree.
	warnings func() int
	view     Viewport
}

func (*treePane) Scope() keymap.Scope { return keymap.Tree }

func (p *treePane) Click(column, row int, view Viewport) bool {
	p.click(column, row, view)
	return false
}

func (p *treePane) Arrange(view Viewport) ui.Reply {
	p.view = view
	levels := min((view.Cells-statusCells-labelCells)/levelCells, view.Cells/4)
	p.arrange(view.Rows, max(levels, 1), view.Cells-statusCells+labelSlack)
	return ui.Reply{}
}

func (p *treePane) Draw() Drawing {
	t := p.ctx.Theme
	var note text.Row
	if count := p.warnings(); count > 0 {
		note = note.Add(t.Notice, prose.Count(count, "warning")+" ").Join(p.ctx.KeyRow(keymap.Warnings)).Pad(2)
	}
	if p.outline.Following {
		note = note.Add(t.Dim, "following")
	} else {
		note = note.Join(p.ctx.KeyRow(keymap.ToggleFollow)).Add(t.Dim, " follow")
	}
	return Drawing{Title: p.outline.tree.ID, Note: note, Rows: p.window(p.row).draw(t, p.view)}
}

// row gives the room between a node's label and its status first to its progress, and then to what the file says.
func (p *treePane) row(node *scene.Node) text.Row {
	t := p.ctx.Theme
	left := p.draw(node)
	right := rowEnd(t, node, p.view.Cells >= historyFrom)
	room := p.view.Cells - left.Width() - right.Width() - 1
	if progress := drawProgress(t, node.Progress, room-2); len(progress) > 0 {
		left = left.Pad(2).Join(progress)
		room -= 2 + progress.Width()
	}
	gap := 2
	for i, detail := range p.details(node) {
		const worthCutting = 16
		piece := text.New(t.Dim, detail)
		cutBadly := room < worthCutting || i == 0 && node.Label != node.Type
		if piece.Width()+gap > room && cutBadly {
			break
		}
		piece = piece.Cut(room - gap)
		left = left.Pad(gap).Join(piece)
		room -= gap + piece.Width()
		gap = 1
	}
	return text.Spread(left, right, p.view.Cells)
}

// details is what a row says of a node after its label: the size of a fold, the type and the ports.
func (p *treePane) details(node *scene.Node) (details []string) {
	if p.outline.folded[node.ID] {
		details = append(details, "+"+strconv.Itoa(int(p.outline.tree.Spec(node.ID).Last-node.ID)))
	}
	if node.Category == engine.SubTree {
		details = append(details, "SubTree")
	}
	if node.Label != node.Type {
		details = append(details, node.Type)
	}
	if node.Attributes != "" {
		details = append(details, node.Attributes)
	}
	return details
}
