// Package proof shows that a rule holds in every run without visiting the runs one by one.
//
// It searches a coarser model that has every real run and more. Time is left out, so that any wait may end between any
// two ticks. A rule about one part of the tree is tried on that part alone, under a parent that may do anything, and with
// the branches that it does not need taken to do anything too. If the rule holds there, it holds. If it does not, the
// breach may be no real one, so the part is widened; a real counterexample is for the caller to find.
package proof

import (
	"iter"
	"slices"

	"bttui/engine"
	"bttui/engine/explore"
	"bttui/engine/explore/world"
	"bttui/engine/outlook"
	"bttui/engine/replay"
	"bttui/engine/task"
)

// Prover proves rules about the runs from one moment.
type Prover struct {
	// Premises gains the doubts that proofs meet.
	Premises world.Premises
	// Restarts is set if the root may be ticked again after it has finished, whatever the host's loop.
	Restarts bool
	// NodesSearched adds up the sizes of the machines that it has searched, as a measure of its work.
	NodesSearched int

	run      *replay.Run
	tree     *engine.Tree
	bounds   explore.Bounds
	flow     *world.Flow // It is nil if the tree cannot be taken apart.
	possible *outlook.Outlook
	cutter   *cutter // It is nil if every search needs the whole tree.
	// beyondTraits holds, in order, the nodes that may do more than the outlook says.
	beyondTraits []engine.NodeID
	families     map[engine.NodeID]*family
}

// NewProver is given a run between two ticks, which must stay there.
func NewProver(run *replay.Run, bounds explore.Bounds) *Prover {
	p := &Prover{
		Premises: world.PremisesOf(run),
		run:      run,
		tree:     run.Tree(),
		bounds:   bounds,
		flow:     world.FlowOf(run),
		possible: outlook.Possible(run.Tree()),
		families: map[engine.NodeID]*family{},
	}
	p.beyondTraits = nodesBeyondTraits(run.Machine(), p.possible)
	if p.flow != nil {
		p.cutter = cutterFor(run)
	}
	return p
}

// MaySkip reports false if no tick of a node returns SKIPPED.
func (p *Prover) MaySkip(node engine.NodeID) bool { return p.possible.Can(node, engine.Skipped) }

// Attempt is what came of trying to prove a rule.
type Attempt struct {
	Proved bool
	// Top is the node on which it was proved, with all below that. Covers lists the nodes whose own code it ran.
	Top    engine.NodeID
	Covers []engine.NodeID
	// Guess is a node of the proof that bttui only guesses at, or 0.
	Guess engine.NodeID
	// WasTested is false for a proof in which nothing ever put the rule to the test.
	WasTested bool
	// MetError is set if some of its runs, which may be no real ones, ended in an error.
	MetError bool
	// IsUnfinished is set if the search of the whole tree ran out of its budget.
	IsUnfinished bool
	States       int
}

// mostWidenings bounds the scopes that are tried before the whole tree.
const mostWidenings = 4

// smallBranch is the most nodes of a branch that is looked into before wider scopes have been tried.
const smallBranch = 16

// Prove tries one scope after another, each for a short while. Those of the root get the budget.
func (p *Prover) Prove(meter *task.Meter, rule Rule, budget explore.Budget) Attempt {
	var attempt Attempt
	// A coarse scope is little more than the way down to the rule's nodes, but a finer one may have its whole branch.
	var toRefine []scope
	for coarse := range p.widenings(rule) {
		if meter.Cancelled() {
			return attempt
		}
		tooLarge := p.try(meter, rule, coarse, budget, &attempt)
		switch top := p.tree.Spec(coarse.top); {
		case attempt.Proved || tooLarge: // A finer scope has more states.
		case top.Last-top.ID < smallBranch && top.ID != engine.Root:
			p.refine(meter, rule, coarse, budget, &attempt)
		default:
			toRefine = append(toRefine, coarse)
		}
		if attempt.Proved {
			return attempt
		}
	}
	for _, coarse := range toRefine {
		if !attempt.Proved {
			p.refine(meter, rule, coarse, budget, &attempt)
		}
	}
	return attempt
}

