package nav2

import (
	"math"
	"strconv"
	"strings"
	"time"

	"bttui/engine"
	"bttui/engine/value"
)

// bttui has no paths or poses. A text stands for each message, and all that matters is which others it equals.

// emptyMessage stands for a path with no poses, and for any other message that has just been constructed.
var emptyMessage = value.Text("")

// firstGoal stands for the pose that the navigator is given at the start.
var firstGoal = value.Text("goal 1")

// newGoalPrefix begins each goal that a search makes up. A number follows.
const newGoalPrefix = "new goal "

// writePlaceholder gives an output a text that differs from any that it had at an earlier time.
func writePlaceholder(n *engine.Node, port engine.PortID) {
	n.Output(port, value.Text(n.Binding(port).Port.Name+" of "+n.Now().String()))
}

// IsPlaceholder reports whether a value stands for a message that bttui made up, and whether a leaf
// would make the same one now.
func IsPlaceholder(v value.Value, now engine.Time) (isPlaceholder, fresh bool) {
	if v.Type() != value.String {
		return false, false
	}
	if v == firstGoal || strings.HasPrefix(v.Text(), newGoalPrefix) {
		return true, false
	}
	_, made, found := strings.Cut(v.Text(), " of ")
	made, inSeconds := strings.CutSuffix(made, " s")
	if !found || !inSeconds {
		return false, false
	}
	seconds, err := strconv.ParseFloat(made, 64)
	const rounding = 0.0005 // A placeholder gives its time to the millisecond.
	return err == nil, math.Abs(seconds-time.Duration(now).Seconds()) <= rounding
}

// message reads a port that holds a message. As in Nav2, one that cannot be read is empty.
func message(n *engine.Node, port engine.PortID) value.Value {
	if held, ok := n.Input(port); ok {
		return held
	}
	return emptyMessage
}

// isUnseen reports whether a port has no value here, although a node whose code is not known may give it one on a robot.
func isUnseen(n *engine.Node, port engine.PortID) bool {
	_, ok := n.Input(port)
	return !ok && n.HasUnseenWriter(port)
}

// isEmpty reports whether the message in a port is known to have nothing in it.
func isEmpty(n *engine.Node, port engine.PortID) bool {
	return message(n, port) == emptyMessage && !isUnseen(n, port)
}

// passOn writes the message of an input to an output. That stands for any message made from it alone, since two
// such are equal when their inputs are.
func passOn(n *engine.Node, from, to engine.PortID) {
	if isUnseen(n, from) {
		writePlaceholder(n, to)
		return
	}
	n.Output(to, message(n, from))
}
