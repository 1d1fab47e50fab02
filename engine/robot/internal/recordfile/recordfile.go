// Package recordfile follows a log that is a header and then records of one size, as a .btlog and an .fbl are.
package recordfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"

	"bttui/engine/robot"
)

// Format is what differs between such logs.
type Format struct {
	// Name is what a sentence calls a file, as in "a .btlog".
	Name       string
	RecordSize int64
	// ReadHeader returns all that comes before the records.
	ReadHeader func(file io.ReaderAt, size int64) ([]byte, error)
	// ParseHeader returns a recording with no transitions yet.
	ParseHeader func(header []byte) (*robot.Recording, error)
	// AddRecords adds a transition for each record, up to the first faulty one.
	AddRecords func(to *robot.Recording, records []byte) error
}

// Source reads a file that may still grow, or be begun again. It keeps the file open only while it reads.
type Source struct {
	path   string
	format *Format
	// header is that of the file which recording came from. Both are nil until a file has been read.
	header    []byte
	recording *robot.Recording
	// position is the end of the last record that was read, and unread counts the bytes after it.
	position int64
	unread   int64
	// givenUp is why the rest of the file is not read, or nil.
	givenUp error
}

// New returns a source that has read nothing yet.
func New(path string, format *Format) *Source { return &Source{path: path, format: format} }

// Refresh reads the new records. If the file has been begun again, it starts a new recording.
func (s *Source) Refresh() (robot.Contents, error) {
	err := s.read()
	contents := robot.Contents{Recording: s.recording}
	if s.givenUp == nil {
		contents.CutBytes = s.unread
	} else {
		contents.Warnings = []string{fmt.Sprintf("The file is read only up to byte %d: %v.", s.position, s.givenUp)}
	}
	return contents, err
}

// Choose always fails, since there is nothing to choose.
func (s *Source) Choose(number int) (*robot.Recording, error) {
	return nil, fmt.Errorf("it has no run %d; %s holds only one", number, s.format.Name)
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
	if !s.isContinuedBy(file, info.Size()) {
		if err := s.begin(file, info.Size()); err != nil {
			return err
		}
	}
	err = s.readRecords(file, info.Size())
	s.unread = info.Size() - s.position
	return err
}

// isContinuedBy reports whether a file is still the one that was read, perhaps with more at its end.
func (s *Source) isContinuedBy(file io.ReaderAt, size int64) bool {
	if s.recording == nil || size < s.position {
		return false
	}
	header := make([]byte, len(s.header))
	_, err := file.ReadAt(header, 0)
	return err == nil && bytes.Equal(header, s.header)
}

// begin keeps the old recording unless the new file's header is good.
func (s *Source) begin(file io.ReaderAt, size int64) error {
	header, err := s.format.ReadHeader(file, size)
	if err != nil {
		return err
	}
	count := (size - int64(len(header))) / s.format.RecordSize
	if count > robot.MaxTransitions {
		return errors.New("it has more transitions than the limit of 200,000,000")
	}
	recording, err := s.format.ParseHeader(header)
	if err != nil {
		// The error is not wrapped, because any position that it has is in the tree and not in the file.
		return errors.New("it is corrupt: " + err.Error())
	}
	recording.Reserve(int(count))
	*s = Source{path: s.path, format: s.format, header: header, recording: recording, position: int64(len(header))}
	return nil
}

func (s *Source) readRecords(file io.ReaderAt, size int64) error {
	const mostAtOnce = 1 << 16
	recordSize := s.format.RecordSize
	buffer := make([]byte, min((size-s.position)/recordSize, mostAtOnce)*recordSize)
	for s.givenUp == nil {
		records := buffer[:min((size-s.position)/recordSize, mostAtOnce)*recordSize]
		if len(records) == 0 {
			return nil
		}
		if _, err := file.ReadAt(records, s.position); err != nil {
			return err
		}
		if !s.addAll(records, io.NewSectionReader(file, 0, size)) {
			return nil
		}
	}
	return nil
}

// addAll passes over the faulty among some records. It reports false if it has come to where the writing stopped.
func (s *Source) addAll(records []byte, file *io.SectionReader) bool {
	recordSize := s.format.RecordSize
	for len(records) > 0 && s.givenUp == nil {
		before := s.recording.Len()
		fault := s.format.AddRecords(s.recording, records)
		taken := int64(s.recording.Len()-before) * recordSize
		s.position += taken
		if fault == nil {
			break
		}
		// Within a row of faulty records, only the first can be where the zeros begin.
		gaps := s.recording.Gaps
		followsFault := len(gaps) > 0 && gaps[len(gaps)-1].Before == s.recording.Len()
		if !followsFault && isUnwritten(file, s.position+recordSize) && records[taken+recordSize-1] == 0 {
			return false
		}
		s.givenUp = s.recording.PassOver(fmt.Errorf("at byte %d, %w", s.position, fault))
		s.position += recordSize
		records = records[taken+recordSize:]
	}
	return true
}

// isUnwritten reports whether a file has only zeros from a position on. A loss of power can leave a file with its full
// length, and zeros in place of what had not reached the disk.
func isUnwritten(file *io.SectionReader, from int64) bool {
	rest := bufio.NewReader(io.NewSectionReader(file, from, file.Size()-from))
	for {
		b, err := rest.ReadByte()
		if err != nil || b != 0 {
			return errors.Is(err, io.EOF)
		}
	}
}
