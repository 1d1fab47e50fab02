package prose_test

import (
	"strings"
	"testing"

	"bttui/engine/prose"
)

func TestList(t *testing.T) {
	for words, want := range map[string]string{"": "", "a": "a", "a b": "a and b", "a b c": "a, b and c", "a b c d e": "a, b, c and 2 more"} {
		if got := prose.List(strings.Fields(words), 3); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestCount(t *testing.T) {
	for count, want := range []string{"0 ticks, 0 children", "1 tick, 1 child", "2 ticks, 2 children"} {
		if got := prose.Count(count, "tick") + ", " + prose.Count(count, "child"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
