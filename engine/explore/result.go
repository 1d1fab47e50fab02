package explore

import (
	"slices"
	"time"

	"bttui/engine"
)

// Result is what a search has come to.
type Result struct {
	End    End
	States int // that it has seen
	Ticks  int // of the way, or those up to which it has seen every state
	// Grid, if not 0, is the spacing of the further times at which it has let ticks fall.
	Grid                     time.Duration
	GridUnfinished           bool // that second search was too large
	FreeLeaves, MockedLeaves int
	// Error is the first that ended a way before the goal.
	Error error
	// Overlaps is set if the goal's two nodes were both RUNNING for a moment inside some tick.
	Overlaps bool
	Way

	coarseStates int
}

// Way is how to get to a goal: give the leaves their mocks, and make the moves.
type Way struct {
	Mocks []LeafMock
	Moves []Move
	// Outcome is what the goal's node then has done, and WhileOutcome what the other has.
	Outcome, WhileOutcome engine.Outcome
	// Visit, if not 0, says that the last tick must be paused at that visit of the node, since the rest of
	// it hides the outcome or does not end.
	Visit uint32
}

// LeafMock is the runs that a free leaf makes on the way.
type LeafMock struct {
	Leaf  engine.NodeID
	Tick  int // the move before whose tick it must be given, or -1 for the start
	Plays []engine.Play
}

// Move is a wait and then, unless it is the last, a tick.
type Move struct {
	Wait  time.Duration
	Ticks bool
	// Again is set if the root had finished, so that this tick starts it anew.
	Again bool
}

// succeed plays the way again from the start, to write down what each leaf did.
func (s *Search) succeed(end *stop) {
	var stops []*stop
	for at := end; at.from != nil; at = at.from {
		stops = append(stops, at)
	}
	open, freedIn := map[engine.NodeID]int{}, map[engine.NodeID]int{}
	s.retell = func(leaf engine.NodeID, answer *engine.Play) {
		index, known := open[leaf]
		switch {
		case answer == nil:
			delete(open, leaf)
			freedIn[leaf] = len(s.Moves)
		case !known:
			open[leaf], s.Mocks = len(s.Mocks), append(s.Mocks, LeafMock{leaf, freedIn[leaf] - 1, []engine.Play{*answer}})
		case s.m.Status(leaf) != engine.Running:
			s.Mocks[index].Plays = append(s.Mocks[index].Plays, *answer)
		default:
			last := &s.Mocks[index].Plays[len(s.Mocks[index].Plays)-1]
			ticks := last.Ticks + 1
			*last = *answer
			last.Ticks = ticks
		}
	}
	s.restore(&s.start)
	result := engine.Running
	for _, at := range slices.Backward(stops) {
		move := Move{Wait: at.wait, Ticks: at.ticks > at.from.ticks, Again: result != engine.Running}
		s.Moves = append(s.Moves, move)
		s.begin(nil)
		s.expect(at.answers)
		result, _ = s.play(move.Wait, move.Ticks) // an error gives Idle
	}
	if s.Outcome = s.last; s.Moves[len(s.Moves)-1].Ticks && (result == engine.Idle || !s.wants(s.last)) {
		s.Outcome, s.Visit = s.firstHit, max(s.visit, 1)
	}
	if s.goal.While != 0 {
		s.WhileOutcome = s.m.Outcome(s.goal.While)
	}
	slices.SortStableFunc(s.Mocks, func(a, b LeafMock) int { return int(a.Leaf - b.Leaf) })
	s.Ticks = int(end.ticks)
	s.finish(Found)
}
