package replay

import (
	"slices"
	"sort"
	"unsafe"

	"bttui/engine"
	"bttui/engine/blackboard"
)

// Snapshot is a run just before a tick, or at its start, with a summary of the stretch that led up to it.
type Snapshot struct {
	machine engine.State
	run     runState
	logged  LogPosition
	// outcomes holds what each node did since the snapshot before, by uid less one.
	outcomes []engine.Outcomes
}

// Ticks counts the ticks before the snapshot.
func (s *Snapshot) Ticks() uint32 { return s.machine.Ticks() }

// Now returns its time.
func (s *Snapshot) Now() engine.Time { return s.machine.Now() }

// Inputs counts the instant inputs before it.
func (s *Snapshot) Inputs() int { return s.run.instants }

// Errors counts the errors that the tree raised before it.
func (s *Snapshot) Errors() int { return s.run.errors }

// Did returns what a node did since the snapshot before.
func (s *Snapshot) Did(id engine.NodeID) engine.Outcomes { return s.outcomes[id-1] }

func (s *Snapshot) bytesBeyond(earlier *Snapshot) int {
	bytes := int(unsafe.Sizeof(*s)) + s.machine.BytesBeyond(&earlier.machine)
	bytes += len(s.run.agenda) * int(unsafe.Sizeof(&Input{}))
	bytes += s.run.monitors.bytes()
	if sharesOutcomes := len(earlier.outcomes) > 0 && &s.outcomes[0] == &earlier.outcomes[0]; !sharesOutcomes {
		bytes += len(s.outcomes)
	}
	return bytes
}

// Unwritten reports whether a key is certain not to have been written between two snapshots.
func (h *History) Unwritten(key blackboard.Key, from, to *Snapshot) bool {
	// A key that came after loading may have another slot in each run.
	ref, loaded := h.tree.Board.Find(key)
	if !loaded {
		return false
	}
	before := from.machine.Entry(ref.Slot)
	return before.Exists && before == to.machine.Entry(ref.Slot)
}

// Snapshots is those of one history, in order. The first is of its start.
//
// They are spaced by the cost of playing from one to the next: a few milliseconds, but so that taking them stays a
// small share of the work. When they outgrow their budget, every other one goes.
type Snapshots struct {
	list []*Snapshot
	// spacing is the work from one snapshot to the next.
	spacing uint64
	bytes   int
	// isWantedSoon is set by a new future. Whoever makes one is likely to go back to near there again.
	isWantedSoon bool
}

const (
	snapshotSpacing        = 250_000
	snapshotSpacingPerNode = 40
	closerAfterNewFuture   = 200
	snapshotBudget         = 36 << 20
)

func newSnapshots(tree *engine.Tree) Snapshots {
	return Snapshots{spacing: max(snapshotSpacing, snapshotSpacingPerNode*uint64(tree.Len()))}
}

// Len counts the snapshots.
func (s *Snapshots) Len() int { return len(s.list) }

// At returns a snapshot.
func (s *Snapshots) At(index int) *Snapshot { return s.list[index] }

// BeforeTick returns the index of the last snapshot from before a tick began.
func (s *Snapshots) BeforeTick(tick uint32) int {
	return s.lastWhere(func(snapshot *Snapshot) bool { return snapshot.Ticks() < tick })
}

// BeforeTime returns the index of the last snapshot from before the clock reached a time.
func (s *Snapshots) BeforeTime(time engine.Time) int {
	return s.lastWhere(func(snapshot *Snapshot) bool { return snapshot.Now() < time })
}

// BeforeEndOfInput returns the index of the last snapshot from before an input of the journal ended.
func (s *Snapshots) BeforeEndOfInput(index int) int {
	return s.lastWhere(func(snapshot *Snapshot) bool { return snapshot.run.current.index <= index })
}

// lastWhere returns the index of the last snapshot that is early enough, or else of the first.
func (s *Snapshots) lastWhere(earlyEnough func(*Snapshot) bool) int {
	tooLate := sort.Search(len(s.list), func(i int) bool { return !earlyEnough(s.list[i]) })
	return max(tooLate-1, 0)
}

// SetSpacing sets the work, in visits of nodes, from one snapshot to the next.
func (s *Snapshots) SetSpacing(work uint64) { s.spacing = work }

func (s *Snapshots) last() *Snapshot { return s.list[len(s.list)-1] }

// takeIfDue is called before each tick of a run.
func (s *Snapshots) takeIfDue(r *Run) {
	last := s.last()
	ticks := r.machine.Ticks()
	spacing := s.spacing
	if s.isWantedSoon {
		spacing = max(spacing/closerAfterNewFuture, snapshotSpacingPerNode/4*uint64(r.Tree().Len()))
	}
	switch {
	case ticks == last.Ticks():
		// The run has been restored from further back, and the next summary starts here.
		r.machine.TakeOutcomes()
	case ticks > last.Ticks() && r.state.work >= last.run.work+spacing:
		s.isWantedSoon = false
		s.take(r)
		if s.bytes > snapshotBudget {
			s.Thin()
		}
	}
}

func (s *Snapshots) take(r *Run) {
	last := &Snapshot{}
	if len(s.list) > 0 {
		last = s.last()
	}
	taken := snapshotOf(r, last, r.machine.TakeOutcomes())
	s.list = append(s.list, taken)
	s.bytes += taken.bytesBeyond(last)
}

// snapshotOf shares with the last snapshot all that has not changed.
func snapshotOf(r *Run, last *Snapshot, outcomes []engine.Outcomes) *Snapshot {
	taken := &Snapshot{
		machine:  r.machine.Snapshot(&last.machine),
		run:      r.state,
		logged:   r.log.Position(),
		outcomes: outcomes,
	}
	taken.run.monitors = r.state.monitors.clone()
	taken.run.varied = slices.Clip(r.state.varied)
	taken.run.invariants = slices.Clip(r.state.invariants)
	if len(r.state.agenda) == len(last.run.agenda) && r.state.instants == last.run.instants {
		taken.run.agenda = last.run.agenda
	} else {
		taken.run.agenda = slices.Clone(r.state.agenda)
	}
	if slices.Equal(taken.outcomes, last.outcomes) {
		taken.outcomes = last.outcomes
	}
	return taken
}

// Thin keeps the first snapshot, the last and every other one between, and doubles the spacing.
func (s *Snapshots) Thin() {
	kept := []*Snapshot{s.list[0]}
	s.spacing *= 2
	s.bytes = 0
	second := 1
	if len(s.list)%2 == 1 {
		second = 2
	}
	for i := second; i < len(s.list); i += 2 {
		merged := *s.list[i]
		if dropped := s.list[i-1]; i > 1 && !slices.Equal(dropped.outcomes, merged.outcomes) {
			merged.outcomes = slices.Clone(merged.outcomes)
			for node, outcomes := range dropped.outcomes {
				merged.outcomes[node] |= outcomes
			}
		}
		s.bytes += merged.bytesBeyond(kept[len(kept)-1])
		kept = append(kept, &merged)
	}
	s.list = kept
}

// dropFrom forgets those that were taken after that many ticks or more, but never the first.
func (s *Snapshots) dropFrom(ticks uint32) {
	for len(s.list) > 1 && s.last().Ticks() >= ticks {
		dropped := s.last()
		s.list = s.list[:len(s.list)-1]
		s.bytes -= dropped.bytesBeyond(s.last())
	}
}
