package mcap

import (
	"bufio"
	"fmt"
	"io"
	"sync"

	"github.com/klauspost/compress/zstd"
	"github.com/pierrec/lz4/v4"
)

// MaxWindow bounds the memory that a zstd frame may ask for. It is what the strongest level uses.
const MaxWindow = 128 << 20

// expander undoes a chunk's compression. Its buffers serve one chunk after another.
type expander struct {
	zstd   *zstd.Decoder
	lz4    *lz4.Reader
	buffer *bufio.Reader
}

var expanders = sync.Pool{New: func() any {
	// The options are valid, and nothing else can fail. With no concurrency, a decoder need not be closed.
	decoder, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(MaxWindow))
	return &expander{zstd: decoder, lz4: lz4.NewReader(nil), buffer: bufio.NewReaderSize(nil, 64<<10)}
}}

// withChunk gives the records of a chunk to use. body begins after the chunk's head, and may end before the chunk does.
// Only as much is expanded as use reads.
func withChunk(body *fileInput, use func(records input) error) error {
	const timesSizeAndChecksum, longestHeader = 28, 128
	header := make([]byte, longestHeader)
	count, _ := body.file.ReadAt(header, body.at) // The fields show whether that was enough.
	f := fields{rest: header[:count]}
	f.take(timesSizeAndChecksum)
	compression := f.name()
	size := f.offset()
	if f.err != nil {
		return f.err
	}
	start := body.at + int64(count-len(f.rest))
	stored := &fileInput{file: body.file, at: start, end: min(body.end, start+size)}
	if compression == "" {
		return use(stored)
	}

	e := expanders.Get().(*expander)
	defer expanders.Put(e)
	var expanded io.Reader
	switch compression {
	case "zstd":
		if err := e.zstd.Reset(stored); err != nil {
			return err
		}
		expanded = e.zstd
	case "lz4":
		e.lz4.Reset(stored)
		expanded = e.lz4
	default:
		return fmt.Errorf("its compression is %q, and bttui knows only zstd and lz4", compression)
	}
	e.buffer.Reset(expanded)
	return use(streamInput{e.buffer})
}
