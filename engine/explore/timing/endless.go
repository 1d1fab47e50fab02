package timing

import (
	"bttui/engine"
	"bttui/engine/explore/timing/statesets"
)

// A search by sets shows that a node can go on for long, but not that it can go on for ever. This file plays its examples in the
// ordinary engine, to find the loop.

// confirmHang looks for a run in which a node goes on for ever, if that is in doubt.
func (t *Times) confirmHang(p *player, node engine.NodeID, found *statesets.Sighting, work *budget) {
	const mostAnswersInRound = 4
	isInDoubt := func() bool { return t.nodes[node].Latest == Forever && !t.confirmed(node).Attained && work.left > 0 }
	if found.Overdue != nil && isInDoubt() {
		answers, ticks := found.Overdue.Choices()
		p.findLoop(answers, nil, ticks, work)
	}
	for count := 1; count <= mostAnswersInRound && found.LoopsInTick != nil && isInDoubt(); count++ {
		answers, ticks := found.LoopsInTick.Choices()
		p.findLoop(answers, answers[max(len(answers)-count, 0):], ticks, work)
	}
}

// findLoop plays some ticks with some answers, and then with others again and again. It notes the nodes that stay open in a tick
// that never ends, or between two states that are alike.
func (p *player) findLoop(answers, again []int32, ticks uint32, work *budget) {
	type place struct {
		tick  uint32
		given int
	}
	steer := &byAnswers{left: answers, loop: again}
	p.begin(steer, func() example { return exampleGiving(answers, again, p.tickUnderWay()) })
	met := map[uint64]place{}
	for p.Machine().Ticks() < ticks {
		spent, goesOn := p.step()
		now := place{tick: p.Machine().Ticks(), given: len(answers) - len(steer.left)}
		if p.isStuckInTick {
			p.noteEndless(now.tick, exampleGiving(answers, again, now.tick))
		}
		if !work.spend(spent+p.hashWork()) || !goesOn || now.tick == ticks { // The answers may end inside the last tick.
			return
		}
		hash := p.hash()
		if first, isMet := met[hash]; isMet {
			p.noteEndless(first.tick, exampleGiving(answers[:first.given], answers[first.given:now.given], now.tick))
		}
		met[hash] = now
	}
}
