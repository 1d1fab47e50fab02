package parallel_test

import (
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"bttui/engine/internal/parallel"
)

func TestResultsComeInOrderThoughJobsDoNot(t *testing.T) {
	secondIsDone := make(chan struct{})
	got := slices.Collect(parallel.Map([]int{1, 2, 3, 4, 5, 6, 7}, func(n int) int {
		switch n {
		case 1:
			<-secondIsDone
		case 2:
			close(secondIsDone)
		}
		return n * n
	}))
	if !slices.Equal(got, []int{1, 4, 9, 16, 25, 36, 49}) {
		t.Error(got)
	}
}

func TestItWorksOnlyALittleAhead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var started atomic.Int64
		for range parallel.Map(make([]int, 10_000), func(int) int64 { return started.Add(1) }) {
			break
		}
		synctest.Wait()
		if got := int(started.Load()); got != 2*runtime.GOMAXPROCS(0) {
			t.Errorf("%d jobs were started for one result", got)
		}
	})
}
