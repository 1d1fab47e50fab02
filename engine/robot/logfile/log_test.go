package logfile_test

import (
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"bttui/engine"
	"bttui/engine/robot"
	"bttui/engine/robot/logfile"
	"bttui/engine/robot/robottest"
	"bttui/engine/source"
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

func rewrite(t *testing.T, log *logfile.Log, data []byte) {
	t.Helper()
	if err := os.WriteFile(log.Path, data, 0o644); err != nil {
		t.Fatal(err)
	}
}

// apply checks what an update changes, and how many transitions the recording then has.
func apply(t *testing.T, log *logfile.Log, update logfile.Update, want logfile.Change, transitions int) {
	t.Helper()
	change, err := log.Apply(update)
	if err != nil || change != want || log.Recording.Len() != transitions {
		t.Fatalf("got change %d and %d transitions, want %d and %d; %v", change, log.Recording.Len(), want, transitions, err)
	}
}

// alter runs statements on a database, and moves its time on, since they may leave its size as it was.
func alter(t *testing.T, path, statements string) {
	t.Helper()
	before, err := os.Stat(path)
	if err != nil {
		t.Fatal(err)
	}
	db, err := sql.Open("sqlite", path)
	if err != nil {
		t.Fatal(err)
	}
	_, err = db.Exec(statements)
	if err := errors.Join(err, db.Close(), os.Chtimes(path, time.Time{}, before.ModTime().Add(time.Second))); err != nil {
		t.Fatal(err)
	}
}

func TestWhatIsNoLogGetsItsCause(t *testing.T) {
	for want, path := range map[string]string{
		"it is empty":                  robottest.File(t, "a.btlog", nil),
		"it is not a log":              robottest.File(t, "a.btlog", []byte("<root/>")),
		"the database cannot be read":  robottest.File(t, "a.btlog", robottest.Read(t, "sessions.db3")[:9000]),
		"it is a folder, and has none": t.TempDir(),
	} {
		_, err := logfile.Open(path)
		if _, isProblem := errors.AsType[source.Problem](err); !isProblem || !strings.HasPrefix(err.Error(), path+": "+want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAGrowingFileIsFollowed(t *testing.T) {
	whole := robottest.Read(t, "delivery.btlog")
	log := open(t, robottest.File(t, "a.btlog", whole[:len(whole)-100]))
	first := log.Recording
	apply(t, log, log.Read(), logfile.Unchanged, 46)

	rewrite(t, log, whole)
	update := log.Read()
	if first.Len() != 46 || log.CutBytes != 8 {
		t.Errorf("before the update is applied, it has %d transitions and %d cut bytes", first.Len(), log.CutBytes)
	}
	apply(t, log, update, logfile.Grown, 58)
	if log.Recording != first || log.CutBytes != 0 {
		t.Errorf("the recording was replaced, or %d bytes are still cut off", log.CutBytes)
	}

	rewrite(t, log, robottest.Read(t, "patrol.btlog"))
	apply(t, log, log.Read(), logfile.BegunAgain, 86)
	if log.Recording == first || first.Len() != 58 || log.CutBytes != 0 {
		t.Error("the new run is not apart from the old")
	}
}

func TestWhatCameBeforeAFaultIsKept(t *testing.T) {
	whole := robottest.Read(t, "delivery.btlog")
	log := open(t, robottest.File(t, "a.btlog", whole[:len(whole)-100]))
	whole[len(whole)-1] = 9
	rewrite(t, log, whole)
	apply(t, log, log.Read(), logfile.Grown, 57)
	if len(log.Recording.Gaps) != 1 {
		t.Errorf("it has the gaps %v", log.Recording.Gaps)
	}
}

func TestAChangeInTheWriteAheadLogAloneIsNoticed(t *testing.T) {
	log := open(t, robottest.Path(t, "sessions.db3"))
	db, err := sql.Open("sqlite", log.Path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = db.Close() }()
	apply(t, log, log.ReadRun(2), logfile.RunChosen, 64)
	for want := 65; want <= 66; want++ {
		if _, err := db.Exec("PRAGMA journal_mode = WAL; INSERT INTO Transitions SELECT max(timestamp) + 5, 2, 1, 0, 1, '' FROM Transitions"); err != nil {
			t.Fatal(err)
		}
		apply(t, log, log.Read(), logfile.Grown, want)
	}
}

func TestARunThatReplacesTheChosenOneComesNext(t *testing.T) {
	log := open(t, robottest.Path(t, "sessions.db3"))
	apply(t, log, log.ReadRun(2), logfile.RunChosen, 64)
	alter(t, log.Path, `INSERT INTO Definitions SELECT NULL, date, xml_tree FROM Definitions WHERE session_id = 1;
		DELETE FROM Definitions WHERE session_id < 3; DELETE FROM Transitions`)
	apply(t, log, log.Read(), logfile.RunAdded, 64)
	if next, exists := log.NextRun(); !exists || next != 3 {
		t.Errorf("the next run is %d", next)
	}
}

func TestChoosingARun(t *testing.T) {
	log := open(t, robottest.Path(t, "sessions.db3"))
	if log.Recording != nil || len(log.Runs) != 2 {
		t.Fatalf("it offers %v", log.Runs)
	}
	apply(t, log, log.ReadRun(2), logfile.RunChosen, 64)
	_, err := log.Apply(log.ReadRun(7))
	if !strings.Contains(fmt.Sprint(err), "it has no run 7; it has 1 (Delivery, ") || log.Name() != "sessions-run2" {
		t.Errorf("%v; it is called %s", err, log.Name())
	}
	alter(t, log.Path, "INSERT INTO Definitions SELECT NULL, date, xml_tree FROM Definitions WHERE session_id = 2")
	apply(t, log, log.Read(), logfile.RunAdded, 64)

	single := open(t, robottest.Path(t, "patrol.btlog"))
	_, err = single.Apply(single.ReadRun(1))
	if !strings.Contains(fmt.Sprint(err), "it has no run 1; a .btlog holds only one") || single.Name() != "patrol" {
		t.Errorf("%v; it is called %s", err, single.Name())
	}
}

func TestTheOnlyRunIsChosenAndFollowed(t *testing.T) {
	path := robottest.Path(t, "sessions.db3")
	alter(t, path, "DELETE FROM Definitions WHERE session_id = 1")
	log := open(t, path)
	alter(t, path, "INSERT INTO Transitions SELECT max(timestamp) + 5, 2, 1, 0, 1, '' FROM Transitions")
	apply(t, log, log.Read(), logfile.Grown, 65)
	if log.RunNumber != 2 {
		t.Errorf("the run is %d", log.RunNumber)
	}
	rewrite(t, log, robottest.Read(t, "patrol.btlog"))
	apply(t, log, log.Read(), logfile.BegunAgain, 86)
	if log.RunNumber != 0 || log.Runs != nil {
		t.Errorf("replaced by a .btlog, it has run %d of %v", log.RunNumber, log.Runs)
	}
}

func TestUpdatesMayComeOutOfOrder(t *testing.T) {
	log := open(t, robottest.Path(t, "sessions.db3"))
	first := log.ReadRun(1)
	second := log.ReadRun(2)
	apply(t, log, log.Read(), logfile.RunChosen, 64)
	apply(t, log, first, logfile.Unchanged, 64)
	apply(t, log, second, logfile.Unchanged, 64)
}

// The race detector checks that reading shares nothing that changes with the recording on show.
func TestReadingInTheBackground(t *testing.T) {
	const total, step = 20_000, 1_000*robot.RecordSize + 4
	whole := robottest.Long(t, total)
	written := len(whole) - total*robot.RecordSize
	log := open(t, robottest.File(t, "a.btlog", whole[:written]))
	updates := make(chan logfile.Update, 1)
	go func() {
		defer close(updates)
		for written < len(whole) {
			written = min(written+step, len(whole))
			if err := os.WriteFile(log.Path, whole[:written], 0o644); err != nil {
				t.Error(err)
			}
			updates <- log.Read()
		}
	}()
	cursor := robot.NewCursor(log.Recording)
	for update := range updates {
		if change, err := log.Apply(update); change != logfile.Grown || err != nil {
			t.Errorf("got change %d; %v", change, err)
		}
		cursor.SeekTime(log.Recording.End())
		found := log.Recording.Find(robot.Filter{engine.Root: robot.AnyOutcome}, cursor.Index-1, -1)
		if !slices.Equal(cursor.Nodes, log.Recording.Totals()) || found != int(cursor.Nodes[engine.Root].Index) {
			t.Errorf("at transition %d, the cursor and the recording disagree", cursor.Index)
		}
	}
	if cursor.Index != total {
		t.Errorf("it got to transition %d", cursor.Index)
	}
}

func BenchmarkOpenTenMillion(b *testing.B) {
	path := robottest.File(b, "long.btlog", robottest.Long(b, 10_000_000))
	for b.Loop() {
		open(b, path)
	}
}

func TestEachRecordedBagDecodesToWhatItsProgramSaw(t *testing.T) {
	folder := robottest.Nav2Folder(t)
	for _, path := range []string{"humble", "humble/humble.db3", "humble-zstd", "humble-zstd/humble-zstd.db3.zstd", "jazzy", "jazzy/jazzy.mcap", "jazzy-zstd", "jazzy-echo.yaml"} {
		t.Run(path, func(t *testing.T) {
			log := open(t, filepath.Join(folder, path))
			var got []string
			for _, run := range log.Runs {
				apply(t, log, log.ReadRun(run.Number), logfile.RunChosen, run.Transitions)
				r := log.Recording
				for i := range r.Len() {
					at := r.At(i)
					got = append(got, fmt.Sprintf("%d\t%s\t%s\t%d", r.Tree.UID(at.Node), r.Tree.Spec(at.Node).Label(), at.To, r.Stamp(i)))
				}
				if r.Doubts()+len(r.Gaps) > 0 || r.Totals()[engine.Root].Counts[engine.Halted] > 0 {
					t.Errorf("run %d has doubts, gaps or a halt of its root", run.Number)
				}
			}
			name, _, _ := strings.Cut(strings.TrimSuffix(path, ".yaml"), "/")
			if !slices.Equal(got, robottest.Seen(t, "nav2/"+name+".tsv")) || log.Warnings != nil {
				t.Errorf("it differs, or says %q", log.Warnings)
			}
			if tally := wording.GoalTally(log.Runs); tally != "3 goals: 1 succeeded, 1 failed, 1 with no recorded end" {
				t.Error(tally)
			}
		})
	}
}
