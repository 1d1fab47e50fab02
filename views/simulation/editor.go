package simulation

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"bttui/engine/source"
	"bttui/views/ui"
)

// openEditor opens the user's editor at a position or, while a saved file is broken, at its fault.
func (s *Simulation) openEditor(pos source.Pos) ui.Reply {
	if !s.session.Files().Config.OnDisk() {
		return ui.Fail(errors.New("this tree is built in. To edit a lesson, copy it: bttui learn LESSON --copy FOLDER"))
	}
	if broken := s.reloader.broken; len(broken) > 0 && broken[0].Pos.Known() {
		pos = broken[0].Pos
	}
	editor, err := editorCommand(cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR")), pos)
	if err != nil {
		return ui.Fail(err)
	}
	return ui.Reply{Command: tea.ExecProcess(editor, func(err error) tea.Msg {
		if err != nil {
			err = fmt.Errorf("the editor failed (%w); set $EDITOR to one that is installed", err)
		}
		return ui.Continuation(func() ui.Reply { return ui.Fail(err).And(s.Reload()) })
	})}
}

// editorCommand treats the setting as git does, as the start of a shell command. The path is only ever an argument,
// and absolute, so that no name can pass for code or for an option.
func editorCommand(editor string, pos source.Pos) (*exec.Cmd, error) {
	path, err := filepath.Abs(pos.File.Path)
	if err != nil {
		return nil, err
	}
	if strings.TrimSpace(editor) == "" {
		editor = defaultEditor()
	}
	words := strings.Fields(editor)
	args := editorArguments(strings.TrimSuffix(filepath.Base(words[0]), ".exe"), path, pos)
	if runtime.GOOS == "windows" {
		return exec.Command(words[0], slices.Concat(words[1:], args)...), nil
	}
	return exec.Command("sh", append([]string{"-c", editor + ` "$@"`, "sh"}, args...)...), nil
}

func defaultEditor() string {
	if runtime.GOOS == "windows" {
		return "notepad"
	}
	return "vi"
}

// editorArguments returns those that make a program open a file at a position.
func editorArguments(program, path string, pos source.Pos) []string {
	place := fmt.Sprintf("%s:%d:%d", path, pos.Line(), pos.Column())
	switch program {
	case "code", "code-insiders", "codium", "cursor":
		return []string{"--goto", place}
	case "subl", "zed", "hx":
		return []string{place}
	case "notepad":
		return []string{path}
	}
	return []string{"+" + strconv.Itoa(pos.Line()), path}
}
