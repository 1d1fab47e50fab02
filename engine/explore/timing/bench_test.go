package timing_test

import (
	"fmt"
	"strings"
	"testing"

	"bttui/engine"
	"bttui/engine/explore/timing"
	"bttui/engine/task"
)

// navigation has the shape of Nav2's default tree.
const navigation = `<RecoveryNode number_of_retries="6">
	<PipelineSequence>
		<ControllerSelector selected_controller="{controller}" default_controller="FollowPath"/>
		<RateController hz="1"><RecoveryNode number_of_retries="1">
			<ComputePathToPose goal="{goal}" path="{path}" error_code_id="{plan_code}"/>
			<Sequence><WouldAPlannerRecoveryHelp error_code="{plan_code}"/><ClearEntireCostmap/></Sequence>
		</RecoveryNode></RateController>
		<RecoveryNode number_of_retries="1">
			<FollowPath path="{path}" controller_id="{controller}" error_code_id="{drive_code}"/>
			<Sequence><WouldAControllerRecoveryHelp error_code="{drive_code}"/><ClearEntireCostmap/></Sequence>
		</RecoveryNode>
	</PipelineSequence>
	<Sequence>
		<Fallback><WouldAControllerRecoveryHelp error_code="{drive_code}"/><WouldAPlannerRecoveryHelp error_code="{plan_code}"/></Fallback>
		<ReactiveFallback>
			<GoalUpdated/>
			<RoundRobin><Sequence><ClearEntireCostmap/><ClearEntireCostmap/></Sequence><Spin/><Wait wait_duration="5"/><BackUp/></RoundRobin>
		</ReactiveFallback>
	</Sequence>
</RecoveryNode>`

const navigationMocks = `ros jazzy
mock ComputePathToPose success|failure after 50ms..500ms
mock FollowPath success|failure after 1s..30s
mock ClearEntireCostmap success after 10ms..100ms
mock Spin success|failure after 2s..4s
mock Wait success after {wait_duration}s
mock BackUp success|failure after 2s
`

// step has five nodes.
const step = `<Fallback><RetryUntilSuccessful num_attempts="3"><Timeout msec="1500"><Work/></Timeout></RetryUntilSuccessful><Recover/></Fallback>`

const stepMocks = "mock Work success|failure after 200ms..2s\nmock Recover success|failure after 300ms\n"

// wide returns steps side by side below one control.
func wide(control string, nodes int) string {
	return "<" + control + ">" + strings.Repeat(step, nodes/5) + "</" + control + ">"
}

// deep returns towers of 200 levels, each of which has a step.
func deep(nodes int) string {
	const levels = 200
	tower := strings.Repeat("<Sequence>"+step, levels-1) + step + strings.Repeat("</Sequence>", levels-1)
	return "<Sequence>" + strings.Repeat(tower, max(nodes/(6*levels), 1)) + "</Sequence>"
}

func measure(b *testing.B, s sample) {
	opening := s.open(b)
	defer opening.Close()
	b.ReportAllocs()
	for b.Loop() {
		timing.Measure(task.Unlimited(), opening).HangsOn(engine.Root)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*opening.Tree().Len()), "ns/node")
}

func BenchmarkNavigation(b *testing.B) {
	b.Run("free", func(b *testing.B) { measure(b, sample{xml: navigation, setUp: "ros jazzy"}) })
	b.Run("mocked", func(b *testing.B) { measure(b, sample{xml: navigation, setUp: navigationMocks}) })
}

func BenchmarkGrowth(b *testing.B) {
	shapes := []struct {
		name string
		xml  func(nodes int) string
	}{
		{"sequence", func(nodes int) string { return wide("Sequence", nodes) }},
		{"parallel", func(nodes int) string { return wide("Parallel", nodes) }},
		{"reactive", func(nodes int) string { return wide("ReactiveSequence", nodes) }},
		{"deep", deep},
		{"scripted", func(nodes int) string {
			return `<Sequence><Script code="a := 1"/>` + wide("Sequence", nodes) + "</Sequence>"
		}},
	}
	for _, shape := range shapes {
		for _, nodes := range []int{1_000, 10_000, 50_000} {
			b.Run(fmt.Sprint(shape.name, "/", nodes), func(b *testing.B) { measure(b, sample{xml: shape.xml(nodes), setUp: stepMocks}) })
		}
	}
}

// BenchmarkRandomPlainTrees answers for a thousand trees, and counts those that are left with a time that is only a bound.
func BenchmarkRandomPlainTrees(b *testing.B) {
	for _, depth := range []int{4, 8} {
		b.Run(fmt.Sprint("depth/", depth), func(b *testing.B) {
			inexact := map[uint64]bool{}
			for b.Loop() {
				for seed := range uint64(1_000) {
					opening := randomSample(seed, true, depth).open(b)
					times := timing.Measure(task.Unlimited(), opening)
					for spec := range times.Tree.All() {
						if !isExact(times.Of(spec.ID)) {
							inexact[seed] = true
						}
					}
					opening.Close()
				}
			}
			b.ReportMetric(float64(len(inexact)), "inexact-trees")
		})
	}
}
