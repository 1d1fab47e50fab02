package sqlite

import (
	"cmp"
	"database/sql"
	"errors"
	"fmt"
	"strings"

	"bttui/engine/robot/dbfile"
)

// database is the file, opened with no lock.
type database struct {
	*dbfile.DB
	// These are SQL for the columns that differ between versions of the library.
	uidColumn, extraColumn string
}

// withDatabase opens the file afresh for use.
func withDatabase(path string, use func(*database) error) error {
	err := dbfile.WithPath(path, func(file *dbfile.DB) error {
		db, err := newDatabase(file)
		if err != nil {
			return err
		}
		return use(db)
	})
	if err != nil {
		return fmt.Errorf("the database cannot be read: %w", err)
	}
	return nil
}

func newDatabase(file *dbfile.DB) (*database, error) {
	if isLog, err := file.HasTables("Definitions", "Transitions"); !isLog {
		return nil, cmp.Or(err, errors.New("it has neither BehaviorTree.CPP's tables Definitions and Transitions, nor a bag's topics and messages"))
	}
	var columns sql.NullString
	if err := file.QueryRow(`SELECT group_concat(name) FROM pragma_table_info('Transitions')`).Scan(&columns); err != nil {
		return nil, err
	}
	db := &database{DB: file, uidColumn: "node_uid", extraColumn: "extra_data"}
	// Version 4.5 has another name for the first, and lacks the second.
	if !strings.Contains(columns.String, db.uidColumn) {
		db.uidColumn = "uid"
	}
	if !strings.Contains(columns.String, db.extraColumn) {
		db.extraColumn = "''"
	}
	return db, nil
}
