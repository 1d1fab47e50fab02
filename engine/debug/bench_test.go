package debug_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"bttui/engine/debug/debugtest"
	"bttui/engine/treetest"
)

// BenchmarkTickWithHistory ticks through a session, which keeps a journal, snapshots and a log. Compare
// it with the engine's BenchmarkTick.
func BenchmarkTickWithHistory(b *testing.B) {
	for _, shape := range treetest.Shapes {
		for _, size := range []int{1_000, 50_000} {
			for _, setUp := range []string{"", "break 4 on halt"} {
				b.Run(fmt.Sprint(shape, "/", size, "/breakpoint=", setUp != ""), func(b *testing.B) {
					r := debugtest.Open(b, treetest.Bench(shape, size)).Do(setUp)
					b.ReportAllocs()
					b.ResetTimer()
					r.Do(fmt.Sprint("tick ", b.N))
					b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(r.Machine().Steps()), "ns/node")
				})
			}
		}
	}
}

// busyTree has about 1,000 nodes, most of which are in another state at each snapshot.
func busyTree() (xml, setUp string) {
	var out strings.Builder
	for i := range 250 {
		fmt.Fprintf(&out, `<KeepRunningUntilFailure><ForceSuccess><Timeout msec="%d"><Work/></Timeout></ForceSuccess></KeepRunningUntilFailure>`, 20_000+i*130)
	}
	return "<Parallel>" + out.String() + "</Parallel>", "mock Work success after 31s, failure after 17s, running"
}

// BenchmarkRewind first plays 1,000,000 ticks of a 1,000-node tree. Run one tree at a time, since the
// peak of memory is the process's.
func BenchmarkRewind(b *testing.B) {
	const ticks = 1_000_000
	for _, shape := range append([]string{"busy"}, treetest.Shapes...) {
		b.Run(shape, func(b *testing.B) {
			var r *debugtest.Rig
			if xml, setUp := busyTree(); shape == "busy" {
				r = debugtest.Open(b, xml).Do(setUp).Do("play 100000s")
			} else {
				r = debugtest.Open(b, treetest.Bench(shape, 1_000)).Do(fmt.Sprint("tick ", ticks))
			}
			random := rand.New(rand.NewPCG(1, 2))
			var jumps, steps []time.Duration
			timed := func(list *[]time.Duration, command string) {
				began := time.Now()
				r.Do(command)
				*list = append(*list, time.Since(began))
			}
			for b.Loop() {
				timed(&jumps, fmt.Sprint("goto ", 1+random.IntN(ticks)))
				timed(&steps, "reverse-step")
			}
			b.ReportMetric(slices.Max(jumps).Seconds()*1000, "ms-worst-jump")
			b.ReportMetric(slices.Max(steps).Seconds()*1000, "ms-worst-step-back")
			status, _ := os.ReadFile("/proc/self/status") // elsewhere than Linux there is no figure
			if match := regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status); match != nil {
				kilobytes, _ := strconv.ParseFloat(string(match[1]), 64)
				b.ReportMetric(kilobytes/1000, "MB-peak")
			}
		})
	}
}

// BenchmarkRestartAndUndo should cost the same after a journal of any length.
func BenchmarkRestartAndUndo(b *testing.B) {
	for _, rounds := range []int{1_000, 10_000} {
		b.Run(fmt.Sprint(2*rounds, " inputs"), func(b *testing.B) {
			r := debugtest.Open(b, debugtest.Limited).Do(strings.Repeat("tick; set x 1;", rounds))
			for b.Loop() {
				r.Do("restart; undo")
			}
		})
	}
}
