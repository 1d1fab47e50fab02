package logfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"bttui/engine/robot"
	"bttui/engine/robot/btlog"
	"bttui/engine/robot/dbfile"
	"bttui/engine/robot/echo"
	"bttui/engine/robot/fbl"
	"bttui/engine/robot/goals"
	"bttui/engine/robot/rosbag"
	"bttui/engine/robot/sqlite"
	"bttui/engine/robot/topic"
)

// format is one sort of log.
type format struct {
	recognises func(sample) bool
	// confirms, if set, looks deeper into a log that is met for the first time.
	confirms func(path string) bool
	// A format has newSource if its logs hold their tree, and otherwise newFeed.
	newSource func(path string) robot.Source
	newFeed   func(path string, options Options) (topic.Feed, error)
}

// formats are tried in order, so a special case goes before the general one.
var formats = []*format{
	{recognises: beginsWith(btlog.Mark), newSource: btlog.New},
	{recognises: beginsWith(dbfile.Mark), confirms: rosbag.IsDatabase, newFeed: newBagFeed},
	{recognises: beginsWith(dbfile.Mark), newSource: func(path string) robot.Source { return sqlite.New(path) }},
	{recognises: isBag, newFeed: newBagFeed},
	{recognises: sample.isPipe, newFeed: newPipeFeed},
	{recognises: isEchoText, newFeed: func(path string, _ Options) (topic.Feed, error) { return echo.NewFile(path), nil }},
	{recognises: func(s sample) bool { return fbl.Recognises(s.opening) }, newSource: fbl.New},
}

func (f *format) open(path string, options Options) (robot.Source, error) {
	if f.newSource != nil {
		return f.newSource(path), nil
	}
	feed, err := f.newFeed(path, options)
	return goals.New(feed, goals.Options{Log: path, Trees: options.Trees, Config: options.Config}), err
}

func newBagFeed(path string, options Options) (topic.Feed, error) {
	return rosbag.New(path, options.Progress), nil
}

func newPipeFeed(path string, _ Options) (topic.Feed, error) {
	if path == StandardInput {
		return echo.NewPipe(os.Stdin), nil
	}
	pipe, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	return echo.NewPipe(pipe), nil
}

// sample is what a format is recognised by.
type sample struct {
	path string
	mode fs.FileMode
	// opening is the first bytes of a regular file. It is empty for a folder, and for a pipe, which would lose them.
	opening string
}

func (s sample) isPipe() bool { return s.mode&fs.ModeNamedPipe != 0 }

func beginsWith(mark string) func(sample) bool {
	return func(s sample) bool { return strings.HasPrefix(s.opening, mark) }
}

func isBag(s sample) bool {
	return s.mode.IsDir() || filepath.Base(s.path) == rosbag.MetadataName || rosbag.IsStorage(s.opening)
}

func isEchoText(s sample) bool { return echo.Recognises(s.opening) }

func takeSample(path string) (sample, error) {
	// A text may begin in the middle of a message, or with remarks.
	const openingSize = 32 << 10
	if path == StandardInput {
		return sample{path: path, mode: fs.ModeNamedPipe}, nil
	}
	info, err := os.Stat(path)
	if err != nil {
		return sample{}, err
	}
	s := sample{path: path, mode: info.Mode()}
	if !s.mode.IsRegular() {
		return s, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return s, err
	}
	defer func() { _ = file.Close() }()
	opening, err := io.ReadAll(io.LimitReader(file, openingSize))
	s.opening = string(opening)
	return s, err
}

// recognise finds a log's format by its contents, and not by its name.
func recognise(s sample) (*format, error) {
	for _, f := range formats {
		if f.recognises(s) && (f.confirms == nil || f.confirms(s.path)) {
			return f, nil
		}
	}
	switch {
	case !s.mode.IsRegular():
		return nil, errors.New("it is not a file, a folder or a pipe")
	case s.opening == "":
		return nil, errors.New("it is empty")
	case strings.HasPrefix(s.opening, "#ROSBAG V"):
		return nil, errors.New("it is a bag of ROS 1, which has no Nav2")
	}
	return nil, errors.New("it is not a log that bttui reads: a bag of ROS 2, the text of `ros2 topic echo " + topic.UsualName + "`, a .btlog, an SQLite log or an .fbl")
}
