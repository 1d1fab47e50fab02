package timing_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"bttui/engine"
	"bttui/engine/explore/timing"
	"bttui/engine/explore/timing/bounds"
	"bttui/engine/nodes"
	"bttui/engine/replay"
	"bttui/engine/task"
)

// property says what is wrong with the answer for a sample, or returns "".
type property func(s sample, opening *replay.Run, seed uint64) string

// checkSamples tries a property on random trees up to a depth, of which every third is plain. $BTTUI_SEEDS asks for more of
// them, and $BTTUI_FIRST_SEED for others.
func checkSamples(t *testing.T, count, depth int, wrongWith property) {
	const mostFailures = 6
	if more, err := strconv.Atoi(os.Getenv("BTTUI_SEEDS")); err == nil {
		count = more
	}
	first, _ := strconv.ParseUint(os.Getenv("BTTUI_FIRST_SEED"), 10, 64) // Without it the first is 0.
	failures := 0
	for seed := first; seed < first+uint64(count) && failures < mostFailures; seed++ {
		s := randomSample(seed, seed%3 == 0, 1+int(seed/3)%depth)
		opening := s.open(t)
		if wrong := wrongWith(s, opening, seed); wrong != "" {
			t.Errorf("seed %d: %s\n%s", seed, wrong, s)
			failures++
		}
		opening.Close()
	}
}

func TestRandomPlayNeverLeavesAComposedBound(t *testing.T) {
	checkSamples(t, 400, 4, func(_ sample, opening *replay.Run, seed uint64) string {
		j := newJudge(opening)
		j.playAtRandom(seed, 12, 3*time.Second)
		return j.contradiction(bounds.Of(opening).Of)
	})
}

func TestRandomPlayNeverContradictsTheAnswer(t *testing.T) {
	checkSamples(t, 100, 3, func(_ sample, opening *replay.Run, seed uint64) string {
		j := newJudge(opening)
		j.playAtRandom(seed, 30, 3*time.Second)
		times := timing.Measure(task.Unlimited(), opening)
		return j.contradiction(times.Of) + j.contradictedLimit(times)
	})
}

func TestSmallTreesEqualBruteForce(t *testing.T) {
	var trees int
	checkSamples(t, 300, 3, func(s sample, opening *replay.Run, _ uint64) string {
		j := newJudge(opening)
		if !j.playAll(3*time.Second, 400) {
			return ""
		}
		trees++
		composed, times := bounds.Of(opening), timing.Measure(task.Unlimited(), opening)
		for spec := range opening.Tree().All() {
			truth := j.seen[spec.ID]
			for _, bound := range []bounds.Bound{composed.Of(spec.ID), times.Of(spec.ID)} {
				if bound.Attained && !latestIs(bound, truth) || bound.SoonestAttained && bound.Soonest != truth.shortest {
					return fmt.Sprintf("node %d is said to attain %s, but the runs show %+v", spec.ID, spell(bound), truth)
				}
			}
			// Dwell keeps the time in a plain number, so that no two of its states are alike.
			if bound := times.Of(spec.ID); !isExact(bound) && !strings.Contains(s.xml, "<Dwell") {
				return fmt.Sprintf("node %d has only the bound %s, but the runs show %+v", spec.ID, spell(bound), truth)
			}
		}
		return j.contradiction(composed.Of) + j.contradiction(times.Of) + j.contradictedLimit(times)
	})
	if trees == 0 {
		t.Error("no tree was small enough")
	}
	t.Logf("%d trees", trees)
}

func isExact(bound bounds.Bound) bool { return bound.Attained && bound.SoonestAttained }

// latestIs reports whether a bound is the true one, for a tree in which every run ends.
func latestIs(bound bounds.Bound, truth observed) bool {
	if bound.Latest == timing.Forever {
		return !truth.finished || bound.Hangs && (truth.halted || truth.unfinished)
	}
	return truth.finished && bound.Latest == truth.longest
}

