package views

import (
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"bttui/engine/debug"
	"bttui/engine/project"
	"bttui/trees"
	"bttui/views/simulation"
	"bttui/views/theme"
	"bttui/views/ui"
)

// screen drives a model without a terminal, on one goroutine. It holds the model's jobs, and does them when it is told.
type screen struct {
	*model
	t     testing.TB
	files *memoryDisk
	// pending holds the jobs that have not been done yet, by kind.
	pending map[ui.JobKind][]tea.Cmd
}

// show starts a model, at a size.
func show(t testing.TB, m *model, width, height int) *screen {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	s := &screen{model: m, t: t, pending: map[ui.JobKind][]tea.Cmd{}}
	m.jobs.launch = func(kind ui.JobKind, run tea.Cmd) tea.Cmd {
		s.pending[kind] = append(s.pending[kind], run)
		return nil
	}
	t.Cleanup(func() {
		if err := m.close(); err != nil {
			t.Error(err)
		}
	})
	m.Init()
	return s.resized(width, height)
}

var testOptions = Options{Shade: theme.Dark, Limits: debug.Limits{MaxTicks: 400}}

// newScreen opens the first of some files that are in memory.
func newScreen(t testing.TB, width, height int, pathsAndTexts ...string) *screen {
	t.Helper()
	files := newMemoryDisk(pathsAndTexts...)
	m, err := debuggerModel(project.Config{FS: files, Path: pathsAndTexts[0]}, testOptions)
	if err != nil {
		t.Fatal(err)
	}
	s := show(t, m, width, height)
	s.files = files
	return s
}

func example(t testing.TB, width, height int) *screen {
	xml, _ := trees.FS.ReadFile("pick.xml")
	scenario, _ := trees.FS.ReadFile("pick.bts")
	return newScreen(t, width, height, "pick.xml", string(xml), "pick.bts", string(scenario))
}

// send delivers a message, and does all the work that follows from it.
func (s *screen) send(msg tea.Msg) {
	s.Update(msg)
	s.settle()
}

// settle does every job but those that wait for time to pass or for something outside.
func (s *screen) settle() {
	for busy := true; busy; {
		busy = s.doWork()
	}
}

// doWork does one job that settle would, and reports whether there was any.
func (s *screen) doWork() bool {
	return s.do(ui.Writing) || s.do(ui.Loading) || s.do(ui.Computing)
}

// do does the oldest job of a kind, and reports whether there was any.
func (s *screen) do(kind ui.JobKind) bool {
	if len(s.pending[kind]) == 0 {
		return false
	}
	run := s.pending[kind][0]
	s.pending[kind] = s.pending[kind][1:]
	s.Update(run())
	return true
}

// elapse lets the oldest timer run out, and reports whether there was any. Under synctest, that takes no real time.
func (s *screen) elapse() bool {
	defer s.settle()
	return s.do(ui.Timer)
}

var namedKeys = map[string]rune{
	"enter": tea.KeyEnter, "esc": tea.KeyEscape, "tab": tea.KeyTab, "space": tea.KeySpace, "up": tea.KeyUp, "down": tea.KeyDown,
	"left": tea.KeyLeft, "right": tea.KeyRight, "pgup": tea.KeyPgUp, "pgdown": tea.KeyPgDown, "home": tea.KeyHome, "end": tea.KeyEnd, "delete": tea.KeyDelete,
	"backspace": tea.KeyBackspace,
}

func keyMsg(name string) tea.KeyPressMsg {
	if rest, ok := strings.CutPrefix(name, "ctrl+"); ok {
		return tea.KeyPressMsg{Code: rune(rest[0]), Mod: tea.ModCtrl}
	}
	if name == "shift+tab" {
		return tea.KeyPressMsg{Code: tea.KeyTab, Mod: tea.ModShift}
	}
	if code, ok := namedKeys[name]; ok {
		return tea.KeyPressMsg{Code: code}
	}
	return tea.KeyPressMsg{Code: []rune(name)[0], Text: name}
}

func (s *screen) keys(names string) *screen {
	for name := range strings.FieldsSeq(names) {
		s.send(keyMsg(name))
	}
	return s
}

func (s *screen) resized(width, height int) *screen {
	s.send(tea.WindowSizeMsg{Width: width, Height: height})
	return s
}

func (s *screen) typed(text string) *screen {
	s.send(tea.PasteMsg{Content: text})
	return s
}

func (s *screen) prompt(command string) *screen { return s.keys(":").typed(command).keys("enter") }

func (s *screen) saved(text string) *screen {
	s.files.write("t.xml", text)
	s.send(s.reload())
	return s
}

// reload returns the message that makes the simulation look at its files again.
func (s *screen) reload() tea.Msg { return ui.Continuation(s.subject.(*simulation.Simulation).Reload) }

func (s *screen) text() string { return ansi.Strip(s.View().Content) }

// shows checks that some line holds all the parts.
func (s *screen) shows(parts ...string) *screen {
	s.t.Helper()
	for line := range strings.Lines(s.text()) {
		if !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(line, part) }) {
			return s
		}
	}
	s.t.Fatalf("no line has %q:\n%s", parts, s.text())
	return s
}

func (s *screen) lacks(part string) *screen {
	s.t.Helper()
	if strings.Contains(s.text(), part) {
		s.t.Fatalf("the screen has %q:\n%s", part, s.text())
	}
	return s
}

// columnOf returns the leftmost column in which some line has a text.
func (s *screen) columnOf(part string) int {
	leftmost := s.ctx.Width
	for line := range strings.Lines(s.text()) {
		if before, _, found := strings.Cut(line, part); found {
			leftmost = min(leftmost, ansi.StringWidth(before))
		}
	}
	return leftmost
}
