package debug_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"bttui/engine/blackboard"
	"bttui/engine/debug"
)

const limited = `<Sequence><A/><Timeout msec="1000"><Grasp/></Timeout></Sequence>`

func TestStepping(t *testing.T) {
	r := open(t, limited).do("mock Grasp running")
	for _, c := range [][2]string{
		{"step", "Sequence is about to be ticked"}, {"step", "A is about to"}, {"next", "A succeeded: it is a stand-in"},
		{"next", "Timeout is about to"}, {"step", "Grasp is about to"}, {"finish", "Timeout is running"},
		{"step", "Sequence is running"}, {"step", "Grasp started"},
	} {
		r.do(c[0]).says(c[1]).at(1, "0.000 s")
	}
	r.refuses("finish", "no tick is under way")
	r.do("step; advance 1s").at(2, "1.000 s").says("Timeout halted Grasp: its 1 s ran out at 1.000 s while Grasp was running. Timeout reports it on the next tick.")
	r.do("tick").says("Timeout failed")
}

func TestEditInsideATick(t *testing.T) {
	open(t, `<Sequence><A/><ScriptCondition code="go"/></Sequence>`).do("set go false; until A return; set go true; tick; expect root success")
}

func TestHaltTellsItsPath(t *testing.T) {
	r := open(t, limited).do("mock Grasp running; tick; halt").says("You halted Sequence. The halt went on to Timeout → Grasp.")
	r.do("tick; halt Timeout; expect Grasp halted; expect root running; halt A").says("A was not running")
}

func TestPlay(t *testing.T) {
	r := open(t, `<Sequence><Sleep msec="250"/><Repeat num_cycles="3"><A/></Repeat><B/></Sequence>`).do("mock B success after 1s")
	r.do("play 200ms").at(3, "0.200 s")
	r.do("play 60ms").at(6, "0.260 s") // the timer wakes the host, and so does each cycle but the last
	r.do("play change").at(16, "1.250 s").do("expect root success")
	r.do("loop on; play 10s").at(137, "11.250 s")
}

func TestNav2SleepsThroughWakeUpsInOlderReleases(t *testing.T) {
	const xml = `<PipelineSequence><Sleep msec="15"/></PipelineSequence>`
	open(t, xml).do("play").at(3, "0.015 s").do("ros jazzy").at(3, "0.020 s")
}

func TestAsk(t *testing.T) {
	r := open(t, `<Sequence><A/><B/></Sequence>`).do("mock * ask; play").says("A asks")
	r.refuses("tick", "A is waiting for an answer: force A success")
	r.do("set x 1; force A running").at(2, "0.100 s").says("A asks")
	r.do("force A success").says("B asks").do("mock B failure after 1s").at(12, "1.100 s").do("expect root failure")
	want := r.picture()
	if r.edit(`<Sequence><A/><B/></Sequence>`); r.picture() != want {
		t.Error("the answers did not survive a reload")
	}
}

func TestNotices(t *testing.T) {
	for _, c := range []struct{ xml, scenario, want string }{
		{limited, "mock Grasp success after 500ms; tick; advance 800ms", "Grasp was ready at 0.500 s, but nothing ticked it: the clock jumped on to 0.800 s."},
		{limited, "mock Grasp success after 500ms; tick; advance 2s", "Grasp was ready at 0.500 s, but nothing ticked it before it was halted."},
		{limited, "mock Grasp success after 450ms; tick; advance 400ms; tick; advance 100ms", ""},
		{limited, "mock Grasp success after 500ms; tick; advance next", ""},
		{limited, "mock Grasp running; tick; advance 2s", "Timeout's time was up at 1.000 s, but nothing ticked it: the clock jumped on to 2.000 s."},
		{limited, "mock A success; mock Grasp success after 1040ms; play", "Grasp missed by 40 ms, less than one period: it would have been ready at 1.040 s."},
		{limited, "mock Grasp running; tick; halt Grasp; advance 1s", "Timeout: its 1 s ran out at 1.000 s while Grasp was not running, so it did not fire and now never will."},
		{`<Delay delay_msec="100"><A/></Delay>`, "tick; advance 1s", "Delay's time was up at 0.100 s, but nothing ticked it: the clock jumped on to 1.000 s."},
		{`<Sequence><A _skipIf="true"/><B/></Sequence>`, "tick", "This SUCCESS rests on stand-ins for B."},
		{`<Fallback><Mine><A/></Mine><B/></Fallback>`, "tick", "This SUCCESS rests on guesses about Mine and stand-ins for A."},
		{`<Repeat num_cycles="-1"><AlwaysSuccess/></Repeat>`, "play 50ms", "Repeat spins: it asked for 1,000 ticks at one instant. On a robot that keeps a core busy; play lets the clock move on."},
		{`<A/>`, "mock A running; play", "Play stopped at its limit of 2000 ticks, with the tree still going."},
		{`<A/>`, "advance next", "Nothing is waiting for the clock, so it stands still."},
	} {
		if got := open(t, c.xml).do(c.scenario).notices(); got != c.want {
			t.Errorf("%s:\n got %q\nwant %q", c.scenario, got, c.want)
		}
	}
}

