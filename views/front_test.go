package views

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"bttui/engine/project"
	"bttui/engine/treetest"
	"bttui/views/ui"
)

// liveScreen drives a front as Bubble Tea does, with each command on a goroutine of its own.
type liveScreen struct {
	*front
	msgs chan tea.Msg
	// over is closed when the test has ended.
	over chan struct{}
}

func goLive(t testing.TB, m *model, width, height int) *liveScreen {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	s := &liveScreen{front: &front{model: m}, msgs: make(chan tea.Msg), over: make(chan struct{})}
	t.Cleanup(func() {
		close(s.over)
		if err := s.close(); err != nil {
			t.Error(err)
		}
	})
	s.start(s.Init())
	s.deliver(tea.WindowSizeMsg{Width: width, Height: height})
	return s
}

func (s *liveScreen) start(cmd tea.Cmd) {
	if cmd == nil {
		return
	}
	go func() {
		select {
		case s.msgs <- cmd():
		case <-s.over:
		}
	}()
}

func (s *liveScreen) deliver(msg tea.Msg) {
	switch msg := msg.(type) {
	case nil:
	case tea.BatchMsg:
		for _, cmd := range msg {
			s.start(cmd)
		}
	default:
		_, cmd := s.Update(msg)
		s.start(cmd)
	}
}

// runFor delivers the messages that come in some time.
func (s *liveScreen) runFor(duration time.Duration) {
	for end := time.After(duration); ; {
		select {
		case msg := <-s.msgs:
			s.deliver(msg)
		case <-end:
			return
		}
	}
}

func (s *liveScreen) text() string { return ansi.Strip(s.View().Content) }

func smallLiveScreen(t *testing.T) *liveScreen {
	files := treetest.Files("t.xml", treetest.Wrap("<Sequence><A/><B/></Sequence>"))
	m, err := debuggerModel(project.Config{FS: files, Path: "t.xml"}, testOptions)
	if err != nil {
		t.Fatal(err)
	}
	s := goLive(t, m, 80, 24)
	s.runFor(time.Second)
	return s
}

// slowTurn is a message that keeps the model to itself for a while.
func slowTurn(duration time.Duration) tea.Msg {
	return ui.Continuation(func() ui.Reply {
		time.Sleep(duration)
		return ui.Reply{}
	})
}

func TestKeysAreAnsweredDuringALongTurnAndThenDoneInOrder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := smallLiveScreen(t)
		before := s.text()
		expectLabel := func(label string) {
			t.Helper()
			footerStart := strings.LastIndexByte(before, '\n') + 1
			footer, keepsRows := strings.CutPrefix(s.text(), before[:footerStart])
			if !keepsRows || !strings.HasSuffix(footer, label) || ansi.StringWidth(footer) != 80 {
				t.Fatalf("the last frame with %q should be on the screen:\n%s", label, s.text())
			}
		}
		s.deliver(slowTurn(time.Minute))
		s.runFor(time.Second)
		if s.text() != before {
			t.Fatalf("the screen has changed, although nobody waits:\n%s", s.text())
		}
		s.deliver(keyMsg("t"))
		s.runFor(4 * time.Millisecond)
		expectLabel(" working, 1 key waiting ")
		s.runFor(2 * time.Second)
		s.deliver(keyMsg("t"))
		s.deliver(keyMsg("T"))
		expectLabel(" working 2.0 s, 3 keys waiting ")
		s.runFor(time.Second)
		expectLabel(" working 3.0 s, 3 keys waiting ")

		s.runFor(time.Minute)
		if text := s.text(); !strings.Contains(text, "tick 1/2") || strings.Contains(text, "working") {
			t.Errorf("after the turn, the screen is:\n%s", text)
		}
	})
}

func TestAQuickKeyShowsNoLabel(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := smallLiveScreen(t)
		s.deliver(keyMsg("t"))
		for !strings.Contains(s.text(), "tick 1") {
			if strings.Contains(s.text(), "working") {
				t.Fatalf("the screen is:\n%s", s.text())
			}
			s.deliver(<-s.msgs)
		}
		s.runFor(time.Second)
	})
}

func TestNoFrameIsDrawnBetweenAKeyAndItsPromptAnswer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := smallLiveScreen(t)
		before := s.text()
		s.deliver(ui.Continuation(func() ui.Reply {
			s.model.ctx.Inform("Some progress")
			return ui.Reply{}
		}))
		s.deliver(keyMsg("t"))
		for s.text() == before {
			s.deliver(<-s.msgs)
		}
		if !strings.Contains(s.text(), "tick 1") {
			t.Errorf("the screen is:\n%s", s.text())
		}
		s.runFor(time.Second)
	})
}
