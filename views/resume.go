package views

import (
	"errors"
	"fmt"
	"time"

	tea "charm.land/bubbletea/v2"

	"bttui/engine/resume"
	"bttui/engine/scenario"
	"bttui/engine/source"
)

// resumeState keeps the session on disk as it goes, so that not even a kill loses it.
type resumeState struct {
	shelf    *resume.Shelf // nil if there is nowhere to keep it
	changes  int           // counts what the user has done
	kept     int           // the count at the last bookmark
	keeping  bool          // a bookmark is due or being written
	unkept   bool          // the user has been told that writing fails
	offering string
}

// keepDelay gathers a burst of keys, or a stretch of play, into one write.
const keepDelay = 250 * time.Millisecond

type (
	keepMsg struct{}
	keptMsg struct{ err error }
)

func (m *model) openShelf() {
	config := m.session.Loaded().Config()
	if config.FS != source.Disk {
		return
	}
	if m.shelf, _ = resume.Open(config.Path, m.session.Tree().ID); m.shelf != nil && len(m.shelf.Earlier) > 0 {
		m.offering = " resumes your session of " + m.shelf.Earlier[0].Saved.Format("2 Jan 15:04") + "."
	}
}

// noteChange asks for a bookmark soon.
func (m *model) noteChange() tea.Cmd {
	if m.shelf == nil || !m.session.Worthwhile() {
		return nil
	}
	m.offering = ""
	if m.changes++; m.keeping {
		return nil
	}
	m.keeping = true
	return tea.Tick(keepDelay, func(time.Time) tea.Msg { return keepMsg{} })
}

func (m *model) keep() tea.Cmd {
	if m.shelf == nil {
		return nil
	}
	shelf, mark, number := m.shelf, m.session.Bookmark(), m.changes
	m.kept = number
	return func() tea.Msg { return keptMsg{shelf.Keep(mark, number)} }
}

func (m *model) keepNow() error {
	if m.shelf == nil || m.changes == 0 {
		return nil
	}
	m.changes++
	return m.shelf.Keep(m.session.Bookmark(), m.changes)
}

func (m *model) afterKeeping(msg keptMsg) tea.Cmd {
	if msg.err != nil && !m.unkept {
		m.unkept = true
		m.message = message{m.theme.notice, fmt.Sprintf("This session cannot be kept for resuming (%s). Use :save.", msg.err)}
	}
	if m.keeping = false; m.changes > m.kept || m.session.Busy() {
		return m.noteChange()
	}
	return nil
}

func (m *model) resume(command scenario.Resume) (tea.Cmd, error) {
	if m.shelf == nil || command.Session > len(m.shelf.Earlier) {
		return nil, errors.New("there is no such earlier session on this tree")
	}
	mark, err := m.shelf.Earlier[command.Session-1].Read()
	if err != nil {
		return nil, err
	}
	return m.start(command, func() error { return m.session.Resume(mark) })
}
