// Package ui is the contract between the root model and the parts of the screen. A part gets a Context, changes only
// its own state, and asks for anything else with a Reply. No part has a pointer to the root.
package ui

import (
	tea "charm.land/bubbletea/v2"

	"bttui/keymap"
	"bttui/views/text"
)

// Subject is what the screen is about: a tree that bttui runs, or what a robot did.
type Subject interface {
	Nature() Nature
	// IsEmpty reports whether it has nothing to show until the user has made a choice on a page.
	IsEmpty() bool
	// Start is called when the subject has been put on the screen.
	Start() Reply
	// Close releases all that it holds. It may block, and may be called on another goroutine once the subject has
	// left the screen.
	Close() error
	// BeforeSuspend returns any work to do before the program is suspended, or an error if it must not be.
	BeforeSuspend() (work func() error, err error)
	// Wait says what the user is waiting for.
	Wait() Wait

	// Scopes returns those in which a key is looked up before Global.
	Scopes() []keymap.Scope
	Press(key Key) Reply
	Point(pointer Pointer) Reply
	// Label returns a binding's word in the footer. An empty one keeps it out.
	Label(binding keymap.Binding) string

	Header() text.Row
	// Notes returns what it has to show between the panes and the status.
	Notes() Notes
	// Status adds the rows that say what has just happened.
	Status(status *Status)
	// Arrange settles the panes in so many rows below the header. Draw then returns those rows, and changes nothing.
	Arrange(height int) Reply
	Draw() []text.Row
}

// Wait is what the user is waiting for, which decides what input is held back until it is over.
type Wait uint8

// The waits.
const (
	ForNothing Wait = iota
	// ForCommand holds back other commands. The mouse, and the keys that only move about, go through.
	ForCommand
	// ForScreen holds back everything, because the work decides what the next key means or must come before it.
	ForScreen
)

// Nature is what sort of thing a subject is.
type Nature uint8

// The natures.
const (
	Simulated  Nature = iota
	Observed          // a robot's log, or a link that only watches
	Controlled        // a link whose keys move the robot
)

// Notes is what a subject shows besides its status.
type Notes struct {
	// Narration is a box that only a page or a form hides.
	Narration []text.Row
	// ReplacesStatus is set if the narration says what happened, so that no rows need be kept for that.
	ReplacesStatus bool
	// Alerts stand at the top of the status, whatever overlay is open.
	Alerts []text.Row
}

// Overlay has the keyboard until it closes: a menu, a line to type on, a question, a form or a page.
type Overlay interface {
	Scope() keymap.Scope
	// Closed reports whether it is finished with. Whoever opened it may close it too.
	Closed() bool
	Press(key Key) Reply
	Paste(paste tea.PasteMsg)
	// Point reports false if the subject should get the mouse.
	Point(pointer Pointer) (Reply, bool)
	// Offers reports whether a binding of its scope belongs in the footer now.
	Offers(binding keymap.Binding) bool

	// Covers reports whether it takes the place of the panes.
	Covers() bool
	// Status adds the rows that go with the footer. It reports false if the subject's status should show.
	Status(status *Status) bool
	// Arrange settles it in the rows that the panes would have. Draw changes nothing.
	Arrange(height int)
	Draw() Drawing
}

// Drawing is what an overlay shows. Each part may be nil.
type Drawing struct {
	Body   []text.Row
	Footer text.Row
	Cursor *tea.Cursor
}

// Key is a key press, with what it means in the scopes that are active.
type Key struct {
	Press tea.KeyPressMsg
	// Binding is zero unless Bound is set.
	Binding keymap.Binding
	Bound   bool
}

// Gesture is something done with the mouse.
type Gesture uint8

// The gestures.
const (
	Click Gesture = iota
	Drag
	WheelUp
	WheelDown
)

// Pointer is a gesture at a cell of the screen.
type Pointer struct {
	Gesture Gesture
	X, Y    int
}

// Scrolls returns the action that a turn of the wheel stands for.
func (p Pointer) Scrolls() (keymap.Action, bool) {
	switch p.Gesture {
	case WheelUp:
		return keymap.Up, true
	case WheelDown:
		return keymap.Down, true
	default:
		return "", false
	}
}