func TestErrorPausesAtItsNode(t *testing.T) {
	r := open(t, `<Sequence><A/><Sleep msec="{wait}"/></Sequence>`).do("tick 5").at(1, "0.000 s")
	if raised := r.Raised(); raised == nil || raised.Node.ID != 3 || r.Stopped() != debug.AtError {
		t.Fatalf("raised %v", raised)
	}
	if r.do("set wait 10; play; expect root success"); r.Raised() != nil {
		t.Fatal("the error outlived its fix")
	}
}

func TestSelectors(t *testing.T) {
	r := open(t, "<Sequence name=\"Move\">\n<Move goal=\"home\"/>\n<Fallback name=\"try it\"><Move goal=\"dock\"/></Fallback></Sequence>")
	r.do("mock Move failure; mock Move[goal=home] success; tick; expect tree.xml:2 success; expect \"try it/Move\" failure; expect Move::4 failure")
	r.refuses("halt Move", "matches 3 nodes; use the uid of one: 1 (Sequence, tree.xml:1), 2 (Move, tree.xml:2) and 4 (Move, tree.xml:3)")
	r.refuses("halt Mvoe", `did you mean "Move"?`).refuses("halt 9", "from 1 to 4").refuses("mock root success", "only a leaf")
	r.refuses("mock 2 success with goal=1", "no port goal with a {key}").refuses("mock Fallback like Timout", `did you mean "Timeout"?`)
	r.has("the selector", r.Selector(4), "Move[goal=dock]")
}

func TestTypedValues(t *testing.T) {
	r := open(t, `<Sleep msec="{wait}"/>`).do("set n 1; set word hello")
	for _, c := range []struct{ key, typed, want string }{
		{"new1", "fast", "'fast'"}, {"new2", "n", "'n'"}, {"new3", "two words, it's \"so\"", "'two words, it's \"so\"'"},
		{"new4", "-2.5", "-2.5"}, {"new5", "=n + 1", "2"}, {"new6", "'7'", "'7'"}, {"word", "42", "'42'"}, {"new7", "", "''"},
		{"n", "1.5", "keeps its type: 1.5 is not a whole number"}, {"n", "12 apples", "'12 apples' is not"},
		{"wait", "-1", "wait is unsigned"}, {"wait", "soon", "'soon' is not a whole number"}, {"wait", "20", "20"},
	} {
		key := blackboard.Key{Name: c.key}
		before := r.Machine().Peek().Lookup(key).Value
		line, err := r.Assignment(key, c.typed)
		if err == nil {
			err = r.Do(line)
		}
		r.Finish()
		after := r.Machine().Peek().Lookup(key).Value
		if err == nil && after.String() != c.want || err != nil && (after != before || !strings.Contains(err.Error(), c.want)) {
			t.Errorf("%s = %s: got %s, %v; want %s", c.key, c.typed, after, err, c.want)
		}
	}
}

func TestWanted(t *testing.T) {
	r := open(t, `<root BTCPP_format="4" main_tree_to_execute="M"><BehaviorTree ID="M"><Sequence><Script code="own := 1"/>
		<Sense out="{seen}"/><Sleep msec="{wait}" _skipIf="own == seen"/><SubTree ID="S" name="s"/></Sequence></BehaviorTree>
		<BehaviorTree ID="S"><ScriptCondition code="mode == FAST"/></BehaviorTree></root>`)
	lines := func() (set []string) {
		for _, wanted := range r.Wanted() {
			set = append(set, fmt.Sprint("set ", wanted.Path, " ", wanted.Example))
		}
		return set
	}
	r.has("the list", strings.Join(lines(), "; "), "set seen 0; set wait 0; set s/mode 0; set FAST 4")
	r.do("mock Sense success with out=2")
	r.do(strings.Join(lines(), "; ")).do("tick; expect ScriptCondition failure")
	if len(lines()) > 0 {
		t.Errorf("still wanted: %v", lines())
	}
}

