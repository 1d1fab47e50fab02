package fork

import (
	"slices"
	"time"

	"bttui/engine"
	"bttui/engine/robot"
)

// ending is how one run of a leaf or of the root ended. As a cue, one whose outcome is RUNNING is a start.
type ending struct {
	node    engine.NodeID // in the robot's tree
	outcome engine.Outcome
	// ran is set if the node was RUNNING first. Otherwise started is the same as time.
	ran           bool
	started, time engine.Time
	// earlier is, for a start, the instantResult of the run before.
	earlier engine.Outcome
	// code is the name of the error code with which a rehearsal had the leaf fail, or empty.
	code string
}

func (e ending) isLike(other ending) bool { return e.node == other.node && e.outcome == other.outcome }

var running = engine.Did(engine.Running)

// story is what a fork has to reproduce: the endings, in order.
type story struct {
	tree    *engine.Tree
	endings []ending
	// cues are the endings, with the starts of the leaves among them.
	cues []ending
	// latest is by NodeID. Its outcome is RUNNING while the node is, and Unticked before its first run.
	latest []ending
	// polled is set, by NodeID, for a node that is ticked again at each tick while another runs. How often it
	// ends then depends on the tick rate.
	polled []bool
	// tickLength is how soon after its start a leaf's result counts as given at once. Many of Nav2's become RUNNING first.
	tickLength time.Duration
}

func newStory(tree *engine.Tree, tickLength time.Duration) *story {
	s := &story{tree: tree, latest: make([]ending, tree.Len()+1), polled: make([]bool, tree.Len()+1), tickLength: tickLength}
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

// blank returns a story of the same tree in which nothing has happened.
func (s *story) blank() *story { return newStory(s.tree, s.tickLength) }

// copyFrom makes it the same as another. They share the ends of their lists, so only one of them may be told more.
func (s *story) copyFrom(other *story) {
	room := s.latest[:0]
	*s = *other
	s.latest = slices.Grow(room, len(other.latest))[:len(other.latest)]
	copy(s.latest, other.latest)
}

// hear takes in a transition, and returns the ending that it is, if any. A polled leaf that only repeats
// itself adds nothing to the story.
func (s *story) hear(t robot.Transition) (ending, bool) {
	outcome := t.Outcome()
	isInStory := t.Node == engine.Root || s.tree.Spec(t.Node).IsLeaf()
	if outcome == engine.Unticked || !isInStory {
		return ending{}, false
	}
	e := ending{node: t.Node, outcome: outcome, started: t.Time, time: t.Time}
	last := s.latest[t.Node]
	if outcome == running {
		e.earlier = last.instantResult()
		s.latest[t.Node] = e
		if t.Node != engine.Root {
			s.cues = append(s.cues, e)
		}
		return ending{}, false
	}
	repeats := last.instantResult() == outcome
	switch final := len(s.cues) - 1; {
	case last.outcome != running:
	case final >= 0 && s.cues[final] == last && t.To.Done() && t.Time.Sub(last.time) < s.tickLength:
		s.cues = s.cues[:final]
		repeats = last.earlier == outcome
	default:
		e.started = last.started
		e.ran = true
	}
	if !repeats || !s.polled[t.Node] {
		s.endings = append(s.endings, e)
		s.cues = append(s.cues, e)
	}
	s.latest[t.Node] = e
	return e, true
}

// instantResult returns the outcome if the leaf gave it at once, and otherwise Unticked.
func (e ending) instantResult() engine.Outcome {
	if e.ran || e.outcome == running {
		return engine.Unticked
	}
	return e.outcome
}

// cutOff returns an ending for each node that is still running at a time.
func (s *story) cutOff(end engine.Time) []ending {
	unfinished := slices.DeleteFunc(slices.Clone(s.latest), func(e ending) bool { return e.outcome != running })
	for i := range unfinished {
		unfinished[i].time = end
		unfinished[i].ran = true
	}
	return unfinished
}
