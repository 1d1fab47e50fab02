package replay

import "bttui/engine"

// Trap lets a client watch some nodes closely, and stop the run on what they do. It changes where a run stops,
// never what it does. The zero Trap watches nothing.
type Trap struct {
	// Nodes have each of their entries and returns reported, whatever the level of detail.
	Nodes []engine.NodeID
	// Writes is set if Check wants to see writes to the blackboard too.
	Writes bool
	// Check may be nil. It sees each event that is reported, and trips the trap by returning a number above 0.
	// The run then stops at its next point, which for a write is the first after it, or else at the end of the unit.
	Check func(*engine.Event) int
}

// SetTrap replaces the run's trap.
func (r *Run) SetTrap(trap Trap) {
	r.NarrowTrap(r.trap.Nodes, false)
	r.trap = Trap{}
	r.WidenTrap(trap)
}

// WidenTrap adds the nodes and the writes of another trap to the run's, and takes its Check.
func (r *Run) WidenTrap(further Trap) {
	for _, id := range further.Nodes {
		r.machine.Watch(id, true)
	}
	r.trap = Trap{Nodes: append(r.trap.Nodes, further.Nodes...), Writes: r.trap.Writes || further.Writes, Check: further.Check}
	r.unit.tripped = 0
}

// NarrowTrap takes some nodes out of the run's trap, and says whether that still wants to see writes.
func (r *Run) NarrowTrap(nodes []engine.NodeID, writes bool) {
	for _, id := range nodes {
		r.machine.Watch(id, r.isMonitored(id))
	}
	r.trap.Writes = writes
	r.unit.tripped = 0
}

func checkTrap(r *Run, event *engine.Event) {
	number := r.trap.Check(event)
	if number == 0 || r.unit.tripped != 0 {
		return
	}
	r.unit.tripped = number
	if r.ticker.open {
		r.machine.SetDetail(engine.Everything)
	}
}

// stopsAtTrap reports whether a trap that has tripped stops the run at a moment. Either way, it is then forgotten.
func (u *unit) stopsAtTrap(at Moment) bool {
	number := u.tripped
	u.tripped = 0
	switch {
	case number == 0:
		return false
	case u.goal.AtTrap != nil:
		return u.goal.AtTrap(at, number)
	case u.goal.Live:
		u.Trap = number
	}
	return u.goal.Live
}
