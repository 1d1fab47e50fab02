package views

import (
	"testing"

	"bttui/engine/treetest"
)

func retried(msec string) string {
	return treetest.Wrap(`<RetryUntilSuccessful name="Retry" num_attempts="3"><Timeout msec="` + msec + `"><Plug/></Timeout></RetryUntilSuccessful>`)
}

func TestTimesFollowEachSaveAndEachMock(t *testing.T) {
	s := newScreen(t, 120, 30, "t.xml", retried("500"))
	s.lacks("0..1.5 s").keys("d").shows("0..1.5 s").shows("0..500 ms").shows("0..forever")
	s.saved(retried("900")).shows("0..2.7 s").lacks("0..1.5 s")
	s.prompt("mock Plug failure after 200ms..400ms").shows("0.6..1.2 s").shows("200..400 ms")
	s.keys("down").shows("can never fire")
	s.keys("t t").prompt("mock Plug success after 300ms").shows("300 ms").lacks("0.6..1.2 s")
	s.keys("d").lacks("can never fire")
}

func TestAKeyPlaysTheWorstCaseAndLeavesTheMocksAsTheyWere(t *testing.T) {
	s := newScreen(t, 120, 30, "t.xml", retried("500"))
	s.keys("d P").shows("1.500 s").shows("Worst case: Retry starts at 0 s and fails 1.5 s later").shows("0..1.5 s")
	s.keys("u").shows("tick 0")
	s.keys("P r t").shows("SUCCESS")
}

func TestTimingListsWhatCanHangAndLeadsThere(t *testing.T) {
	s := newScreen(t, 120, 30, "t.xml", treetest.Wrap(`<Sequence><Timeout msec="500"><Plug/></Timeout><Leave/></Sequence>`))
	s.prompt("timing").shows("Can hang the root").shows("Leave may never finish").shows("Timeout (500 ms) may fire")
	s.keys("enter").shows("2 Leave").shows("Leave may finish at once")
}
