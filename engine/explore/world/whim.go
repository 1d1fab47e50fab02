package world

import (
	"math/rand/v2"
	"slices"

	"bttui/engine"
	"bttui/engine/explore"
)

// whim makes the choices of one random run. Tossing a fair coin at each would give only runs in which everything ends
// within a few ticks, so each run first draws its own odds, and each leaf a habit that it mostly keeps to.
type whim struct {
	seed   uint64
	random *rand.Rand
	// failing is the share of the leaves whose habit is to fail, and fickle the chance that a result goes against a habit.
	failing, fickle float64
	// guide is nil, or gives by uid the results that take the place of the habits.
	guide []engine.Status
	// patiences are the chances from which each leaf draws its own, of running for one more tick.
	patiences []float64
	// restless is the chance that a key changes when it may.
	restless float64
}

// FollowWhim is as for an explore.Wanderer.
func (p *Player) FollowWhim(seed uint64) {
	random := rand.New(rand.NewPCG(seed, 0))
	p.whim = &whim{
		seed:      seed,
		random:    random,
		failing:   oneOf(random, 0, 0.2, 0.5, 0.8, 1),
		fickle:    oneOf(random, 0, 0, 0.1, 0.5),
		guide:     oneOf(random, nil, p.World.options.Guide),
		patiences: oneOf(random, []float64{0}, []float64{0}, []float64{0, 0, 0.9}, []float64{0, 0, 0.9, 0.99, 1}, []float64{0, 1}, []float64{1}),
		restless:  oneOf(random, 0, 0, 0.0005, 0.02, 0.3),
	}
}

func oneOf[T any](random *rand.Rand, options ...T) T { return options[random.IntN(len(options))] }

func (w *whim) happens(chance float64) bool { return w.random.Float64() < chance }

// pickResult returns the index of an option.
func (w *whim) pickResult(node engine.NodeID, options []engine.Play) int {
	const shares = 100
	habit := explore.Mix(w.seed, uint64(node))
	fails := float64(habit%shares) < w.failing*shares
	if w.guide != nil && w.guide[node].Done() {
		fails = w.guide[node] == engine.Failure
	}
	patience := w.patiences[habit/shares%uint64(len(w.patiences))]
	wanted := engine.Success
	switch {
	case w.happens(patience) && indexOf(options, engine.Running) >= 0:
		wanted = engine.Running
	case fails != w.happens(w.fickle):
		wanted = engine.Failure
	}
	// Of several ways to fail, the first is the plainest.
	chosen := max(indexOf(options, wanted), 0)
	if other := w.random.IntN(len(options)); options[other].Status == wanted && w.happens(w.fickle) {
		return other
	}
	return chosen
}

func indexOf(options []engine.Play, status engine.Status) int {
	return slices.IndexFunc(options, func(option engine.Play) bool { return option.Status == status })
}

// ReorderChange is Reorder for a key with so many other values. 0 is that it stays as it is.
func (p *Player) ReorderChange(alternatives, chosen int) int {
	if p.whim == nil || alternatives == 0 || !p.whim.happens(p.whim.restless) {
		return chosen
	}
	return 1 + p.whim.random.IntN(alternatives)
}
