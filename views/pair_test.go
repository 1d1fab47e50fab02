package views

import (
	"strings"
	"testing"
	"testing/synctest"

	tea "charm.land/bubbletea/v2"

	"bttui/engine/project"
	"bttui/engine/treetest"
)

func limitedTo(msec string) string {
	return treetest.Wrap(`<Timeout msec="` + msec + `"><Grasp/></Timeout>`)
}

func pairScreen(t *testing.T, width, height int, scenario string) *screen {
	return sideBySide(t, width, height, limitedTo("500"), limitedTo("2000"), scenario)
}

func sideBySide(t *testing.T, width, height int, left, right, scenario string) *screen {
	files := newMemoryDisk("t.xml", left, "u.xml", right, "t.bts", scenario)
	options := testOptions
	options.Second = "u.xml"
	m, err := debuggerModel(project.Config{FS: files, Path: "t.xml"}, options)
	if err != nil {
		t.Fatal(err)
	}
	s := show(t, m, width, height)
	s.files = files
	return s
}

func TestTwoTreesRunInStepAndTheirFirstDifferenceIsMarked(t *testing.T) {
	s := pairScreen(t, 140, 30, "mock Grasp success after 1s").shows("1 t.xml", "u.xml")
	s.keys("t a a").shows("0.3 s left", "1.8 s left").shows("the same up to 0.200 s").lacks("≠")
	s.keys("]").shows("first differ at 0.500 s: t.xml halts Grasp, and u.xml does not").shows("≠", "Grasp", "halted", "running")
	s.keys("t T T").shows("Timeout", "·", "Timeout", "·").keys("D").shows("tick 2", "0.500 s")
	// A new future with a quick grasp has no difference.
	s.keys("r j m s t").lacks("≠").shows("t.xml", "SUCCESS", "u.xml", "SUCCESS")
}

func TestTheLeadPassesToTheTreeThatIsStillRunning(t *testing.T) {
	s := pairScreen(t, 140, 30, "mock Grasp success after 1s\nplay")
	s.keys("enter").shows("t.xml has finished").shows("FAILURE at 0.500 s", "1 u.xml", "RUNNING")
	s.keys("c").shows("FAILURE at 0.500 s", "SUCCESS at 1.000 s")
	s.send(tea.MouseClickMsg{X: 5, Y: 3, Button: tea.MouseLeft})
	s.shows("1 t.xml").keys("|").shows("1 u.xml", "SUCCESS at 1.000 s").keys("\\").lacks("t.xml").keys("|").shows("no second tree")
}

func TestPlayGoesOnUntilBothTreesHaveFinished(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := pairScreen(t, 140, 30, "mock Grasp success after 1s").keys("space")
		for s.elapse() {
			continue
		}
		s.shows("FAILURE at 0.500 s", "SUCCESS at 1.000 s")
	})
}

func TestASavedTreeIsComparedAgain(t *testing.T) {
	s := pairScreen(t, 140, 30, "mock Grasp success after 1s").prompt("play 700ms").shows("first differ").keys("|")
	s.saved(limitedTo("2000")).lacks("≠").shows("the same up to 0.700 s")
}

func TestDiffOpensItsScenarioSideBySide(t *testing.T) {
	s := newScreen(t, 140, 40, "t.xml", limitedTo("500")).saved(limitedTo("2000"))
	s.prompt("diff").shows("Play it side by side").keys("enter")
	s.shows("the old t.xml", "1 the new t.xml").shows("first differ at 0.500 s")

	s.files.write("u.xml", limitedTo("700"))
	s.keys("u").prompt("diff u.xml").keys("enter").shows("u.xml", "1 t.xml").shows("first differ at 0.700 s")
}

func TestAFoldedDiagramKeepsTheDifferenceInView(t *testing.T) {
	tree := func(msec string) string {
		wide := strings.Repeat("<Sequence><Look/><Listen/></Sequence>", 6)
		return treetest.Wrap(`<Sequence><Sequence>` + wide + `<Inverter><Timeout msec="` + msec + `"><Grasp/></Timeout></Inverter></Sequence><Carry/></Sequence>`)
	}
	s := sideBySide(t, 120, 36, tree("500"), tree("2000"), "mock Grasp success after 1s").keys("y t ]")
	s.keys("g").shows("≠[Grasp]")
	// With the selection far from it, there is no room for both.
	s.keys("j j j").lacks("≠[Grasp]").shows("≠ +")
}

func TestALessonMayHaveASecondTree(t *testing.T) {
	other := strings.ReplaceAll(limitedTo("2000"), "Main", "Patient")
	const lesson = "lesson Two\nmock Grasp success after 1s\nsay Watch.\nplay\nsay Done."
	s := newScreen(t, 100, 30, "t.xml", limitedTo("500"), "t.beside.xml", other, "t.bts", lesson).shows("1 Main", "Patient")
	s.keys("enter").shows("FAILURE at 0.500 s", "SUCCESS at 1.000 s").keys("backspace").lacks("SUCCESS at")
}

func TestDiffNamesTheFilesInTheirOrderWhicheverHasTheKeys(t *testing.T) {
	const finding = "They differ at 0.500 s: t.xml halts Grasp, and u.xml does not"
	s := pairScreen(t, 140, 30, "mock Grasp success after 1s")
	s.keys("E").shows(finding).shows("Played on, t.xml returns FAILURE").keys("esc")
	s.keys("| E").shows(finding).keys("enter").shows("t.xml", "1 u.xml").shows("first differ at 0.500 s: t.xml halts Grasp")
	s.keys("\\").prompt("diff t.xml").shows(finding)
}

func TestTheKeysPassToATreeThatIsStillCatchingUp(t *testing.T) {
	xml := treetest.Bench("controls", 300)
	s := sideBySide(t, 140, 30, xml, xml, "").keys(":").typed("tick 3000").press("enter")
	s.pressPatiently("|", "t").settle()
	s.shows("1 u.xml").shows("tick 3001").lacks("Still working")
}
