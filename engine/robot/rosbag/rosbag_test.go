package rosbag_test

import (
	"bytes"
	"cmp"
	"database/sql"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"iter"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime/metrics"
	"slices"
	"strings"
	"testing"
	"time"

	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/robot"
	"bttui/engine/robot/bagtest"
	"bttui/engine/robot/goals"
	"bttui/engine/robot/robottest"
	"bttui/engine/robot/rosbag"
	"bttui/engine/robot/topic"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func someMessages(t testing.TB) []bagtest.Message {
	navigator := bagtest.NewNavigator(t, bagtest.Errand, dialect.Jazzy, 3)
	for len(navigator.Messages) < 120 {
		navigator.Drive(5 * time.Second)
	}
	return navigator.Messages[:120]
}

func read(t testing.TB, path string) topic.Contents {
	t.Helper()
	contents, err := rosbag.New(path, nil).Refresh()
	must(t, err)
	return contents
}

// inFolder returns a new folder with some files.
func inFolder(t testing.TB, files map[string][]byte) string {
	folder := t.TempDir()
	for name, data := range files {
		bagtest.Write(t, filepath.Join(folder, name), data)
	}
	return folder
}

// storages each write a bag's file.
var storages = map[string]func(testing.TB, []bagtest.Record) []byte{
	"plain.mcap":     bagtest.MCAP{}.Bytes,
	"chunks.mcap":    bagtest.MCAP{ChunkSize: 2000}.Bytes,
	"zstd.mcap":      bagtest.MCAP{ChunkSize: 2000, Compression: "zstd"}.Bytes,
	"lz4.mcap":       bagtest.MCAP{ChunkSize: 2000, Compression: "lz4"}.Bytes,
	"unindexed.mcap": bagtest.MCAP{ChunkSize: 2000, Compression: "zstd", WithoutIndex: true}.Bytes,
	"plain.db3":      bagtest.SQLite,
}

func TestEveryStorageGivesTheSameChanges(t *testing.T) {
	messages := someMessages(t)
	for name, write := range storages {
		for _, withUIDs := range []bool{false, true} {
			records := bagtest.Records(messages, "/robot1/behavior_tree_log", withUIDs)
			singly := slices.Clone(records)
			for i := range singly {
				singly[i].Data = bagtest.Zstd(singly[i].Data)
			}
			for way, data := range map[string][]byte{"as it is": write(t, records), "compressed whole": bagtest.Zstd(write(t, records)), "compressed singly": write(t, singly)} {
				t.Run(fmt.Sprint(name, " ", way, " ", withUIDs), func(t *testing.T) {
					contents := read(t, robottest.File(t, "unnamed", data))
					bagtest.Compare(t, contents.Streams[0], messages, withUIDs)
					if contents.Warnings != nil || contents.Streams[0].Gaps != nil {
						t.Errorf("%q, %v", contents.Warnings, contents.Streams[0].Gaps)
					}
				})
			}
		}
	}
}

// After these names, a uid takes no more room than the padding does.
func TestMessagesThatReadBothWaysAreJudgedByTheirUIDs(t *testing.T) {
	messages := []bagtest.Message{{{Node: 1, Name: "Spin", To: engine.Running, Stamp: 1}, {Node: 2, Name: "Drive", To: engine.Running, Stamp: 2}}}
	for _, withUIDs := range []bool{false, true} {
		record := bagtest.Record{Topic: "/log", Type: bagtest.LogType, Data: messages[0].Serialise(withUIDs, binary.BigEndian)}
		path := robottest.File(t, "a.mcap", bagtest.MCAP{}.Bytes(t, []bagtest.Record{record}))
		bagtest.Compare(t, read(t, path).Streams[0], messages, withUIDs)
	}
}

func TestSplitFilesAreReadAsListedOrElseByTheirNumbers(t *testing.T) {
	messages := someMessages(t)
	const metadata = "rosbag2_bagfile_information:\n  ros_distro: kilted\n  relative_file_paths: [opening.mcap, night_12.mcap]"
	files := map[string][]byte{"metadata.yaml": []byte(metadata)}
	for i, part := range slices.Collect(slices.Chunk(messages, 10)) {
		files[fmt.Sprint("night_", i, ".mcap")] = storages["zstd.mcap"](t, bagtest.Records(part, "", true))
	}
	files["opening.mcap"] = files["night_0.mcap"]
	delete(files, "night_0.mcap")
	files["night_3.mcap.zstd"] = bagtest.Zstd(files["night_3.mcap"])
	folder := inFolder(t, files)
	for _, path := range []string{folder, filepath.Join(folder, "metadata.yaml")} {
		contents := read(t, path)
		bagtest.Compare(t, contents.Streams[0], messages, true)
		if contents.Release != dialect.Kilted || !strings.Contains(fmt.Sprint(contents.Warnings), "lacks night_12.mcap") {
			t.Errorf("it is of %q, and says %q", contents.Release, contents.Warnings)
		}
	}
	if one := read(t, filepath.Join(folder, "opening.mcap")); !strings.Contains(fmt.Sprint(one.Warnings), "Open its folder") {
		t.Error(one.Warnings)
	}
}

func TestEachRobotHasAStream(t *testing.T) {
	messages := someMessages(t)
	records := slices.Concat(bagtest.Records(messages[:50], "/b/behavior_tree_log", false), bagtest.Records(messages, "/a/behavior_tree_log", true))
	for name, write := range storages {
		streams := read(t, robottest.File(t, name, write(t, records))).Streams
		bagtest.Compare(t, streams[0], messages, true)
		bagtest.Compare(t, streams[1], messages[:50], false)
	}
}

func TestABagWithNoLogSaysWhatItHas(t *testing.T) {
	records := []bagtest.Record{{Topic: "/scan", Type: "sensor_msgs/msg/LaserScan"}, {Topic: "/tf", Type: "tf2_msgs/msg/TFMessage"}}
	for name, write := range storages {
		for i := range records {
			records[i].Data = []byte{0}
		}
		_, err := rosbag.New(robottest.File(t, name, write(t, records)), nil).Refresh()
		if !strings.HasSuffix(fmt.Sprint(err), "only /scan and /tf. Record it with: ros2 bag record /behavior_tree_log") {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func countMessages(stream *topic.Stream) (count int) {
	for _, change := range stream.Changes {
		if change.OpensMessage {
			count++
		}
	}
	return count
}

func TestABagThatIsCutOpensUpToTheCut(t *testing.T) {
	messages := someMessages(t)
	for name, write := range storages {
		whole := write(t, bagtest.Records(messages, "", true))
		for _, zeros := range []int{0, 5000} {
			least := 1
			for cut := len(whole) * 4 / 10; cut < len(whole)*8/10; cut += 997 {
				kept := cut
				if zeros > 0 { // A disk loses whole blocks.
					kept &^= 4095
				}
				contents := read(t, inFolder(t, map[string][]byte{name: slices.Concat(whole[:kept], make([]byte, zeros))}))
				count := countMessages(contents.Streams[0])
				bagtest.Compare(t, contents.Streams[0], messages[:count], true)
				said := fmt.Sprint(contents.Warnings)
				if count < least || !strings.Contains(said, "is cut off") || !strings.Contains(said, "no metadata.yaml") {
					t.Fatalf("%s, cut at %d of %d: %d messages after %d; %s", name, cut, len(whole), count, least, said)
				}
				least = count
			}
			if least < len(messages)/2 {
				t.Errorf("most of %s gives only %d messages", name, least)
			}
		}
	}
}

// The inner pages of a table of this size come into being only after hundreds of its leaves.
func TestRowsAreFoundWhenTheCutTookThePagesAboveThem(t *testing.T) {
	messages := someMessages(t)
	messages[20] = slices.Repeat(messages[20], 300)
	var records []bagtest.Record
	for pair := range slices.Chunk(bagtest.Records(messages, "", true), 2) {
		pair[1].Data = make([]byte, 3000)
		records = slices.Concat(records, pair[:1], slices.Repeat(pair[1:], 6))
	}
	whole := bagtest.SQLite(t, records)
	stream := read(t, robottest.File(t, "a.db3", whole[:len(whole)/2])).Streams[0]
	if count := countMessages(stream); count < 50 {
		t.Errorf("half of 120 messages comes to %d", count)
	}
	bagtest.Compare(t, stream, messages[:countMessages(stream)], true)
}

func TestAFileThatGrowsIsReadOn(t *testing.T) {
	messages := someMessages(t)
	for name, write := range storages {
		if name == "plain.db3" {
			continue
		}
		whole := write(t, bagtest.Records(messages, "", true))
		path := robottest.File(t, name, whole[:3000])
		feed := rosbag.New(filepath.Dir(path), nil)
		first, err := feed.Refresh()
		must(t, err)
		file, err := os.OpenFile(path, os.O_APPEND|os.O_WRONLY, 0)
		must(t, err)
		for piece := range slices.Chunk(whole[3000:], 701) {
			_, err = file.Write(piece)
			must(t, err)
			_, err = feed.Refresh()
			must(t, err)
		}
		must(t, file.Close())
		bagtest.Compare(t, first.Streams[0], messages, true)
	}
}

// The writer holds a lock for which any ordinary reader would wait.
func TestADatabaseIsFollowedWithNoLockAndNoTrace(t *testing.T) {
	messages := someMessages(t)
	path := robottest.File(t, "a.db3", bagtest.SQLite(t, bagtest.Records(messages[:119], "", true)))
	writer, err := sql.Open("sqlite", path)
	must(t, err)
	defer func() { _ = writer.Close() }()
	writer.SetMaxOpenConns(1)
	feed := rosbag.New(path, nil)
	contents, err := feed.Refresh()
	must(t, err)
	_, err = writer.Exec("PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; INSERT INTO messages VALUES (NULL, 1, 0, ?)", messages[119].Serialise(true, binary.LittleEndian))
	must(t, err)
	files := func() string {
		var all strings.Builder
		entries, _ := os.ReadDir(filepath.Dir(path))
		for _, entry := range entries {
			info, _ := entry.Info()
			fmt.Fprintln(&all, entry.Name(), info.Size(), info.ModTime())
		}
		return all.String()
	}
	before := files()
	_, err = feed.Refresh()
	must(t, err)
	bagtest.Compare(t, contents.Streams[0], messages, true)
	if after := files(); after != before {
		t.Errorf("the files were\n%sand are\n%s", before, after)
	}
}

func TestFollowingADatabasePassesOverTheRowsOfOtherTopicsOnce(t *testing.T) {
	messages := someMessages(t)
	path := robottest.File(t, "a.db3", bagtest.SQLite(t, bagtest.Records(messages[:119], "", true)))
	writer, err := sql.Open("sqlite", path)
	must(t, err)
	defer func() { _ = writer.Close() }()
	feed := rosbag.New(path, nil)
	writeAndRead := func(statement string, args ...any) topic.Contents {
		// The padding makes the file grow, so that it shows as changed however coarse its times are.
		_, err := writer.Exec(statement+"; INSERT INTO messages VALUES (NULL, 99, 0, zeroblob(10000))", args...)
		must(t, err)
		contents, err := feed.Refresh()
		must(t, err)
		return contents
	}
	writeAndRead("INSERT INTO messages VALUES (NULL, 99, 0, 'odometry')")
	// A read that looked at those rows again would now take them for damaged messages.
	writeAndRead("UPDATE messages SET topic_id = 1 WHERE topic_id = 99")
	stream := writeAndRead("INSERT INTO messages VALUES (NULL, 1, 0, ?)", messages[119].Serialise(true, binary.LittleEndian)).Streams[0]
	bagtest.Compare(t, stream, messages, true)
	if len(stream.Gaps) > 0 {
		t.Errorf("it has read old rows again: %v", stream.Gaps)
	}
}

func TestDamageInTheMiddleLeavesAGap(t *testing.T) {
	messages := someMessages(t)
	for _, name := range []string{"zstd.mcap", "lz4.mcap", "chunks.mcap", "plain.db3"} {
		data := storages[name](t, bagtest.Records(messages, "", true))
		from := len(data) / 2 &^ 4095
		copy(data[from:], bytes.Repeat([]byte{0xEE}, 1500))
		contents := read(t, robottest.File(t, name, data))
		stream := contents.Streams[0]
		last := messages[len(messages)-1]
		reachesEnd := stream.Changes[len(stream.Changes)-1].Stamp == last[len(last)-1].Stamp
		if len(stream.Gaps) == 0 || stream.Gaps[0].Cause != robot.DamagedLog || !reachesEnd || countMessages(stream) < 90 || contents.Warnings == nil {
			t.Errorf("%s has %d messages and the gaps %v, and says %q", name, countMessages(stream), stream.Gaps, contents.Warnings)
		}
	}
}

func TestASkippedSequenceNumberIsAGap(t *testing.T) {
	records := bagtest.Records(someMessages(t), "", true)
	for i := range records {
		records[i].Sequence = uint32(i/2 + 1)
	}
	stream := read(t, robottest.File(t, "a.mcap", bagtest.MCAP{}.Bytes(t, slices.Delete(records, 20, 22)))).Streams[0]
	if len(stream.Gaps) != 1 || stream.Gaps[0].Cause != robot.MessagesLost {
		t.Error(stream.Gaps)
	}
}

func allocated() uint64 {
	samples := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(samples)
	return samples[0].Value.Uint64()
}

func TestNoLengthInAFileDecidesAnAllocation(t *testing.T) {
	const mostBytes = 8 << 20
	records := bagtest.Records([]bagtest.Message{{{Node: 1, Name: "A", To: engine.Running}}}, "", true)
	path := filepath.Join(t.TempDir(), "a.mcap")
	for _, storage := range []bagtest.MCAP{{}, {ChunkSize: 1}} {
		whole := storage.Bytes(t, records[:1])
		for at := 8; at < len(whole)-4; at++ {
			for _, length := range []uint32{15 << 20, 1 << 31} {
				data := slices.Clone(whole)
				binary.LittleEndian.PutUint32(data[at:], length)
				bagtest.Write(t, path, data)
				before := allocated()
				_, _ = rosbag.New(path, nil).Refresh() // It may refuse the file.
				if taken := allocated() - before; taken > mostBytes {
					t.Fatalf("with %d at byte %d, it takes %d bytes", length, at, taken)
				}
			}
		}
	}
}

func FuzzBag(f *testing.F) {
	records := bagtest.Records(someMessages(f)[:4], "", false)
	seeds := [][]byte{bagtest.Zstd(bagtest.MCAP{}.Bytes(f, records))}
	for _, write := range storages {
		seeds = append(seeds, write(f, records))
	}
	long := bagtest.SQLite(f, slices.Repeat(records, 8))
	seeds = append(seeds, long[:len(long)-4096])
	tree := robottest.File(f, "tree.xml", []byte(bagtest.Errand))
	robottest.Fuzz(f, func(path string) robot.Source {
		return goals.New(rosbag.New(path, nil), goals.Options{Trees: []string{tree}})
	}, seeds...)
}

// BenchmarkTwoGigabytesOfPictures opens a bag of 2,000 s of driving and 10,000 pictures of 200 kB, and for comparison only
// reads the file. The pictures take half their size when compressed. With $BTTUI_BENCH_BAGS, the bags are kept in that
// folder, so that another program can be timed on them.
func BenchmarkTwoGigabytesOfPictures(b *testing.B) {
	folder := cmp.Or(os.Getenv("BTTUI_BENCH_BAGS"), b.TempDir())
	bagtest.Write(b, filepath.Join(folder, "tree.xml"), []byte(bagtest.Errand))
	for _, compression := range []string{"", "zstd"} {
		path := filepath.Join(folder, cmp.Or(compression, "plain")+".mcap")
		if _, err := os.Stat(path); err != nil {
			file, err := os.Create(path)
			must(b, err)
			bagtest.MCAP{ChunkSize: 768 << 10, Compression: compression}.Write(b, file, driveWithPictures(b))
			must(b, file.Close())
		}
		b.Run("open "+filepath.Base(path), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				_, err := goals.New(rosbag.New(path, nil), goals.Options{Log: path}).Refresh()
				must(b, err)
			}
		})
		b.Run("only read "+filepath.Base(path), func(b *testing.B) {
			buffer := make([]byte, 1<<20)
			for b.Loop() {
				file, err := os.Open(path)
				for err == nil {
					_, err = file.Read(buffer)
				}
				if !errors.Is(err, io.EOF) {
					b.Fatal(err)
				}
				must(b, file.Close())
			}
		})
	}
}

func driveWithPictures(t testing.TB) iter.Seq[bagtest.Record] {
	const pictures, pictureSize, every = 10_000, 200_000, 200_000
	navigator := bagtest.NewNavigator(t, bagtest.Errand, dialect.Jazzy, 1)
	navigator.Failures = 0.1
	for len(navigator.Messages) == 0 || navigator.Messages[len(navigator.Messages)-1][0].Stamp < bagtest.Start+pictures*every {
		navigator.Drive(time.Minute)
	}
	noise := make([]byte, 64*pictureSize)
	random := rand.New(rand.NewPCG(1, 1))
	for i := range noise {
		noise[i] = byte(random.IntN(16))
		if i >= 640 && i%64 < 8 {
			noise[i] = noise[i-640]
		}
	}
	return func(yield func(bagtest.Record) bool) {
		messages := navigator.Messages
		for i := range int64(pictures) {
			for ; len(messages) > 0 && messages[0][0].Stamp <= bagtest.Start+i*every; messages = messages[1:] {
				if !yield(bagtest.Records(messages[:1], "", true)[0]) {
					return
				}
			}
			if !yield(bagtest.Record{Topic: "/camera", Type: bagtest.ImageType, Data: noise[i%64*pictureSize:][:pictureSize]}) {
				return
			}
		}
	}
}
