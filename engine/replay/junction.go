package replay

import "bttui/engine/task"

// Junction is the place at which a new future has replaced the rest of a journal. All that the history has from before it
// holds for the old future too, so that one can come back without a replay from the start. It is good until the journal is cut
// at an earlier place.
type Junction struct {
	at Moment
	// inputs counts those that lead up to it.
	inputs int
	future []Input
	// endWork is the work from the start to the end of that future.
	endWork uint64
}

// Junction returns the one that Truncate would make now. It is given what Keep has just returned.
func (r *Run) Junction(kept Kept) Junction {
	return Junction{at: r.Moment(), inputs: kept.length + len(kept.rest), future: kept.future, endWork: r.history.endWork}
}

// IsNear reports whether going to a junction and playing its old future costs about what any step back does.
func (r *Run) IsNear(j Junction) bool {
	return j.endWork <= r.snapshotBefore(j.at).run.work+2*r.history.snapshots.spacing
}

// ReturnTo takes the run to a junction.
func (r *Run) ReturnTo(j Junction) {
	r.Restore(r.snapshotBefore(j.at))
	// The new future may begin with inputs that leave the moment as it is.
	hasArrived := func() bool { return r.InputsDone() >= j.inputs }
	if !hasArrived() {
		r.Play(task.Unlimited(), &Goal{Limit: j.at, AfterUnit: hasArrived})
	}
}

// AppendFutureOf adds a junction's old future to a journal that has been cut there again.
func (r *Run) AppendFutureOf(j Junction) {
	r.history.journal = append(r.history.journal, Tidy(j.future)...)
}
