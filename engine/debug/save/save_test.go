package save_test

import (
	"strings"
	"testing"

	"bttui/engine/debug/debugtest"
	"bttui/engine/debug/save"
)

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
			r := debugtest.Open(t, c.xml).Do(c.commands)
			want := r.Picture()
			saved := debugtest.Open(t, c.xml).Do(r.Scenario(save.AsGiven))
			r.Edit(c.xml)
			if r.Picture() != want || saved.Picture() != want {
				t.Errorf("live:\n%sreloaded:\n%ssaved:\n%s", want, r.Picture(), saved.Picture())
			}
		})
	}
}

func TestSavingOverTheScenarioDoublesNothing(t *testing.T) {
	r := debugtest.Open(t, `<A/>`, "tree.bts", "set n 1\nbreak A on halt\n").Do("set n n + 1; tick")
	if err := r.Save("tree.bts", r.Scenario(save.AsGiven)); err != nil {
		t.Fatal(err)
	}
	r.At(1, "0.000 s").Do("expect that n == 2")
	if len(r.Session.Breakpoints().All()) != 1 {
		t.Error(r.Session.Breakpoints().All())
	}
}

func TestSavedScenarioReproducesTheRun(t *testing.T) {
	debugtest.ForRandomRuns(t, func(r *debugtest.RandomRun) {
		setUp := r.Scenario(save.AsGiven)
		want := r.Trace()
		r.Wander(20)
		saved := r.Scenario(save.WithExpectations)
		r.Story.Lines = append(r.Story.Lines, "\nsaved as:", saved)
		other := r.Twin().Do(setUp)
		got := other.Trace()
		other.Do(strings.TrimPrefix(saved, setUp))
		r.Same("the saved run", other.Picture(), r.Picture())
		r.SameEvents("the saved run", *got, *want)
	})
}
