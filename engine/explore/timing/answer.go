package timing

import (
	"bttui/engine"
	"bttui/engine/replay"
)

// Answer is the reply to a `timing`, about one node or, if that is 0, about the whole tree.
type Answer struct {
	*Times
	Node engine.NodeID
}

// Class implements replay.Message.
func (Answer) Class() replay.Class { return replay.ClassTiming }

// Class implements replay.Message.
func (*WorstCase) Class() replay.Class { return replay.ClassTiming }
