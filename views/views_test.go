package views

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"

	tea "charm.land/bubbletea/v2"

	"bttui/engine/treetest"
)

func TestTheExampleTellsItsStory(t *testing.T) {
	s := example(t, 80, 24).shows("pick.xml", "BT.CPP 4.10", "100 ms").lacks("rolling").shows("Press space to play")
	s.keys(". . .").shows("Retry", "attempt 1 of 3", "running").shows("Timeout", "▱", "1.5 s").shows("+1.5 s", "Timeout")
	s.keys(".").shows("Grasp", "halted").shows("Timeout", "running")
	s.keys(".").shows("attempt 2 of 3").shows("Timeout failed")
	s.keys("c").shows("SUCCESS", "5.400 s").shows("battery", "0.75", "Carry")
}

func TestPlayLingersOnAHaltAndEndsWithTheTree(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := example(t, 80, 24).keys("space")
		lingered := false
		for frames := 0; s.elapse(); frames++ {
			if frames > 1000 {
				t.Fatal("play never ended")
			}
			if strings.Contains(s.text(), "Timeout halted Grasp") && strings.Contains(s.text(), "tick 24 ") {
				lingered = true
			}
		}
		s.shows("SUCCESS", "5.400 s")
		if !lingered {
			t.Error("the halt was never on screen by itself")
		}
	})
}

func TestMockAskAndForce(t *testing.T) {
	s := newScreen(t, 100, 30, "t.xml", treetest.Wrap(`<Sequence><A/><B/></Sequence>`)).shows("A", "stand-in")
	s.keys("j m a t").shows("A", "ask", "? asks").shows("s success", "f failure")
	s.keys("r").shows("A", "running").keys("! f").shows("forced ✗").keys("t").shows("FAILURE")
	s.keys("m s t").shows("rests on a stand-in for B")
}

func TestBlackboardForm(t *testing.T) {
	s := newScreen(t, 120, 30, "t.xml", treetest.Wrap(`<Sleep msec="{wait}"/>`)).shows("Nothing here sets wait")
	s.keys("t").shows("Error", "wait is not set").keys("i").shows("wait", "read by Sleep")
	s.typed("soon").keys("enter").shows("'soon' is not a whole number").shows("wait = soon")
	s.keys("ctrl+u").typed("50").keys("enter").shows("Sleep", "running").shows("wait", "50", "unsigned", "you")
	s.keys("=").typed("mode").keys("enter").typed("fast").keys("enter").shows("mode", "'fast'", "string", "you")
	s.keys("3 j enter ctrl+u").typed("-1").keys("enter").shows("wait is unsigned").shows("wait = -1")
	s.keys("esc k d").shows("You removed mode").lacks("string")
}

func TestScopesAndRemappings(t *testing.T) {
	s := newScreen(t, 140, 30, "t.xml", `<root BTCPP_format="4" main_tree_to_execute="M"><BehaviorTree ID="M"><SubTree ID="S" name="dock" to="{goal}" tries="2"/></BehaviorTree>
		<BehaviorTree ID="S"><Go target="{to}"/></BehaviorTree></root>`)
	s.prompt("set goal home").keys("j").shows("dock/").shows("to → @goal", "'home'").shows("tries", "2", "int", "the file").shows("target", "{to} → @goal = 'home'")
}

func TestFoldsAndCursorOutliveAReload(t *testing.T) {
	const before = `<Sequence><Fallback name="shut"><Hidden/></Fallback><Inverter><Here/></Inverter></Sequence>`
	s := newScreen(t, 80, 24, "t.xml", treetest.Wrap(before)).keys("j h /").typed("here").keys("enter t")
	s.saved(treetest.Wrap(strings.Replace(before, "<Fallback", "<New/><Fallback", 1)))
	s.shows("▸ ? shut").shows("▌", "Here").shows("+", "New").shows("the new New is ticked")
	s.saved("<root>\n  <BehaviorTree>\n  </root>").shows("Not reloaded: t.xml:3:3").shows("│ </root>").shows("▌", "Here")
	s.saved(treetest.Wrap(strings.ReplaceAll(before, "Inverter", "ForceSuccess"))).lacks("Not reloaded").shows("tick 1: Sequence now succeeds")
}

func TestWhyLinksCanBeVisited(t *testing.T) {
	s := example(t, 80, 24).prompt("play 2.6s").keys("w").shows("Why: Grasp").shows("missed by 500 ms")
	s.keys("j j enter").shows("tick 24/27", "2.400 s").shows("▌", "Grasp", "halted").shows("Why: Grasp")
	s.keys("esc a").shows("new future").keys("u $").shows("tick 27", "2.600 s")
}

