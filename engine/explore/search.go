package explore

import (
	"cmp"
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"bttui/engine/task"
)

// Bounds are where a search gives up. 0 is the default of each.
type Bounds struct {
	States, Ticks int
	Bytes         int
}

// The default bounds.
const (
	DefaultStates = 2_000_000
	DefaultTicks  = 100_000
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
	Inconclusive // Every state was seen, but the states do not show all that the model's future depends on.
)

// Options say what to search.
type Options struct {
	// NewModel makes a model in the state from which to search. It is called once for each core that is used.
	NewModel func() Model
	// Size is about how many nodes a model has, and so what one of its states costs.
	Size   int
	Bounds Bounds
	// If LimitsSurprises is set, a run may have at most MostSurprises answers that are not the first option. Such a
	// search goes deep in a model of any size, but proves nothing.
	LimitsSurprises bool
	MostSurprises   int
	// SeeksLoops is for a model that is a Debtor.
	SeeksLoops bool
	// OneCore is for models that share something which changes.
	OneCore bool
}

// Progress is what a search has come to.
type Progress struct {
	End    End
	States int
	// Depth counts the steps up to which it has seen every run.
	Depth int
	// Path leads to what it has found. If Loops is set, that is a place from which a debt can go on for ever.
	Path  Path
	Loops bool
}

// Search can be run a little at a time. It is not safe for concurrent use.
type Search struct {
	Progress
	options Options
	workers []*worker
	// share is how much work a worker does in one round.
	share int
	seen  seenSet
	debts debtGraph

	// trials are those of the present depth, of which the first taken have been handed out.
	trials []trial
	taken  atomic.Int64
	// deeper holds the stops from which the next depth starts.
	deeper []*openStop
	// These estimate the memory of the stops, and of the states at the present depth and the next.
	stopsBytes, levelBytes, deeperBytes int
}

// These are roughly how many bytes a stop and a trial take, each with its answers.
const (
	stopBytes  = 80
	trialBytes = 64
)

// These tune the rounds, so that one takes a few milliseconds at most, and only a search that is worth it uses several cores.
const (
	nodesPerRound  = 100_000
	stateOverhead  = 50
	parallelStates = 10_000
	parallelTrials = 32
	trialsPerTake  = 4
	mostWorkers    = 8
	// A round on several cores is so many times longer, since it takes a tenth of a millisecond to wake one.
	parallelStretch = 6
)

// New prepares a search.
func New(options Options) *Search {
	options.Bounds = Bounds{
		States: cmp.Or(options.Bounds.States, DefaultStates),
		Ticks:  cmp.Or(options.Bounds.Ticks, DefaultTicks),
		Bytes:  cmp.Or(options.Bounds.Bytes, DefaultBytes),
	}
	s := &Search{options: options}
	model := s.addWorker().model
	start := &openStop{state: model.Store(nil), hash: model.Fingerprint()}
	s.trials = []trial{{from: start}}
	return s
}

func (s *Search) addWorker() *worker {
	w := &worker{search: s, model: s.options.NewModel()}
	w.chooser.worker = w
	if s.options.SeeksLoops {
		w.debtor = w.model.(Debtor)
	}
	s.workers = append(s.workers, w)
	return w
}

// Budget is an amount of searching. One is about the work of visiting a node.
type Budget int

// Some budgets. They are counts and not times, so that a question gets the same answer on any machine.
const (
	Glance    Budget = 300_000   // a few milliseconds
	Look      Budget = 6_000_000 // about a tenth of a second
	Unlimited Budget = math.MaxInt
)

// Run searches until the search ends, the budget is spent, or the operation is cancelled. After a budget it can be run on.
func (s *Search) Run(meter *task.Meter, budget Budget) End {
	meter.Report(s.progress)
	defer func() {
		// The meter must not keep a search alive, with all its models, while the next is made.
		last := s.progress()
		meter.Report(func() task.Progress { return last })
	}()
	cost := s.cost()
	for s.End == Searching && budget > 0 {
		// The first rounds are short, since most searches are, and the set of hashes needs room for all that a round can see.
		s.share = max(min(nodesPerRound/cost, s.States+16), 2)
		work := s.round() * cost
		budget -= Budget(work)
		if !meter.Spend(uint64(work)) && s.End == Searching {
			s.End = Cancelled
		}
	}
	if s.End == Searching {
		s.seekLoop()
	}
	if s.End != Searching {
		s.trials, s.deeper, s.seen, s.debts = nil, nil, seenSet{}, debtGraph{}
	}
	return s.End
}

