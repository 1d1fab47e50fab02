// Package sqlite reads the databases of BehaviorTree.CPP's SqliteLogger.
//
// The table Definitions has a row for each run, which the logger calls a session. Transitions has the rows of
// all the runs. Its key is the timestamp, which the logger makes later for each row than for the one before.
package sqlite

import (
	"errors"
	"fmt"
	"math"

	"bttui/engine"
	"bttui/engine/robot"
)

// Mark is what every SQLite file begins with, whoever wrote it.
const Mark = "SQLite format 3\x00"

// Source reads a database that may still grow. It keeps the file open only while it reads, and never locks it.
type Source struct {
	path     string
	sessions []session
	// recording is the chosen run, which has this number. It is nil until one is chosen.
	recording *robot.Recording
	number    int
}

// New returns a source that has read nothing yet.
func New(path string) *Source { return &Source{path: path} }

// Refresh lists the runs, and reads the rest of the chosen one. While the robot only adds to the newest run, it
// reads only the new rows.
func (s *Source) Refresh() (robot.Contents, error) {
	err := withDatabase(s.path, s.readNew)
	contents := robot.Contents{Recording: s.recording}
	for _, session := range s.sessions {
		contents.Runs = append(contents.Runs, session.summary())
	}
	return contents, err
}

func (s *Source) readNew(db *database) error {
	sessions, err := db.sessions(s.sessions)
	if err != nil {
		return err
	}
	s.sessions = sessions
	if s.recording == nil {
		return nil
	}
	return db.readTransitions(s.number, s.rowsOf(s.number), s.recording)
}

// rowsOf returns an empty span if the logger has deleted the run.
func (s *Source) rowsOf(number int) span {
	for _, session := range s.sessions {
		if session.id == number {
			return session.rows
		}
	}
	return span{}
}

// Choose reads a run, as far as the last Refresh saw it.
func (s *Source) Choose(number int) (*robot.Recording, error) {
	var recording *robot.Recording
	err := withDatabase(s.path, func(db *database) error {
		tree, err := db.tree(number)
		if err != nil {
			return err
		}
		recording = robot.NewRecording(tree, 0)
		return db.readTransitions(number, s.rowsOf(number), recording)
	})
	if err != nil {
		return nil, err
	}
	s.recording = recording
	s.number = number
	return recording, nil
}

func (db *database) tree(sessionID int) (*robot.Tree, error) {
	var description string
	err := db.conn.QueryRow(`SELECT xml_tree FROM Definitions WHERE session_id = ?`, sessionID).Scan(&description)
	if err != nil {
		return nil, err
	}
	tree, err := robot.ParseTree(description)
	if err != nil {
		// The error is not wrapped, because its position is in the XML and not in the file.
		return nil, errors.New(err.Error())
	}
	return tree, nil
}

// readTransitions adds those of a session's rows that a recording lacks. Its first row is the recording's start.
func (db *database) readTransitions(sessionID int, all span, into *robot.Recording) (err error) {
	if all.count == 0 {
		return nil
	}
	from := all.first
	if into.Len() > 0 {
		from = into.Stamp(into.Len()-1) + 1
	}
	query := fmt.Sprintf(`SELECT timestamp, %s, state, coalesce(%s, '') FROM Transitions
		WHERE timestamp BETWEEN ? AND ? AND session_id = ? ORDER BY timestamp`, db.uidColumn, db.extraColumn)
	rows, err := db.conn.Query(query, from, all.last, sessionID)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, rows.Err(), rows.Close()) }()
	var stamp, uid, status int64
	var extra string
	for rows.Next() {
		if err := rows.Scan(&stamp, &uid, &status, &extra); err != nil {
			return err
		}
		if into.Len() == 0 {
			into.Start = stamp
		}
		if uid < 0 || uid > math.MaxUint16 || status < 0 || status > math.MaxUint8 {
			return fmt.Errorf("transition %d has uid %d and status %d", into.Len()+1, uid, status)
		}
		if err := into.Add(stamp-into.Start, uint16(uid), engine.Status(status)); err != nil {
			return err
		}
		if extra != "" {
			into.AddExtra(extra)
		}
	}
	return nil
}
