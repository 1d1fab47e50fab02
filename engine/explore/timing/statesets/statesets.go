// Package statesets visits every state of a tree whose nodes share nothing but the host, many states at a time.
//
// The children of a Parallel make their choices without regard to each other, so its states are all the combinations of
// theirs, and soon too many to visit one by one. But a parent sees little of a child: what it returns, and whether it wakes
// the host. So all the states of a child that its parent cannot tell apart are kept as one set, and a state of the parent
// has a set for each child. What an act makes of a set is worked out once, and serves every state above that has the set.
//
// Nothing is left out and nothing is added: each state in a set is one that some run gets to, and each node is played by
// its own code, through an engine.Solo.
//
// A set does not know by which way each of its states was reached, so there are two ways to time a node:
//
//   - By age. The age of its run is made a part of its state. That suits a short run, since each age makes for more states.
//   - By paths. States are kept apart if its run has started, lasted or finished in one and not in the other. Each path through
//     the host's steps then says when those things happen, and the node's times are those of the shortest and the longest.
package statesets

import (
	"time"

	"bttui/engine"
	"bttui/engine/explore/world"
)

// Sighting is what the runs show of one node. Each example is nil unless there is such a run.
type Sighting struct {
	Started, Halted, Skipped *Example
	// Fastest and Slowest have a result after the times Shortest and Longest. Only a node that is timed has them.
	Fastest, Slowest  *Example
	Shortest, Longest time.Duration
	// Endless is a run in which it goes on for ever while the clock moves. Only a node that is timed by paths has one.
	Endless *Example
	// Known says how far those three stand for all its runs, given that the search is Complete.
	Known Known
	// Fired is set if its timer has found its child running.
	Fired bool
	// LoopsInTick is a run in which a tick of it might never end. Its last choices are a round of that loop.
	LoopsInTick *Example
}

// Known is how much a search has found of a node's times.
type Known uint8

// The degrees of that.
const (
	SomeTimes  Known = iota
	EarlyTimes       // It has found all up to the node's horizon, and some run lasts beyond that.
	AllTimes         // It has found the fastest run, and the slowest or an endless one.
)

// End is why a search has stopped.
type End uint8

// The ends. The examples hold after any of them.
const (
	Complete  End = iota // It has visited every state.
	OutOfWork            // It was refused more work.
	Unsuited             // A node has raised an error, or the tree has done something that sets cannot stand for.
)

// search is the state of one Visit.
type search struct {
	store
	rules *rules
	tree  *engine.Tree
	// These have the uid as their index. merges says whether a node's states are kept in sets, which pays only if others run beside it.
	seen   []Sighting
	merges []bool
	// spans holds the time for which each node sets its timer, or 0 if it has set none yet.
	spans []time.Duration

	spend func(work int) bool
	// end is Complete for as long as the search goes on.
	end End
	// step is the host's step that is under way, and frames the acts within it, from the root's down.
	step   hostStep
	frames []frame
}

// Timed is the nodes that a search is to time.
type Timed struct {
	// ByAge has for each node its horizon, which is the age up to which its runs are timed.
	ByAge map[engine.NodeID]time.Duration
	// ByPaths has up to MostByPaths others.
	ByPaths []engine.NodeID
}

// MostByPaths is how many nodes one search can time by paths.
const MostByPaths = 64

// Visit goes through the states of a world that it Suits, for as long as spend reports that there is more work to be had.
// The sightings have the uid as their index.
func Visit(w *world.World, timed Timed, spend func(work int) bool) ([]Sighting, End) {
	s := &search{
		store:  newStore(w.Tree, timed),
		tree:   w.Tree,
		seen:   make([]Sighting, w.Tree.Len()+1),
		merges: mergesOf(w.Tree),
		spans:  make([]time.Duration, w.Tree.Len()+1),
		spend:  spend,
	}
	for node := range timed.ByAge {
		s.seen[node].Known = AllTimes
	}
	if !s.charge(soloWork * w.Tree.Len()) {
		return s.seen, s.end
	}
	p := w.NewPlayer(nil)
	m := p.Machine()
	first := place{status: m.Status(engine.Root), isWoken: m.WantsTick(), isEntry: true}
	solo, states := engine.NewSolo(m)
	s.rules = newRules(solo, s.charge)
	p.Decider = s.rules
	first.states = s.firstSet(m, engine.Root, states)
	h := newHost(s, p.Host())
	h.run(first)
	for _, node := range timed.ByPaths {
		h.measure(node)
	}
	return s.seen, s.end
}

// Suits reports whether the nodes of a new player seem to share nothing. A search may still find that they do.
func Suits(p *world.Player) bool {
	if len(p.World.Keys()) > 0 || p.World.HasTokens() || p.Scheduled() > 0 {
		return false
	}
	for spec := range p.Machine().Live() {
		if !p.Machine().CanRunSolo(spec.ID) {
			return false
		}
	}
	return true
}

func mergesOf(tree *engine.Tree) []bool {
	merges := make([]bool, tree.Len()+1)
	for spec := range tree.All() {
		if spec.Parent != 0 {
			merges[spec.ID] = merges[spec.Parent] || tree.Spec(spec.Parent).Kind.Traits.Flow.Beside == engine.AllSiblings
		}
	}
	return merges
}

func (s *search) firstSet(m *engine.Machine, node engine.NodeID, states []engine.OwnState) *set {
	first := member{own: s.rules.intern(node, states[node])}
	if !m.IsEndpoint(node) {
		for child := range s.tree.Children(node) {
			first.children = append(first.children, s.firstSet(m, child.ID, states))
		}
	}
	return s.setOf([]*member{s.memberLike(first)})
}

// These are what it costs to make each thing, where a visit of a node by a machine costs 1.
const (
	setWork    = 4
	memberWork = 4
	callWork   = 1
	momentWork = 4
	soloWork   = 20
	// bytesPerWork is how much of a state is copied for that price.
	bytesPerWork = 16
	// comparisonsPerWork is how many pairs of members are compared for that price.
	comparisonsPerWork = 16
	// arrivalsPerWork is how many are looked through for it, and linksPerWork how many are measured.
	arrivalsPerWork = 8
	linksPerWork    = 2
)

// charge reports whether the search goes on.
func (s *search) charge(work int) bool {
	if !s.spend(work) {
		s.stop(OutOfWork)
	}
	return s.goesOn()
}

func (s *search) goesOn() bool { return s.end == Complete }

func (s *search) stop(why End) {
	if s.goesOn() {
		s.end = why
	}
}
