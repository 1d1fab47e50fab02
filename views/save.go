package views

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"bttui/engine/atomicfile"
	"bttui/engine/debug"
	"bttui/engine/scenario"
)

func (m *model) save(command scenario.Save) error {
	if m.session.Busy() {
		return debug.ErrBusy
	}
	path := command.Path
	switch strings.ToLower(filepath.Ext(path)) {
	case "":
		path += ".bts"
	case ".xml", ".btproj":
		return fmt.Errorf("save writes a scenario, not a tree: name a .bts file, such as %s", filepath.Base(debug.ScenarioBeside(path)))
	}
	text, caveat := m.session.Scenario(command.Expects), ""
	if m.session.InPast() {
		caveat = ", up to this moment; the rest of the run is not in it"
	}
	return m.saveAs(path, command.Overwrite, caveat, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}

// saveAs writes a file that the user has named, and asks first if that would replace one.
func (m *model) saveAs(path string, overwrite bool, caveat string, contents func(io.Writer) error) error {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		home, err := os.UserHomeDir()
		if err != nil {
			return err
		}
		path = filepath.Join(home, rest)
	}
	err := atomicfile.Write(path, overwrite, contents)
	if errors.Is(err, atomicfile.ErrExists) {
		m.confirm = &confirmation{path + " exists. Replace it?", func() error { return m.saveAs(path, true, caveat, contents) }}
		return nil
	}
	if err == nil {
		m.inform("Saved " + path + caveat + ".")
	}
	return err
}
