package debug_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/timeline"
)

func TestRewind(t *testing.T) {
	r := open(t, limited).do("mock Grasp running; play").at(11, "1.000 s")
	r.do("back").at(10, "1.000 s").says("Timeout halted Grasp")
	r.do("back 3").at(7, "0.700 s").do("forward").at(8, "0.700 s").do("forward").at(9, "0.800 s")
	r.do("goto 250ms").at(3, "0.250 s").do("goto 2").at(2, "0.100 s")
	r.do("reverse-step").says("Sequence is running").do("reverse-step").says("Timeout is running")
	r.do("reverse-next").says("Timeout is about to").do("step; reverse-finish").says("Timeout is about to")
	r.do("reverse-continue").at(0, "0.000 s").refuses("back", "start of the run").refuses("goto 12", "only 11 ticks")
	r.do("goto end").at(11, "1.000 s")
}

func TestBackToAWrite(t *testing.T) {
	r := open(t, `<Sequence><A/><B/></Sequence>`).do(`set n 0; mock A success after 2 ticks do "n += 1"; loop on; play 750ms; set other 1`)
	r.do("back to n").at(6, "0.500 s").says("A succeeded").do("expect that n == 2")
	r.do("back to n").at(3, "0.200 s").do("back to n").at(0, "0.000 s").do("back to n")
	r.has("the notice", r.notices(), "no earlier write").refuses("back to m", "nothing has written m")
}

func TestBreakpoints(t *testing.T) {
	const xml = `<RetryUntilSuccessful num_attempts="9"><Timeout msec="300"><Grasp/></Timeout></RetryUntilSuccessful>`
	r := open(t, xml).do("mock Grasp running; set n 0; at 1s set n 1; break Grasp on halt hit 2; continue").at(6, "0.600 s")
	r.has("the answer", r.Answer().Text, "Stopped at #1, break Grasp on halt hit 2")
	r.do("watch n; continue").at(10, "1.000 s").do("break Timeout on failure if n == 1; continue").at(13, "1.200 s").says("Timeout failed")
	r.edit(`<Sequence><New/>` + xml + `</Sequence>`).says("Timeout failed")
	r.do("reverse-continue").at(10, "1.000 s").do("reverse-continue").at(6, "0.600 s").do("delete 2; continue").at(13, "1.200 s")
	r.do("delete; break Timeout on failure hit 1; reverse-continue").at(4, "0.300 s")
	r.has("the list", fmt.Sprint(r.Breakpoints()), "{4 break Timeout on failure hit 1 4 false}").refuses("delete 1", "no breakpoint #1")
}

func TestReloadSaysWhatChanged(t *testing.T) {
	r := open(t, limited).do("mock Grasp success after 1500ms; tick; advance next; tick")
	effect := r.edit(strings.Replace(limited, "1000", "2000", 1)).Effect()
	r.has("the effect", fmt.Sprint(effect.Changed, effect.Added, " ", effect.Difference), "map[3:true] map[] tick 2: Grasp now succeeds; before, it was halted")
	effect = r.edit(strings.NewReplacer("1000", "3000", "<A/>", "<New/><A/>").Replace(limited)).Effect()
	if got := fmt.Sprint(effect.Changed, effect.Added, effect.Difference); got != "map[4:true] map[2:true]tick 1: the new New is ticked" {
		t.Error(got)
	}
}

func TestReloadSaysWhenNothingChanged(t *testing.T) {
	r := open(t, limited).do("mock Grasp success after 500ms; play")
	if effect := r.edit(strings.Replace(limited, "1000", "2000", 1)).Effect(); effect.Difference != "" {
		t.Error(effect.Difference)
	}
}

func TestResumeAfterTheFileHasChanged(t *testing.T) {
	mark := open(t, `<Sequence><A/><A/></Sequence>`).do("mock 3 running; break 3 on halt; tick 2").Bookmark()
	r := open(t, `<Sequence><New/><A/><A/></Sequence>`)
	if err := r.Resume(mark); err != nil {
		t.Fatal(err)
	}
	r.Finish()
	if r.at(2, "0.000 s").do("expect 4 running"); r.BreakpointAt(4) == 0 {
		t.Error("the breakpoint was lost")
	}
}

