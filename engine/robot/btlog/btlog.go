// Package btlog reads and writes the files of BehaviorTree.CPP's FileLogger2.
//
// A file is a header and then records of [robot.RecordSize] bytes. The header is a mark, a version, the length
// of the tree's XML, that XML, and the start time. All numbers are little-endian.
package btlog

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"

	"bttui/engine/robot"
)

// Source reads a file that may still grow, or be begun again. It keeps the file open only while it reads.
type Source struct {
	path string
	// header is that of the file which recording came from. Both are nil until a file has been read.
	header    []byte
	recording *robot.Recording
	cutBytes  int64
}

// New returns a source that has read nothing yet.
func New(path string) *Source { return &Source{path: path} }

// Refresh reads the new records. If the file has been begun again, it starts a new recording.
func (s *Source) Refresh() (robot.Contents, error) {
	err := s.read()
	return robot.Contents{Recording: s.recording, CutBytes: s.cutBytes}, err
}

// Choose always fails, since there is nothing to choose.
func (s *Source) Choose(number int) (*robot.Recording, error) {
	return nil, fmt.Errorf("it has no run %d; a .btlog holds only one", number)
}

func (s *Source) read() error {
	file, err := os.Open(s.path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if s.isContinuedBy(file, info.Size()) {
		return s.readRecords(file, info.Size())
	}
	return s.readAfresh(file, info.Size())
}

// isContinuedBy reports whether a file is still the one that was read, perhaps with more at its end.
func (s *Source) isContinuedBy(file io.ReaderAt, size int64) bool {
	if s.recording == nil || size < s.position() {
		return false
	}
	header := make([]byte, len(s.header))
	_, err := file.ReadAt(header, 0)
	return err == nil && bytes.Equal(header, s.header)
}

// position returns the end of the last record that was read.
func (s *Source) position() int64 {
	return int64(len(s.header)) + int64(s.recording.Len())*robot.RecordSize
}

// readAfresh keeps the old recording unless all of the new file is good.
func (s *Source) readAfresh(file io.ReaderAt, size int64) error {
	header, err := readHeader(file, size)
	if err != nil {
		return err
	}
	recording, err := parseHeader(header)
	if err != nil {
		return err
	}
	recording.Reserve(int((size - int64(len(header))) / robot.RecordSize))
	fresh := Source{path: s.path, header: header, recording: recording}
	if err := fresh.readRecords(file, size); err != nil {
		return err
	}
	*s = fresh
	return nil
}

func (s *Source) readRecords(file io.ReaderAt, size int64) error {
	const mostAtOnce = 1 << 16
	defer func() { s.cutBytes = size - s.position() }()
	left := (size - s.position()) / robot.RecordSize
	buffer := make([]byte, min(left, mostAtOnce)*robot.RecordSize)
	for ; left > 0; left -= mostAtOnce {
		records := buffer[:min(left, mostAtOnce)*robot.RecordSize]
		if _, err := file.ReadAt(records, s.position()); err != nil {
			return err
		}
		err := s.recording.AddRecords(records, 0)
		if err != nil && isUnwritten(file, s.position(), size) {
			break
		}
		if err != nil {
			return fmt.Errorf("it is corrupt at byte %d: %w", s.position(), err)
		}
	}
	return nil
}

// isUnwritten reports whether a file has only zeros from a record's uid on. A loss of power can leave a file
// with its full length, and zeros in place of what had not reached the disk.
func isUnwritten(file io.ReaderAt, record, size int64) bool {
	const timeSize = 6
	from := record + timeSize
	rest := bufio.NewReader(io.NewSectionReader(file, from, size-from))
	for {
		b, err := rest.ReadByte()
		if err != nil || b != 0 {
			return errors.Is(err, io.EOF)
		}
	}
}

// Write writes a recording as FileLogger2 would have. The format has no room for gaps or extra texts.
func Write(out io.Writer, r *robot.Recording) error {
	w := bufio.NewWriter(out)
	_, _ = w.Write(headerOf(r)) // Flush reports the error of any write.
	for i := range r.Len() {
		_, _ = w.Write(r.AppendRecord(w.AvailableBuffer(), i))
	}
	return w.Flush()
}
