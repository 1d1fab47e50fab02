package keymap_test

import (
	"strings"
	"testing"

	"bttui/engine/debug/scenario"
	"bttui/keymap"
)

func TestNoKeyIsBoundTwiceInAScope(t *testing.T) {
	type use struct {
		scope keymap.Scope
		key   string
	}
	seen := map[use]bool{}
	for binding := range keymap.All() {
		for _, key := range binding.Keys {
			if seen[use{binding.Scope, key}] {
				t.Errorf("%s is bound twice in scope %d", key, binding.Scope)
			}
			seen[use{binding.Scope, key}] = true
		}
	}
}

func TestCommandsParse(t *testing.T) {
	for binding := range keymap.All() {
		if line, err := scenario.Parse(strings.Replace(binding.Command, "NODE", "1", 1)); binding.Action == keymap.Run && line.Command == nil {
			t.Errorf("%v: %q: %v", binding.Keys, binding.Command, err)
		}
	}
}
