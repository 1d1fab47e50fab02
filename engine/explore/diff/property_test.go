package diff_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/explore/diff"
	"bttui/engine/explore/exploretest"
	"bttui/engine/replay"
	"bttui/engine/task"
)

// seenFromOutside lists what an ordinary run does: its starts in order, its halts in no order, and its end. A leaf starts
// when it is entered while it is not running.
func seenFromOutside(t *testing.T, s *exploretest.Sample, opening *replay.Run, lines []string) []string {
	var starts, halts []string
	running := map[engine.NodeID]bool{}
	exploretest.Play(t, opening, lines, nil, func(entry *replay.LogEntry) {
		switch entry.Class() {
		case replay.ClassError:
			// How often a tick that never ends goes round before it is stopped depends on the size of the tree.
			const longestLoop = 100
			starts = starts[:min(len(starts), longestLoop)]
			halts = nil
			starts = append(starts, fmt.Sprint(entry.Time, " error"))
		case replay.ClassResult:
			if entry.Status != engine.Running {
				starts = append(starts, fmt.Sprint(entry.Time, " ", entry.Status))
			}
		case replay.ClassEvent:
			if entry.Node == 0 {
				return
			}
			name := opening.Tree().Spec(entry.Node).Type
			if !slices.Contains(s.Actions, name) && !slices.Contains(s.Ranged, name) {
				return
			}
			isByPrecondition := entry.Status == engine.Skipped || strings.HasSuffix(opening.Tree().Explain(entry.Cause), "If is true")
			byOwnWork := entry.Kind == engine.Returned && !isByPrecondition
			if byOwnWork && !running[entry.Node] {
				starts = append(starts, fmt.Sprint(entry.Time, " start ", name))
			}
			if entry.Kind == engine.WasHalted {
				halts = append(halts, fmt.Sprint(entry.Time, " halt ", name))
			}
			if entry.Kind == engine.Returned || entry.Kind == engine.WasHalted {
				running[entry.Node] = entry.Kind == engine.Returned && entry.Status == engine.Running
			}
		default:
		}
	})
	slices.Sort(halts)
	return append(starts, halts...)
}

func TestDifferencesReplayAndRandomPlayNeverPartsTreesThatAreTheSame(t *testing.T) {
	t.Run("edits", func(t *testing.T) { compareSamples(t, (*exploretest.Sample).Edited) })
	t.Run("versions", func(t *testing.T) { compareSamples(t, (*exploretest.Sample).InAnotherVersion) })
}

func compareSamples(t *testing.T, change func(*exploretest.Sample) *exploretest.Sample) {
	var verdicts [diff.Differ + 1]int
	var methods [diff.Identical + 1]int
	exploretest.ForSamples(t, 300, 3, func(s *exploretest.Sample) {
		edited := change(s)
		before, after := s.Open(t).Session, edited.Open(t).Session
		defer before.Close()
		defer after.Close()
		comparison := debug.Compare(task.Unlimited(), before, after)
		verdicts[comparison.Verdict]++
		if comparison.Verdict == diff.Same {
			methods[comparison.Method]++
		}
		oldRun, newRun := before.Opening(), after.Opening()
		defer oldRun.Close()
		defer newRun.Close()
		agree := func(lines []string) bool {
			return slices.Equal(seenFromOutside(t, s, oldRun, lines), seenFromOutside(t, s, newRun, lines))
		}
		switch comparison.Verdict {
		case diff.Differ:
			if lines := exploretest.Spelled(comparison.Lines); agree(lines) {
				t.Fatalf("they do the same on %q\n%s\n%s", lines, s, edited.XML())
			}
		case diff.Same:
			for range 20 {
				if lines := s.RandomWorld(); !agree(lines) {
					t.Fatalf("they are the same by method %d, but differ on %q\n%s\n%s\n%q\n%q", comparison.Method, lines, s, edited.XML(),
						seenFromOutside(t, s, oldRun, lines), seenFromOutside(t, s, newRun, lines))
				}
			}
		default:
			t.Logf("undecided: %d, %v\n%s\n%s", comparison.End, comparison.Old.Raised, s, edited.XML())
		}
	})
	if all := verdicts[diff.Same] + verdicts[diff.Differ]; verdicts[diff.Same] < all/10 || verdicts[diff.Undecided] > all/10 {
		t.Errorf("%v were undecided, the same and different, which tests too little", verdicts)
	}
	t.Logf("%v were undecided, the same and different; the same by each method: %v", verdicts, methods)
}
