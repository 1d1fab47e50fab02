package pane

import (
	"bttui/views/text"
	"bttui/views/ui"
)

// Beside is a second tree, which a workspace draws next to its own.
type Beside struct {
	// Guest has the other tree's folds and selection.
	Guest        *Workspace
	GuestIsFirst bool
	Own, Guests  Caption
}

// Caption takes the place of a tree's title and note.
type Caption struct {
	Name string
	Note text.Row
}

// host takes in the second tree, which may be nil, and returns the panes that draw trees, from left to right.
func (w *Workspace) host(beside *Beside) []ID {
	w.beside = beside
	w.SetView(w.ctx.View)
	if beside == nil {
		return []ID{Tree}
	}
	beside.Guest.SetView(w.ctx.View)
	w.panes[Guest] = beside.Guest.panes[Tree]
	if beside.GuestIsFirst {
		return []ID{Guest, Tree}
	}
	return []ID{Tree, Guest}
}

// captioned names a pane's tree, if there are two.
func (w *Workspace) captioned(id ID, drawing Drawing) Drawing {
	if w.beside == nil || id != Tree && id != Guest {
		return drawing
	}
	caption := w.beside.Own
	if id == Guest {
		caption = w.beside.Guests
	}
	return Drawing{Title: caption.Name, Note: caption.Note, Rows: drawing.Rows}
}

// treeFit says how the larger of the trees fits in some room.
func (w *Workspace) treeFit(room size) fit {
	own := w.ownFit(room)
	if w.beside == nil {
		return own
	}
	guests := w.beside.Guest.ownFit(room)
	if own.rows == 0 || guests.rows == 0 {
		return fit{partRows: max(own.rows, own.partRows, guests.rows, guests.partRows)}
	}
	if guests.rows > own.rows {
		return guests
	}
	return own
}

// IsOnGuest reports whether the mouse is over the second tree.
func (w *Workspace) IsOnGuest(pointer ui.Pointer) bool {
	_, found := w.find(func(p placement) bool { return p.pane == Guest && p.contains(pointer.X, pointer.Y) })
	return found
}
