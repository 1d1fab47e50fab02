package pane

import (
	"strconv"
	"strings"

	"bttui/engine"
	"bttui/keymap"
	"bttui/views/scene"
	"bttui/views/text"
	"bttui/views/ui"
)

// Widths of the tree's columns.
const (
	statusCells     = 9
	historyCells    = 9
	leastBadgeCells = 2
	// labelCells is the room that indentation may not take from a label.
	labelCells = 22
	// leastStatusCells is a status's sign with the space before it.
	leastStatusCells = 2
	// historyFrom is the pane's width from which it shows the last ticks, or a recording's counts.
	historyFrom = 64
	// progressCells is the room for progress, and leastDetailCells that for ports, if each is to have a column.
	progressCells, leastDetailCells = 22, 24
)

// treePane draws a scene as an outline.
type treePane struct {
	branches
	view Viewport
	// statusColumn is where the statuses begin if the pane is wide.
	statusColumn int
	statusSize   statusSize
}

func (*treePane) Scope() keymap.Scope { return keymap.Tree }

func (p *treePane) Click(column, row int, view Viewport) bool {
	p.click(column, row, view)
	return false
}

func (p *treePane) Arrange(view Viewport) ui.Reply {
	p.view = view
	levels := min((view.Cells-statusCells-labelCells)/levelCells, view.Cells/4)
	p.arrange(view.Rows, max(levels, 1), view.Cells-leastStatusCells)
	labelsEnd := p.labelsEnd(p.visible(view.Rows)) - levelCells*p.hiddenLevels
	p.statusColumn = labelsEnd + progressCells
	// A name matters more than the words for its status.
	switch spare := view.Cells - labelsEnd; {
	case spare <= statusCells:
		p.statusSize = signOnly
	case view.Cells < historyFrom || spare <= statusCells+historyCells:
		p.statusSize = withWord
	default:
		p.statusSize = withHistory
	}
	return ui.Reply{}
}

func (p *treePane) Draw() Drawing {
	above := p.outline.tree.Spec(p.outline.rows[p.scroll.Top]).Parent
	return p.framed(p.window(p.row).draw(p.ctx.Theme, p.view), above, p.view.Cells)
}

// cellsWanted returns a width at which the outline has room for most of what it says. It goes by the first rows.
func (p *treePane) cellsWanted() int {
	const sample, statusAndHistory, usualDetails = 60, 28, 40
	return p.labelsEnd(p.outline.rows[:min(len(p.outline.rows), sample)]) + progressCells + statusAndHistory + usualDetails
}

// row keeps a node's status near its label. In a wide pane, what the file says comes after the status. In a narrow
// one it gets what room the progress leaves before it.
func (p *treePane) row(node *scene.Node) text.Row {
	t := p.ctx.Theme
	left := p.draw(node).Join(p.foldNote(node))
	right := rowEnd(t, node, p.statusSize)
	statusEnd := p.statusColumn + right.Width()
	detailsTrail := p.view.Cells-statusEnd >= leastDetailCells
	if !detailsTrail {
		statusEnd = p.view.Cells
	}
	room := statusEnd - left.Width() - right.Width() - 1
	if badge := t.NodeBadge(node); len(badge) > 0 && node.Takes.Cells == 0 && (room > leastBadgeCells || matters(node.Badge)) {
		// The label matters more than the whole of this word.
		badge = badge.Cut(max(room-1, leastBadgeCells))
		right = badge.Pad(1).Join(right)
		room -= badge.Width() + 1
	}
	if progress := t.Progress(node.Progress, room-2); len(progress) > 0 {
		left = left.Pad(2).Join(progress)
		room -= 2 + progress.Width()
	}
	details := text.New(t.Dim, detailsOf(node))
	if detailsTrail {
		return text.Spread(left, right, statusEnd).Pad(2).Join(details)
	}
	const worthCutting = 8
	if len(details) > 0 && room-2 >= min(details.Width(), worthCutting) {
		left = left.Pad(2).Join(details.Cut(room - 2))
	}
	return text.Spread(left, right, statusEnd)
}

// matters reports whether a badge is worth the last letters of a name: it is for a guess, a fault or a forced result.
func matters(badge scene.Badge) bool { return badge != scene.Mocked && badge != scene.Model }

// foldNote says what a fold hides: for a decorator the node that it is about, and then how many there are.
func (p *treePane) foldNote(node *scene.Node) (row text.Row) {
	if !p.outline.folded[node.ID] {
		return nil
	}
	t := p.ctx.Theme
	spec := p.outline.tree.Spec(node.ID)
	if wrapped := scene.Wrapped(p.outline.tree, spec); wrapped != nil {
		row = text.New(t.Dim, " › ").Add(text.Plain, wrapped.Label())
	}
	return row.Add(t.Accent, " +"+strconv.Itoa(int(spec.Last-spec.ID)))
}

// detailsOf returns a node's type, if its label is not that, and its ports.
func detailsOf(node *scene.Node) string {
	var details []string
	if node.Category == engine.SubTree {
		details = append(details, "SubTree")
	}
	if node.Label != node.Type {
		details = append(details, node.Type)
	}
	if node.Attributes != "" {
		details = append(details, node.Attributes)
	}
	return strings.Join(details, " ")
}
