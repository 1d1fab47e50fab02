package wording

import (
	"fmt"
	"slices"

	"bttui/engine/prose"
	"bttui/engine/task"
)

var stages = [...]string{
	task.Running:     "Running",
	task.Seeking:     "Going to that moment",
	task.LookingBack: "Looking back",
	task.Replaying:   "Replaying",
	task.Searching:   "Searching",
	task.Inspecting:  "Looking through the tree",
	task.Saving:      "Saving",
	task.Testing:     "Running the tests",
	task.Filling:     "Searching for tests that fill the gaps, for up to a minute",
}

// Progress says how far an operation has got.
func Progress(p task.Progress) string {
	stage := stages[p.Stage]
	switch {
	case slices.Contains([]task.Stage{task.Inspecting, task.Saving, task.Testing, task.Filling}, p.Stage):
		return stage
	case p.Stage == task.Searching:
		return fmt.Sprintf("%s: %s, to a depth of %s", stage, prose.Count(p.States, "state"), prose.Count(int(p.Tick), "tick"))
	case p.LastTick == 0:
		return fmt.Sprintf("%s: tick %d", stage, p.Tick)
	}
	return fmt.Sprintf("%s: tick %d of %d", stage, p.Tick, p.LastTick)
}
