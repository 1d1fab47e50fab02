package reach

import (
	"slices"

	"bttui/engine"
	"bttui/engine/explore"
	"bttui/engine/explore/world"
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/selector"
	"bttui/engine/task"
)

// Survey is one search for many goals: the answer to "what could the nodes return from here, and how?". It remembers the
// first way to each status of each node. If it ends as Exhausted, no node can return a status that it has not seen.
type Survey struct {
	End explore.End
	// Error is the first that ended a way. It may be nil.
	Error error
	// Seen lists what the nodes have returned, in the order in which the search first met it.
	Seen []Goal

	finder *selector.Finder
	// current is the search under way.
	current attempt
	// returned has the same as Seen by uid, and ways has how each was met.
	returned []engine.Outcomes
	ways     map[Goal]foundWay

	// wanted is set while a way is written down, and steered then holds the nodes that have been asked past its goal.
	wanted  func(engine.NodeID) engine.Outcomes
	steered map[engine.NodeID]bool
}

type foundWay struct {
	path     explore.Path
	settings settings
}

// SurveyFrom searches from a run that is between two ticks, and stays where it is. It tells of each return as it first
// meets it, and stops early when that function reports that nothing more is sought.
func SurveyFrom(meter *task.Meter, run *replay.Run, finder *selector.Finder, bounds explore.Bounds, met func(Goal) (seeksMore bool)) *Survey {
	tree := run.Tree()
	s := &Survey{finder: finder, returned: make([]engine.Outcomes, tree.Len()+1), ways: map[Goal]foundWay{}}
	var all []engine.NodeID
	for spec := range tree.All() {
		all = append(all, spec.ID)
	}
	w := world.New(run, world.Options{Watched: all})
	settings := settingsFor(tree, Goal{})
	settings.survey = s
	options := explore.Options{Bounds: bounds, OneCore: true}
	s.current = newAttempt(w, settings, options)
	s.End = s.search(meter, explore.Unlimited, met)
	if second, timeMatters := s.current.onGrid(run, options); s.End == explore.Exhausted && timeMatters {
		s.current = second
		s.search(meter, gridBudget, met)
	}
	if s.End == explore.Exhausted && w.HiddenClockReader() != 0 {
		s.End = explore.Inconclusive
	}
	if raised := w.FirstError(); raised != nil {
		s.Error = raised
	}
	return s
}

func (s *Survey) search(meter *task.Meter, budget explore.Budget, met func(Goal) bool) explore.End {
	for seeksMore := true; seeksMore && budget > 0; budget -= explore.Glance {
		told := len(s.Seen)
		end := s.current.Run(meter, explore.Glance)
		for _, goal := range s.Seen[told:] {
			seeksMore = met(goal)
		}
		if end != explore.Searching {
			return end
		}
	}
	return explore.Cancelled
}

func (s *Survey) noteReturn(event *engine.Event, chooser *explore.Chooser) {
	outcome := engine.Did(event.Status)
	if s.returned[event.Node].Has(outcome) {
		return
	}
	s.returned[event.Node] |= engine.OutcomesOf(outcome)
	goal := Goal{Node: event.Node, Outcome: outcome}
	s.Seen = append(s.Seen, goal)
	s.ways[goal] = foundWay{path: chooser.Path(), settings: s.current.settings}
}

// Lines returns those that get to a goal in Seen and end in an expectation, and the way that they spell. In the rest of
// its last tick, each free leaf gives a result that is wanted of it if it can, so that one way shows as much as possible.
// wanted may be nil, for a way that ends its tick as soon as it can.
func (s *Survey) Lines(goal Goal, wanted func(engine.NodeID) engine.Outcomes) ([]scenario.Line, Way) {
	s.wanted = wanted
	s.steered = map[engine.NodeID]bool{}
	found := s.ways[goal]
	found.settings.goal = goal
	way := wayOf(s.current.world, found.settings, found.path)
	return linesOf(s.finder, goal, way), way
}

// steer chooses a node's answer for when the goal has been met, or returns nil. A node that is asked again is in a loop,
// and then gets no help. The survey may be nil.
func (s *Survey) steer(node engine.NodeID, options []engine.Play) *engine.Play {
	if s == nil || s.wanted == nil || s.steered[node] {
		return nil
	}
	s.steered[node] = true
	wanted := s.wanted(node)
	return &options[max(slices.IndexFunc(options, func(option engine.Play) bool { return wanted.Has(engine.Did(option.Status)) }), 0)]
}
