// Package explore searches for a way in which a tree could get somewhere.
//
// It goes breadth first, a tick at a time, so what it finds has the fewest ticks. Between two ticks it
// chooses how far the clock moves, and inside a tick what each free leaf returns. A tick cannot be copied
// half way, so each alternative plays it again from its start. Both the states between ticks and those at
// each choice inside one are remembered by their hashes, and neither is explored twice.
package explore

import (
	"cmp"
	"math"
	"time"

	"bttui/engine"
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
	// Scheduled counts the inputs that are still to come, and Reschedule makes that so again.
	Scheduled() int
	Reschedule(count int)
}

// Goal is something that a node does.
type Goal struct {
	Node    engine.NodeID
	Outcome engine.Outcome // Unticked stands for any return but SKIPPED
	While   engine.NodeID  // if not 0, it must be RUNNING when that tick ends, and Node's outcome is its last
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
	wait    time.Duration // before the tick that led here
	answers *answer
	ticks   int32
}

// frontier is a stop that has not been left yet.
type frontier struct {
	*stop
	state     engine.State
	scheduled int
	bytes     int
}

// answer is a list of choices inside one tick, last first. Each that it leaves out was the first option.
type answer struct {
	earlier        *answer
	question, with int32
}

// trial is one tick to play.
type trial struct {
	from     *frontier
	wait     time.Duration
	answers  *answer
	explored int32 // how many of its first questions have their trials already
}

// Search is under way until Step reports false.
type Search struct {
	Result
	world  World
	m      *engine.Machine
	goal   Goal
	bounds Bounds
	hash   *engine.Fingerprinter
	start  frontier
	// options holds, by uid, what each free leaf can return, the most ordinary first.
	options [][]engine.Play
	outputs outputs
	drifts  bool // some node looks at the clock and does not say when that matters

	seen        map[uint64]struct{}
	level, next []*frontier // the stops after Ticks ticks, and after one more
	trials      []trial
	resumed     *trial // comes before them
	bytes       int
	levelBytes  int                    // of the states that the trials start from
	gridWork    int                    // nodes times trials
	spans       map[time.Duration]bool // of the timers that have been set
	tick
}

// New prepares a search.
func New(world World, goal Goal, bounds Bounds) *Search {
	m := world.Machine()
	s := &Search{world: world, m: m, goal: goal, hash: engine.NewFingerprinter(), spans: map[time.Duration]bool{}}
	s.bounds = Bounds{cmp.Or(bounds.States, DefaultStates), cmp.Or(bounds.Ticks, DefaultTicks), cmp.Or(bounds.Bytes, DefaultBytes)}
	s.hash.Token, s.options = nav2.IsPlaceholder, make([][]engine.Play, m.Tree().Len()+1)
	if world.Scheduled() == 0 {
		s.outputs = outputsOf(m)
	}
	s.hash.Unread = s.outputs.unread()
	s.free()
	for spec := range m.Tree().All() {
		if mock := m.Mock(spec.ID); mock == asks {
			s.FreeLeaves++
		} else if mock != nil {
			s.MockedLeaves++
		}
		s.drifts = s.drifts || spec.Kind.UnmarkedTimes
	}
	for timer := range m.Timers() {
		s.spans[timer.Due.Sub(m.Now())] = true
	}
	m.Oracle = s.choose
	m.Observe(s.observe, engine.Everything)
	s.start = frontier{stop: &stop{}, state: m.Snapshot(&engine.State{}), scheduled: world.Scheduled()}
	s.restart()
	return s
}

// asks is the mock of each free leaf. Its rank keeps a wildcard off it, as off the mock that a way gives it.
var asks = &engine.Mock{Rank: engine.Specific}

// free takes over the leaves that are free. A scheduled input can make more of them so.
func (s *Search) free() {
	for spec := range s.m.Tree().All() {
		if s.m.Mock(spec.ID) != asks && isFree(s.m, spec) {
			s.m.SetMock(spec.ID, asks)
			if s.options[spec.ID] = s.outputs.optionsOf(spec); s.retell != nil {
				s.retell(spec.ID, nil)
			}
		}
	}
}

func (s *Search) advance(to engine.Time) (wakes bool, err error) {
	scheduled := s.world.Scheduled()
	if wakes, err = s.world.Advance(to); s.world.Scheduled() != scheduled {
		s.free()
	}
	return wakes, err
}

func (s *Search) restart() {
	s.seen, s.level, s.next, s.trials = map[uint64]struct{}{}, []*frontier{&s.start}, nil, nil
	s.bytes, s.levelBytes, s.Ticks, s.resumed = 0, 0, 0, nil
}

// What a hash, a stop and a trial take, roughly.
const seenBytes, stopBytes, trialBytes = 24, 400, 56

// Step does a little of the search, and reports whether there is more.
func (s *Search) Step() bool {
	switch {
	case s.End != Searching:
	case len(s.seen) > s.bounds.States || s.gridWork > mostGridWork:
		s.finish(TooManyStates)
	case s.bytes > s.bounds.Bytes:
		s.finish(TooMuchMemory)
	case s.resumed != nil:
		next := *s.resumed
		s.resumed = nil
		s.try(next)
	case len(s.level) > 0: // first, since a timer may get there with no further tick
		from := s.level[0]
		s.level[0], s.level, s.levelBytes = nil, s.level[1:], s.levelBytes+from.bytes
		s.leave(from)
	case len(s.trials) > 0:
		next := s.trials[0]
		s.trials[0], s.trials, s.bytes = trial{}, s.trials[1:], s.bytes-trialBytes
		s.try(next)
	case len(s.next) == 0:
		s.finish(Exhausted)
	case s.Ticks+1 >= s.bounds.Ticks:
		s.finish(TooManyTicks)
	default:
		s.level, s.next, s.bytes, s.levelBytes = s.next, nil, s.bytes-s.levelBytes, 0
		s.Ticks++
	}
	return s.End == Searching
}

