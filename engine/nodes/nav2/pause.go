package nav2

import (
	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/nodes/internal/parts"
	"bttui/engine/value"
)

// phase is the state of a PauseResumeController, and the index of the child that runs in that state.
type phase uint8

const (
	resumed phase = iota
	paused
	pausing
	resuming
)

// settled returns the phase that follows once this one's child has finished.
func (p phase) settled() phase {
	if p == paused || p == pausing {
		return paused
	}
	return resumed
}

// onRequest returns the phase that a wish to be paused, or not to be, leads to.
func (p phase) onRequest(pause bool) phase {
	switch {
	case pause && p.settled() == resumed:
		return pausing
	case !pause && p == paused:
		return resuming
	}
	return p
}

func pauseResumeController(r dialect.Release) *engine.Kind {
	k := newControl(r, "PauseResumeController",
		"Runs its first child, or its second while paused, with the third and fourth in between. Set the key pause_requested to true or false.")
	k.Origin = engine.Model
	k.MaxChildren = 4
	request := k.worldPort("pause_requested", value.Truth(false), trueAndFalse)
	k.Traits.Outcomes = engine.Always(engine.Finishes | engine.Runs)
	k.Traits.Timing.Course = engine.Course.Attentive
	asked := k.Reason("pause_requested has changed")
	noChild := k.Reason("it has no child for this phase")
	type memory struct{ phase phase }
	return engine.Define(k.Kind, engine.Behavior[memory]{
		Tick: func(n *engine.Node, m *memory) engine.Status {
			if n.Status() == idle {
				m.phase = resumed
			}
			n.Start()
			if next := m.phase.onRequest(worldFlag(n, request)); next != m.phase {
				n.Because(asked, nil, 0, 0)
				n.ResetChildren()
				m.phase = next
			}
			n.Because(noChild, nil, 0, 0)
			if int(m.phase) < n.Children() {
				result := parts.TickChild(n, int(m.phase))
				if result == running || result == failure {
					return result
				}
				if m.phase == resumed {
					return success
				}
			}
			m.phase = m.phase.settled()
			return running
		},
		Halt: parts.Forget[memory],
		Describe: func(_ *engine.Node, m *memory) engine.Insight {
			names := [...]string{paused: "paused", pausing: "pausing", resuming: "resuming"}
			return engine.Insight{Summary: names[m.phase]}
		},
	})
}
