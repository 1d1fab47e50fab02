package views

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/match"
	"bttui/engine/scenario"
	"bttui/engine/source"
	"bttui/keymap"
)

// command does a line for the user. If that fails, the message line says why.
func (m *model) command(line scenario.Line) tea.Cmd { return m.orComplain(m.try(line)) }

func (m *model) orComplain(cmd tea.Cmd, err error) tea.Cmd {
	if err != nil {
		m.complain(err)
	}
	return cmd
}

// try does a line for the user, unless there is an error.
func (m *model) try(line scenario.Line) (tea.Cmd, error) {
	switch command := line.Command.(type) {
	case nil:
		return nil, nil
	case scenario.Quit:
		return tea.Quit, nil
	case scenario.Help:
		m.page = m.helpPage()
		return nil, nil
	case scenario.Save:
		return nil, m.save(command)
	case scenario.Resume:
		return m.resume(command)
	case scenario.Include:
		return nil, source.Problemf(line.Pos, "include works only in a scenario file")
	}
	hint := m.session.SlipInKey(line)
	cmd, err := m.start(line.Command, func() error { return m.session.Do(line) })
	if err == nil && hint != "" {
		m.message = message{m.theme.notice, "That is a new key, which nothing reads" + hint}
	}
	return cmd, err
}

// start begins a command on the session, by way of begin.
func (m *model) start(command scenario.Command, begin func() error) (tea.Cmd, error) {
	if m.pacing { // the slice under way is not worth making the user wait for
		m.session.Cancel()
		m.pacing = false
	}
	if err := begin(); err != nil {
		return nil, err
	}
	m.message, m.notices, m.travel.path = message{}, nil, nil
	switch command.(type) {
	case scenario.Move, scenario.MoveBack, scenario.Continue, scenario.ContinueBack, scenario.Until:
		m.outline.follow, m.playing, m.stepping = true, false, scenario.Has(command, scenario.Steps)
	case scenario.Print, scenario.Expect, scenario.ExpectThat, scenario.Delete:
	default:
		m.playing, m.stepping = m.playing && !scenario.Has(command, scenario.Moves), m.stepping && !scenario.Has(command, scenario.Moves)
	}
	if m.session.Forked() {
		m.inform("This starts a new future. " + m.bindings.KeyFor("undo") + " brings back the old one.")
	}
	return tea.Batch(m.work(), m.noteChange()), nil
}

// How long the update loop works before it draws and reads keys again, and how often it looks.
const (
	workSlice = time.Millisecond
	workNodes = 5_000
)

// work begins on the command that the session has just been given.
func (m *model) work() tea.Cmd {
	m.workBegan = m.began
	return m.pump()
}

func (m *model) pump() tea.Cmd {
	for ; m.session.Busy(); m.session.Pump(workNodes) {
		if time.Since(m.began) > workSlice {
			return func() tea.Msg { return pumpMsg{} }
		}
	}
	return tea.Batch(m.settle(), m.reloadIfPending())
}

// settle brings the screen up to date with a command that has ended.
func (m *model) settle() tea.Cmd {
	s := m.session
	var linting tea.Cmd
	if m.shown != s.Run {
		earlier, selected := m.findings.warnings, match.Ref{Tree: m.outline.tree, ID: m.outline.cursor}
		m.shown, linting = s.Run, m.refreshFindings()
		if s.Carry(selected) == 0 { // a menu was about that node
			m.menu = keymap.Global
		}
		if m.page != nil {
			m.page.cells = 0 // lay it out again
		}
		if m.focus == whyPaneID {
			m.focus = treePane
		}
		m.outline.carry(s)
		m.replayed(earlier)
		m.timeline.drawn = nil
	}
	if m.focus == whyPaneID && s.Forked() { // its links lead into another run
		m.focus = treePane
	}
	if answer := s.Answer(); answer != nil && answer.What == debug.Explained {
		m.showWhy(answer)
		return linting
	}
	if answer := s.Answer(); answer != nil && answer.What == debug.Searched && m.planShown != s.Plan() {
		m.planShown, m.page = s.Plan(), m.planPage(s.Plan())
	}
	m.collectNotices()
	m.afterPlay()
	if active := m.subject.active(); active != 0 && (m.outline.follow || s.Stopped() == debug.AtError || s.Stopped() == debug.AtBreakpoint || s.Question() != 0) {
		m.outline.approach(active)
	}
	if page, _ := m.lessonPage(); page.Show != 0 && !page.Strayed && m.outline.follow {
		m.outline.approach(page.Show)
	}
	if answer := s.Answer(); answer != nil && answer.IsFailure() && answer.Node != 0 {
		m.outline.show(answer.Node)
	}
	return tea.Batch(m.travel.begin(s), m.noteChange(), linting)
}

// active returns the node that the run is about at this moment, or 0.
func (m simulation) active() engine.NodeID {
	s := m.session
	if at, paused := s.Paused(); paused {
		return at.Node
	}
	if raised := s.Raised(); raised != nil {
		return raised.Node.ID
	}
	if running := s.Running(1); len(running) > 0 {
		return running[0]
	}
	if s.Machine().Ticks() == 0 {
		return 0
	}
	return engine.Root
}
