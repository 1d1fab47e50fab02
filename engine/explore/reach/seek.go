package reach

import (
	"cmp"
	"maps"
	"slices"

	"bttui/engine"
	"bttui/engine/explore"
	"bttui/engine/explore/proof"
	"bttui/engine/explore/world"
	"bttui/engine/monitor"
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/task"
)

// seeker fills in a plan. Most questions are settled by a short search of every state. Where that would be long, it tries
// a proof and then a guided search, and only then goes on.
type seeker struct {
	meter  *task.Meter
	run    *replay.Run
	plan   *Plan
	bounds explore.Bounds
}

// attempt is one search, with what is needed to read its answer.
type attempt struct {
	*explore.Search
	world    *world.World
	settings settings
}

func settingsFor(tree *engine.Tree, goal Goal) settings {
	unmarked := slices.ContainsFunc(tree.Specs, func(spec engine.Spec) bool { return spec.Kind.UnmarkedTimes })
	return settings{goal: goal, hasUnmarkedTimes: unmarked}
}

// newAttempt fills in those of the options that follow from the world.
func newAttempt(w *world.World, settings settings, options explore.Options) attempt {
	options.NewModel = func() explore.Model { return newModel(w, settings) }
	options.Size = w.Tree.Len()
	options.Bounds.Ticks = cmp.Or(options.Bounds.Ticks, explore.DefaultTicks) + 1 // The first step has no tick.
	return attempt{Search: explore.New(options), world: w, settings: settings}
}

func (a attempt) models() (models []*model) {
	for _, m := range a.Models() {
		models = append(models, m.(*model))
	}
	return models
}

// onGrid returns the second search, for when this one has seen every state. It reports false if time cannot matter.
func (a attempt) onGrid(run *replay.Run, options explore.Options) (attempt, bool) {
	all := spans{}
	for _, m := range a.models() {
		maps.Copy(all, m.spans)
	}
	premises := world.PremisesOf(run)
	if len(all) == 0 || len(premises.Free)+len(premises.Mocked) == 0 {
		return attempt{}, false
	}
	settings := a.settings
	settings.grid = all.spacing()
	return newAttempt(a.world, settings, options), true
}

const mostSurprises = 2

func (s *seeker) seek() {
	goal := s.plan.Goal
	w := world.New(s.run, world.Options{Watched: goal.nodes()})
	full := newAttempt(w, settingsFor(w.Tree, goal), explore.Options{Bounds: s.bounds})
	if full.Run(s.meter, explore.Look/4) == explore.Searching {
		if s.prove() {
			s.plan.End = explore.Exhausted
			s.plan.States = full.States + s.plan.Proof.States
			return
		}
		s.seekGuided()
	}
	if s.plan.End == explore.Found {
		s.seekShorter(full)
		return
	}
	full.Run(s.meter, explore.Unlimited)
	s.take(full)
	if s.plan.End == explore.Exhausted {
		s.seekOnGrid(full)
	}
}

// take makes what a search came to the plan's result.
func (s *seeker) take(a attempt) {
	plan := s.plan
	plan.End = a.End
	plan.States = a.States
	plan.Ticks = max(a.Depth-1, 0)
	plan.Error = a.world.FirstError()
	plan.Overlaps = slices.ContainsFunc(a.models(), func(m *model) bool { return m.overlaps })
	plan.NoteDoubts(a.world)
	switch a.End {
	case explore.Found:
		plan.Way = wayOf(a.world, a.settings, a.Path)
		plan.Ticks = plan.CountTicks()
	case explore.Exhausted:
		plan.ClockReader = a.world.HiddenClockReader()
		if plan.ClockReader != 0 {
			plan.End = explore.Inconclusive
		}
	default:
	}
}

// prove reports whether each outcome that is sought could be ruled out.
func (s *seeker) prove() bool {
	goal := s.plan.Goal
	prover := proof.NewProver(s.run, s.bounds)
	prover.Restarts = true
	for outcome := engine.Did(engine.Running); outcome <= engine.Halted; outcome++ {
		if !goal.outcomes().Has(outcome) {
			continue
		}
		never := &monitor.Invariant{Invariant: scenario.Invariant{Never: true, Outcome: outcome}, Node: goal.Node, During: goal.While}
		attempt := prover.Prove(s.meter, proof.Rule{Invariant: never, EvenIfCutShort: true}, explore.Look)
		if !attempt.Proved {
			s.plan.Proof = proof.Attempt{}
			return false
		}
		// The widest scope stands for them all.
		attempt.States += s.plan.Proof.States
		if s.plan.Proof.Proved {
			attempt.Top = min(attempt.Top, s.plan.Proof.Top)
		}
		s.plan.Proof = attempt
	}
	s.plan.Doubts = prover.Premises.Doubts
	return true
}

func (s *seeker) seekGuided() {
	goal, tree := s.plan.Goal, s.run.Tree()
	guide := world.Steer(tree, goal.nodes())
	guide[goal.Node] = world.StatusFor(goal.Outcome)
	w := world.New(s.run, world.Options{Watched: goal.nodes(), Guide: guide})
	for surprises := 0; surprises <= mostSurprises && !s.meter.Cancelled(); surprises++ {
		guided := newAttempt(w, settingsFor(tree, goal), explore.Options{Bounds: s.bounds, LimitsSurprises: true, MostSurprises: surprises})
		if guided.Run(s.meter, explore.Look) == explore.Found {
			s.take(guided)
			return
		}
	}
}

// seekShorter goes on with the full search for a while, unless the way that has been found is as short as any can be.
func (s *seeker) seekShorter(full attempt) {
	const mostRounds = 10
	for round := 0; full.End == explore.Searching && full.Depth < s.plan.Ticks && round < mostRounds; round++ {
		full.Run(s.meter, explore.Look/2)
	}
	if full.End == explore.Found {
		s.take(full)
		return
	}
	s.plan.MayBeLonger = full.Depth < s.plan.Ticks
}

// seekOnGrid leaves the answer of the first search standing, unless it finds a way.
func (s *seeker) seekOnGrid(first attempt) {
	second, timeMatters := first.onGrid(s.run, explore.Options{Bounds: s.bounds})
	if !timeMatters {
		return
	}
	if end := second.Run(s.meter, gridBudget); end != explore.Found && end != explore.Exhausted {
		s.plan.GridUnfinished = true
		return
	}
	s.take(second)
	s.plan.Grid = second.settings.grid
}
