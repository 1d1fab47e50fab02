package motion_test

import (
	"fmt"
	"slices"
	"testing"

	"bttui/engine/debug/debugtest"
	"bttui/engine/debug/save"
)

func TestStepping(t *testing.T) {
	r := debugtest.Open(t, debugtest.Limited).Do("mock Grasp running")
	for _, c := range [][2]string{
		{"step", "Sequence is about to be ticked"}, {"step", "A is about to"}, {"next", "A succeeded: it is a stand-in"},
		{"next", "Timeout is about to"}, {"step", "Grasp is about to"}, {"finish", "Timeout is running"},
		{"step", "Sequence is running"}, {"step", "Grasp started"},
	} {
		r.Do(c[0]).Says(c[1]).At(1, "0.000 s")
	}
	r.Refuses("finish", "no tick is under way")
	r.Do("step; advance 1s").At(2, "1.000 s").Says("Timeout halted Grasp: its 1 s ran out at 1.000 s while Grasp was running. Timeout reports it on the next tick.")
	r.Do("tick").Says("Timeout failed")
}

func TestRewind(t *testing.T) {
	r := debugtest.Open(t, debugtest.Limited).Do("mock Grasp running; play").At(11, "1.000 s")
	r.Do("back").At(10, "1.000 s").Says("Timeout halted Grasp")
	r.Do("back 3").At(7, "0.700 s").Do("forward").At(8, "0.700 s").Do("forward").At(9, "0.800 s")
	r.Do("goto 250ms").At(3, "0.250 s").Do("goto 2").At(2, "0.100 s")
	r.Do("reverse-step").Says("Sequence is running").Do("reverse-step").Says("Timeout is running")
	r.Do("reverse-next").Says("Timeout is about to").Do("step; reverse-finish").Says("Timeout is about to")
	r.Do("reverse-continue").At(0, "0.000 s").Refuses("back", "start of the run").Refuses("goto 12", "only 11 ticks")
	r.Do("goto end").At(11, "1.000 s")
}

func TestBackToAWrite(t *testing.T) {
	r := debugtest.Open(t, `<Sequence><A/><B/></Sequence>`).Do(`set n 0; mock A success after 2 ticks do "n += 1"; loop on; play 750ms; set other 1`)
	r.Do("back to n").At(6, "0.500 s").Says("A succeeded").Do("expect that n == 2")
	r.Do("back to n").At(3, "0.200 s").Do("back to n").At(0, "0.000 s").Do("back to n")
	r.Has("the notice", r.Notices(), "no earlier write").Refuses("back to m", "nothing has written m")
}

func TestSteppingThroughATickEqualsTicking(t *testing.T) {
	debugtest.ForRandomRuns(t, func(r *debugtest.RandomRun) {
		other := r.Twin().Do(r.Scenario(save.AsGiven))
		got, want := r.Trace(), other.Trace()
		for range 6 {
			other.Do("tick; advance 90ms")
			for r.Tell("step"); ; r.Tell([]string{"step", "next", "finish"}[r.Random.IntN(3)]) {
				if _, paused := r.Run().Paused(); !paused {
					break
				}
			}
			r.Tell("advance 90ms")
		}
		r.Same("stepped", r.Picture(), other.Picture())
		r.SameEvents("stepped", *got, *want)
	})
}

func TestBackThenForwardGivesTheSameStateAndEvents(t *testing.T) {
	debugtest.ForRandomRuns(t, func(r *debugtest.RandomRun) {
		r.SnapshotOften()
		r.Tell("tick")
		r.Wander(6)
		r.Tell("tick")
		tick := r.Machine().Ticks()
		r.Tell(fmt.Sprint("goto ", tick))
		events := r.Trace()
		r.Wander(10)
		r.Tell("tick")
		want, picture := slices.Clone(*events), r.Picture()
		r.Tell(fmt.Sprint("goto ", tick))
		for *events = nil; r.Run().InPast(); {
			r.Tell("continue")
		}
		r.Same("forward again", r.Picture(), picture)
		r.SameEvents("forward again", *events, want)
	})
}

func TestEachStepCanBeReversed(t *testing.T) {
	debugtest.ForRandomRuns(t, func(r *debugtest.RandomRun) {
		r.Wander(4)
		r.Tell("tick")
		r.Tell("advance 100ms")
		pictures := []string{r.Picture()}
		for r.Tell("step"); r.Run().Raised() == nil && len(pictures) < 30; r.Tell("step") {
			pictures = append(pictures, r.Picture())
			if _, paused := r.Run().Paused(); !paused {
				break
			}
		}
		if r.Picture() == pictures[len(pictures)-1] {
			pictures = pictures[:len(pictures)-1]
		}
		for _, want := range slices.Backward(pictures) {
			r.Tell("reverse-step")
			r.Same("a step back", r.Picture(), want)
		}
	})
}
