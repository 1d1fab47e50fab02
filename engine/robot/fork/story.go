package fork

import (
	"bttui/engine"
	"bttui/engine/robot"
)

// ending is how one run of a leaf or of the root ended.
type ending struct {
	node    engine.NodeID // in the robot's tree
	outcome engine.Outcome
	// ran is set if the node was RUNNING first. Otherwise started is the same as time.
	ran           bool
	started, time engine.Time
}

// story is what a fork has to reproduce: the endings, in order.
type story struct {
	tree         *engine.Tree
	endings      []ending
	runningSince map[engine.NodeID]engine.Time
	last         map[engine.NodeID]ending
	// polled is set, by NodeID, for a node that is ticked again at each tick while another runs. How often it
	// ends then depends on the tick rate.
	polled []bool
}

func newStory(tree *engine.Tree) *story {
	s := &story{
		tree:         tree,
		runningSince: map[engine.NodeID]engine.Time{},
		last:         map[engine.NodeID]ending{},
		polled:       make([]bool, tree.Len()+1),
	}
	for spec := range tree.All() {
		if spec.Parent != 0 {
			parent := tree.Spec(spec.Parent)
			isLastOfSeveral := spec.Last == parent.Last && spec.ID != parent.ID+1
			isPolledByParent := parent.Kind.Traits.Flow.Polls && !isLastOfSeveral
			s.polled[spec.ID] = s.polled[parent.ID] || isPolledByParent
		}
	}
	return s
}

// hear takes in a transition, and returns the ending that it is, if any. A polled leaf that only repeats
// itself adds nothing to the story.
func (s *story) hear(t robot.Transition) (ending, bool) {
	outcome := t.Outcome()
	isInStory := t.Node == engine.Root || s.tree.Spec(t.Node).IsLeaf()
	if outcome == engine.Unticked || !isInStory {
		return ending{}, false
	}
	if t.To == engine.Running {
		s.runningSince[t.Node] = t.Time
		return ending{}, false
	}
	e := ending{node: t.Node, outcome: outcome, started: t.Time, time: t.Time}
	if since, ran := s.runningSince[t.Node]; ran {
		e.started = since
		e.ran = true
		delete(s.runningSince, t.Node)
	}
	last, endedBefore := s.last[t.Node]
	repeats := endedBefore && !last.ran && !e.ran && last.outcome == outcome
	if !repeats || !s.polled[t.Node] {
		s.endings = append(s.endings, e)
	}
	s.last[t.Node] = e
	return e, true
}
