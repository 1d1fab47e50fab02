package sqlite

import (
	"database/sql"
	"errors"
	"math"
	"slices"
	"strings"
	"time"

	"bttui/engine/robot"
)

// session is a row of Definitions, with what is known of its rows in Transitions.
type session struct {
	id   int
	date string
	tree string
	rows span
}

// span sums up some rows of Transitions: how many there are, and their first and last timestamps.
type span struct {
	count       int
	first, last int64
}

func (s span) followedBy(later span) span {
	switch {
	case s.count == 0:
		return later
	case later.count == 0:
		return s
	}
	return span{count: s.count + later.count, first: s.first, last: later.last}
}

func (s session) summary() robot.RunSummary {
	return robot.RunSummary{
		Number:      s.id,
		Date:        s.date,
		Tree:        s.tree,
		Transitions: s.rows.count,
		Duration:    time.Duration(s.rows.last-s.rows.first) * time.Microsecond,
	}
}

// sessions lists the sessions in order. It builds on the known ones, from the last call, if it can.
func (db *database) sessions(known []session) ([]session, error) {
	sessions, err := db.definitions()
	if err != nil {
		return nil, err
	}
	if len(sessions) == 0 {
		return nil, errors.New("it holds no runs")
	}
	from := int64(math.MinInt64)
	if slices.EqualFunc(sessions, known, haveSameDefinition) && db.hasOnlyGrown(known) {
		copy(sessions, known)
		from = known[len(known)-1].rows.last + 1
	}
	added, err := db.spansFrom(from)
	if err != nil {
		return nil, err
	}
	for i, session := range sessions {
		sessions[i].rows = session.rows.followedBy(added[session.id])
	}
	return sessions, nil
}

func haveSameDefinition(a, b session) bool {
	return a.id == b.id && a.date == b.date && a.tree == b.tree
}

// hasOnlyGrown reports whether all the rows that have not been counted come after those of the newest session.
// That is not so if the file was replaced, or if the robot's clock was set back between two sessions.
func (db *database) hasOnlyGrown(known []session) bool {
	newest := known[len(known)-1]
	for _, other := range known {
		if other.rows.last > newest.rows.last {
			return false
		}
	}
	return db.hasRow(newest.id, newest.rows.first) && db.hasRow(newest.id, newest.rows.last)
}

// hasRow reports false on an error too. The count of the whole table that follows will report that.
func (db *database) hasRow(sessionID int, timestamp int64) bool {
	const query = `SELECT EXISTS (SELECT 1 FROM Transitions WHERE timestamp = ? AND session_id = ?)`
	var exists bool
	err := db.QueryRow(query, timestamp, sessionID).Scan(&exists)
	return err == nil && exists
}

// definitions lists the sessions, with no rows counted.
func (db *database) definitions() (sessions []session, err error) {
	const query = `SELECT session_id, coalesce(date, ''), substr(xml_tree, 1, 400) FROM Definitions ORDER BY 1`
	err = db.Each(func(row *sql.Rows) error {
		var s session
		var opening string
		if err := row.Scan(&s.id, &s.date, &opening); err != nil {
			return err
		}
		s.tree = firstID(opening)
		sessions = append(sessions, s)
		return nil
	}, query)
	return sessions, err
}

// firstID returns the first ID attribute in some XML, which is the main tree's.
func firstID(xml string) string {
	_, rest, _ := strings.Cut(xml, ` ID="`)
	id, _, _ := strings.Cut(rest, `"`)
	return id
}

// spansFrom sums up the rows from a timestamp on, by session. It takes a batch at a time, since SQLite groups rows by sorting
// them, and does that in memory.
func (db *database) spansFrom(timestamp int64) (map[int]span, error) {
	const batchSize = 50_000
	const query = `SELECT session_id, count(*), min(timestamp), max(timestamp) FROM (
		SELECT session_id, timestamp FROM Transitions
		WHERE timestamp >= ? AND typeof(session_id) = 'integer' ORDER BY timestamp LIMIT ?) GROUP BY session_id`
	spans := map[int]span{}
	for {
		count, latest := 0, timestamp
		err := db.Each(func(row *sql.Rows) error {
			var id int
			var batch span
			err := row.Scan(&id, &batch.count, &batch.first, &batch.last)
			spans[id] = spans[id].followedBy(batch)
			count += batch.count
			latest = max(latest, batch.last)
			return err
		}, query, timestamp, batchSize)
		if err != nil || count < batchSize || latest == math.MaxInt64 {
			return spans, err
		}
		timestamp = latest + 1
	}
}
