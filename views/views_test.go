package views

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"bttui/engine/debug"
	"bttui/engine/scenario"
	"bttui/engine/source"
	"bttui/engine/treetest"
	"bttui/trees"
)

// screen drives a model without a terminal. It does the model's work, but none of its timers.
type screen struct {
	*model
	t     testing.TB
	files fstest.MapFS
}

func newScreen(t testing.TB, width, height int, pathsAndTexts ...string) *screen {
	t.Helper()
	s := &screen{t: t, files: treetest.Files(pathsAndTexts...)}
	var err error
	if s.model, err = newModel(debug.Config{FS: s.files, Path: pathsAndTexts[0], MaxTicks: 400}, Options{Shade: Dark}); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.close)
	s.Init()
	s.send(tea.WindowSizeMsg{Width: width, Height: height})
	return s
}

func example(t testing.TB, width, height int) *screen {
	xml, _ := trees.FS.ReadFile("pick.xml")
	scenario, _ := trees.FS.ReadFile("pick.bts")
	return newScreen(t, width, height, "pick.xml", string(xml), "pick.bts", string(scenario))
}

func (s *screen) send(msg tea.Msg) {
	for s.Update(msg); s.session != nil && s.session.Busy(); {
		s.Update(pumpMsg{})
	}
	for s.View(); s.focus == timelinePaneID && s.timeline.more != nil && s.page == nil && len(s.placed) > 0; {
		s.View()
	}
}

var namedKeys = map[string]rune{
	"enter": tea.KeyEnter, "esc": tea.KeyEscape, "tab": tea.KeyTab, "space": tea.KeySpace, "up": tea.KeyUp, "down": tea.KeyDown,
	"left": tea.KeyLeft, "right": tea.KeyRight, "pgup": tea.KeyPgUp, "pgdown": tea.KeyPgDown, "home": tea.KeyHome, "end": tea.KeyEnd, "delete": tea.KeyDelete,
	"backspace": tea.KeyBackspace,
}

func keyMsg(name string) tea.KeyPressMsg {
	if rest, ok := strings.CutPrefix(name, "ctrl+"); ok {
		return tea.KeyPressMsg{Code: rune(rest[0]), Mod: tea.ModCtrl}
	}
	if name == "shift+tab" {
		return tea.KeyPressMsg{Code: tea.KeyTab, Mod: tea.ModShift}
	}
	if code, ok := namedKeys[name]; ok {
		return tea.KeyPressMsg{Code: code}
	}
	return tea.KeyPressMsg{Code: []rune(name)[0], Text: name}
}

func (s *screen) keys(names string) *screen {
	for name := range strings.FieldsSeq(names) {
		s.send(keyMsg(name))
	}
	return s
}

func (s *screen) resized(width, height int) *screen {
	s.send(tea.WindowSizeMsg{Width: width, Height: height})
	return s
}

func (s *screen) typed(text string) *screen {
	s.send(tea.PasteMsg{Content: text})
	return s
}

func (s *screen) prompt(command string) *screen { return s.keys(":").typed(command).keys("enter") }

func (s *screen) saved(text string) *screen {
	s.files["t.xml"] = &fstest.MapFile{Data: []byte(text)}
	s.send(s.load()())
	return s
}

func (s *screen) text() string { return ansi.Strip(s.View().Content) }

// shows checks that some line holds all the parts.
func (s *screen) shows(parts ...string) *screen {
	s.t.Helper()
	for line := range strings.Lines(s.text()) {
		if !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(line, part) }) {
			return s
		}
	}
	s.t.Fatalf("no line has %q:\n%s", parts, s.text())
	return s
}

func (s *screen) lacks(part string) *screen {
	s.t.Helper()
	if strings.Contains(s.text(), part) {
		s.t.Fatalf("the screen has %q:\n%s", part, s.text())
	}
	return s
}

