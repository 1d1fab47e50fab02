// Package fbl reads the files of BehaviorTree.CPP 3's FileLogger.
//
// A file is the length of a FlatBuffer, that buffer with the tree in it, and then a record for each transition: seconds,
// microseconds, a uid, the old status and the new one. All numbers are little-endian.
package fbl

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"bttui/engine"
	"bttui/engine/robot"
	"bttui/engine/robot/internal/recordfile"
	"bttui/engine/source"
)

const (
	lengthSize = 4
	recordSize = 12
)

var format = &recordfile.Format{Name: "an .fbl", RecordSize: recordSize, ReadHeader: readHeader, ParseHeader: parseHeader, AddRecords: addRecords}

// New returns a source that has read nothing yet.
func New(path string) robot.Source { return recordfile.New(path, format) }

// Recognises reports whether a file that begins so may be one. The format has no mark, so this goes by the length and by
// the offset of the buffer's root, which a builder puts near the start.
func Recognises(opening string) bool {
	const furthestRoot = 64
	if len(opening) < 2*lengthSize {
		return false
	}
	length := binary.LittleEndian.Uint32([]byte(opening))
	root := binary.LittleEndian.Uint32([]byte(opening[lengthSize:]))
	return length <= source.MaxFileSize && root >= lengthSize && root%lengthSize == 0 && root < min(length, furthestRoot)
}

var errHeaderCut = errors.New("it ends before its tree does; the logger may have been stopped as it began")

func readHeader(file io.ReaderAt, fileSize int64) ([]byte, error) {
	var length [lengthSize]byte
	if _, err := file.ReadAt(length[:], 0); err != nil {
		return nil, errHeaderCut
	}
	size := lengthSize + int64(binary.LittleEndian.Uint32(length[:]))
	if size > min(fileSize, lengthSize+source.MaxFileSize) {
		return nil, errHeaderCut
	}
	return io.ReadAll(io.NewSectionReader(file, 0, size))
}

func parseHeader(header []byte) (*robot.Recording, error) {
	tree, err := parseTree(header[lengthSize:])
	if err != nil {
		return nil, err
	}
	return robot.NewRecording(tree, 0), nil
}

// addRecords takes the first record's time for the start, since the header has none.
func addRecords(r *robot.Recording, records []byte) error {
	for ; len(records) >= recordSize; records = records[recordSize:] {
		seconds, microseconds := binary.LittleEndian.Uint32(records), binary.LittleEndian.Uint32(records[4:])
		uid := binary.LittleEndian.Uint16(records[8:])
		t := robot.Transition{Node: r.Tree.Node(uid), From: engine.Status(records[10]), To: engine.Status(records[11])}
		if t.Node == 0 {
			return fmt.Errorf("transition %d is about uid %d, which the tree does not have", r.Len()+1, uid)
		}
		if next := records[recordSize:]; len(next) >= recordSize && binary.LittleEndian.Uint16(next[8:]) == uid {
			t.Reading = r.Tree.ReadingBefore(t, engine.Status(next[11]))
		}
		stamp := int64(seconds)*1e6 + int64(microseconds)
		if r.Len() == 0 {
			r.Start = stamp
		}
		if err := r.Append(stamp-r.Start, t); err != nil {
			return err
		}
	}
	return nil
}
