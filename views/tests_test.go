package views

import (
	"os"
	"path/filepath"
	"testing"

	"bttui/engine/project"
	"bttui/engine/source"
	"bttui/engine/treetest"
)

const dockTree = `<Timeout msec="1000"><Dock/></Timeout>`

func TestThePageOfTestsOpensAFailure(t *testing.T) {
	s := newScreen(t, 80, 24, "t.xml", treetest.Wrap(dockTree),
		"t.a.bts", "mock Dock success\nplay\nexpect root success",
		"t.idle.bts", "mock Dock success",
		"t.slow.bts", "mock Dock success after 2s\nplay\nexpect root success")
	s.keys("t %").shows("1 passed, 1 failed, 1 checked nothing").shows("t.slow.bts:3:1", "wanted success, got failure")
	s.shows("t.a.bts", "1 check").shows("100.0% of nodes (2 of 2)", "75.0% of outcomes (3 of 4)").shows("Dock failure")
	s.keys("f").shows("built in").keys("esc").shows("tick 1")
	s.keys("% enter").lacks("1 passed").shows("1.000 s").shows("wanted success, got failure")
}

func TestAGapOnThePageOfTestsIsSearchedFor(t *testing.T) {
	s := newScreen(t, 80, 24, "t.xml", treetest.Wrap(dockTree), "t.a.bts", "mock Dock running\nplay\nexpect root failure")
	s.keys("%").shows("3 gaps").keys("j j j enter").shows("Play it").shows("mock Dock failure")
}

// openFromDisk opens t.xml in a new working folder.
func openFromDisk(t *testing.T, xml string) *screen {
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", treetest.Files("t.xml", treetest.Wrap(xml))); err != nil {
		t.Fatal(err)
	}
	m, err := debuggerModel(project.Config{FS: source.Disk, Path: "t.xml"}, testOptions)
	if err != nil {
		t.Fatal(err)
	}
	return show(t, m, 80, 24)
}

func TestThePageOfTestsFillsTheGaps(t *testing.T) {
	s := openFromDisk(t, dockTree).keys("%").shows("no test").shows("4 gaps")
	s.keys("f").shows("4 of 4 gaps closed by 2 scenarios").shows("2 passed, 0 failed").shows("100.0% of outcomes")
	s.keys("f").shows("no gap to fill")
	if written, _ := filepath.Glob("t.*.bts"); len(written) != 2 {
		t.Errorf("it wrote %v", written)
	}
}

func TestATypedCountIsJudgedAgainAfterAnEdit(t *testing.T) {
	s := newScreen(t, 80, 24, "t.xml", treetest.Wrap(`<Repeat num_cycles="2"><Dock/></Repeat>`))
	s.prompt("play").prompt("expect Dock started 2 times").shows("✓ expect Dock started 2 times")
	s.saved(treetest.Wrap(`<Repeat num_cycles="3"><Dock/></Repeat>`)).shows("wanted 2 times, got 3")
}
