package views

import (
	tea "charm.land/bubbletea/v2"

	"bttui/engine"
	"bttui/engine/timeline"
	"bttui/keymap"
	"bttui/views/text"
)

// subject is what the screen is about: a tree that bttui runs, or what a robot did. The model draws the frame,
// the outline and the timeline, and moves about in them; the subject fills them in and has keys of its own.
type subject interface {
	header() text.Line
	// status adds the lines that say what has just happened. room is how many are spare.
	status(add func(line text.Line, most, indent int), room func() int)
	menuTitle() text.Line

	// scopes returns the subject's own, in which a key is looked up before Global.
	scopes() []keymap.Scope
	// act reports false for an action that is not the subject's.
	act(binding keymap.Binding) (tea.Cmd, bool)

	// sidePanes returns the column beside the tree, and paneContent what a pane other than the outline holds.
	sidePanes() []share
	paneContent(place placement) content

	// active is the node that the moment is about, or 0.
	active() engine.NodeID
	gutter(id engine.NodeID) text.Line
	isRunning(id engine.NodeID) bool
	// rowEnd is the right of a node's row, and memory what may follow its label within some room.
	rowEnd(spec *engine.Spec, cells int) text.Line
	memory(id engine.NodeID, room int) text.Line

	clock() (now, end engine.Time)
	// lanes returns nil if those that were drawn last are still good for the same window, or the best to be had.
	lanes(window timeline.Window, nodes []engine.NodeID, changed bool) *timeline.Timeline
	laneLegend() text.Line
	goToTime(to engine.Time) tea.Cmd
}

// simulation is the subject of a model that has a session. Its methods lie with the panes that they fill.
type simulation struct{ *model }
