package breakpoint_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"bttui/engine/debug/debugtest"
	"bttui/engine/replay"
)

func TestBreakpoints(t *testing.T) {
	const xml = `<RetryUntilSuccessful num_attempts="9"><Timeout msec="300"><Grasp/></Timeout></RetryUntilSuccessful>`
	r := debugtest.Open(t, xml).Do("mock Grasp running; set n 0; at 1s set n 1; break Grasp on halt hit 2; continue").At(6, "0.600 s")
	r.Has("the answer", r.Answer(), "Stopped at #1, break Grasp on halt hit 2")
	r.Do("watch n; continue").At(10, "1.000 s").Do("break Timeout on failure if n == 1; continue").At(13, "1.200 s").Says("Timeout failed")
	r.Edit(`<Sequence><New/>` + xml + `</Sequence>`).Says("Timeout failed")
	r.Do("reverse-continue").At(10, "1.000 s").Do("reverse-continue").At(6, "0.600 s").Do("delete 2; continue").At(13, "1.200 s")
	r.Do("delete; break Timeout on failure hit 1; reverse-continue").At(4, "0.300 s")
	left := r.Session.Breakpoints().All()
	if len(left) != 1 || left[0].Number != 4 || left[0].Input.NodeIn(r.Tree()) != 4 {
		t.Fatalf("the breakpoints are %+v", left)
	}
	r.Has("the breakpoint", left[0].Input.ForPeople().String(), "break Timeout on failure hit 1").Refuses("delete 1", "no breakpoint #1")
}

func TestBreakpointsStopAtTheSameMomentsBothWays(t *testing.T) {
	debugtest.ForRandomRuns(t, func(r *debugtest.RandomRun) {
		r.SnapshotOften()
		r.Tell("tick")
		r.Tell("loop on")
		r.Tell("play 2s")
		r.Tell(fmt.Sprint("break ", 1+r.Random.IntN(r.Tree().Len()), []string{"", " on failure", " on halt", " on success if a == 0"}[r.Random.IntN(4)]))
		r.Tell("watch a")
		var forward, backward []replay.Moment
		for r.Tell("goto 0"); r.Run().InPast(); {
			r.Tell("continue")
			if r.Last.Ending.Stop == replay.AtTrap && r.Run().InPast() {
				forward = append(forward, r.Run().Moment())
			}
		}
		for r.Tell("reverse-continue"); r.Last.Ending.Stop == replay.AtTrap; r.Tell("reverse-continue") {
			backward = append(backward, r.Run().Moment())
		}
		slices.Reverse(backward)
		r.Same("the stops", fmt.Sprint(backward), fmt.Sprint(forward))
	})
}

func TestDeletingABreakpointLeavesTheOthersOnItsNodeAndItsKey(t *testing.T) {
	r := debugtest.Open(t, debugtest.Limited).Do("mock Grasp running; set n 0; at 300ms set n 1; at 500ms set n 2")
	r.Do("break A; break Grasp; break Grasp on halt; watch n; watch n; delete 1; delete 2; delete 4")
	r.Has("the answer", r.Do("continue").Answer(), "Stopped at #5")
	r.Has("the answer", r.Do("delete 5; continue").Answer(), "Stopped at #3")
}

func TestDeletingABreakpointDoesNotSetTheOthersAgain(t *testing.T) {
	allocations := func(breakpoints int) float64 {
		r := debugtest.Open(t, "<Sequence>"+strings.Repeat("<A/>", breakpoints)+"</Sequence>")
		for i := range breakpoints {
			r.Do(fmt.Sprint("break ", i+1))
		}
		number := 0
		return testing.AllocsPerRun(10, func() {
			number++
			r.Do(fmt.Sprint("delete ", number))
		})
	}
	if few, many := allocations(100), allocations(1_000); many > 2*few {
		t.Errorf("it made %v allocations, and %v among ten times the breakpoints", few, many)
	}
}
