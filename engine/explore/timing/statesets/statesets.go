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
// A set does not know by which way each of its states was reached. So to time a node, the age of its run is made a part
// of its state. That makes for more states, and the caller gives each node a limit at which its age stops.
package statesets

import (
	"time"

	"bttui/engine"
	"bttui/engine/explore/world"
)

// Sighting is what the runs show of one node. Each example is nil unless there is such a run.
type Sighting struct {
	Started, Halted, Skipped *Example
	// Fastest and Slowest have a result after the times Shortest and Longest. A time that equals the node's limit stands
	// for any from there on.
	Fastest, Slowest  *Example
	Shortest, Longest time.Duration
	// ReachesLimit is set if a run of it, with a result or without, lasts until a limit above 0. Overdue is one that is then
	// still RUNNING after a tick.
	ReachesLimit bool
	Overdue      *Example
	// Fired is set if its timer has found its child running.
	Fired bool
	// LoopsInTick is a run in which a tick of it might never end. Its last choices are a round of that loop.
	LoopsInTick *Example
}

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
	limits []time.Duration
	merges []bool

	spend func(work int) bool
	// end is Complete for as long as the search goes on.
	end End
	// step is the host's step that is under way, and frames the acts within it, from the root's down.
	step   hostStep
	frames []frame
}

// Visit goes through the states of a world that it Suits, for as long as spend reports that there is more work to be had.
// limits and the sightings have the uid as their index.
func Visit(w *world.World, limits []time.Duration, spend func(work int) bool) ([]Sighting, End) {
	s := &search{store: newStore(), tree: w.Tree, seen: make([]Sighting, len(limits)), limits: limits, merges: mergesOf(w.Tree), spend: spend}
	if !s.charge(soloWork * w.Tree.Len()) {
		return s.seen, s.end
	}
	p := w.NewPlayer(nil)
	m := p.Machine()
	first := place{status: m.Status(engine.Root), isWoken: m.WantsTick()}
	solo, states := engine.NewSolo(m)
	s.rules = newRules(solo, s.charge)
	p.Decider = s.rules
	first.states = s.firstSet(m, engine.Root, states)
	newHost(s, p.Host()).run(first)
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
