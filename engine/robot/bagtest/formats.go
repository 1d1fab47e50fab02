package bagtest

import (
	"bufio"
	"bytes"
	"cmp"
	"database/sql"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/pierrec/lz4/v4"
	_ "modernc.org/sqlite" // This registers the driver.

	"bttui/engine/robot/rosbag/mcap"
	"bttui/engine/robot/topic"
)

// The types of the topics.
const (
	LogType   = "nav2_msgs/msg/BehaviorTreeLog"
	ImageType = "sensor_msgs/msg/CompressedImage"
)

var little = binary.LittleEndian

// Record is a message as a bag holds it.
type Record struct {
	Topic, Type string
	Sequence    uint32
	Data        []byte
}

// Serialise returns a message in CDR. Its padding is not zeros, since a real one's need not be.
func (m Message) Serialise(withUIDs bool, order binary.AppendByteOrder) []byte {
	var out []byte
	align := func(size int) {
		for len(out)%size != 0 {
			out = append(out, 0xAB)
		}
	}
	number := func(n int64) {
		align(4)
		out = order.AppendUint32(out, uint32(n))
	}
	text := func(s string) {
		number(int64(len(s) + 1))
		out = append(append(out, s...), 0)
	}
	// The message's own time is that of a simulation.
	number(7)
	number(0)
	number(int64(len(m)))
	for _, change := range m {
		number(change.Stamp / 1e6)
		number(change.Stamp % 1e6 * 1e3)
		text(change.Name)
		if withUIDs {
			align(2)
			out = order.AppendUint16(out, uint16(change.Node))
		}
		text(change.From.String())
		text(change.To.String())
	}
	return append([]byte{0, order.AppendUint16(nil, 1)[0], 0, 0}, out...)
}

// Records returns some messages on a topic, which may be empty for the usual one. A picture follows each.
func Records(messages []Message, name string, withUIDs bool) (records []Record) {
	for i, message := range messages {
		picture := bytes.Repeat([]byte{byte(i)}, 300)
		records = append(records,
			Record{Topic: cmp.Or(name, topic.UsualName), Type: LogType, Data: message.Serialise(withUIDs, little)},
			Record{Topic: "/camera", Type: ImageType, Data: picture})
	}
	return records
}

// Echo returns what `ros2 topic echo` prints of some messages.
func Echo(messages []Message, withUIDs bool) string {
	var out strings.Builder
	for _, message := range messages {
		out.WriteString("timestamp:\n  sec: 7\n  nanosec: 0\nevent_log:\n")
		for _, change := range message {
			fmt.Fprintf(&out, "- timestamp:\n    sec: %d\n    nanosec: %d\n  node_name: %s\n", change.Stamp/1e6, change.Stamp%1e6*1e3, change.Name)
			if withUIDs {
				fmt.Fprintf(&out, "  uid: %d\n", change.Node)
			}
			fmt.Fprintf(&out, "  previous_status: %s\n  current_status: %s\n", change.From, change.To)
		}
		out.WriteString("---\n")
	}
	return out.String()
}

// Write makes a file, and the folders above it. It returns the path.
func Write(t testing.TB, path string, data []byte) string {
	t.Helper()
	must(t, errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, data, 0o644)))
	return path
}

// Zstd compresses some bytes.
func Zstd(data []byte) []byte { return zstdEncoder.EncodeAll(data, nil) }

var zstdEncoder, _ = zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest))

