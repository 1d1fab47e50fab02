package replay

import (
	"slices"

	"bttui/engine"
	"bttui/engine/scenario"
)

// A restart plays the set-up again. Where that is long, a history keeps a snapshot from near its end, and the next run begins there.

// openingMark is a place in a journal before which nothing has moved the run.
type openingMark struct {
	// at is nil if there is no mark.
	at *Snapshot
	// lookingBack holds the inputs before it that have questions for the run.
	lookingBack []Input
}

const (
	// inputsBetweenMarks is about how many inputs cost as much to play as a snapshot does to take.
	inputsBetweenMarks = 32
	// inputCost is about what it takes to prepare an input and to play it, counted in nodes.
	inputCost = 100
)

func (m openingMark) inputs() int {
	if m.at == nil {
		return 0
	}
	return m.at.run.current.index
}

// MarkOpening says that the run stands at the end of its journal, and that a restart would keep all of that.
func (r *Run) MarkOpening() {
	h := r.history
	marked := h.opening.inputs()
	if len(h.journal) < marked+inputsBetweenMarks {
		return
	}
	for _, in := range h.journal[marked:] {
		if scenario.Has(in.Action(), scenario.LooksBack) {
			h.opening.lookingBack = append(h.opening.lookingBack, in)
		}
	}
	earlier := h.snapshots.At(0)
	if marked > 0 {
		earlier = h.opening.at
	}
	h.opening.at = snapshotOf(r, earlier, earlier.outcomes)
}

// WorthReopening returns how many inputs Reopen would keep. That is 0 unless playing those again would cost more than all that
// came after them has.
func (r *Run) WorthReopening() (inputs int) {
	mark := r.history.opening
	if mark.at == nil || r.state.work > mark.at.run.work+inputCost*uint64(mark.inputs()) {
		return 0
	}
	return mark.inputs()
}

// Reopen returns a run of a new history that stands at the mark, and whose journal goes on with other inputs. It can answer the
// checks among some lines. It takes over this run's machine and journal, so neither this run nor its history is of any more use.
func (r *Run) Reopen(rest []Input, checks []scenario.Line) *Run {
	r.Restore(r.history.opening.at)
	r.Truncate()
	r.SetTrap(Trap{})
	for id, isMonitored := range r.monitored {
		if isMonitored {
			r.machine.Watch(engine.NodeID(id), false)
		}
	}

	h := new(*r.history)
	h.journal = append(h.journal, rest...)
	h.options.Checks = checks
	h.questions = questionsOf(h.finder, slices.Concat(h.opening.lookingBack, rest), checks)
	start := *h.snapshots.At(0)
	start.run.monitors.record = h.questions.NewRecord()
	h.snapshots = newSnapshots(h.tree)
	h.snapshots.list = []*Snapshot{&start}

	next := newRun(h, r.machine)
	next.log = r.log
	next.projectKeys = projectKeys{names: r.projectKeys.names, truncations: h.truncations}
	next.state = r.state
	next.state.monitors.record = h.questions.NewRecord()
	monitorObligations(next)
	return next
}
