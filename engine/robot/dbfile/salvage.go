package dbfile

import (
	"encoding/binary"
	"iter"
)

// A table is a tree of pages, with its rows in the leaves. A cut can take an inner page and spare the leaves below it,
// which no query can then reach. This file reads such leaves by themselves, as sqlite.org/fileformat.html lays them out.

// Row is a row of some table, as a leaf page holds it.
type Row struct {
	ID int64

	image *image
	// local is as much of its record as is in the page. The rest of its size is in a chain that begins at overflow.
	local    []byte
	size     int64
	overflow uint32
}

// LeavesBackward yields the rows of each leaf page, from the file's end towards its start. They may be of any table.
func (db *DB) LeavesBackward() iter.Seq[[]Row] {
	const tableLeaf = 0x0D
	m := db.image
	return func(yield func([]Row) bool) {
		for offset := m.fileSize - m.fileSize%m.pageSize - m.pageSize; offset > 0; offset -= m.pageSize {
			var kind [1]byte
			if _, err := m.ReadAt(kind[:], offset); err != nil || kind[0] != tableLeaf {
				continue
			}
			page := make([]byte, m.pageSize)
			if _, err := m.ReadAt(page, offset); err == nil && !yield(m.rowsIn(page)) {
				return
			}
		}
	}
}

func (m *image) rowsIn(page []byte) (rows []Row) {
	const countAt, pointersAt = 3, 8
	count := min(int(binary.BigEndian.Uint16(page[countAt:])), (len(page)-pointersAt)/2)
	for i := range count {
		cell := page[min(int(binary.BigEndian.Uint16(page[pointersAt+2*i:])), len(page)):]
		size, cell := cutVarint(cell)
		id, cell := cutVarint(cell)
		row := Row{ID: id, image: m, size: size}
		local := m.localSize(size)
		switch {
		case size <= 0 || local > int64(len(cell)):
			continue
		case local < size && local+4 <= int64(len(cell)):
			row.overflow = binary.BigEndian.Uint32(cell[local:])
		}
		row.local = cell[:local]
		rows = append(rows, row)
	}
	return rows
}

// localSize returns how much of a record of some size its leaf holds.
func (m *image) localSize(size int64) int64 {
	most, least := m.pageSize-35, (m.pageSize-12)*32/255-23
	if size <= most {
		return size
	}
	if filling := least + (size-least)%(m.pageSize-4); filling <= most {
		return filling
	}
	return least
}

// cutVarint reads a number of seven bits to the byte. None here needs the ninth, which has eight.
func cutVarint(data []byte) (number int64, rest []byte) {
	for i, b := range data[:min(len(data), 8)] {
		number = number<<7 | int64(b&0x7F)
		if b < 0x80 {
			return number, data[i+1:]
		}
	}
	return 0, nil
}

// The types of a record's values. Those from 1 to 6 are integers of these sizes, and from firstSized on they are blobs and
// texts by turns.
var fixedSizes = [firstSized]int64{0, 1, 2, 3, 4, 6, 8, 8}

const (
	largestInteger, zero, one = 6, 8, 9
	firstSized                = 12
)

// locate returns the type of a column's value, and where in the record that lies. The type is -1 if it has no such column.
func (r Row) locate(column int) (kind, offset, size int64) {
	offset, header := cutVarint(r.local)
	end := len(r.local) - int(min(offset, int64(len(r.local))))
	for i := 0; len(header) > end; i++ {
		kind, header = cutVarint(header)
		size = (kind - firstSized) / 2
		if kind < firstSized {
			size = fixedSizes[kind]
		}
		if i == column {
			return kind, offset, size
		}
		offset += size
	}
	return -1, 0, 0
}

// Integer returns a column's value if that is an integer, and is in the leaf.
func (r Row) Integer(column int) (number int64, isOne bool) {
	kind, offset, size := r.locate(column)
	switch {
	case kind == zero || kind == one:
		return kind - zero, true
	case kind < 1 || kind > largestInteger || offset < 0 || offset+size > int64(len(r.local)):
		return 0, false
	}
	number = int64(int8(r.local[offset]))
	for _, b := range r.local[offset+1 : offset+size] {
		number = number<<8 | int64(b)
	}
	return number, true
}

// Blob returns a column's value if that is a blob which the file has whole, in a record of no more than a limit.
func (r Row) Blob(column int, limit int64) (data []byte, isOne bool) {
	kind, offset, size := r.locate(column)
	if kind < firstSized || kind%2 != 0 || offset < 0 || offset+size > min(r.size, limit) {
		return nil, false
	}
	record := append([]byte(nil), r.local...)
	page := make([]byte, r.image.pageSize)
	for next := r.overflow; int64(len(record)) < offset+size; next = binary.BigEndian.Uint32(page) {
		if _, err := r.image.ReadAt(page, (int64(next)-1)*r.image.pageSize); next == 0 || err != nil {
			return nil, false
		}
		record = append(record, page[4:]...)
	}
	return record[offset : offset+size], true
}
