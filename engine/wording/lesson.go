package wording

import (
	"fmt"
	"strings"

	"bttui/engine"
	"bttui/engine/debug/lesson"
	"bttui/engine/scenario"
)

// Deed says what the node of a prediction did and, after a wrong guess, why.
func Deed(did *lesson.Deed) string {
	who := did.Tree.Called(did.Node)
	switch {
	case len(did.Why) > 0:
		return Links(did.Tree, did.Why)
	case did.LeftRunning:
		return who + " is not ticked, and is still RUNNING."
	}
	return fmt.Sprintf("%s %s.", who, Does(did.Outcome))
}

var pausesWhen = map[engine.EventKind]string{
	engine.Entered:   "is entered",
	engine.Returned:  "returns",
	engine.WasHalted: "is halted",
	engine.Asked:     "asks",
}

// ForLearner gives a line of a lesson to someone who has yet to learn the commands.
func ForLearner(line scenario.Line) string {
	switch command := line.Command.(type) {
	case scenario.Until:
		if command.Point == engine.Reached {
			return "steps into " + line.Node.Text
		}
		return "steps until " + line.Node.Text + " " + pausesWhen[command.Point]
	case scenario.Play, scenario.Advance:
		// The duration stays in the unit that the narration has.
		return strings.Join(scenario.Split(line.Text), " ")
	}
	return line.String()
}
