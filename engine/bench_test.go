package engine_test

import (
	"fmt"
	"testing"

	"bttui/engine"
	"bttui/engine/treetest"
)

func BenchmarkTick(b *testing.B) {
	for _, shape := range treetest.Shapes {
		for _, size := range []int{1_000, 50_000} {
			b.Run(fmt.Sprint(shape, "/", size), func(b *testing.B) {
				m := engine.NewMachine(treetest.Build(b, treetest.Bench(shape, size)).Tree)
				b.ReportAllocs()
				for b.Loop() {
					if result, err := m.Tick(); result != engine.Success {
						b.Fatal(result, err)
					}
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(m.Steps()), "ns/node")
			})
		}
	}
}

func BenchmarkLoad(b *testing.B) {
	for _, shape := range treetest.Shapes {
		for _, size := range []int{1_000, 50_000} {
			b.Run(fmt.Sprint(shape, "/", size), func(b *testing.B) {
				xml := treetest.Bench(shape, size)
				b.ReportAllocs()
				for b.Loop() {
					engine.NewMachine(treetest.Build(b, xml).Tree)
				}
			})
		}
	}
}
