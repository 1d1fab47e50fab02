package suite

import (
	"slices"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/scenario"
	"bttui/engine/source"
)

// hiddenLines warns of each of a scenario's own mocks and `never`s whose nodes no tick could reach, because they lie in
// a branch that is mocked whole. That is easy to miss when the project file mocks the branch. It is given what each node
// has returned, by uid.
func hiddenLines(session *debug.Session, returned []engine.Outcomes) (warnings source.Problems) {
	branchOver := mockedBranchesOver(session.Run().Machine())
	if len(branchOver) == 0 {
		return nil
	}
	couldBeTicked := func(id engine.NodeID) bool { return branchOver[id] == 0 || returned[id] != 0 }
	for _, line := range session.Files().Scenario {
		if line.FromProject || !saysNothingUnlessTicked(line.Action()) || len(warnings) == mostGaps {
			continue
		}
		nodes, _ := session.Finder().Resolve(line) // A line with an error has failed the test.
		if len(nodes) > 0 && !slices.ContainsFunc(nodes, couldBeTicked) {
			branch := scenario.Quote(session.Finder().Name(branchOver[nodes[0]]))
			warnings = append(warnings, source.Problemf(line.Pos,
				"this did nothing, because %s lies in %s, which is mocked whole; to test its inside, write: mock %[2]s off", line.Node.Text, branch))
		}
	}
	return warnings
}

func saysNothingUnlessTicked(command scenario.Command) bool {
	switch command := command.(type) {
	case scenario.Mock:
		return command.Mock != nil
	case scenario.Invariant:
		return command.Never && command.Condition == nil
	}
	return false
}

// mockedBranchesOver returns the outermost mocked branch above each node that has one.
func mockedBranchesOver(machine *engine.Machine) map[engine.NodeID]engine.NodeID {
	branchOver := map[engine.NodeID]engine.NodeID{}
	for spec := range machine.Live() {
		if machine.Mock(spec.ID) == nil {
			continue
		}
		for id := spec.ID + 1; id <= spec.Last; id++ {
			branchOver[id] = spec.ID
		}
	}
	return branchOver
}
