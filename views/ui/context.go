package ui

import (
	"fmt"
	"strconv"
	"sync/atomic"

	"bttui/engine/source"
	"bttui/engine/wording"
	"bttui/keymap"
	"bttui/views/text"
	"bttui/views/theme"
)

// Context is what all parts of the screen share. It outlives any one subject.
type Context struct {
	Theme         *theme.Theme
	Keys          *keymap.Map
	Width, Height int
	// Typing is set while a line is being typed on.
	Typing bool
	// InputWaits is set, from another goroutine, while input or any other message waits for its turn. Work that can pause
	// should do so.
	InputWaits atomic.Bool

	Message Message
	Speed   Speed
	View    View
	// PromptHistory holds the commands that have been typed, oldest first.
	PromptHistory []string
}

// Widths of terminal at which the layout changes.
const (
	SideBySideWidth = 72
	RoomyWidth      = 110
)

// Message is the screen's own reply to the last key. The next command clears it.
type Message struct {
	Tone Tone
	Text string
}

// Tone is how much a message matters.
type Tone uint8

// The tones.
const (
	Information Tone = iota
	Warning
	Complaint
)

// Inform replaces the message.
func (c *Context) Inform(words string) { c.Message = Message{Tone: Information, Text: words} }

// Warn replaces the message by one that the user should not miss.
func (c *Context) Warn(words string) { c.Message = Message{Tone: Warning, Text: words} }

// Complain replaces the message by the first problem of an error.
func (c *Context) Complain(err error) {
	problem := source.ProblemsOf(err, source.Pos{})[0]
	c.Message = Message{Tone: Complaint, Text: wording.Sentence(wording.Problem(problem))}
}

// ClearMessage removes the message.
func (c *Context) ClearMessage() { c.Message = Message{} }

// MessageRow draws the message. It is empty if there is none.
func (c *Context) MessageRow() text.Row {
	styles := [...]text.Style{Information: c.Theme.Accent, Warning: c.Theme.Notice, Complaint: c.Theme.Failure}
	return text.New(styles[c.Message.Tone], c.Message.Text)
}

// KeyRow draws the first key of an action, for a sentence that mentions it.
func (c *Context) KeyRow(action keymap.Action) text.Row {
	return text.New(c.Theme.Key, c.Keys.Key(action))
}

// Speed is how fast play goes, in steps above or below real time, which is 0.
type Speed int

var speedFactors = [...]float64{0.1, 0.25, 0.5, 1, 2, 5, 10, 100}

// realTime is the index of the factor 1.
const realTime = 3

// Factor returns how many simulated seconds pass in a real one.
func (s Speed) Factor() float64 { return speedFactors[realTime+s] }

// Changed returns the speed some steps away, or the fastest or slowest that there is.
func (s Speed) Changed(steps int) Speed {
	return max(-realTime, min(s+Speed(steps), Speed(len(speedFactors)-1-realTime)))
}

func (s Speed) String() string { return strconv.FormatFloat(s.Factor(), 'f', -1, 64) + "×" }

// View is a way to draw the tree.
type View uint8

// The views.
const (
	Outline View = iota
	Diagram
)

// ParseView reads "outline" or "diagram".
func ParseView(name string) (View, error) {
	switch name {
	case "outline":
		return Outline, nil
	case "diagram":
		return Diagram, nil
	}
	return Outline, fmt.Errorf("--view must be outline or diagram, not %q", name)
}

// Narration returns the text of a `say`, with the user's own keys in it.
func (c *Context) Narration(said string) string { return wording.Narration(said, c.Keys.InPlaceOf) }
