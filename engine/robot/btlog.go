package robot

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"

	"bttui/engine/source"
)

// A .btlog is this mark, a version, the length of the tree's XML, that XML, the start time, and records.
const (
	btlogMark    = "BTCPP4-FileLogger2"
	btlogVersion = 1
	btlogHead    = len(btlogMark) + 1 + 4
)

// btlog reads a file that may still grow.
type btlog struct {
	*Recording
	head []byte // all that comes before the records
	read int64  // the end of the last whole record
	rest int64  // how many bytes came after it
}

var errHeadCut = errors.New("it ends before its tree and start time do; the logger may have been stopped as it began")

func readBtlog(file io.ReaderAt, size int64) (*btlog, error) {
	head := make([]byte, btlogHead)
	if _, err := file.ReadAt(head, 0); err != nil {
		return nil, errHeadCut
	}
	length := int64(int32(binary.LittleEndian.Uint32(head[btlogHead-4:])))
	switch version := head[len(btlogMark)]; {
	case version != btlogVersion:
		return nil, fmt.Errorf("it is in version %d of the format, and bttui knows only 1", version)
	case length < 0 || length > source.MaxFileSize:
		return nil, fmt.Errorf("it is corrupt: byte %d gives its tree a length of %d, and the limit is 64 MiB", btlogHead-4, length)
	case int64(btlogHead)+length+8 > size:
		return nil, errHeadCut
	case (size-length)/RecordSize > MaxTransitions+int64(btlogHead):
		return nil, errors.New("it has more transitions than the limit of 200,000,000")
	}
	head = make([]byte, int64(btlogHead)+length+8)
	if _, err := file.ReadAt(head, 0); err != nil {
		return nil, err
	}
	tree, err := ParseTree(string(head[btlogHead : len(head)-8]))
	if err != nil {
		return nil, fmt.Errorf("it is corrupt: %s", err) //nolint:errorlint // the position is in the XML, not in the file
	}
	b := &btlog{Recording: NewRecording(tree, int64(binary.LittleEndian.Uint64(head[len(head)-8:]))), head: head, read: int64(len(head))}
	b.records = slices.Grow(b.records, int(size-b.read))
	return b, b.readMore(file, size)
}

// continues reports whether a file is still the one that was read, perhaps with more at its end.
func (b *btlog) continues(file io.ReaderAt, size int64) bool {
	head := make([]byte, len(b.head))
	_, err := file.ReadAt(head, 0)
	return err == nil && size >= b.read && bytes.Equal(head, b.head)
}

func (b *btlog) readMore(file io.ReaderAt, size int64) error {
	chunk := make([]byte, min(size-b.read, RecordSize<<16))
	for b.rest = size - b.read; b.rest >= RecordSize; b.rest = size - b.read {
		records := chunk[:min(int64(len(chunk)), b.rest)/RecordSize*RecordSize]
		if _, err := file.ReadAt(records, b.read); err != nil {
			return err
		}
		err := b.AddRecords(records, 0)
		if b.read = int64(len(b.head) + len(b.records)); err != nil {
			if b.rest = size - b.read; isZeros(io.NewSectionReader(file, b.read+RecordSize, b.rest-RecordSize)) && endsInZeros(file, b.read) {
				return nil
			}
			return fmt.Errorf("it is corrupt at byte %d: %w", b.read, err)
		}
	}
	return nil
}

// endsInZeros reports whether a record lacks its uid and status. A loss of power can leave a file with its
// full length, and zeros in place of what had not reached the disk.
func endsInZeros(file io.ReaderAt, record int64) bool {
	return isZeros(io.NewSectionReader(file, record+6, 3))
}

func isZeros(section io.Reader) bool {
	for bytes := bufio.NewReader(section); ; {
		if b, err := bytes.ReadByte(); err != nil || b != 0 {
			return errors.Is(err, io.EOF)
		}
	}
}

// WriteBtlog writes a recording as the library's FileLogger2 would have.
func (r *Recording) WriteBtlog(out io.Writer) error {
	w := bufio.NewWriter(out)
	head := binary.LittleEndian.AppendUint32(append([]byte(btlogMark), btlogVersion), uint32(len(r.Description)))
	_, _ = w.Write(binary.LittleEndian.AppendUint64(append(head, r.Description...), uint64(r.Start))) // Flush reports it
	for i := range r.Len() {
		t := r.At(i)
		record := binary.LittleEndian.AppendUint64(w.AvailableBuffer(), uint64(r.Stamp(i)-r.Start)&(1<<48-1)|uint64(r.UID(t.Node))<<48)
		_, _ = w.Write(append(record, byte(t.To)))
	}
	return w.Flush()
}
