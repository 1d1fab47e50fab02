package explore

import (
	"cmp"
	"slices"
	"time"

	"bttui/engine"
)

// Result is what a search has come to.
type Result struct {
	End    End
	States int // This counts those that it has seen.
	Ticks  int // These are the ticks of the way, or else those up to which it has seen every state.
	// Grid, if not 0, is the spacing of the further times at which it has let ticks fall.
	Grid                     time.Duration
	GridUnfinished           bool // That second search was too large.
	FreeLeaves, MockedLeaves int
	// WorldKeys are the keys that it let the world change between ticks.
	WorldKeys []string
	// Error is the first that ended a way before the goal.
	Error error
	// Overlaps is set if the goal's two nodes were both RUNNING for a moment inside some tick.
	Overlaps bool
	Way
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
	Tick  int // This is the move before whose tick it must be given, or -1 for the start.
	Plays []engine.Play
}

// Move is a wait and then, unless it is the last, a tick.
type Move struct {
	Wait  time.Duration
	Ticks bool
	// Again is set if the root had finished, so that this tick starts it anew.
	Again bool
	// Changes are what the world does between the wait and the tick.
	Changes []Change
}

// wayRecorder writes down what each free leaf does while a way is played again.
type wayRecorder struct {
	way *Way
	// openMocks holds the index in way.Mocks of the mock that takes each leaf's next answer.
	openMocks map[engine.NodeID]int
	// freedAfter holds how many moves had begun when a scheduled input last gave a leaf another mock.
	freedAfter map[engine.NodeID]int
	// mocks holds the one that each node had when noteMocks last looked.
	mocks map[engine.NodeID]*engine.Mock
}

// noteMocks looks for the nodes that have been given another mock, so that their next answers go into a new one.
func (r *wayRecorder) noteMocks(m *engine.Machine) {
	for spec := range m.Tree().All() {
		if mock := m.Mock(spec.ID); mock != r.mocks[spec.ID] {
			r.mocks[spec.ID] = mock
			delete(r.openMocks, spec.ID)
			r.freedAfter[spec.ID] = len(r.way.Moves)
		}
	}
}

// changed adds a change to the move that is being made.
func (r *wayRecorder) changed(change Change) {
	move := &r.way.Moves[len(r.way.Moves)-1]
	move.Changes = append(move.Changes, change)
}

// answered adds an answer to a leaf's mock: as a new play, or as one more tick of the play that is running.
func (r *wayRecorder) answered(leaf engine.NodeID, answer engine.Play, wasRunning bool) {
	index, isOpen := r.openMocks[leaf]
	if !isOpen {
		r.openMocks[leaf] = len(r.way.Mocks)
		r.way.Mocks = append(r.way.Mocks, LeafMock{Leaf: leaf, Tick: r.freedAfter[leaf] - 1, Plays: []engine.Play{answer}})
		return
	}
	mock := &r.way.Mocks[index]
	if !wasRunning {
		mock.Plays = append(mock.Plays, answer)
		return
	}
	last := &mock.Plays[len(mock.Plays)-1]
	answer.Ticks = last.Ticks + 1
	*last = answer
}

// succeed ends the search at a stop that meets the goal. It plays the way there again, to write it down.
func (s *Search) succeed(end *stop) {
	var stops []*stop
	for at := end; at.from != nil; at = at.from {
		stops = append(stops, at)
	}
	s.recorder = &wayRecorder{
		way:        &s.Way,
		openMocks:  map[engine.NodeID]int{},
		freedAfter: map[engine.NodeID]int{},
		mocks:      map[engine.NodeID]*engine.Mock{},
	}
	s.restore(&s.start)
	s.recorder.noteMocks(s.machine)
	result := engine.Running
	var move Move
	for _, at := range slices.Backward(stops) {
		move = Move{Wait: at.wait, Ticks: at.ticks > at.from.ticks, Again: result != engine.Running}
		s.Moves = append(s.Moves, move)
		s.tick.begin(nil)
		s.tick.expect(at.answers)
		result, _ = s.play(move.Wait, move.Ticks) // An error gives Idle.
	}
	s.Outcome = s.tick.lastOutcome
	if move.Ticks && (result == engine.Idle || !s.goal.wants(s.Outcome)) {
		s.Outcome = s.tick.hit.outcome
		s.Visit = max(s.tick.hit.visit, 1)
	}
	if s.goal.While != 0 {
		s.WhileOutcome = s.machine.Outcome(s.goal.While)
	}
	slices.SortStableFunc(s.Mocks, func(a, b LeafMock) int { return cmp.Compare(a.Leaf, b.Leaf) })
	s.Ticks = int(end.ticks)
	s.finish(Found)
}
