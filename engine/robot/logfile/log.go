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
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"bttui/engine/project"
	"bttui/engine/prose"
	"bttui/engine/robot"
	"bttui/engine/robot/rosbag"
)

// FollowEvery is how often a log is worth reading again.
const FollowEvery = 250 * time.Millisecond

// StandardInput is the path that stands for it.
const StandardInput = "-"

// Options are what the user has said of a log. The zero value will do for any.
type Options struct {
	// Trees are files for a log that does not hold its tree, and Config says how to load one.
	Trees  []string
	Config project.Config
	// Topic chooses among those of a bag. It may be empty.
	Topic string
	// Nodes are selectors for the subtrees to show. With none, all are shown.
	Nodes []string
	// Progress, if set, is told how many of the log's bytes a read has gone through.
	Progress func(done, total int64)
}

// Log is what has been read of a log. Only Apply changes its fields.
type Log struct {
	Path    string
	Options Options
	// Its Recording is nil if there is a choice to make. It stays the same pointer as it grows.
	robot.Contents
	// RunNumber is that of the chosen run, or 0.
	RunNumber int

	reader  *reader
	applied version
}

// Open is Options.Open with none.
func Open(path string) (*Log, error) { return Options{}.Open(path) }

// Open reads a log's list of runs, and the run if there is only one. It blocks. Its error is a source.Problem or several,
// as are all in this package.
func (o Options) Open(path string) (*Log, error) {
	l := &Log{Path: path, Options: o, reader: &reader{path: path, options: o}}
	_, err := l.Apply(l.Read())
	if err == nil && o.Topic != "" && !l.IsStream {
		_, err = l.Apply(l.ReadTopic(o.Topic))
	}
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

// ReadTopic lists the runs on one of the Topics, and leaves none of them chosen.
func (l *Log) ReadTopic(name string) Update { return l.reader.readTopic(name) }

// Change is what an update did to a Log. Of several, Apply gives the last in this list.
type Change uint8

// The changes.
const (
	Unchanged  Change = iota
	Grown             // the log was written to, and Recording may be longer
	RunAdded          // Runs has a new last one, and Recording may be longer
	BegunAgain        // the run is not what it was, and Recording is a new one
	RunChosen         // a ReadRun or a ReadTopic has taken effect, and Recording is a new one or nil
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
	case lastNumber(u.contents.Runs) != lastNumber(l.Runs):
		change = RunAdded
	}
	shown := l.Recording
	if u.version.recordings != l.applied.recordings {
		shown = new(robot.Recording)
	}
	l.Contents = u.contents
	if l.Recording != nil {
		shown.CatchUp(l.Recording)
		l.Recording = shown
	}
	l.RunNumber = u.runNumber
	l.applied = u.version
	return change, u.err
}

func lastNumber(runs []robot.RunSummary) int {
	if len(runs) == 0 {
		return 0
	}
	return runs[len(runs)-1].Number
}

// IndexOfRun returns the place of the chosen run among the Runs, or -1.
func (l *Log) IndexOfRun() int { return indexOfRun(l.Runs, l.RunNumber) }

// indexOfRun returns -1 if no run has the number.
func indexOfRun(runs []robot.RunSummary, number int) int {
	at, found := slices.BinarySearchFunc(runs, number, func(run robot.RunSummary, number int) int { return cmp.Compare(run.Number, number) })
	if !found {
		return -1
	}
	return at
}

// Run describes the chosen run. It is the zero value if that is not among the Runs.
func (l *Log) Run() robot.RunSummary {
	if at := l.IndexOfRun(); at >= 0 {
		return l.Runs[at]
	}
	return robot.RunSummary{}
}

// NextRun returns the number of the run after the chosen one, apart from an earlier list of runs that are to be passed
// over. If none is chosen, or the robot has deleted that, it is the first.
func (l *Log) NextRun(passedOver ...robot.RunSummary) (number int, exists bool) {
	for _, run := range l.Runs[l.IndexOfRun()+1:] {
		if at := indexOfRun(passedOver, run.Number); at < 0 || passedOver[at].Date != run.Date {
			return run.Number, true
		}
	}
	return 0, false
}

// Title is what people call the log.
func (l *Log) Title() string {
	if l.Path == StandardInput {
		return "stdin"
	}
	path, _ := filepath.Abs(l.Path) // With no working folder, it is empty.
	if filepath.Base(path) == rosbag.MetadataName {
		path = filepath.Dir(path)
	}
	return filepath.Base(cmp.Or(path, l.Path))
}

// Name is a name for files that are made from the chosen run.
func (l *Log) Name() string {
	name := strings.TrimSuffix(l.Title(), ".zstd")
	name = strings.TrimSuffix(name, filepath.Ext(name))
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
		if run.Goal != nil {
			names[i] = fmt.Sprintf("%d (%s)", run.Number, run.Date)
		}
	}
	return prose.List(names, most)
}
