package logfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"

	"bttui/engine/robot"
	"bttui/engine/robot/btlog"
	"bttui/engine/robot/sqlite"
)

// format is one sort of log.
type format struct {
	recognises func(sample) bool
	newSource  func(path string) robot.Source
}

// formats are tried in order, so a special case goes before the general one.
var formats = []*format{
	{
		recognises: beginsWith(btlog.Mark),
		newSource:  func(path string) robot.Source { return btlog.New(path) },
	},
	{
		recognises: beginsWith(sqlite.Mark),
		newSource:  func(path string) robot.Source { return sqlite.New(path) },
	},
}

// sample is what a format is recognised by.
type sample struct {
	path string
	info fs.FileInfo
	// opening is the first bytes of a regular file. It is empty for a folder, and for a pipe, which would lose them.
	opening string
}

func beginsWith(mark string) func(sample) bool {
	return func(s sample) bool { return strings.HasPrefix(s.opening, mark) }
}

func takeSample(path string, info fs.FileInfo) (sample, error) {
	const openingSize = 64
	s := sample{path: path, info: info}
	if !info.Mode().IsRegular() {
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
		if f.recognises(s) {
			return f, nil
		}
	}
	switch {
	case !s.info.Mode().IsRegular():
		return nil, errors.New("it is not a regular file")
	case s.opening == "":
		return nil, errors.New("it is empty")
	}
	return nil, errors.New("it is not a log of BehaviorTree.CPP 4: neither a .btlog nor an SQLite database. Version 3's .fbl files cannot be read")
}
