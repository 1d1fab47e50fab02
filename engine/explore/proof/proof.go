// Package proof shows that a rule holds in every run without visiting the runs one by one.
//
// It searches a coarser model that has every real run and more. Time is left out, so that any wait may end between any
// two ticks. A rule about one part of the tree is tried on that part alone, under a parent that may do anything, and with
// the branches that it does not need taken to do anything too. If the rule holds there, it holds. If it does not, the
// breach may be no real one, so the part is widened; a real counterexample is for the caller to find.
package proof

import (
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

	run      *replay.Run
	tree     *engine.Tree
	bounds   explore.Bounds
	flow     *world.Flow // It is nil if the tree cannot be taken apart.
	possible *outlook.Outlook
}

// NewProver is given a run between two ticks, which must stay there.
func NewProver(run *replay.Run, bounds explore.Bounds) *Prover {
	tree := run.Tree()
	return &Prover{Premises: world.PremisesOf(run), run: run, tree: tree, bounds: bounds, flow: world.FlowOf(run), possible: outlook.Possible(tree)}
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

// Prove tries one scope after another, each for a short while. The whole tree gets the budget.
func (p *Prover) Prove(meter *task.Meter, rule Rule, budget explore.Budget) Attempt {
	var attempt Attempt
	var least engine.NodeID
	for widenings := 0; !meter.Cancelled(); widenings++ {
		scopes := p.scopesFor(rule, least)
		coarse := scopes[0]
		tooLarge := false
		for _, s := range scopes {
			share := explore.Glance
			if s.top == engine.Root {
				share = budget
			}
			// A finer scope has more states.
			tooLarge = p.try(meter, rule, s, share, &attempt)
			if attempt.Proved || tooLarge {
				break
			}
		}
		if attempt.Proved || coarse.top == engine.Root {
			attempt.IsUnfinished = tooLarge
			break
		}
		least = p.tree.Spec(coarse.top).Parent
		if widenings == mostWidenings {
			least = engine.Root
		}
	}
	return attempt
}

// RulesOutEveryError makes one short search of the whole tree, which is enough if that has few states.
func (p *Prover) RulesOutEveryError(meter *task.Meter) bool {
	const fewStates = 50
	rule := Rule{Suspect: engine.Root}
	var attempt Attempt
	p.try(meter, rule, p.scopeFor(rule, engine.Root, blursNothing), max(explore.Glance, explore.Budget(fewStates*p.tree.Len())), &attempt)
	return attempt.Proved
}

// scopesFor returns the scopes from a node upwards that differ, the coarsest first.
func (p *Prover) scopesFor(rule Rule, least engine.NodeID) []scope {
	scopes := []scope{p.scopeFor(rule, least, blursLeaves)}
	for _, finer := range []grain{blursBranches, blursNothing} {
		last := scopes[len(scopes)-1]
		if len(last.blurred) == 0 {
			break
		}
		if next := p.scopeFor(rule, last.top, finer); len(next.kept) > len(last.kept) {
			scopes = append(scopes, next)
		}
	}
	return scopes
}

// try searches one scope, and reports whether that could not be finished.
func (p *Prover) try(meter *task.Meter, rule Rule, s scope, budget explore.Budget, attempt *Attempt) (tooLarge bool) {
	m := p.run.Machine()
	if !world.CanLeaveTimeOut(m, s.top) {
		return false
	}
	w := world.New(p.run, world.Options{Reads: rule.Keys(), Texts: rule.Texts(), Watched: rule.Nodes(), Blurred: s.blurred, ChangesBetweenTicks: true})
	numbers, hasTokens := numberClocks(m, s.top), w.HasTokens()
	search := explore.New(explore.Options{
		NewModel: func() explore.Model {
			judge := NewJudge(rule, w)
			model := &untimed{Judge: judge, scope: s, waits: world.WaitsOf(judge.Player, s.top), numbers: numbers}
			model.hasTokens = hasTokens
			model.restarts = p.Restarts
			model.waits.Settle()
			return model
		},
		Size:       p.tree.Len(),
		Bounds:     p.bounds,
		SeeksLoops: rule.Promise != nil,
	})
	// What a state costs grows with the whole tree, but how many a part has does not.
	if s.top != engine.Root {
		budget = max(budget, explore.Budget(leastLocalStates*p.tree.Len()))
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
	return end != explore.Exhausted && end != explore.Found
}

const leastLocalStates = 1_000
