package replay_test

import (
	"fmt"
	"testing"

	"bttui/engine/debug/debugtest"
	"bttui/engine/replay"
)

func TestAKeptJournalStaysAsItWasThroughNewFutures(t *testing.T) {
	debugtest.ForRandomRuns(t, func(r *debugtest.RandomRun) {
		spell := func(past, future []replay.Input) string { return fmt.Sprint(past, " | ", future) }
		var kept []replay.Kept
		var wanted []string
		for range 6 {
			r.Wander(3)
			// There may be nothing to go back to.
			_ = r.Try(fmt.Sprint("back ", 1+r.Random.IntN(4)))
			kept = append(kept, r.Run().Keep())
			wanted = append(wanted, spell(r.Run().Split()))
		}
		r.Wander(3)
		for i := range kept {
			r.Same("the kept journal", spell(kept[i].Split()), wanted[i])
		}
	})
}
