// Package explore searches for a way in which a tree could get somewhere.
//
// It goes breadth first, a tick at a time, so what it finds has the fewest ticks. Between two ticks it
// chooses how far the clock moves, and inside a tick what each free leaf returns and what the world has
// put in its keys. A tick cannot be copied half way, so each alternative plays it again from its start.
// Both the states between ticks and those at each choice inside one are remembered by their hashes,
// and neither is explored twice.
package explore

import (
	"cmp"
	"maps"
	"math"
	"time"

	"bttui/engine"
	"bttui/engine/inspect"
	"bttui/engine/nodes/nav2"
)

// World is a machine with what surrounds it, at the moment from which to search. The search uses it up.
type World interface {
	Machine() *engine.Machine
	// NextMoment returns when a timer or a scheduled input is next due.
	NextMoment() (engine.Time, bool)
	// Advance moves the clock, but not past that moment. It reports whether the host would then wake.
	Advance(to engine.Time) (wakes bool, err error)
	Period() time.Duration
	// Varied returns the keys that the user has said the world may change.
	Varied() []inspect.Variation
	// Scheduled counts the inputs that are still to come, and Reschedule makes that so again.
	Scheduled() int
	Reschedule(count int)
}

// Goal is something that a node does.
type Goal struct {
	Node    engine.NodeID
	Outcome engine.Outcome // Unticked stands for any return but SKIPPED.
	While   engine.NodeID  // If not 0, this node must be RUNNING when that tick ends, and Outcome must be Node's last.
}

// wants reports whether an outcome of the goal's node is the one that is sought.
func (g Goal) wants(outcome engine.Outcome) bool {
	if g.Outcome == engine.Unticked {
		return (engine.Finishes | engine.Runs).Has(outcome)
	}
	return outcome == g.Outcome
}

// Bounds are where a search gives up. 0 is the default of each.
type Bounds struct {
	States, Ticks int
	Bytes         int
}

// The default bounds.
const (
	DefaultStates = 2_000_000
	DefaultTicks  = 10_000
	DefaultBytes  = 256 << 20
)

// End is how a search ended.
type End uint8

// The ends.
const (
	Searching End = iota
	Found
	Exhausted
	TooManyStates
	TooManyTicks
	TooMuchMemory
	Cancelled
)

// stop is a state between two ticks, with the way to it.
type stop struct {
	from    *stop
	wait    time.Duration // This passed before the tick that led here.
	answers *answer
	ticks   int32
}

// openStop is a stop that has not been left yet, and so still needs its state.
type openStop struct {
	*stop
	state     engine.State
	scheduled int
	bytes     int
}

// answer is a list of choices inside one tick, last first. Each that it leaves out was the first option.
type answer struct {
	earlier          *answer
	question, option int32
}

// trial is one tick to play.
type trial struct {
	from    *openStop
	wait    time.Duration
	answers *answer
	// explored is how many of its first questions have their trials already.
	explored int32
}

// ordinaryCourse, as trial.explored, makes a trial take every first option and leave nothing to explore.
const ordinaryCourse = math.MaxInt32

// These are roughly how many bytes a hash, a stop and a trial take.
const (
	seenBytes  = 24
	stopBytes  = 400
	trialBytes = 56
)

// frontier is what one pass of the search has seen, and what it has still to do.
type frontier struct {
	seen map[uint64]struct{}
	// level holds the stops after Result.Ticks ticks, and nextLevel those after one more.
	level, nextLevel []*openStop
	trials           []trial
	interrupted      *trial // This one comes before the other trials.
	bytes            int
	levelBytes       int // This part of bytes is the states that the trials start from.
}

// Search is under way until Step reports false.
type Search struct {
	Result
	world   World
	machine *engine.Machine
	goal    Goal
	bounds  Bounds
	hash    *engine.Fingerprinter
	start   openStop
	// options holds, by uid, what each free leaf can return, the most ordinary first.
	options [][]engine.Play
	outputs outputs
	// touched holds, by uid, the keys of the world that each node reads or writes.
	touched [][]*worldKey
	// hasUnmarkedTimes is set if some node looks at the clock and does not say when that matters.
	hasUnmarkedTimes bool

	frontier frontier
	grid     gridPass
	tick     playedTick
	// recorder is set only while a way that has been found is played again.
	recorder *wayRecorder
	// survey is set if the search is that of a Survey.
	survey *Survey
}

