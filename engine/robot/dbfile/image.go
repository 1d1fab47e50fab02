package dbfile

import (
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"time"
)

const imageName = "image"

// Where the fields of a database's header lie.
const (
	pageSizeAt      = 16
	journalModeAt   = 18
	changeCounterAt = 24
	pageCountAt     = 28
	// validForAt repeats the change counter if the page count can be trusted.
	validForAt = 92
	headerSize = 100
)

var errPageMissing = errors.New("the page is not in the file")

// image is a database as its last commit left it. It is a file system that holds only that.
type image struct {
	file                          io.ReaderAt
	log                           *writeAheadLog
	fileSize, pageSize, pageCount int64
	isCut                         bool
}

// newImage takes a log that may be nil.
func newImage(file io.ReaderAt, size int64, log io.ReaderAt) (*image, error) {
	var header [headerSize]byte
	if _, err := file.ReadAt(header[:], 0); err != nil {
		return nil, errors.New("it ends inside its header")
	}
	m := &image{file: file, fileSize: size, pageSize: int64(binary.BigEndian.Uint16(header[pageSizeAt:]))}
	if m.pageSize == 1 {
		m.pageSize = 1 << 16
	}
	if m.pageSize < 512 || m.pageSize&(m.pageSize-1) != 0 {
		return nil, errors.New("its header is corrupt")
	}
	declared := int64(binary.BigEndian.Uint32(header[pageCountAt:]))
	m.log = readLog(log, m.pageSize)
	// After a loss of power, the header may be older than the pages.
	m.pageCount = max(size/m.pageSize, declared, m.log.pageCount)
	m.isCut = m.log.pageCount == 0 && declared > size/m.pageSize
	return m, nil
}

// ReadAt reads from within one page, as SQLite does.
func (m *image) ReadAt(into []byte, offset int64) (int, error) {
	found, err := m.log.read(into, uint32(offset/m.pageSize+1), offset%m.pageSize)
	if !found {
		_, err = m.file.ReadAt(into, offset)
	}
	if err != nil {
		return 0, errPageMissing
	}
	if offset == 0 && len(into) >= headerSize {
		const rollbackJournal = "\x01\x01"
		copy(into[journalModeAt:], rollbackJournal)
		binary.BigEndian.PutUint32(into[pageCountAt:], uint32(m.pageCount))
		copy(into[validForAt:], into[changeCounterAt:pageCountAt])
	}
	return len(into), nil
}

// Open implements fs.FS.
func (m *image) Open(name string) (fs.File, error) {
	if name != imageName {
		return nil, fs.ErrNotExist
	}
	return openImage{io.NewSectionReader(m, 0, m.pageSize*m.pageCount)}, nil
}

// openImage is an fs.File, and its own fs.FileInfo.
type openImage struct{ *io.SectionReader }

func (o openImage) Stat() (fs.FileInfo, error) { return o, nil }
func (openImage) Close() error                 { return nil }
func (openImage) Name() string                 { return imageName }
func (openImage) Mode() fs.FileMode            { return 0o444 }
func (openImage) ModTime() time.Time           { return time.Time{} }
func (openImage) IsDir() bool                  { return false }
func (openImage) Sys() any                     { return nil }
