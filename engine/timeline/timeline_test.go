package timeline_test

import (
	"slices"
	"testing"
	"time"

	"bttui/engine"
	"bttui/engine/timeline"
)

func seconds(s float64) engine.Time { return engine.Time(s * float64(time.Second)) }

var window = timeline.Window{From: seconds(10), Step: time.Second, Columns: 4}

func TestAColumnHoldsItsStartButNotItsEnd(t *testing.T) {
	for at, want := range map[engine.Time]int{0: -1, seconds(9.5): -1, window.Start(0): 0, window.Start(1) - 1: 0, window.Start(1): 1, engine.MaxTime: 4} {
		if got := window.Column(at); got != want {
			t.Errorf("%s is in column %d, not %d", at, got, want)
		}
	}
}

func TestMarksAddUpAndStayInTheWindow(t *testing.T) {
	drawn := timeline.New(window, []engine.NodeID{2})
	lane := drawn.Lanes[2]
	halted := timeline.MarkOf(engine.Halted)
	drawn.Mark(lane, 0, seconds(11.5), timeline.Due)
	drawn.Mark(lane, seconds(11), seconds(99), halted)
	drawn.Mark(lane, 0, seconds(9), timeline.Lost)
	drawn.Mark(lane, seconds(14), seconds(15), timeline.Lost)
	if want := []timeline.Marks{timeline.Due, timeline.Due | halted, halted, halted}; !slices.Equal(lane, want) {
		t.Errorf("got %v, want %v", lane, want)
	}
}
