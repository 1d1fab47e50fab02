package views

import (
	"testing"

	"bttui/engine/treetest"
)

func TestTheOpeningPageHasHelpAndEndsOnlyOnRequest(t *testing.T) {
	s := newScreen(t, 80, 24, "", "", "t.xml", treetest.Wrap("<Grasp/>"))
	s.shows("esc quit", "? help")
	s.keys("?").shows("Help").shows("esc close")
	s.keys("?").shows("Open a tree")
	s.keys("W B ? esc").shows("Open a tree")
	if s.hasEnded() {
		t.Fatal("a key that is not for quitting has ended the program")
	}
	s.keys("enter").shows("Grasp")

	for _, key := range []string{"esc", "q"} {
		if !newScreen(t, 80, 24, "", "").keys(key).hasEnded() {
			t.Errorf("%s does not end the program", key)
		}
	}
}
