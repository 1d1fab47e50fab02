package diff

import (
	"hash/maphash"
	"slices"

	"bttui/engine"
	"bttui/engine/explore"
)

// outside is the one world that both trees act on. An action that both have started ends in the same way at the same
// moment for both, and the nth look at a condition in one instant gives both the same answer.
type outside struct {
	// jobs are in the order of their nodes in the old tree.
	jobs []job
	// answers are those that one side has been given in this instant, and that the other has yet to ask for.
	answers []heldAnswer
	// loneLooks counts the conditions that one side has looked at since the other was done with this instant. It keeps a
	// tick that never ends from passing for one that has been seen before.
	loneLooks int
	// settled holds the keys for which the world has made its choice in this instant.
	settled []string
}

// job is an action that both sides have started, until both have seen its end.
type job struct {
	nodes [2]engine.NodeID
	// answer is its result or, if it is known to be still running in this instant, RUNNING.
	answer engine.Play
	// offered is what the side that got that answer could have got.
	offered       offer
	ended, halted [2]bool
	// deeds are set only while a way is written down.
	deeds [2]*deed
}

// offer is the results among which a side's mock leaves the choice. It is 0 for a free leaf. An answer holds for both sides only
// if they had the same offer, since the other's further options would otherwise never be tried.
type offer engine.Outcomes

type heldAnswer struct {
	forSide int
	// condition sums up the call and the offer.
	condition uint64
	answer    engine.Play
}

func (o *outside) start(nodes [2]engine.NodeID, deeds [2]*deed) {
	for side, node := range nodes {
		o.end(side, node, false)
	}
	place := len(o.jobs)
	for place > 0 && o.jobs[place-1].nodes[oldSide] > nodes[oldSide] {
		place--
	}
	o.jobs = slices.Insert(o.jobs, place, job{nodes: nodes, deeds: deeds})
}

// jobOf returns the index of the one that a side's node is doing, or -1.
func (o *outside) jobOf(side int, node engine.NodeID) int {
	for i := range o.jobs {
		if o.jobs[i].nodes[side] == node && !o.jobs[i].ended[side] {
			return i
		}
	}
	return -1
}

func (o *outside) end(side int, node engine.NodeID, halted bool) {
	index := o.jobOf(side, node)
	if index < 0 {
		return
	}
	j := &o.jobs[index]
	j.ended[side] = true
	j.halted[side] = halted
	if j.ended[other(side)] && j.halted[other(side)] == halted {
		o.jobs = slices.Delete(o.jobs, index, index+1)
	}
}

// takeAnswer returns the next that a side has been left for a condition.
func (o *outside) takeAnswer(side int, condition uint64) (engine.Play, bool) {
	index := slices.IndexFunc(o.answers, func(held heldAnswer) bool { return held.forSide == side && held.condition == condition })
	if index < 0 {
		return engine.Play{}, false
	}
	answer := o.answers[index].answer
	o.answers = slices.Delete(o.answers, index, index+1)
	return answer, true
}

// endInstant forgets what held for one instant only. It reports whether both sides halted the same actions in it.
func (o *outside) endInstant() (agrees bool) {
	o.answers = o.answers[:0]
	o.loneLooks = 0
	o.settled = o.settled[:0]
	for i := range o.jobs {
		j := &o.jobs[i]
		if j.halted[oldSide] != j.halted[newSide] {
			return false
		}
		if j.answer.Status == engine.Running {
			j.answer = engine.Play{}
			j.offered = 0
		}
	}
	return true
}

func (o *outside) sum() uint64 {
	sum := uint64(o.loneLooks)
	for i := range o.jobs {
		j := &o.jobs[i]
		var flags uint64
		for _, flag := range [...]bool{j.ended[oldSide], j.ended[newSide], j.halted[oldSide], j.halted[newSide]} {
			flags <<= 1
			if flag {
				flags++
			}
		}
		sum = explore.Mix(sum, uint64(j.nodes[oldSide])<<32|uint64(j.nodes[newSide]))
		sum = explore.Mix(sum, sumOfAnswer(&j.answer)+flags<<8+uint64(j.offered)<<16)
	}
	for i := range o.answers {
		held := &o.answers[i]
		sum = explore.Mix(explore.Mix(sum, held.condition+uint64(held.forSide)), sumOfAnswer(&held.answer))
	}
	for _, key := range o.settled {
		sum = explore.Mix(sum, maphash.String(callSeed, key))
	}
	return sum
}

func sumOfAnswer(answer *engine.Play) uint64 {
	if answer.Code == "" {
		return uint64(answer.Status)
	}
	return maphash.String(callSeed, answer.Code)
}
