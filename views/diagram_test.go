package views

import (
	"fmt"
	"os"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"bttui/engine/robot/robottest"
	"bttui/engine/treetest"
)

const slowGrasp = `<Fallback><Timeout msec="500"><Sequence name="Pick"><Grasp/></Sequence></Timeout><AlwaysSuccess name="GiveUp"/></Fallback>`

func graspDiagram(t *testing.T, width, height int) *screen {
	return newScreen(t, width, height, "t.xml", treetest.Wrap(slowGrasp), "t.bts", "mock Grasp running").keys("y")
}

// cellOf returns where a text first appears on the screen.
func (s *screen) cellOf(part string) (x, y int) {
	s.t.Helper()
	for y, line := range strings.Split(s.text(), "\n") {
		if before, _, found := strings.Cut(line, part); found {
			return ansi.StringWidth(before), y
		}
	}
	s.t.Fatalf("the screen lacks %q:\n%s", part, s.text())
	return 0, 0
}

// showsAbove checks that one text is in the row above another.
func (s *screen) showsAbove(upper, lower string) *screen {
	s.t.Helper()
	_, y := s.cellOf(upper)
	if !strings.Contains(strings.Split(s.text(), "\n")[y+1], lower) {
		s.t.Fatalf("%q is not above %q:\n%s", upper, lower, s.text())
	}
	return s
}

func TestTheTickGoesDownTheDiagramAndTheStatusComesUp(t *testing.T) {
	for _, size := range [][2]int{{120, 36}, {60, 16}} {
		s := graspDiagram(t, size[0], size[1]).keys("s s").showsAbove("↓ tick", "Timeout")
		s.keys("s s").showsAbove("↓ tick", "Grasp").keys("s").showsAbove("↑ running", "Grasp")
		s.keys("s").showsAbove("↑ running", "Pick").keys("S").showsAbove("↑ running", "Grasp")
		s.keys("t a a").shows("0.3 s")
	}
}

func TestAHaltTravelsDownTheDiagram(t *testing.T) {
	s := graspDiagram(t, 120, 36).keys("t ]").showsAbove("↓ halt", "Pick")
	s.elapse()
	s.showsAbove("↓ halt", "Grasp")
}

func TestKeysAndClicksMoveAlongTheDiagram(t *testing.T) {
	s := graspDiagram(t, 120, 36)
	s.keys("j").shows("2 Timeout").keys("l").shows("2 GiveUp").keys("k j").shows("2 GiveUp")
	s.keys("h Z").lacks("│ Grasp").shows("Timeout › Pick").shows("+2").keys("j").shows("2 Pick")
	x, y := s.cellOf("GiveUp")
	s.send(tea.MouseClickMsg{X: x, Y: y, Button: tea.MouseLeft})
	s.shows("2 GiveUp").keys("b b").shows("◉").keys("y").shows("◉", "□ GiveUp")
}

func TestALargeDiagramFollowsTheSelection(t *testing.T) {
	var leaves strings.Builder
	for i := range 3000 {
		fmt.Fprintf(&leaves, `<AlwaysSuccess name="Leaf%d"/>`, i)
	}
	deep := strings.Repeat("<Inverter>", 40) + `<AlwaysSuccess name="Deepest"/>` + strings.Repeat("</Inverter>", 40)
	for _, size := range [][2]int{{60, 16}, {200, 50}} {
		s := newScreen(t, size[0], size[1], "t.xml", treetest.Wrap("<Sequence>"+leaves.String()+deep+"</Sequence>")).keys("y")
		s.keys("/").typed("Leaf1500").keys("enter").shows("Leaf1499", "Leaf1500", "Leaf1501").shows("⋯ +14")
		s.keys("/").typed("Deepest").keys("enter").shows("1 ", "› … › Inverter").keys("z").shows("Deepest")
	}
}

func TestTheDiagramHasAnASCIIFormAndWideNamesLineUp(t *testing.T) {
	xml, err := os.ReadFile("testdata/navigate.xml")
	if err != nil {
		t.Fatal(err)
	}
	s := newScreen(t, 200, 50, "t.xml", string(xml)).keys("y t s s")
	s.options.ASCII = true
	if other := strings.IndexFunc(s.text(), func(r rune) bool { return r > '~' }); other >= 0 {
		t.Errorf("this is not ASCII: %.10q", s.text()[other:])
	}

	s = newScreen(t, 120, 36, "t.xml", treetest.Wrap(`<Sequence name="집기"><AlwaysSuccess name="물체를 찾는다"/></Sequence>`)).keys("y z")
	x, y := s.cellOf("물체를 찾는다 │")
	above := strings.Split(s.text(), "\n")[y-1]
	if corner, _, _ := strings.Cut(above, "┐"); ansi.StringWidth(corner) != x+ansi.StringWidth("물체를 찾는다 ") {
		t.Errorf("the frame does not fit the name:\n%s", s.text())
	}
}

func TestARobotsLogHasADiagram(t *testing.T) {
	s := logScreen(t, 160, 50, robottest.Path(t, "delivery.btlog")).keys("y /").typed("push").keys("enter b h C")
	s.shows("↓ halt")
}
