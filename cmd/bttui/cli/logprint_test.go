package cli

import (
	"database/sql"
	"errors"
	"io"
	"strings"
	"testing"
	"time"

	"bttui/engine/robot/logfile"
	"bttui/engine/robot/robottest"
)

// restarter stands for both the robot and the reader of the output. It runs a statement on the log each time that it
// has read the text which it waits for.
type restarter struct {
	db         *sql.DB
	awaited    []string
	statements []string
}

var errAllRead = errors.New("all has been read")

func (r *restarter) Write(text []byte) (int, error) {
	if !strings.Contains(string(text), r.awaited[0]) {
		return len(text), nil
	}
	if len(r.statements) == 0 {
		return 0, errAllRead
	}
	_, err := r.db.Exec(r.statements[0])
	r.awaited = r.awaited[1:]
	r.statements = r.statements[1:]
	return len(text), err
}

func TestFollowingGoesOnWhenTheRobotRestarts(t *testing.T) {
	log, err := logfile.Open(robottest.Path(t, "sessions.db3"))
	if err != nil {
		t.Fatal(err)
	}
	db, err := sql.Open("sqlite", log.Path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = db.Close() }()
	out := &restarter{
		db:      db,
		awaited: []string{`"run":2`, `"path":"mission","from":"IDLE","to":"RUNNING","us":5,"run":3`, `"path":"patrol or retreat","from":"IDLE","to":"RUNNING","us":6,"run":4`},
		statements: []string{
			`BEGIN; INSERT INTO Definitions SELECT NULL, date, xml_tree FROM Definitions WHERE session_id = 1;
				INSERT INTO Transitions VALUES (5, 3, 1, 0, 1, ''); COMMIT`,
			`BEGIN; INSERT INTO Definitions SELECT NULL, date, xml_tree FROM Definitions WHERE session_id = 2;
				DELETE FROM Definitions WHERE session_id < 4; DELETE FROM Transitions; INSERT INTO Transitions VALUES (6, 4, 1, 0, 1, ''); COMMIT`,
		},
	}
	printer := &logPrinter{logCommand: &logCommand{format: format{name: "jsonl"}, follow: true}, log: log, out: out, remarks: io.Discard, remarked: map[string]bool{}}
	ended := make(chan error, 1)
	go func() { ended <- printer.print() }()
	select {
	case err := <-ended:
		if !errors.Is(err, errAllRead) {
			t.Error(err)
		}
	case <-time.After(time.Minute):
		t.Error("it has gone silent")
	}
}
