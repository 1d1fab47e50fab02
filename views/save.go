package views

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"bttui/engine/debug"
	"bttui/engine/debug/scenario"
)

func (m *model) save(command scenario.Save) error {
	if m.session.Busy() {
		return debug.ErrBusy
	}
	path := command.Path
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		home, err := os.UserHomeDir()
		if err != nil {
			return err
		}
		path = filepath.Join(home, rest)
	}
	switch strings.ToLower(filepath.Ext(path)) {
	case "":
		path += ".bts"
	case ".xml", ".btproj":
		return fmt.Errorf("save writes a scenario, not a tree: name a .bts file, such as %s", filepath.Base(debug.ScenarioBeside(path)))
	}
	text := m.session.Scenario(command.Expects)
	write := func(overwrite bool) error {
		err := debug.WriteFile(path, text, overwrite)
		if err == nil {
			m.inform("Saved " + path + ".")
			if m.session.InPast() {
				m.inform("Saved " + path + ", up to this moment; the rest of the run is not in it.")
			}
		}
		return err
	}
	err := write(command.Overwrite)
	if errors.Is(err, debug.ErrExists) {
		m.confirm = &confirmation{path + " exists. Replace it?", func() error { return write(true) }}
		return nil
	}
	return err
}