// Cancel ends the search where it is.
func (s *Search) Cancel() { s.finish(Cancelled) }

// finish goes on from an exhausted search to one in which a tick can also fall between the moments that
// matter. If that one cannot be finished, the first one's answer stands.
func (s *Search) finish(end End) {
	switch s.End = end; {
	case end == Found:
	case s.Grid != 0 && end != Exhausted:
		s.End, s.Grid, s.States, s.GridUnfinished = Exhausted, 0, s.coarseStates, true
	case s.Grid == 0 && end == Exhausted && s.FreeLeaves+s.MockedLeaves > 0 && len(s.spans) > 0:
		s.End, s.Grid, s.coarseStates = Searching, gridFor(s.spans), s.States
		s.restart()
		return
	}
	s.seen, s.level, s.next, s.trials = nil, nil, nil, nil
}

// mostGridWork keeps the second search to about half a second.
const mostGridWork = 2_000_000

// gridFor returns half of what divides all the spans, so that a tick can fall strictly between any two
// sums of them, unless that is too fine for the longest.
func gridFor(spans map[time.Duration]bool) time.Duration {
	const mostSteps = 100
	var divisor, longest int64
	for span := range spans {
		longest = max(longest, span.Round(time.Millisecond).Milliseconds())
		for rest := span.Round(time.Millisecond).Milliseconds(); rest != 0; {
			divisor, rest = rest, divisor%rest
		}
	}
	return time.Duration(max(divisor/2, longest/mostSteps, 1)) * time.Millisecond
}

// isNew remembers the machine's state with some further numbers.
func (s *Search) isNew(place, context uint64) bool {
	var untilInput engine.Time
	if s.world.Scheduled() > 0 {
		untilInput = s.m.Now()
	}
	hash := s.hash.Of(s.m, place, context, uint64(s.world.Scheduled()), uint64(untilInput))
	if _, known := s.seen[hash]; known {
		return false
	}
	s.seen[hash], s.bytes, s.States = struct{}{}, s.bytes+seenBytes, len(s.seen)+1
	return true
}

func (s *Search) restore(from *frontier) {
	s.m.Restore(&from.state)
	s.world.Reschedule(from.scheduled)
}

// leave lists the ticks that can follow a stop: at once, on the grid, and at the next moment that matters.
// A host that nothing wakes may be up to a period late, and so miss that moment for a later one.
func (s *Search) leave(from *frontier) {
	if from == &s.start { // on a large tree, the ordinary course is worth a try before any hashing
		s.queue(trial{from: from, explored: math.MaxInt32})
	}
	s.queue(trial{from: from})
	s.restore(from)
	s.m.TakeWakeUp()
	began := s.m.Now()
	first, _ := s.world.NextMoment()
	if s.drifts && (first == began || first > began.Add(s.world.Period())) {
		s.queue(trial{from: from, wait: s.world.Period()})
	}
	for moment, pending := first, first > began; pending && moment < first.Add(s.world.Period()); moment, pending = s.world.NextMoment() {
		if s.Grid != 0 && s.m.Now() < first {
			moment = min(moment, s.m.Now().Add(s.Grid))
		}
		s.begin(nil)
		s.waiting = moment
		wakes, err := s.advance(moment)
		if s.goal.While == 0 && s.wants(s.last) {
			s.succeed(&stop{from: from.stop, wait: moment.Sub(began), ticks: from.ticks})
			return
		}
		if s.queue(trial{from: from, wait: moment.Sub(began)}); wakes || err != nil {
			return
		}
	}
}

func (s *Search) queue(t trial) {
	if s.trials, s.bytes = append(s.trials, t), s.bytes+trialBytes; s.Grid != 0 {
		s.gridWork += s.m.Tree().Len()
	}
}

func (s *Search) try(t trial) {
	s.restore(t.from)
	s.begin(&t)
	result, err := s.play(t.wait, true)
	reached := &stop{from: t.from.stop, wait: t.wait, answers: t.answers, ticks: t.from.ticks + 1}
	switch {
	case s.met() && s.waiting != 0: // a halt that a timer began has ticked something
		reached.ticks--
		s.succeed(reached)
	case s.met() && (s.goal.While == 0 || result != engine.Idle):
		s.succeed(reached)
	case err != nil:
		s.noteError(err)
	case result != engine.Idle && t.explored != math.MaxInt32 && s.isNew(0, 0):
		kept := &frontier{stop: reached, state: s.m.Snapshot(&t.from.state), scheduled: s.world.Scheduled()}
		kept.bytes = stopBytes + kept.state.BytesBeyond(&t.from.state)
		s.next, s.bytes = append(s.next, kept), s.bytes+kept.bytes+trialBytes
	}
}

func (s *Search) noteError(err error) {
	if s.Error == nil {
		s.Error = err
	}
}
