package save_test

import (
	"fmt"
	"strings"
	"testing"

	"bttui/engine/debug"
	"bttui/engine/debug/debugtest"
	"bttui/engine/debug/save"
	"bttui/engine/project"
	"bttui/engine/suite"
	"bttui/engine/treetest"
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
		r.Wander(10)
		r.Tell("expect root started at most 1000000 times")
		r.Wander(10)
		for _, content := range []save.Content{save.AsGiven, save.WithExpectations} {
			saved := r.Scenario(content)
			r.Story.Lines = append(r.Story.Lines, "\nsaved as:", saved)
			other := r.Twin().Do(setUp)
			got := other.Trace()
			other.Do(strings.TrimPrefix(saved, setUp))
			r.SameEvents("the saved run", *got, *want)
			// A test leaves out the mocks and the forces that no tick followed, which the picture shows.
			if content == save.AsGiven || r.Run().Moment().InTick() {
				r.Same("the saved run", other.Picture(), r.Picture())
			}
		}
	})
}

// verdictOf plays a scenario as `bttui run` does.
func verdictOf(t *testing.T, xml, text string) suite.Verdict {
	t.Helper()
	files := project.Load(project.Config{FS: treetest.Files("t.xml", treetest.Wrap(xml), "t.bts", text), Path: "t.xml", Scenario: "t.bts"})
	if files.Err != nil {
		t.Fatal(files.Err)
	}
	session := debug.NewSession(files, debug.Limits{})
	defer session.Close()
	return suite.Play(session, suite.Observer{}).Verdict
}

func TestExpectationsPinOrderTimesAndCounts(t *testing.T) {
	const tree = `<Sequence>%s<Repeat num_cycles="%d"><Poll/></Repeat><Sleep msec="%d"/></Sequence>`
	original := fmt.Sprintf(tree, "<Spin/><BackUp/>", 50, 300)
	saved := debugtest.Open(t, original).Do("mock Poll success after 1s; play").Scenario(save.WithExpectations)
	if lines := strings.Count(saved, "\n"); lines > 8 {
		t.Errorf("%d lines:\n%s", lines, saved)
	}
	for xml, want := range map[string]suite.Verdict{
		original: suite.Done,
		fmt.Sprintf(tree, `<Script code="n := 1"/><Spin/><BackUp/>`, 50, 300):          suite.Done,
		fmt.Sprintf(tree, "<BackUp/><Spin/>", 50, 300):                                 suite.Unmet,
		fmt.Sprintf(tree, `<Repeat num_cycles="2"><Spin/></Repeat><BackUp/>`, 50, 300): suite.Unmet,
		fmt.Sprintf(tree, "<Spin/><BackUp/>", 49, 300):                                 suite.Unmet,
		fmt.Sprintf(tree, "<Spin/><BackUp/>", 50, 301):                                 suite.Unmet,
	} {
		if got := verdictOf(t, xml, saved); got != want {
			t.Errorf("%s gives %d, not %d, under:\n%s", xml, got, want, saved)
		}
	}
}

func TestWhatIsSavedReplaysAfterAnError(t *testing.T) {
	const xml = `<Sequence><A/><Sleep msec="{t}"/></Sequence>`
	for _, commands := range []string{
		"tick; tick; set t 5; play",
		"set t 5; at 2ms set t 1 / nothing; at 3ms print nothing; play",
		"mock A ask; tick",
	} {
		for _, content := range []save.Content{save.AsGiven, save.WithExpectations, save.InputsOnly} {
			if saved := debugtest.Open(t, xml).Do(commands).Scenario(content); verdictOf(t, xml, saved) != suite.Done {
				t.Errorf("this does not replay:\n%s", saved)
			}
		}
	}
	if verdictOf(t, xml, "set t 5\ntick\nexpect Sleep error") != suite.Unmet || verdictOf(t, xml, "tick\nexpect A error") != suite.Unmet {
		t.Error("an error that did not come, or came elsewhere, was accepted")
	}
}

func TestNoUIDIsSaved(t *testing.T) {
	r := debugtest.Open(t, `<Parallel><A/><A/><Inverter><A/></Inverter></Parallel>`)
	r.Do("mock 2 running; never 3 failure while 2; eventually A#5 success; break 5 on halt; tick; force 2 failure")
	r.Has("the scenario", r.Scenario(save.AsGiven), "mock A[1] running\nnever A[2] failure while A[1]\neventually Inverter/A success\ntick\nforce A[1] failure\nbreak Inverter/A on halt\n")
}

func TestARunSavedWithExpectationsPassesAsATest(t *testing.T) {
	const xml = `<Sequence><A/><B/></Sequence>`
	for _, commands := range []string{
		"mock A success after 1s; play; mock B failure",
		"mock A running; tick; force B failure; advance 1s",
		"mock A running; tick; at 500ms mock A failure; advance 1s",
		"mock A ask; tick; force A failure",
		"mock A ask; tick; mock A failure",
		"until A return; mock B failure",
	} {
		saved := debugtest.Open(t, xml).Do(commands).Scenario(save.WithExpectations)
		config := project.Config{FS: treetest.Files("t.xml", treetest.Wrap(xml), "t.bts", saved)}
		if test := suite.RunOne(config, suite.Case{Scenario: "t.bts", Tree: "t.xml"}); !test.Passed() {
			t.Errorf("%s gives %v:\n%s", commands, test.Problems(), saved)
		}
	}
}

func TestTheTypedCountsAndOrdersThatHeldAreSaved(t *testing.T) {
	r := debugtest.Open(t, `<Sequence><A/><B/></Sequence>`)
	r.Do("mock A success after 1s; play 500ms; expect A running; expect B started 0 times; play; expect order A success, B success")
	r.Do("back; expect B started 0 times; goto end")
	r.Edit(`<Sequence><A/><B/><C/></Sequence>`)
	const want = "mock A success after 1s\nplay 500ms\nexpect B started 0 times\nplay\nexpect order A success, B success\n"
	if got := r.Scenario(save.AsGiven); got != want {
		t.Errorf("saved:\n%s", got)
	}
	if got := r.Scenario(save.InputsOnly); strings.Contains(got, "expect") {
		t.Errorf("the inputs are:\n%s", got)
	}
}
