package rosbag

import (
	"errors"
	"strings"

	"bttui/engine"
	"bttui/engine/robot/topic"
)

// layout is a definition of nav2_msgs/msg/BehaviorTreeStatusChange.
type layout uint8

const (
	unknownLayout layout = iota
	withoutUID           // up to Iron
	withUID              // It has a uid after the name.
)

var errNotALogMessage = errors.New("a message is no BehaviorTreeLog")

// cdrReader reads the Common Data Representation, in which each number lies at a multiple of its size. After a fault it
// returns zeros.
type cdrReader struct {
	data        string
	at          int
	isBigEndian bool
	faulty      bool
}

func (r *cdrReader) take(size, alignment int) string {
	from := (r.at + alignment - 1) &^ (alignment - 1)
	if size < 0 || size > len(r.data)-from {
		r.faulty = true
		return ""
	}
	r.at = from + size
	return r.data[from:r.at]
}

func (r *cdrReader) number(size int) (n uint32) {
	bytes := r.take(size, size)
	for i := range len(bytes) {
		if !r.isBigEndian {
			i = size - 1 - i
		}
		n = n<<8 | uint32(bytes[i])
	}
	return n
}

func (r *cdrReader) uint16() uint16 { return uint16(r.number(2)) }
func (r *cdrReader) uint32() uint32 { return r.number(4) }

// string reads a length, and that many bytes of which the last is a zero.
func (r *cdrReader) string() string {
	text := r.take(int(r.uint32()), 1)
	if text == "" || text[len(text)-1] != 0 {
		r.faulty = true
		return ""
	}
	return text[:len(text)-1]
}

func (r *cdrReader) status() engine.Status {
	status, err := topic.ParseStatus(r.string())
	r.faulty = r.faulty || err != nil
	return status
}

// decodeMessage appends the events of a serialised nav2_msgs/msg/BehaviorTreeLog to a list.
func decodeMessage(events []topic.Event, message string, layout layout) ([]topic.Event, error) {
	const (
		headerSize              = 4
		bigEndian, littleEndian = "\x00\x00", "\x00\x01"
	)
	isBigEndian := strings.HasPrefix(message, bigEndian)
	if len(message) < headerSize || !isBigEndian && !strings.HasPrefix(message, littleEndian) {
		return nil, errNotALogMessage
	}
	r := cdrReader{data: message[headerSize:], isBigEndian: isBigEndian}
	// The message's own time is by the ROS clock, which may be a simulation's. Each event has the wall clock's.
	r.uint32()
	r.uint32()
	for left := r.uint32(); left > 0 && !r.faulty; left-- {
		var event topic.Event
		event.Seconds = int32(r.uint32())
		event.Nanoseconds = r.uint32()
		event.Name = r.string()
		if layout == withUID {
			event.UID = r.uint16()
		}
		event.From = r.status()
		event.To = r.status()
		events = append(events, event)
	}
	if r.faulty {
		return nil, errNotALogMessage
	}
	return events, nil
}
