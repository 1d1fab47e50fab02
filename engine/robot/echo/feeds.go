package echo

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"math"
	"os"
	"time"

	"golang.org/x/text/transform"

	"bttui/engine/robot/dbfile"
	"bttui/engine/robot/topic"
)

// decoding returns a writer that gives a parser UTF-8.
func decoding(p *parser) io.Writer { return transform.NewWriter(p, newDecoder()) }

// File reads a file that may still grow, or be begun again.
type File struct {
	path     string
	stamp    dbfile.Stamp
	position int64
	parser   *parser
	text     io.Writer
}

// NewFile returns a feed that has read nothing.
func NewFile(path string) *File { return &File{path: path} }

// Refresh implements topic.Feed.
func (f *File) Refresh() (topic.Contents, error) {
	stamp := dbfile.StampOf(f.path)
	if !f.stamp.IsContinuedBy(stamp) {
		f.position = 0
		f.parser = newParser()
		f.text = decoding(f.parser)
	}
	f.stamp = stamp
	if err := f.readOn(); err != nil {
		return f.parser.describe(topic.Contents{}), err
	}
	contents, err := f.parser.pause()
	if err == nil && len(contents.Streams) == 0 {
		err = f.parser.whyEmpty()
	}
	return contents, err
}

func (f *File) readOn() error {
	file, err := os.Open(f.path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	count, err := io.Copy(f.text, io.NewSectionReader(file, f.position, math.MaxInt64-f.position))
	f.position += count
	return err
}

// Pipe reads a text that can be read only once, and that may pause for any time.
type Pipe struct {
	pieces <-chan piece
	parser *parser
	text   io.Writer
	// ended is set once the pipe is closed or has failed with err.
	ended bool
	err   error
}

// piece is the result of one read.
type piece struct {
	text []byte
	err  error
}

// NewPipe returns a feed, and begins to read. The reading goes on until the pipe is closed.
func NewPipe(pipe io.Reader) *Pipe {
	const pieceSize, mostAhead = 64 << 10, 256
	pieces := make(chan piece, mostAhead)
	go func() {
		buffer := make([]byte, pieceSize)
		for {
			count, err := pipe.Read(buffer)
			pieces <- piece{text: bytes.Clone(buffer[:count]), err: err}
			if err != nil {
				return
			}
		}
	}()
	p := &Pipe{pieces: pieces, parser: newParser()}
	p.text = decoding(p.parser)
	return p
}

// Refresh implements topic.Feed. It waits a little for the pipe's end, and for as long as the text comes faster than a
// robot makes it. So a file that is piped in is judged as a whole, as it is when it is opened.
func (p *Pipe) Refresh() (topic.Contents, error) {
	const patience, muchText = 100 * time.Millisecond, 32 << 10
	for taken := muchText; taken >= muchText && !p.ended; {
		taken = p.takeUntil(time.After(patience))
	}
	if !p.ended {
		return p.parser.describe(topic.Contents{IsStream: true}), nil
	}
	contents, err := p.parser.pause()
	contents.IsStream = true
	contents.HasEnded = true
	if len(contents.Streams) == 0 {
		err = p.parser.whyEmpty()
	}
	return contents, cmp.Or(p.err, err)
}

// takeUntil returns the number of bytes that it took.
func (p *Pipe) takeUntil(deadline <-chan time.Time) (taken int) {
	for !p.ended {
		select {
		case piece := <-p.pieces:
			taken += len(piece.text)
			_, p.err = p.text.Write(piece.text)
			p.ended = p.err != nil || piece.err != nil
			if !errors.Is(piece.err, io.EOF) {
				p.err = cmp.Or(p.err, piece.err)
			}
		case <-deadline:
			return taken
		}
	}
	return taken
}
