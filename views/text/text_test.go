package text_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"bttui/views/text"
)

const (
	bold text.Style = "\x1b[1m"
	dim  text.Style = "\x1b[2m"
)

func render(row text.Row) string {
	var out strings.Builder
	row.Render(&out)
	return out.String()
}

func TestAControlSequenceBecomesText(t *testing.T) {
	if got := render(text.New(text.Plain, "a\x1b[2J")); got != `a\x1b[2J` {
		t.Errorf("got %q", got)
	}
}

func TestAStyleBeginsAndEndsOnce(t *testing.T) {
	row := text.New(bold, "a").Add(bold, "b").Pad(1).Add(dim, "c")
	if got := render(row); got != "\x1b[1mab\x1b[m \x1b[2mc\x1b[m" {
		t.Errorf("got %q", got)
	}
}

func TestFit(t *testing.T) {
	for _, c := range []struct {
		text  string
		cells int
		want  string
	}{
		{"grasp", 7, "grasp  "},
		{"grasp", 5, "grasp"},
		{"grasp", 4, "gra…"},
		{"grasp", 0, ""},
		{"잡기잡기", 4, "잡… "},
	} {
		if got := text.New(bold, c.text).Fit(c.cells).String(); got != c.want {
			t.Errorf("%q in %d cells is %q, want %q", c.text, c.cells, got, c.want)
		}
	}
}

func TestTheLeftOfASpreadGivesWay(t *testing.T) {
	row := text.Spread(text.New(bold, "a long title"), text.New(dim, "3/9"), 10)
	if got := row.String(); got != "a lon… 3/9" {
		t.Errorf("got %q", got)
	}
}

func TestWrap(t *testing.T) {
	for prose, want := range map[string][]string{
		"it fits":               {"it fits"},
		"it ran out at 1.5 s":   {"it ran out", "  at 1.5 s"},
		"waited for 20 ms more": {"waited for", "  20 ms ", "  more"},
		"NavigateThroughPoses":  {"NavigateTh", "  roughPos", "  es"},
	} {
		var got []string
		for _, row := range text.New(bold, prose).Wrap(10, 2) {
			got = append(got, row.String())
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", prose, got, want)
		}
	}
}

func TestAnyRowKeepsToItsWidthAndLosesNoWordInWrapping(t *testing.T) {
	pieces := []string{"a", "word ", " ", "잡기", "━━", "\x1b", "\t", "ms", "averyveryverylongword"}
	random := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		var row text.Row
		for range random.IntN(12) {
			row = row.Add(bold, pieces[random.IntN(len(pieces))])
		}
		cells := 5 + random.IntN(20)
		if got := ansi.StringWidth(render(row.Fit(cells))); got != cells {
			t.Fatalf("%q takes %d cells, want %d", row, got, cells)
		}
		var joined string
		for _, part := range row.Wrap(cells, 1) {
			joined += part.String()
			if ansi.StringWidth(render(part)) > cells {
				t.Fatalf("%q is wider than %d", part, cells)
			}
		}
		if strings.ReplaceAll(joined, " ", "") != strings.ReplaceAll(row.String(), " ", "") {
			t.Fatalf("%q became %q", row, joined)
		}
	}
}

func TestOnlyOwnSignsBecomeASCII(t *testing.T) {
	if got := strings.Map(text.ToASCII, "╭─ ✓ 잡기 é"); got != "+- + 잡기 é" {
		t.Errorf("got %q", got)
	}
}