func TestTheExampleTellsItsStory(t *testing.T) {
	s := example(t, 80, 24).shows("pick.xml", "BT.CPP 4.10", "rolling", "100 ms").shows("Press space to play")
	s.keys(". . .").shows("Retry", "attempt 1 of 3", "running").shows("Timeout", "▱", "1.5 s").shows("+1.5 s", "Timeout")
	s.keys(".").shows("Grasp", "halted").shows("Timeout", "running")
	s.keys(".").shows("attempt 2 of 3").shows("Timeout failed")
	s.keys("c").shows("SUCCESS", "5.400 s").shows("battery", "0.75", "double")
}

func TestPlayLingersOnAHaltAndEndsWithTheTree(t *testing.T) {
	s := example(t, 80, 24).keys("space")
	lingered := false
	for frames := 0; s.playing; frames++ {
		if frames > 1000 {
			t.Fatal("play never ended")
		}
		s.send(frameMsg{s.round, s.playedTo.Add(frameTime)})
		lingered = lingered || strings.Contains(s.text(), "Timeout halted Grasp") && s.session.Machine().Ticks() == 24
	}
	if s.shows("SUCCESS", "5.400 s"); !lingered {
		t.Error("the halt was never on screen by itself")
	}
}

func TestMockAskAndForce(t *testing.T) {
	s := newScreen(t, 100, 30, "t.xml", treetest.Wrap(`<Sequence><A/><B/></Sequence>`)).shows("A", "stand-in")
	s.keys("j m a t").shows("A", "ask", "? asks").shows("s success", "f failure")
	s.keys("r").shows("A", "running").keys("! f").shows("forced ✗").keys("t").shows("FAILURE")
	s.keys("m s t").shows("rests on stand-ins for B")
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
	s.shows("▸ shut").shows("▌", "Here").shows("+", "New").shows("the new New is ticked")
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
	s.send(tea.MouseClickMsg{X: s.timeline.left + 10, Y: 8, Button: tea.MouseLeft})
	s.shows("tick 11/55", "1.000 s")
	s.send(tea.MouseMotionMsg{X: s.timeline.left + 20, Y: 8, Button: tea.MouseLeft})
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
	linted := func() *screen {
		s.findings.lintedOf = nil
		s.send(s.refreshFindings()())
		return s
	}
	linted().shows("Timeout ▲").shows("1 warning").shows("▲ A Timeout of 0").keys("W").shows("t.xml:1:", "[useless-timeout]").keys("esc")
	s.saved(treetest.Wrap(`<Timeout msec="0"> <!-- bttui: ignore useless-timeout --> <A/></Timeout>`))
	linted().lacks("▲")
}

func TestReachFromHereAndTakeItBack(t *testing.T) {
	s := newScreen(t, 80, 24, "t.xml", treetest.Wrap(`<Fallback><Timeout msec="500"><A/></Timeout><B/></Fallback>`))
	s.keys("j j > h").shows("A is halted after 1 tick").shows("advance 500ms").keys("enter").shows("A", "mock", "halted")
	s.keys("u").shows("tick 0").shows("A", "stand-in").prompt("reach A running while B").shows("Unreachable")
}

func TestPromptCompletesAndKeepsAMistake(t *testing.T) {
	s := example(t, 80, 24).keys(": m o tab G tab").shows(":mock Grasp")
	s.typed("succses").keys("enter").shows(`did you mean "success"?`).shows(":mock Grasp succses")
	s.keys("esc").prompt("print 1 + 1").shows("1 + 1 = 2").keys(": up").shows(":print 1 + 1")
}

func TestSeveralTreesOfferAChoice(t *testing.T) {
	s := newScreen(t, 80, 24, "t.xml", `<root><BehaviorTree ID="One"><A/></BehaviorTree><BehaviorTree ID="Two"><B/></BehaviorTree></root>`)
	s.shows("Which tree").keys("j enter").shows("1 Two").shows("BT.CPP 3.8?", "humble")
}