func (s *Search) progress() task.Progress {
	return task.Progress{Stage: task.Searching, Tick: uint32(s.Depth), States: s.States}
}

// cost is about that of an ordinary step.
func (s *Search) cost() int { return s.options.Size + stateOverhead }

// round lets each worker do its share, and returns how much they did.
func (s *Search) round() (work int) {
	workers := s.workers[:1]
	if s.States > parallelStates && len(s.trials)-int(s.taken.Load()) > parallelTrials && !s.options.OneCore {
		for len(s.workers) < min(runtime.GOMAXPROCS(0), runtime.NumCPU(), mostWorkers) {
			s.addWorker()
		}
		workers = s.workers
		s.share *= parallelStretch
	}
	s.seen.reserve(s.States + len(workers)*(2*s.share+4))
	var helpers sync.WaitGroup
	for _, w := range workers[1:] {
		helpers.Go(w.run)
	}
	workers[0].run()
	helpers.Wait()
	for _, w := range workers {
		w.trials = append(w.trials, w.taken...)
		w.taken = nil
	}
	s.dropTaken()
	for _, w := range workers {
		work += w.work
		s.gather(w)
	}
	s.judge()
	return work
}

// takeTrials hands out a few trials, or none if none is left. Workers call it at the same time.
func (s *Search) takeTrials() []trial {
	to := int(s.taken.Add(trialsPerTake))
	return s.trials[min(to-trialsPerTake, len(s.trials)):min(to, len(s.trials))]
}

func (s *Search) dropTaken() {
	taken := min(int(s.taken.Swap(0)), len(s.trials))
	clear(s.trials[:taken]) // The array must not keep their states alive.
	if taken == len(s.trials) {
		s.trials = s.trials[:0]
	} else {
		s.trials = s.trials[taken:]
	}
}

func (s *Search) gather(w *worker) {
	s.States += w.states
	s.stopsBytes += w.bytes
	s.deeperBytes += w.stateBytes
	s.deeper = append(s.deeper, w.stops...)
	s.trials = append(s.trials, w.trials[w.done:]...)
	if len(w.links) > 0 {
		s.debts.add(w.links)
	}
	if w.found.last != nil && s.End == Searching {
		s.End = Found
		s.Path = w.found
	}
	clear(w.stops)
	w.harvest = harvest{stops: w.stops[:0], links: w.links[:0]}
	w.trials, w.done, w.work = w.trials[:0], 0, 0
}

// judge ends the search if it is time to, and otherwise goes on to the next depth once this one is done.
func (s *Search) judge() {
	if s.End != Searching {
		return
	}
	isLevelDone := len(s.trials) == 0
	if isLevelDone {
		s.Depth++
	}
	bounds := s.options.Bounds
	switch {
	case isLevelDone && len(s.deeper) == 0:
		s.End = Exhausted
	case s.States > bounds.States:
		s.End = TooManyStates
	case s.bytes() > bounds.Bytes:
		s.End = TooMuchMemory
	case isLevelDone && s.Depth >= bounds.Ticks:
		s.End = TooManyTicks
	case isLevelDone:
		s.descend()
	}
	if s.End != Searching || isLevelDone && s.debts.hasDoubled() {
		s.seekLoop()
	}
}

func (s *Search) bytes() int {
	return s.seen.bytes() + s.stopsBytes + s.levelBytes + s.deeperBytes + len(s.trials)*trialBytes + len(s.debts.links)*linkBytes
}

func (s *Search) descend() {
	s.trials = slices.Grow(s.trials, len(s.deeper)*5/4) // The rest is room for those that rounds leave over.
	for _, from := range s.deeper {
		s.trials = append(s.trials, trial{from: from, surprises: from.surprises})
	}
	clear(s.deeper)
	s.deeper = s.deeper[:0]
	s.levelBytes, s.deeperBytes = s.deeperBytes, 0
}

func (s *Search) seekLoop() {
	if len(s.debts.links) == s.debts.searchedAt {
		return
	}
	if path, found := s.debts.findLoop(); found {
		s.End = Found
		s.Path = path
		s.Loops = true
	}
}

// Models returns those that the search has used.
func (s *Search) Models() []Model {
	models := make([]Model, len(s.workers))
	for i, w := range s.workers {
		models[i] = w.model
	}
	return models
}
