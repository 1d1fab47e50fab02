package views

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"bttui/engine/source"
)

type editedMsg struct{ err error }

// openEditor opens the user's editor at a position or, while a saved file is broken, at its fault.
func (m *model) openEditor(pos source.Pos) tea.Cmd {
	if m.session.Loaded().Config().FS != source.Disk {
		m.complain(errors.New("this tree is built in. To edit a lesson, copy it: bttui learn LESSON --copy FOLDER"))
		return nil
	}
	if len(m.broken) > 0 && m.broken[0].Pos.Known() {
		pos = m.broken[0].Pos
	}
	cmd, err := editorCommand(cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR")), pos)
	if err != nil {
		m.complain(err)
		return nil
	}
	return tea.ExecProcess(cmd, func(err error) tea.Msg { return editedMsg{err} })
}

// editorCommand treats the setting as git does, as the start of a shell command. The path is only ever
// an argument, and absolute, so that no name can pass for code or for an option.
func editorCommand(editor string, pos source.Pos) (*exec.Cmd, error) {
	path, err := filepath.Abs(pos.File.Path)
	if err != nil {
		return nil, err
	}
	words := strings.Fields(editor)
	if len(words) == 0 {
		if editor = "vi"; runtime.GOOS == "windows" {
			editor = "notepad"
		}
		words = []string{editor}
	}
	place := fmt.Sprintf("%s:%d:%d", path, pos.Line(), pos.Column())
	args := []string{"+" + strconv.Itoa(pos.Line()), path}
	switch strings.TrimSuffix(filepath.Base(words[0]), ".exe") {
	case "code", "code-insiders", "codium", "cursor":
		args = []string{"--goto", place}
	case "subl", "zed", "hx":
		args = []string{place}
	case "notepad":
		args = []string{path}
	}
	if runtime.GOOS == "windows" {
		return exec.Command(words[0], append(words[1:], args...)...), nil
	}
	return exec.Command("sh", append([]string{"-c", editor + ` "$@"`, "sh"}, args...)...), nil
}

func (m *model) edited(msg editedMsg) tea.Cmd {
	if msg.err != nil {
		m.complain(fmt.Errorf("the editor failed (%w); set $EDITOR to one that is installed", msg.err))
	}
	return m.load()
}
