package rosbag

import (
	"cmp"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"bttui/engine/robot/dbfile"
	"bttui/engine/robot/topic"
)

// IsDatabase reports whether an SQLite file has the tables of a bag.
func IsDatabase(path string) (isBag bool) {
	// A file that cannot be read is no bag, and whoever reads it next will say why.
	_ = dbfile.WithPath(path, func(db *dbfile.DB) (err error) {
		isBag, err = db.HasTables("topics", "messages")
		return err
	})
	return isBag
}

// readDatabase reads the rows after the last one. It goes by their IDs, which are in the order of recording, and so
// needs no index.
func (f *file) readDatabase(db *dbfile.DB) error {
	if db.IsCut {
		f.complain("is shorter than its header says")
	}
	// This comes first, so that each row up to it is of a topic that is then listed. It stays 0 if it cannot be read.
	var endRow int64
	_ = db.QueryRow(`SELECT max(rowid) FROM messages`).Scan(&endRow)
	channels, err := f.readTopics(db)
	if err != nil || len(channels) == 0 {
		return err
	}
	var distribution string
	if has, _ := db.HasTables("schema"); has && db.QueryRow(`SELECT ros_distro FROM schema`).Scan(&distribution) == nil {
		f.bag.noteRelease(distribution)
	}
	fault := f.readRows(db, channels, f.lastRow, endRow, nil)
	if fault == nil {
		// While the robot has no goal, all the new rows are of other topics. The next read need not pass over them again.
		f.lastRow = max(f.lastRow, endRow)
		return nil
	}
	// After a fault, it tries ever further on for rows that can be read.
	for leap := int64(1); fault != nil && leap < 1<<32; leap *= 2 {
		if errors.Is(fault, topic.ErrTooLong) {
			return fault
		}
		if !f.stamp.Equal(dbfile.StampOf(f.path)) { // It met a write that was half done, and the next read will not.
			return nil
		}
		f.complain("has a part missing (%w)", fault)
		before := f.lastRow
		fault = f.readRows(db, channels, f.lastRow+leap, endRow, fault)
		if f.lastRow > before {
			leap = 1
		}
	}
	return f.salvage(db, channels)
}

// salvage reads the rows after the last one from the pages at the file's end, where a query no longer finds them. Its
// tables are only added to, so later rows are in later pages.
func (f *file) salvage(db *dbfile.DB, channels map[int64]*channel) error {
	const topicColumn, timeColumn, dataColumn = 1, 2, 3
	var found []dbfile.Row
pages:
	for rows := range db.LeavesBackward() {
		for _, row := range slices.Backward(rows) {
			topicID, hasTopic := row.Integer(topicColumn)
			_, hasTime := row.Integer(timeColumn)
			switch {
			case !hasTopic || !hasTime:
			case row.ID <= f.lastRow:
				break pages
			case channels[topicID] != nil:
				found = append(found, row)
			}
		}
	}
	slices.SortFunc(found, func(a, b dbfile.Row) int { return cmp.Compare(a.ID, b.ID) })
	for _, row := range found {
		topicID, _ := row.Integer(topicColumn)
		if data, isWhole := row.Blob(dataColumn, topic.MaxMessageSize); isWhole && row.ID > f.lastRow {
			f.lastRow = row.ID
			if err := channels[topicID].take(data); err != nil {
				return err
			}
		}
	}
	return nil
}

// readTopics returns the channels of the log topics, by their IDs.
func (f *file) readTopics(db *dbfile.DB) (map[int64]*channel, error) {
	if isBag, err := db.HasTables("topics", "messages"); !isBag {
		return nil, cmp.Or(err, errors.New("it has not the tables of a bag"))
	}
	channels := map[int64]*channel{}
	err := db.Each(func(row *sql.Rows) error {
		var id int64
		var name, messageType string
		if err := row.Scan(&id, &name, &messageType); err != nil {
			return err
		}
		if channel := f.bag.channelFor(name, messageType); channel != nil {
			channels[id] = channel
		}
		return nil
	}, `SELECT id, name, type FROM topics`)
	return channels, err
}

// readRows reads the log's messages after a row. endRow serves only to show the progress. earlier is the fault for
// which it passes over some, or nil.
func (f *file) readRows(db *dbfile.DB, channels map[int64]*channel, after, endRow int64, earlier error) error {
	var ids []string
	for id := range channels {
		ids = append(ids, strconv.FormatInt(id, 10))
	}
	size := sizeOf(f.path)
	query := fmt.Sprintf(`SELECT rowid, topic_id, iif(length(data) <= %d, data, NULL) FROM messages NOT INDEXED
		WHERE rowid > ? AND topic_id IN (%s) ORDER BY rowid`, topic.MaxMessageSize, strings.Join(ids, ","))
	return db.Each(func(row *sql.Rows) error {
		var rowID, topicID int64
		var data sql.RawBytes
		if err := row.Scan(&rowID, &topicID, &data); err != nil {
			return err
		}
		channel := channels[topicID]
		if rowID <= f.lastRow || channel == nil {
			return errors.New("its rows are out of order")
		}
		if earlier != nil {
			if err := f.bag.addGap(earlier); err != nil {
				return err
			}
			earlier = nil
		}
		f.lastRow = rowID
		f.progress(int64(float64(size) * float64(rowID) / float64(max(endRow, rowID, 1))))
		return channel.take(data)
	}, query, after)
}
