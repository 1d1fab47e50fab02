package views

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"bttui/engine/debug"
	"bttui/keymap"
)

// model is the whole screen. Until a tree is open, subject is nil and page is a picker.
type model struct {
	options       Options
	base          debug.Config // what the command line said, less the file
	bindings      *keymap.Map
	echo          echo
	signals       signals
	leftBehind    error // on a robot
	theme         *theme
	width, height int

	subject   subject
	session   *debug.Session // of a simulation
	robot     *recorded      // of a robot
	outline   *outline
	board     boardPane
	timeline  timelinePane
	why       whyPane
	planShown *debug.Plan
	began     time.Time // the work on this message
	drawAsked bool
	scrubbing bool // the mouse is dragging in the timeline
	scrolls   [paneCount]scroll
	focus     paneID
	zoomed    bool
	stepping  bool        // the last move was a step, so the node pane gets more room
	placed    []placement // where the last frame put each pane

	// At most one of these has the keyboard.
	page    *page
	field   *field
	form    *form
	menu    keymap.Scope // Global if none is open
	confirm *confirmation

	followed bool     // the user has used the scenario's further lines
	declined bool     // to answer a lesson's question, for now
	lastForm *form    // with what was typed into it
	history  []string // of the prompt
	query    string   // of the last search

	message  message
	notices  []*debug.Entry
	findings findings
	shown    *debug.Run // the run that the findings are about

	typeahead
	playState
	reloadState
	resumeState
	travel haltTravel
}

// pumpMsg asks for more work on the command under way.
type pumpMsg struct{}

func (m *model) Init() tea.Cmd {
	m.began = time.Now()
	cmds := []tea.Cmd{m.begin()}
	if m.options.Shade == UnknownShade {
		cmds = append(cmds, tea.RequestBackgroundColor)
	}
	return tea.Batch(cmds...)
}

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmd tea.Cmd
	m.began = time.Now()
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.width, m.height = msg.Width, msg.Height
	case tea.BackgroundColorMsg:
		if m.theme = newTheme(Light); msg.IsDark() {
			m.theme = newTheme(Dark)
		}
		if m.robot != nil {
			m.robot.tint()
		}
	case tea.KeyPressMsg, tea.PasteMsg, tea.MouseMsg:
		cmd = m.input(msg)
	case tea.ResumeMsg:
		m.signals.resumed()
	case pumpMsg:
		cmd = m.pump()
	case frameMsg:
		cmd = m.frame(msg)
	case robotMsg:
		if m.robot != nil {
			cmd = msg.deliver(m.robot)
		}
	case travelMsg:
		cmd = m.travel.next(msg)
	case changedMsg:
		cmd = tea.Batch(m.load(), m.awaitChange())
	case loadedMsg:
		cmd = m.adopt(msg)
	case keepMsg:
		cmd = m.keep()
	case keptMsg:
		cmd = m.afterKeeping(msg)
	case lintedMsg:
		m.takeFindings(msg)
	case editedMsg:
		cmd = m.edited(msg)
	}
	cmd = tea.Batch(cmd, m.release())
	// The frame after this message may begin a drawing, and only the next message can see that.
	if _, drew := msg.(drawMsg); m.focus == timelinePaneID && m.session != nil && !m.session.Busy() && (!drew || m.timeline.more != nil) && (drew || !m.drawAsked) {
		m.drawAsked, cmd = true, tea.Batch(cmd, func() tea.Msg { return drawMsg{} })
	} else if drew {
		m.drawAsked = false
	}
	return m, cmd
}
