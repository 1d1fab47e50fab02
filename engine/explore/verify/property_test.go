package verify_test

import (
	"slices"
	"testing"

	"bttui/engine"
	"bttui/engine/explore/exploretest"
	"bttui/engine/explore/verify"
	"bttui/engine/replay"
	"bttui/engine/task"
)

// breaks plays some lines in an ordinary run. A promise that is still open counts only if the run has ended.
func breaks(t *testing.T, opening *replay.Run, lines []string, pick func(int) int) (broken, ended bool) {
	run := exploretest.Play(t, opening, lines, pick, func(entry *replay.LogEntry) {
		broken = broken || entry.Class() == replay.ClassUnmet
	})
	ended = run.Host().Result != engine.Running
	return broken || ended && len(run.Unkept()) > 0, ended
}

// forRules verifies a few random rules on each sample. Some of the deep ones are made wide too.
func forRules(t *testing.T, count, depth int, check func(s *exploretest.Sample, rule string, opening *replay.Run, report *verify.Report)) {
	exploretest.ForSamples(t, count, depth, func(s *exploretest.Sample) {
		if depth > 2 && s.Seed%3 == 0 {
			s.Widen()
		}
		for range 3 {
			rule := s.RandomRule()
			session := s.Open(t, rule).Session
			report, err := session.VerifyScenario(task.Unlimited())
			if err != nil {
				t.Fatalf("%v\n%s\n%s", err, s, rule)
			}
			opening := session.Opening()
			check(s, rule, opening, report)
			opening.Close()
			session.Close()
		}
	})
}

func TestCounterexamplesReplayAndRandomPlayNeverContradictsAProof(t *testing.T) {
	var verdicts [verify.Refuted + 1]int
	forRules(t, 100, 4, func(s *exploretest.Sample, rule string, opening *replay.Run, report *verify.Report) {
		verdicts[report.Verdict]++
		switch report.Verdict {
		case verify.Refuted:
			lines := exploretest.Spelled(report.Counterexample.Lines)
			failed := false
			run := exploretest.Play(t, opening, lines, nil, func(entry *replay.LogEntry) { failed = failed || entry.IsFailure() })
			if !failed && len(run.Unkept()) == 0 {
				t.Fatalf("nothing fails on %q\n%s\n%s", lines, s, rule)
			}
		case verify.Proved:
			for range 20 {
				lines := append([]string{rule}, s.RandomWorld()...)
				if broken, _ := breaks(t, opening, lines, nil); broken {
					t.Fatalf("it was proved, %+v, but is broken by %q\n%s", report.Findings[0].Proof, lines, s)
				}
			}
		default:
			t.Logf("undecided: %+v\n%s\n%s", report.Findings[0].End, s, rule)
		}
	})
	if all := verdicts[verify.Proved] + verdicts[verify.Refuted]; verdicts[verify.Proved] < all/10 || verdicts[verify.Undecided] > all/20 {
		t.Errorf("%v were undecided, proved and refuted, which tests too little", verdicts)
	}
	t.Logf("%v were undecided, proved and refuted", verdicts)
}

func TestOnSmallTreesTheVerdictIsThatOfBruteForce(t *testing.T) {
	compared := 0
	forRules(t, 100, 2, func(s *exploretest.Sample, rule string, opening *replay.Run, report *verify.Report) {
		if s.Varies || report.Counterexample != nil && report.Counterexample.Raises {
			return
		}
		lines := []string{rule}
		for _, name := range slices.Concat(s.Actions, s.Conditions) {
			lines = append(lines, "mock "+name+" ask")
		}
		lines = append(lines, "play "+exploretest.Horizon.String())
		anyBreaks := false
		sawAll := exploretest.EveryChoice(300, func(pick func(int) int) bool {
			broken, ended := breaks(t, opening, lines, pick)
			anyBreaks = anyBreaks || broken
			return ended && !broken
		})
		if !sawAll && !anyBreaks {
			return
		}
		compared++
		want := verify.Proved
		if anyBreaks {
			want = verify.Refuted
		}
		if report.Verdict != want {
			t.Fatalf("got the verdict %d, and brute force %d\n%s\n%s", report.Verdict, want, s, rule)
		}
	})
	if compared == 0 {
		t.Error("brute force settled nothing")
	}
	t.Logf("%d rules were compared", compared)
}
