// Package mcap reads a few topics from an MCAP file. It is written from the format's specification, at mcap.dev/spec.
//
// A file is a row of records. Messages lie in chunks, which may be compressed. Each chunk is followed by an index of its
// messages, and a summary at the file's end lists the channels and the chunks. With those, only the wanted messages are
// read. A file that is cut off or still growing has no summary, and is gone through from its start.
package mcap

import (
	"errors"
	"fmt"
	"io"
)

// Mark is what a file begins and ends with.
const Mark = "\x89MCAP0\r\n"

// Channel is a topic, as one file has it.
type Channel struct {
	Topic, Type string
}

// Message is a message of a wanted channel.
type Message struct {
	Channel  *Channel
	Sequence uint32
	Data     []byte
}

// Listener is who a file is read for. An error from it ends the reading.
type Listener interface {
	// Wants is asked once about each channel.
	Wants(*Channel) bool
	Message(Message) error
	// Damage says that some messages are passed over here.
	Damage(error) error
	// Metadata gives a text that the recorder has attached.
	Metadata(key, value string)
	// Progress says how far into the file the reading has got.
	Progress(position int64)
}

// Reader reads one file, which may grow between calls.
type Reader struct {
	listener Listener
	types    map[uint16]string // by the ID of a schema
	// channels has nil for one that is not wanted.
	channels map[uint16]*Channel
	wantsAny bool

	// position is the start of the first record that has not been read whole, and given counts the messages in that
	// record which the listener has had.
	position int64
	given    int
	complete bool
}

// NewReader returns one that has read nothing.
func NewReader(listener Listener) *Reader {
	return &Reader{listener: listener, types: map[uint16]string{}, channels: map[uint16]*Channel{}}
}

// CutError says that a file ends, or stops making sense, before its data do. All before the position has been read.
type CutError struct {
	Position int64
	// Cause is nil if the file merely ends.
	Cause error
}

func (e *CutError) Error() string {
	if e.Cause != nil {
		return fmt.Sprintf("cannot be read from byte %d on (%v)", e.Position, e.Cause)
	}
	return fmt.Sprintf("ends at byte %d with no index", e.Position)
}

// listenerError keeps an error of the listener's from passing for damage.
type listenerError struct{ error }

func fromListener(err error) error {
	if err == nil {
		return nil
	}
	return listenerError{err}
}

// ReadOn gives the listener the messages that it has not had. Its error is a *CutError or the listener's.
func (r *Reader) ReadOn(file io.ReaderAt, size int64) error {
	if r.complete {
		return nil
	}
	if r.position == 0 {
		r.position = int64(len(Mark))
		if chunks := r.readSummary(file, size); len(chunks) > 0 {
			r.complete = true
			return r.readIndexed(file, size, chunks)
		}
	}
	err := r.scan(&readAhead{file: file}, size)
	if own, isOwn := errors.AsType[listenerError](err); isOwn {
		return own.error
	}
	return err
}

// declare takes in a schema, a channel or metadata.
func (r *Reader) declare(opcode byte, body []byte) error {
	f := fields{rest: body}
	switch opcode {
	case opSchema:
		id := f.uint16()
		r.types[id] = f.name()
	case opChannel:
		id, schema := f.uint16(), f.uint16()
		channel := &Channel{Topic: f.name(), Type: r.types[schema]}
		if _, known := r.channels[id]; known || f.err != nil {
			break
		}
		if !r.listener.Wants(channel) {
			channel = nil
		}
		r.channels[id] = channel
		r.wantsAny = r.wantsAny || channel != nil
	case opMetadata:
		f.name()
		for pairs := (fields{rest: f.sized()}); len(pairs.rest) > 0; {
			r.listener.Metadata(pairs.name(), string(pairs.sized()))
		}
	}
	return f.err
}

// readMessage reads the body of a message record. The message has no Channel if it is not wanted. It changes nothing in
// the reader.
func (r *Reader) readMessage(in input, length int64) (Message, error) {
	// The header is the channel, the sequence number and two times.
	var header [22]byte
	rest := length - int64(len(header))
	if rest < 0 {
		return Message{}, errMalformed
	}
	if _, err := io.ReadFull(in, header[:]); err != nil {
		return Message{}, noEOF(err)
	}
	f := fields{rest: header[:]}
	channel := r.channels[f.uint16()]
	if channel == nil {
		return Message{}, in.skip(rest)
	}
	data, err := readBytes(in, rest)
	return Message{Channel: channel, Sequence: f.uint32(), Data: data}, err
}
