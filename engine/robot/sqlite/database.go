package sqlite

import (
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	_ "modernc.org/sqlite" // This registers the driver.
)

// database is the file, opened with no lock, because the robot's program aborts if its logger finds one. So a
// read may see a write half done, and fail.
type database struct {
	conn *sql.DB
	// These are SQL for the columns that differ between versions of the library.
	uidColumn, extraColumn string
}

// withDatabase opens the file afresh for use. If that fails while the file is being written, it tries again.
func withDatabase(path string, use func(*database) error) error {
	const attempts, pause = 10, 7 * time.Millisecond
	for attempt := 1; ; attempt++ {
		db, err := openDatabase(path)
		if err == nil {
			err = errors.Join(use(db), db.conn.Close())
		}
		if err == nil {
			return nil
		}
		if attempt == attempts || !wasJustWritten(path) {
			return fmt.Errorf("the database cannot be read: %w", err)
		}
		time.Sleep(pause)
	}
}

func wasJustWritten(path string) bool {
	info, err := os.Stat(path)
	return err == nil && time.Since(info.ModTime()).Abs() <= time.Second
}

func openDatabase(path string) (*database, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	uri := url.URL{
		Scheme:   "file",
		Path:     "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		RawQuery: "mode=ro&immutable=1",
	}
	conn, err := sql.Open("sqlite", uri.String())
	if err != nil {
		return nil, err
	}
	columns, err := transitionColumns(conn)
	if err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	db := &database{conn: conn, uidColumn: "node_uid", extraColumn: "extra_data"}
	// Version 4.5 has another name for the first, and lacks the second.
	if !strings.Contains(columns, db.uidColumn) {
		db.uidColumn = "uid"
	}
	if !strings.Contains(columns, db.extraColumn) {
		db.extraColumn = "''"
	}
	return db, nil
}

// transitionColumns checks that the logger's tables are there, and returns the names of the columns of
// Transitions, joined by commas.
func transitionColumns(conn *sql.DB) (string, error) {
	const query = `SELECT
		(SELECT count(*) FROM sqlite_schema
			WHERE type = 'table' AND name IN ('Definitions', 'Transitions') AND sql NOT LIKE 'CREATE VIRTUAL%'),
		(SELECT group_concat(name) FROM pragma_table_info('Transitions'))`
	var tables int
	var columns sql.NullString
	if err := conn.QueryRow(query).Scan(&tables, &columns); err != nil {
		return "", err
	}
	if tables != 2 {
		return "", errors.New("it has no Definitions and Transitions tables, so BehaviorTree.CPP did not write it; a rosbag is a .db3 too")
	}
	return columns.String, nil
}