func TestTimelineScrubsByKeyAndMouse(t *testing.T) {
	s := example(t, 140, 40).keys("c v").shows("Grasp", "━━━✓").shows("a column is 100 ms")
	s.keys("H").shows("4.400 s").keys("+").shows("a column is 50 ms").keys("0")
	left := s.columnOf("━")
	s.send(tea.MouseClickMsg{X: left + 10, Y: 8, Button: tea.MouseLeft})
	s.shows("tick 11/55", "1.000 s")
	s.send(tea.MouseMotionMsg{X: left + 20, Y: 8, Button: tea.MouseLeft})
	s.shows("tick 21/55", "2.000 s")
}

func TestBreakpointsShowAndAreListed(t *testing.T) {
	s := example(t, 100, 30).keys("/").typed("carry").keys("enter b b").shows("◉", "Carry")
	s.keys("c").shows("◉▶", "Carry").shows("Stopped at #1").keys("B").shows("#1", "break Carry").keys("d esc").lacks("◉▶")
}

func TestAReloadLeavesNothingPointingAtTheOldTree(t *testing.T) {
	before, after := treetest.Wrap(`<Sequence><A/><B/><C/><D/></Sequence>`), treetest.Wrap(`<Sequence><D/></Sequence>`)
	newScreen(t, 80, 24, "t.xml", before).keys("G b b B").saved(after).keys("enter").shows("▌◉", "D")
	newScreen(t, 80, 24, "t.xml", before).keys("j m").saved(after).lacks("behave?")
	newScreen(t, 80, 24, "t.xml", before).keys("t G w").shows("Why: D").saved(after).lacks("Why: D")
}

func TestTheFormKeepsItsAnswers(t *testing.T) {
	s := newScreen(t, 120, 30, "t.xml", treetest.Wrap(`<ScriptCondition code="low &lt; high"/>`))
	s.keys("i").typed("5").keys("enter").typed("3").keys("enter t").shows("FAILURE")
	s.keys("i").shows("low", "= 5").keys("ctrl+u").typed("9").keys("ctrl+d").shows("SUCCESS")
}

func TestFindingsShowAndRefresh(t *testing.T) {
	s := newScreen(t, 120, 30, "t.xml", treetest.Wrap(`<Timeout msec="0"><A/></Timeout>`))
	s.shows("Timeout ▲").shows("1 warning").shows("▲ A Timeout of 0").keys("W").shows("t.xml:1:", "[useless-timeout]").keys("esc")
	s.saved(treetest.Wrap(`<Timeout msec="0"> <!-- bttui: ignore useless-timeout --> <A/></Timeout>`))
	s.lacks("▲")
}

func TestReachFromHereAndTakeItBack(t *testing.T) {
	s := newScreen(t, 80, 24, "t.xml", treetest.Wrap(`<Fallback><Timeout msec="500"><A/></Timeout><B/></Fallback>`))
	s.keys("j j > h").shows("A is halted after 1 tick").shows("advance 500ms").keys("enter").shows("A", "mock", "halted")
	s.keys("u").shows("tick 0").shows("A", "stand-in").prompt("reach A running while B").shows("Unreachable")
}

func TestPromptCompletesAndKeepsAMistake(t *testing.T) {
	s := example(t, 80, 24).keys(": m o c tab G tab").shows(":mock Grasp")
	s.typed("succses").keys("enter").shows(`did you mean "success"?`).shows(":mock Grasp succses")
	s.keys("esc").prompt("print 1 + 1").shows("1 + 1 = 2").keys(": up").shows(":print 1 + 1")
}

func TestSeveralTreesOfferAChoice(t *testing.T) {
	s := newScreen(t, 80, 24, "t.xml", `<root><BehaviorTree ID="One"><A/></BehaviorTree><BehaviorTree ID="Two"><B/></BehaviorTree></root>`)
	s.shows("Which tree").keys("j enter").shows("1 Two").shows("BT.CPP 3.8?")
}

func TestAMockedLeafShowsItsPortsBeforeItsFirstTick(t *testing.T) {
	example(t, 120, 30).keys("/").typed("Grasp").keys("enter").shows("pose", "{part} not set").shows("mock", "success after 2s")
}

func TestTheBlackboardsColumnsFitTheRowsAfterAJump(t *testing.T) {
	var setUp strings.Builder
	for i := range 100 {
		fmt.Fprintf(&setUp, "set k%d 1\n", i)
	}
	setUp.WriteString("set the_longest_name_comes_last 1")
	s := newScreen(t, 80, 24, "t.xml", treetest.Wrap("<A/>"), "t.bts", setUp.String())
	s.keys("3 G").shows("the_longest_name_comes_last")
}

func TestAnotherVersionReplaysTheRun(t *testing.T) {
	s := newScreen(t, 120, 30, "t.xml", treetest.Wrap(`<ScriptCondition code="10-3-2 == 5"/>`))
	s.keys("t").shows("SUCCESS").shows("BT.CPP 4.10 is a guess, and 4.7.0 to 4.8.4 would differ").keys("W").shows(":btcpp VERSION").keys("esc")
	s.prompt("btcpp 4.8").shows("BT.CPP 4.8.4", "FAILURE").keys("w").shows("known bug", "4.9.0 mends it")
}
