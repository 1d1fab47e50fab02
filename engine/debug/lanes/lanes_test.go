package lanes_test

import (
	"testing"
	"time"

	"bttui/engine"
	"bttui/engine/debug/debugtest"
	"bttui/engine/debug/lanes"
	"bttui/engine/replay"
	"bttui/engine/task"
	"bttui/engine/timeline"
)

func fill(r *debugtest.Rig, window timeline.Window, nodes []engine.NodeID) *timeline.Timeline {
	var side replay.SideRun
	defer side.Close()
	drawn := timeline.New(window, nodes)
	lanes.Fill(task.Unlimited(), drawn, r.Run().History(), &side)
	return drawn
}

func TestTimelineShowsTheLag(t *testing.T) {
	r := debugtest.Open(t, debugtest.Limited).Do("mock Grasp running; tick; advance 500ms; set n 1; advance 800ms; tick")
	drawn := fill(r, timeline.Window{Step: 100 * time.Millisecond, Columns: 15}, []engine.NodeID{3, 4})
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
	r := debugtest.Open(t, `<KeepRunningUntilFailure><A/></KeepRunningUntilFailure>`)
	r.Run().History().Snapshots().SetSpacing(200)
	r.Do("mock A running; at 50s halt A; play 100s")
	drawn := fill(r, timeline.Window{Step: 10 * time.Second, Columns: 10}, []engine.NodeID{2})
	for column, marks := range drawn.Lanes[2] {
		if halted := marks&timeline.MarkOf(engine.Halted) != 0; marks == 0 || halted && column != 4 && column != 5 || !halted && column == 5 || !drawn.Coarse {
			t.Errorf("column %d has %b", column, marks)
		}
	}
}
