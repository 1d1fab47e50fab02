package robot

import (
	"encoding/binary"

	"bttui/engine"
)

// RecordSize is the size of a transition in a .btlog and on the wire: six bytes of microseconds since the
// start, two of uid and one of the new status.
const RecordSize = 9

// The first eight bytes of a record are read as one number, with the time below the uid.
const (
	timeBits = 48
	uidBits  = 16
	timeMask = 1<<timeBits - 1
)

// MaxOffset bounds a transition's distance from the start, in microseconds either way. It is over four years.
const MaxOffset = 1 << (timeBits - 1)

// RecordUID returns the uid in a record.
func RecordUID(record []byte) uint16 { return binary.LittleEndian.Uint16(record[timeBits/8:]) }

// recordOffset returns the time in a record. The shifts extend its sign: it is negative if the robot's clock
// was set back.
func recordOffset(record []byte) int64 {
	return int64(binary.LittleEndian.Uint64(record)<<uidBits) >> uidBits
}

func appendRecord(out []byte, offset int64, uid uint16, status byte) []byte {
	out = binary.LittleEndian.AppendUint64(out, uint64(offset)&timeMask|uint64(uid)<<timeBits)
	return append(out, status)
}

// AddRecords appends the whole records among some bytes, up to the first faulty one. Their times count from
// base microseconds after the start.
func (r *Recording) AddRecords(records []byte, base int64) error {
	for ; len(records) >= RecordSize; records = records[RecordSize:] {
		status := engine.Status(records[RecordSize-1])
		reading := AsLogged
		if status == engine.Idle {
			reading = r.readingOfFirst(records)
		}
		if err := r.addByUID(base+recordOffset(records), RecordUID(records), status, reading); err != nil {
			return err
		}
	}
	return nil
}

// readingOfFirst returns that of the first of some records, which is a change to IDLE.
func (r *Recording) readingOfFirst(records []byte) Reading {
	next := records[RecordSize:]
	if len(next) < RecordSize || RecordUID(next) != RecordUID(records) {
		return AsLogged
	}
	node := r.Tree.Node(RecordUID(records))
	return r.Tree.ReadingBefore(Transition{Node: node, From: r.totals[node].Status}, engine.Status(next[RecordSize-1]))
}

// AppendRecord appends a transition's record to some bytes, as the library would have written it.
func (r *Recording) AppendRecord(out []byte, index int) []byte {
	t := r.At(index)
	return appendRecord(out, r.Stamp(index)-r.Start, r.Tree.describedUID(t.Node), byte(t.To))
}
