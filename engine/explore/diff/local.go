package diff

import (
	"slices"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/explore"
	"bttui/engine/explore/world"
)

// A refactoring changes a few nodes of a tree that may have far too many states to visit. This file compares only those
// nodes. The branches below them that both trees have may return anything, and the parent above may tick and reset them at
// will. If the old and the new nodes do exactly the same to those branches and to the keys that they share with them, and return the
// same, so do the trees.

type localProver struct {
	*alignment
	comparer *comparer
	// budget is what is left for all its searches.
	budget explore.Budget
	// acrossVersions holds the answers of provesAcrossVersions.
	acrossVersions map[uint64]bool
	// shared holds the entries on the borders of the regions that have been proved, and usesKeys is set if those have any keys.
	shared   [][2]blackboard.Slot
	usesKeys bool
}

// proveLocally returns the method by which it has shown the trees to be the same, and reports whether it has.
func (c *comparer) proveLocally() (Method, bool) {
	a := newAlignment(c.runs)
	if a == nil {
		return 0, false
	}
	prover := &localProver{alignment: a, comparer: c, budget: 2*explore.Look + explore.Budget(leastStates*c.Old.Tree.Len())}
	prover.acrossVersions = map[uint64]bool{}
	paired, proved := prover.prove(twins{engine.Root, engine.Root}, nil)
	proved = proved && a.keysCorrespond(paired, prover.shared)
	if prover.usesKeys {
		return LocallyWithKeys, proved
	}
	return Locally, proved
}

// leastStates is how many states each search may see, however large the tree and so the cost of each.
const leastStates = 2_000

// prove shows that two nodes do the same under any parent. It appends the pairs of nodes that it has taken to be alike.
func (p *localProver) prove(t twins, paired []twins) ([]twins, bool) {
	if p.haveSameShape(t) {
		return append(paired, p.allTwins(t)...), true
	}
	known := len(paired)
	children, proved := p.pairedChildren(t)
	for i := 0; proved && i < len(children); i++ {
		paired, proved = p.prove(children[i], paired)
	}
	if proved && (!p.dependsOnVersion(oldSide, t[oldSide]) || p.provesAcrossVersions(t, children)) {
		return append(paired, t), true
	}
	paired = paired[:known]
	parts, proved := p.searchAroundCommonParts(t)
	if !proved {
		return paired, false
	}
	for _, part := range parts {
		paired = append(paired, p.allTwins(part)...)
	}
	return paired, true
}

// searchAroundCommonParts returns the parts that it has taken to do anything, and reports whether the rest does the same.
func (p *localProver) searchAroundCommonParts(tops twins) (parts []twins, proved bool) {
	if !p.hasBudget() {
		return nil, false
	}
	parts = p.commonParts(tops, func(*engine.Spec) bool { return true })
	if p.searchAround(tops, parts) {
		return parts, true
	}
	// A leaf whose code is known need not be ticked alike in both trees, since it can be run instead.
	others := p.commonParts(tops, func(spec *engine.Spec) bool { return !spec.IsLeaf() || isRobots(p.runs[oldSide].Machine(), spec) })
	return others, !slices.Equal(others, parts) && p.hasBudget() && p.searchAround(tops, others)
}

func (p *localProver) hasBudget() bool { return p.budget > 0 && !p.comparer.meter.Cancelled() }

// searchAround compares what lies between two nodes and their common parts.
func (p *localProver) searchAround(tops twins, parts []twins) bool {
	defer p.comparer.closePairsFrom(len(p.comparer.pairs))
	p.budget -= explore.Budget(p.comparer.Old.Tree.Len() * setUpCost)
	var regions [2]*region
	for side := range regions {
		if regions[side] = p.regionOf(side, tops[side], parts); regions[side] == nil {
			return false
		}
	}
	shared := borderOf(regions)
	if shared == nil || shared.isContested(p.changingKeys) {
		return false
	}
	var worlds [2]*world.World
	var casts [2]*cast
	for side, run := range p.runs {
		casts[side] = &cast{run: run, roles: make([]role, run.Tree().Len()+1), isStrict: true}
		options := world.Options{Reads: shared.keys(side), AlsoVaried: shared.inputs[side], ChangesBetweenTicks: true}
		for i, part := range parts {
			casts[side].roles[part[side]] = role{part: i + 1, reads: shared.outputsReadIn(part, side)}
			options.Blurred = append(options.Blurred, world.Blur{Node: part[side], Outcomes: outcomesOfPart(run.Machine(), part[side])})
			options.Watched = append(options.Watched, part[side])
		}
		worlds[side] = world.New(run, options)
	}
	size := worlds[oldSide].Tree.Len() + worlds[newSide].Tree.Len()
	search := explore.New(explore.Options{
		NewModel: func() explore.Model { return newLocal(p.comparer.newPair(worlds, casts), tops, shared.outputs) },
		Size:     size,
		Bounds:   p.comparer.bounds,
	})
	end := search.Run(p.comparer.meter, min(p.budget, max(explore.Look, explore.Budget(leastStates*size))))
	p.budget -= explore.Budget(search.States * size)
	if end != explore.Exhausted || worlds[oldSide].FirstError() != nil {
		return false
	}
	p.shared = append(p.shared, shared.entries...)
	for side, subject := range p.comparer.subjects() {
		p.usesKeys = p.usesKeys || len(regions[side].used) > 0
		subject.NoteDoubts(worlds[side])
	}
	return true
}

