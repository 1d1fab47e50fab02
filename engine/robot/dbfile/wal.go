package dbfile

import (
	"bytes"
	"encoding/binary"
	"io"
	"maps"
)

// A write-ahead log is a header and then frames, each of which is a header and a page. The first header has a salt that
// each frame repeats, and which changes when the log is begun again. Each header ends in a checksum of all before it.
const (
	logHeaderSize   = 32
	logPageSizeAt   = 8
	logSaltAt       = 16
	frameHeaderSize = 24
	frameSaltAt     = 8
	saltSize        = 8
	checksumSize    = 8
)

// writeAheadLog has the pages that have been committed and may not be in the database's own file yet.
type writeAheadLog struct {
	file io.ReaderAt
	salt []byte
	// frames has the position of the latest frame of each page.
	frames map[uint32]int64
	// pageCount is the database's size at the last commit, or 0 if there is none.
	pageCount int64
}

// readLog takes in the frames up to the last commit before any that is not sound. The file may be nil.
func readLog(file io.ReaderAt, pageSize int64) *writeAheadLog {
	const littleEndianMark, bigEndianMark = 0x377f0682, 0x377f0683
	log := &writeAheadLog{file: file, frames: map[uint32]int64{}}
	if file == nil {
		return log
	}
	header := make([]byte, logHeaderSize)
	_, err := file.ReadAt(header, 0)
	mark := binary.BigEndian.Uint32(header)
	sum := checksum{order: binary.LittleEndian}
	if mark == bigEndianMark {
		sum.order = binary.BigEndian
	}
	sum.add(header[:logHeaderSize-checksumSize])
	isLog := mark == littleEndianMark || mark == bigEndianMark
	if err != nil || !isLog || !sum.ends(header) || int64(binary.BigEndian.Uint32(header[logPageSizeAt:])) != pageSize {
		return log
	}
	log.salt = header[logSaltAt:][:saltSize]

	uncommitted := map[uint32]int64{}
	frame := make([]byte, frameHeaderSize+pageSize)
	for position := int64(logHeaderSize); ; position += int64(len(frame)) {
		_, err := file.ReadAt(frame, position)
		sum.add(frame[:frameSaltAt])
		sum.add(frame[frameHeaderSize:])
		if err != nil || !bytes.HasPrefix(frame[frameSaltAt:], log.salt) || !sum.ends(frame[:frameHeaderSize]) {
			return log
		}
		uncommitted[binary.BigEndian.Uint32(frame)] = position
		if pageCount := binary.BigEndian.Uint32(frame[4:]); pageCount != 0 {
			maps.Copy(log.frames, uncommitted)
			clear(uncommitted)
			log.pageCount = int64(pageCount)
		}
	}
}

// read fills a buffer from a page, if the log has that. It fails if the writer has begun the log again since.
func (l *writeAheadLog) read(into []byte, page uint32, offset int64) (found bool, err error) {
	frame, found := l.frames[page]
	if !found {
		return false, nil
	}
	if _, err := l.file.ReadAt(into, frame+frameHeaderSize+offset); err != nil {
		return true, err
	}
	salt := make([]byte, saltSize)
	if _, err := l.file.ReadAt(salt, frame+frameSaltAt); err != nil || !bytes.Equal(salt, l.salt) {
		return true, errPageMissing
	}
	return true, nil
}

type checksum struct {
	order         binary.ByteOrder
	first, second uint32
}

func (c *checksum) add(data []byte) {
	for ; len(data) >= checksumSize; data = data[checksumSize:] {
		c.first += c.order.Uint32(data) + c.second
		c.second += c.order.Uint32(data[4:]) + c.first
	}
}

// ends reports whether a header ends in this checksum.
func (c *checksum) ends(header []byte) bool {
	return binary.BigEndian.Uint64(header[len(header)-checksumSize:]) == uint64(c.first)<<32|uint64(c.second)
}