// TestPlainTreesAreExact has trees that are deep enough for the composed bounds and their plans to leave some in doubt.
func TestPlainTreesAreExact(t *testing.T) {
	checkSamples(t, 450, 6, func(s sample, opening *replay.Run, seed uint64) string {
		if !s.isPlain {
			return ""
		}
		return wrongWithPlainTree(opening, seed)
	})
}

// TestHardPlainTreesAreExact has small trees that take most of what the bounds and the sets of states can do.
func TestHardPlainTreesAreExact(t *testing.T) {
	trees, err := filepath.Glob("testdata/exact/*.xml")
	if err != nil || len(trees) == 0 {
		t.Fatalf("no trees: %v", err)
	}
	for _, tree := range trees {
		t.Run(filepath.Base(tree), func(t *testing.T) {
			t.Parallel()
			xml, xmlErr := os.ReadFile(tree)
			setUp, setUpErr := os.ReadFile(strings.TrimSuffix(tree, ".xml") + ".bts")
			if err := errors.Join(xmlErr, setUpErr); err != nil {
				t.Fatal(err)
			}
			opening := sample{xml: string(xml), setUp: string(setUp)}.open(t)
			defer opening.Close()
			if wrong := wrongWithPlainTree(opening, 0); wrong != "" {
				t.Error(wrong)
			}
		})
	}
}

// wrongWithPlainTree asks that every time be exact, and that ordinary runs bear it out.
func wrongWithPlainTree(opening *replay.Run, seed uint64) string {
	composed, times := bounds.Of(opening), timing.Measure(task.Unlimited(), opening)
	if times.Error != nil && !errors.Is(times.Error, nodes.ErrNeverYields) { // Nothing is promised of a tree with a fault.
		return ""
	}
	for spec := range opening.Tree().All() {
		if bound := times.Of(spec.ID); !isExact(bound) {
			return fmt.Sprintf("node %d has only the bound %s", spec.ID, spell(bound))
		}
		if composed.Of(spec.ID).Attained {
			continue
		}
		if wrong := wrongWithWorstCase(times, opening, spec.ID); wrong != "" {
			return wrong
		}
	}
	j := newJudge(opening)
	j.playAtRandom(seed, 10, 3*time.Second)
	return j.contradiction(times.Of) + j.contradictedLimit(times)
}

func TestEveryWorstCaseReplaysAndAttainsItsBound(t *testing.T) {
	checkSamples(t, 60, 3, func(_ sample, opening *replay.Run, _ uint64) string {
		times := timing.Measure(task.Unlimited(), opening)
		for spec := range opening.Tree().All() {
			if wrong := wrongWithWorstCase(times, opening, spec.ID); wrong != "" {
				return wrong
			}
		}
		return ""
	})
}

func wrongWithWorstCase(times *timing.Times, opening *replay.Run, node engine.NodeID) string {
	bound, worst := times.Of(node), times.WorstCase(task.Unlimited(), opening, node)
	if worst.Lines == nil && (!bound.Attained || bound.Fate != bounds.MayFinish) {
		return ""
	}
	j := newJudge(opening)
	j.play(worst.Lines, nil)
	shown := j.seen[node]
	var isAsSaid bool
	switch worst.Outcome {
	case engine.Did(engine.Running):
		isAsSaid = shown.outlasted >= worst.Takes || times.Error != nil
	case engine.Halted:
		isAsSaid = shown.halted
	case engine.Did(engine.Skipped):
		isAsSaid = shown.skipped
	default:
		isAsSaid = shown.finished && shown.longest == worst.Takes && worst.Attains == (worst.Takes == bound.Latest)
	}
	if j.sawUnmet || !isAsSaid || bound.Attained && bound.Fate == bounds.MayFinish && !worst.Attains {
		return fmt.Sprintf("node %d has the bound %s and the worst case %v after %v (attained: %t), which shows %+v\n%v",
			node, spell(bound), worst.Outcome, worst.Takes, worst.Attains, shown, worst.Lines)
	}
	return j.contradiction(times.Of)
}
