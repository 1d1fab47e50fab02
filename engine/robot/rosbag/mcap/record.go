package mcap

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"math"
)

// The opcodes of the records that are read.
const (
	opFooter        = 0x02
	opSchema        = 0x03
	opChannel       = 0x04
	opMessage       = 0x05
	opChunk         = 0x06
	opMessageIndex  = 0x07
	opChunkIndex    = 0x08
	opMetadata      = 0x0C
	opMetadataIndex = 0x0D
	opDataEnd       = 0x0F
)

const (
	// headSize is that of the opcode and the length with which each record begins.
	headSize = 9
	// maxKept bounds the records that are held in memory. Others of any size are passed over.
	maxKept = 16 << 20
)

var (
	errMalformed = errors.New("a record is malformed")
	errTooLarge  = errors.New("a record is larger than the limit of 16 MiB")
)

// input is records in a row, in the file or in a compressed chunk.
type input interface {
	io.Reader
	skip(count int64) error
}

// readAhead serves the small reads of a record's fields from one read of the file. It belongs to one goroutine.
type readAhead struct {
	file   io.ReaderAt
	buffer [2048]byte
	// held is the part of the buffer that is filled, from a position in the file.
	held []byte
	from int64
}

func (r *readAhead) ReadAt(into []byte, position int64) (int, error) {
	if len(into) > len(r.buffer) {
		return r.file.ReadAt(into, position)
	}
	if position < r.from || position+int64(len(into)) > r.from+int64(len(r.held)) {
		count, err := r.file.ReadAt(r.buffer[:], position)
		r.held = r.buffer[:count]
		r.from = position
		if count < len(into) {
			return copy(into, r.held), err
		}
	}
	return copy(into, r.held[position-r.from:]), nil
}

// fileInput passes over bytes without reading them.
type fileInput struct {
	file    io.ReaderAt
	at, end int64
}

func (f *fileInput) Read(into []byte) (int, error) {
	if f.at >= f.end {
		return 0, io.EOF
	}
	count, err := f.file.ReadAt(into[:min(int64(len(into)), f.end-f.at)], f.at)
	f.at += int64(count)
	return count, err
}

func (f *fileInput) skip(count int64) error {
	if count > f.end-f.at {
		return io.ErrUnexpectedEOF
	}
	f.at += count
	return nil
}

// streamInput has to read what it passes over.
type streamInput struct{ *bufio.Reader }

func (s streamInput) skip(count int64) error {
	_, err := s.Discard(int(min(count, math.MaxInt)))
	return noEOF(err)
}

// noEOF is for a place where more has to follow.
func noEOF(err error) error {
	if errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	return err
}

// readHead returns io.EOF only if there is no further record at all.
func readHead(in io.Reader) (opcode byte, length int64, err error) {
	var head [headSize]byte
	if _, err := io.ReadFull(in, head[:]); err != nil {
		return 0, 0, err
	}
	length = int64(binary.LittleEndian.Uint64(head[1:]))
	if head[0] == 0 || length < 0 {
		return 0, 0, errMalformed
	}
	return head[0], length, nil
}

// readBytes takes little more memory than for the bytes that are really there.
func readBytes(in io.Reader, length int64) ([]byte, error) {
	const step = 64 << 10
	if length > maxKept {
		return nil, errTooLarge
	}
	var data []byte
	for left := int(length); left > 0; left -= step {
		data = append(data, make([]byte, min(left, step))...)
		if _, err := io.ReadFull(in, data[int(length)-left:]); err != nil {
			return nil, noEOF(err)
		}
	}
	return data, nil
}

// readRecord reads the next record, which must be of one kind.
func readRecord(in io.Reader, want byte) (*fields, error) {
	opcode, length, err := readHead(in)
	if err != nil {
		return nil, noEOF(err)
	}
	if opcode != want {
		return nil, errMalformed
	}
	body, err := readBytes(in, length)
	return &fields{rest: body}, err
}

// fields reads the body of a record. Past its end, it returns zeros and sets err.
type fields struct {
	rest []byte
	err  error
}

func (f *fields) take(size int64) []byte {
	if size > int64(len(f.rest)) {
		f.rest = nil
		f.err = errMalformed
		return nil
	}
	taken := f.rest[:size]
	f.rest = f.rest[size:]
	return taken
}

func (f *fields) number(size int64) uint64 {
	var wide [8]byte
	copy(wide[:], f.take(size))
	return binary.LittleEndian.Uint64(wide[:])
}

func (f *fields) uint16() uint16 { return uint16(f.number(2)) }
func (f *fields) uint32() uint32 { return uint32(f.number(4)) }

// offset reads a position or a size.
func (f *fields) offset() int64 { return int64(min(f.number(8), math.MaxInt64/2)) }

// sized reads a string, an array or a map, each of which begins with its size in bytes.
func (f *fields) sized() []byte { return f.take(int64(f.uint32())) }

// name reads a string, of which no more is kept than any name needs.
func (f *fields) name() string {
	const longest = 256
	text := f.sized()
	return string(text[:min(len(text), longest)])
}
