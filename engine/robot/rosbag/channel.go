package rosbag

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/zstd"

	"bttui/engine/robot"
	"bttui/engine/robot/topic"
)

// channel takes the messages of one topic, from all the files of a bag.
//
// A bag need not say whether they have uids. After half of all names, a uid takes the place of padding, which holds
// anything; so a message may read well in both ways. Such messages wait for one that settles it.
type channel struct {
	stream  *topic.Stream
	layout  layout
	waiting []string
	// events is scratch.
	events []topic.Event

	// sequence is the recorder's number of the last message, and isCounted is set if that was one above the one before.
	sequence  uint32
	isCounted bool
}

const (
	zstdMark = "\x28\xb5\x2f\xfd"
	// mostWaiting is how many messages are enough to judge their uids by.
	mostWaiting = 100
)

// count notes a message's number. Many recorders give none, or share them among topics.
func (c *channel) count(sequence uint32) error {
	skips := c.isCounted && sequence > c.sequence+1
	c.isCounted = sequence == c.sequence+1 && c.sequence != 0
	c.sequence = sequence
	if skips {
		return c.addGap(robot.MessagesLost, nil)
	}
	return nil
}

// take adds a message as the bag has it. One that makes no sense leaves a gap.
func (c *channel) take(data []byte) error {
	if bytes.HasPrefix(data, []byte(zstdMark)) {
		var err error
		if data, err = expandMessage(data); err != nil {
			return c.addGap(robot.DamagedLog, fmt.Errorf("a message cannot be expanded: %w", err))
		}
	}
	message := string(data)
	if c.layout != unknownLayout {
		return c.add(message, c.layout)
	}
	_, withErr := decodeMessage(nil, message, withUID)
	_, withoutErr := decodeMessage(nil, message, withoutUID)
	c.waiting = append(c.waiting, message)
	switch {
	case withErr == nil && withoutErr != nil:
		c.layout = withUID
	case withErr != nil && withoutErr == nil:
		c.layout = withoutUID
	case len(c.waiting) < mostWaiting:
		return nil
	}
	return c.flush()
}

// expandMessage undoes rosbag2's compression of single messages.
func expandMessage(data []byte) ([]byte, error) {
	decoder, err := zstd.NewReader(bytes.NewReader(data), zstd.WithDecoderConcurrency(1), zstd.WithDecoderLowmem(true),
		zstd.WithDecoderMaxWindow(topic.MaxMessageSize))
	if err != nil {
		return nil, err
	}
	defer decoder.Close()
	return io.ReadAll(io.LimitReader(decoder, topic.MaxMessageSize))
}

func (c *channel) addGap(cause robot.GapCause, fault error) error {
	err := c.flush()
	c.stream.AddGap(cause, fault)
	return err
}

// flush adds the messages that wait, in the likelier layout if none has settled that.
func (c *channel) flush() error {
	layout := c.layout
	if layout == unknownLayout {
		layout = likelierLayout(c.waiting)
	}
	var err error
	for _, message := range c.waiting {
		err = errors.Join(err, c.add(message, layout))
	}
	c.waiting = nil
	return err
}

// likelierLayout takes the messages to have uids if those are small, and each goes with one name.
func likelierLayout(messages []string) layout {
	const largestLikelyUID = 2000
	nameOf := map[uint16]string{}
	for _, message := range messages {
		events, _ := decodeMessage(nil, message, withUID) // A faulty one is no evidence.
		for _, event := range events {
			name, seen := nameOf[event.UID]
			if event.UID == 0 || event.UID > largestLikelyUID || seen && name != event.Name {
				return withoutUID
			}
			nameOf[event.UID] = event.Name
		}
	}
	return withUID
}

func (c *channel) add(message string, layout layout) error {
	events, err := decodeMessage(c.events[:0], message, layout)
	if err != nil {
		c.stream.AddGap(robot.DamagedLog, err)
		return nil
	}
	c.events = events
	return c.stream.Add(events, true)
}
