package fork

import (
	"fmt"
	"maps"
	"slices"

	"bttui/engine"
	"bttui/engine/prose"
	"bttui/engine/wording"
)

// report says how far a trial follows the log, and then all that it rests on.
func (t *trial) report() []string {
	in := t.draft.incident
	report := []string{t.verdict()}
	add := func(format string, args ...any) { report = append(report, fmt.Sprintf(format, args...)) }
	if t.faithful && !t.isPunctual() {
		add("Its times differ from the log's by up to %s, so a limit within that of a node's time may decide otherwise.", engine.Span(t.drift))
	}
	if in.isUnfinished() {
		add("The log ends at %s with the tree still running. What comes after that is not the robot's.", in.end)
	}
	if in.isExcerpt {
		add("It covers the log from %s to %s; its own clock starts at 0.", in.began, in.began+in.end)
	}
	if in.hasGaps {
		add("The recording has gaps in this stretch.")
	}
	if in.beganEarlier {
		add("The log begins in the middle of this goal, and a simulation can begin only at its start.")
	}
	if keys := t.draft.guessedKeys(); len(keys) > 0 {
		add("A log holds no blackboard, so bttui had to guess %s.", prose.List(keys, 5))
	}
	if codes := t.draft.guessedCodes(); len(codes) > 0 {
		add("A log holds no error codes, so each %s is a guess that explains what the conditions answered.", prose.List(codes, 5))
	}
	if target := t.draft.target; target.guessesRelease {
		add("The log does not name its release, so %s is a guess; --ros names another.", target.release)
	}
	if t.draft.target.guessesAutoremap {
		add("A log leaves _autoremap out, so it is a guess that every SubTree has it.")
	}
	return report
}

func (t *trial) verdict() string {
	story := t.draft.incident.story
	outcomes := prose.Count(len(story.endings), "outcome")
	if t.faithful {
		if len(story.endings) < 2 {
			return fmt.Sprintf("The simulation follows the log, which has %s.", outcomes)
		}
		return fmt.Sprintf("The simulation follows the log: all %s, in order.", outcomes)
	}
	tell := func(e ending) string {
		return fmt.Sprintf("%s %s at %s", story.tree.Called(e.node), wording.Does(e.outcome), e.time)
	}
	logged := "the log ends"
	if want, exists := t.expected(); exists {
		logged = "in the log, " + tell(want)
		if t.draft.target.fromLogged[want.node] == 0 {
			logged += ", and your tree has no such node"
		}
	}
	simulated := "ends"
	switch {
	case t.failure != "":
		simulated = "stops with an error: " + t.failure
	case t.instead != nil:
		simulated = "has it that " + tell(*t.instead)
	}
	return fmt.Sprintf("The simulation departs from the log after %d of %s: %s, but the simulation %s.", t.agreed, outcomes, logged, simulated)
}

// guessedKeys returns the paths of the keys that it sets, in order.
func (d draft) guessedKeys() []string {
	paths := slices.Collect(maps.Keys(d.values))
	if d.transcript != nil {
		for _, change := range d.transcript.changes {
			paths = append(paths, change.path)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}
