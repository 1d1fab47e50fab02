package views

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// signals turns each signal that would end the program into the end of a context, so that it ends by closing its
// subject, which keeps the session and takes hooks off a robot. Its zero value catches nothing.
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
