package rosbag

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/zstd"
	"go.yaml.in/yaml/v3"

	"bttui/engine/robot/dbfile"
	"bttui/engine/robot/rosbag/mcap"
	"bttui/engine/robot/topic"
)

// file is one file of a bag, and how far it has been read.
type file struct {
	bag  *bag
	path string
	// stamp is from before the last read, if isRead is set.
	stamp  dbfile.Stamp
	isRead bool
	// trouble says how the file is cut off or damaged, or is nil.
	trouble error
	// progress is that of the read under way.
	progress func(position int64)

	// Each storage format uses one of these.
	mcap    *mcap.Reader
	lastRow int64
}

// IsStorage reports whether a file that begins so is an MCAP or is compressed, as a bag's may be.
func IsStorage(opening string) bool {
	return strings.HasPrefix(opening, mcap.Mark) || strings.HasPrefix(opening, zstdMark)
}

// readOn reads what is new. What is wrong with the file goes into trouble, so that the other files are still read.
func (f *file) readOn(progress func(position int64)) error {
	stamp := dbfile.StampOf(f.path)
	if f.isRead && f.stamp.Equal(stamp) {
		return nil
	}
	opened, err := os.Open(f.path)
	if err != nil {
		return err
	}
	defer func() { _ = opened.Close() }()
	f.stamp = stamp
	f.isRead = true
	f.trouble = nil
	f.progress = progress
	if strings.HasPrefix(openingOf(opened), zstdMark) {
		return f.readCompressed(opened)
	}
	return f.readStorage(opened, sizeOf(f.path))
}

func openingOf(storage io.ReaderAt) string {
	opening := make([]byte, len(dbfile.Mark))
	count, _ := storage.ReadAt(opening, 0) // A file that cannot be read is in no format.
	return string(opening[:count])
}

// complain keeps the first trouble of a read. Its words follow the file's name.
func (f *file) complain(format string, args ...any) {
	if f.trouble == nil {
		f.trouble = fmt.Errorf("%s %w", filepath.Base(f.path), fmt.Errorf(format, args...))
	}
}

func (f *file) readStorage(storage io.ReaderAt, size int64) error {
	var err error
	switch opening := openingOf(storage); {
	case strings.HasPrefix(opening, mcap.Mark):
		err = f.readMCAP(storage, size)
	case opening == dbfile.Mark:
		err = dbfile.With(storage, size, f.path+dbfile.LogSuffix, f.readDatabase)
	case size == 0:
		f.complain("is empty")
	default:
		f.complain("is neither MCAP nor SQLite")
	}
	if cut, isCut := errors.AsType[*mcap.CutError](err); isCut {
		f.complain("%w", cut)
		return nil
	}
	if err != nil && !errors.Is(err, topic.ErrTooLong) {
		f.complain("cannot be read (%w)", err)
		return nil
	}
	return err
}

// A compressed file may take this much room in the temporary folder, and so many times its own size besides.
const expansionAllowance, mostExpansion = 4 << 30, 200

// readCompressed expands the file into a temporary one, since neither format can be read in one pass.
func (f *file) readCompressed(compressed io.Reader) error {
	counted := &countingReader{Reader: compressed, report: f.progress}
	decoder, err := zstd.NewReader(counted, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(mcap.MaxWindow))
	if err != nil {
		return err
	}
	defer decoder.Close()
	expanded := bufio.NewReader(decoder)
	opening, _ := expanded.Peek(len(dbfile.Mark)) // A file that cannot be read is in no format.
	if string(opening) != dbfile.Mark && !strings.HasPrefix(string(opening), mcap.Mark) {
		f.complain("does not expand to MCAP or SQLite")
		return nil
	}
	temporary, err := os.CreateTemp("", "bttui-bag-")
	if err != nil {
		return fmt.Errorf("there is nowhere to expand it: %w", err)
	}
	// Removed at once, it is not left behind by an interrupt. Windows allows that only once it is closed.
	_ = os.Remove(temporary.Name())
	defer func() { _, _ = temporary.Close(), os.Remove(temporary.Name()) }()
	limit := expansionAllowance + mostExpansion*sizeOf(f.path)
	size, err := io.Copy(temporary, io.LimitReader(expanded, limit))
	if write, isWrite := errors.AsType[*os.PathError](err); isWrite && write.Path == temporary.Name() {
		return fmt.Errorf("it cannot be expanded in %s (%w); set TMPDIR to a folder with more room", os.TempDir(), write.Err)
	}
	if err != nil || size == limit {
		f.complain("can be expanded only up to byte %d", size)
	}
	f.progress = func(int64) {}
	return f.readStorage(temporary, size)
}

// countingReader reports how much has been read.
type countingReader struct {
	io.Reader
	count  int64
	report func(count int64)
}

func (r *countingReader) Read(into []byte) (int, error) {
	count, err := r.Reader.Read(into)
	r.count += int64(count)
	r.report(r.count)
	return count, err
}

func (f *file) readMCAP(storage io.ReaderAt, size int64) error {
	if f.mcap == nil {
		f.mcap = mcap.NewReader(mcapListener{f})
	}
	return f.mcap.ReadOn(storage, size)
}

// mcapListener passes a file's messages on to its bag.
type mcapListener struct{ *file }

func (l mcapListener) Wants(c *mcap.Channel) bool { return l.bag.channelFor(c.Topic, c.Type) != nil }

func (l mcapListener) Message(message mcap.Message) error {
	channel := l.bag.channels[message.Channel.Topic]
	return errors.Join(channel.count(message.Sequence), channel.take(message.Data))
}

func (l mcapListener) Damage(err error) error {
	l.complain("has a part missing (%w)", err)
	return l.bag.addGap(err)
}

func (l mcapListener) Metadata(key, value string) {
	var described metadata
	switch {
	case key == "ROS_DISTRO":
		l.bag.noteRelease(value)
	case key == "serialized_metadata" && yaml.Unmarshal([]byte(value), &described) == nil:
		l.bag.noteRelease(described.Distribution)
	}
}

func (l mcapListener) Progress(position int64) { l.progress(position) }
