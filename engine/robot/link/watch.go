package link

import (
	"slices"
	"time"

	"bttui/engine/robot"
)

// Watch gathers a link's updates. The zero Watch has heard nothing.
type Watch struct {
	State State
	Why   string // why the link is down, or what is amiss although it is live
	Hooks Hooks
	Heard time.Time // when the robot last answered
	// Captures has one for each tree that the robot has had, oldest first.
	Captures []*Capture

	// awaitsStatuses is set from the start of a connection or a capture until its first poll.
	awaitsStatuses bool
}

// Bounds on what a watch keeps. A capture that is full is followed by a new one, and the oldest are dropped.
const (
	captureTransitions = 10_000_000
	mostCaptures       = 4
)

// Current returns the capture that is growing, or nil.
func (w *Watch) Current() *Capture {
	if len(w.Captures) == 0 {
		return nil
	}
	return w.Captures[len(w.Captures)-1]
}

// Take adds an update.
func (w *Watch) Take(u Update) {
	// A poll that did not ask for the blackboards says nothing about whether they can be read.
	keepsWhy := u.State == Live && u.Why == "" && !u.HasBoards && u.Tree == nil
	if !keepsWhy {
		w.Why = u.Why
	}
	w.State = u.State
	w.Hooks = u.Hooks
	if u.State != Live {
		return
	}
	w.Heard = time.Now()
	if u.Tree != nil {
		w.takeConnection(u)
		return
	}
	if recording := w.Current().Recording; recording.Len() >= captureTransitions {
		w.beginCapture(recording.Tree, u.Base)
	}
	w.Current().takePoll(u, w.awaitsStatuses)
	w.awaitsStatuses = false
}

// takeConnection goes on with the current capture if the robot still has its tree.
func (w *Watch) takeConnection(u Update) {
	current := w.Current()
	switch {
	case current == nil || current.Recording.Tree != u.Tree:
		w.beginCapture(u.Tree, u.Base)
	case u.Restarted:
		current.Recording.AddGap(robot.RobotRestarted, nil)
	default:
		current.Recording.AddGap(robot.LinkWasDown, nil)
	}
	w.awaitsStatuses = true
}

func (w *Watch) beginCapture(tree *robot.Tree, start int64) {
	if len(w.Captures) == mostCaptures {
		w.Captures = slices.Clone(w.Captures[1:]) // The clone lets go of the oldest.
	}
	w.Captures = append(w.Captures, &Capture{Recording: robot.NewRecording(tree, start)})
	w.awaitsStatuses = true
}
