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

func TestAnAnswerAboutEveryRunSaysIfTheMocksAllowOnlyOne(t *testing.T) {
	const onlyOne = "only one run under these mocks"
	s := example(t, 160, 40).prompt("whenever Grasp halted then Grasp started")
	s.keys("V").shows("Proved", onlyOne).shows("mock NODE any").keys("esc")
	s.prompt("timing").shows("takes", onlyOne).keys("esc")
	s.prompt("mock Carry success|failure").keys("V").shows("in every run that the mocks allow").keys("esc")
	s.prompt("mock Grasp any").keys("V").shows("A run breaks this rule")

	s = pairScreen(t, 160, 30, "mock Grasp success after 100ms").keys("E").shows("Same", onlyOne).keys("esc")
	s.prompt("vary level 1, 2").keys("E").lacks(onlyOne)
	pairScreen(t, 160, 30, "mock Grasp success after 100ms\nat 1s mock Grasp success|failure").keys("E").shows("Same").lacks(onlyOne)
}
