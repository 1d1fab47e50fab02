package views

import (
	"testing"

	"bttui/engine/treetest"
)

func TestVerifyOffersItsCounterexample(t *testing.T) {
	s := newScreen(t, 100, 30, "t.xml", treetest.Wrap(`<Fallback><Timeout msec="500"><A/></Timeout><B/></Fallback>`))
	s.keys("V").shows("no rule to verify")
	s.prompt("never A running while B").keys("V").shows("Proved").shows("Free to give any result", "A and B").keys("esc")
	s.prompt("never A halted").keys("V").shows("A run breaks this rule").shows("mock A running").keys("enter")
	s.shows("0.500 s").shows("never A halted").shows("A", "halted")
	s.keys("u").shows("tick 0")
}

func TestAfterAReloadAKeySaysWhetherAnyRunHasChanged(t *testing.T) {
	s := newScreen(t, 100, 30, "t.xml", treetest.Wrap(`<Timeout msec="500"><A/></Timeout>`))
	s.keys("E").shows("Nothing has been reloaded yet").keys("t")
	s.saved(treetest.Wrap(`<Timeout msec="500"><Sequence><A/></Sequence></Timeout>`)).shows("E says").keys("E").shows("Same").keys("esc")
	s.saved(treetest.Wrap(`<Timeout msec="900"><Sequence><A/></Sequence></Timeout>`)).keys("E").shows("They differ at 0.500 s")
}
