package robot

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"bttui/engine"
	"bttui/engine/prose"
	"bttui/engine/source"
)

// Log is a file that a robot has written, or is writing. It is only ever opened for reading, and not kept open.
type Log struct {
	Path string
	// Runs are those of a database. A .btlog has none to choose from.
	Runs []Run
	// Recording is the chosen run's, or nil if there is a choice to make.
	Recording *Recording
	Run       int

	btlog *btlog
	seen  fs.FileInfo
}

// Run describes one session of a database.
type Run struct {
	ID          int
	Date, Tree  string
	Transitions int
	Lasts       time.Duration
}

func (r Run) String() string {
	return fmt.Sprintf("%d  %s  %s  %s in %s", r.ID, r.Date, r.Tree, prose.Count(r.Transitions, "transition"), engine.Span(r.Lasts))
}

// Open reads a .btlog, or a database's list of runs and the run if there is only one. It goes by the
// contents, not the name. Its error is a source.Problem.
func Open(path string) (*Log, error) {
	l := &Log{Path: path}
	_, err := l.Refresh()
	if err == nil && len(l.Runs) == 1 {
		err = l.Choose(l.Runs[0].ID)
	}
	return l, err
}

func (l *Log) problem(err error) error {
	if err == nil {
		return nil
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return source.Problem{Pos: source.Pos{File: &source.File{Path: l.Path}, Offset: source.WholeFile}, Message: err.Error(), Err: err}
}

// Choose reads one of a database's runs.
func (l *Log) Choose(run int) error {
	if !slices.ContainsFunc(l.Runs, func(r Run) bool { return r.ID == run }) {
		return l.problem(fmt.Errorf("it has no run %d%s", run, l.Choices()))
	}
	return l.problem(l.withDatabase(func(d *database) error {
		recording, err := d.open(run)
		if err == nil {
			err = d.readMore(run, recording)
		}
		if err == nil {
			l.Run, l.Recording = run, recording
		}
		return err
	}))
}

// Choices returns the end of a message that lists the runs.
func (l *Log) Choices() string {
	if l.Runs == nil {
		return "; a .btlog holds only one"
	}
	var runs []string
	for _, run := range l.Runs {
		runs = append(runs, fmt.Sprintf("%d (%s, %s)", run.ID, run.Tree, run.Date))
	}
	return "; it has " + prose.List(runs, 20)
}

// withDatabase tries again if it fails on a file that is being written, since it may have met a write half done.
func (l *Log) withDatabase(use func(*database) error) error {
	const attempts, pause = 10, 7 * time.Millisecond
	for attempt := 1; ; attempt++ {
		d, err := openDatabase(l.Path)
		if err == nil {
			err = errors.Join(use(d), d.Close())
		}
		if err == nil {
			return nil
		}
		if info, statErr := os.Stat(l.Path); statErr != nil || attempt == attempts || time.Since(info.ModTime()).Abs() > time.Second {
			return fmt.Errorf("the database cannot be read: %w", err)
		}
		time.Sleep(pause)
	}
}

// Refresh takes in what has been written since the last time, and reports whether the file had changed. If it
// has been begun again, Recording is a new one. After an error, what was read stays good.
func (l *Log) Refresh() (changed bool, err error) {
	info, err := os.Stat(l.Path)
	switch {
	case err != nil:
		return false, l.problem(err)
	case !info.Mode().IsRegular():
		return false, l.problem(errors.New("it is not a regular file"))
	case l.seen != nil && os.SameFile(info, l.seen) && info.Size() == l.seen.Size() && info.ModTime().Equal(l.seen.ModTime()):
		return false, nil
	}
	if err = l.read(info.Size()); err == nil {
		l.seen = info
	}
	return true, l.problem(err)
}

func (l *Log) read(size int64) error {
	file, err := os.Open(l.Path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	mark := make([]byte, len(btlogMark))
	length, _ := file.ReadAt(mark, 0) // a short file has no mark
	switch opening := string(mark[:length]); {
	case l.btlog != nil && l.btlog.continues(file, size):
		return l.btlog.readMore(file, size)
	case opening == btlogMark:
		read, err := readBtlog(file, size)
		if err == nil {
			l.btlog, l.Recording, l.Runs = read, read.Recording, nil
		}
		return err
	case strings.HasPrefix(opening, sqliteMark):
		return l.withDatabase(l.readDatabase)
	case length == 0:
		return errors.New("it is empty")
	}
	return errors.New("it is not a log of BehaviorTree.CPP 4: neither a .btlog nor an SQLite database. Version 3's .fbl files cannot be read")
}

func (l *Log) readDatabase(d *database) error {
	if l.Recording != nil && l.btlog == nil {
		if err := d.readMore(l.Run, l.Recording); err != nil {
			return err
		}
	}
	runs, err := d.runs()
	if err == nil && len(runs) == 0 {
		err = errors.New("it holds no runs")
	}
	if err == nil {
		l.Runs = runs
	}
	return err
}

// Note says what is amiss with the end of the file, or is empty.
func (l *Log) Note() string {
	if l.btlog == nil || l.btlog.rest == 0 {
		return ""
	}
	return fmt.Sprintf("The file is cut off: its last %s no whole transition. All before that is good.",
		map[bool]string{true: "byte is", false: fmt.Sprint(l.btlog.rest, " bytes are")}[l.btlog.rest == 1])
}

// FollowEvery is how often a log is worth a Refresh.
const FollowEvery = 250 * time.Millisecond

// Name is a name for files that are made from the chosen run.
func (l *Log) Name() string {
	name := strings.TrimSuffix(filepath.Base(l.Path), filepath.Ext(l.Path))
	if len(l.Runs) > 1 {
		return fmt.Sprint(name, "-run", l.Run)
	}
	return name
}
