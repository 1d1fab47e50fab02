package keymap

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"bttui/engine"
	"bttui/engine/source"
	"bttui/engine/spelling"
)

var scopeNames = map[Scope]string{
	Global: "all", Simulation: "debugger", Recording: "robot", Control: "control", MarkMenu: "robot-break", HookMenu: "robot-force",
	Tree: "tree", Blackboard: "blackboard", List: "list", Why: "why", Timeline: "timeline", BreakMenu: "break", ReachMenu: "reach",
	MockMenu: "mock", ForceMenu: "force", Question: "ask", Prediction: "lesson", Confirm: "confirm", Typing: "typing", Form: "form", Page: "page",
}

// Name is what a key file calls the binding.
func (b Binding) Name() string {
	words := []string{string(b.Action)}
	if b.Action == Run || b.Action == Draft {
		words = slices.DeleteFunc(strings.Fields(b.Command), func(word string) bool { return word == scopeNames[b.Scope] || word == "NODE" && b.Scope != Simulation })
		if b.Action == Draft {
			words = append([]string{"type"}, words...)
		}
	}
	if b.Outcome != engine.Unticked || b.Action == Guess {
		words = append(words, b.Outcome.String())
	}
	if b.Backward {
		words = append(words, "backward")
	}
	return scopeNames[b.Scope] + "." + cmp.Or(strings.ToLower(strings.Join(words, "-")), "any")
}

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
		return Default(), nil //nolint:nilerr // with no home there is no file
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
	m, byName := &Map{slices.Clone(sections)}, map[string]*Binding{}
	for i := range m.sections {
		m.sections[i].Bindings = slices.Clone(m.sections[i].Bindings)
		for j, binding := range m.sections[i].Bindings {
			byName[binding.Name()] = &m.sections[i].Bindings[j]
		}
	}
	var problems source.Problems
	given, next := map[string]source.Pos{}, source.Pos{File: file}
	for line := range strings.Lines(file.Text) {
		pos := next.Add(len(line) - len(strings.TrimLeft(line, " \t")))
		next = next.Add(len(line))
		name, rest, assigns := strings.Cut(strings.TrimSpace(line), "=")
		fail := func(format string, args ...any) { problems = append(problems, source.Problemf(pos, format, args...)) }
		switch name = strings.TrimSpace(name); {
		case strings.HasPrefix(name, "#") || name == "" && !assigns:
		case !assigns:
			fail("expected NAME = KEY; bttui keys lists the names")
		case byName[name] == nil:
			fail("there is no binding %q%s", name, spelling.Suggest(name, maps.Keys(byName)))
		case given[name].Known():
			fail("%s is already set at line %d", name, given[name].Line())
		default:
			given[name], byName[name].Keys = pos, strings.Fields(rest)
			if key, err := byName[name].vet(); err != nil {
				if key != "" {
					equals := strings.IndexByte(file.Text[pos.Offset:], '=') + 1
					pos = pos.Add(equals + strings.Index(rest, key))
				}
				byName[name].Keys = nil // they would only add conflicts
				fail("%s", err)
			}
		}
	}
	return m, append(problems, m.conflicts(given)...).Err()
}

var keyNames = strings.Fields("space enter esc tab backspace delete insert up down left right home end pgup pgdown f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12")

var modified = regexp.MustCompile(`^(ctrl\+)?(alt\+)?(shift\+)?(.+)$`)

// sentAs are the keys that a terminal sends as others.
var sentAs = map[string]string{"ctrl+i": "tab", "ctrl+m": "enter", "ctrl+[": "esc"}

// vet returns what is wrong with a binding's keys, and the key at fault if there is one.
func (b Binding) vet() (string, error) {
	if len(b.Keys) == 0 && (b.Action == Quit && b.Scope == Global || b.Action == Cancel) {
		return "", fmt.Errorf("there must be a key to %s", b.Action)
	}
	for i, key := range b.Keys {
		if key[0] == '#' && (len(key) > 1 || i > 0 && i < len(b.Keys)-1) {
			return key, errors.New("a comment needs a line of its own, because # is a key")
		}
		if err := b.vetKey(key); err != nil {
			return key, err
		}
	}
	return "", nil
}

func (b Binding) vetKey(key string) error {
	parts := modified.FindStringSubmatch(key)
	plain, held, shifted := parts[4], parts[1]+parts[2], parts[3] != ""
	switch one := utf8.RuneCountInString(plain) == 1; {
	case !one && !slices.Contains(keyNames, plain):
		return fmt.Errorf("%q is not a key such as g, G, ctrl+g, alt+g, enter or f5%s", key, spelling.Suggest(key, slices.Values(likelyKeys(key))))
	case one && shifted && held == "":
		return fmt.Errorf("for %s, write the character that it types", key)
	case held != "" && plain != strings.ToLower(plain):
		return fmt.Errorf("for %s, write %s%s or %[2]sshift+%[3]s", key, held, strings.ToLower(plain))
	case sentAs[key] != "":
		return fmt.Errorf("terminals send %s as %s", key, sentAs[key])
	case (b.Scope == Typing || b.Scope == Form) && key == plain && (one || plain == "space"):
		return fmt.Errorf("%s could then not be typed", key)
	}
	return nil
}

func likelyKeys(wrong string) []string {
	if modifier, key, found := strings.Cut(strings.Replace(strings.ToLower(wrong), "-", "+", 1), "+"); found && (modifier == "ctrl" || modifier == "alt") {
		return []string{modifier + "+" + key}
	}
	return keyNames
}

// together reports whether a key can be looked up in both of two scopes at once. A question's keys are meant
// to hide the others while it is open.
func together(a, b Scope) bool {
	panes, subjects := []Scope{Tree, Blackboard, List, Why, Timeline}, []Scope{Global, Simulation, Recording, Control}
	if a > b {
		a, b = b, a
	}
	stacked := slices.Contains(subjects, a) && (slices.Contains(panes, b) || slices.Contains(subjects, b))
	return a == b || stacked && (!a.OnRobot() || !b.Simulated()) && (!a.Simulated() || !b.OnRobot())
}

// conflicts reports each key that the user's file gives two meanings at once, unless the defaults do too.
func (m *Map) conflicts(given map[string]source.Pos) (problems source.Problems) {
	now, before := slices.Collect(m.All()), slices.Collect(Default().All())
	for i, binding := range now {
		pos, changed := given[binding.Name()]
		for j := 0; changed && j < len(now); j++ {
			for _, key := range binding.Keys {
				meant := slices.Contains(before[i].Keys, key) && slices.Contains(before[j].Keys, key)
				if i != j && !meant && slices.Contains(now[j].Keys, key) && together(binding.Scope, now[j].Scope) && (j < i || !given[now[j].Name()].Known()) {
					problems = append(problems, source.Problemf(pos, "%s is also the key of %s; give that one another, or none", key, now[j].Name()))
				}
			}
		}
	}
	return problems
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
	return out.String()[1:]
}
