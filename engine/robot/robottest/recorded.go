// Package robottest has recordings of a real robot, and a stand-in that answers on loopback as that one did.
package robottest

import (
	"embed"
	"encoding/binary"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bttui/engine/robot"
	"bttui/engine/robot/btlog"
	"bttui/trees"
)

//go:embed recorded
var recorded embed.FS

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Read returns a recorded file.
func Read(t testing.TB, name string) []byte {
	t.Helper()
	data, err := recorded.ReadFile("recorded/" + name)
	must(t, err)
	return data
}

// File returns the path of a new file with these contents.
func File(t testing.TB, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	must(t, os.WriteFile(path, data, 0o644))
	return path
}

// Path returns that of a copy of a recorded file.
func Path(t testing.TB, name string) string { return File(t, name, Read(t, name)) }

// Nav2Folder returns that of a copy of Nav2's recordings and their trees, with those that users get as an example.
func Nav2Folder(t testing.TB) string {
	t.Helper()
	folder := filepath.Join(t.TempDir(), "nav2")
	for name, files := range map[string]fs.FS{"recorded/nav2": recorded, "robot": trees.FS} {
		part, err := fs.Sub(files, name)
		must(t, err)
		must(t, os.CopyFS(folder, part))
	}
	return folder
}

// Recording returns the run in the bytes of a .btlog.
func Recording(t testing.TB, data []byte) *robot.Recording {
	t.Helper()
	contents, err := btlog.New(File(t, "a.btlog", data)).Refresh()
	must(t, err)
	return contents.Recording
}

// Long returns a .btlog of so many transitions: the patrol's, over and over.
func Long(t testing.TB, transitions int) []byte {
	const perLap, lapMicroseconds = 86, 300_000
	patrol := Read(t, "patrol.btlog")
	headerSize := len(patrol) - perLap*robot.RecordSize
	log := make([]byte, 0, headerSize+transitions*robot.RecordSize)
	log = append(log, patrol[:headerSize]...)
	for i := range transitions {
		lap := i / perLap
		record := patrol[headerSize+i%perLap*robot.RecordSize:]
		// The time is the low end of the record's first eight bytes.
		log = binary.LittleEndian.AppendUint64(log, binary.LittleEndian.Uint64(record)+uint64(lap*lapMicroseconds))
		log = append(log, record[robot.RecordSize-1])
	}
	return log
}

// Seen returns the transitions that a recorded program itself saw, from its .tsv file. Each is a uid, a path,
// a status and a time, with tabs between.
func Seen(t testing.TB, name string) []string {
	t.Helper()
	lines := strings.Split(strings.TrimSpace(string(Read(t, name))), "\n")
	return lines[1:]
}

// Compare fails the test unless a recording has just the transitions of Seen. A logger's time may be a
// microsecond before the program's.
func Compare(t testing.TB, r *robot.Recording, seen []string) {
	t.Helper()
	if r.Len() != len(seen) {
		t.Fatalf("it has %d transitions, not %d", r.Len(), len(seen))
	}
	for i, want := range seen {
		transition := r.At(i)
		row := func(stamp int64) string {
			return fmt.Sprintf("%d\t%s\t%s\t%d", r.Tree.UID(transition.Node), r.Tree.Path(transition.Node), transition.To, stamp)
		}
		if want != row(r.Stamp(i)) && want != row(r.Stamp(i)+1) {
			t.Errorf("got %q, want %q", row(r.Stamp(i)), want)
		}
	}
}