func TestReloadKeepsTheUsersPlace(t *testing.T) {
	r := open(t, limited).do("mock 4 success after 1500ms; set n 1; tick; advance next; tick; expect root failure")
	r.edit(`<Sequence><New/><A/><Inverter><Inverter><Timeout msec="2000"><Grasp name="renamed"/></Timeout></Inverter></Inverter></Sequence>`)
	r.at(2, "1.500 s").do("expect root success; expect that n == 1")
}

func TestReloadInsideATick(t *testing.T) {
	r := open(t, `<Sequence><A/><ScriptCondition code="n == 2"/></Sequence>`).do("set n 1; tick; until A return; set n 2; step")
	r.edit(`<Sequence><Script code="n = 5"/><A/><ScriptCondition code="n == 2"/></Sequence>`).says("ScriptCondition is about to").do("tick; expect root success").at(2, "0.000 s")
}

func TestRealTimePlayIsReplayedToItsResult(t *testing.T) {
	r := open(t, limited).do("mock Grasp success after 1500ms")
	for first := true; first || r.Hosting(); first = false {
		if err := r.Pace(33 * time.Millisecond); err != nil {
			t.Fatal(err)
		}
		r.Finish()
	}
	r.at(11, "1.000 s").has("the scenario", r.Scenario(false), "1.5s\nplay\n")
	r.edit(strings.Replace(limited, "1000", "2000", 1)).at(16, "1.500 s").do("expect root success")
}

func TestInputsOutliveTheirNode(t *testing.T) {
	r := open(t, limited).do("mock 4 failure; tick")
	r.edit(`<Sequence><A/></Sequence>`).do("expect root success").has("the warnings", r.Warnings().Error(), "“mock Grasp failure” does nothing for now, and is kept")
	if r.edit(limited).do("expect root failure"); len(r.Warnings()) > 0 {
		t.Error(r.Warnings())
	}
}

func TestTwinsKeepTheirMocks(t *testing.T) {
	r := open(t, `<Parallel><A/><Beep/><B/><Beep/></Parallel>`).do("mock 3 running; mock 5 failure; tick")
	r.edit(`<Parallel><Beep/><A/><Beep/><B/><Beep/></Parallel>`).do("expect 2 success; expect 4 halted; expect 6 failure")
}

func TestBrokenSaveChangesNothing(t *testing.T) {
	r := open(t, `<SubTree ID="S"/>`, "s.xml", `<BehaviorTree ID="S"><A/></BehaviorTree>`).do("mock A running; tick")
	want := r.picture()
	r.has("the error", fmt.Sprint(r.save("s.xml", `<BehaviorTree ID="S"><A>`)), "s.xml:1:22")
	r.has("the error", fmt.Sprint(r.save("tree.xml", `<BehaviorTree>`)), "tree.xml:1:1")
	if r.picture() != want {
		t.Error("the run changed")
	}
}

func TestScenarioBesideTheTree(t *testing.T) {
	r := open(t, limited, "tree.bts", "mock Grasp failure\nmock Nobody running\ntick\nadvance 1s")
	r.at(0, "0.000 s").has("the warnings", r.Warnings().Error(), `tree.bts:2:1: “mock Nobody running” does nothing for now`)
	if err := r.Follow(); err != nil {
		t.Fatal(err)
	}
	r.Finish()
	r.do("expect root failure")
	if err := r.save("tree.bts", "mock Grasp running\ntick\nadvance 1s"); err != nil {
		t.Fatal(err)
	}
	line, _ := r.do("expect root running").Upcoming()
	r.has("the next line", line.Text, "advance 1s")
}

func TestRestartKeepsMocksAndCanBeUndone(t *testing.T) {
	r := open(t, limited).do("set n 1; tick; mock Grasp running; set n 2; play 300ms; restart").at(0, "0.000 s")
	r.do("expect that n == 1; tick; expect Grasp running; undo").at(5, "0.300 s").do("expect that n == 2; redo").at(1, "0.000 s")
}

func TestCompletion(t *testing.T) {
	r := open(t, `<Sequence name="my job"><Grasp/></Sequence>`).do("set speed 1")
	for typed, want := range map[string]string{
		"adv": "advance", "advance n": "next", "mock g": "Grasp", `halt "my`: `"my job"`, "mock Grasp success af": "after",
		"mock Grasp success, f": "failure", "mock X like Inv": "Inverter", "at 1s set s": "speed", "expect that sp": "speed",
	} {
		if _, words := r.Complete(typed); !slices.Equal(words, []string{want}) {
			t.Errorf("%s: got %q, want %s", typed, words, want)
		}
	}
}
