package world

import (
	"math/rand/v2"
	"slices"

	"bttui/engine"
	"bttui/engine/explore"
)

// randomRun makes the choices of one random run. Tossing a fair coin at each would give only runs in which everything ends
// within a few ticks, so each run first draws its own odds, and each leaf a habit that it mostly keeps to.
type randomRun struct {
	seed   uint64
	random *rand.Rand
	// failingShare is the share of the leaves whose habit is to fail, and surpriseChance the chance that a result goes against a habit.
	failingShare, surpriseChance float64
	// guide is nil, or gives by uid the results that take the place of the habits.
	guide []engine.Status
	// runningChances are the chances from which each leaf draws its own, of running for one more tick.
	runningChances []float64
	// changeChance is the chance that a key changes when it may.
	changeChance float64
}

// ChooseAtRandom is as for an explore.Wanderer.
func (p *Player) ChooseAtRandom(seed uint64) {
	random := rand.New(rand.NewPCG(seed, 0))
	p.randomRun = &randomRun{
		seed:           seed,
		random:         random,
		failingShare:   oneOf(random, 0, 0.2, 0.5, 0.8, 1),
		surpriseChance: oneOf(random, 0, 0, 0.1, 0.5),
		guide:          oneOf(random, nil, p.World.options.Guide),
		runningChances: oneOf(random, []float64{0}, []float64{0}, []float64{0, 0, 0.9}, []float64{0, 0, 0.9, 0.99, 1}, []float64{0, 1}, []float64{1}),
		changeChance:   oneOf(random, 0, 0, 0.0005, 0.02, 0.3),
	}
}

func oneOf[T any](random *rand.Rand, options ...T) T { return options[random.IntN(len(options))] }

func (r *randomRun) happens(chance float64) bool { return r.random.Float64() < chance }

// pickResult returns the index of an option.
func (r *randomRun) pickResult(node engine.NodeID, options []engine.Play) int {
	const shares = 100
	habit := explore.Mix(r.seed, uint64(node))
	fails := float64(habit%shares) < r.failingShare*shares
	if r.guide != nil && r.guide[node].Done() {
		fails = r.guide[node] == engine.Failure
	}
	runningChance := r.runningChances[habit/shares%uint64(len(r.runningChances))]
	wanted := engine.Success
	switch {
	case r.happens(runningChance) && indexOf(options, engine.Running) >= 0:
		wanted = engine.Running
	case fails != r.happens(r.surpriseChance):
		wanted = engine.Failure
	}
	// Of several ways to fail, the first is the plainest.
	chosen := max(indexOf(options, wanted), 0)
	if other := r.random.IntN(len(options)); options[other].Status == wanted && r.happens(r.surpriseChance) {
		return other
	}
	return chosen
}

func indexOf(options []engine.Play, status engine.Status) int {
	return slices.IndexFunc(options, func(option engine.Play) bool { return option.Status == status })
}

// ReorderChange is Reorder for a key with so many other values. 0 is that it stays as it is.
func (p *Player) ReorderChange(alternatives, chosen int) int {
	if p.randomRun == nil || alternatives == 0 || !p.randomRun.happens(p.randomRun.changeChance) {
		return chosen
	}
	return 1 + p.randomRun.random.IntN(alternatives)
}
