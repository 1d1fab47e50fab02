package wording

import (
	"fmt"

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
}

// Progress says how far an operation has got.
func Progress(p task.Progress) string {
	stage := stages[p.Stage]
	switch {
	case p.Stage == task.Inspecting || p.Stage == task.Saving:
		return stage
	case p.Stage == task.Searching:
		return fmt.Sprintf("%s: %s, to a depth of %s", stage, prose.Count(p.States, "state"), prose.Count(int(p.Tick), "tick"))
	case p.LastTick == 0:
		return fmt.Sprintf("%s: tick %d", stage, p.Tick)
	}
	return fmt.Sprintf("%s: tick %d of %d", stage, p.Tick, p.LastTick)
}
