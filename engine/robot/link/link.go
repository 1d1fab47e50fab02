// Package link watches a running robot over the protocol of BehaviorTree.CPP's Groot2Publisher.
//
// One goroutine owns the connection and sends Updates; a Watch, on the user's side, gathers them into
// recordings. Without Options.Control, nothing is sent that could change what the robot does.
package link

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"bttui/engine"
	"bttui/engine/robot"
)

// Options say where the robot is and what may be done to it.
type Options struct {
	Host     string
	Port     int
	Control  bool
	NoBoards bool
	// Every is the time between polls, and Patience that to wait for an answer. 0 is the default of each.
	Every, Patience time.Duration
}

// DefaultPort is where the robot answers; it announces breakpoints on the next.
const DefaultPort = 1667

// ParseAddress reads HOST or HOST:PORT.
func ParseAddress(address string) (Options, error) {
	address = strings.TrimPrefix(address, "tcp://")
	host, port, err := net.SplitHostPort(address)
	if err != nil { // there is no port, though an IPv6 address has colons
		host, port = strings.Trim(address, "[]"), strconv.Itoa(DefaultPort)
	}
	number, err := strconv.Atoi(port)
	if err != nil || number < 1 || number > 65534 || host == "" || strings.ContainsAny(host, "/ ") {
		return Options{}, fmt.Errorf("%q is not HOST or HOST:PORT, with a port from 1 to 65534", address)
	}
	return Options{Host: host, Port: number}, nil
}

// Address gives the host with a port: 0 is the first, and 1 the one after it.
func (o Options) Address(offset int) string {
	return net.JoinHostPort(o.Host, strconv.Itoa(o.Port+offset))
}

// State is how the link stands.
type State uint8

// The states.
const (
	Connecting State = iota
	Live
	Down    // Update.Why says how; it keeps trying
	HeldOff // another client's hooks lie dormant, and any request would wake them
)

// Update is news from the link.
type Update struct {
	State State
	Why   string
	// Tree is set on each new connection, and Restarted if the robot's program is not the one that it was.
	Tree      *robot.Tree
	Restarted bool
	// Records count from Base, in the robot's Unix microseconds. Now is that clock, as near as is known.
	Records   []byte
	Base, Now int64
	Statuses  []byte // as they were just before
	Boards    []Entry
	HasBoards bool
	Hooks     Hooks
	Message   string // the answer to a command
}

// Link keeps trying to talk to a robot until it is closed.
type Link struct {
	Options
	Updates  <-chan Update
	updates  chan Update
	commands chan Command
	stop     context.CancelFunc
	done     chan error

	// The rest belongs to the goroutine.
	client  *client
	notices <-chan uint16 // the uids of hooks as they fire
	tree    *robot.Tree
	treeID  string
	base    int64
	baseAt  time.Time
	modern  bool // it is known to be 4.10 or later
	daring  bool // the user wants to watch despite dormant hooks

	statuses   []byte // of the last poll
	wasQuiet   bool   // it had no transitions
	unrecorded bool   // statuses changed without any
	hookState
}

// Attach starts a link.
func Attach(options Options) *Link {
	options.Every, options.Patience = cmp.Or(options.Every, 50*time.Millisecond), cmp.Or(options.Patience, 2*time.Second)
	ctx, stop := context.WithCancel(context.Background())
	l := &Link{Options: options, updates: make(chan Update, 64), commands: make(chan Command, 16), stop: stop, done: make(chan error, 1)}
	l.Updates, l.own = l.updates, map[uint16]hook{}
	go func() {
		for ctx.Err() == nil {
			l.fail(ctx, l.converse(ctx))
		}
		close(l.updates)
		l.done <- l.leave()
	}()
	return l
}

// Close removes the hooks that this link set, and ends it. Its error is that some may still be on the robot.
func (l *Link) Close() error {
	l.stop()
	return <-l.done
}

func (l *Link) send(ctx context.Context, update Update) {
	update.Hooks = l.report()
	select {
	case l.updates <- update:
	case <-ctx.Done():
	}
}

const linkIsDown = "Nothing was sent: the link is down."

var errDormant = errors.New("dormant hooks")

// fail tells of a conversation's end, and waits before the next.
func (l *Link) fail(ctx context.Context, err error) {
	if ctx.Err() != nil {
		return
	}
	if l.client != nil {
		_ = l.client.Close() // it has failed already
		l.client = nil
	}
	l.pausedAt = nil
	update, retry := Update{State: Down, Why: describe(err, l.Patience)}, time.After(5*l.Every)
	if errors.Is(err, errDormant) {
		update.State, retry = HeldOff, nil
	}
	for l.send(ctx, update); ; l.send(ctx, update) {
		select {
		case command := <-l.commands:
			if update.Message = linkIsDown; command.Do == WatchAnyway && retry == nil {
				l.daring = true
				return
			}
		case <-retry:
			return
		case <-ctx.Done():
			return
		}
	}
}

func describe(err error, patience time.Duration) string {
	var network net.Error
	switch {
	case errors.Is(err, syscall.ECONNREFUSED):
		return "nothing listens there"
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, syscall.ECONNRESET) || errors.Is(err, syscall.EPIPE):
		return "the robot closed the connection"
	case errors.As(err, &network) && network.Timeout():
		return "no answer in " + engine.Span(patience)
	}
	return err.Error()
}

