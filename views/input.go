package views

import (
	"runtime"
	"slices"

	tea "charm.land/bubbletea/v2"

	"bttui/keymap"
	"bttui/views/ui"
)

// scopes returns those in which a key is looked up now, in order.
func (m *model) scopes() []keymap.Scope {
	switch {
	case m.overlay() != nil:
		return []keymap.Scope{m.overlay().Scope()}
	case m.hasSubject():
		return append(m.subject.Scopes(), keymap.Global)
	}
	return nil
}

// input gives a key, a paste or the mouse to the overlay, or else to the subject.
func (m *model) input(msg tea.Msg) ui.Reply {
	overlay := m.overlay()
	switch msg := msg.(type) {
	case tea.KeyPressMsg:
		return m.press(msg)
	case tea.PasteMsg:
		if overlay != nil {
			overlay.Paste(msg)
		}
	case tea.MouseMsg:
		if pointer, matters := pointerOf(msg); matters {
			return m.point(pointer)
		}
	}
	return ui.Reply{}
}

// guest is a subject that has taken the place of another only for a while. The key that quits brings that one back.
type guest interface {
	// Host returns that one. It has been closed, and is fit to be started again.
	Host() ui.Subject
}

func (m *model) press(press tea.KeyPressMsg) ui.Reply {
	if presses := m.behindInputMethod(press); len(presses) > 0 {
		m.typeahead.putFirst(presses)
		return ui.Reply{}
	}
	name := press.String()
	m.echo.add(name)
	key := ui.Key{Press: press}
	key.Binding, key.Bound = m.ctx.Keys.Lookup(name, m.scopes()...)
	// The key that suspends also works in an overlay, unless it is bound there or would type something.
	global, _ := m.ctx.Keys.Lookup(name, keymap.Global)
	if !key.Bound && press.Text == "" && global.Action == keymap.Suspend {
		return m.suspend()
	}
	if m.isAtOpening() {
		return m.pressAtOpening(key)
	}
	if m.overlay() != nil {
		return m.overlay().Press(key)
	}
	if !key.Bound {
		return ui.Reply{}
	}
	switch key.Binding.Action {
	case keymap.Quit:
		if visiting, isGuest := m.subject.(guest); isGuest && name != "ctrl+c" {
			m.ctx.ClearMessage()
			return ui.Reply{Subject: visiting.Host()}
		}
		return ui.Reply{Command: tea.Quit}
	case keymap.Suspend:
		return m.suspend()
	case keymap.Help:
		return ui.Reply{Show: ui.HelpPage}
	case keymap.ToggleEcho:
		m.echo.on = !m.echo.on
	case keymap.Faster:
		m.changeSpeed(+1)
	case keymap.Slower:
		m.changeSpeed(-1)
	default:
		return m.subject.Press(key)
	}
	return ui.Reply{}
}

func (m *model) changeSpeed(steps int) {
	m.ctx.Speed = m.ctx.Speed.Changed(steps)
	m.ctx.Inform("Play runs at " + m.ctx.Speed.String() + " real time.")
}

// pointerOf reports false for what the screen has no use for, such as a release or the right button.
func pointerOf(msg tea.MouseMsg) (ui.Pointer, bool) {
	mouse := msg.Mouse()
	pointer := ui.Pointer{X: mouse.X, Y: mouse.Y}
	_, clicks := msg.(tea.MouseClickMsg)
	_, drags := msg.(tea.MouseMotionMsg)
	switch {
	case drags:
		pointer.Gesture = ui.Drag
	case mouse.Button == tea.MouseWheelUp:
		pointer.Gesture = ui.WheelUp
	case mouse.Button == tea.MouseWheelDown:
		pointer.Gesture = ui.WheelDown
	case clicks && mouse.Button == tea.MouseLeft:
		pointer.Gesture = ui.Click
	default:
		return pointer, false
	}
	return pointer, true
}

func (m *model) point(pointer ui.Pointer) ui.Reply {
	if overlay := m.overlay(); overlay != nil {
		if reply, taken := overlay.Point(pointer); taken {
			return reply
		}
	}
	if !m.hasSubject() || m.frame.tooSmall {
		return ui.Reply{}
	}
	return m.subject.Point(pointer)
}

// suspend first does what a signal would have the program do. A job in the background stops again as soon as it
// touches the terminal, so it could not end in the usual way.
func (m *model) suspend() ui.Reply {
	var work func() error
	var err error
	if m.subject != nil {
		work, err = m.subject.BeforeSuspend()
	}
	if err != nil || runtime.GOOS == "windows" {
		return ui.Fail(err)
	}
	stop := func(err error) ui.Reply {
		if err == nil {
			m.signals.release()
		}
		return ui.Reply{Command: tea.Suspend}
	}
	if work == nil {
		return stop(nil)
	}
	return ui.Background(ui.Writing, work, stop)
}

// wait says what the user is waiting for.
func (m *model) wait() ui.Wait {
	switch {
	case m.jobs.awaited > 0:
		return ui.ForScreen
	case m.subject == nil:
		return ui.ForNothing
	}
	return m.subject.Wait()
}

func (m *model) isWorking() bool { return m.wait() != ui.ForNothing }

// mustWait reports whether some input should wait for the work under way.
func (m *model) mustWait(msg tea.Msg) bool {
	if m.wait() != ui.ForCommand {
		return m.isWorking()
	}
	switch msg := msg.(type) {
	case tea.MouseMsg:
		return false
	case tea.KeyPressMsg:
		return m.mayGiveCommand(msg)
	}
	return true
}

// mayGiveCommand is false for a key that only moves about, or edits a line.
func (m *model) mayGiveCommand(press tea.KeyPressMsg) bool {
	binding, bound := m.ctx.Keys.Lookup(press.String(), m.scopes()...)
	if overlay := m.overlay(); overlay != nil {
		isHarmless := overlay.Scope() == keymap.Page || overlay.Scope() == keymap.Typing
		return !isHarmless || bound && slices.Contains([]keymap.Action{keymap.Accept, keymap.Jump, keymap.DeleteBreak}, binding.Action)
	}
	return !bound || !slices.Contains([]keymap.Scope{keymap.Global, keymap.Tree, keymap.Diagram}, binding.Scope)
}

// isUrgent reports whether some input is a key that cancels or quits.
func (m *model) isUrgent(msg tea.Msg) bool {
	press, isPress := msg.(tea.KeyPressMsg)
	if !isPress {
		return false
	}
	binding, bound := m.ctx.Keys.Lookup(press.String(), keymap.Global)
	return bound && (binding.Action == keymap.Cancel || binding.Action == keymap.Quit)
}

// releaseInput acts on held input until some of it starts more work.
func (m *model) releaseInput() tea.Cmd {
	var cmds []tea.Cmd
	for {
		msg, released := m.typeahead.release(m.isWorking())
		if !released {
			break
		}
		// What came before it may have closed a pane or replaced the tree, and a click must not find the old layout.
		cmds = append(cmds, m.arrange(), m.apply(m.input(msg)))
	}
	if alarm := m.typeahead.alarm(); len(alarm.Jobs) > 0 {
		cmds = append(cmds, m.apply(alarm))
	}
	return tea.Batch(cmds...)
}
