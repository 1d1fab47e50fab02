package views

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"bttui/engine/debug/debugtest"
	"bttui/engine/robot/robottest"
	"bttui/engine/treetest"
	"bttui/views/ui"
)

func benchScreen(b *testing.B, nodes int) *screen {
	return newScreen(b, 140, 40, "t.xml", treetest.Bench("controls", nodes)).prompt("tick 500")
}

func BenchmarkFrame(b *testing.B) {
	for _, nodes := range []int{50, 50_000} {
		b.Run(fmt.Sprint(nodes), func(b *testing.B) {
			s := benchScreen(b, nodes).keys("G")
			for b.Loop() {
				s.View()
			}
		})
	}
}

// BenchmarkDiagram times a frame, and keys up to their frames, of which some fold a large tree anew.
func BenchmarkDiagram(b *testing.B) {
	for _, nodes := range []int{500, 50_000} {
		open := func(b *testing.B) *screen { return benchScreen(b, nodes).resized(200, 50).keys("y") }
		b.Run(fmt.Sprint(nodes, "/frame"), func(b *testing.B) {
			s := open(b)
			for b.Loop() {
				s.View()
			}
		})
		for _, keys := range []string{"s", "g G", "y y"} {
			b.Run(fmt.Sprint(nodes, "/", keys), func(b *testing.B) { timeKeys(b, open(b), keys) })
		}
	}
}

// BenchmarkKey times a key up to the frame that shows its result or its progress.
func BenchmarkKey(b *testing.B) {
	for _, nodes := range []int{50, 1_000, 50_000} {
		for _, keys := range []string{"j k", "t", "s", "a", "T t", "S s", "w esc", "H L", "v v", "v l h v", "/ z z esc", "? esc"} {
			b.Run(fmt.Sprint(nodes, "/", keys), func(b *testing.B) {
				timeKeys(b, benchScreen(b, nodes), keys)
			})
		}
	}
}

func timeKeys(b *testing.B, s *screen, keys string) {
	var times []time.Duration
	for b.Loop() {
		for key := range strings.FieldsSeq(keys) {
			began := time.Now()
			s.Update(keyMsg(key))
			s.View()
			times = append(times, time.Since(began))
			s.settle()
		}
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)*95/100].Seconds()*1000, "ms-p95")
	b.ReportMetric(times[len(times)-1].Seconds()*1000, "ms-worst")
}

func BenchmarkScrubTenMillion(b *testing.B) {
	s := logScreen(b, 140, 40, robottest.File(b, "long.btlog", robottest.Long(b, 10_000_000)))
	for _, keys := range []string{"v H H h l L v", "v + + h h j k 0 v", "r $ S T N w esc", "b s C c"} {
		b.Run(keys, func(b *testing.B) { timeKeys(b, s, keys) })
	}
}

// BenchmarkLongestStandstill finds the longest that the screen goes without a frame while a key's work is done.
func BenchmarkLongestStandstill(b *testing.B) {
	extremes := map[string]string{
		"scripts-50000":   treetest.Bench("scripts", 50_000),
		"controls-500000": treetest.Bench("controls", 500_000),
		"long-loop":       debugtest.Format3(`<Repeat num_cycles="3000000"><AlwaysSuccess/></Repeat>`),
	}
	for name, xml := range extremes {
		for _, keys := range []string{"t", "t r", "t T", "s n", "t w esc"} {
			b.Run(name+"/"+keys, func(b *testing.B) {
				s := newScreen(b, 140, 40, "t.xml", xml)
				var longest []time.Duration
				for b.Loop() {
					var worst time.Duration
					for key := range strings.FieldsSeq(keys) {
						worst = max(worst, s.longestUpdate(keyMsg(key)))
					}
					longest = append(longest, worst)
				}
				slices.Sort(longest)
				b.ReportMetric(longest[len(longest)/2].Seconds()*1000, "ms-median")
			})
		}
	}
}

// longestUpdate is send, and times each turn of the update loop with its frame. The jobs themselves run beside that loop.
func (s *screen) longestUpdate(msg tea.Msg) (longest time.Duration) {
	for msg != nil {
		began := time.Now()
		s.Update(msg)
		s.View()
		longest = max(longest, time.Since(began))
		msg = nil
		for _, kind := range []ui.JobKind{ui.Writing, ui.Loading, ui.Computing} {
			if waiting := s.pending[kind]; msg == nil && len(waiting) > 0 {
				s.pending[kind] = waiting[1:]
				msg = waiting[0]()
			}
		}
	}
	return longest
}