// New prepares a search.
func New(world World, goal Goal, bounds Bounds) *Search {
	m := world.Machine()
	s := &Search{
		world:   world,
		machine: m,
		goal:    goal,
		bounds: Bounds{
			States: cmp.Or(bounds.States, DefaultStates),
			Ticks:  cmp.Or(bounds.Ticks, DefaultTicks),
			Bytes:  cmp.Or(bounds.Bytes, DefaultBytes),
		},
		hash:    engine.NewFingerprinter(),
		options: make([][]engine.Play, m.Tree().Len()+1),
		grid:    gridPass{spans: map[time.Duration]bool{}},
	}
	if world.Scheduled() == 0 { // A scheduled input might read any key.
		s.outputs = outputsOf(m)
	}
	s.hash.Token = nav2.IsPlaceholder
	s.hash.Unread = s.outputs.unread()
	s.hash.Coarse = s.outputs.codeClasses()
	maps.Copy(s.hash.Unread, unreadTallies(m))
	worldKeys, touched := worldKeysOf(m, world.Varied())
	s.touched = touched
	for _, key := range worldKeys {
		s.WorldKeys = append(s.WorldKeys, key.name)
	}
	s.takeOverFreeLeaves()
	for spec := range m.Tree().All() {
		if mock := m.Mock(spec.ID); mock == freeMock {
			s.FreeLeaves++
		} else if mock != nil {
			s.MockedLeaves++
		}
		s.hasUnmarkedTimes = s.hasUnmarkedTimes || spec.Kind.UnmarkedTimes
	}
	for timer := range m.Timers() {
		s.grid.spans[timer.Due.Sub(m.Now())] = true
	}
	m.Oracle = oracle{s}
	m.Observe(s.observe, engine.Everything)
	s.start = openStop{stop: &stop{}, state: m.Snapshot(&engine.State{}), scheduled: world.Scheduled()}
	s.startPass()
	return s
}

// freeMock is the mock of each free leaf: it asks. Its rank keeps a wildcard off it, as off the mock that a way gives it.
var freeMock = &engine.Mock{Rank: engine.Specific}

// takeOverFreeLeaves makes each free leaf ask the search. A scheduled input can make more leaves free.
func (s *Search) takeOverFreeLeaves() {
	for spec := range s.machine.Tree().All() {
		if s.machine.Mock(spec.ID) == freeMock || !IsFree(s.machine, spec) {
			continue
		}
		s.machine.SetMock(spec.ID, freeMock)
		s.options[spec.ID] = s.outputs.optionsOf(spec)
	}
}

func (s *Search) advance(to engine.Time) (wakes bool, err error) {
	scheduled := s.world.Scheduled()
	wakes, err = s.world.Advance(to)
	if s.world.Scheduled() != scheduled {
		s.takeOverFreeLeaves()
		if s.recorder != nil {
			s.recorder.noteMocks(s.machine)
		}
	}
	return wakes, err
}

func (s *Search) startPass() {
	s.frontier = frontier{seen: map[uint64]struct{}{}, level: []*openStop{&s.start}}
	s.Ticks = 0
}

// Step does a little of the search, and reports whether there is more.
func (s *Search) Step() bool {
	f := &s.frontier
	switch {
	case s.End != Searching:
	case len(f.seen) > s.bounds.States || s.grid.work > mostGridWork:
		s.finish(TooManyStates)
	case f.bytes > s.bounds.Bytes:
		s.finish(TooMuchMemory)
	case f.interrupted != nil:
		next := *f.interrupted
		f.interrupted = nil
		s.try(next)
	case len(f.level) > 0: // The stops come before the trials, since a timer may meet the goal with no further tick.
		s.leave(f.takeStop())
	case len(f.trials) > 0:
		s.try(f.takeTrial())
	case len(f.nextLevel) == 0:
		s.finish(Exhausted)
	case s.Ticks+1 >= s.bounds.Ticks:
		s.finish(TooManyTicks)
	default:
		f.descend()
		s.Ticks++
	}
	return s.End == Searching
}

func (f *frontier) takeStop() *openStop {
	first := f.level[0]
	f.level[0] = nil // The array must not keep its state alive.
	f.level = f.level[1:]
	f.levelBytes += first.bytes
	return first
}

func (f *frontier) takeTrial() trial {
	first := f.trials[0]
	f.trials[0] = trial{}
	f.trials = f.trials[1:]
	f.bytes -= trialBytes
	return first
}

// descend goes on to the next level, once every trial of this one has been played.
func (f *frontier) descend() {
	f.level, f.nextLevel = f.nextLevel, nil
	f.bytes -= f.levelBytes
	f.levelBytes = 0
}

