package timing_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"bttui/engine"
	"bttui/engine/debug/debugtest"
	"bttui/engine/explore/timing"
	"bttui/engine/explore/timing/bounds"
	"bttui/engine/task"
)

// measured returns the times of a tree. Semicolons part the lines of its set-up.
func measured(t *testing.T, xml, setUp string) *timing.Times {
	t.Helper()
	opening := sample{xml: xml, setUp: strings.ReplaceAll(setUp, "; ", "\n")}.open(t)
	defer opening.Close()
	return timing.Measure(task.Unlimited(), opening)
}

const (
	retryAroundTimeout = `<RetryUntilSuccessful num_attempts="3"><Timeout msec="1000"><A/></Timeout></RetryUntilSuccessful>`
	timeoutAroundRetry = `<Timeout msec="1000"><RetryUntilSuccessful num_attempts="3"><A/></RetryUntilSuccessful></Timeout>`
	limited            = `<Timeout msec="250"><A/></Timeout>`
	guarded            = `<ReactiveSequence><Inverter><HasTimeoutElapsed timeout_sec="600"/></Inverter><Sequence><A/><B/></Sequence></ReactiveSequence>`
	charging           = `<Timeout msec="900000"><ReactiveFallback><Sequence><Low/><Charge/></Sequence><Work/></ReactiveFallback></Timeout>`
)

