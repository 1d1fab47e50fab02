package timing

import (
	"errors"
	"time"

	"bttui/engine"
	"bttui/engine/explore"
	"bttui/engine/explore/timing/bounds"
	"bttui/engine/explore/world"
	"bttui/engine/nodes"
	"bttui/engine/replay"
)

// sighting is what has been seen of one node, over all the runs that were played.
type sighting struct {
	// fired is set if its timer has found its child running.
	fired bool
	// shortest and longest are the times of the runs that had a result. They count only if slowest is not nil.
	shortest, longest time.Duration
	// Each of these is nil unless there is a run in which the node starts, takes the longest time, is halted, is skipped, or
	// can go on for ever.
	started, slowest, halted, skipped, endless example
}

// example is a run that can be played again. It returns a new steering for that, and how many ticks it has. A search meets
// many examples and plays hardly any, so their choices are worked out only then.
type example func() (s steering, ticks uint32)

// steering makes the choices of one run.
type steering interface {
	// started and ended tell of each run of each node.
	started(node engine.NodeID, now engine.Time)
	ended(node engine.NodeID, outcome engine.Outcome, now engine.Time)
	// result picks one of a node's options, and value one of so many for a key, of which the first is no change.
	result(node engine.NodeID, options []engine.Play, now engine.Time) int
	value(options int) int
}

// finishedIn takes in a run with a result. It reports whether that is the slowest so far, and so needs its example.
func (s *sighting) finishedIn(took time.Duration) (isSlowest bool) {
	if s.slowest == nil {
		s.shortest, s.longest = took, took
		return true
	}
	isSlowest = took > s.longest
	s.shortest = min(s.shortest, took)
	s.longest = max(s.longest, took)
	return isSlowest
}

// showsHang reports whether some run shows that a node with a bound can go on until something halts it, or for ever.
func (s *sighting) showsHang(bound bounds.Bound) bool {
	return bound.Hangs && (s.endless != nil || s.halted != nil)
}

// settleSoonest puts the true time into a bound, given that the node's fastest run has been seen if it has any.
func (s *sighting) settleSoonest(bound *bounds.Bound) {
	bound.Soonest = s.shortest
	bound.SoonestAttained = true
}

// settle puts both true times into a bound, given that all the node's runs have been seen.
func (s *sighting) settle(bound *bounds.Bound) {
	settled := bounds.Bound{Latest: Forever, Attained: true, Hangs: s.showsHang(*bound), IsCutShort: bound.IsCutShort && s.halted != nil}
	switch {
	case s.slowest != nil:
		settled.Fate = bounds.MayFinish
		if !settled.Hangs {
			settled.Latest = s.longest
		}
	case s.started != nil:
		settled.Fate = bounds.NeverFinishes
	}
	s.settleSoonest(&settled)
	*bound = settled
}

// player plays runs in the host's loop, and times every node in them.
type player struct {
	*world.Player
	beginning world.State
	steering  steering
	// example returns one for the run under way, up to the end of this tick.
	example func() example
	seen    []sighting
	// nodesStarted counts those that have in any run.
	nodesStarted int
	stopwatch
	// isStuckInTick is set if the latest step ended in a loop that the library would never leave.
	isStuckInTick bool
}

// stopwatch knows which nodes have started and not ended. Their statuses do not show that, since a skip can leave one RUNNING.
type stopwatch struct {
	// runs has the uid as its index.
	runs []openRun
	// sum is a hash of which are open.
	sum uint64
}

type openRun struct {
	isOpen bool
	since  engine.Time
	tick   uint32
}

func (s *stopwatch) set(node engine.NodeID, run openRun) {
	if run.isOpen != s.runs[node].isOpen {
		s.sum ^= explore.Mix(0, uint64(node))
	}
	s.runs[node] = run
}

func (s *stopwatch) reset() {
	clear(s.runs)
	s.sum = 0
}

