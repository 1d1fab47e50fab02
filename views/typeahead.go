package views

import (
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"bttui/views/ui"
)

const (
	// longWork is how long input waits for one piece of work. After that it goes through, and a command is told that
	// work is under way.
	longWork = 2 * time.Second
	// urgentWait is how long a key that cancels or quits waits for all the work before it.
	urgentWait = 250 * time.Millisecond
)

// typeahead holds what is typed while work ends, because a session takes one command at a time and a quick typist
// must not lose the next.
type typeahead struct {
	held []heldInput
	// heldSince is when the list last stopped being empty.
	heldSince time.Time
	// workingSince is when the work under way began. It is zero if there is none.
	workingSince time.Time
	// alarmAt is the deadline for which a timer has been started.
	alarmAt time.Time
}

// heldInput is a key, a paste or the mouse.
type heldInput struct {
	msg tea.Msg
	// isUrgent is set for a key that cancels or quits.
	isUrgent bool
}

// noteWork is told after each change whether work is under way.
func (t *typeahead) noteWork(working bool) {
	switch {
	case !working:
		t.workingSince = time.Time{}
	case t.workingSince.IsZero():
		t.workingSince = time.Now()
	}
}

// holds keeps some input for later if it must wait and the work is still brief, or if earlier input is waiting. It
// reports whether it did.
func (t *typeahead) holds(input heldInput, mustWait bool) bool {
	if len(t.held) == 0 {
		patience := longWork
		if input.isUrgent {
			patience = urgentWait
		}
		if !mustWait || time.Since(t.workingSince) > patience {
			return false
		}
		t.heldSince = time.Now()
	}
	t.held = append(t.held, input)
	return true
}

// putFirst holds some messages that come before all those that are waiting.
func (t *typeahead) putFirst(msgs []tea.Msg) {
	if len(t.held) == 0 {
		t.heldSince = time.Now()
	}
	var first []heldInput
	for _, msg := range msgs {
		first = append(first, heldInput{msg: msg})
	}
	t.held = append(first, t.held...)
}

// deadline returns when the held input stops waiting for the work under way.
func (t *typeahead) deadline() time.Time {
	if slices.ContainsFunc(t.held, func(input heldInput) bool { return input.isUrgent }) {
		return t.heldSince.Add(urgentWait)
	}
	return t.workingSince.Add(longWork)
}

// release returns the next message whose turn has come. What has waited too long goes through regardless.
func (t *typeahead) release(working bool) (tea.Msg, bool) {
	if len(t.held) == 0 || working && time.Now().Before(t.deadline()) {
		return nil, false
	}
	first := t.held[0]
	t.held = t.held[1:]
	return first.msg, true
}

// keys counts those that are held.
func (t *typeahead) keys() (count int) {
	for _, input := range t.held {
		if isKey(input.msg) {
			count++
		}
	}
	return count
}

// alarm returns the timer that wakes the update loop when held input has waited too long, if that has yet to be
// started. Work in the background sends no message until it ends.
func (t *typeahead) alarm() ui.Reply {
	if len(t.held) == 0 || t.alarmAt.Equal(t.deadline()) {
		return ui.Reply{}
	}
	t.alarmAt = t.deadline()
	return ui.After(time.Until(t.alarmAt), func(time.Time) ui.Reply { return ui.Reply{} })
}

func isKey(msg tea.Msg) bool {
	_, isPress := msg.(tea.KeyPressMsg)
	return isPress
}
