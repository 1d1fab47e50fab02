package pane

import (
	"bttui/engine"
	"bttui/engine/prose"
	"bttui/keymap"
	"bttui/views/scene"
	"bttui/views/text"
	"bttui/views/ui"
)

// treeView is what every pane that draws the tree draws from.
type treeView struct {
	ctx     *ui.Context
	outline *Outline
	scene   scene.Scene
	search  *search
	// warnings counts the findings about the tree.
	warnings func() int
}

// framed gives the rows of a tree their title and note. The title leads down to the lowest ancestor that is out of
// view, which may be 0.
func (v *treeView) framed(rows []text.Row, above engine.NodeID, cells int) Drawing {
	t := v.ctx.Theme
	var note text.Row
	if count := v.warnings(); count > 0 {
		note = note.Add(t.Notice, prose.Count(count, "warning")+" ").Join(v.ctx.KeyRow(keymap.Warnings))
	}
	if !v.outline.Following {
		if len(note) > 0 {
			note = note.Pad(2)
		}
		note = note.Join(v.ctx.KeyRow(keymap.ToggleFollow)).Add(t.Dim, " follows the run")
	}
	const borderCells = 8
	title := v.outline.tree.ID
	trail := v.trail(above, cells-text.Width(title)-note.Width()-borderCells)
	return Drawing{Title: title, Trail: trail, Note: note, Rows: rows}
}

// trail names a node and as many of its ancestors as fit, the outermost first.
func (v *treeView) trail(id engine.NodeID, cells int) (row text.Row) {
	t := v.ctx.Theme
	more := text.New(t.Dim, " › …")
	for id != 0 {
		spec := v.outline.tree.Spec(id)
		longer := text.New(t.Dim, " › ").Add(text.Plain, spec.Label()).Join(row)
		if len(row) > 0 && longer.Width()+more.Width() > cells {
			return more.Join(row)
		}
		row = longer
		id = spec.Parent
	}
	return row
}
