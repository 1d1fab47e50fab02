package export

import (
	"fmt"
	"time"

	"bttui/engine"
	"bttui/engine/prose"
	"bttui/engine/robot"
	"bttui/engine/story"
	"bttui/engine/timeline"
	"bttui/engine/wording"
	"bttui/views/scene"
)

// Recorded is the Source of what a robot did. Nothing may change its recording while it is in use.
type Recorded struct {
	At *robot.Cursor
	// Name is that of the log or the robot, with the number of the run if there are several.
	Name string
	// Only narrows it to some subtrees, unless it is nil. The pictures keep the nodes above those, with the rest folded.
	Only robot.Subtrees
	// Caveats are sentences about what had to be guessed in reading the log.
	Caveats []string
}

// RecordedToEnd stands at the end of a recording.
func RecordedToEnd(recording *robot.Recording, name string) Recorded {
	at := robot.NewCursor(recording)
	at.SeekTime(recording.End())
	return Recorded{At: at, Name: name}
}

func (r Recorded) origin() string {
	return "Recording " + r.Name + " · " + time.UnixMicro(r.At.Recording.Start).Format("2006-01-02 15:04:05 MST")
}

// narrowed adds a fold at each node that has nothing of Only in it or below it.
func (r Recorded) narrowed(folded Folds) Folds {
	tree := r.At.Recording.Tree
	leadsToSome := make([]bool, tree.Len()+1)
	for id := engine.NodeID(tree.Len()); id >= engine.Root; id-- {
		if leadsToSome[id] || r.Only.Has(id) {
			leadsToSome[id] = true
			leadsToSome[tree.Spec(id).Parent] = true
		}
	}
	return func(id engine.NodeID) bool { return !leadsToSome[id] || folded != nil && folded(id) }
}

func (r Recorded) captions() []string { return append([]string{r.origin()}, r.Caveats...) }

// Figure implements Source.
func (r Recorded) Figure(folded Folds) *Figure {
	tree := r.At.Recording.Tree
	f := FigureOf(tree.Tree, r.narrowed(folded), func(id engine.NodeID) scene.Node { return scene.OfRecording(r.At, id) })
	f.Title = fmt.Sprintf("%s at %s", tree.ID, r.At.Now)
	f.Captions = r.captions()
	return f
}

// Chart implements Source.
func (r Recorded) Chart(stretch Stretch, folded Folds) (*Chart, error) {
	recording := r.At.Recording
	stretch, err := stretch.within(recording.End())
	if err != nil {
		return nil, err
	}
	c := newChart(recording.Tree.Tree, stretch, r.narrowed(folded))
	c.title = fmt.Sprintf("%s, from %s to %s", recording.Tree.ID, stretch.From, stretch.To)
	c.captions = r.captions()
	story.OfRecording(recording, stretch.From, stretch.To, recording.IndexAt(stretch.To), c.add)
	for _, gap := range recording.Gaps {
		c.lanes.Mark(c.lanes.Run, gap.Time, gap.Time, timeline.Lost)
	}
	return c, nil
}

// Summary implements Source.
func (r Recorded) Summary() *Summary {
	recording := r.At.Recording
	tree := recording.Tree.Tree
	s := newSummary(tree, func(id engine.NodeID) bool { return tree.Spec(id).IsLeaf() && r.Only.Has(id) })
	s.name = recording.Tree.ID
	s.caption = r.origin() + " · " + prose.Count(r.At.Index, "transition")
	s.end = r.At.Now
	s.haltReason = func(stint story.Stint) string {
		if causes := recording.Infer(stint.Transition); len(causes) > 0 && causes[0].By != 0 {
			return ", probably by " + tree.Called(causes[0].By)
		}
		return ""
	}
	story.OfRecording(recording, 0, r.At.Now, r.At.Index, s.digest.Add)
	s.why = r.why()
	s.caveats = append([]string{"A robot records what happened and not why, so each cause is inferred."}, r.Caveats...)
	if doubts := recording.Doubts(); doubts > 0 {
		s.caveats = append(s.caveats, fmt.Sprintf("The log does not tell some nodes apart, so %s may be about another.", prose.Count(doubts, "transition")))
	}
	for _, gap := range recording.Gaps {
		if gap.Before <= r.At.Index {
			s.caveats = append(s.caveats, fmt.Sprintf("There is a gap at %s. %s", gap.Time, wording.Gap(gap)))
		}
	}
	return s
}

// why follows the likely causes of the root's last outcome or, if it is running, names the leaves that are.
func (r Recorded) why() (sentences []string) {
	recording := r.At.Recording
	root := r.At.Nodes[engine.Root]
	if root.Last != engine.Unticked && root.Status != engine.Running {
		for _, cause := range wording.LikelyCauses(recording, int(root.Index)) {
			sentences = append(sentences, cause.Text)
		}
		if len(sentences) == 0 {
			return []string{fmt.Sprintf("%s at %s. The log does not show why.", wording.Transition(recording, int(root.Index)), root.Since)}
		}
		return sentences
	}
	for spec := range recording.Tree.All() {
		if state := r.At.Nodes[spec.ID]; state.Status == engine.Running && spec.IsLeaf() {
			sentences = append(sentences, fmt.Sprintf("%s has been running since %s.", recording.Tree.Called(spec.ID), state.Since))
		}
	}
	return firstFew(sentences)
}
