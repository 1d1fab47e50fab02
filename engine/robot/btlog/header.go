package btlog

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"bttui/engine/robot"
	"bttui/engine/source"
)

// Mark is what every file in the format begins with.
const Mark = "BTCPP4-FileLogger2"

const version = 1

// Where the parts of a header begin, and the size of the start time that ends it.
const (
	versionAt = len(Mark)
	lengthAt  = versionAt + 1
	treeAt    = lengthAt + 4
	startSize = 8
)

var errHeaderCut = errors.New("it ends before its tree and start time do; the logger may have been stopped as it began")

// readHeader returns all that comes before the records.
func readHeader(file io.ReaderAt, fileSize int64) ([]byte, error) {
	opening := make([]byte, treeAt)
	if _, err := file.ReadAt(opening, 0); err != nil {
		return nil, errHeaderCut
	}
	treeSize := int64(int32(binary.LittleEndian.Uint32(opening[lengthAt:])))
	size := int64(treeAt) + treeSize + startSize
	switch {
	case opening[versionAt] != version:
		return nil, fmt.Errorf("it is in version %d of the format, and bttui knows only 1", opening[versionAt])
	case treeSize < 0 || treeSize > source.MaxFileSize:
		return nil, fmt.Errorf("it is corrupt: byte %d gives its tree a length of %d, and the limit is 64 MiB", lengthAt, treeSize)
	case size > fileSize:
		return nil, errHeaderCut
	}
	header := make([]byte, size)
	_, err := file.ReadAt(header, 0)
	return header, err
}

// parseHeader returns a recording with no transitions yet.
func parseHeader(header []byte) (*robot.Recording, error) {
	startAt := len(header) - startSize
	tree, err := robot.ParseTree(string(header[treeAt:startAt]))
	if err != nil {
		return nil, err
	}
	return robot.NewRecording(tree, int64(binary.LittleEndian.Uint64(header[startAt:]))), nil
}

func headerOf(r *robot.Recording) []byte {
	header := append([]byte(Mark), version)
	header = binary.LittleEndian.AppendUint32(header, uint32(len(r.Tree.Description)))
	header = append(header, r.Tree.Description...)
	return binary.LittleEndian.AppendUint64(header, uint64(r.Start))
}
