package views

import (
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"

	"bttui/engine/project"
	"bttui/engine/robot/robottest"
	"bttui/engine/treetest"
	"bttui/views/ui"
)

// countingFS counts the files that are opened.
type countingFS struct {
	files  fs.FS
	opened int
}

func (c *countingFS) Open(name string) (fs.File, error) {
	c.opened++
	return c.files.Open(name)
}

// press gives the model some keys, and does none of the jobs that they start.
func (s *screen) press(names ...string) *screen {
	for _, name := range names {
		s.Update(keyMsg(name))
	}
	return s
}

// pressPatiently is press while the work under way counts as brief, however slow this machine is.
func (s *screen) pressPatiently(names ...string) *screen {
	later := time.Now().Add(time.Hour)
	for _, name := range names {
		s.typeahead.workingSince = later
		s.press(name)
		s.typeahead.heldSince = later
	}
	return s
}

func pickerScreen(t *testing.T) (*screen, *countingFS) {
	disk := &countingFS{files: treetest.Files("mine.xml", treetest.Wrap(`<Sequence><A/><B/></Sequence>`))}
	m, err := debuggerModel(project.Config{FS: disk}, testOptions)
	if err != nil {
		t.Fatal(err)
	}
	s := show(t, m, 80, 24).shows("mine.xml")
	disk.opened = 0
	return s, disk
}

func TestAChosenTreeIsReadOutsideTheUpdateLoop(t *testing.T) {
	s, disk := pickerScreen(t)
	s.press("enter").shows("Open a tree")
	if disk.opened > 0 {
		t.Errorf("the key opened %d files", disk.opened)
	}
	s.settle()
	s.shows("mine.xml", "tick 0")
}

func TestKeysTypedWhileATreeOpensApplyToIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, _ := pickerScreen(t)
		s.press("enter", "t", "t").settle()
		s.shows("mine.xml", "tick 2")
	})
}

func TestKeysWaitOnlyBrieflyForWork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, _ := pickerScreen(t)
		s.press("enter", "j").shows("▌", "mine.xml")
		s.do(ui.Timer)
		s.lacks("▌  mine.xml")
	})
}

func TestASaveIsReadOutsideTheUpdateLoop(t *testing.T) {
	s, disk := pickerScreen(t)
	s.keys("enter")
	disk.files = treetest.Files("mine.xml", treetest.Wrap(`<Fallback><A/></Fallback>`))
	disk.opened = 0
	s.Update(s.reload())
	if disk.opened > 0 {
		t.Errorf("the message opened %d files", disk.opened)
	}
	s.settle()
	s.shows("Fallback").shows("Reloaded")
}

func TestADatabaseIsReadOutsideTheUpdateLoop(t *testing.T) {
	s := logScreen(t, 80, 24, robottest.Path(t, "sessions.db3"))
	s.press("j", "enter").lacks("run 2").settle()
	s.shows("run 2", "64/64")
}

func TestAFollowedLogIsReadOutsideTheUpdateLoop(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		whole, err := os.ReadFile(robottest.Path(t, "delivery.btlog"))
		if err != nil {
			t.Fatal(err)
		}
		const transitionBytes = 9
		path := robottest.File(t, "growing.btlog", whole[:len(whole)-8*transitionBytes])
		s := logScreen(t, 80, 24, path).shows("50/50")
		if err := os.WriteFile(path, whole, 0o644); err != nil {
			t.Fatal(err)
		}
		s.do(ui.Timer)
		s.shows("50/50").settle()
		s.shows("58/58")
	})
}

// endless takes far longer than a slice of work on any machine.
const endless = "tick 1000000000"

func TestKeysTypedDuringBriefWorkWaitTheirTurn(t *testing.T) {
	s := newScreen(t, 80, 24, "t.xml", treetest.Bench("controls", 300)).keys(":").typed("tick 30000").press("enter")
	if !s.isWorking() {
		t.Fatal("the command ended at once")
	}
	s.pressPatiently("t", "t").settle()
	s.shows("tick 30002")
}

func TestManyKeysOutlastALongRowOfBriefWork(t *testing.T) {
	s := newScreen(t, 80, 24, "t.xml", treetest.Bench("controls", 300)).keys(":").typed("tick 30000").press("enter")
	s.pressPatiently(append(strings.Split(":tick 2999", ""), "enter", "t")...)
	s.typeahead.heldSince = time.Now().Add(-time.Minute)
	s.settle()
	s.shows("tick 33000")
}

func TestEscBehindAHeldCommandCancelsSoon(t *testing.T) {
	s := newScreen(t, 80, 24, "t.xml", treetest.Bench("controls", 300)).keys(":").typed(endless).press("enter")
	s.pressPatiently("t", "esc")
	if held := pictureOf(s.model).heldKeys; held != 2 {
		t.Fatalf("%d keys are held", held)
	}
	s.typeahead.heldSince = time.Now().Add(-urgentWait)
	s.settle()
	s.shows("Cancelled")
}

func TestTheHelpOpensAndClosesDuringWork(t *testing.T) {
	s := newScreen(t, 80, 24, "t.xml", treetest.Bench("controls", 300)).keys(":").typed(endless).press("enter")
	s.pressPatiently("?").shows("Help")
	s.pressPatiently("j", "?").lacks("Help").shows("Running")
}

func TestLongWorkRefusesACommandAndCanBeCancelled(t *testing.T) {
	s := newScreen(t, 80, 24, "t.xml", treetest.Bench("controls", 300)).keys(":").typed(endless).press("enter")
	s.typeahead.workingSince = time.Now().Add(-time.Minute)
	s.press("t").shows("Still working")
	s.keys("esc").shows("Cancelled")
}

func TestClosingTheOnlyPageQuitsWithoutABlankFrame(t *testing.T) {
	s, _ := pickerScreen(t)
	_, cmd := s.Update(keyMsg("esc"))
	if cmd == nil {
		t.Fatal("the program goes on")
	}
	if msg := cmd(); msg != (tea.QuitMsg{}) {
		t.Errorf("the command gives %#v", msg)
	}
	s.shows("Open a tree")
}

func TestASaveIsFinishedEvenIfTheProgramEnds(t *testing.T) {
	t.Chdir(t.TempDir())
	s := newScreen(t, 80, 24, "t.xml", treetest.Bench("controls", 300)).prompt("tick 3000").prompt("set a 1").keys("t t")
	s.keys(":").typed("save out with expect").press("enter")
	if err := s.close(); err != nil {
		t.Fatal(err)
	}
	saved, err := os.ReadFile("out.bts")
	if err != nil || !strings.Contains(string(saved), "set a 1\ntick 2\nexpect order") || !strings.HasSuffix(string(saved), "expect root success\n") {
		t.Errorf("the file holds %q, %v", saved, err)
	}
}

func TestEveryKeyTypedAheadGoesIntoTheForm(t *testing.T) {
	xml := "<Sequence>" + strings.Repeat(`<ScriptCondition code="speed > 1"/>`, 20_000) + "</Sequence>"
	s := newScreen(t, 80, 24, "t.xml", treetest.Wrap(xml)).press("i")
	s.pressPatiently("2", "8").settle()
	s.shows("speed", "= 28")
}
