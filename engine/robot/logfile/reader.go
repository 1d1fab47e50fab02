package logfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"sync"

	"bttui/engine/robot"
	"bttui/engine/source"
)

// reader is the half of a Log that does the I/O. It grows a recording of its own, and hands out snapshots.
type reader struct {
	path string

	// mu is held for a whole read, and guards all below it.
	mu        sync.Mutex
	format    *format
	source    robot.Source
	seen      fs.FileInfo      // the file as it was before the last read that succeeded
	recording *robot.Recording // the source's, of which latest has a snapshot
	latest    Update           // with no error
}

// version counts a reader's updates, the new recordings among them, and those of these that were chosen. From
// two versions, Apply can tell what happened between them.
type version struct {
	updates, recordings, choices int
}

func (r *reader) read() Update {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.update(r.follow())
}

func (r *reader) readRun(number int) Update {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.update(r.choose(number))
}

// update returns the latest state, with an error as a problem of the whole file.
func (r *reader) update(err error) Update {
	u := r.latest
	if err == nil {
		return u
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	wholeFile := source.Pos{File: &source.File{Path: r.path}, Offset: source.WholeFile}
	u.err = source.Problem{Pos: wholeFile, Message: err.Error(), Err: err}
	return u
}

// follow reads what is new.
func (r *reader) follow() error {
	info, err := os.Stat(r.path)
	if err != nil {
		return err
	}
	if r.isUnchanged(info) {
		return nil
	}
	if err := r.findSource(info); err != nil {
		return err
	}
	contents, err := r.source.Refresh()
	r.publish(contents)
	if err == nil {
		r.seen = info
	}
	return err
}

// isUnchanged can tell only for a regular file. A folder's size and time say nothing of the files in it.
func (r *reader) isUnchanged(info fs.FileInfo) bool {
	if r.seen == nil || !info.Mode().IsRegular() {
		return false
	}
	return os.SameFile(info, r.seen) && info.Size() == r.seen.Size() && info.ModTime().Equal(r.seen.ModTime())
}

// findSource keeps the source unless the log has been replaced by one in another format.
func (r *reader) findSource(info fs.FileInfo) error {
	sample, err := takeSample(r.path, info)
	if err != nil {
		return err
	}
	format, err := recognise(sample)
	if err != nil {
		return err
	}
	if format != r.format {
		r.format = format
		r.source = format.newSource(r.path)
	}
	return nil
}

func (r *reader) choose(number int) error {
	contents := r.latest.contents
	isListed := slices.ContainsFunc(contents.Runs, func(run robot.RunSummary) bool { return run.Number == number })
	if contents.Runs != nil && !isListed {
		return fmt.Errorf("it has no run %d; it has %s", number, ListRuns(contents.Runs))
	}
	recording, err := r.source.Choose(number)
	if err != nil {
		return err
	}
	contents.Recording = recording
	r.publish(contents)
	r.latest.runNumber = number
	r.latest.version.choices++
	return nil
}

// publish makes the latest update. If the source has no recording, an earlier source's stays on show.
func (r *reader) publish(contents robot.Contents) {
	if contents.Recording != nil && contents.Recording != r.recording {
		r.recording = contents.Recording
		r.latest.version.recordings++
	}
	if r.recording != nil {
		contents.Recording = r.recording.Snapshot()
	}
	if contents.Runs == nil {
		r.latest.runNumber = 0
	}
	r.latest.contents = contents
	r.latest.version.updates++
}
