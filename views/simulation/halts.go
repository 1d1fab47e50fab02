package simulation

import (
	"time"

	"bttui/engine"
	"bttui/engine/replay"
	"bttui/views/ui"
)

// haltTravel lights the nodes of a halt one after another, in the order in which it reached them.
type haltTravel struct {
	// path holds the nodes that are still to be lit, beginning with the one that is.
	path []engine.NodeID
	// round counts the halts, so that a timer from an earlier one can be told apart.
	round int
}

const (
	travelStep    = 130 * time.Millisecond
	longestTravel = 12
)

// begin shows the halts among some entries that happened at the run's moment. A stepping user sees each by itself.
func (h *haltTravel) begin(run *replay.Run, entries []*replay.LogEntry) ui.Reply {
	now := run.Moment()
	var path []engine.NodeID
	for _, entry := range entries {
		if entry.IsEvent(engine.WasHalted) && entry.Time == now.Time && entry.Tick == now.Tick {
			path = append(path, entry.Node)
		}
	}
	if now.InTick() || len(path) == 0 {
		return ui.Reply{}
	}
	h.path = path[:min(len(path), longestTravel)]
	h.round++
	return h.moveOnLater(h.round)
}

func (h *haltTravel) moveOnLater(round int) ui.Reply {
	return ui.After(travelStep, func(time.Time) ui.Reply {
		if round != h.round || len(h.path) == 0 {
			return ui.Reply{}
		}
		h.path = h.path[1:]
		return h.moveOnLater(round)
	})
}

func (h *haltTravel) stop() { h.path = nil }

func (h *haltTravel) isAt(id engine.NodeID) bool { return len(h.path) > 0 && h.path[0] == id }
