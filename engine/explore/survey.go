package explore

import (
	"slices"

	"bttui/engine"
)

// Survey is one search for many goals. It has no goal of its own, and remembers the first way to each status of each
// node. If it ends as Exhausted, no node can return a status that it has not seen.
type Survey struct {
	*Search
	// Seen lists what the nodes have returned, in the order in which the search first met it.
	Seen []Goal
	// returned has the same by uid, and ways has the stop that each was first met on the way to.
	returned []engine.Outcomes
	ways     map[Goal]*stop

	// wanted is set while a way is written down, and steered then holds the leaves that have been asked past its goal.
	wanted  func(engine.NodeID) engine.Outcomes
	steered map[engine.NodeID]bool
}

// NewSurvey prepares one. Step it until that reports false, or Cancel it.
func NewSurvey(world World, bounds Bounds) *Survey {
	search := New(world, Goal{}, bounds)
	search.survey = &Survey{Search: search, returned: make([]engine.Outcomes, search.machine.Tree().Len()+1), ways: map[Goal]*stop{}}
	return search.survey
}

func (s *Survey) noteReturn(event *engine.Event) {
	t, outcome := s.tick.trial, engine.Did(event.Status)
	if t == nil || s.returned[event.Node].Has(outcome) {
		return
	}
	s.returned[event.Node] |= engine.OutcomesOf(outcome)
	reached := &stop{from: t.from.stop, wait: t.wait, answers: t.answers, ticks: t.from.ticks + 1}
	if s.tick.waitsUntil != 0 { // A halt that a timer began has ticked the node, before the tick itself.
		reached.ticks--
	}
	goal := Goal{Node: event.Node, Outcome: outcome}
	s.Seen = append(s.Seen, goal)
	s.ways[goal] = reached
}

// WayTo returns the way to one of the goals in Seen, once the survey has ended. In the rest of its last tick, each free
// leaf gives a result that is wanted of it if it can, so that one way shows as much as possible. wanted may be nil,
// for a way that ends its tick as soon as it can.
func (s *Survey) WayTo(goal Goal, wanted func(engine.NodeID) engine.Outcomes) Way {
	ended := s.Result
	defer func() { s.Result = ended }()
	s.goal = goal
	s.wanted = wanted
	s.steered = map[engine.NodeID]bool{}
	s.succeed(s.ways[goal])
	return s.Way
}

// steer chooses a leaf's answer for when the goal has been met. A leaf that is asked again is in a loop, and then keeps
// the answer that ends the tick.
func (s *Survey) steer(q *question, options []engine.Play) {
	if s.wanted == nil || !s.tick.hit.happened || s.steered[q.asker] {
		return
	}
	s.steered[q.asker] = true
	wanted := s.wanted(q.asker)
	q.isFirst = true
	q.endsTick = int32(max(slices.IndexFunc(options, func(option engine.Play) bool { return wanted.Has(engine.Did(option.Status)) }), 0))
}
