package why

import (
	"slices"

	"bttui/engine"
	"bttui/engine/replay"
)

// Shortfall explains why a node had not done more by a moment of a history. The latest tick says little about a branch
// that the run has left behind, so it looks at the last tick in which the node had a chance.
func Shortfall(history *replay.History, moment replay.Moment, id engine.NodeID) Explanation {
	chance, found := lastChance(history, moment, id)
	if !found {
		return At(history, moment, id)
	}
	end := replay.EndOfTick(chance.tick)
	links := At(history, end, id).Links
	if chance.branch != id {
		outcome := At(history, end, chance.branch).Links[0]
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

// lastChance reports false if that is the moment's own tick, or there has been none.
func lastChance(history *replay.History, moment replay.Moment, id engine.NodeID) (chance, bool) {
	var standing replay.SideRun
	defer standing.Close()
	machine := standAt(&standing, history, moment).Machine()
	var last chance
	for node := id; node != 0; node = history.Tree().Spec(node).Parent {
		if last.tick != 0 && machine.LastActive(node) != last.tick {
			break
		}
		last = chance{tick: machine.LastActive(node), branch: node}
	}
	return last, last.tick != 0 && last.tick < machine.Ticks()
}
