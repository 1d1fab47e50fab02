package recording

import (
	"fmt"
	"time"

	"bttui/engine"
	"bttui/engine/robot"
	"bttui/keymap"
	"bttui/views/overlay"
	"bttui/views/pane"
	"bttui/views/playback"
	"bttui/views/ui"
)

// playhead is the user's place in the recording that is shown.
type playhead struct {
	workspace *pane.Workspace
	player    *playback.Player
	// at stands in an empty recording until there is a real one.
	at *robot.Cursor
	// atEnd is set while it stays at the end as the recording grows.
	atEnd bool
	// holdsSelectionAtEnd keeps the selection from following the run while atEnd is set.
	holdsSelectionAtEnd bool
	breakpoints         robot.Filter
	// menu is the last that was opened about the selected node, or nil. The selection holds still while it is open.
	menu *overlay.Menu
}

func newPlayhead(ctx *ui.Context) *playhead {
	h := &playhead{at: robot.NewCursor(robot.Placeholder()), atEnd: true, breakpoints: robot.Filter{}}
	h.player = playback.New(ctx, h.play)
	return h
}

func (h *playhead) recording() *robot.Recording { return h.at.Recording }

func (h *playhead) tree() *engine.Tree { return h.at.Recording.Tree.Tree }

func (h *playhead) selected() engine.NodeID { return h.workspace.Outline.Selected() }

// show goes to the end of another recording.
func (h *playhead) show(recording *robot.Recording) {
	if recording.Tree != h.recording().Tree {
		h.breakpoints = robot.Filter{}
	}
	if h.menu != nil {
		h.menu.Close()
	}
	h.player.Stop()
	h.at = robot.NewCursor(recording)
	h.workspace.Replace(h.tree())
	h.seekEnd()
}

// noteGrowth is told when the recording may have become longer.
func (h *playhead) noteGrowth() {
	if h.atEnd {
		h.seekEnd()
	}
}

// seek goes to just after so many transitions.
func (h *playhead) seek(index int) {
	h.at.Seek(index)
	h.atEnd = false
	h.followRun()
}

func (h *playhead) seekTime(to engine.Time) {
	h.at.SeekTime(to)
	h.atEnd = to >= h.recording().End()
	h.followRun()
}

func (h *playhead) seekEnd() { h.seekTime(h.recording().End()) }

func (h *playhead) followRun() {
	outline := h.workspace.Outline
	held := h.menu.IsOpen() || h.atEnd && h.holdsSelectionAtEnd
	if active := h.active(); active != 0 && outline.Following && !held {
		outline.Approach(active)
	}
}

// stopAt goes to just after a transition, and selects its node.
func (h *playhead) stopAt(transition int) {
	h.player.Stop()
	h.seek(transition + 1)
	h.workspace.Outline.Select(h.recording().At(transition).Node)
}

// play goes on by some time, or to a breakpoint.
func (h *playhead) play(passed time.Duration) ui.Reply {
	to := h.at.Now.Add(passed)
	if hit := h.recording().Find(h.breakpoints, h.at.Index, +1); hit >= 0 && h.recording().At(hit).Time <= to {
		h.stopAt(hit)
		return ui.Reply{}
	}
	h.seekTime(to)
	if h.atEnd {
		h.player.Stop()
	}
	return ui.Reply{}
}

// move does one of the actions that go through the recording, in the binding's direction.
func (h *playhead) move(binding keymap.Binding) error {
	h.player.Stop()
	switch binding.Action {
	case keymap.StepTransition, keymap.StepBurst:
		h.workspace.Outline.Following = true
		h.seek(h.stepTarget(binding))
	case keymap.StepNode:
		if !h.stopAtNext(robot.Filter{h.selected(): robot.AnyOutcome}, binding.Backward) {
			return fmt.Errorf("there is no further outcome of %s that way", h.tree().Called(h.selected()))
		}
	default:
		switch {
		case binding.Action == keymap.Continue && h.stopAtNext(h.breakpoints, binding.Backward):
		case binding.Backward:
			h.seek(0)
		default:
			h.seekEnd()
		}
	}
	return nil
}

// stepTarget returns the index that a step of one transition, or of one burst, leads to.
func (h *playhead) stepTarget(binding keymap.Binding) int {
	index := h.at.Index
	switch {
	case binding.Action == keymap.StepBurst && binding.Backward:
		index, _ = h.recording().Burst(max(index-1, 0))
	case binding.Action == keymap.StepBurst:
		_, index = h.recording().Burst(index)
	case binding.Backward:
		index--
	default:
		index++
	}
	return index
}

// stopAtNext goes to the nearest transition that passes a filter, and reports whether there is one.
func (h *playhead) stopAtNext(filter robot.Filter, backward bool) bool {
	var found int
	if backward {
		// The transition just before the cursor is the one that it stands at.
		found = h.recording().Find(filter, h.at.Index-2, -1)
	} else {
		found = h.recording().Find(filter, h.at.Index, +1)
	}
	if found >= 0 {
		h.stopAt(found)
	}
	return found >= 0
}

// lastChanged returns the node of the transition that it stands at, or 0 at the start.
func (h *playhead) lastChanged() engine.NodeID {
	if h.at.Index == 0 {
		return 0
	}
	return h.recording().At(h.at.Index - 1).Node
}

// active returns the node that the moment is about, or 0.
func (h *playhead) active() engine.NodeID {
	if h.atEnd || h.player.Playing() {
		if running := h.running(1); len(running) > 0 {
			return running[0]
		}
	}
	if h.atEnd {
		return 0
	}
	return h.lastChanged()
}

// running returns up to limit running nodes that have no running node below them.
func (h *playhead) running(limit int) (ends []engine.NodeID) {
	for id := engine.Root; int(id) < len(h.at.Nodes) && len(ends) <= limit; id++ {
		if h.at.Nodes[id].Status != engine.Running {
			continue
		}
		if last := len(ends) - 1; last >= 0 && h.tree().Spec(ends[last]).Contains(id) {
			ends = ends[:last]
		}
		ends = append(ends, id)
	}
	return ends[:min(len(ends), limit)]
}
