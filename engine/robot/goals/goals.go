// Package goals makes runs of what Nav2 publishes on /behavior_tree_log: one for each goal.
//
// The topic has names and statuses, and neither the tree nor the bounds of a goal. So each goal is read against the
// trees that the user names or that a search finds, and gets the first that fits. If none does, it gets a lane for each
// name. A robot's two navigators share the topic, so one goal's tree need not be the next one's.
//
// Before Jazzy there are no uids, and several nodes may have one name. A beam search tells such twins apart: each way to
// read the changes has a cost, which grows with each change that does not follow from the ones before it. The rules for
// that come from the traits of kinds. Where two readings end up about level, the transition is marked as doubtful.
package goals

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"bttui/engine/project"
	"bttui/engine/prose"
	"bttui/engine/robot"
	"bttui/engine/robot/topic"
)

// Options say where the trees are.
type Options struct {
	// Log is the path of the recording, beside which trees are looked for.
	Log string
	// Trees are the files that the user has named. With any, there is no search.
	Trees []string
	// Config is how to load a tree.
	Config project.Config
}

// Source is a robot.Source and a robot.TopicChooser.
type Source struct {
	feed    topic.Feed
	options Options
	streams []*topic.Stream
	// topic is the name of the chosen stream, and history its goals. Both are zero until there is one.
	topic   string
	history *history

	// recording is that of the chosen goal, which has this number. It is nil until one is chosen.
	recording *robot.Recording
	chosen    *goal
	number    int
}

// New returns a source that has read nothing yet.
func New(feed topic.Feed, options Options) *Source { return &Source{feed: feed, options: options} }

// Refresh implements robot.Source.
func (s *Source) Refresh() (robot.Contents, error) {
	fed, err := s.feed.Refresh()
	s.streams = fed.Streams
	contents := robot.Contents{Runs: []robot.RunSummary{}, Warnings: fed.Warnings, IsStream: fed.IsStream, HasEnded: fed.HasEnded}
	if len(s.streams) == 1 && s.topic == "" {
		s.topic = s.streams[0].Name
	}
	err = cmp.Or(err, s.update(fed))
	contents.Topics = s.topics()
	contents.Topic = s.topic
	contents.Recording = s.recording
	if h := s.history; h != nil && len(h.goals) > 0 {
		contents.Runs = h.runs
		if len(s.options.Trees) > 0 {
			contents.Misfit = h.misfit()
		}
		contents.Warnings = slices.Concat(contents.Warnings, s.warnings())
	}
	return contents, err
}

func (s *Source) topics() (names []string) {
	for _, stream := range s.streams {
		names = append(names, stream.Name)
	}
	return names
}

func (s *Source) update(fed topic.Contents) error {
	at := slices.Index(s.topics(), s.topic)
	if at < 0 {
		return nil
	}
	if s.history == nil || s.history.stream != s.streams[at] {
		fresh, err := newHistory(s.options, s.streams[at], fed.Release)
		if err != nil {
			return err
		}
		s.history = fresh
	}
	err := s.history.update()
	if s.recording == nil || s.number > len(s.history.goals) || s.history.goals[s.number-1] == s.chosen {
		return err
	}
	s.chosen = s.history.goals[s.number-1]
	if later := s.history.recordingOf(s.chosen); s.recording.IsContinuedBy(later) {
		s.recording.CatchUp(later)
	} else {
		s.recording = later
	}
	return err
}

func (s *Source) warnings() (sentences []string) {
	h := s.history
	if len(h.rivals) > 0 {
		sentences = append(sentences, "The log cannot tell that tree from "+prose.List(h.rivals, 3)+". Name the robot's with --xml.")
	}
	if misfit := h.misfit(); misfit != nil && len(s.options.Trees) == 0 && 2*h.layouts[0].strangers() < len(h.stream.Labels) {
		sentences = append(sentences, fmt.Sprintf("Of the trees that were found, %v.", misfit))
	}
	return sentences
}

// Choose implements robot.Source.
func (s *Source) Choose(number int) (*robot.Recording, error) {
	if s.history == nil || number < 1 || number > len(s.history.goals) {
		return nil, fmt.Errorf("it has no run %d", number)
	}
	s.number = number
	s.chosen = s.history.goals[number-1]
	s.recording = s.history.recordingOf(s.chosen)
	return s.recording, nil
}

// ChooseTopic implements robot.TopicChooser. The name may be a namespace alone.
func (s *Source) ChooseTopic(name string) error {
	topics := s.topics()
	rooted := "/" + strings.Trim(name, "/")
	at := slices.IndexFunc(topics, func(other string) bool { return other == name || other == rooted || other == rooted+topic.UsualName })
	if at < 0 {
		return fmt.Errorf("it has no transitions on %s, only on %s", name, prose.List(topics, 20))
	}
	if topics[at] != s.topic {
		s.topic = topics[at]
		s.history = nil
	}
	s.recording = nil
	return nil
}
