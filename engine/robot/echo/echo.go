// Package echo reads the text that `ros2 topic echo /behavior_tree_log` prints, from a file or from a pipe.
//
// The text is a YAML document for each message, with a line of three dashes after it. The tool prints its own remarks
// among them.
package echo

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"bttui/engine/robot"
	"bttui/engine/robot/topic"
)

// Recognises reports whether a file that begins so is of this kind.
func Recognises(opening string) bool {
	text, _, _ := transform.String(newDecoder(), opening) // It may be cut inside a character.
	return strings.Contains(text, "event_log:") && strings.Contains(text, "timestamp:")
}

// newDecoder returns one that gives UTF-8, whatever a mark at the start says that the text is in.
func newDecoder() transform.Transformer { return unicode.BOMOverride(transform.Nop) }

// parser takes the text in pieces of any size.
type parser struct {
	stream *topic.Stream
	// unfinished is the text after the last line's end.
	unfinished []byte
	// document is the lines of the message under way, which begins on firstLine.
	document         []byte
	lines, firstLine int
	// taken counts the events of that message that are in the stream already.
	taken     int
	cutsLists bool
}

func newParser() *parser { return &parser{stream: &topic.Stream{Name: topic.UsualName}} }

// Write takes in the messages that a piece of text completes.
func (p *parser) Write(text []byte) (int, error) {
	for line := range bytes.Lines(text) {
		p.unfinished = append(p.unfinished, line...)
		if len(p.unfinished)+len(p.document) > topic.MaxMessageSize {
			return 0, fmt.Errorf("the message at line %d is longer than the limit of 16 MiB", p.lines+1)
		}
		if line[len(line)-1] != '\n' {
			break
		}
		err := p.takeLine(p.unfinished)
		p.unfinished = p.unfinished[:0]
		if err != nil {
			return 0, err
		}
	}
	return len(text), nil
}

func (p *parser) takeLine(line []byte) error {
	p.lines++
	opens := bytes.HasPrefix(line, []byte("timestamp:"))
	switch {
	case string(bytes.TrimSpace(line)) == "---":
		return p.endMessage()
	case bytes.HasPrefix(line, []byte("A message was lost")):
		err := p.endMessage()
		p.stream.AddGap(robot.MessagesLost, nil)
		return err
	case opens:
		err := p.endMessage()
		p.firstLine = p.lines
		p.document = append(p.document, line...)
		return err
	case len(p.document) > 0 && (line[0] == ' ' || line[0] == '-' || bytes.HasPrefix(line, []byte("event_log:"))):
		p.document = append(p.document, line...)
	}
	return nil
}

func (p *parser) endMessage() error {
	if len(p.document) == 0 {
		return nil
	}
	events, fault := parseMessage(p.document)
	err := p.add(events)
	switch {
	case errors.Is(fault, errListCut):
		p.cutsLists = true
		p.stream.AddGap(robot.ListCutShort, nil)
	case fault != nil:
		p.stream.AddGap(robot.DamagedLog, fmt.Errorf("the message at line %d cannot be read: %w", p.firstLine, fault))
	}
	p.document = p.document[:0]
	p.taken = 0
	return err
}

// add passes over the events of the message under way that have been taken.
func (p *parser) add(events []topic.Event) error {
	if len(events) <= p.taken {
		return nil
	}
	err := p.stream.Add(events[p.taken:], p.taken == 0)
	p.taken = len(events)
	return err
}

// pause takes in the whole events of a message that has no end yet, and returns what the text holds.
func (p *parser) pause() (contents topic.Contents, err error) {
	if len(p.document) > 0 {
		events, fault := parseMessage(slices.Concat(p.document, p.unfinished))
		if len(events) == 0 {
			events, _ = parseMessage(p.document) // The last line may be cut anywhere.
		}
		err = p.add(events)
		if fault != nil {
			contents.Warnings = []string{fmt.Sprintf("The text is cut off in the message at line %d. All before that is good.", p.firstLine)}
		}
	}
	return p.describe(contents), err
}

func (p *parser) describe(contents topic.Contents) topic.Contents {
	if len(p.stream.Changes) > 0 {
		contents.Streams = []*topic.Stream{p.stream}
	}
	if p.cutsLists {
		contents.Warnings = append(contents.Warnings, "ros2 topic echo has cut some messages short. Give it --full-length.")
	}
	return contents
}

// whyEmpty is for a text that has ended with no transitions.
func (p *parser) whyEmpty() error {
	if len(p.stream.Gaps) > 0 && p.stream.Gaps[0].Err != nil {
		return p.stream.Gaps[0].Err
	}
	return errors.New("it has no messages of `ros2 topic echo " + topic.UsualName + "`")
}

var errListCut = errors.New("the list is cut short")

// entry is an item of a message's list.
type entry struct {
	Timestamp struct {
		Sec     int32
		Nanosec uint32
	}
	Name     string `yaml:"node_name"`
	UID      uint16
	Previous string `yaml:"previous_status"`
	Current  string `yaml:"current_status"`
}

// parseMessage returns the events before the first fault.
func parseMessage(document []byte) (events []topic.Event, err error) {
	var message struct {
		Entries []yaml.Node `yaml:"event_log"`
	}
	if err := yaml.Unmarshal(document, &message); err != nil {
		return nil, err
	}
	if message.Entries == nil {
		return nil, errors.New("it has no event_log")
	}
	for _, node := range message.Entries {
		if node.Value == "..." {
			return events, errListCut
		}
		var e entry
		if err := node.Decode(&e); err != nil {
			return events, err
		}
		from, fromErr := topic.ParseStatus(e.Previous)
		to, toErr := topic.ParseStatus(e.Current)
		if err := cmp.Or(fromErr, toErr); err != nil {
			return events, err
		}
		label := topic.Label{Name: e.Name, UID: e.UID}
		events = append(events, topic.Event{Label: label, Seconds: e.Timestamp.Sec, Nanoseconds: e.Timestamp.Nanosec, From: from, To: to})
	}
	return events, nil
}
