// Package btlog reads and writes the files of BehaviorTree.CPP's FileLogger2.
//
// A file is a header and then records of [robot.RecordSize] bytes. The header is a mark, a version, the length
// of the tree's XML, that XML, and the start time. All numbers are little-endian.
package btlog

import (
	"bufio"
	"io"

	"bttui/engine/robot"
	"bttui/engine/robot/internal/recordfile"
)

var format = &recordfile.Format{
	Name:        "a .btlog",
	RecordSize:  robot.RecordSize,
	ReadHeader:  readHeader,
	ParseHeader: parseHeader,
	AddRecords:  func(to *robot.Recording, records []byte) error { return to.AddRecords(records, 0) },
}

// New returns a source that has read nothing yet.
func New(path string) robot.Source { return recordfile.New(path, format) }

// Write writes a recording as FileLogger2 would have. The format has no room for gaps, doubts or extra texts,
// and could not mark what is only presumed.
func Write(out io.Writer, r *robot.Recording) error {
	w := bufio.NewWriter(out)
	_, _ = w.Write(headerOf(r)) // Flush reports the error of any write.
	for i := range r.Len() {
		if r.At(i).IsLogged() {
			_, _ = w.Write(r.AppendRecord(w.AvailableBuffer(), i))
		}
	}
	return w.Flush()
}
