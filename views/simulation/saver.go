package simulation

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"bttui/engine/debug"
	"bttui/engine/debug/save"
	"bttui/engine/project"
	"bttui/engine/scenario"
	"bttui/engine/task"
	"bttui/views/savefile"
	"bttui/views/ui"
)

// saver writes the run as a scenario. It composes the text on the worker, and then writes the file in a job.
type saver struct {
	ctx     *ui.Context
	session *debug.Session
	worker  *worker
	// composing is the file whose text the worker is composing, or nil.
	composing *savefile.File
}

func (s *saver) save(command scenario.Save) ui.Reply {
	path, err := scenarioPath(command.Path)
	if err != nil {
		return ui.Fail(err)
	}
	content := save.AsGiven
	if command.Expects {
		content = save.WithExpectations
	}
	file := &savefile.File{Path: path, Overwrite: command.Overwrite}
	compose := func(meter *task.Meter) (debug.Result, error) {
		s.composing = file
		meter.Report(func() task.Progress { return task.Progress{Stage: task.Saving} })
		if s.session.Run().InPast() {
			file.Caveat = ", up to this moment; the rest of the run is not in it"
		}
		text := save.ScenarioIn(filepath.Dir(path), meter, s.session, content)
		file.Contents = func(w io.Writer) error {
			_, err := io.WriteString(w, text)
			return err
		}
		return debug.Result{}, nil
	}
	return s.worker.start(ui.ForScreen, compose, func(end outcome) ui.Reply {
		s.composing = nil
		if end.cancelled {
			return ui.Fail(errors.New("nothing was written"))
		}
		return savefile.Save(s.ctx, *file)
	})
}

// finishNow completes a save that is under way when the program ends. It blocks.
func (s *saver) finishNow() error {
	if s.composing == nil {
		return nil
	}
	file := s.composing
	s.composing = nil
	s.worker.complete()
	return file.Write()
}

// scenarioPath gives a path the usual extension if it has none, and refuses that of a tree.
func scenarioPath(path string) (string, error) {
	if name := filepath.Base(path); name == project.FileName || name+".bts" == project.FileName {
		return "", fmt.Errorf("%s is the name of the project file, which holds no run: choose another", project.FileName)
	}
	switch strings.ToLower(filepath.Ext(path)) {
	case "":
		return path + ".bts", nil
	case ".xml", ".btproj":
		example := filepath.Base(project.ScenarioBeside(path))
		return "", fmt.Errorf("save writes a scenario, not a tree: name a .bts file, such as %s", example)
	}
	return path, nil
}
