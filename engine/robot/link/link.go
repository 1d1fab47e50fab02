// Package link watches a running robot over the protocol of BehaviorTree.CPP's Groot2Publisher.
//
// [Attach] starts a goroutine that owns the connection and sends an [Update] after each poll. On the user's
// side, [Watch.Take] gathers the updates into a [Capture] for each tree, and does no I/O. [Link.Send] hands over a
// [Command] without waiting, and its [Answer] comes in a later update. Only [Link.Close] blocks.
//
// Without Options.Control, nothing is sent that could change what the robot does.
package link

import (
	"cmp"
	"context"
	"errors"
	"time"

	"bttui/engine/robot"
)

// State is how the link stands.
type State uint8

// The states.
const (
	Connecting State = iota
	Live
	Down    // Update.Why says how; the link keeps trying
	HeldOff // another client's hooks lie dormant, and any request would wake them
)

// Update is what the link has learnt since the last one.
type Update struct {
	State State
	// Why is the message of an error: that which took the link down, or a lesser one if it is live.
	Why string
	// Tree is set on each new connection, and Restarted if the robot's program is not the one that it was.
	Tree      *robot.Tree
	Restarted bool
	// Records count from Base, in the robot's Unix microseconds. Now is that clock, as near as is known.
	Records   []byte
	Base, Now int64
	// Statuses are those of all the nodes, from just before the records were taken.
	Statuses []byte
	// Boards is the robot's blackboards, if HasBoards. Only some polls ask for them.
	Boards    []Entry
	HasBoards bool
	Hooks     Hooks
	Answer    Answer
}

// Link keeps trying to talk to a robot until it is closed.
type Link struct {
	// Updates is closed when the link is.
	Updates <-chan Update

	mayControl bool
	commands   chan<- Command
	stop       context.CancelFunc
	done       <-chan error
}

// Attach starts a link.
func Attach(options Options) *Link {
	options.Every = cmp.Or(options.Every, 50*time.Millisecond)
	options.Patience = cmp.Or(options.Patience, 2*time.Second)
	updates := make(chan Update, 64)
	commands := make(chan Command, 16)
	done := make(chan error, 1)
	ctx, stop := context.WithCancel(context.Background())
	w := &worker{options: options, updates: updates, commands: commands, hooks: hookTable{own: map[uint16]hook{}}}
	go func() {
		w.run(ctx)
		close(updates)
		done <- w.leave()
	}()
	return &Link{Updates: updates, mayControl: options.Control, commands: commands, stop: stop, done: done}
}

// Send hands a command to the link. Its answer comes in an update.
func (l *Link) Send(command Command) error {
	if command.Do != WatchAnyway && !l.mayControl {
		return errors.New("this link only observes; attach with --control to pause the robot or force a result")
	}
	select {
	case l.commands <- command:
		return nil
	default:
		return errors.New("the robot has not answered the earlier commands")
	}
}

// Close removes the hooks that this link set, and ends it. Its error is that some may still be on the robot.
// It must be called only once.
func (l *Link) Close() error {
	l.stop()
	return <-l.done
}
