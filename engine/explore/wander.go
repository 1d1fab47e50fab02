package explore

import "bttui/engine/task"

// Some of what is sought lies thousands of steps deep and needs many surprises, so that no search gets there, and yet a good
// share of all runs come to it: every action fails, say, and each takes its time. This file plays such runs at random.

// Wanderer is a Model that can make its choices by itself.
type Wanderer interface {
	Model
	// ChooseAtRandom makes each first option stand for a random one from now on. The same seed gives the same run. A seed is never 0.
	ChooseAtRandom(seed uint64)
}

// walkLengths bounds the steps of a run in each round of wandering. Short runs come first, since they are easier to read.
var walkLengths = [...]int{16, 128, 1024, 8192, 65536}

// Wander plays random runs from the model's present state, and returns the shortest path that it finds to what is sought.
// size is as in Options. It rules nothing out, and gives the same answer each time.
func Wander(meter *task.Meter, model Wanderer, size int, budget Budget) (shortest Path, found bool) {
	start := model.Store(nil)
	cost := size + stateOverhead
	var seed uint64
	for _, mostSteps := range walkLengths {
		for left := int(budget) / len(walkLengths) / cost; left > 0 && mostSteps > 0 && !meter.Cancelled(); {
			seed++
			model.Load(start)
			model.ChooseAtRandom(seed)
			steps, work, meets := walk(meter, model, cost, mostSteps, left*len(walkLengths))
			left -= work + 1
			if meets {
				shortest, found = pathOfSeed(seed, steps), true
				mostSteps = steps - 1
			}
		}
		if found {
			break
		}
	}
	return shortest, found
}

// walk takes steps with first options, and reports whether the last of them came to what is sought. Its work is counted in
// ordinary steps.
func walk(meter *task.Meter, model Model, cost, mostSteps, mostWork int) (steps, work int, meets bool) {
	var chooser Chooser
	outcome, worth := GoesOn, 1
	for outcome == GoesOn && steps < mostSteps && work < mostWork && meter.Spend(uint64(worth*cost)) {
		chooser.expect(nil)
		outcome, worth = stepsWorth(model, &chooser, cost)
		steps++
		work += worth
		if chooser.gaveUp { // The step has no end, and has cost as much as a whole walk.
			return steps, max(work, min(mostSteps, mostWork)), false
		}
	}
	return steps, work, outcome == Meets
}

func pathOfSeed(seed uint64, steps int) Path {
	path := Path{seed: seed}
	for range steps {
		path.last = &stop{from: path.last}
	}
	return path
}
