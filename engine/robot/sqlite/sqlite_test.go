package sqlite_test

import (
	"database/sql"
	"fmt"
	"net/url"
	"strings"
	"testing"
	"time"

	"bttui/engine/robot"
	"bttui/engine/robot/robottest"
	"bttui/engine/robot/sqlite"
)

// fixture is a copy of the recorded database, with a source on it and a writer in the robot's place. Run 1 has
// 58 transitions and run 2 has 64.
type fixture struct {
	t      testing.TB
	source *sqlite.Source
	writer *sql.DB
}

func newFixture(t testing.TB) *fixture {
	path := robottest.File(t, "a #1?.db3", robottest.Read(t, "sessions.db3"))
	writer, err := sql.Open("sqlite", "file:"+(&url.URL{Path: path}).EscapedPath())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = writer.Close() })
	writer.SetMaxOpenConns(1)
	return &fixture{t: t, source: sqlite.New(path), writer: writer}
}

func (f *fixture) write(statements string) {
	f.t.Helper()
	if _, err := f.writer.Exec(statements); err != nil {
		f.t.Fatal(err)
	}
}

// lists refreshes the source, and checks each run's number and count of transitions.
func (f *fixture) lists(want string) {
	f.t.Helper()
	contents, err := f.source.Refresh()
	var runs []string
	for _, run := range contents.Runs {
		runs = append(runs, fmt.Sprint(run.Number, ":", run.Transitions))
	}
	if got := strings.Join(runs, " "); err != nil || got != want {
		f.t.Fatalf("it lists %q, not %q; %v", got, want, err)
	}
}

func (f *fixture) choose(number int) *robot.Recording {
	f.t.Helper()
	r, err := f.source.Choose(number)
	if err != nil {
		f.t.Fatal(err)
	}
	return r
}

func TestEachRunDecodesToWhatItsProgramSaw(t *testing.T) {
	f := newFixture(t)
	f.lists("1:58 2:64")
	robottest.Compare(t, f.choose(1), robottest.Seen(t, "sessions-1.tsv"))
	robottest.Compare(t, f.choose(2), robottest.Seen(t, "sessions-2.tsv"))
}

// The writer has the columns of version 4.5, and holds the lock that any ordinary reader would wait for.
func TestADatabaseIsReadAndFollowedWithNoLock(t *testing.T) {
	f := newFixture(t)
	f.write(`PRAGMA locking_mode = EXCLUSIVE;
		ALTER TABLE Transitions RENAME node_uid TO uid;
		ALTER TABLE Transitions DROP extra_data;
		DELETE FROM Definitions WHERE session_id = 1`)
	f.lists("2:64")
	r := f.choose(2)
	f.write("INSERT INTO Transitions SELECT max(timestamp) + 5, 2, 1, 0, 1 FROM Transitions")
	f.lists("2:65")
	if r.Len() != 65 {
		t.Errorf("the run has %d transitions", r.Len())
	}
}

// An old row is deleted behind the source's back, which only a count of the whole table would notice.
func TestFollowingReadsOnlyTheNewRows(t *testing.T) {
	f := newFixture(t)
	f.lists("1:58 2:64")
	r := f.choose(2)
	f.write(`DELETE FROM Transitions WHERE timestamp = (SELECT min(timestamp) FROM Transitions);
		INSERT INTO Transitions SELECT max(timestamp) + 5, 2, 1, 0, 1, 'note' FROM Transitions`)
	f.lists("1:58 2:65")
	contents, _ := f.source.Refresh()
	if r.Len() != 65 || r.Extra(64) != "note" || contents.Runs[1].Duration != time.Duration(r.End()) {
		t.Errorf("it has %d transitions, and is listed as %+v", r.Len(), contents.Runs[1])
	}
}

func TestTheListStaysTrueWhenTheRobotRestarts(t *testing.T) {
	const newRun = "INSERT INTO Definitions SELECT NULL, date, xml_tree FROM Definitions WHERE session_id = 2;"
	f := newFixture(t)
	f.lists("1:58 2:64")
	f.write(newRun)
	f.lists("1:58 2:64 3:0")
	for stamp := 1; stamp <= 2; stamp++ { // The robot's clock has been set back.
		f.write(fmt.Sprintf("INSERT INTO Transitions VALUES (%d, 3, 1, 0, 1, '')", stamp))
		f.lists(fmt.Sprint("1:58 2:64 3:", stamp))
	}
	f.write(newRun + "DELETE FROM Transitions; DELETE FROM Definitions WHERE session_id < 4; INSERT INTO Transitions VALUES (7, 4, 1, 0, 1, '')")
	f.lists("4:1")
	f.write("UPDATE Transitions SET timestamp = 9")
	f.lists("4:1")
}

