package monitor_test

import (
	"fmt"
	"strings"
	"testing"

	"bttui/engine"
	"bttui/engine/debug/debugtest"
	"bttui/engine/replay"
	"bttui/engine/task"
	"bttui/engine/treetest/clitest"
	"bttui/engine/wording"
)

// In this tree A fails at 1 s and 2 s, and is halted at 2.5 s. B then succeeds at once.
const retrying = `<Fallback><Timeout msec="2500"><RetryUntilSuccessful num_attempts="9"><A/></RetryUntilSuccessful></Timeout><B/></Fallback>`

func TestVerdictsAndTheirWords(t *testing.T) {
	for lines, want := range map[string]string{
		"play\nexpect A started 3 times, A failure at most 2 times, A halted at least 1 time, B finished 1 time": "",
		"play\nexpect order A failure, A halted at 2.5s, B started, B success, root finished":                    "",
		"eventually A halted within 2.5s\nwhenever A failure then A started within 0s":                           "",
		"at 1.5s expect A failure 1 time\nplay":                                                                  "",
		"play\nexpect A failure 1 time":                                                                          "A failure: wanted 1 time, got 2, at 1.000 s and 2.000 s",
		"play\nexpect A success at least 1 time":                                                                 "but it never happened",
		"play\nexpect order B started, A failure":                                                                "B started at 2.500 s, but A did not fail after that, only before: at 1.000 s and 2.000 s",
		"play\nexpect order B halted":                                                                            "B was not halted at all",
		"play\nexpect order B success, B finished":                                                               "B did not finish after that",
		"play\nexpect order A failure at 1.9s":                                                                   "A failed at 2.000 s, not at 1.900 s",
		"eventually B success within 2499ms":                                                                     "B did not succeed by 2.499 s",
		"play\neventually B success":                                                                             "before the scenario ended, at 2.500 s",
		"whenever A started then A failure":                                                                      "A started at 2.000 s, but then A did not fail before the scenario ended, at 2.500 s; it last did at 2.000 s",
		"whenever A failure then B started within 1s":                                                            "A failed at 1.000 s, but then B did not start by 2.000 s",
		"whenever A success then B started":                                                                      "this was never checked: A did not succeed after this line",
	} {
		result := clitest.Input{XML: retrying, Scenario: "mock A failure after 1s\n" + lines}.Run(t, "run")
		if (result.Status == clitest.Done) != (want == "") || !strings.Contains(result.Stderr, want) {
			t.Errorf("%s\ngives status %d and %s\nwant: %s", lines, result.Status, result.Stderr, want)
		}
	}
}

func TestAFailureOpensWhereItCanBeSeen(t *testing.T) {
	for lines, want := range map[string]string{
		"play\nexpect A failure 0 times":          "1.000 s",
		"play\nexpect order B started, A failure": "2.000 s",
		"eventually B success within 1250ms":      "1.250 s",
		"eventually B failure":                    "2.500 s",
	} {
		r := debugtest.Open(t, retrying, "tree.bts", "mock A failure after 1s\n"+lines)
		answer := r.Session.FollowToFailure(task.Unlimited(), 1).Answer
		if now := r.Machine().Now().String(); !answer.IsFailure() || now != want {
			t.Errorf("%s: at %s, with %s", lines, now, wording.Entry(r.Tree(), answer))
		}
	}
}

func TestChecksAtThePromptFollowRewindsAndEdits(t *testing.T) {
	r := debugtest.Open(t, retrying).Do("mock A failure after 1s; whenever 4 halted then 5 success within 0s; play; expect A failure 2 times")
	r.Do("goto 1.5s; expect A failure 1 time; at 2.2s expect A started 3 times; goto end")
	r.Edit(strings.Replace(retrying, "<B/>", `<B name="Rescue"/>`, 1))
	r.Edit(strings.Replace(retrying, "<B/>", `<Delay delay_msec="10"><B name="Rescue"/></Delay>`, 1))
	if broken := r.Run().Obligations()[0]; !broken.Broken {
		t.Errorf("%s still holds", broken.Line)
	}
	r.Edit(strings.Replace(retrying, "<B/>", "", 1))
	r.Has("the warnings", r.Session.Warnings().Error(), "does nothing for now")
}

// The counts must equal those of a full trace, wherever the run has been taken.
func TestCountsAgreeWithATraceAfterAnyRewind(t *testing.T) {
	debugtest.ForRandomRuns(t, func(r *debugtest.RandomRun) {
		node := engine.NodeID(1 + r.Random.IntN(r.Tree().Len()))
		// The run keeps this count from its start, and has to play its past again for the other.
		inFile := fmt.Sprintf("expect %d started 999999 times", node)
		if err := r.Save("tree.bts", inFile); err != nil {
			t.Fatal(err)
		}
		r.SnapshotOften()
		trace := r.Trace()
		r.Wander(15)
		var starts, halts int
		for _, event := range *trace {
			if event.Node == node && event.Kind == engine.Entered && event.Visit > 0 && event.Status != engine.Running {
				starts++
			}
			if event.Node == node && event.Kind == engine.WasHalted {
				halts++
			}
		}
		r.Tell("goto 0; goto end")
		r.Tell(fmt.Sprintf("expect %d halted %d times", node, halts))
		r.Must(r.Session.Follow(task.Unlimited()))
		if got := r.Last.Answer.Message.(replay.WrongCount).Tally.Times; got != starts {
			r.Story.Fatalf("node %d started %d times, not %d", node, starts, got)
		}
	})
}
