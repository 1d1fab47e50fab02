package timing

import (
	"bttui/engine"
	"bttui/engine/explore/timing/statesets"
)

// A search by sets shows that a tick might never end, but not that it can. This file plays its examples in the ordinary engine,
// to find that out.

// confirmEndlessTick looks for a run in which a node goes on for ever within one tick, if its hang is in doubt.
func (t *Times) confirmEndlessTick(p *player, node engine.NodeID, loops *statesets.Example, work *budget) {
	const mostAnswersInRound = 4
	isInDoubt := func() bool { return t.nodes[node].Latest == Forever && !t.confirmed(node).Attained && work.left > 0 }
	for count := 1; loops != nil && count <= mostAnswersInRound && isInDoubt(); count++ {
		choices := loops.Choices()
		p.findEndlessTick(choices.First, choices.First[max(len(choices.First)-count, 0):], choices.Ticks, work)
	}
}

// findEndlessTick plays some ticks with some answers, and then with others again and again. It notes the nodes that stay open
// in a tick that never ends.
func (p *player) findEndlessTick(answers, again []int32, ticks uint32, work *budget) {
	p.begin(&byAnswers{left: answers, loop: again}, func() example { return exampleGiving(answers, again, p.tickUnderWay()) })
	for p.Machine().Ticks() < ticks {
		spent, goesOn := p.step()
		if p.isStuckInTick {
			p.noteEndless(p.Machine().Ticks(), exampleGiving(answers, again, p.Machine().Ticks()))
		}
		if !work.spend(spent) || !goesOn {
			return
		}
	}
}
