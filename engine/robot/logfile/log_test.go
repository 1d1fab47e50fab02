package logfile_test

import (
	"bytes"
	"database/sql"
	"fmt"
	"math/rand/v2"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"bttui/engine"
	"bttui/engine/robot"
	"bttui/engine/robot/btlog"
	"bttui/engine/robot/logfile"
	"bttui/engine/robot/robottest"
	"bttui/engine/timeline"
	"bttui/engine/wording"
)

func open(t testing.TB, path string) *logfile.Log {
	t.Helper()
	log, err := logfile.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	return log
}

func TestEachRecordingDecodesToWhatItsProgramSaw(t *testing.T) {
	for tsv, file := range map[string]string{"delivery": "delivery.btlog", "patrol": "patrol.btlog", "powerloss": "powerloss.btlog", "sessions-1": "sessions.db3", "sessions-2": "sessions.db3"} {
		log := open(t, robottest.Path(t, file))
		if run, err := strconv.Atoi(tsv[len(tsv)-1:]); err == nil {
			if _, err := log.Apply(log.ReadRun(run)); err != nil {
				t.Fatal(err)
			}
		}
		rows := strings.Split(strings.TrimSpace(string(robottest.Read(t, tsv+".tsv"))), "\n")[1:]
		if cut := log.CutBytes != 0; cut != (tsv == "powerloss") {
			t.Errorf("%s has the cut bytes %d", tsv, log.CutBytes)
		} else if cut {
			rows = rows[:len(rows)-1]
		}
		r := log.Recording
		if r.Len() != len(rows) {
			t.Fatalf("%s has %d transitions, not %d", tsv, r.Len(), len(rows))
		}
		for i, row := range rows {
			at := r.At(i)
			got := func(us int64) string {
				return fmt.Sprintf("%d\t%s\t%s\t%d", r.Tree.UID(at.Node), r.Tree.Path(at.Node), at.To, us)
			}
			if row != got(r.Stamp(i)) && row != got(r.Stamp(i)+1) {
				t.Errorf("%s: got %q, want %q", tsv, got(r.Stamp(i)), row)
			}
		}
	}
}

