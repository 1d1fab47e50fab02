package replay

import (
	"bttui/engine"
	"bttui/engine/task"
)

// SideRun is a second run of a history, for looking at other moments while the user's own run stays where it is.
// It keeps its machine from one use to the next, so each use ends the last. The zero SideRun is ready.
type SideRun struct{ run *Run }

// Prepare makes the machine for a history ahead of At, which takes a while for a large tree. It reports false if the
// operation was cancelled first.
func (s *SideRun) Prepare(meter *task.Meter, h *History) bool {
	if s.serves(h) {
		return true
	}
	machine, made := task.Await(meter, func() *engine.Machine { return engine.NewMachine(h.tree) })
	if made {
		s.adopt(h, machine)
	}
	return made
}

// At returns the run at one of a history's snapshots, with no listener and no trap.
func (s *SideRun) At(h *History, snapshot int) *Run {
	if !s.serves(h) {
		s.adopt(h, engine.NewMachine(h.tree))
	}
	s.run.Listen(Listener{})
	s.run.SetTrap(Trap{})
	s.run.Restore(h.snapshots.At(snapshot))
	return s.run
}

func (s *SideRun) serves(h *History) bool { return s.run != nil && s.run.history == h }

func (s *SideRun) adopt(h *History, machine *engine.Machine) {
	s.Close()
	s.run = newRun(h, machine)
	s.run.ticker.slicesTicks = true
}

// Close releases the run. The SideRun can be used again.
func (s *SideRun) Close() {
	if s.run != nil {
		s.run.Close()
		s.run = nil
	}
}
