// Package views is the screen. Its model is a small root that routes: it gives each key to the open overlay or else to
// the subject, does what they ask for in their replies, and puts their rows together.
//
// Package ui has the contract between the root and those parts. The subjects are in packages simulation and recording.
package views

import (
	"errors"
	"os"
	"runtime"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/term"

	"bttui/engine/debug"
	"bttui/engine/debug/lesson/course"
	"bttui/engine/project"
	"bttui/engine/robot/link"
	"bttui/engine/robot/logfile"
	"bttui/keymap"
	"bttui/views/picker"
	"bttui/views/recording"
	"bttui/views/simulation"
	"bttui/views/theme"
	"bttui/views/ui"
)

// Options are the user's choices about the screen.
type Options struct {
	Shade theme.Shade
	View  ui.View
	// Keys may be nil, for the default ones.
	Keys     *keymap.Map
	ASCII    bool
	ShowKeys bool
	Limits   debug.Limits
	// Failure is the failure of the scenario at which to open, counted from 1, or 0 for its start.
	Failure int
	// Second is the path of a tree to run side by side with the first, or empty. ForSecond applies to it alone.
	Second    string
	ForSecond project.Override
	// Course is offered in place of the choice of a file, unless it is nil. Lesson is the one of it to open, or nil.
	Course *course.Course
	Lesson *course.Lesson
}

// HasTerminal reports whether there is a screen to draw on.
func HasTerminal() bool { return term.IsTerminal(os.Stdout.Fd()) }

// Run shows the debugger until the user quits. With no path in config, it first offers a choice.
func Run(config project.Config, options Options) error {
	m, err := debuggerModel(config, options)
	if err != nil {
		return err
	}
	return run(m)
}

// RunLog shows a log until the user quits. config is for a fork, and may name the user's own tree.
func RunLog(log *logfile.Log, config project.Config, options Options) error {
	return run(logModel(log, config, options))
}

// RunLink shows a running robot until the user quits. Its error may be that hooks are left on it.
func RunLink(where link.Options, config project.Config, options Options) error {
	return run(linkModel(where, config, options))
}

// debuggerModel reads the files before the screen is up, so that an error in them goes to the terminal.
func debuggerModel(config project.Config, options Options) (*model, error) {
	m := newModel(config, options)
	opening := simulation.Options{Limits: options.Limits, Failure: options.Failure, Second: options.Second, ForSecond: options.ForSecond}
	files := picker.Picker{Context: m.ctx, Options: opening}
	switch {
	case config.Path != "":
		m.opening = files.Open(config)
	case options.Lesson != nil:
		m.opening = files.OpenLesson(config, options.Course, *options.Lesson)
	case options.Course != nil:
		m.opening = ui.Open(files.Lessons(config, options.Course, ""))
	default:
		m.opening = ui.Open(files.Files(config))
	}
	return m, m.opening.Err
}

func logModel(log *logfile.Log, config project.Config, options Options) *model {
	m := newModel(config, options)
	m.opening = ui.Reply{Subject: recording.ForLog(m.ctx, log, config)}
	return m
}

func linkModel(where link.Options, config project.Config, options Options) *model {
	m := newModel(config, options)
	m.opening = ui.Reply{Subject: recording.ForLink(m.ctx, where, config)}
	return m
}

// frameRate is the most that Bubble Tea allows. It sets how long a key's result waits to be drawn.
const frameRate = 120

func run(m *model) (err error) {
	f := &front{model: m}
	defer func() {
		err = errors.Join(err, f.close())
		// Only now, so that a second signal does not cut the closing short.
		m.signals.release()
	}()
	if !HasTerminal() {
		return errors.New("the debugger needs a terminal; without one, use `bttui run` or `bttui outline`")
	}
	addSpareProcessor()
	untilSignal := m.signals.catch()
	_, err = tea.NewProgram(f, tea.WithFPS(frameRate), tea.WithContext(untilSignal), tea.WithoutSignalHandler()).Run()
	if errors.Is(err, tea.ErrInterrupted) || untilSignal.Err() != nil {
		return nil
	}
	return err
}

// addSpareProcessor lets Go run one more goroutine at a time. The goroutine that reads the keys keeps its processor while
// it waits for the next. If work has all the others, a key that it has passed on lies untouched for up to 20 ms.
func addSpareProcessor() { runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + 1) }