func newPlayer(opening *replay.Run, seen []sighting) *player {
	options := world.Options{ChangesBetweenTicks: true}
	for spec := range opening.Machine().Tree().All() {
		options.Watched = append(options.Watched, spec.ID)
	}
	p := &player{seen: seen, stopwatch: stopwatch{runs: make([]openRun, len(seen))}}
	p.Player = world.New(opening, options).NewPlayer(p.hear)
	p.Decider = p
	p.Store(&p.beginning, nil)
	return p
}

// begin goes back to before the first tick, for a run with some steering. example returns one for that run.
func (p *player) begin(s steering, example func() example) {
	p.Load(&p.beginning)
	p.reset()
	p.steering = s
	p.example = example
}

// tickUnderWay counts a timer's work with the tick that follows it.
func (p *player) tickUnderWay() uint32 {
	if p.IsInTick() {
		return p.Machine().Ticks()
	}
	return p.Machine().Ticks() + 1
}

func (p *player) hear(event *engine.Event) {
	node := event.Node
	switch run := p.runs[node]; {
	case event.Kind == engine.Entered && !run.isOpen:
		p.set(node, openRun{isOpen: true, since: event.Time, tick: event.Tick})
		if p.seen[node].started == nil {
			p.seen[node].started = p.example()
			p.nodesStarted++
		}
		p.steering.started(node, event.Time)
	case event.Kind == engine.Returned && event.Status != engine.Running && run.isOpen:
		p.end(node, engine.Did(event.Status), event.Time)
	case event.Kind == engine.WasHalted && run.isOpen:
		p.end(node, engine.Halted, event.Time)
	case event.Kind == engine.TimerFired && p.World.Tree.Spec(node).Last > node && p.Machine().Status(node+1) == engine.Running:
		p.seen[node].fired = true
	}
}

func (p *player) end(node engine.NodeID, outcome engine.Outcome, now engine.Time) {
	switch seen := &p.seen[node]; outcome {
	case engine.Halted:
		if seen.halted == nil {
			seen.halted = p.example()
		}
	case engine.Did(engine.Skipped):
		if seen.skipped == nil {
			seen.skipped = p.example()
		}
	default:
		if seen.finishedIn(now.Sub(p.runs[node].since)) {
			seen.slowest = p.example()
		}
	}
	p.steering.ended(node, outcome, now)
	p.set(node, openRun{})
}

// PickResult implements world.Decider.
func (p *player) PickResult(node engine.NodeID, options []engine.Play) *engine.Play {
	return &options[p.steering.result(node, options, p.Machine().Now())]
}

// PickValue implements world.Decider.
func (p *player) PickValue(key *world.Key) {
	alternatives := key.Alternatives(p.Machine())
	if chosen := p.steering.value(1 + len(alternatives)); chosen > 0 {
		p.Change(key, alternatives[chosen-1])
	}
}

// hostWork is what a step costs beside the nodes that it visits.
const hostWork = 4

// step sleeps until the host's next tick, and makes that. It returns the work done, and reports whether the run goes on.
func (p *player) step() (work int, goesOn bool) {
	visited := p.Machine().Steps()
	p.BeginStep(nil)
	err := p.sleepAndTick()
	p.NoteError(err)
	p.isStuckInTick = errors.Is(err, nodes.ErrNeverYields)
	goesOn = err == nil && p.Host().Active() && (p.Host().Result == engine.Running || p.Host().Loops)
	return int(p.Machine().Steps()-visited) + hostWork, goesOn
}

func (p *player) sleepAndTick() error {
	for !p.Host().IsDue() {
		if err := p.SleepUntil(p.NextWaking()); err != nil || !p.Host().Active() {
			return err
		}
		if p.Machine().Now() >= engine.MaxTime {
			return engine.ErrAbandoned
		}
	}
	p.MarkTick(true)
	if err := p.TickTree(); err != nil {
		return err
	}
	p.MarkTick(false)
	p.PlanNextTick()
	return nil
}

// hash sums up all that the rest of the run, and the nodes' starts in it, depend on.
func (p *player) hash() uint64 { return p.Fingerprint(explore.Mix(p.HostSum(), p.sum)) }

// hashWork is what a hash costs, or a change of state.
func (p *player) hashWork() int { return 2 + len(p.runs)/3 }
