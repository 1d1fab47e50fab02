package pane_test

import (
	"testing"

	"bttui/engine/debug/debugtest"
	"bttui/views/pane"
)

func TestTheRunStopsAtAFoldThatTheUserWouldOpen(t *testing.T) {
	const timeout, grasp = 3, 4
	outline := pane.NewOutline(debugtest.Open(t, debugtest.Limited).Tree())
	outline.Approach(timeout)
	outline.ToggleFold()
	outline.Approach(grasp)
	if outline.Selected() != timeout || !outline.Following {
		t.Errorf("the run led to %d, following: %v", outline.Selected(), outline.Following)
	}
	outline.Select(grasp)
	if outline.Selected() != grasp || outline.Following {
		t.Errorf("the user got to %d, following: %v", outline.Selected(), outline.Following)
	}
}
