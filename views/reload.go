package views

import (
	"path/filepath"

	tea "charm.land/bubbletea/v2"

	"bttui/engine/debug"
	"bttui/engine/source"
	"bttui/engine/watch"
)

// reloadState takes a save from the watcher, through a load in the background, to a replay.
type reloadState struct {
	watcher *watch.Watcher
	seen    *source.Files // what the latest load read, whether or not it worked
	loading bool
	again   bool            // another change came during the load
	pending *debug.Loaded   // waits for the session to be free
	reloads bool            // the session's command is a reload
	broken  source.Problems // why the files on disk are not the ones running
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
	if m.loading = false; msg.Loaded != nil {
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
	m.pending = nil
	if m.broken = source.ProblemsOf(m.session.Reload(loaded), source.Pos{}); m.broken != nil {
		m.message = message{}
		return nil
	}
	m.reloads = true
	return m.pump()
}

// replayed is told when a replay has replaced the run.
func (m *model) replayed() {
	if m.notices = nil; !m.reloads {
		return
	}
	m.reloads = false
	m.inform("Reloaded " + filepath.Base(m.session.Loaded().Config().Path) + ".")
	if gone := m.session.Orphans(); len(gone) > 0 {
		m.message = message{m.theme.notice, "Reloaded. " + gone[0].Message + "."}
		if len(gone) > 1 {
			m.message.text += " So do " + source.Count(len(gone)-1, "other input") + "; see the warnings."
		}
	}
}

func (m *model) cancelReload() {
	if m.reloads {
		m.reloads = false
		m.broken = source.Problems{{Message: "The reload was cancelled; restart to load the saved file."}}
		m.pending = nil
	}
}