// Cancel ends the search where it is.
func (s *Search) Cancel() { s.finish(Cancelled) }

// finish ends a pass. If the first is exhausted and timing could matter, it starts the second; see gridPass. If
// the second cannot be finished, the answer of the first stands.
func (s *Search) finish(end End) {
	onGrid := s.Grid != 0
	timingMatters := s.FreeLeaves+s.MockedLeaves > 0 && len(s.grid.spans) > 0
	switch {
	case !onGrid && end == Exhausted && timingMatters:
		s.Grid = s.grid.spacing()
		s.grid.statesBefore = s.States
		s.startPass()
		return
	case onGrid && end != Found && end != Exhausted:
		s.End = Exhausted
		s.Grid = 0
		s.GridUnfinished = true
		s.States = s.grid.statesBefore
	default:
		s.End = end
	}
	s.frontier = frontier{}
}

// isNew remembers the machine's state together with a place inside a tick, and reports whether it had not been seen.
func (s *Search) isNew(asker engine.NodeID, context uint64) bool {
	var now engine.Time // The time itself matters only while inputs are still to come.
	if s.world.Scheduled() > 0 {
		now = s.machine.Now()
	}
	hash := s.hash.Of(s.machine, uint64(asker), context, uint64(s.world.Scheduled()), uint64(now))
	f := &s.frontier
	if _, known := f.seen[hash]; known {
		return false
	}
	f.seen[hash] = struct{}{}
	f.bytes += seenBytes
	s.States = len(f.seen)
	return true
}

func (s *Search) restore(from *openStop) {
	s.machine.Restore(&from.state)
	s.world.Reschedule(from.scheduled)
}

// leave lists the ticks that can follow a stop: at once, on the grid, and at the next moment that matters.
// A host that nothing wakes may be up to a period late, and so miss that moment for a later one.
func (s *Search) leave(from *openStop) {
	if from == &s.start { // On a large tree, the ordinary course is worth a try before any hashing.
		s.queue(trial{from: from, explored: ordinaryCourse})
	}
	s.queue(trial{from: from})
	s.restore(from)
	s.machine.TakeWakeUp()
	began, period := s.machine.Now(), s.world.Period()
	first, _ := s.world.NextMoment()
	if s.hasUnmarkedTimes && (first == began || first > began.Add(period)) {
		s.queue(trial{from: from, wait: period})
	}
	moment, pending := first, first > began
	for pending && moment < first.Add(period) {
		if s.Grid != 0 && s.machine.Now() < first {
			moment = min(moment, s.machine.Now().Add(s.Grid))
		}
		s.tick.begin(nil)
		s.tick.waitsUntil = moment
		wakes, err := s.advance(moment)
		if s.metWithoutTick() {
			s.succeed(&stop{from: from.stop, wait: moment.Sub(began), ticks: from.ticks})
			return
		}
		s.queue(trial{from: from, wait: moment.Sub(began)})
		if wakes || err != nil {
			return
		}
		moment, pending = s.world.NextMoment()
	}
}

func (s *Search) queue(t trial) {
	s.frontier.trials = append(s.frontier.trials, t)
	s.frontier.bytes += trialBytes
	if s.Grid != 0 {
		s.grid.work += s.machine.Tree().Len()
	}
}

// try plays a trial, and either ends the search with it or keeps the state that it leads to.
func (s *Search) try(t trial) {
	s.restore(t.from)
	s.tick.begin(&t)
	result, err := s.play(t.wait, true)
	ended := result != engine.Idle
	reached := &stop{from: t.from.stop, wait: t.wait, answers: t.answers, ticks: t.from.ticks + 1}
	switch {
	case s.met() && s.tick.waitsUntil != 0: // A halt that a timer began has ticked something, before the tick itself.
		reached.ticks--
		s.succeed(reached)
	case s.met() && (s.goal.While == 0 || ended):
		s.succeed(reached)
	case err != nil:
		s.Error = cmp.Or(s.Error, err)
	case ended && t.explored != ordinaryCourse && s.isNew(0, 0):
		kept := &openStop{stop: reached, state: s.machine.Snapshot(&t.from.state), scheduled: s.world.Scheduled()}
		kept.bytes = stopBytes + kept.state.BytesBeyond(&t.from.state)
		s.frontier.nextLevel = append(s.frontier.nextLevel, kept)
		s.frontier.bytes += kept.bytes + trialBytes
	}
}
