package world

import (
	"time"

	"bttui/engine"
)

// Waits is the clocks of a player for a model that leaves time out. Any of them may run out between two ticks.
//
// After each move, Settle gives the nth clock n nanoseconds. States then do not differ in the time left, and a clock that
// has been started anew can be told from one that has not, since no real wait is that short.
type Waits struct {
	player *Player
	top    engine.NodeID
	// holders are the nodes that can have a clock without a timer.
	holders []engine.NodeID
	// Clocks are those that Look last saw.
	Clocks []engine.Clock
}

// WaitsOf returns those of a node and of all below it.
func WaitsOf(player *Player, top engine.NodeID) *Waits {
	w := &Waits{player: player, top: top}
	tree := player.World.Tree
	for id := top; id <= tree.Spec(top).Last; id++ {
		if tree.Spec(id).HoldsMoments() {
			w.holders = append(w.holders, id)
		}
	}
	return w
}

// Look brings Clocks up to date.
func (w *Waits) Look() { w.Clocks = w.player.machine.AppendClocks(w.Clocks[:0], w.top, w.holders) }

// Settle is called when no tick and no timer is under way.
func (w *Waits) Settle() {
	w.Look()
	for i, clock := range w.Clocks {
		_ = w.player.machine.Reschedule(clock.Node, time.Duration(i+1)) // Only a timer that fires can raise an error.
	}
}

// RunOut ends one of the Clocks.
func (w *Waits) RunOut(index int) error { return w.player.machine.Reschedule(w.Clocks[index].Node, 0) }

// longestMark is more than the time that Settle gives any clock, and less than any real wait.
const longestMark = 100 * time.Microsecond

// IsOld reports whether a clock has been running since before Settle was last called.
func IsOld(clock engine.Clock) bool { return clock.Left < longestMark }

// PassTime moves the time that texts for messages bear.
func (w *Waits) PassTime() { w.player.machine.Drift(10 * time.Millisecond) }

// CanLeaveTimeOut reports whether each of some nodes acts on the time only through its clock.
func CanLeaveTimeOut(m *engine.Machine, top engine.NodeID) bool {
	scope := m.Tree().Spec(top)
	for spec := range m.Live() {
		if scope.Contains(spec.ID) && m.Mock(spec.ID) == nil && spec.KeepsOwnTime() {
			return false
		}
	}
	return true
}
