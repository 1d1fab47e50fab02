// Package views is the screen: one Bubble Tea model, and a file for each pane and each mode.
//
// The model keeps only what belongs to the screen, such as folds and focus. All that happens to the
// run goes to a debug.Session as a command of the scenario language.
package views

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/term"

	"bttui/engine/btxml"
	"bttui/engine/debug"
	"bttui/keymap"
)

// Options are the user's choices about the screen.
type Options struct {
	Shade       Shade
	Keys        *keymap.Map // nil is the default
	ASCII       bool
	ShowKeys    bool
	Failure     int  // of the scenario, at which to open; 0 is its start
	OnlyLessons bool // in the choice that is offered when there is no file
}

// frameRate is the most that Bubble Tea allows; it sets how long a key's result waits to be drawn.
const frameRate = 120

// Run shows the debugger until the user quits. With no path in config, it first offers a choice.
func Run(config debug.Config, options Options) error {
	m, err := newModel(config, options)
	if err != nil {
		return err
	}
	return m.run()
}

func (m *model) run() (err error) {
	defer func() {
		m.close()
		m.signals.release() // only now, so that a second signal does not cut that short
		err = errors.Join(err, m.leftBehind)
	}()
	if !HasTerminal() {
		return errors.New("the debugger needs a terminal; without one, use `bttui run` or `bttui outline`")
	}
	connected := m.signals.catch()
	_, err = tea.NewProgram(m, tea.WithFPS(frameRate), tea.WithContext(connected), tea.WithoutSignalHandler()).Run()
	if errors.Is(err, tea.ErrInterrupted) || connected.Err() != nil {
		return nil
	}
	return err
}

// HasTerminal reports whether there is a screen to draw on.
func HasTerminal() bool { return term.IsTerminal(os.Stdout.Fd()) }

func emptyModel(config debug.Config, options Options) *model {
	m := &model{bindings: cmp.Or(options.Keys, keymap.Default()), options: options, theme: newTheme(options.Shade), width: 80, height: 24, playState: playState{speed: normalSpeed}}
	m.base, m.echo.on = config, options.ShowKeys
	m.base.Tree, m.base.Scenario = "", ""
	return m
}

func newModel(config debug.Config, options Options) (*model, error) {
	m := emptyModel(config, options)
	if config.Path == "" {
		m.page = m.filePicker(config, options.OnlyLessons)
		return m, nil
	}
	return m, m.open(config)
}

// open loads a tree and starts a session on it or, if its file names no main tree, offers the choice.
func (m *model) open(config debug.Config) error {
	if config.Scenario == "" {
		config.Scenario, config.OptionalScenario = debug.ScenarioBeside(config.Path), true
	}
	loaded := debug.Load(config, nil)
	if noMain, ok := errors.AsType[*btxml.NoMainError](loaded.Err); ok {
		m.page = m.treePicker(config, noMain)
		return nil
	}
	if loaded.Err != nil {
		return loaded.Err
	}
	session := debug.NewSession(loaded)
	if err := session.SetUp(); err != nil {
		return err
	}
	session.Finish()
	m.close() // the end of one lesson leads to the next
	m.reloadState, m.resumeState, m.playing, m.declined, m.focus, m.message = reloadState{}, resumeState{}, false, false, treePane, message{}
	m.session, m.page, m.lastForm, m.seen = session, nil, nil, loaded.Files
	m.subject, m.robot, m.timeline, m.findings = simulation{m}, nil, timelinePane{}, findings{}
	m.theme = newTheme(m.theme.shade)
	m.outline = newOutline(session.Tree())
	if m.options.Failure > 0 {
		m.followed = true
		session.FollowToFailure(m.options.Failure)
		m.options.Failure = 0
	}
	m.openShelf()
	if wanted := session.Wanted(); len(wanted) > 0 {
		m.offerToSupply(wanted)
	}
	return nil
}

// begin starts the work that a tree needs once it is open.
func (m *model) begin() tea.Cmd {
	switch {
	case m.robot != nil:
		return m.robot.await()
	case m.session != nil:
		return tea.Batch(m.watch(), m.work())
	}
	return nil
}

func (m *model) close() {
	if m.robot != nil && m.robot.link != nil {
		m.leftBehind, m.robot.link = m.robot.link.Close(), nil
	}
	if m.watcher != nil {
		m.watcher.Close()
	}
	if err := m.keepNow(); err != nil {
		fmt.Fprintln(os.Stderr, "bttui: this session could not be kept for resuming:", err)
	}
	if m.session != nil {
		m.session.Close()
	}
}
