package link

import (
	"context"
	"errors"
	"io"
	"net"
	"strconv"
	"time"

	"bttui/engine"
	"bttui/engine/robot"
)

// worker is the state of a link's goroutine.
type worker struct {
	options  Options
	updates  chan<- Update
	commands <-chan Command

	client *client // nil while the link is down
	// notices has the uids of hooks as they fire. It is nil if the robot's second port does not answer.
	notices <-chan uint16
	tree    *robot.Tree
	// programID is the client's, from the last connection that got as far as watching.
	programID string
	// ignoreDormant is set when the user wants to watch although that wakes another client's hooks.
	ignoreDormant bool

	recorder recorder
	hooks    hookTable
}

var errDormant = errors.New("dormant hooks")

// run makes one connection after another, until the context ends.
func (w *worker) run(ctx context.Context) {
	for ctx.Err() == nil {
		err := w.converse(ctx)
		if ctx.Err() != nil {
			return // The connection stays open, since leave needs it.
		}
		w.disconnect()
		w.hooks.pausedAt = nil
		w.waitToRetry(ctx, err)
	}
}

func (w *worker) send(ctx context.Context, update Update) {
	update.Hooks = w.hooks.report()
	select {
	case w.updates <- update:
	case <-ctx.Done():
	}
}

func (w *worker) connect(ctx context.Context) error {
	s, err := dial(ctx, w.options.Address(), "REQ", w.options.Patience)
	if err != nil {
		return err
	}
	w.client = &client{socket: s, patience: w.options.Patience}
	return nil
}

func (w *worker) disconnect() {
	if w.client != nil {
		w.client.socket.close()
		w.client = nil
	}
}

// waitToRetry tells of the error that ended a connection, and turns commands away until it is time for the
// next. After dormant hooks, that is only when the user says so.
func (w *worker) waitToRetry(ctx context.Context, err error) {
	update := Update{State: HeldOff, Why: describe(err, w.options.Patience)}
	var retry <-chan time.Time
	if !errors.Is(err, errDormant) {
		update.State = Down
		retry = time.After(5 * w.options.Every)
	}
	for {
		w.send(ctx, update)
		select {
		case command := <-w.commands:
			if command.Do == WatchAnyway && update.State == HeldOff {
				w.ignoreDormant = true
				return
			}
			update.Answer = Answer{Kind: NotConnected}
		case <-retry:
			return
		case <-ctx.Done():
			return
		}
	}
}

// describe gives a plainer message for the usual errors of a network.
func describe(err error, patience time.Duration) string {
	if errors.Is(err, errRefused) {
		return "nothing listens there"
	}
	for _, closed := range []error{io.EOF, io.ErrUnexpectedEOF, errReset, errAborted} {
		if errors.Is(err, closed) {
			return "the robot closed the connection"
		}
	}
	if network, ok := errors.AsType[net.Error](err); ok && network.Timeout() {
		return "no answer in " + engine.Span(patience)
	}
	return err.Error()
}

// converse connects and polls, until something fails or the context ends.
func (w *worker) converse(ctx context.Context) error {
	if err := w.connect(ctx); err != nil {
		return err
	}
	restarted, err := w.takeStock()
	if err != nil {
		return err
	}
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	w.notices = subscribe(ctx, w.options)
	if err := w.beginRecording(); err != nil {
		return err
	}
	first := Update{State: Live, Tree: w.tree, Restarted: restarted, Base: w.recorder.base, Now: w.recorder.base}
	// A command that was given while connecting may have been meant for a program that has gone.
	for len(w.commands) > 0 {
		<-w.commands
		first.Answer = Answer{Kind: NotConnected}
	}
	w.send(ctx, first)
	return w.keepPolling(ctx)
}

// takeStock is the first thing on each connection. Hooks of this link's from an earlier one are removed,
// because the robot may have paused at one unheard.
//
// Five seconds after a client dies the robot disables its hooks, and the next request from anyone enables them
// again. That has now happened; but with no further request they lapse again, and a paused robot carries on.
func (w *worker) takeStock() (restarted bool, err error) {
	if err := w.removeOwnHooks(); err != nil {
		return false, err
	}
	if w.hooks.foreignAreDormant() && !w.ignoreDormant {
		return false, errDormant
	}
	w.ignoreDormant = false
	restarted = w.programID != "" && w.programID != w.client.programID
	w.programID = w.client.programID
	if restarted {
		w.recorder.safeWhileRecording = false // The new program may have an older library.
	}
	return restarted, nil
}

// beginRecording fetches the tree, and has the robot keep its transitions from now on.
func (w *worker) beginRecording() error {
	bodies, err := w.client.ask(getTree, startRecording)
	if err != nil {
		return err
	}
	description := string(bodies[0])
	if w.tree == nil || w.tree.Description != description {
		w.tree, err = robot.ParseTree(description)
		if err != nil {
			return err
		}
	}
	return w.recorder.setBase(bodies[1])
}

// keepPolling polls at each tick of a timer, and at once after a command or a notice.
func (w *worker) keepPolling(ctx context.Context) error {
	polls := time.NewTicker(w.options.Every)
	defer polls.Stop()
	var answer Answer
	for round := 0; ; round++ {
		update, err := w.poll(round)
		if err != nil {
			return err
		}
		update.Answer = answer
		w.send(ctx, update)

		select {
		case <-polls.C:
			answer = Answer{}
		case uid, open := <-w.notices:
			answer, err = w.takeNotice(uid, open)
		case command := <-w.commands:
			answer, err = w.obey(command)
		case <-ctx.Done():
			return nil
		}
		if err != nil {
			return err
		}
	}
}

// takeNotice takes in that the robot has come to a hook, or that there will be no more notices.
func (w *worker) takeNotice(uid uint16, open bool) (Answer, error) {
	if open {
		return w.hooks.fired(uid), nil
	}
	w.notices = nil
	if w.options.Control {
		return Answer{}, errors.New("the robot's port for breakpoints closed")
	}
	return Answer{}, nil
}

// subscribe returns the uids of hooks as they fire, until the context or the connection ends. It returns nil if
// it cannot connect.
func subscribe(ctx context.Context, options Options) <-chan uint16 {
	s, err := dial(ctx, options.noticeAddress(), "SUB", options.Patience)
	if err != nil {
		return nil
	}
	context.AfterFunc(ctx, s.close)
	if err := s.subscribeToAll(); err != nil {
		return nil
	}
	notices := make(chan uint16)
	go func() {
		defer close(notices)
		for {
			frames, err := s.receive()
			if err != nil {
				return
			}
			uid, err := strconv.ParseUint(string(frames[len(frames)-1]), 10, 16)
			if err != nil {
				continue
			}
			select {
			case notices <- uint16(uid):
			case <-ctx.Done():
			}
		}
	}()
	return notices
}
