// Package dbfile opens an SQLite file for reading with no lock, and without creating any file beside it. A robot's
// program may abort if its writer finds a lock.
//
// SQLite itself does that only for a file that it is told never changes, and then it ignores the write-ahead log and
// refuses a file that is cut off. So it is shown an image: the file with the log's pages in place of the older ones,
// under a header that gives the size which the image has. A read may still see a write half done, and fail.
package dbfile

import (
	"database/sql"
	"errors"
	"io"
	"io/fs"
	"os"
	"time"

	_ "modernc.org/sqlite" // This registers the driver.
	"modernc.org/sqlite/vfs"
)

// Mark is what every SQLite file begins with, whoever wrote it.
const Mark = "SQLite format 3\x00"

// LogSuffix makes the path of a database into that of its write-ahead log.
const LogSuffix = "-wal"

// DB is an open database.
type DB struct {
	*sql.DB
	// IsCut is set if the file is shorter than its header says.
	IsCut bool

	image *image
}

// With opens the database in a file for use. logPath is where its write-ahead log would be.
func With(file io.ReaderAt, size int64, logPath string, use func(*DB) error) error {
	var log io.ReaderAt
	if opened, err := os.Open(logPath); err == nil {
		defer func() { _ = opened.Close() }()
		log = opened
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	image, err := newImage(file, size, log)
	if err != nil {
		return err
	}
	name, system, err := vfs.New(image)
	if err != nil {
		return err
	}
	// The image has no place for the temporary files of a large sort.
	conn, err := sql.Open("sqlite", "file:"+imageName+"?mode=ro&immutable=1&_pragma=temp_store(memory)&vfs="+name)
	if err == nil {
		err = errors.Join(use(&DB{DB: conn, IsCut: image.isCut, image: image}), conn.Close())
	}
	return errors.Join(err, system.Close())
}

// WithPath is With for a file that is not open. If that fails while the file is being written, it tries again.
func WithPath(path string, use func(*DB) error) error {
	const attempts, pause = 10, 7 * time.Millisecond
	for attempt := 1; ; attempt++ {
		err := withPathOnce(path, use)
		if err == nil || attempt == attempts || time.Since(StampOf(path).modified).Abs() > time.Second {
			return err
		}
		time.Sleep(pause)
	}
}

func withPathOnce(path string, use func(*DB) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	return With(file, info.Size(), path+LogSuffix, use)
}

// HasTables reports whether it has real tables of all these names. A view or a virtual table could run any query.
func (db *DB) HasTables(names ...string) (bool, error) {
	const query = `SELECT count(*) FROM sqlite_schema WHERE type = 'table' AND name = ? AND sql NOT LIKE 'CREATE VIRTUAL%'`
	for _, name := range names {
		var count int
		if err := db.QueryRow(query, name).Scan(&count); err != nil || count == 0 {
			return false, err
		}
	}
	return true, nil
}

// Each runs a query, and calls visit for each row.
func (db *DB) Each(visit func(row *sql.Rows) error, query string, args ...any) error {
	rows, err := db.Query(query, args...)
	if err != nil {
		return err
	}
	for err == nil && rows.Next() {
		err = visit(rows)
	}
	return errors.Join(err, rows.Err(), rows.Close())
}

// Stamp changes whenever a file does, or the write-ahead log beside it. It serves for a file of any kind.
type Stamp struct {
	file     fs.FileInfo // nil if there is none
	size     int64
	modified time.Time
}

// StampOf returns the present one.
func StampOf(path string) Stamp {
	file, err := os.Stat(path)
	if err != nil {
		return Stamp{}
	}
	stamp := Stamp{file: file, size: file.Size(), modified: file.ModTime()}
	if log, err := os.Stat(path + LogSuffix); err == nil {
		stamp.size += log.Size()
		if log.ModTime().After(stamp.modified) {
			stamp.modified = log.ModTime()
		}
	}
	return stamp
}

// Equal reports whether nothing has changed between two stamps.
func (s Stamp) Equal(later Stamp) bool {
	return s.IsContinuedBy(later) && s.size == later.size && s.modified.Equal(later.modified)
}

// IsContinuedBy reports whether a later stamp is of the same file, which has not shrunk.
func (s Stamp) IsContinuedBy(later Stamp) bool {
	return s.file != nil && later.file != nil && os.SameFile(s.file, later.file) && later.file.Size() >= s.file.Size()
}
