package fork

import (
	"slices"
	"time"

	"bttui/engine"
	"bttui/engine/robot"
)

// ending is how one run of a leaf or of the root ended.
type ending struct {
	node       engine.NodeID // in the robot's tree
	outcome    engine.Outcome
	from, time engine.Time // the same if it never was RUNNING
	ran        bool
}

// story is what a fork has to reproduce: the endings, in order.
type story struct {
	tree    *engine.Tree
	endings []ending
	since   map[engine.NodeID]engine.Time // of those that are running
	last    map[engine.NodeID]ending
	polled  []bool // by uid: how often it is ticked hangs on the tick rate
}

func newStory(tree *engine.Tree) *story {
	s := &story{tree: tree, since: map[engine.NodeID]engine.Time{}, last: map[engine.NodeID]ending{}, polled: make([]bool, tree.Len()+1)}
	again := []string{"ReactiveSequence", "ReactiveFallback", "PipelineSequence", "NonblockingSequence", "WhileDoElse", "KeepRunningUntilFailure"}
	for spec := range tree.All() {
		if spec.Parent != 0 {
			parent := tree.Spec(spec.Parent)
			s.polled[spec.ID] = s.polled[parent.ID] || slices.Contains(again, parent.Kind.Name) && (spec.Last != parent.Last || spec.ID == parent.ID+1)
		}
	}
	return s
}

// hear takes in a transition, and returns the ending that it is, if any. A polled leaf that only repeats
// itself adds nothing to the story.
func (s *story) hear(t robot.Transition) (ending, bool) {
	outcome := t.Outcome()
	if outcome == engine.Unticked || t.Node != engine.Root && !s.tree.Spec(t.Node).IsLeaf() {
		return ending{}, false
	}
	if t.To == engine.Running {
		s.since[t.Node] = t.Time
		return ending{}, false
	}
	e := ending{node: t.Node, outcome: outcome, from: t.Time, time: t.Time}
	if since, ran := s.since[t.Node]; ran {
		e.from, e.ran = since, true
		delete(s.since, t.Node)
	}
	if last, known := s.last[t.Node]; !known || e.ran || last.ran || last.outcome != outcome || !s.polled[t.Node] {
		s.endings = append(s.endings, e)
	}
	s.last[t.Node] = e
	return e, true
}

// incident is a stretch of a recording, with times from its first transition.
type incident struct {
	*story
	began  engine.Time                // in the recording
	runs   map[engine.NodeID][]ending // every one, and at the end one that was cut off, as RUNNING
	ticks  []engine.Time              // at which something shows that there was one
	rounds []ending                   // the root's
	period time.Duration
	lasts  engine.Time
}

func readIncident(r *robot.Recording, from, to int) *incident {
	in := &incident{story: newStory(r.Tree.Tree), began: r.At(from).Time, runs: map[engine.NodeID][]ending{}}
	for i := from; i < to; {
		_, end := r.Burst(i)
		ticked, at := false, r.At(i).Time-in.began
		for ; i < min(end, to); i++ {
			t := r.At(i)
			t.Time, ticked = at, ticked || t.To != engine.Idle // a burst of halts alone is a timer's
			if e, ended := in.hear(t); ended {
				in.runs[t.Node] = append(in.runs[t.Node], e)
			}
		}
		if in.lasts = at; ticked {
			in.ticks = append(in.ticks, at)
		}
	}
	for node, since := range in.since {
		in.runs[node] = append(in.runs[node], ending{node, engine.Did(engine.Running), since, in.lasts, true})
	}
	in.rounds, in.period = in.runs[engine.Root], periodOf(in.ticks)
	return in
}

// periodOf takes a short gap between ticks for the host's period, or 0. Ticks in which nothing changed are
// not recorded, so the longer gaps are multiples of it.
func periodOf(ticks []engine.Time) time.Duration {
	var gaps []time.Duration
	for i := 1; i < len(ticks); i++ {
		gaps = append(gaps, ticks[i].Sub(ticks[i-1]))
	}
	if slices.Sort(gaps); len(gaps) == 0 {
		return 0
	}
	const usual = 100 * time.Millisecond
	return max(min(gaps[len(gaps)/4], usual).Round(time.Millisecond), time.Millisecond)
}

// unfinished reports whether the log stops while the root runs, and so does not say what came next.
func (in *incident) unfinished() bool {
	return len(in.rounds) == 0 || in.rounds[len(in.rounds)-1].outcome == engine.Did(engine.Running)
}
