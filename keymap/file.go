package keymap

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"bttui/engine/source"
	"bttui/engine/spelling"
)

// Path returns where the user's key file is, or would be.
func Path() (string, error) {
	if home := os.Getenv("XDG_CONFIG_HOME"); filepath.IsAbs(home) {
		return filepath.Join(home, "bttui", "keys"), nil
	}
	home, err := os.UserConfigDir()
	return filepath.Join(home, "bttui", "keys"), err
}

// Load returns the table with the changes in the user's key file, if there is one. Its error is source.Problems.
func Load() (*Map, error) {
	path, err := Path()
	if err != nil {
		return Default(), nil //nolint:nilerr // With no home there is no file.
	}
	file, err := source.NewFiles(source.Disk).Read(path)
	switch {
	case source.IsMissing(err):
		return Default(), nil
	case err != nil:
		return nil, err
	}
	return Parse(file)
}

// Parse reads lines of the form NAME = KEY KEY..., each of which replaces that binding's keys. Its error is
// source.Problems.
func Parse(file *source.File) (*Map, error) {
	m := &Map{sections: slices.Clone(sections)}
	p := parser{bindings: map[string]*Binding{}, given: map[string]source.Pos{}}
	for i := range m.sections {
		section := &m.sections[i]
		section.Bindings = slices.Clone(section.Bindings)
		for j, binding := range section.Bindings {
			p.bindings[binding.Name()] = &section.Bindings[j]
		}
	}
	pos := source.Pos{File: file}
	for line := range strings.Lines(file.Text) {
		p.parseLine(line, pos)
		pos = pos.Add(len(line))
	}
	p.yieldKeys()
	return m, append(p.problems, m.conflicts(p.given)...).Err()
}

// parser applies the lines of a key file to a copy of the table. Both maps are by a binding's name.
type parser struct {
	bindings map[string]*Binding
	given    map[string]source.Pos
	problems source.Problems
}

func (p *parser) fail(pos source.Pos, format string, args ...any) {
	p.problems = append(p.problems, source.Problemf(pos, format, args...))
}

func (p *parser) parseLine(line string, start source.Pos) {
	if text := strings.TrimSpace(line); text == "" || text[0] == '#' {
		return
	}
	indent := len(line) - len(strings.TrimLeft(line, " \t"))
	pos := start.Add(indent)
	name, keys, assigns := strings.Cut(line, "=")
	name = strings.TrimSpace(name)
	switch {
	case !assigns:
		p.fail(pos, "expected NAME = KEY; bttui keys lists the names")
	case p.bindings[name] == nil:
		p.fail(pos, "there is no binding %q%s", name, spelling.Suggest(name, maps.Keys(p.bindings)))
	case p.given[name].Known():
		p.fail(pos, "%s is already set at line %d", name, p.given[name].Line())
	default:
		p.given[name] = pos
		p.rebind(name, keys, start.Add(len(line)-len(keys)))
	}
}

// yieldKeys takes from each yielding binding that the file does not set any key that the file gives to another.
func (p *parser) yieldKeys() {
	for name, binding := range p.bindings {
		if !binding.yields || p.given[name].Known() {
			continue
		}
		for given := range p.given {
			if other := p.bindings[given]; binding.Scope.overlaps(other.Scope) {
				binding.Keys = slices.DeleteFunc(slices.Clone(binding.Keys), func(key string) bool { return slices.Contains(other.Keys, key) })
			}
		}
	}
}

// rebind gives a binding the keys in a text, which begins at pos.
func (p *parser) rebind(name, keys string, pos source.Pos) {
	binding := p.bindings[name]
	binding.Keys = strings.Fields(keys)
	faulty, err := binding.checkKeys()
	if err == nil {
		return
	}
	binding.Keys = nil // They would only add conflicts.
	if faulty == "" {
		p.fail(p.given[name], "%s", err)
	} else {
		p.fail(pos.Add(strings.Index(keys, faulty)), "%s", err)
	}
}

// String returns the table as a key file.
func (m *Map) String() string {
	var out strings.Builder
	for _, section := range m.sections {
		fmt.Fprintf(&out, "\n# %s\n", cmp.Or(section.Title, "Questions and pages"))
		for _, binding := range section.Bindings {
			fmt.Fprintln(&out, binding.Name(), "=", strings.Join(binding.Keys, " "))
		}
	}
	return strings.TrimPrefix(out.String(), "\n")
}
