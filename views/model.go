package views

import (
	"cmp"
	"errors"
	"slices"

	tea "charm.land/bubbletea/v2"

	"bttui/engine/project"
	"bttui/keymap"
	"bttui/trees"
	"bttui/views/picker"
	"bttui/views/simulation"
	"bttui/views/theme"
	"bttui/views/ui"
)

// model is the root of the screen.
type model struct {
	ctx     *ui.Context
	options Options
	// config is what the command line said, for opening other files.
	config project.Config
	// opening is what to show first. Init does it.
	opening ui.Reply

	// subject is nil until a tree is open.
	subject ui.Subject
	// overlays holds the one that has the keyboard, and then any that wait their turn.
	overlays []ui.Overlay
	frame    frame

	jobs      jobs
	typeahead typeahead
	echo      echo
	signals   signals
}

func newModel(config project.Config, options Options) *model {
	config.Tree = ""
	config.Scenario = ""
	// The size is a guess until the terminal says what it is.
	ctx := &ui.Context{Theme: theme.New(options.Shade), Keys: cmp.Or(options.Keys, keymap.Default()), View: options.View, Width: 80, Height: 24}
	return &model{ctx: ctx, options: options, config: config, echo: echo{on: options.ShowKeys}}
}

func (m *model) Init() tea.Cmd {
	opening := m.opening
	m.opening = ui.Reply{}
	cmd := tea.Batch(m.apply(opening), m.arrange())
	if m.options.Shade == theme.UnknownShade {
		return tea.Batch(cmd, tea.RequestBackgroundColor)
	}
	return cmd
}

// Update routes a message, and then settles the layout, so that View has only to draw.
func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var reply ui.Reply
	switch msg := msg.(type) {
	case tea.KeyPressMsg, tea.PasteMsg, tea.MouseMsg:
		if !m.typeahead.holds(heldInput{msg: msg, isUrgent: m.isUrgent(msg)}, m.mustWait(msg)) {
			reply = m.input(msg)
		}
	case jobDone:
		reply = m.jobs.finish(msg)
	case ui.Continuation:
		reply = msg()
	case tea.WindowSizeMsg:
		m.ctx.Width = msg.Width
		m.ctx.Height = msg.Height
	case tea.BackgroundColorMsg:
		m.options.Shade = theme.Light
		if msg.IsDark() {
			m.options.Shade = theme.Dark
		}
		m.chooseTheme()
	case tea.ResumeMsg:
		m.signals.resumed()
	}
	return m, tea.Batch(m.apply(reply), m.releaseInput(), m.arrange())
}

// apply does what a part of the screen has asked for.
func (m *model) apply(reply ui.Reply) tea.Cmd {
	if reply.Subject != nil {
		reply = m.replaceSubject(reply.Subject).And(reply)
	}
	if reply.HandOver != nil {
		m.subject = reply.HandOver
	}
	if reply.Err != nil {
		m.ctx.Complain(reply.Err)
	}
	m.queue(reply.Open)
	page := m.rootPage(reply.Show)
	m.queue(page.Open)
	if m.hasEnded() {
		// The user has closed the only thing that there was to see. It stays on the screen until the program ends.
		return tea.Quit
	}
	m.overlays = slices.DeleteFunc(m.overlays, ui.Overlay.Closed)
	m.ctx.Typing = m.overlay() != nil && m.overlay().Scope() == keymap.Typing
	cmds := []tea.Cmd{reply.Command}
	for _, job := range slices.Concat(reply.Jobs, page.Jobs) {
		cmds = append(cmds, m.jobs.start(job))
	}
	m.typeahead.noteWork(m.isWorking())
	return tea.Batch(cmds...)
}

// queue puts an overlay, which may be nil, behind those that are open.
func (m *model) queue(overlay ui.Overlay) {
	if overlay != nil && !slices.Contains(m.overlays, overlay) {
		m.overlays = append(m.overlays, overlay)
	}
}

func (m *model) replaceSubject(next ui.Subject) ui.Reply {
	if m.subject != nil {
		m.jobs.retire(m.subject)
	}
	m.subject = next
	m.overlays = nil
	m.chooseTheme()
	return next.Start()
}

func (m *model) chooseTheme() {
	m.ctx.Theme = theme.New(m.options.Shade)
	if m.subject != nil && m.subject.Nature() == ui.Controlled {
		m.ctx.Theme = m.ctx.Theme.Alarmed()
	}
}

// rootPage returns the reply that opens a page of the root's own.
func (m *model) rootPage(page ui.RootPage) ui.Reply {
	switch page {
	case ui.HelpPage:
		return ui.Open(m.helpPage())
	case ui.LessonsPage:
		lessons := picker.Picker{Context: m.ctx, Options: simulation.Options{Limits: m.options.Limits}}
		config := m.config
		course := cmp.Or(m.options.Course, trees.Course())
		finished := m.subject.(interface{ Path() string }).Path()
		return ui.Background(ui.Loading, func() ui.Overlay { return lessons.Lessons(config, course, finished) }, ui.Open)
	default:
		return ui.Reply{}
	}
}

// overlay returns the one that has the keyboard, or nil.
func (m *model) overlay() ui.Overlay {
	if len(m.overlays) == 0 {
		return nil
	}
	return m.overlays[0]
}

func (m *model) hasSubject() bool { return m.subject != nil && !m.subject.IsEmpty() }

// close waits for all that must be finished before the program ends.
func (m *model) close() error {
	var err error
	if subject := cmp.Or(m.subject, m.opening.Subject); subject != nil {
		err = subject.Close()
	}
	return errors.Join(err, m.jobs.wait())
}