// setUpCost is about what it costs for each node to prepare a search.
const setUpCost = 100

func outcomesOfPart(m *engine.Machine, id engine.NodeID) engine.Outcomes {
	if spec := m.Tree().Spec(id); world.IsFree(m, spec) && !spec.Kind.MayRun() {
		return engine.Finishes
	}
	return engine.Finishes | engine.Runs
}

// local is the model of two nodes under a parent that may do anything.
type local struct {
	*pair
	tops twins
	// outputs are the entries that must hold the same after each move.
	outputs [][2]blackboard.Slot
	waits   [2]*world.Waits
	moves   []func(*side) error
	// moving is the move that is being made, counted from 1.
	moving int
}

func newLocal(p *pair, tops twins, outputs [][2]blackboard.Slot) *local {
	l := &local{pair: p, tops: tops, outputs: outputs}
	for index, s := range p.sides {
		l.waits[index] = world.WaitsOf(s.Player, tops[index])
	}
	l.moves = []func(*side) error{l.tickTop, l.resetTop, l.runOut, passTopBy}
	return l
}

func (l *local) tickTop(s *side) (err error) {
	s.MarkTick(true)
	defer s.MarkTick(false)
	if err := s.Machine().BeginTick(); err != nil {
		return err
	}
	s.result, err = s.Machine().TickNode(l.tops[s.index])
	if err == nil && s.result.Done() && l.isAlwaysReset() {
		err = l.resetTop(s)
	}
	return err
}

// passTopBy is a tick that does not get to the top. If it is the first, the constructors read their keys in it.
func passTopBy(s *side) error {
	s.MarkTick(true)
	defer s.MarkTick(false)
	return s.Machine().BeginTick()
}

// isAlwaysReset is true of the root, which its host resets when it has finished.
func (l *local) isAlwaysReset() bool { return l.tops[oldSide] == engine.Root }

func (l *local) resetTop(s *side) error { return s.Machine().ResetNode(l.tops[s.index]) }

func (l *local) runOut(s *side) error {
	waits := l.waits[s.index]
	waits.Look()
	if len(waits.Clocks) == 0 {
		return nil
	}
	return waits.RunOut(0)
}

func (l *local) Fingerprint() uint64 { return l.fingerprintWithWakeUps(l.moving) }

func (l *local) Step(chooser *explore.Chooser) explore.Outcome {
	l.beginStep(chooser)
	first, second := l.sides[oldSide], l.sides[newSide]
	l.moving = 0
	const topic = 1
	chosen, goOn := first.Ask(topic, len(l.moves))
	if !goOn {
		return explore.Ends
	}
	l.moving = chosen + 1
	outcome := l.do(l.moves[chosen])
	l.moving = 0
	if outcome != explore.GoesOn {
		return outcome
	}
	wasTick := chosen == 0
	inStep := first.Machine().Status(l.tops[oldSide]) == second.Machine().Status(l.tops[newSide]) && l.settle(l.waits, wasTick)
	// With two clocks, there would be doubt which is which in the other tree.
	if !inStep || slices.ContainsFunc(l.outputs, l.differIn) || len(l.waits[oldSide].Clocks) > 1 {
		return explore.Meets
	}
	return explore.GoesOn
}

func (l *local) differIn(output [2]blackboard.Slot) bool {
	return l.sides[oldSide].contentsOf(output[oldSide]) != l.sides[newSide].contentsOf(output[newSide])
}
