package timing_test

import (
	"math/rand/v2"
	"os"
	"strconv"
	"testing"
	"time"

	"bttui/engine"
	"bttui/engine/explore/timing"
	"bttui/engine/explore/timing/bounds"
	"bttui/engine/replay"
	"bttui/engine/task"
)

// eachSample tries plain trees and others in turn. $BTTUI_SEEDS asks for more of them.
func eachSample(t *testing.T, count, depth int, try func(s sample, opening *replay.Run, seed uint64)) {
	if more, err := strconv.Atoi(os.Getenv("BTTUI_SEEDS")); err == nil {
		count = more
	}
	for seed := range uint64(count) {
		s := randomSample(seed, seed%2 == 0, 1+int(seed/2)%depth)
		opening := s.open(t)
		try(s, opening, seed)
		opening.Close()
	}
}

func TestRandomPlayNeverLeavesABound(t *testing.T) {
	const horizon = 4 * time.Second
	var runs int
	eachSample(t, 200, 4, func(s sample, opening *replay.Run, seed uint64) {
		random := rand.New(rand.NewPCG(seed, 1))
		seen := make([]observed, opening.Tree().Len()+1)
		for range 12 {
			patience, luck := random.Float64(), random.Float64()
			playOnce(opening, playFor(horizon), func(options []engine.Status) engine.Status {
				last := len(options) - 1
				switch {
				case options[last] == engine.Running && (last == 0 || random.Float64() < patience):
					return engine.Running
				case last > 0 && options[1] == engine.Failure && random.Float64() > luck:
					return engine.Failure
				}
				return options[0]
			}, seen)
			runs++
		}
		composed := bounds.Of(opening)
		for spec := range opening.Tree().All() {
			if wrong := contradiction(composed.Of(spec.ID), seen[spec.ID]); wrong != "" {
				t.Fatalf("seed %d: node %d has the bound %s, but %s\n%s", seed, spec.ID, spell(composed.Of(spec.ID)), wrong, s)
			}
		}
		if root := composed.Of(engine.Root); seen[engine.Root].outlasted > 0 && !root.Hangs && root.Latest < horizon {
			t.Fatalf("seed %d: the root has the bound %s, but ran on\n%s", seed, spell(root), s)
		}
	})
	t.Logf("%d runs", runs)
}

func TestSmallTreesEqualBruteForce(t *testing.T) {
	var trees, nodes int
	eachSample(t, 200, 3, func(s sample, opening *replay.Run, seed uint64) {
		seen, sawAll := playAll(opening, 3*time.Second, 400)
		if !sawAll {
			return
		}
		trees++
		composed, times := bounds.Of(opening), timing.Measure(task.Unlimited(), opening)
		for spec := range opening.Tree().All() {
			nodes++
			truth, bound := seen[spec.ID], composed.Of(spec.ID)
			if contradiction(bound, truth) != "" || bound.Attained && !latestIs(bound, truth) || bound.SoonestAttained && bound.Soonest != truth.shortest {
				t.Fatalf("seed %d: node %d has the composed bound %+v, but the runs show %+v\n%s", seed, spec.ID, bound, truth, s)
			}
			bound = times.Of(spec.ID)
			if !bound.Attained || !latestIs(bound, truth) || bound.Soonest != truth.shortest || truth.finished != (bound.Fate == bounds.MayFinish) {
				t.Fatalf("seed %d: node %d has the times %+v, but the runs show %+v\n%s", seed, spec.ID, bound, truth, s)
			}
		}
	})
	t.Logf("%d trees, %d nodes", trees, nodes)
}

// latestIs reports whether a bound is the true one, for a tree in which every run ends.
func latestIs(bound bounds.Bound, truth observed) bool {
	if bound.Latest == timing.Forever {
		return !truth.finished || bound.Hangs && truth.halted
	}
	return truth.finished && bound.Latest == truth.longest
}

func TestEveryWorstCaseReplaysAndAttainsItsBound(t *testing.T) {
	var witnesses, plainNodes, plainInexact int
	eachSample(t, 60, 3, func(s sample, opening *replay.Run, seed uint64) {
		times := timing.Measure(task.Unlimited(), opening)
		for spec := range opening.Tree().All() {
			bound := times.Of(spec.ID)
			if seed%2 == 0 {
				plainNodes++
				if !bound.Attained {
					plainInexact++
					t.Logf("seed %d: node %d is inexact, error %v\n%s", seed, spec.ID, times.Error, s)
				}
			}
			worst := times.WorstCase(task.Unlimited(), opening, spec.ID)
			if bound.Fate != bounds.MayFinish && worst.Lines == nil || !bound.Attained {
				continue
			}
			witnesses++
			seen := make([]observed, opening.Tree().Len()+1)
			_, unmet := playOnce(opening, worst.Lines, nil, seen)
			shown := seen[spec.ID]
			attains := shown.finished && shown.longest == bound.Latest
			if bound.Latest == timing.Forever {
				attains = shown.halted || shown.outlasted > 0 || shown.started && !shown.finished
			}
			if unmet || !attains || !worst.Attains && bound.Fate == bounds.MayFinish {
				t.Fatalf("seed %d: node %d has the bound %s, but its worst case shows %+v\n%s\n%v", seed, spec.ID, spell(bound), shown, s, worst.Lines)
			}
			for other := range opening.Tree().All() {
				if wrong := contradiction(times.Of(other.ID), seen[other.ID]); wrong != "" {
					t.Fatalf("seed %d: node %d has the times %s, but %s\n%s\n%v", seed, other.ID, spell(times.Of(other.ID)), wrong, s, worst.Lines)
				}
			}
		}
	})
	t.Logf("%d worst cases; %d of %d nodes of plain trees are inexact", witnesses, plainInexact, plainNodes)
}
