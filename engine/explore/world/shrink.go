package world

import (
	"cmp"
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

// smallerAt returns the scenario without a line that changes the world. If that is a mock, there follow the scenarios in
// which it has only one of its outcomes, and those in which it lacks one.
func smallerAt(runs []*replay.Run, lines []scenario.Line, at int) (smaller [][]scenario.Line) {
	if lines[at].Is(scenario.Moves) || lines[at].IsCheck() {
		return nil
	}
	smaller = append(smaller, slices.Delete(slices.Clone(lines), at, at+1))
	command, mocks := lines[at].Command.(scenario.Mock)
	if !mocks || len(command.Mock.Plays) < 2 || slices.ContainsFunc(runs, func(run *replay.Run) bool { return !allowsAnyOrder(run, lines[at]) }) {
		return smaller
	}
	for _, plays := range fewerPlays(command.Mock.Plays) {
		candidate := slices.Clone(lines)
		candidate[at].Command = scenario.Mock{Mock: &engine.Mock{Plays: plays, Rank: engine.Specific}}
		smaller = append(smaller, candidate)
	}
	return smaller
}

// fewerPlays lists the quickest play of each result by itself, and then all the plays but one.
func fewerPlays(plays []engine.Play) (lists [][]engine.Play) {
	quickestFirst := slices.SortedStableFunc(slices.Values(plays), func(a, b engine.Play) int { return cmp.Compare(a.After, b.After) })
	for _, status := range [...]engine.Status{engine.Success, engine.Failure} {
		if i := indexOf(quickestFirst, status); i >= 0 {
			only := quickestFirst[i]
			only.Again = 0
			lists = append(lists, []engine.Play{only})
		}
	}
	for i := range min(len(plays), mostShrinkTrials) {
		lists = append(lists, slices.Delete(slices.Clone(plays), i, i+1))
	}
	return lists
}

// allowsAnyOrder reports whether the set-up lets the nodes of a mock give each of its outcomes at any of their starts.
func allowsAnyOrder(run *replay.Run, line scenario.Line) bool {
	plays := line.Command.(scenario.Mock).Mock.Plays
	nodes, _ := run.History().Finder().Resolve(line) // The line has been played already.
	return !slices.ContainsFunc(nodes, func(id engine.NodeID) bool {
		spec, own := run.Tree().Spec(id), run.Machine().Mock(id)
		allows := IsFree(run.Machine(), spec) || own != nil && len(own.Plays) == 1 && isWithin(plays, &own.Plays[0])
		return !allows || spec.Kind.Client.Possible != nil
	})
}

// isWithin reports whether each of some plays is one of the ways in which another can go. It knows only of ranges of time.
func isWithin(plays []engine.Play, open *engine.Play) bool {
	shortest, longest := open.Shortest(), open.Longest()
	if open.When != nil || shortest != (engine.Wait{Time: shortest.Time}) || longest != (engine.Wait{Time: longest.Time}) {
		return false
	}
	return !slices.ContainsFunc(plays, func(play engine.Play) bool {
		isInRange := play.Ticks == 0 && shortest.Time <= play.After && play.After <= longest.Time
		return !isInRange || !play.Status.Done() || !open.Results().Has(engine.Did(play.Status))
	})
}
