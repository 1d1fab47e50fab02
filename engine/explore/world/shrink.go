package world

import (
	"slices"

	"bttui/engine"
	"bttui/engine/replay"
	"bttui/engine/scenario"
)

// mostShrinkTrials bounds the runs that are played to shorten one scenario.
const mostShrinkTrials = 60

// Shrink takes out of a scenario the mocks, the single outcomes of mocks and the changes of keys that it shows its point without. A search
// takes the first run that it comes to, and that has choices which do not matter. The lines follow the set-up of each of some runs.
func Shrink(runs []*replay.Run, lines []scenario.Line, stillShows func([]scenario.Line) bool) []scenario.Line {
	trials := 0
	for at := len(lines) - 1; at >= 0; at-- {
		for shrunk := true; shrunk; {
			shrunk = false
			for _, candidate := range smallerAt(runs, lines, at) {
				if trials == mostShrinkTrials {
					return lines
				}
				trials++
				if stillShows(candidate) {
					shrunk = len(candidate) == len(lines)
					lines = candidate
					break
				}
			}
		}
	}
	return lines
}

// smallerAt returns the scenario without a line that changes the world and then, if that is a mock, without each of its outcomes.
func smallerAt(runs []*replay.Run, lines []scenario.Line, at int) (smaller [][]scenario.Line) {
	if lines[at].Is(scenario.Moves) || lines[at].IsCheck() {
		return nil
	}
	smaller = append(smaller, slices.Delete(slices.Clone(lines), at, at+1))
	command, mocks := lines[at].Command.(scenario.Mock)
	if !mocks || slices.ContainsFunc(runs, func(run *replay.Run) bool { return !mayDoAnything(run, lines[at]) }) {
		return smaller
	}
	plays := command.Mock.Plays
	for i := 0; i < len(plays) && len(plays) > 1; i++ {
		command.Mock = &engine.Mock{Plays: slices.Delete(slices.Clone(plays), i, i+1), Rank: engine.Specific}
		candidate := slices.Clone(lines)
		candidate[at].Command = command
		smaller = append(smaller, candidate)
	}
	return smaller
}

// mayDoAnything reports whether the nodes of a mock may give their outcomes in any order.
func mayDoAnything(run *replay.Run, mock scenario.Line) bool {
	nodes, _ := run.History().Finder().Resolve(mock) // The line has been played already.
	return !slices.ContainsFunc(nodes, func(id engine.NodeID) bool {
		spec := run.Tree().Spec(id)
		return !IsFree(run.Machine(), spec) || spec.Kind.Client.Possible != nil
	})
}
