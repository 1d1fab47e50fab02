package robot

import (
	"database/sql"
	"errors"
	"fmt"
	"math"
	"net/url"
	"path/filepath"
	"strings"
	"time"

	_ "modernc.org/sqlite" // the driver

	"bttui/engine"
)

const sqliteMark = "SQLite format 3\x00"

// database reads SqliteLogger's file afresh each time, and never locks it: the robot's writer aborts if it
// finds a lock. So a read may see a write half done, and fail.
type database struct {
	*sql.DB
	uidColumn, extraColumn string
}

func openDatabase(path string) (*database, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	uri := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: "mode=ro&immutable=1"}
	db, err := sql.Open("sqlite", uri.String())
	if err != nil {
		return nil, err
	}
	d := &database{db, "node_uid", "extra_data"}
	var tables int
	var columns sql.NullString
	err = db.QueryRow(`SELECT (SELECT count(*) FROM sqlite_schema WHERE type = 'table' AND name IN ('Definitions', 'Transitions') AND sql NOT LIKE 'CREATE VIRTUAL%'),
		(SELECT group_concat(name) FROM pragma_table_info('Transitions'))`).Scan(&tables, &columns)
	if err == nil && tables != 2 {
		err = errors.New("it has no Definitions and Transitions tables, so BehaviorTree.CPP did not write it; a rosbag is a .db3 too")
	}
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	if !strings.Contains(columns.String, d.uidColumn) { // 4.5
		d.uidColumn = "uid"
	}
	if !strings.Contains(columns.String, d.extraColumn) {
		d.extraColumn = "''"
	}
	return d, nil
}

func (d *database) runs() (runs []Run, err error) {
	rows, err := d.Query(`SELECT session_id, coalesce(date, ''), substr(xml_tree, 1, 400), coalesce(count, 0), coalesce(span, 0) FROM Definitions LEFT JOIN
		(SELECT session_id, count(*) AS count, max(timestamp) - min(timestamp) AS span FROM Transitions GROUP BY session_id) USING (session_id) ORDER BY 1`)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, rows.Err(), rows.Close()) }()
	for rows.Next() {
		var run Run
		var opening string
		var microseconds int64
		if err := rows.Scan(&run.ID, &run.Date, &opening, &run.Transitions, &microseconds); err != nil {
			return nil, err
		}
		_, opening, _ = strings.Cut(opening, ` ID="`)
		run.Tree, _, _ = strings.Cut(opening, `"`)
		run.Lasts = time.Duration(microseconds) * time.Microsecond
		runs = append(runs, run)
	}
	return runs, nil
}

func (d *database) open(run int) (*Recording, error) {
	var description string
	var start sql.NullInt64
	err := d.QueryRow(`SELECT xml_tree, (SELECT timestamp FROM Transitions WHERE session_id = ?1 ORDER BY timestamp LIMIT 1) FROM Definitions WHERE session_id = ?1`, run).Scan(&description, &start)
	if err != nil {
		return nil, err
	}
	tree, err := ParseTree(description)
	if err != nil {
		return nil, errors.New(err.Error()) // the position is in the XML, not in the file
	}
	return NewRecording(tree, start.Int64), nil
}

// readMore relies on the logger's making each timestamp later than the one before.
func (d *database) readMore(run int, into *Recording) (err error) {
	after := int64(math.MinInt64)
	if into.Len() > 0 {
		after = into.Stamp(into.Len() - 1)
	}
	rows, err := d.Query(fmt.Sprintf(`SELECT timestamp, %s, state, coalesce(%s, '') FROM Transitions WHERE timestamp > ? AND session_id = ? ORDER BY timestamp`, d.uidColumn, d.extraColumn), after, run)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, rows.Err(), rows.Close()) }()
	var stamp, uid, state int64
	var extra string
	for rows.Next() {
		if err := rows.Scan(&stamp, &uid, &state, &extra); err != nil {
			return err
		}
		if into.Len() == 0 {
			into.Start = stamp
		}
		if uid != int64(uint16(uid)) || state != int64(uint8(state)) {
			return fmt.Errorf("transition %d has uid %d and status %d", into.Len()+1, uid, state)
		}
		if err := into.Add(stamp-into.Start, uint16(uid), engine.Status(state)); err != nil {
			return err
		}
		if extra != "" {
			into.Extras[into.Len()-1] = extra
		}
	}
	return nil
}
