package pane

import (
	"slices"

	"bttui/engine"
)

// muting is the branches that the user does not want to hear of.
type muting struct {
	// tops are the nodes at which they begin.
	tops []engine.NodeID
	// changes counts how often those have changed.
	changes int
}

// mutedTop returns the muted branch that a node lies in, or 0.
func (o *Outline) mutedTop(id engine.NodeID) engine.NodeID {
	for _, top := range o.muting.tops {
		if o.tree.Spec(top).Contains(id) {
			return top
		}
	}
	return 0
}

// IsMuted reports whether a node lies in a muted branch.
func (o *Outline) IsMuted(id engine.NodeID) bool { return o.mutedTop(id) != 0 }

// MutedCount counts the muted branches.
func (o *Outline) MutedCount() int { return len(o.muting.tops) }

// MuteChanges returns a number that changes whenever those do.
func (o *Outline) MuteChanges() int { return o.muting.changes }

// ToggleMute mutes the selected node's branch or, if that lies in a muted one, takes that back. It returns the branch.
func (o *Outline) ToggleMute() (top engine.NodeID, isMuted bool) {
	top = o.mutedTop(o.selected)
	isMuted = top == 0
	if isMuted {
		top = o.selected
	}
	o.muting.tops = slices.DeleteFunc(o.muting.tops, o.tree.Spec(top).Contains)
	if isMuted {
		o.muting.tops = append(o.muting.tops, top)
	}
	o.muting.changes++
	return top, isMuted
}