func TestAFaultyFileGetsItsCause(t *testing.T) {
	good := robottest.Read(t, "delivery.btlog")
	with := func(at int, b ...byte) []byte {
		changed := slices.Clone(good)
		copy(changed[(at+len(good))%len(good):], b)
		return changed
	}
	for want, data := range map[string][]byte{
		"it is empty":          nil,
		"not a log":            []byte("<root/>"),
		"version 2":            with(18, 2),
		"a length of -1":       with(19, 255, 255, 255, 255),
		"ends before its tree": good[:500],
		"corrupt: its tree:":   with(24, '<'),
		"byte 10872: transition 57 has the status 9": with(-10, 9),
		"transition 58 is about uid 200":             with(-3, 200),
		"the database cannot be read":                robottest.Read(t, "sessions.db3")[:9000],
	} {
		if _, err := logfile.Open(robottest.File(t, "a.btlog", data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if log := open(t, robottest.File(t, "zeros.btlog", append(slices.Clone(good), make([]byte, 4000)...))); log.Recording.Len() != 58 || log.CutBytes == 0 {
		t.Errorf("with zeros at its end, it has %d transitions and the cut bytes %d", log.Recording.Len(), log.CutBytes)
	}
}

func TestAGrowingFileIsFollowed(t *testing.T) {
	whole := robottest.Read(t, "delivery.btlog")
	path := robottest.File(t, "a.btlog", whole[:len(whole)-100])
	log := open(t, path)
	first := log.Recording
	for _, step := range []struct {
		data []byte
		want int
		same bool
	}{{whole, 58, true}, {robottest.Read(t, "patrol.btlog"), 86, false}} {
		if err := os.WriteFile(path, step.data, 0o644); err != nil {
			t.Fatal(err)
		}
		if changed, err := log.Apply(log.Read()); changed == logfile.Unchanged || err != nil || log.Recording.Len() != step.want || (log.Recording == first) != step.same || log.CutBytes != 0 {
			t.Errorf("%v, %v, %d transitions", changed, err, log.Recording.Len())
		}
	}
}

// The writer has 4.5's columns, and holds the lock that any ordinary reader would wait for.
func TestADatabaseIsReadAndFollowedWithNoLock(t *testing.T) {
	path := robottest.File(t, "a #1?.db3", robottest.Read(t, "sessions.db3"))
	writer, err := sql.Open("sqlite", "file:"+(&url.URL{Path: path}).EscapedPath())
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = writer.Close() }()
	writer.SetMaxOpenConns(1)
	do := func(statements string) {
		if _, err := writer.Exec(statements); err != nil {
			t.Fatal(err)
		}
	}
	do("PRAGMA locking_mode = EXCLUSIVE; ALTER TABLE Transitions RENAME node_uid TO uid; ALTER TABLE Transitions DROP extra_data; DELETE FROM Definitions WHERE session_id = 1")
	log := open(t, path)
	do("INSERT INTO Transitions SELECT max(timestamp) + 5, 2, 1, 0, 1 FROM Transitions")
	if err := os.Chtimes(path, time.Time{}, time.Now().Add(time.Second)); err != nil {
		t.Fatal(err)
	}
	if _, err := log.Apply(log.Read()); err != nil || log.RunNumber != 2 || log.Recording.Len() != 65 {
		t.Errorf("%v; run %d has %d transitions", err, log.RunNumber, log.Recording.Len())
	}
}

func TestSavingGivesTheSameFileEvenIfTheClockSteppedBack(t *testing.T) {
	data := robottest.Read(t, "patrol.btlog")
	copy(data[len(data)-90:], []byte{251, 255, 255, 255, 255, 255})
	r := open(t, robottest.File(t, "a.btlog", data)).Recording
	var saved bytes.Buffer
	if err := btlog.Write(&saved, r); err != nil || !bytes.Equal(saved.Bytes(), data) || r.Stamp(76) != r.Start-5 || r.At(76).Time != r.At(75).Time {
		t.Errorf("%v; the time is %d", err, r.Stamp(76)-r.Start)
	}
}

func TestInferencesAreWordedAsSuch(t *testing.T) {
	for _, c := range []struct {
		file string
		node engine.NodeID
		nth  int
		want string
	}{
		{"delivery", 15, 1, "push door was probably halted by Timeout: that had run for 70.044 ms, and allows 70 ms."},
		{"patrol", 8, 1, "step#8 was probably halted by move & look, because step#7 succeeded just before."},
		{"patrol", 8, 3, "step#8 was probably halted, along with Repeat, by guarded, because battery ok failed just before."},
		{"patrol", 10, 1, "optional was probably not halted but skipped"},
	} {
		r, index := open(t, robottest.Path(t, c.file+".btlog")).Recording, -1
		for range c.nth {
			index = r.Find(robot.Filter{c.node: engine.OutcomesOf(engine.Halted)}, index+1, +1)
		}
		if got := wording.Inference(r, r.Infer(index)[0]); !strings.Contains(got, c.want) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

// The shortcuts through blocks must give what going through every transition gives.
func TestSeekingFindingAndDrawingAgreeWithAPlainScan(t *testing.T) {
	r, random := open(t, robottest.File(t, "a.btlog", robottest.Long(t, 30_000))).Recording, rand.New(rand.NewPCG(7, 7))
	jumping := robot.NewCursor(r)
	for range 20 {
		index, node, walking := random.IntN(r.Len()), engine.NodeID(1+random.IntN(r.Tree.Len())), robot.NewCursor(r)
		last := -1
		for i := range index {
			if walking.Seek(i + 1); r.At(i).Node == node && r.At(i).Outcome() != engine.Unticked {
				last = i
			}
		}
		if jumping.Seek(index); !slices.Equal(jumping.Nodes, walking.Nodes) || r.Find(robot.Filter{node: robot.AnyOutcome}, index-1, -1) != last {
			t.Fatalf("node %d at %d", node, index)
		}
	}
	nodes := []engine.NodeID{1, 3, 8, 11}
	wide, fine := r.Timeline(timeline.Window{Step: 40 * time.Second, Columns: 3}, nodes), r.Timeline(timeline.Window{Step: time.Second, Columns: 120}, nodes)
	for _, id := range nodes {
		merged := make([]timeline.Marks, 3)
		for column, marks := range fine.Lanes[id] {
			merged[column/40] |= marks
		}
		if !slices.Equal(merged, wide.Lanes[id]) {
			t.Errorf("node %d has %v, and in detail %v", id, wide.Lanes[id], merged)
		}
	}
}

func fuzzLog(f *testing.F, seeds ...[]byte) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	path := filepath.Join(f.TempDir(), "log")
	f.Fuzz(func(t *testing.T, data []byte) {
		if err := os.WriteFile(path, data, 0o644); err != nil {
			t.Fatal(err)
		}
		log, err := logfile.Open(path)
		if err == nil && log.Recording == nil {
			_, err = log.Apply(log.ReadRun(log.Runs[0].Number))
		}
		if err != nil {
			return
		}
		r := log.Recording
		for i := range min(r.Len(), 200) {
			if r.Infer(i); wording.Transition(r, i) == "" || i > 0 && r.At(i).Time < r.At(i-1).Time {
				t.Errorf("transition %d", i)
			}
		}
		r.Timeline(timeline.Window{Step: time.Duration(r.End())/9 + 1, Columns: 10}, []engine.NodeID{engine.Root})
	})
}

func FuzzBtlog(f *testing.F) {
	tree, _ := robot.ParseTree(`<root><BehaviorTree ID="M"><Timeout msec="1" _uid="1"><SubTree ID="S" _fullpath="s" _uid="2"/></Timeout></BehaviorTree><BehaviorTree ID="S" _fullpath="s"><A _uid="3"/></BehaviorTree></root>`)
	var small bytes.Buffer
	_ = btlog.Write(&small, robot.NewRecording(tree, 5))
	fuzzLog(f, robottest.Read(f, "powerloss.btlog"), append(small.Bytes(), 1, 0, 0, 0, 0, 0, 3, 0, 1, 2, 0, 0, 0, 0, 0, 3, 0, 0))
}

func FuzzDatabase(f *testing.F) { fuzzLog(f, robottest.Read(f, "sessions.db3")) }

func BenchmarkOpenTenMillion(b *testing.B) {
	path := robottest.File(b, "long.btlog", robottest.Long(b, 10_000_000))
	for b.Loop() {
		open(b, path)
	}
}