func TestEditorGetsThePathAsAnArgument(t *testing.T) {
	pos := source.Pos{File: &source.File{Path: "/a/$(x); -b.xml", Text: "\n <A/>"}, Offset: 2}
	for editor, want := range map[string]string{"vim -u NONE": "+2|/a/$(x); -b.xml", "code --wait": "--goto|/a/$(x); -b.xml:2:2"} {
		cmd, err := editorCommand(editor, pos)
		if err != nil || strings.Join(cmd.Args, "|") != "sh|-c|"+editor+` "$@"|sh|`+want {
			t.Errorf("%q, %v", cmd.Args, err)
		}
	}
}

// hostile has wide names, and control sequences wherever a file can put text.
const hostile = `<root BTCPP_format="4" main_tree_to_execute="M&#27;]0;x&#7;"><BehaviorTree ID="M&#27;]0;x&#7;"><Sequence name="집어서 옮기기&#x9b;2J">
	<Script code="a := '&#27;[2J&#10;二'"/><Timeout msec="300"><잡기 name="&#27;[31m물체&#x202e;" p="{a}&#27;"/></Timeout>
	<SubTree ID="S" k="{a}"/><Odd><Inverter/></Odd></Sequence></BehaviorTree><BehaviorTree ID="S"><Sleep msec="{t}"/></BehaviorTree></root>`

func benchScreen(b *testing.B, nodes int) *screen {
	return newScreen(b, 140, 40, "t.xml", treetest.Bench("controls", nodes)).prompt("tick 500")
}

func BenchmarkFrame(b *testing.B) {
	for _, nodes := range []int{50, 50_000} {
		b.Run(fmt.Sprint(nodes), func(b *testing.B) {
			s := benchScreen(b, nodes).keys("G")
			for b.Loop() {
				s.View()
			}
		})
	}
}

// BenchmarkKey times a key up to the frame that shows its result or its progress.
func BenchmarkKey(b *testing.B) {
	for _, nodes := range []int{50, 1_000, 50_000} {
		for _, keys := range []string{"j k", "t", "s", "a", "T t", "S s", "w esc", "H L", "v v", "v l h v", "/ z z esc", "? esc"} {
			b.Run(fmt.Sprint(nodes, "/", keys), func(b *testing.B) {
				timeKeys(b, benchScreen(b, nodes), keys)
			})
		}
	}
}

func timeKeys(b *testing.B, s *screen, keys string) {
	var times []time.Duration
	for b.Loop() {
		for key := range strings.FieldsSeq(keys) {
			began := time.Now()
			s.Update(keyMsg(key))
			s.View()
			times = append(times, time.Since(began))
			s.send(drawMsg{})
		}
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)*95/100].Seconds()*1000, "ms-p95")
	b.ReportMetric(times[len(times)-1].Seconds()*1000, "ms-worst")
}

func TestKeysTypedDuringBriefWorkWaitTheirTurn(t *testing.T) {
	s := newScreen(t, 80, 24, "t.xml", treetest.Bench("controls", 300))
	work := func(since time.Duration) {
		line, _ := scenario.Parse("tick 300")
		if err := s.session.Do(line); err != nil {
			t.Fatal(err)
		}
		s.began = time.Now()
		s.workBegan = s.began.Add(-since)
		s.input(keyMsg("t"))
		s.input(keyMsg("t"))
		s.heldSince = s.heldSince.Add(time.Hour) // however slow this machine is
		s.send(pumpMsg{})
	}
	if work(0); s.session.Machine().Ticks() != 302 {
		t.Errorf("%d ticks, want 302", s.session.Machine().Ticks())
	}
	work(time.Minute)
	s.shows("Still working")
}

func TestAMockedLeafShowsItsPortsBeforeItsFirstTick(t *testing.T) {
	example(t, 120, 30).keys("/").typed("Grasp").keys("enter").shows("pose", "{part} not set").shows("mock", "success after 2s")
}
