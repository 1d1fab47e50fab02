package views

import (
	"fmt"
	"strings"
	"testing"

	"bttui/engine/source"
	"bttui/engine/treetest"
	"bttui/keymap"
)

const replanning = `<PipelineSequence><RateController hz="1"><Plan/></RateController><Drive/></PipelineSequence>`

func replanningScreen(t *testing.T) *screen {
	const scenario = "period 100ms\nmock Plan success after 100ms\nmock Drive failure after 20s"
	return newScreen(t, 120, 36, "t.xml", treetest.Wrap(replanning), "t.bts", scenario)
}

func TestTheFirstScreenExplainsItselfAndGivesOneInstruction(t *testing.T) {
	for _, size := range [][2]int{{80, 24}, {120, 36}, {200, 50}} {
		s := example(t, size[0], size[1]).shows("bttui learn").shows("✓ earlier").shows("━━━━✓").shows("follows the run").shows("◇ decorator")
		s.shows("Press space").lacks("follows the scenario").keys("t").lacks("bttui learn")
	}
}

func TestAMutedBranchDoesNotStopTheNextChangeOrFillTheLog(t *testing.T) {
	s := replanningScreen(t).keys(". . /").typed("Rate").keys("enter M").shows("RateController is muted").lacks("✓ Plan succeeded")
	s.keys(".").shows("20.100 s", "FAILURE").shows("Log", "1 muted")
	s.saved(treetest.Wrap("<Sequence><New/>"+replanning+"</Sequence>")).shows("∅", "Plan").keys("/").typed("Plan").keys("enter M").shows("no longer muted").shows("✓ Plan succeeded")
}

func TestTheLogJoinsRepeats(t *testing.T) {
	s := replanningScreen(t).prompt("play 15s").shows("Drive started").shows("⋯ 12 rounds like the next")
	s.keys("6 Z").lacks("rounds like").lacks("Drive started")
}

func TestSearchLooksInThePaneWithTheFocus(t *testing.T) {
	s := replanningScreen(t).prompt("play 15s").keys("6 Z /").typed("drive st").keys("enter").shows("▌", "Drive started")
	s.keys("/").typed("nowhere").shows("Nothing in this pane matches").keys("esc").shows("▌", "Drive started")
	s.prompt("set alpha 1").prompt("set beta 2").keys("3 /").typed("BETA").keys("enter").shows("▌", "beta")
}

func TestALargeTreeKeepsItsBearings(t *testing.T) {
	var leaves strings.Builder
	for i := range 100 {
		fmt.Fprintf(&leaves, `<Leaf%d in="{key%d}"/>`, i, i)
	}
	xml := treetest.Wrap(`<Sequence name="Top"><Inverter><Fallback name="Inner">` + leaves.String() + `</Fallback></Inverter></Sequence>`)
	s := newScreen(t, 120, 36, "t.xml", xml).prompt("set key7 1").keys("G").shows("Main › Top › Inverter › Inner")
	s.shows("Blackboard", "99 not set").shows("key7", "you").keys("3 Z").shows("key0", "not set")
	s.keys("1 H").shows("Inverter › Inner +101")
}

func TestNarrationNamesTheUsersOwnKeys(t *testing.T) {
	keys, err := keymap.Parse(&source.File{Text: "debugger.forward = ctrl+t"})
	if err != nil {
		t.Fatal(err)
	}
	s := newScreen(t, 80, 24, "t.xml", treetest.Wrap("<A/>"), "t.bts", "tick\nsay Press {key:t} or {key:s}, {not} this.")
	s.ctx.Keys = keys
	s.keys("enter enter").shows("Press ctrl+t or s, {not} this.")
}

func TestASearchFindsANamesakeAsTheScreenCallsIt(t *testing.T) {
	s := newScreen(t, 120, 30, "t.xml", treetest.Wrap(`<Sequence><Wait/><Go/><Wait/></Sequence>`)).shows("Wait#4")
	s.keys("/").typed("wait#4").keys("enter").shows("▌", "Wait#4")
	s.keys("/").typed("#3").keys("enter").shows("▌", "Go")
	s.keys("/").typed("Wait#3").shows("No node matches")
}
