package views

import (
	"errors"
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"bttui/engine/debug"
	"bttui/engine/scenario"
	"bttui/engine/source"
	"bttui/engine/watch"
	"bttui/keymap"
)

// reloadState takes a save from the watcher, through a load in the background, to a replay.
type reloadState struct {
	watcher              *watch.Watcher
	seen                 *source.Files // what the latest load read, whether or not it worked
	loading              bool
	again                bool            // another change came during the load
	pending              *debug.Loaded   // waits for the session to be free
	reloads              bool            // the session's command is a reload
	replaying, cancelled *debug.Loaded   // what that reload is of, and what one that was cancelled was of
	broken               source.Problems // why the files on disk are not the ones running
}

type (
	changedMsg struct{}
	// loadedMsg has no Loaded if the files turned out to be as they were.
	loadedMsg struct{ *debug.Loaded }
)

// watch points the watcher at the files of the running tree and of the latest load.
func (m *model) watch() tea.Cmd {
	if m.session == nil || m.session.Loaded().Config().FS != source.Disk {
		return nil
	}
	var cmd tea.Cmd
	if m.watcher == nil {
		m.watcher = watch.New()
		cmd = m.awaitChange()
	}
	m.watcher.Watch(m.seen.Paths())
	return cmd
}

func (m *model) awaitChange() tea.Cmd {
	if m.watcher == nil {
		return nil
	}
	changes := m.watcher.Changes
	return func() tea.Msg {
		if _, open := <-changes; open {
			return changedMsg{}
		}
		return nil
	}
}

func (m *model) load() tea.Cmd {
	if m.again = m.loading; m.loading {
		return nil
	}
	m.loading = true
	seen, config, tree := m.seen, m.session.Loaded().Config(), m.session.Tree()
	return func() tea.Msg {
		if !seen.Changed() {
			return loadedMsg{}
		}
		return loadedMsg{debug.Load(config, tree)}
	}
}

func (m *model) adopt(msg loadedMsg) tea.Cmd {
	var cmds []tea.Cmd
	if m.loading = false; msg.Loaded != nil && msg.Config().Path == m.session.Loaded().Config().Path {
		if m.reloads { // that version is already out of date
			m.session.Cancel()
			m.reloads = false
		}
		m.seen, m.pending = msg.Files, msg.Loaded
		cmds = append(cmds, m.watch(), m.reloadIfPending())
	}
	if m.again {
		cmds = append(cmds, m.load())
	}
	return tea.Batch(cmds...)
}

func (m *model) reloadIfPending() tea.Cmd {
	loaded := m.pending
	if loaded == nil || m.session.Busy() {
		return nil
	}
	m.pending, m.cancelled = nil, nil
	if m.broken = source.ProblemsOf(m.session.Reload(loaded), source.Pos{}); m.broken != nil {
		m.message = message{}
		return nil
	}
	m.reloads, m.replaying = true, loaded
	return m.work()
}

// replayed is told when a replay has replaced the run.
func (m *model) replayed(earlier source.Problems) {
	if m.notices = nil; !m.reloads {
		if m.cancelled != nil { // the run may be short enough now
			m.pending, m.cancelled = m.cancelled, nil
		}
		return
	}
	m.reloads = false
	effect := m.session.Effect()
	m.inform("Reloaded; the run is the same.")
	switch {
	case effect.Difference != "":
		m.inform("Reloaded. From " + effect.Difference + ". " + m.bindings.Key(keymap.ShowEffect) + " goes there.")
	case m.session.End().Tick == 0:
		m.inform("Reloaded.")
	}
	known := map[string]bool{}
	for _, warning := range earlier {
		known[warning.Message] = true
	}
	if fresh := slices.DeleteFunc(slices.Clone(m.findings.warnings), func(warning source.Problem) bool { return known[warning.Message] }); len(fresh) > 0 {
		notice := &debug.Entry{What: debug.Notice, Text: sentence(problemText(fresh[0]))}
		if len(fresh) > 1 {
			notice.Text += fmt.Sprintf(" %s lists %d more.", m.bindings.Key(keymap.Warnings), len(fresh)-1)
		}
		m.notices = append(m.notices, notice)
	}
}

func (m *model) showEffect() tea.Cmd {
	effect := m.session.Effect()
	if effect == nil || effect.Difference == "" {
		m.complain(errors.New("no reload has changed this run"))
		return nil
	}
	if effect.Node != 0 {
		m.outline.show(effect.Node)
		m.outline.follow = false
	}
	line := scenario.Line{Command: scenario.Goto{Tick: int(effect.Tick), End: effect.Tick > m.session.End().Tick}}
	cmd := m.command(line)
	m.inform("In " + effect.Difference + ".")
	return cmd
}

func (m *model) cancelReload() {
	if m.reloads {
		m.reloads, m.cancelled = false, m.replaying
		m.broken = source.Problems{{Message: "you cancelled the replay. " + m.bindings.KeyFor("restart") + " restarts on the saved file"}}
	}
}
