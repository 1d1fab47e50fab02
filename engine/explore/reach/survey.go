package reach

import (
	"bttui/engine"
	"bttui/engine/explore"
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/selector"
	"bttui/engine/task"
)

// Survey is the answer to "what could the nodes return from here, and how?".
type Survey struct {
	*explore.Survey
	finder *selector.Finder
}

// SurveyFrom searches from a run that is between two ticks, and stays where it is. It tells of each return as it first
// meets it, and stops early when that function reports that nothing more is sought.
func SurveyFrom(meter *task.Meter, run *replay.Run, finder *selector.Finder, bounds explore.Bounds, met func(explore.Goal) (seeksMore bool)) *Survey {
	probe := replay.NewProbe(run)
	s := explore.NewSurvey(probe, bounds)
	told, seeksMore := 0, true
	complete(meter, probe.Machine(), s.Search, func() bool {
		for ; told < len(s.Seen); told++ {
			seeksMore = met(s.Seen[told])
		}
		return seeksMore
	})
	return &Survey{Survey: s, finder: finder}
}

// Lines returns those that get to a goal in Seen and end in an expectation, and the way that they spell. See
// explore.Survey.WayTo.
func (s *Survey) Lines(goal explore.Goal, wanted func(engine.NodeID) engine.Outcomes) ([]scenario.Line, explore.Way) {
	way := s.WayTo(goal, wanted)
	return linesOf(s.finder, goal, way), way
}
