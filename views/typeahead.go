package views

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"bttui/views/ui"
)

// briefWork is how long input waits. After that it goes through, and a command is told that work is under way.
const briefWork = 250 * time.Millisecond

// typeahead holds what is typed while brief work ends, because a session takes one command at a time and a quick
// typist must not lose the next.
type typeahead struct {
	held      []tea.Msg
	heldSince time.Time
	// workingSince is when the work under way began. It is zero if there is none.
	workingSince time.Time
	// alarmFor is the heldSince for which a timer has been started.
	alarmFor time.Time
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

// holds keeps a message for later if it must wait and the work is still brief, or if earlier ones are waiting. It
// reports whether it did.
func (t *typeahead) holds(msg tea.Msg, mustWait bool) bool {
	if len(t.held) == 0 {
		if !mustWait || time.Since(t.workingSince) > briefWork {
			return false
		}
		t.heldSince = time.Now()
	}
	t.held = append(t.held, msg)
	return true
}

// putFirst holds some messages that come before all those that are waiting.
func (t *typeahead) putFirst(msgs []tea.Msg) {
	if len(t.held) == 0 {
		t.heldSince = time.Now()
	}
	t.held = append(msgs, t.held...)
}

// release returns the next message whose turn has come. What has waited too long goes through regardless.
func (t *typeahead) release(working bool) (tea.Msg, bool) {
	if len(t.held) == 0 || working && time.Since(t.heldSince) < briefWork {
		return nil, false
	}
	first := t.held[0]
	t.held = t.held[1:]
	return first, true
}

// alarm returns the timer that wakes the update loop when held input has waited too long, if that has yet to be
// started. Work in the background sends no message until it ends.
func (t *typeahead) alarm() ui.Reply {
	if len(t.held) == 0 || t.alarmFor.Equal(t.heldSince) {
		return ui.Reply{}
	}
	t.alarmFor = t.heldSince
	return ui.After(briefWork, func(time.Time) ui.Reply { return ui.Reply{} })
}
