package wording

import (
	"fmt"

	"bttui/engine"
	"bttui/engine/debug/lesson"
	"bttui/engine/scenario"
)

// Feedback replies to a learner's guess.
func Feedback(feedback *lesson.Feedback) string {
	who := feedback.Tree.Called(feedback.Node)
	switch {
	case feedback.LeftRunning:
		return fmt.Sprintf("Right: %s is not ticked, and is still RUNNING.", who)
	case feedback.Right:
		return fmt.Sprintf("Right: %s %s.", who, Does(feedback.Outcome))
	}
	return "Not quite. " + Links(feedback.Tree, feedback.Why)
}

var pausesWhen = map[engine.EventKind]string{
	engine.Entered:   "is entered",
	engine.Returned:  "returns",
	engine.WasHalted: "is halted",
	engine.Asked:     "asks",
	engine.Reached:   "is at its next part",
}

// ForLearner gives a line of a lesson to someone who has yet to learn the commands.
func ForLearner(line scenario.Line) string {
	if until, pauses := line.Command.(scenario.Until); pauses {
		return "steps until " + line.Node.Text + " " + pausesWhen[until.Point]
	}
	return line.String()
}
