package replay_test

import (
	"fmt"
	"testing"

	"bttui/engine/debug/debugtest"
	"bttui/engine/replay"
	"bttui/engine/task"
)

func TestPlay(t *testing.T) {
	r := debugtest.Open(t, `<Sequence><Sleep msec="250"/><Repeat num_cycles="3"><A/></Repeat><B/></Sequence>`).Do("mock B success after 1s")
	r.Do("play 200ms").At(3, "0.200 s")
	r.Do("play 60ms").At(6, "0.260 s") // the timer wakes the host, and so does each cycle but the last
	r.Do("play change").At(16, "1.250 s").Do("expect root success")
	r.Do("loop on; play 10s").At(137, "11.250 s")
}

func TestNav2SleepsThroughWakeUpsInOlderReleases(t *testing.T) {
	const xml = `<PipelineSequence><Sleep msec="15"/></PipelineSequence>`
	debugtest.Open(t, xml).Do("play").At(3, "0.015 s").Do("ros jazzy").At(3, "0.020 s")
}

func TestNotices(t *testing.T) {
	for _, c := range []struct{ xml, scenario, want string }{
		{debugtest.Limited, "mock Grasp success after 500ms; tick; advance 800ms", "Grasp was ready at 0.500 s, but nothing ticked it: the clock jumped on to 0.800 s."},
		{debugtest.Limited, "mock Grasp success after 500ms; tick; advance 2s", "Grasp was ready at 0.500 s, but nothing ticked it before it was halted."},
		{debugtest.Limited, "mock Grasp success after 450ms; tick; advance 400ms; tick; advance 100ms", ""},
		{debugtest.Limited, "mock Grasp success after 500ms; tick; advance next", ""},
		{debugtest.Limited, "mock Grasp running; tick; advance 2s", "Timeout's time was up at 1.000 s, but nothing ticked it: the clock jumped on to 2.000 s."},
		{debugtest.Limited, "mock A success; mock Grasp success after 1040ms; play", "Grasp missed by 40 ms, less than one period: it would have been ready at 1.040 s."},
		{debugtest.Limited, "mock Grasp running; tick; halt Grasp; advance 1s", "Timeout: its 1 s ran out at 1.000 s while Grasp was not running, so it did not fire and now never will."},
		{`<Delay delay_msec="100"><A/></Delay>`, "tick; advance 1s", "Delay's time was up at 0.100 s, but nothing ticked it: the clock jumped on to 1.000 s."},
		{`<Sequence><A _skipIf="true"/><B/></Sequence>`, "tick", "This SUCCESS rests on a stand-in for B."},
		{`<Fallback><Mine><A/></Mine><B/></Fallback>`, "tick", "This SUCCESS rests on guesses about Mine and a stand-in for A."},
		{`<Repeat num_cycles="-1"><AlwaysSuccess/></Repeat>`, "play 50ms", "Repeat spins: it asked for 1,000 ticks at one instant. On a robot that keeps a core busy; play lets the clock move on."},
		{`<A/>`, "mock A running; play", "Play stopped at its limit of 2000 ticks, with the tree still going."},
		{`<A/>`, "advance next", "Nothing is waiting for the clock, so it stands still."},
	} {
		if got := debugtest.Open(t, c.xml).Do(c.scenario).Notices(); got != c.want {
			t.Errorf("%s:\n got %q\nwant %q", c.scenario, got, c.want)
		}
	}
}

// visit is a moment that a run has been at, and what it showed.
type visit struct {
	at      replay.Moment
	picture string
}

func TestAnyMomentCanBeVisitedAgain(t *testing.T) {
	debugtest.ForRandomRuns(t, func(r *debugtest.RandomRun) {
		r.SnapshotOften()
		var visits []visit
		for range 25 {
			r.Wander(1)
			now := visit{r.Run().Moment(), r.Picture()}
			if last := len(visits) - 1; last >= 0 && visits[last].at == now.at {
				visits = visits[:last]
			}
			visits = append(visits, now)
		}
		if r.Random.IntN(2) == 0 {
			r.Run().History().Snapshots().Thin()
		}
		for _, i := range r.Random.Perm(len(visits)) {
			r.Session.Seek(task.Unlimited(), visits[i].at)
			r.Same(fmt.Sprint("at ", visits[i].at), r.Picture(), visits[i].picture)
		}
	})
}
