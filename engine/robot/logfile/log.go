// Package logfile opens a robot's log in any format that bttui knows, and follows it as it grows. A log is
// never locked or written.
//
// Reading has two phases, so that a screen need not wait for it. [Log.Read] and [Log.ReadRun] do all the I/O
// and build the recording. They change nothing that the Log shows, and may run on any goroutine, several at
// once. [Log.Apply] then takes their [Update] in constant time, on the goroutine that owns the Log:
//
//	update := log.Read()             // in the background, every FollowEvery
//	change, err := log.Apply(update) // where log.Recording is used
//
// An update is the whole state of the log, so updates may be dropped or come out of order.
//
// Each format is a package that implements [robot.Source], and a row of the table in formats.go.
package logfile

import (
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"bttui/engine/prose"
	"bttui/engine/robot"
)

// FollowEvery is how often a log is worth reading again.
const FollowEvery = 250 * time.Millisecond

// Log is what has been read of a log. Only Apply changes its fields.
type Log struct {
	Path string
	// Runs are those to choose from. It is nil if the format holds only one.
	Runs []robot.RunSummary
	// RunNumber is that of the chosen run, or 0 if Runs is nil.
	RunNumber int
	// Recording is the chosen run's, or nil if there is a choice to make. It stays the same pointer as it grows.
	Recording *robot.Recording
	// CutBytes counts the bytes at the log's end that are no whole transition.
	CutBytes int64

	reader  *reader
	applied version
}

// Open reads a log's list of runs, and the run if there is only one. It blocks. Its error is a source.Problem,
// as are all in this package.
func Open(path string) (*Log, error) {
	l := &Log{Path: path, reader: &reader{path: path}}
	_, err := l.Apply(l.Read())
	if err == nil && len(l.Runs) == 1 {
		_, err = l.Apply(l.ReadRun(l.Runs[0].Number))
	}
	if err != nil {
		return nil, err
	}
	return l, nil
}

// Update is a log as it stood after one read.
type Update struct {
	version   version
	contents  robot.Contents // Its recording is a snapshot.
	runNumber int
	err       error
}

// Read takes in what has been written since the last read. If nothing has, that costs one stat of the file.
func (l *Log) Read() Update { return l.reader.read() }

// ReadRun reads one of the Runs into a new recording. Unless it fails, later reads follow that run, even if
// this update is dropped.
func (l *Log) ReadRun(number int) Update { return l.reader.readRun(number) }

// Change is what an update did to a Log. Of several, Apply gives the last in this list.
type Change uint8

// The changes.
const (
	Unchanged  Change = iota
	Grown             // the log was written to, and Recording may be longer
	RunAdded          // Runs is longer, and Recording may be too
	BegunAgain        // the robot started the log afresh, and Recording is a new one
	RunChosen         // a ReadRun has taken effect, and Recording is a new one
)

// Apply shows an update, unless a later one is shown already. The error is that of the update's read. What was
// read before an error stays good, so the log may have changed too.
func (l *Log) Apply(u Update) (Change, error) {
	if u.version.updates <= l.applied.updates {
		return Unchanged, u.err
	}
	change := Grown
	switch {
	case u.version.choices != l.applied.choices:
		change = RunChosen
	case u.version.recordings != l.applied.recordings:
		change = BegunAgain
	case len(u.contents.Runs) > len(l.Runs):
		change = RunAdded
	}
	if u.contents.Recording != nil {
		if u.version.recordings != l.applied.recordings {
			l.Recording = new(robot.Recording)
		}
		l.Recording.CatchUp(u.contents.Recording)
	}
	l.Runs = u.contents.Runs
	l.CutBytes = u.contents.CutBytes
	l.RunNumber = u.runNumber
	l.applied = u.version
	return change, u.err
}

// Name is a name for files that are made from the chosen run.
func (l *Log) Name() string {
	name := strings.TrimSuffix(filepath.Base(l.Path), filepath.Ext(l.Path))
	if len(l.Runs) > 1 {
		return fmt.Sprint(name, "-run", l.RunNumber)
	}
	return name
}

// ListRuns names some runs for an error that asks the user to choose one.
func ListRuns(runs []robot.RunSummary) string {
	const most = 20
	names := make([]string, len(runs))
	for i, run := range runs {
		names[i] = fmt.Sprintf("%d (%s, %s)", run.Number, run.Tree, run.Date)
	}
	return prose.List(names, most)
}
