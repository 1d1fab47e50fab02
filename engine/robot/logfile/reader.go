package logfile

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"sync"

	"bttui/engine/robot"
	"bttui/engine/robot/dbfile"
	"bttui/engine/robot/rosbag"
	"bttui/engine/source"
)

// reader is the half of a Log that does the I/O. It grows a recording of its own, and hands out snapshots.
type reader struct {
	path    string
	options Options

	// mu is held for a whole read, and guards all below it.
	mu        sync.Mutex
	format    *format
	source    robot.Source
	seen      dbfile.Stamp     // the file as it was before the last read that succeeded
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

func (r *reader) readTopic(name string) Update {
	r.mu.Lock()
	defer r.mu.Unlock()
	chooser, hasTopics := r.source.(robot.TopicChooser)
	if !hasTopics {
		return r.update(errors.New("it is no bag, and so has no topics"))
	}
	if err := chooser.ChooseTopic(name); err != nil {
		return r.update(err)
	}
	r.recording = nil
	r.latest.runNumber = 0
	r.latest.version.choices++
	contents, err := r.source.Refresh()
	r.publish(contents)
	return r.update(err)
}

// update returns the latest state, with an error as a problem of the whole file.
func (r *reader) update(err error) Update {
	u := r.latest
	if err == nil {
		return u
	}
	if _, isAboutTree := errors.AsType[source.Problems](err); isAboutTree {
		u.err = err
		return u
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok && pathError.Path == r.path {
		err = pathError.Err
	}
	wholeFile := source.Pos{File: &source.File{Path: r.path}, Offset: source.WholeFile}
	u.err = source.Problem{Pos: wholeFile, Message: err.Error(), Err: err}
	return u
}

// follow reads what is new.
func (r *reader) follow() error {
	stamp := dbfile.StampOf(r.path)
	if r.latest.contents.HasEnded || r.seen.Equal(stamp) {
		return nil
	}
	isOneFile := false
	if !r.latest.contents.IsStream {
		sample, err := takeSample(r.path)
		if err != nil {
			return err
		}
		if err := r.findSource(sample); err != nil {
			return err
		}
		isOneFile = sample.mode.IsRegular() && filepath.Base(r.path) != rosbag.MetadataName
	}
	contents, err := r.source.Refresh()
	r.publish(contents)
	// A folder's size and time say nothing of the files in it.
	if err == nil && isOneFile {
		r.seen = stamp
	}
	return err
}

// findSource keeps the source unless the log has been replaced by one in another format.
func (r *reader) findSource(sample sample) error {
	if r.format != nil && r.format.recognises(sample) {
		return nil
	}
	format, err := recognise(sample)
	if err != nil {
		return err
	}
	source, err := format.open(r.path, r.options)
	if err == nil {
		r.format = format
		r.source = source
	}
	return err
}

func (r *reader) choose(number int) error {
	contents := r.latest.contents
	if contents.Runs != nil && indexOfRun(contents.Runs, number) < 0 {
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
