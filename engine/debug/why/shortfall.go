package why

import (
	"slices"

	"bttui/engine"
	"bttui/engine/replay"
)

// Shortfall explains why a node had not done more by a moment of a history. The latest tick says little about a branch
// that the run has left behind, so it looks at the last tick in which the node had a chance.
func Shortfall(history *replay.History, moment replay.Moment, id engine.NodeID) Explanation {
	var standing replay.SideRun
	defer standing.Close()
	run := standAt(&standing, history, moment)
	chance, found := lastChance(run.Machine(), id)
	if !found {
		return explainAll(run, id)[0]
	}
	end := replay.EndOfTick(chance.tick)
	explanations := explainAll(standAt(&standing, history, end), slices.Compact([]engine.NodeID{id, chance.branch})...)
	links := explanations[0].Links
	if chance.branch != id {
		outcome := explanations[1].Links[0]
		if !slices.ContainsFunc(links, func(link Link) bool { return link.Claim == outcome.Claim }) {
			links = append(links, outcome)
		}
	}
	left := Link{Node: chance.branch, At: end, Claim: LeftBehind{Branch: chance.branch, Tick: chance.tick}}
	return Explanation{Links: append(links, left)}
}

// chance is the last tick in which a node did anything or, if it never did, the nearest node above it that has.
type chance struct {
	tick uint32
	// branch is the largest that holds the node and has done nothing since.
	branch engine.NodeID
}

// lastChance reports false if that is the machine's latest tick, or there has been none.
func lastChance(machine *engine.Machine, id engine.NodeID) (chance, bool) {
	var last chance
	for node := id; node != 0; node = machine.Tree().Spec(node).Parent {
		if last.tick != 0 && machine.LastActive(node) != last.tick {
			break
		}
		last = chance{tick: machine.LastActive(node), branch: node}
	}
	return last, last.tick != 0 && last.tick < machine.Ticks()
}
