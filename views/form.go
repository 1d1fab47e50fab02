package views

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	tea "charm.land/bubbletea/v2"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/debug"
	"bttui/engine/match"
	"bttui/engine/prose"
	"bttui/engine/scenario"
	"bttui/engine/source"
	"bttui/keymap"
	"bttui/views/text"
)

// form asks for all the keys and enums that only the robot's C++ would set.
type form struct {
	tree    *engine.Tree
	wanted  []debug.Wanted
	entries []entry
	scroll
}

func (f *form) current() *entry { return &f.entries[f.cursor] }

func (m *model) offerToSupply(wanted []debug.Wanted) {
	names := make([]string, len(wanted))
	for i, key := range wanted {
		names[i] = key.Key.Name
	}
	m.message = message{m.theme.notice, fmt.Sprintf("Nothing here sets %s. Press %s to supply them.", prose.List(names, 3), m.bindings.Key(keymap.Supply))}
}

// openForm also lists the keys that it has been opened for before, so that an answer can be corrected.
func (m *model) openForm() {
	f := m.lastForm
	if f == nil || f.tree != m.session.Tree() && !f.carry(m.session) {
		f = &form{tree: m.session.Tree()}
	}
	listed := map[blackboard.Key]bool{}
	for _, wanted := range f.wanted {
		listed[wanted.Key] = true
	}
	const most = 1_000
	for _, wanted := range m.session.Wanted() {
		if !listed[wanted.Key] && len(f.wanted) < most {
			typed := ""
			if wanted.Arbitrary {
				typed = wanted.Example
			}
			f.wanted, f.entries = append(f.wanted, wanted), append(f.entries, newEntry(typed))
		}
	}
	if len(f.wanted) == 0 {
		m.inform("Each key that the tree reads has a value, or a node that sets it. " + m.bindings.Key(keymap.AddValue) + " sets any key.")
		return
	}
	m.form, m.lastForm, m.message, m.playing = f, f, message{}, false
}

// carry moves the form to the session's tree, if that numbers its nodes as the form's does.
func (f *form) carry(s *debug.Session) bool {
	for spec := range f.tree.All() {
		if s.Carry(match.Ref{Tree: f.tree, ID: spec.ID}) != spec.ID {
			return false
		}
	}
	f.tree = s.Tree()
	return true
}

func (m *model) typeInForm(msg tea.KeyPressMsg, binding keymap.Binding, bound bool) tea.Cmd {
	f := m.form
	last := len(f.entries) - 1
	switch action := binding.Action; {
	case !bound:
		f.current().edit(msg)
	case action == keymap.Cancel:
		m.form, m.message = nil, message{}
	case action == keymap.Up:
		f.cursor = max(f.cursor-1, 0)
	case action == keymap.Down || action == keymap.Accept && f.cursor < last:
		f.cursor = min(f.cursor+1, last)
	default:
		if err := m.submitForm(action == keymap.Keep); err != nil {
			m.complain(err)
			return nil
		}
		m.form = nil
		return m.work()
	}
	return nil
}

// submitForm sets each key that has an answer, or none if one is refused. The answers join the
// set-up, so that the run replays as if the robot's program had supplied them.
func (m *model) submitForm(keep bool) error {
	f, s := m.form, m.session
	var lines []scenario.Line
	for i, wanted := range f.wanted {
		if typed := f.entries[i].input.Value(); strings.TrimSpace(typed) != "" {
			line, err := s.Supply(f.tree, wanted, typed)
			if err != nil {
				f.cursor = i
				return err
			}
			lines = append(lines, line)
		}
	}
	done := "Set " + prose.Count(len(lines), "key")
	if keep && len(lines) > 0 {
		config := s.Loaded().Config()
		if config.FS != source.Disk {
			return errors.New("this example is built in, and has no file to keep them in")
		}
		if err := s.KeepInSetUp(lines); err != nil {
			return err
		}
		done += ", and kept them in " + filepath.Base(config.Scenario)
	}
	if err := s.AddToSetUp(lines, keep); err != nil {
		return err
	}
	m.inform(done + ".")
	return nil
}

func (m *model) drawForm(height int) ([]text.Line, *tea.Cursor) {
	t, f := m.theme, m.form
	cells := m.width - 4
	rows := text.New(t.dim, " On the robot, C++ sets these. "+valueHint+" Numbers that are filled in are guesses, for names that are only compared for equality.").Wrap(cells, 1)
	if rows = append(rows, nil); len(rows) > height-3 {
		rows = nil
	}
	top := len(rows)
	room := height - 2 - top
	f.clamp(len(f.wanted), room)
	names := 0
	for _, wanted := range f.wanted {
		names = max(names, min(text.New(text.Plain, wanted.Path).Width(), cells*2/5))
	}
	const valueCells = 14
	var cursor *tea.Cursor
	for i := f.top; i < min(f.top+room, len(f.wanted)); i++ {
		wanted := f.wanted[i]
		typed, column := f.entries[i].view(valueCells)
		line := text.New(text.Plain, wanted.Path).Fit(names).Add(t.dim, " = ").Join(typed.Over(t.data).Fit(valueCells)).Pad(1).Add(t.dim, m.usesOf(wanted)).Fit(cells + 1)
		if i == f.cursor {
			rows, cursor = append(rows, m.cursorRow(line)), tea.NewCursor(min(2+names+3+column, m.width-1), 2+top+i-f.top)
		} else {
			rows = append(rows, text.Line(nil).Pad(1).Join(line))
		}
	}
	return m.box("Keys that the tree reads and nothing sets", text.New(t.dim, fmt.Sprintf("%d of %d", f.cursor+1, len(f.wanted))), rows, height), cursor
}

func (m *model) usesOf(wanted debug.Wanted) string {
	const named = 3
	uses := make([]string, len(wanted.Readers))
	for i, id := range wanted.Readers[:min(len(uses), named)] {
		spec := m.form.tree.Spec(id)
		uses[i] = fmt.Sprintf("%s (line %d)", spec.Label(), spec.Pos.Line())
	}
	if wanted.Unmapped != 0 {
		return "not remapped by " + m.form.tree.Called(wanted.Unmapped) + "; read by " + prose.List(uses, named)
	}
	return "read by " + prose.List(uses, named)
}
