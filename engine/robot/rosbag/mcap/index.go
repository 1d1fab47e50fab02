package mcap

import (
	"bufio"
	"cmp"
	"hash/crc32"
	"io"
	"slices"

	"bttui/engine/internal/parallel"
)

// chunkIndex says where a chunk is, and where the indexes of its wanted messages are.
type chunkIndex struct {
	start   int64
	indexes []int64
}

// readSummary takes in the channels and the metadata. It returns nil unless the summary is sound, and indexes every chunk.
func (r *Reader) readSummary(file io.ReaderAt, size int64) []chunkIndex {
	summary := findSummary(file, size)
	if summary == nil {
		return nil
	}
	in := streamInput{bufio.NewReader(summary)}
	// The groups of records may come in any order.
	bodies := map[byte][][]byte{}
	for {
		opcode, length, err := readHead(in)
		if err != nil {
			return nil
		}
		if opcode == opFooter {
			break
		}
		body, err := readBytes(in, length)
		if err != nil {
			return nil
		}
		bodies[opcode] = append(bodies[opcode], body)
	}
	if len(bodies[opSchema]) == 0 || len(bodies[opChannel]) == 0 {
		return nil
	}
	for _, opcode := range []byte{opSchema, opChannel} {
		for _, body := range bodies[opcode] {
			if r.declare(opcode, body) != nil {
				return nil
			}
		}
	}
	for _, body := range bodies[opMetadataIndex] {
		index := fields{rest: body}
		if metadata, err := readRecord(&fileInput{file: file, at: index.offset(), end: size}, opMetadata); err == nil {
			_ = r.declare(opMetadata, metadata.rest) // The messages do not depend on it.
		}
	}
	return r.parseChunkIndexes(bodies[opChunkIndex])
}

// findSummary returns the bytes from the start of the summary to the file's end, or nil if it has none that is sound.
func findSummary(file io.ReaderAt, size int64) io.Reader {
	const checksumSize = 4
	const footerSize = int64(headSize + 8 + 8 + checksumSize + len(Mark))
	if size < footerSize {
		return nil
	}
	end := &fileInput{file: file, at: size - footerSize, end: size}
	footer, err := readRecord(end, opFooter)
	if mark, _ := io.ReadAll(end); err != nil || string(mark) != Mark {
		return nil
	}
	start := footer.offset()
	footer.offset()
	want := footer.uint32()
	if start == 0 || start > size-footerSize {
		return nil
	}
	if want != 0 {
		checksum := crc32.NewIEEE()
		_, err := io.Copy(checksum, &fileInput{file: file, at: start, end: size - int64(checksumSize+len(Mark))})
		if err != nil || checksum.Sum32() != want {
			return nil
		}
	}
	return &fileInput{file: file, at: start, end: size}
}

func (r *Reader) parseChunkIndexes(bodies [][]byte) (chunks []chunkIndex) {
	const timesSize = 16
	for _, body := range bodies {
		f := fields{rest: body}
		f.take(timesSize)
		chunk := chunkIndex{start: f.offset()}
		f.offset()
		byChannel := fields{rest: f.sized()}
		if f.err != nil || len(byChannel.rest) == 0 {
			return nil
		}
		for len(byChannel.rest) > 0 {
			id, index := byChannel.uint16(), byChannel.offset()
			if r.channels[id] != nil {
				chunk.indexes = append(chunk.indexes, index)
			}
		}
		chunks = append(chunks, chunk)
	}
	slices.SortFunc(chunks, func(a, b chunkIndex) int { return cmp.Compare(a.start, b.start) })
	return slices.CompactFunc(chunks, func(a, b chunkIndex) bool { return a.start == b.start })
}

// chunkResult is the wanted messages of a chunk, up to any error.
type chunkResult struct {
	start    int64
	messages []Message
	err      error
}

// readIndexed reads the chunks that have wanted messages, on all cores.
func (r *Reader) readIndexed(file io.ReaderAt, size int64, chunks []chunkIndex) error {
	chunks = slices.DeleteFunc(chunks, func(chunk chunkIndex) bool { return len(chunk.indexes) == 0 })
	// A chunk that is not compressed is too little work for a goroutine.
	const chunksPerJob = 8
	read := func(some []chunkIndex) (results []chunkResult) {
		buffered := &readAhead{file: file}
		for _, chunk := range some {
			messages, err := r.readChunk(buffered, size, chunk)
			results = append(results, chunkResult{start: chunk.start, messages: messages, err: err})
		}
		return results
	}
	for results := range parallel.Map(slices.Collect(slices.Chunk(chunks, chunksPerJob)), read) {
		for _, result := range results {
			if err := r.giveAll(result); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *Reader) giveAll(result chunkResult) error {
	r.listener.Progress(result.start)
	for _, message := range result.messages {
		if err := r.listener.Message(message); err != nil {
			return err
		}
	}
	if result.err != nil {
		return r.listener.Damage(chunkError(result.start, result.err))
	}
	return nil
}

// maxKeptOfChunk bounds the wanted bytes of one chunk.
const maxKeptOfChunk = maxKept

// readChunk goes from one wanted message to the next, and stops after the last.
func (r *Reader) readChunk(file io.ReaderAt, size int64, chunk chunkIndex) (messages []Message, err error) {
	offsets, err := readOffsets(file, size, chunk.indexes)
	if err != nil {
		return nil, err
	}
	body := &fileInput{file: file, at: chunk.start, end: size}
	if opcode, _, err := readHead(body); err != nil || opcode != opChunk {
		return nil, errMalformed
	}
	err = withChunk(body, func(records input) error {
		var position, kept int64
		for _, offset := range offsets {
			if offset < position {
				return errMalformed
			}
			if err := records.skip(offset - position); err != nil {
				return err
			}
			opcode, length, err := readHead(records)
			if err != nil || opcode != opMessage {
				return cmp.Or(noEOF(err), errMalformed)
			}
			message, err := r.readMessage(records, length)
			if err != nil || message.Channel == nil {
				return cmp.Or(err, errMalformed)
			}
			kept += length
			if kept > maxKeptOfChunk {
				return errTooLarge
			}
			messages = append(messages, message)
			position = offset + headSize + length
		}
		return nil
	})
	return messages, err
}

// readOffsets returns where in a chunk the messages of some indexes are, in order.
func readOffsets(file io.ReaderAt, size int64, indexes []int64) (offsets []int64, err error) {
	const timeSize, mostOffsets = 8, maxKeptOfChunk / 32
	for _, position := range indexes {
		index, err := readRecord(&fileInput{file: file, at: position, end: size}, opMessageIndex)
		if err != nil {
			return nil, err
		}
		index.uint16()
		entries := fields{rest: index.sized()}
		for len(entries.rest) > 0 {
			entries.take(timeSize)
			offsets = append(offsets, entries.offset())
		}
		if index.err != nil || entries.err != nil || len(offsets) > mostOffsets {
			return nil, errMalformed
		}
	}
	slices.Sort(offsets)
	return offsets, nil
}