func (l *Link) connect(ctx context.Context) error {
	s, err := dial(ctx, l.Address(0), "REQ", l.Patience)
	if err == nil {
		l.client = &client{socket: s, patience: l.Patience}
	}
	return err
}

// converse connects and polls until something fails.
func (l *Link) converse(ctx context.Context) error {
	if err := l.connect(ctx); err != nil {
		return err
	}
	restarted, err := l.takeStock()
	if err != nil {
		return err
	}
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	l.notices = l.subscribe(ctx)
	bodies, err := l.client.ask(getTree, startRecording)
	if err != nil {
		return err
	}
	if l.tree == nil || l.tree.Description != string(bodies[0]) {
		if l.tree, err = robot.ParseTree(string(bodies[0])); err != nil {
			return err
		}
	}
	if err := l.rebase(bodies[1]); err != nil {
		return err
	}
	first := Update{State: Live, Tree: l.tree, Restarted: restarted, Base: l.base, Now: l.base}
	for len(l.commands) > 0 { // given while connecting, and perhaps meant for a program that has gone
		<-l.commands
		first.Message = linkIsDown
	}
	l.send(ctx, first)
	const boardsEvery, hooksEvery = 5, 20
	polls := time.NewTicker(l.Every)
	defer polls.Stop()
	for round, message := 0, ""; ; round++ {
		update, err := l.poll(round%boardsEvery == 0)
		if err == nil && round%hooksEvery == hooksEvery-1 {
			err = l.listHooks()
		}
		if err != nil {
			return err
		}
		update.Message = cmp.Or(message, update.Message)
		l.send(ctx, update)
		select {
		case <-polls.C:
			message = ""
		case uid, open := <-l.notices:
			if message = l.fired(uid, open); !open && l.Control {
				return errors.New("the robot's port for breakpoints closed")
			}
		case command := <-l.commands:
			if message, err = l.obey(command); err != nil {
				return err
			}
		case <-ctx.Done():
			return nil
		}
	}
}

func (l *Link) rebase(start []byte) (err error) {
	if l.base, err = strconv.ParseInt(string(start), 10, 64); err != nil {
		return errors.New("it gave no start time for its recording; versions before 4.5 cannot record")
	}
	l.baseAt = time.Now()
	return nil
}

// poll takes the statuses before the transitions, so that a status which the transitions do not explain
// shows that some were lost.
//
// Before 4.10, the robot can overrun its memory if a transition comes while it hands over the others, and
// nothing announces the version. So until a reply shows that it is safe, the recording is stopped for the few
// microseconds of each hand-over.
func (l *Link) poll(withBoards bool) (Update, error) {
	update := Update{State: Live, Base: l.base}
	if withBoards && !l.NoBoards {
		bodies, err := l.client.ask(getBoards(strings.Join(l.tree.Logged.Boards, ";")))
		if _, refused := errors.AsType[refusal](err); err != nil && !refused {
			return update, err
		}
		if err == nil {
			var hasRoot bool
			update.Boards, hasRoot, err = decodeBoards(bodies[0])
			l.modern = l.modern || hasRoot && !slices.Contains(l.tree.Logged.Boards, rootBoard)
		}
		if update.HasBoards = err == nil; err != nil {
			update.Why = "its blackboards cannot be read: " + err.Error()
		}
		update.Boards = arrange(update.Boards, l.tree.Logged.Boards)
	}
	requests := []request{getStatuses, getTransitions}
	restart := !l.modern || l.unrecorded
	if restart {
		requests = []request{getStatuses, stopRecording, getTransitions, startRecording}
	}
	bodies, err := l.client.ask(requests...)
	if err != nil {
		return update, err
	}
	if update.Statuses, update.Records = bodies[0], bodies[len(bodies)/2]; restart {
		err = l.rebase(bodies[3])
	}
	// A change has its record in this hand-over or the one before, unless another client has stopped the recording.
	quiet := len(update.Records) == 0
	l.unrecorded = quiet && l.wasQuiet && !bytes.Equal(l.statuses, update.Statuses)
	l.wasQuiet, l.statuses = quiet, update.Statuses
	update.Now = l.base + time.Since(l.baseAt).Microseconds()
	return update, err
}

// subscribe returns the uids of hooks as they fire, until the connection ends. It is nil if there is none.
func (l *Link) subscribe(ctx context.Context) <-chan uint16 {
	s, err := dial(ctx, l.Address(1), "SUB", l.Patience)
	if err != nil {
		return nil
	}
	context.AfterFunc(ctx, func() { _ = s.Close() })
	if _, err := s.Write(appendMessage(nil, []byte{1})); err != nil { // to everything
		return nil
	}
	notices := make(chan uint16)
	go func() {
		defer close(notices)
		for frames, err := s.receive(); err == nil; frames, err = s.receive() {
			if uid, err := strconv.ParseUint(string(frames[len(frames)-1]), 10, 16); err == nil {
				select {
				case notices <- uint16(uid):
				case <-ctx.Done():
				}
			}
		}
	}()
	return notices
}
