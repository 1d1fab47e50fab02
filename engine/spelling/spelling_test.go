package spelling_test

import (
	"slices"
	"testing"

	"bttui/engine/spelling"
)

var names = slices.Values([]string{"Sequence", "Fallback", "tock", "tick"})

func TestNearest(t *testing.T) {
	for word, want := range map[string]string{
		"sequence": "Sequence",
		"Seqeunce": "Sequence",
		"Falback":  "Fallback",
		"tuck":     "tick", // A tie goes to the first in the alphabet.
		"Sequence": "",     // A word is no misspelling of itself.
		"Parallel": "",
	} {
		if got := spelling.Nearest(word, names); got != want {
			t.Errorf("%s gives %q, want %q", word, got, want)
		}
	}
}

func TestSuggestEndsAMessage(t *testing.T) {
	if got := spelling.Suggest("tikc", names); got != `; did you mean "tick"?` {
		t.Error(got)
	}
	if got := spelling.Suggest("Parallel", names); got != "" {
		t.Error(got)
	}
}
