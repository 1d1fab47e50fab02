package debug

import (
	"slices"
	"sort"
	"unsafe"

	"bttui/engine"
)

// snapshot is a run just before a tick, or at its start.
type snapshot struct {
	state  engine.State
	logged int
	// outcomes is what each node did since the snapshot before, by uid less one.
	outcomes []engine.Outcomes
	progress
}

// Snapshots are spaced by the cost of playing from one to the next: a few milliseconds, but so that
// taking them stays a small share of the work. When they outgrow their budget, every other one goes.
const (
	snapshotSpacing      = 250_000
	snapshotSpacingNodes = 40
	snapshotBudget       = 36 << 20
)

func (h *history) lastSnapshot() *snapshot { return h.snapshots[len(h.snapshots)-1] }

func (r *Run) snapshotIfDue() {
	switch last := r.lastSnapshot(); {
	case r.machine.Ticks() == last.state.Ticks():
		r.machine.TakeOutcomes() // a replay has come past it, and the next summary starts here
	case r.machine.Ticks() > last.state.Ticks() && r.work >= last.work+r.spacing:
		r.takeSnapshot(last)
		if r.snapshotBytes > snapshotBudget {
			r.thinSnapshots()
		}
	}
}

func (r *Run) takeSnapshot(last *snapshot) {
	taken := &snapshot{r.machine.Snapshot(&last.state), r.log.total, r.machine.TakeOutcomes(), r.progress}
	if taken.agenda = last.agenda; len(r.agenda) != len(last.agenda) || r.inputs != last.inputs {
		taken.agenda = slices.Clone(r.agenda)
	}
	if slices.Equal(taken.outcomes, last.outcomes) {
		taken.outcomes = last.outcomes
	}
	r.snapshots = append(r.snapshots, taken)
	r.snapshotBytes += taken.bytesBeyond(last)
}

func (s *snapshot) bytesBeyond(earlier *snapshot) int {
	bytes := int(unsafe.Sizeof(*s)) + s.state.BytesBeyond(&earlier.state) + len(s.agenda)*int(unsafe.Sizeof(&input{}))
	if len(earlier.outcomes) == 0 || &s.outcomes[0] != &earlier.outcomes[0] {
		bytes += len(s.outcomes)
	}
	return bytes
}

// thinSnapshots keeps the first, the last and every other one between.
func (h *history) thinSnapshots() {
	kept := h.snapshots[:1:1]
	h.spacing, h.snapshotBytes = h.spacing*2, 0
	for i := 2 - (len(h.snapshots)-1)%2; i < len(h.snapshots); i += 2 {
		merged := *h.snapshots[i]
		if dropped := h.snapshots[i-1]; i > 1 && !slices.Equal(dropped.outcomes, merged.outcomes) {
			merged.outcomes = slices.Clone(merged.outcomes)
			for node, outcomes := range dropped.outcomes {
				merged.outcomes[node] |= outcomes
			}
		}
		h.snapshotBytes += merged.bytesBeyond(kept[len(kept)-1])
		kept = append(kept, &merged)
	}
	h.snapshots = kept
}

// dropSnapshotsFrom forgets those taken after that many ticks or more, but never the first.
func (h *history) dropSnapshotsFrom(ticks uint32) {
	for len(h.snapshots) > 1 && h.lastSnapshot().state.Ticks() >= ticks {
		dropped := h.lastSnapshot()
		h.snapshots = h.snapshots[:len(h.snapshots)-1]
		h.snapshotBytes -= dropped.bytesBeyond(h.lastSnapshot())
	}
}

// snapshotBefore returns the index of the last snapshot from before a tick began.
func (h *history) snapshotBefore(tick uint32) int {
	return max(sort.Search(len(h.snapshots), func(i int) bool { return h.snapshots[i].state.Ticks() >= tick })-1, 0)
}

// snapshotAt returns the index of the last snapshot from before the clock reached a time.
func (h *history) snapshotAt(time engine.Time) int {
	return max(sort.Search(len(h.snapshots), func(i int) bool { return h.snapshots[i].state.Now() >= time })-1, 0)
}

func (r *Run) restore(from *snapshot) {
	r.abandonTick()
	r.machine.Restore(&from.state)
	r.progress = from.progress
	r.agenda = slices.Clone(from.agenda)
	r.log.rewind(from.logged)
	r.armBreakpoints()
}

// approach restores the best snapshot from which to play to a moment, unless the run is nearer.
func (r *Run) approach(target Moment) {
	from := r.snapshots[r.snapshotBefore(target.Tick)]
	if target.Before(r.Moment()) || from.state.Ticks() > r.machine.Ticks() {
		r.restore(from)
	}
}

// scout returns a second run of the same history, at a snapshot, for looking at other moments while
// the session's own run stays where it is. There is only one, so each call ends the last use.
func (s *Session) scout(snapshot int) *Run {
	if s.spare == nil || s.spare.history != s.history {
		s.dropScout()
		s.spare = newRun(s.history)
	}
	r := s.spare
	r.listen, r.detail, r.breakpoints, r.breathes = nil, engine.NotableEvents, nil, true
	r.restore(s.snapshots[snapshot])
	return r
}

func (s *Session) dropScout() {
	if s.spare != nil {
		s.spare.abandonTick()
		s.spare = nil
	}
}

// playTo plays all the way to a goal at once.
func (r *Run) playTo(g *goal) {
	for more := true; more; {
		more = r.pursue(g)
	}
}
