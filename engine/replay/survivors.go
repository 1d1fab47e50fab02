package replay

import (
	"slices"

	"bttui/engine/scenario"
)

// survivors lists the inputs that a restart keeps, as far as the journal has been looked through.
type survivors struct {
	// seen counts the inputs that have been looked at, and unmoved those of them that come before the first move.
	seen, unmoved int
	indexes       []int
}

// Opening returns what came before the first move, the invariants, and the user's later choices of behaviour.
// moved is set if the journal has more than those. It leaves out the first few, none of which may move the run.
func (h *History) Opening(first int) (inputs []Input, moved bool) {
	s := &h.survivors
	for s.seen < len(h.journal) {
		s.lookAt(&h.journal[s.seen])
	}
	return h.withoutOverridden(s.indexes[s.countBefore(first):]), s.hasMoved()
}

func (s *survivors) hasMoved() bool { return s.unmoved < s.seen }

// lookAt takes in the next input.
func (s *survivors) lookAt(in *Input) {
	moved := s.hasMoved() || in.Is(scenario.Moves)
	survives := in.Is(scenario.SurvivesRestart) && (in.Origin == FromUser || in.Is(scenario.Check))
	if (!moved || survives) && in.Origin != FromWorstCase {
		s.indexes = append(s.indexes, s.seen)
	}
	if !moved {
		s.unmoved++
	}
	s.seen++
}

func (s *survivors) countBefore(index int) int {
	count, _ := slices.BinarySearch(s.indexes, index)
	return count
}

// forgetFrom is for a journal that has changed from an index on.
func (s *survivors) forgetFrom(index int) {
	s.seen = min(s.seen, index)
	s.unmoved = min(s.unmoved, index)
	s.indexes = s.indexes[:s.countBefore(index)]
}
