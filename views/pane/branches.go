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

// branches is the left side of a pane that shows the outline: a gutter, the guides and a label in each row. The tree
// and the timeline each have one, with its own scroll position.
type branches struct {
	treeView

	scroll ui.Scroll
	// hiddenLevels are scrolled out at the left, and levels is how many fit after those.
	hiddenLevels, levels int
}

// The widths of a row's parts.
const (
	gutterCells = 2
	levelCells  = 2
	arrowCells  = 2
	signCells   = 2
)

// Move implements Pane.
func (b *branches) Move(action keymap.Action, view Viewport) {
	o := b.outline
	b.scroll.Cursor = o.rowOf(o.selected)
	b.scroll.Move(action, len(o.rows), view.Rows)
	o.Select(o.rows[b.scroll.Cursor])
}

// click selects a row. A click on a fold's arrow, or on the selected row, turns the fold.
func (b *branches) click(column, row int, view Viewport) {
	index := b.scroll.Top + row
	if row < 0 || index >= len(b.outline.rows) {
		return
	}
	id := b.outline.rows[index]
	again := view.Focused && id == b.outline.selected
	onArrow := column/levelCells == gutterCells/levelCells+b.indent(id)
	b.outline.Select(id)
	if again || onArrow {
		b.outline.ToggleFold()
	}
}

// arrange scrolls so that the selection is in view, down and across. It indents by more than levels only if each
// label then still ends within some cells.
func (b *branches) arrange(rows, levels, cells int) {
	o := b.outline
	b.scroll.Cursor = o.rowOf(o.selected)
	b.scroll.ShowCursor(len(o.rows), rows)
	shallowest := int(o.tree.Spec(o.selected).Depth)
	deepest := 0
	for _, id := range b.visible(rows) {
		depth := int(o.tree.Spec(id).Depth)
		shallowest = min(shallowest, depth)
		deepest = max(deepest, depth)
	}
	if b.labelsEnd(b.visible(rows)) <= cells {
		levels = max(levels, deepest)
	}
	b.levels = levels
	b.hiddenLevels = max(0, min(shallowest, deepest-levels))
}

// labelsEnd returns where the longest of some rows' labels ends, if they are indented in full.
func (b *branches) labelsEnd(nodes []engine.NodeID) (end int) {
	for _, id := range nodes {
		spec := b.outline.tree.Spec(id)
		end = max(end, gutterCells+levelCells*int(spec.Depth)+arrowCells+signCells+text.Width(spec.Label()))
	}
	return end
}

// visible returns the nodes in view.
func (b *branches) visible(rows int) []engine.NodeID {
	return b.outline.rows[b.scroll.Top:min(b.scroll.Top+rows, len(b.outline.rows))]
}

// window returns the rows in view, each drawn by a function of its node.
func (b *branches) window(draw func(node *scene.Node) text.Row) window {
	return window{
		top:        b.scroll.Top,
		count:      len(b.outline.rows),
		isSelected: func(index int) bool { return index == b.scroll.Cursor },
		row: func(index int) text.Row {
			node := b.scene.Node(b.outline.rows[index])
			return draw(&node)
		},
	}
}

// indent returns how many levels a node is drawn in by.
func (b *branches) indent(id engine.NodeID) int {
	return min(int(b.outline.tree.Spec(id).Depth)-b.hiddenLevels, b.levels)
}

// draw returns the start of a node's row.
func (b *branches) draw(node *scene.Node) text.Row {
	t := b.ctx.Theme
	o := b.outline
	spec := o.tree.Spec(node.ID)
	row := b.gutter(node)
	guides := scene.Guides(o.tree, spec, b.indent(node.ID))
	if tooDeep := int(spec.Depth)-b.hiddenLevels > b.levels; tooDeep {
		guides = "⋯" + string([]rune(guides)[1:])
	}
	switch {
	case o.folded[node.ID]:
		row = row.Add(t.Faint, guides).Add(t.Accent, "▸ ")
	case o.hasChildren(node.ID):
		row = row.Add(t.Faint, guides).Add(t.Dim, "▾ ")
	case guides != "":
		row = row.Add(t.Faint, strings.TrimSuffix(guides, " ")+"─ ")
	}
	row = row.Add(t.Dim, node.Symbol.Sign()+" ").Add(b.labelStyle(node), node.Label)
	if node.HasNamesake {
		row = row.Add(t.Faint, "#"+strconv.Itoa(int(node.ID)))
	}
	if node.Finding != scene.NoFinding {
		row = row.Pad(1).Join(t.Finding(node))
	}
	return row
}

// gutter shows a node's mark, and then whether the run has stopped there.
func (b *branches) gutter(node *scene.Node) text.Row {
	t := b.ctx.Theme
	row := t.Mark(node).Fit(1)
	pointer := b.scene.Pointer()
	if node.HoldsRobot || pointer != 0 && b.outline.visibleFor(pointer) == node.ID {
		return row.Add(t.Key, "▶")
	}
	return row.Pad(1)
}

func (b *branches) labelStyle(node *scene.Node) text.Style {
	switch t := b.ctx.Theme; {
	case b.search.matches(b.outline.tree.Spec(node.ID)):
		return t.Flash
	case node.ID == b.outline.selected:
		return t.SelectedLabel
	case node.Fault != "":
		return t.Failure
	case node.Running:
		return t.Bold
	}
	return text.Plain
}
