// Package overlay has the things that take the keyboard for a while: a menu, a question, a line to type on, a form
// and a page. Each is a ui.Overlay that knows nothing of what it is used for.
package overlay

import (
	tea "charm.land/bubbletea/v2"

	"bttui/keymap"
	"bttui/views/ui"
)

// base is what an overlay does unless it has a way of its own: it takes no paste and no mouse, and draws nothing.
type base struct{ closed bool }

// Close ends the overlay.
func (b *base) Close() { b.closed = true }

func (b *base) Closed() bool                    { return b.closed }
func (*base) Paste(tea.PasteMsg)                {}
func (*base) Point(ui.Pointer) (ui.Reply, bool) { return ui.Reply{}, true }
func (*base) Offers(keymap.Binding) bool        { return true }
func (*base) Covers() bool                      { return false }
func (*base) Status(*ui.Status) bool            { return false }
func (*base) Arrange(int)                       {}
func (*base) Draw() ui.Drawing                  { return ui.Drawing{} }
