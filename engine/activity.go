package engine

import "math/bits"

// HistoryLength is how many ticks of outcomes a node remembers.
const HistoryLength = 8

// Each tick has four bits of activity.outcomes: three for its Outcome, and one that says that the node was halted.
// That one stays set if the node starts again later in the same tick.
const (
	outcomeBits = 4
	outcomeMask = 7
	haltedBit   = 8
)

// activity is what a node did in the last few ticks, up to the last in which it did anything.
type activity struct {
	lastTick uint32
	outcomes uint32 // The lowest bits are those of lastTick.
}

// record notes an outcome, and returns the one before it in this tick or the last.
func (a *activity) record(tick uint32, outcome Outcome) Outcome {
	elapsed := tick - a.lastTick
	previous := Outcome(a.outcomes & outcomeMask)
	if elapsed > 1 {
		previous = Unticked
		elapsed = min(elapsed, HistoryLength)
	}
	// The mask changes nothing, but shows the compiler that the shift needs no check.
	earlier := uint32(uint64(a.outcomes) << (elapsed * outcomeBits & 63))
	a.outcomes = earlier&^outcomeMask | uint32(outcome)
	a.lastTick = tick
	return previous
}

// isSteady reports whether the outcome is the same in every tick that is remembered. To record it again in the next tick
// is then only to count that tick.
func (a *activity) isSteady() bool {
	return a.outcomes == bits.RotateLeft32(a.outcomes, outcomeBits) && a.outcomes&haltedBit == 0
}

// bitsOf returns the outcomes with those of a tick in the lowest bits. For a tick that is too old, or later than
// lastTick, the shift is so long that it gives 0.
func (a *activity) bitsOf(tick uint32) uint32 {
	return a.outcomes >> (uint64(a.lastTick-tick) * outcomeBits)
}

func (a *activity) outcomeIn(tick uint32) Outcome { return Outcome(a.bitsOf(tick) & outcomeMask) }

// Outcome returns what a node did in the latest tick or since. A halt by a timer counts towards the
// tick after it as well, because that is the tick that reports it.
func (m *Machine) Outcome(id NodeID) Outcome {
	n := m.node(id)
	return n.outcomeIn(max(m.ticks, n.lastTick))
}

// OutcomeIn returns what a node did in a tick, if it is among the last HistoryLength.
func (m *Machine) OutcomeIn(id NodeID, tick uint32) Outcome { return m.node(id).outcomeIn(tick) }

// Landmark is OutcomeIn, except that a halt outweighs a new start in the same tick.
func (m *Machine) Landmark(id NodeID, tick uint32) Outcome {
	if m.node(id).bitsOf(tick)&haltedBit != 0 {
		return Halted
	}
	return m.OutcomeIn(id, tick)
}

// LastActive returns the last tick in which a node did anything, or 0.
func (m *Machine) LastActive(id NodeID) uint32 { return m.node(id).lastTick }

// TakeOutcomes returns what each node has done since this was last called or a state was restored, by
// uid less one.
func (m *Machine) TakeOutcomes() []Outcomes {
	all := make([]Outcomes, len(m.nodes))
	for i, n := range m.nodes {
		all[i] = n.seen
		n.seen = 0
		n.repeatable = nothingRepeatable
		if n.status == Running { // It goes on running even if it is not ticked.
			n.seen = Runs
		}
	}
	return all
}
