// Package sqlite reads the databases of BehaviorTree.CPP's SqliteLogger.
//
// The table Definitions has a row for each run, which the logger calls a session. Transitions has the rows of
// all the runs. Its key is the timestamp, which the logger makes later for each row than for the one before.
package sqlite

import (
	"database/sql"
	"errors"
	"fmt"
	"math"

	"bttui/engine"
	"bttui/engine/robot"
)

// Source reads a database that may still grow. It keeps the file open only while it reads, and never locks it.
type Source struct {
	path     string
	sessions []session
	// chosen is nil until a run has been.
	chosen *run
}

// run is a session that has been read up to a row.
type run struct {
	number    int
	recording *robot.Recording
	// rows are those that it has had.
	rows span
}

// New returns a source that has read nothing yet.
func New(path string) *Source { return &Source{path: path} }

// Refresh lists the runs, and reads the rest of the chosen one. While the robot only adds to the newest run, it
// reads only the new rows.
func (s *Source) Refresh() (robot.Contents, error) {
	err := withDatabase(s.path, s.readNew)
	var contents robot.Contents
	if s.chosen != nil {
		contents.Recording = s.chosen.recording
	}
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
	if s.chosen == nil {
		return nil
	}
	rows, isListed := s.rowsOf(s.chosen.number)
	if !isListed { // The logger has deleted it.
		return nil
	}
	description, err := db.description(s.chosen.number)
	if err != nil {
		return err
	}
	// A new file gives its first run the number that the old one did.
	had := s.chosen.rows
	if description != s.chosen.recording.Tree.Description || had.count > 0 && rows.count > 0 && rows.first != had.first {
		return s.choose(db, s.chosen.number)
	}
	return db.readTransitions(s.chosen, rows)
}

func (s *Source) rowsOf(number int) (rows span, isListed bool) {
	for _, session := range s.sessions {
		if session.id == number {
			return session.rows, true
		}
	}
	return span{}, false
}

// Choose reads a run, as far as the last Refresh saw it.
func (s *Source) Choose(number int) (*robot.Recording, error) {
	if err := withDatabase(s.path, func(db *database) error { return s.choose(db, number) }); err != nil {
		return nil, err
	}
	return s.chosen.recording, nil
}

func (s *Source) choose(db *database, number int) error {
	description, err := db.description(number)
	if err != nil {
		return err
	}
	tree, err := robot.ParseTree(description)
	if err != nil {
		// The error is not wrapped, because its position is in the XML and not in the file.
		return errors.New(err.Error())
	}
	fresh := &run{number: number, recording: robot.NewRecording(tree, 0)}
	rows, _ := s.rowsOf(number)
	if err := db.readTransitions(fresh, rows); err != nil {
		return err
	}
	s.chosen = fresh
	return nil
}

func (db *database) description(sessionID int) (xml string, err error) {
	err = db.QueryRow(`SELECT xml_tree FROM Definitions WHERE session_id = ?`, sessionID).Scan(&xml)
	return xml, err
}

// readTransitions adds those of a session's rows that a run lacks. Its first row is the recording's start.
func (db *database) readTransitions(into *run, all span) error {
	if all.count == 0 {
		return nil
	}
	from := all.first
	if into.rows.count > 0 {
		from = into.rows.last + 1
	}
	query := fmt.Sprintf(`SELECT timestamp, %s, state, coalesce(%s, '') FROM Transitions
		WHERE timestamp BETWEEN ? AND ? AND session_id = ? ORDER BY timestamp`, db.uidColumn, db.extraColumn)
	var stamp, uid, status int64
	var extra string
	return db.Each(func(row *sql.Rows) error {
		fault := row.Scan(&stamp, &uid, &status, &extra)
		if into.rows.count == 0 {
			into.recording.Start = stamp
		}
		into.rows = into.rows.followedBy(span{count: 1, first: stamp, last: stamp})
		if fault == nil {
			fault = addRow(into.recording, stamp, uid, status, extra)
		}
		if fault != nil {
			return into.recording.PassOver(fault)
		}
		return nil
	}, query, from, all.last, into.number)
}

func addRow(to *robot.Recording, stamp, uid, status int64, extra string) error {
	if uid < 0 || uid > math.MaxUint16 || status < 0 || status > math.MaxUint8 {
		return fmt.Errorf("transition %d has uid %d and status %d", to.Len()+1, uid, status)
	}
	err := to.Add(stamp-to.Start, uint16(uid), engine.Status(status))
	if err == nil && extra != "" {
		to.AddExtra(extra)
	}
	return err
}
