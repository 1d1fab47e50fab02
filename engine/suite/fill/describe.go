package fill

import (
	"fmt"

	"bttui/engine/prose"
)

var obstacleNames = [...]string{Unreachable: "unreachable", Undecided: "undecided", Untestable: "untestable"}

// Summary gives "3 of 4 gaps closed by 2 scenarios, 1 unreachable".
func (r Result) Summary() string {
	var counts [len(obstacleNames)]int
	for _, gap := range r.Open {
		counts[gap.Obstacle]++
	}
	summary := fmt.Sprintf("%d of %s closed by %s", r.Gaps-len(r.Open), prose.Count(r.Gaps, "gap"), prose.Count(len(r.Scenarios), "scenario"))
	for obstacle, count := range counts {
		if count > 0 {
			summary += fmt.Sprintf(", %d %s", count, obstacleNames[obstacle])
		}
	}
	return summary
}

// Describe names the gap, and says why it is open.
func (g OpenGap) Describe() string {
	text := obstacleNames[g.Obstacle] + ": " + g.String()
	if g.Obstacle == Untestable {
		text += ": the way there fails as a test: " + g.Failure.Message
	}
	return text
}
