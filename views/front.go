package views

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"bttui/engine/prose"
	"bttui/views/text"
)

const (
	// promptAnswer is how long input may go unanswered before the footer says that it is being worked on.
	promptAnswer = 2 * time.Millisecond
	// labelRefresh is how often that label is brought up to date.
	labelRefresh = 100 * time.Millisecond
)

// front is what Bubble Tea runs. It gives the model one message at a time, each in a turn on another goroutine, and
// shows the picture of the last turn meanwhile. So the screen answers at once, however long a turn takes.
//
// Only a turn touches the model, and turns never overlap, so the model and its parts need no locks.
type front struct {
	model *model
	// turning is held during each turn. It is for the end of the program, which may come in the middle of one.
	turning sync.Mutex

	// pending holds the message whose turn it is, and then those that wait for theirs.
	pending []arrival
	// picture is that of the last turn, and shown the one on the screen. They differ only in the moment before an answer.
	picture, shown picture
	// label stands at the end of the footer while input is unanswered. Otherwise it is empty.
	label string
	// labelDue is when the latest timer for the label runs out.
	labelDue time.Time
}

// arrival is a message with the time at which it came.
type arrival struct {
	msg tea.Msg
	at  time.Time
}

// turnDone is the message that the model has dealt with the first pending one.
type turnDone struct {
	picture picture
	cmd     tea.Cmd
}

// labelTimer is the message that the label may have to change.
type labelTimer struct{}

func (f *front) Init() tea.Cmd {
	cmd := f.model.Init()
	f.picture = pictureOf(f.model)
	f.shown = f.picture
	return cmd
}

func (f *front) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var asked tea.Cmd
	var startsTurn bool
	switch msg := msg.(type) {
	case labelTimer:
	case turnDone:
		f.pending = f.pending[1:]
		f.picture = msg.picture
		asked = msg.cmd
		startsTurn = len(f.pending) > 0
	default:
		f.pending = append(f.pending, arrival{msg: msg, at: time.Now()})
		startsTurn = len(f.pending) == 1
	}
	timer := f.attendToInput()
	// Bubble Tea draws at most once in a frame's time, so a picture just before the answer would hold that up.
	if f.label != "" || !slices.ContainsFunc(f.pending, arrival.isInput) {
		f.shown = f.picture
	}
	if !startsTurn {
		return f, tea.Batch(asked, timer)
	}
	return f, tea.Batch(asked, timer, f.turn(f.pending[0].msg))
}

func (f *front) turn(msg tea.Msg) tea.Cmd {
	return func() tea.Msg {
		f.turning.Lock()
		defer f.turning.Unlock()
		_, cmd := f.model.Update(msg)
		return turnDone{picture: pictureOf(f.model), cmd: cmd}
	}
}

// attendToInput tells the model whether any input is unanswered, and labels the screen if that has lasted. It returns
// the timer for the label's next change, if one is needed.
func (f *front) attendToInput() tea.Cmd {
	oldest := slices.IndexFunc(f.pending, arrival.isInput)
	f.model.ctx.InputWaits.Store(oldest >= 0 || len(f.pending) > 1)
	f.label = ""
	if f.picture.heldKeys > 0 {
		f.label = workingLabel(0, f.waitingKeys())
	}
	if oldest < 0 {
		return nil
	}
	now := time.Now()
	waited := now.Sub(f.pending[oldest].at)
	delay := promptAnswer - waited
	if delay <= 0 {
		f.label = workingLabel(waited, f.waitingKeys())
		delay = labelRefresh
	}
	due := now.Add(delay)
	if f.labelDue.After(now) && !f.labelDue.After(due) {
		return nil
	}
	f.labelDue = due
	return tea.Tick(delay, func(time.Time) tea.Msg { return labelTimer{} })
}

// waitingKeys counts those that wait for a turn, and those that the model holds until its work has ended.
func (f *front) waitingKeys() int {
	keys := f.picture.heldKeys
	for i, next := range f.pending {
		if i > 0 && isKey(next.msg) {
			keys++
		}
	}
	return keys
}

// workingLabel says for how long input has been unanswered, and how many keys wait for their turn.
func workingLabel(waited time.Duration, keys int) string {
	words := "working"
	if waited >= labelRefresh {
		words += fmt.Sprintf(" %.1f s", waited.Seconds())
	}
	if keys > 0 {
		words += ", " + prose.Count(keys, "key") + " waiting"
	}
	return words
}

func (a arrival) isInput() bool {
	switch a.msg.(type) {
	case tea.KeyPressMsg, tea.PasteMsg, tea.MouseMsg:
		return true
	}
	return false
}

func (f *front) View() tea.View {
	if f.label == "" {
		return f.shown.view
	}
	return f.shown.labelled(f.label)
}

// close waits for the turn under way, lets no other begin, and closes the model.
func (f *front) close() error {
	f.turning.Lock()
	return f.model.close()
}

// picture is one frame of the screen. It shares nothing that changes with the model that drew it.
type picture struct {
	view       tea.View
	width      int
	labelStyle text.Style
	heldKeys   int
}

func pictureOf(m *model) picture {
	return picture{view: m.View(), width: m.ctx.Width, labelStyle: m.ctx.Theme.Dim, heldKeys: m.typeahead.keys()}
}

// labelled returns the view with some words at the right end of its last row.
func (p picture) labelled(words string) tea.View {
	label := text.New(p.labelStyle, " "+words+" ")
	room := p.width - label.Width()
	if room <= 0 {
		return p.view
	}
	footerStart := strings.LastIndexByte(p.view.Content, '\n') + 1
	footer := ansi.Truncate(p.view.Content[footerStart:], room-1, "")
	var content strings.Builder
	content.WriteString(p.view.Content[:footerStart])
	content.WriteString(footer)
	text.Spaces(room - ansi.StringWidth(footer)).Join(label).Render(&content)
	view := p.view
	view.Content = content.String()
	return view
}