// widenings yields the coarsest scopes for a rule, from the smallest to that of the root.
func (p *Prover) widenings(rule Rule) iter.Seq[scope] {
	return func(yield func(scope) bool) {
		coarse := p.scopeFor(rule, 0, blursLeaves)
		for widened := 0; yield(coarse) && coarse.top != engine.Root; widened++ {
			least := p.tree.Spec(coarse.top).Parent
			if widened == mostWidenings {
				least = engine.Root
			}
			coarse = p.scopeFor(rule, least, blursLeaves)
		}
	}
}

// refine tries each scope that is finer than the one before, until one has too many states.
func (p *Prover) refine(meter *task.Meter, rule Rule, last scope, budget explore.Budget, attempt *Attempt) {
	for finer := blursBranches; finer < grains && len(last.rows) > 0 && !meter.Cancelled(); finer++ {
		next := p.scopeFor(rule, last.top, finer)
		if len(next.kept) <= len(last.kept) {
			continue
		}
		if tooLarge := p.try(meter, rule, next, budget, attempt); tooLarge || attempt.Proved {
			return
		}
		last = next
	}
}

// RulesOutEveryError makes one short search of the whole tree, which is enough if that has few states.
func (p *Prover) RulesOutEveryError(meter *task.Meter) bool {
	const fewStates = 50
	rule := Rule{Suspect: engine.Root}
	var attempt Attempt
	p.try(meter, rule, p.scopeFor(rule, engine.Root, blursNothing), max(explore.Glance, explore.Budget(fewStates*p.tree.Len())), &attempt)
	return attempt.Proved
}

// try searches one scope, and reports whether that could not be finished. Only a scope of the root gets the budget.
func (p *Prover) try(meter *task.Meter, rule Rule, s scope, budget explore.Budget, attempt *Attempt) (tooLarge bool) {
	on := p.subjectFor(rule, s)
	m, size := on.run.Machine(), on.run.Tree().Len()
	p.NodesSearched += size
	if !world.CanLeaveTimeOut(m, on.top) {
		return false
	}
	w := world.New(on.run, world.Options{Reads: rule.Keys(), Texts: rule.Texts(), Watched: on.rule.Nodes(), Blurred: on.blurred, ChangesBetweenTicks: true})
	numbers, hasTokens := numberClocks(m, on.top), w.HasTokens()
	search := explore.New(explore.Options{
		NewModel: func() explore.Model {
			judge := NewJudge(on.rule, w)
			model := &untimed{Judge: judge, top: on.top, parent: s.parent, waits: world.WaitsOf(judge.Player, on.top), numbers: numbers}
			model.hasTokens = hasTokens
			model.restarts = p.Restarts
			model.waits.Settle()
			return model
		},
		Size:       size,
		Bounds:     p.bounds,
		SeeksLoops: rule.Promise != nil,
	})
	// What a state costs grows with the machine, but how many a part has does not.
	if s.top != engine.Root {
		budget = max(explore.Glance, explore.Budget(leastLocalStates*size))
	}
	end := search.Run(meter, budget)
	attempt.States += search.States
	if end == explore.Exhausted && w.HiddenClockReader() == 0 {
		attempt.Proved = true
		attempt.Top = s.top
		attempt.Covers = s.kept
		attempt.Guess = s.guess
		attempt.MetError = w.FirstError() != nil
		attempt.WasTested = slices.ContainsFunc(search.Models(), func(model explore.Model) bool { return model.(*untimed).WasTested })
		p.Premises.NoteDoubts(w)
	}
	tooLarge = end != explore.Exhausted && end != explore.Found
	if s.top == engine.Root || attempt.Proved {
		attempt.IsUnfinished = tooLarge
	}
	return tooLarge
}

const leastLocalStates = 1_000
