package mcap

import (
	"errors"
	"fmt"
	"io"
)

// scan goes through the records from the reader's position.
func (r *Reader) scan(file io.ReaderAt, size int64) error {
	for {
		r.listener.Progress(r.position)
		in := &fileInput{file: file, at: r.position, end: size}
		opcode, length, err := readHead(in)
		if opcode == opDataEnd || opcode == opFooter {
			r.complete = true
			return nil
		}
		next := in.at + min(length, size)
		switch {
		case err != nil:
		case opcode == opChunk:
			err = r.scanChunk(in, next)
		default:
			err = r.scanRecord(in, opcode, length, r.give)
		}
		switch {
		case errors.As(err, &listenerError{}):
			return err
		case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
			return &CutError{Position: size}
		case err != nil:
			return &CutError{Position: r.position, Cause: err}
		}
		r.position = next
		r.given = 0
	}
}

func (r *Reader) give(message Message) error { return fromListener(r.listener.Message(message)) }

// scanChunk reads a chunk, or as much of it as the file has. body runs to the end of the file.
func (r *Reader) scanChunk(body *fileInput, end int64) error {
	size := body.end
	// Until a wanted channel is known, any chunk may declare it, even one that has none of its messages.
	if end < size && r.wantsAny && r.isIndexedAsUnwanted(&fileInput{file: body.file, at: end, end: size}) {
		return nil
	}
	met := 0
	giveIfNew := func(message Message) error {
		met++
		if met <= r.given {
			return nil
		}
		r.given = met
		return r.give(message)
	}
	body.end = min(end, size)
	err := withChunk(body, func(records input) error { return r.scanRecords(records, giveIfNew) })
	switch {
	case errors.As(err, &listenerError{}):
		return err
	case end > size:
		return io.ErrUnexpectedEOF
	case err != nil:
		return fromListener(r.listener.Damage(chunkError(r.position, err)))
	}
	return nil
}

func chunkError(position int64, err error) error {
	return fmt.Errorf("the chunk at byte %d cannot be read: %w", position, err)
}

// isIndexedAsUnwanted reports whether the indexes after a chunk are whole, and are all of channels that are known and
// not wanted.
func (r *Reader) isIndexedAsUnwanted(after *fileInput) bool {
	for indexes := 0; ; indexes++ {
		opcode, length, err := readHead(after)
		if err != nil || opcode != opMessageIndex {
			return err == nil && indexes > 0
		}
		var id [2]byte
		if _, err := after.file.ReadAt(id[:], after.at); err != nil || after.skip(length) != nil {
			return false
		}
		f := fields{rest: id[:]}
		if wanted, known := r.channels[f.uint16()]; !known || wanted != nil {
			return false
		}
	}
}

// scanRecords goes through those of a chunk.
func (r *Reader) scanRecords(in input, give func(Message) error) error {
	for {
		opcode, length, err := readHead(in)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = r.scanRecord(in, opcode, length, give)
		}
		if err != nil {
			return err
		}
	}
}

func (r *Reader) scanRecord(in input, opcode byte, length int64, give func(Message) error) error {
	switch {
	case opcode == opMessage:
		message, err := r.readMessage(in, length)
		if err != nil || message.Channel == nil {
			return err
		}
		return give(message)
	case opcode == opSchema || opcode == opChannel || opcode == opMetadata && length <= maxKept:
		body, err := readBytes(in, length)
		if err != nil {
			return err
		}
		return r.declare(opcode, body)
	}
	return in.skip(length)
}
