package views

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"runtime"
	"syscall"

	tea "charm.land/bubbletea/v2"
)

// signals turns each signal that would end the program into the end of a context, so that it ends through
// close, which keeps the session and takes hooks off a robot. Its zero value catches nothing.
type signals struct{ caught chan os.Signal }

func (s *signals) catch() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	s.caught = make(chan os.Signal, 1)
	s.resumed()
	go func(caught <-chan os.Signal) {
		<-caught
		cancel()
	}(s.caught)
	return ctx
}

func (s *signals) resumed() {
	if s.caught != nil {
		signal.Notify(s.caught, syscall.SIGHUP, syscall.SIGQUIT, syscall.SIGINT, syscall.SIGTERM)
	}
}

func (s *signals) release() { signal.Stop(s.caught) }

// suspend does beforehand what a signal would have it do. A job in the background stops again as soon as it
// touches the terminal, so it could not end in the usual way.
func (m *model) suspend() tea.Cmd {
	if m.robot != nil && len(m.robot.watch.Hooks.Own) > 0 {
		m.complain(errors.New("a suspended bttui could not release the robot; remove your hooks first"))
		return nil
	}
	if runtime.GOOS == "windows" {
		return nil
	}
	if err := m.keepNow(); err == nil {
		m.signals.release()
	}
	return tea.Suspend
}
