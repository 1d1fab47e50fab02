// Package topic holds what Nav2 publishes on /behavior_tree_log: changes of status, by the names of their nodes.
//
// Packages rosbag and echo each fill a [Stream] from one kind of recording. Package goals finds the tree that a stream
// is about, and cuts it into runs.
package topic

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/robot"
	"bttui/engine/value"
)

// UsualName is that of the topic on a robot with no namespace.
const UsualName = "/behavior_tree_log"

// Feed reads one recording, which may still grow. It never locks or changes that.
type Feed interface {
	// Refresh adds what is new to the streams. After an error, what was read before it stays good.
	Refresh() (Contents, error)
}

// Contents is what a recording holds.
type Contents struct {
	// Streams has one for each robot. A stream is the same pointer for as long as it only grows.
	Streams []*Stream
	// Release is 0 unless the recording names it.
	Release  dialect.Release
	Warnings []string
	// IsStream is set for a pipe, and HasEnded once that has been closed.
	IsStream, HasEnded bool
}

// Label is all that the topic says of a node.
type Label struct {
	Name string
	UID  uint16 // It is 0 before Jazzy.
}

// Change is one change of a node's status.
type Change struct {
	Stamp    int64  // in Unix microseconds
	Label    uint16 // an index into the stream's Labels
	From, To engine.Status
	// OpensMessage is set for the first of a message, which is one tick's changes.
	OpensMessage bool
}

// Gap is a place at which the recording itself shows that changes are missing.
type Gap struct {
	Before int // the index of the next change
	Cause  robot.GapCause
	Err    error
}

// Stream is the changes on one topic, in the order in which they were published.
type Stream struct {
	Name    string
	Labels  []Label
	Changes []Change
	Gaps    []Gap

	indexOf map[Label]uint16
}

// Event is a change as a message spells it.
type Event struct {
	Label
	Seconds     int32
	Nanoseconds uint32
	From, To    engine.Status
}

// The limits of a stream.
const (
	MaxChanges     = 50_000_000
	MaxMessageSize = 16 << 20
	maxLabels      = robot.MaxNodes - 1
	maxNameLength  = 1024
)

// ErrTooLong is the error of a stream that is full. Nothing after it is worth reading.
var ErrTooLong = errors.New("it is past the limit of 50,000,000 transitions or of 65,534 nodes")

// Add appends some events. opensMessage is false if they go on with the last message.
func (s *Stream) Add(events []Event, opensMessage bool) error {
	if s.indexOf == nil {
		s.indexOf = map[Label]uint16{}
	}
	for i, event := range events {
		event.Name = event.Name[:min(len(event.Name), maxNameLength)]
		index, known := s.indexOf[event.Label]
		if len(s.Changes) == MaxChanges || !known && len(s.Labels) == maxLabels {
			return ErrTooLong
		}
		if !known {
			index = uint16(len(s.Labels))
			// The name may be a part of a whole message, which need not be kept.
			label := Label{Name: strings.Clone(event.Name), UID: event.UID}
			s.indexOf[label] = index
			s.Labels = append(s.Labels, label)
		}
		s.Changes = append(s.Changes, Change{
			Stamp:        int64(event.Seconds)*1e6 + int64(event.Nanoseconds/1e3),
			Label:        index,
			From:         event.From,
			To:           event.To,
			OpensMessage: opensMessage && i == 0,
		})
	}
	return nil
}

// AddGap says that changes may be missing after the last one. Of several gaps in a row, the first is kept.
func (s *Stream) AddGap(cause robot.GapCause, err error) {
	if last := len(s.Gaps) - 1; last < 0 || s.Gaps[last].Before < len(s.Changes) {
		s.Gaps = append(s.Gaps, Gap{Before: len(s.Changes), Cause: cause, Err: err})
	}
}

// ParseStatus reads a status as a message spells it.
func ParseStatus(text string) (engine.Status, error) {
	index := slices.Index(value.StatusNames[:], text)
	if index < 0 {
		return 0, fmt.Errorf("%.20q is no status", text)
	}
	return engine.Status(index), nil
}