func TestTimes(t *testing.T) {
	for _, c := range []struct{ name, xml, setUp, want string }{
		{"limits multiply", retryAroundTimeout, "", "0s..3s, 0s..1s, 0s..forever"},
		{"a limit outside holds", timeoutAroundRetry, "", "0s..1s, 0s..forever, 0s..forever"},
		{"a result waits for a tick", `<A/>`, "mock A success after 130ms..410ms", "200ms..500ms"},
		{"a timer wakes the host", limited, "", "0s..250ms, 0s..forever"},
		{"a host may sleep through that", limited, "period 100ms once", "0s..300ms, 0s..forever"},
		{"a timer wins a tie", `<Timeout msec="300"><A/></Timeout>`, "mock A success after 300ms", "300ms..300ms, never finishes"},
		{"a child out of reach", `<Fallback><AlwaysSuccess/><A/></Fallback>`, "", "0s..0s, 0s..0s, never starts"},
		{"a race", `<Parallel success_count="1"><A/><Sleep msec="700"/></Parallel>`, "", "0s..700ms, 0s..forever, 700ms..700ms"},
		{"a million rounds", `<Repeat num_cycles="1000000"><Sleep msec="10"/></Repeat>`, "", "2h46m40s..2h46m40s, 10ms..10ms"},
		{"a timeout condition is a limit", guarded, "", "0s..10m0s, 0s..0s, 0s..0s, 0s..forever, 0s..forever, 0s..forever"},
		{"a guard that runs and then ends the whole", charging, "mock Low success|failure; mock Charge success after 10s..50s; mock Work success after 1s..9m",
			"1s..9m50s, 1s..9m50s, 0s..50s, 0s..0s, 10s..50s, 1s..9m0s"},
		{"a steady key is a number", `<Timeout msec="{limit}"><A/></Timeout>`, "set limit 400", "0s..400ms, 0s..forever"},
		{"a varied key has each value", `<Timeout msec="{limit}"><A/></Timeout>`, "vary limit 400, 900", "0s..900ms, 0s..forever"},
		{"a script rules a branch out", `<Fallback><ScriptCondition code="1 == 1"/><A/></Fallback>`, "", "0s..0s, 0s..0s, never starts"},
		{"an endless loop that spins", `<RetryUntilSuccessful num_attempts="-1"><A/></RetryUntilSuccessful>`, "mock A success|failure", "0s..forever, 0s..0s"},
		{"a host that loops has later rounds", `<A/>`, "loop on; mock A success after 100ms, failure after 400ms", "100ms..400ms"},
		{"a guess is no ground", `<Mystery><Sleep msec="100"/></Mystery>`, "", "0s?..forever?, 0s?..forever?"},
		{"a kind in Go with a course", `<Twice><Sleep msec="150"/></Twice>`, "", "300ms..300ms, 150ms..150ms"},
	} {
		t.Run(c.name, func(t *testing.T) {
			times := measured(t, c.xml, c.setUp)
			var got []string
			for spec := range times.Tree.All() {
				got = append(got, spell(times.Of(spec.ID)))
			}
			if strings.Join(got, ", ") != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestWhatCanHangTheRoot(t *testing.T) {
	for _, c := range []struct {
		name, xml, setUp string
		want             []engine.NodeID
	}{
		{"a leaf with no limit", debugtest.Limited, "", []engine.NodeID{2}},
		{"not one that is mocked", debugtest.Limited, "mock A success after 1s", nil},
		{"not a condition", `<Sequence><Condition ID="A"/><B/></Sequence>`, "", []engine.NodeID{3}},
		{"not below a timeout condition", guarded, "", nil},
		{"not the loser of a race", `<Parallel success_count="1"><A/><Sleep msec="700"/></Parallel>`, "", nil},
		{"what feeds an endless loop", `<KeepRunningUntilFailure><A/></KeepRunningUntilFailure>`, "mock A success|failure", []engine.NodeID{2}},
		{"a guard that restarts the rest", `<ReactiveSequence><A/><B/></ReactiveSequence>`, "mock * success after 200ms", []engine.NodeID{2}},
		{"a mocked branch", `<Sequence><Inverter name="Whole"><A/></Inverter></Sequence>`, "mock Whole running", []engine.NodeID{2}},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := measured(t, c.xml, c.setUp).HangsOn(engine.Root); !slices.Equal(got, c.want) {
				t.Errorf("got %v, want %v", got, c.want)
			}
		})
	}
}

func TestLimits(t *testing.T) {
	for _, c := range []struct {
		mock             string
		mayFire, mayPass bool
		margin           time.Duration
	}{
		{"success after 100ms..200ms", false, true, 50 * time.Millisecond},
		{"success after 100ms..400ms", true, true, -150 * time.Millisecond},
		{"success after 210ms", true, false, -50 * time.Millisecond}, // The next tick is too late.
	} {
		limit := measured(t, limited, "mock A "+c.mock).Limits()[0]
		if limit.MayFire != c.mayFire || limit.MayPass != c.mayPass || limit.Margin() != c.margin {
			t.Errorf("%s: got %+v", c.mock, limit)
		}
	}
	nested := measured(t, `<Timeout msec="200">`+limited+`</Timeout>`, "").Limits()
	if nested[0].IsPreempted || !nested[1].IsPreempted {
		t.Errorf("got %+v", nested)
	}
}

// TestRareRunsKeepToTheirBounds has trees on which random play needs many seeds to find a slow run.
func TestRareRunsKeepToTheirBounds(t *testing.T) {
	for name, s := range map[string]sample{
		"a timer outlives a skip, and moves the beat": {
			xml:   `<Sequence><Timeout msec="130"><Inverter><A _skipIf="true"/></Inverter></Timeout><B/></Sequence>`,
			setUp: "mock B success after 300ms",
		},
		"a guard and its branch yield in turn until the host sleeps": {
			xml: `<ReactiveSequence><Repeat num_cycles="2"><AlwaysSuccess/></Repeat>
				<AsyncFallback><AlwaysFailure/><AlwaysFailure/></AsyncFallback></ReactiveSequence>`,
		},
		"one line sets a key in every call of a subtree": {
			xml: `<root BTCPP_format="4" main_tree_to_execute="Main">
				<BehaviorTree ID="Main"><Sequence><SubTree ID="Nap"/><SubTree ID="Nap"/></Sequence></BehaviorTree>
				<BehaviorTree ID="Nap"><Sleep msec="{pause}"/></BehaviorTree></root>`,
			setUp: "set Nap/pause 200\nat 100ms set Nap/pause 500",
		},
		"an enum changes, and with it the case": {
			xml:   `<Switch2 variable="1" case_1="RED" case_2="BLUE"><Sleep msec="300"/><AlwaysSuccess/><Sleep msec="300"/></Switch2>`,
			setUp: "set RED 1\nat 200ms set RED 2",
		},
		"a timer comes before the tick in which its node loses a race": {
			xml:   `<Parallel success_count="1"><A/><Timeout msec="200"><B/></Timeout></Parallel>`,
			setUp: "mock A success after 200ms\nmock B running",
		},
	} {
		t.Run(name, func(t *testing.T) {
			opening := s.open(t)
			defer opening.Close()
			j := newJudge(opening)
			j.play(playFor(time.Second), nil)
			if wrong := j.contradiction(bounds.Of(opening).Of) + j.contradictedLimit(timing.Measure(task.Unlimited(), opening)); wrong != "" {
				t.Error(wrong)
			}
		})
	}
}

func TestLargeTreesAreExact(t *testing.T) {
	scripted := `<Sequence><Script code="a := 1"/>` + wide("Sequence", 1000) + `</Sequence>`
	for name, xml := range map[string]string{"sequence": wide("Sequence", 5000), "parallel": wide("Parallel", 5000), "deep": deep(5000), "scripted": scripted} {
		times := measured(t, xml, stepMocks)
		for spec := range times.Tree.All() {
			if bound := times.Of(spec.ID); !isExact(bound) && (name != "scripted" || spec.ID != engine.Root) {
				t.Fatalf("%s: node %d has only the bound %s", name, spec.ID, spell(bound))
			}
		}
	}
}

func TestEveryHangOfNav2sTreeIsShownByARun(t *testing.T) {
	opening := sample{xml: navigation, setUp: "ros jazzy"}.open(t)
	defer opening.Close()
	times := timing.Measure(task.Unlimited(), opening)
	for spec := range times.Tree.All() {
		if !times.Of(spec.ID).Attained {
			t.Errorf("node %d has only the bound %s", spec.ID, spell(times.Of(spec.ID)))
		}
		if wrong := wrongWithWorstCase(times, opening, spec.ID); wrong != "" {
			t.Error(wrong)
		}
	}
}

func TestTheSlowestKnownRunOfNav2sTreeComesNearItsBound(t *testing.T) {
	opening := sample{xml: navigation, setUp: navigationMocks}.open(t)
	defer opening.Close()
	worst := timing.Measure(task.Unlimited(), opening).WorstCase(task.Unlimited(), opening, engine.Root)
	if worst.Takes > worst.Bound.Latest || worst.Takes < worst.Bound.Latest*8/10 {
		t.Errorf("it takes %v of %v", worst.Takes, worst.Bound.Latest)
	}
}

func TestACancelledAnswerStillHolds(t *testing.T) {
	opening := sample{xml: navigation, setUp: navigationMocks}.open(t)
	defer opening.Close()
	whole := timing.Measure(task.Unlimited(), opening)
	cut := timing.Measure(task.Every(1, func(task.Progress) bool { return false }), opening)
	for spec := range whole.Tree.All() {
		if got, best := cut.Of(spec.ID), whole.Of(spec.ID); got.Soonest > best.Soonest || got.Latest < best.Latest || got.Attained && !best.Attained {
			t.Errorf("node %d has %s, against %s", spec.ID, spell(got), spell(best))
		}
	}
}

func TestAnErrorThatEndsEveryRunIsNamed(t *testing.T) {
	const skipsItsCondition = `<WhileDoElse><LoopInt queue="1;2" value="{item}" if_empty="SKIPPED"><Sleep msec="0"/></LoopInt><A/><B/></WhileDoElse>`
	if times := measured(t, skipsItsCondition, "period 100ms once"); times.Error == nil {
		t.Errorf("the root has the bound %s, and no error", spell(times.Of(engine.Root)))
	}
}
