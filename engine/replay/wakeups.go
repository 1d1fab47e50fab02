package replay

import "bttui/engine/scenario"

// WakesBetweenTicks reports whether a wake-up from a timer cuts the host's sleep short.
func (h Host) WakesBetweenTicks() bool { return h.heedsWakeUps() }

// WakesAfterTick reports whether a wake-up that is pending when a tick ends brings another tick at the same instant.
func (h Host) WakesAfterTick() bool {
	return h.heedsWakeUps() || h.libraryTicksAgain && h.ticking != scenario.ExactlyOnce
}