func TestTimelineShowsTheLag(t *testing.T) {
	r := open(t, limited).do("mock Grasp running; tick; advance 500ms; set n 1; advance 800ms; tick")
	drawn := r.timeline(timeline.Window{Step: 100 * time.Millisecond, Columns: 15}, []engine.NodeID{3, 4})
	draw := func(lane []timeline.Marks) (out string) {
		for _, marks := range lane {
			sign := " "
			for _, glyph := range []struct {
				mark timeline.Marks
				sign string
			}{
				{timeline.Ticked, "t"}, {timeline.MarkOf(engine.Did(engine.Running)), "-"}, {timeline.Unnoticed, "."}, {timeline.Due, "D"},
				{timeline.MarkOf(engine.Did(engine.Failure)), "F"}, {timeline.MarkOf(engine.Halted), "H"}, {timeline.Acted, "U"},
			} {
				if marks&glyph.mark != 0 {
					sign = glyph.sign
				}
			}
			out += sign
		}
		return out + "|\n"
	}
	want := "t    U    D  t |\n----------D..F |\n----------H    |\n"
	if got := draw(drawn.Run) + draw(drawn.Lanes[3]) + draw(drawn.Lanes[4]); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestLongTimelineComesFromSummaries(t *testing.T) {
	r := open(t, `<KeepRunningUntilFailure><A/></KeepRunningUntilFailure>`)
	debug.SpaceSnapshots(r.Session, 200)
	r.do("mock A running; at 50s halt A; play 100s")
	drawn := r.timeline(timeline.Window{Step: 10 * time.Second, Columns: 10}, []engine.NodeID{2})
	for column, marks := range drawn.Lanes[2] {
		if halted := marks&timeline.MarkOf(engine.Halted) != 0; marks == 0 || halted && column != 4 && column != 5 || !halted && column == 5 || !drawn.Coarse {
			t.Errorf("column %d has %b", column, marks)
		}
	}
}

// Each run is cut in an awkward place, and must come out the same when it is replayed or saved and run.
func TestAwkwardRunsReplay(t *testing.T) {
	const looping = `<RetryUntilSuccessful num_attempts="3"><Timeout msec="300"><A/></Timeout></RetryUntilSuccessful>`
	for name, c := range map[string]struct{ xml, commands string }{
		"a wake-up is pending":            {looping, "mock A failure; loop on; tick; play 250ms; tick; play 250ms"},
		"back into play change":           {looping, "mock A running; play change; play change; play change; reverse-step; continue"},
		"back into advance next":          {looping, "mock A running; tick; advance next; goto 200ms; tick"},
		"steps on both sides of an error": {`<Sequence><A/><Sleep msec="{t}"/></Sequence>`, "step; step; tick; step; set t 5; tick; tick"},
	} {
		t.Run(name, func(t *testing.T) {
			r := open(t, c.xml).do(c.commands)
			want := r.picture()
			saved := open(t, c.xml).do(r.Scenario(false))
			if r.edit(c.xml); r.picture() != want || saved.picture() != want {
				t.Errorf("live:\n%sreloaded:\n%ssaved:\n%s", want, r.picture(), saved.picture())
			}
		})
	}
}

func TestSavingOverTheScenarioDoublesNothing(t *testing.T) {
	r := open(t, `<A/>`, "tree.bts", "set n 1\nbreak A on halt\n").do("set n n + 1; tick")
	if err := r.save("tree.bts", r.Scenario(false)); err != nil {
		t.Fatal(err)
	}
	if r.at(1, "0.000 s").do("expect that n == 2"); len(r.Breakpoints()) != 1 {
		t.Error(r.Breakpoints())
	}
}

// The file is what users have on disk. A new format gets a file of its own, and this one stays as it is.
func TestAStoredBookmarkOpensWhole(t *testing.T) {
	var mark debug.Bookmark
	stored, err := os.ReadFile("testdata/bookmark-1.json")
	r := open(t, `<Sequence><Script code="x := 1"/><Timeout msec="500"><A/></Timeout><B/></Sequence>`)
	if err := errors.Join(err, json.Unmarshal(stored, &mark), r.Resume(&mark)); err != nil {
		t.Fatal(err)
	}
	r.Finish()
	if r.at(12, "1.000 s").do("expect B running; expect that x == 5 && y == 7"); r.BreakpointAt(5) == 0 || !r.InPast() {
		t.Error("the breakpoint or the future was lost")
	}
}
