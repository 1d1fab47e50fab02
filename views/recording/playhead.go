package recording

import (
	"fmt"
	"slices"
	"time"

	"bttui/engine"
	"bttui/engine/robot"
	"bttui/engine/selector"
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
	filter              *filter
	// menu is the last that was opened about the selected node, or nil. The selection holds still while it is open.
	menu *overlay.Menu
}

func newPlayhead(ctx *ui.Context) *playhead {
	h := &playhead{at: robot.NewCursor(robot.Placeholder()), atEnd: true, breakpoints: robot.Filter{}, filter: &filter{}}
	h.player = playback.New(ctx, h.play)
	return h
}

func (h *playhead) recording() *robot.Recording { return h.at.Recording }

func (h *playhead) tree() *engine.Tree { return h.at.Recording.Tree.Tree }

func (h *playhead) selected() engine.NodeID { return h.workspace.Outline.Selected() }

// show goes to the end of another recording. If its tree lacks a node of the filter, that is taken off, and the error
// says so.
func (h *playhead) show(recording *robot.Recording) error {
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
	return h.setFilter(h.filter.selectors)
}

// showAgain keeps the user's time in a new reading of the same run.
func (h *playhead) showAgain(recording *robot.Recording) {
	now, atEnd := h.at.Now, h.atEnd
	_ = h.show(recording) // The names of a run only grow.
	if !atEnd {
		h.seekTime(now)
	}
}

func (h *playhead) setFilter(selectors []string) error {
	narrowed, err := newFilter(h.recording().Tree, selectors)
	if err != nil {
		narrowed = &filter{}
	}
	h.filter = narrowed
	return err
}

// toggleFilter narrows the transitions to the selected node's subtree or, if they are so already, shows all again.
func (h *playhead) toggleFilter() error {
	tree, node := h.recording().Tree, h.selected()
	if slices.Equal(h.filter.nodes, robot.SubtreesOf(tree.Tree, node)) || node == engine.Root {
		return h.setFilter(nil)
	}
	return h.setFilter([]string{selector.NewFinder(tree.Tree).Name(node)})
}

// timePrecision is what the screen rounds times to.
const timePrecision = time.Millisecond

// goTo takes a time as the user means it: all that is shown as that time.
func (h *playhead) goTo(since time.Duration) {
	h.player.Stop()
	h.seekTime(engine.Time(since + timePrecision/2 - 1))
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
		if h.filter.isOn() {
			return h.stepInFilter(binding)
		}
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

// stepInFilter goes to the next transition that passes the filter, or to the end of the next burst that has one.
func (h *playhead) stepInFilter(binding keymap.Binding) error {
	from := h.at.Index
	if binding.Action == keymap.StepBurst && binding.Backward && from > 0 {
		start, _ := h.recording().Burst(from - 1)
		h.at.Seek(start + 1)
	}
	if !h.stopAtNext(h.filter.outcomes(), binding.Backward) {
		h.seek(from)
		return fmt.Errorf("there is no further transition of %s that way", h.filter)
	}
	if binding.Action == keymap.StepBurst {
		_, end := h.recording().Burst(h.at.Index - 1)
		h.at.Seek(end)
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