// SQLite returns a bag's file in that format.
func SQLite(t testing.TB, records []Record) []byte {
	t.Helper()
	path := filepath.Join(t.TempDir(), "bag.db3")
	db, err := sql.Open("sqlite", path)
	must(t, err)
	db.SetMaxOpenConns(1)
	exec := func(statement string, args ...any) {
		_, err := db.Exec(statement, args...)
		must(t, err)
	}
	exec(`CREATE TABLE topics(id INTEGER PRIMARY KEY, name TEXT, type TEXT, serialization_format TEXT);
		CREATE TABLE messages(id INTEGER PRIMARY KEY, topic_id INTEGER NOT NULL, timestamp INTEGER NOT NULL, data BLOB NOT NULL);
		CREATE INDEX timestamp_idx ON messages (timestamp ASC); BEGIN`)
	ids := map[string]int{}
	for i, record := range records {
		if ids[record.Topic] == 0 {
			ids[record.Topic] = len(ids) + 1
			exec("INSERT INTO topics VALUES (?, ?, ?, 'cdr')", ids[record.Topic], record.Topic, record.Type)
		}
		exec("INSERT INTO messages VALUES (NULL, ?, ?, ?)", ids[record.Topic], i, record.Data)
	}
	exec("COMMIT")
	must(t, db.Close())
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

// MCAP says how to write a file in that format.
type MCAP struct {
	// ChunkSize is 0 for no chunks.
	ChunkSize    int
	Compression  string
	WithoutIndex bool
	// Release goes into the metadata, unless it is empty.
	Release string
}

// Bytes returns the file.
func (m MCAP) Bytes(t testing.TB, records []Record) []byte {
	var out bytes.Buffer
	m.Write(t, &out, slices.Values(records))
	return out.Bytes()
}

// mcapWriter is a file under way.
type mcapWriter struct {
	MCAP
	t        testing.TB
	out      *bufio.Writer
	position uint64
	ids      map[string]uint16
	// chunk and offsets are those of the chunk under way, and the rest are the groups of the summary.
	chunk                           []byte
	offsets                         map[uint16][]byte
	schemas, channels, chunkIndexes []byte
}

func record(opcode byte, parts ...[]byte) []byte {
	body := slices.Concat(parts...)
	return slices.Concat([]byte{opcode}, wide(uint64(len(body))), body)
}

func wide(n uint64) []byte     { return little.AppendUint64(nil, n) }
func narrow(n uint16) []byte   { return little.AppendUint16(nil, n) }
func sized(text string) []byte { return append(little.AppendUint32(nil, uint32(len(text))), text...) }

// Write writes the file. It has no times and no checksums.
func (m MCAP) Write(t testing.TB, out io.Writer, records iter.Seq[Record]) {
	t.Helper()
	w := &mcapWriter{MCAP: m, t: t, out: bufio.NewWriter(out), ids: map[string]uint16{}, offsets: map[uint16][]byte{}}
	w.put([]byte(mcap.Mark), record(0x01, sized("ros2"), sized("bagtest")))
	var metadataIndex []byte
	if m.Release != "" {
		metadataIndex = record(0x0D, wide(w.position), wide(0), sized("rosbag2"))
		w.put(record(0x0C, sized("rosbag2"), sized(string(slices.Concat(sized("serialized_metadata"), sized("ros_distro: "+m.Release))))))
	}
	for r := range records {
		w.add(r)
	}
	w.endChunk()
	w.put(record(0x0F, make([]byte, 4)))
	var summary uint64
	if !m.WithoutIndex {
		summary = w.position
		w.put(w.schemas, w.channels, w.chunkIndexes, metadataIndex)
	}
	w.put(record(0x02, wide(summary), make([]byte, 12)), []byte(mcap.Mark))
	must(t, w.out.Flush())
}

func (w *mcapWriter) put(parts ...[]byte) {
	for _, part := range parts {
		_, _ = w.out.Write(part) // Flush reports the error of any write.
		w.position += uint64(len(part))
	}
}

func (w *mcapWriter) add(r Record) {
	id := w.ids[r.Topic]
	if id == 0 {
		id = uint16(len(w.ids) + 1)
		w.ids[r.Topic] = id
		schema := record(0x03, narrow(id), sized(r.Type), sized("ros2msg"), sized(""))
		channel := record(0x04, narrow(id), narrow(id), sized(r.Topic), sized("cdr"), sized(""))
		w.schemas = append(w.schemas, schema...)
		w.channels = append(w.channels, channel...)
		w.chunk = slices.Concat(w.chunk, schema, channel)
	}
	w.offsets[id] = append(w.offsets[id], slices.Concat(wide(0), wide(uint64(len(w.chunk))))...)
	w.chunk = append(w.chunk, record(0x05, narrow(id), little.AppendUint32(nil, r.Sequence), make([]byte, 16), r.Data)...)
	if len(w.chunk) >= w.ChunkSize {
		w.endChunk()
	}
}

func (w *mcapWriter) endChunk() {
	defer func() {
		w.chunk = w.chunk[:0]
		clear(w.offsets)
	}()
	if w.ChunkSize == 0 || len(w.chunk) == 0 {
		w.put(w.chunk)
		return
	}
	stored := w.compressed()
	start, size := w.position, wide(uint64(len(w.chunk)))
	w.put(record(0x06, make([]byte, 16), size, make([]byte, 4), sized(w.Compression), wide(uint64(len(stored))), stored))
	end := w.position
	var indexes []byte
	for _, id := range slices.Sorted(maps.Keys(w.offsets)) {
		if !w.WithoutIndex {
			indexes = slices.Concat(indexes, narrow(id), wide(w.position))
			w.put(record(0x07, narrow(id), sized(string(w.offsets[id]))))
		}
	}
	w.chunkIndexes = append(w.chunkIndexes, record(0x08, make([]byte, 16), wide(start), wide(end-start), sized(string(indexes)),
		wide(w.position-end), sized(w.Compression), wide(uint64(len(stored))), size)...)
}

func (w *mcapWriter) compressed() []byte {
	switch w.Compression {
	case "zstd":
		return Zstd(w.chunk)
	case "lz4":
		var out bytes.Buffer
		writer := lz4.NewWriter(&out)
		_, err := writer.Write(w.chunk)
		must(w.t, errors.Join(err, writer.Close()))
		return out.Bytes()
	}
	return w.chunk
}

// Compare fails the test unless a stream has just the changes of some messages.
func Compare(t testing.TB, stream *topic.Stream, messages []Message, withUIDs bool) {
	t.Helper()
	if want := len(slices.Concat(messages...)); len(stream.Changes) != want {
		t.Fatalf("it has %d changes, not %d", len(stream.Changes), want)
	}
	changes := stream.Changes
	for _, message := range messages {
		for i, c := range message {
			got, label := changes[i], topic.Label{Name: c.Name}
			if withUIDs {
				label.UID = uint16(c.Node)
			}
			want := topic.Change{Stamp: c.Stamp, Label: got.Label, From: c.From, To: c.To, OpensMessage: i == 0}
			if got != want || stream.Labels[got.Label] != label {
				t.Fatalf("it has %+v of %v, not %+v", got, stream.Labels[got.Label], c)
			}
		}
		changes = changes[len(message):]
	}
}