func TestAFaultyDatabaseGetsItsCause(t *testing.T) {
	for statement, want := range map[string]string{
		"DROP TABLE Definitions":                "it has neither BehaviorTree.CPP's tables",
		"DELETE FROM Definitions":               "it holds no runs",
		"UPDATE Definitions SET xml_tree = '<'": "its tree",
	} {
		f := newFixture(t)
		f.write(statement)
		_, err := f.source.Refresh()
		if err == nil {
			_, err = f.source.Choose(1)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("after %s: got %v, want %s", statement, err, want)
		}
	}
}

func TestABadRowLeavesAGapAndTheRestIsRead(t *testing.T) {
	for change, want := range map[string]string{"node_uid = -1": "has uid -1", "node_uid = 1000": "which the tree does not have", "state = 'x'": "state"} {
		f := newFixture(t)
		f.write("UPDATE Transitions SET " + change + " WHERE timestamp = (SELECT timestamp FROM Transitions ORDER BY 1 DESC LIMIT 1 OFFSET 2)")
		f.lists("1:58 2:64")
		r := f.choose(2)
		f.lists("1:58 2:64")
		if r.Len() != 63 || len(r.Gaps) != 1 || !strings.Contains(r.Gaps[0].Err.Error(), want) {
			t.Errorf("with %s, it has %d transitions and the gaps %v", change, r.Len(), r.Gaps)
		}
	}
}

func TestTheWriteAheadLogIsReadUpToItsLastCommit(t *testing.T) {
	const addRow = "INSERT INTO Transitions SELECT max(timestamp) + 5, 2, 1, 0, 1, zeroblob(9000) FROM Transitions;"
	f := newFixture(t)
	f.write("PRAGMA journal_mode = WAL; PRAGMA cache_size = 1;" + addRow)
	f.lists("1:58 2:65")
	r := f.choose(2)
	f.write("BEGIN;" + strings.Repeat(addRow, 50))
	f.lists("1:58 2:65")
	f.write("COMMIT")
	f.lists("1:58 2:115")
	f.write("PRAGMA wal_checkpoint(RESTART);" + addRow)
	f.lists("1:58 2:116")
	if r.Len() != 116 {
		t.Errorf("the run has %d transitions", r.Len())
	}
}

func TestARunOfTheSameNumberInANewFileIsANewRun(t *testing.T) {
	f := newFixture(t)
	f.lists("1:58 2:64")
	old := f.choose(1)
	f.write(`DELETE FROM Definitions WHERE session_id = 1; DELETE FROM Transitions WHERE session_id = 1;
		UPDATE Definitions SET session_id = 1; UPDATE Transitions SET session_id = 1`)
	contents, err := f.source.Refresh()
	if err != nil || old.Len() != 58 {
		t.Fatalf("%v; the old run has %d transitions", err, old.Len())
	}
	robottest.Compare(t, contents.Recording, robottest.Seen(t, "sessions-2.tsv"))
}

func FuzzDatabase(f *testing.F) {
	newSource := func(path string) robot.Source { return sqlite.New(path) }
	robottest.Fuzz(f, newSource, robottest.Read(f, "sessions.db3"))
}

// addRows makes the last run longer by so many, and checks that they are all listed. It returns how many that run has.
func (f *fixture) addRows(count int) int {
	f.write(fmt.Sprintf(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %d)
		INSERT INTO Transitions SELECT (SELECT max(timestamp) FROM Transitions) + i, 2, 1, 0, i %% 3, '' FROM n`, count))
	rows := count + 64
	f.lists(fmt.Sprint("1:58 2:", rows))
	return rows
}

func TestARunTooLongForSQLitesCacheIsListed(t *testing.T) {
	newFixture(t).addRows(160_000)
}

// BenchmarkFollowAMillion times taking in one more row of a run that has a million.
func BenchmarkFollowAMillion(b *testing.B) {
	f := newFixture(b)
	rows := f.addRows(1_000_000)
	f.choose(2)
	for b.Loop() {
		b.StopTimer()
		f.write("INSERT INTO Transitions SELECT max(timestamp) + 1, 2, 1, 0, 1, '' FROM Transitions")
		rows++
		b.StartTimer()
		f.lists(fmt.Sprint("1:58 2:", rows))
	}
}
