package keymap_test

import (
	"fmt"
	"strings"
	"testing"

	"bttui/engine/scenario"
	"bttui/engine/source"
	"bttui/keymap"
)

func TestNoKeyIsBoundTwiceInAScope(t *testing.T) {
	type use struct {
		scope keymap.Scope
		key   string
	}
	seen := map[use]bool{}
	for binding := range keymap.Default().All() {
		for _, key := range binding.Keys {
			if seen[use{scope: binding.Scope, key: key}] {
				t.Errorf("%s is bound twice in scope %d", key, binding.Scope)
			}
			seen[use{scope: binding.Scope, key: key}] = true
		}
	}
}

func TestCommandsParse(t *testing.T) {
	for binding := range keymap.Default().All() {
		if line, err := scenario.Parse(strings.Replace(binding.Command, "NODE", "1", 1)); binding.Action == keymap.Run && line.Command == nil {
			t.Errorf("%v: %q: %v", binding.Keys, binding.Command, err)
		}
	}
}

func parse(text string) (*keymap.Map, error) {
	return keymap.Parse(&source.File{Path: "keys", Text: text})
}

func TestTheDefaultsAreAKeyFile(t *testing.T) {
	if m, err := parse(keymap.Default().String()); err != nil || m.String() != keymap.Default().String() {
		t.Error(err)
	}
}

func TestRebinding(t *testing.T) {
	m, err := parse("# swap two\ndebugger.step = t f7\n  debugger.forward=s\ndebugger.halt =\n")
	if err != nil {
		t.Fatal(err)
	}
	step, _ := m.Lookup("t", keymap.Simulation)
	if _, halts := m.Lookup("x", keymap.Simulation); step.Command != "step" || halts || keymap.Default().KeyFor("step") != "s" {
		t.Errorf("t is %q", step.Command)
	}
	for text, want := range map[string]string{
		"debugger.step = t":         "keys:1:1: t is also the key of debugger.forward",
		"\ndebugger.step = j":       "keys:2:1: j is also the key of all.down",
		"tree.fold = s":             "s is also the key of robot.step-transition",
		"debugger.stp = f7":         `did you mean "debugger.step"?`,
		"debugger.step = entr":      `did you mean "enter"?`,
		"debugger.step = shift+s":   "write the character",
		"typing.accept = y":         "could then not be typed",
		"all.quit =":                "there must be a key to quit",
		"typing.cancel =":           "there must be a key to cancel",
		"debugger.step = Ctrl-S":    `keys:1:17: "Ctrl-S" is not a key such as g, G, ctrl+g, alt+g, enter or f5; did you mean "ctrl+s"?`,
		"debugger.step = alt+G":     "write alt+g or alt+shift+g",
		"debugger.step = ctrl+i":    "send ctrl+i as tab",
		"debugger.step = f7 # mine": "a comment needs a line of its own",
		"debugger.step f7":          "expected NAME = KEY",
		"all.zoom=f1\nall.zoom=f2":  "already set at line 1",
	} {
		if _, err := parse(text); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q gives %v", text, err)
		}
	}
}

func TestANewBindingGivesWayToAnOlderKeyFile(t *testing.T) {
	m, err := parse("mock.ask = c\n")
	if err != nil || !strings.Contains(m.String(), "mock.choose-code = \n") {
		t.Errorf("%v\n%s", err, m)
	}
}
