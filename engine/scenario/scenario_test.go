package scenario_test

import (
	"errors"
	"strings"
	"testing"
	"unicode/utf8"

	"bttui/engine/scenario"
	"bttui/engine/source"
	"bttui/engine/treetest"
)

// spellings has lines as people type them, and as bttui writes them back.
var spellings = map[string]string{
	"  TICK  3  # thrice":                                    "tick 3",
	"advance 1.5 s":                                          "advance 1.5s",
	"advance\u00a0next":                                      "advance next",
	"play 2s then 0 ticks":                                   "play 2s then 0 ticks",
	"mock 'Pick up' SUCCESS,failure after 1 tick,":           `mock "Pick up" success, failure after 1 tick`,
	`mock Move[goal=home base] running`:                      `mock "Move[goal=home base]" running`,
	`mock A success after 2s do "x := 'a, #b'"`:              `mock A success after 2s do "x := 'a, #b'"`,
	`mock A failure with TF_ERROR p='a b' q=1`:               `mock A failure with TF_ERROR p="'a b'" q=1`,
	"mock A failure 3 times after 1 s, success":              "mock A failure after 1s 3 times, success",
	"mock A success after { n * 2 } ms with o={a + 1}":       `mock A success after {n * 2}ms with o="a + 1"`,
	"mock A success | FAILURE after 200ms .. 2 s":            "mock A success|failure after 200ms..2s",
	"mock A failure after 0..{n} ticks, any":                 "mock A failure after 0..{n} ticks, any",
	"mock A when level < 0.2 # low":                          "mock A when level < 0.2",
	"mock T like Timeout msec={limit}":                       "mock T like Timeout msec='{limit}'",
	"vary Dock/mode fast,'very slow', 주방":                    "vary Dock/mode fast, 'very slow', '주방'",
	"expect A[2] STARTED at least 1 times, B halted 0 times": "expect A[2] started at least 1 time, B halted 0 times",
	"expect order A started,B finished at 1.5 s":             "expect order A started, B finished at 1.5s",
	"expect order success":                                   "expect order success",
	"expect A error":                                         "expect A error",
	"eventually 'Go home' success within 2 s":                `eventually "Go home" success within 2s`,
	"whenever A failure, then B started":                     "whenever A failure then B started",
	"mock * ask":                                             "mock * ask",
	"mock T like Timeout msec=sec*1000":                      "mock T like Timeout msec=sec*1000",
	"set {speed} := 2 * 3 # fast":                            "set speed 2 * 3",
	"set Dock/tries 'a # b'":                                 "set Dock/tries 'a # b'",
	"set /odom/frame base_link":                              "set /odom/frame base_link",
	"set room 주방":                                            "set room '주방'",
	`unset "My Tree/key"`:                                    `unset "My Tree/key"`,
	"at 1s force 4 failure":                                  "at 1s force 4 failure",
	"until Grasp return 2":                                   "until Grasp return 2",
	"expect that a == 1":                                     "expect that a == 1",
	"expect root halted":                                     "expect root halted",
	"say It's #1":                                            "say It's #1",
	"btcpp 4.8":                                              "btcpp 4.8.4",
	"ros MAIN":                                               "ros rolling",
	`save! "a b.bts" with expect`:                            `save! "a b.bts" with expect`,
}

func TestSpellings(t *testing.T) {
	for typed, want := range spellings {
		if line, err := scenario.Parse(typed); err != nil || line.String() != want {
			t.Errorf("%s: got %v, %v; want %s", typed, line, err, want)
		}
	}
}

// In each line, ^ marks where the error is.
func TestErrorsHavePositionAndCause(t *testing.T) {
	for marked, want := range map[string]string{
		"^tik":                               `did you mean "tick"?`,
		"advance ^250":                       "needs a unit: 250ms or 250s",
		"advance ^-1s":                       "negative",
		"advance ^":                          "the duration is missing; usage: advance DURATION",
		"advance ^2000000h":                  "100 years",
		"period ^0s":                         "above zero",
		"tick ^0":                            "from 1",
		"tick 1 ^2":                          `unexpected "2"`,
		"mock A ^succses":                    `did you mean "success"?`,
		`mock A success do "x := ^"`:         "expected a value",
		`mock ^"A success`:                   "closing",
		"mock A success with ^OOPS":          "only a failure",
		"mock A ^succes|failure":             `did you mean "success"?`,
		"mock A success ^afer 1s":            `did you mean "after"?`,
		"mock A success ^when x":             "write: mock A when EXPR",
		"mock A success after ^{n}":          "{n}s, {n}ms or {n} ticks",
		"mock A success after ^2s..1s":       "write: 1s..2s",
		"mock A success after {n +^}s":       "expected a value",
		"advance 1^,5s":                      "not a comma; write: 1.5s",
		"vary a 1^":                          "two values",
		"expect A ^started":                  "expect A started at least 1 time",
		"expect A started ^twice":            "expect A started 2 times",
		"expect A started at least ^0 times": "checks nothing",
		"expect order A ^running":            "write: A started",
		"whenever A failure ^B started":      "usage: whenever EVENT then EVENT",
		"eventually A success ^withn 1s":     `did you mean "within"?`,
		"set a 1 +^":                         "expected a value",
		"expect that ^a = 1":                 "write ==",
		"at 1s ^tick":                        "at can hold only",
		"ros ^jazy":                          `did you mean "jazzy"?`,
	} {
		_, err := scenario.Parse(strings.Replace(marked, "^", "", 1))
		problem, _ := errors.AsType[source.Problem](err)
		if err == nil || problem.Pos.Offset != strings.Index(marked, "^") || !strings.Contains(problem.Message, want) {
			t.Errorf("%s: got %v at %d, want %q", marked, err, problem.Pos.Offset, want)
		}
	}
}

func TestLoad(t *testing.T) {
	files := source.NewFiles(treetest.Files(
		"a.bts", "\ufeffinclude lib/b.bts\r\n\r\ntick\r\n", "lib/b.bts", "set x 1",
		"loop.bts", "include loop.bts", "bad.bts", "tik\nsave x.bts\ninclude none.bts",
	))
	lines, err := scenario.Load(files, "a.bts")
	if err != nil || len(lines) != 2 || lines[0].Pos.String() != "lib/b.bts:1:1" || lines[1].Pos.String() != "a.bts:3:1" {
		t.Errorf("got %v, %v", lines, err)
	}
	if _, err := scenario.Load(files, "loop.bts"); err == nil || !strings.Contains(err.Error(), "include cycle") {
		t.Errorf("got %v", err)
	}
	if _, err := scenario.Load(files, "bad.bts"); len(source.ProblemsOf(err, source.Pos{})) != 3 || !strings.Contains(err.Error(), "bad.bts:2:1: this command works only at the prompt") {
		t.Errorf("got %v", err)
	}
}

// Whatever parses must be written back in a form that means the same, or a saved run would differ.
func FuzzParse(f *testing.F) {
	for typed := range spellings {
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		line, err := scenario.Parse(text)
		if problem, ok := errors.AsType[source.Problem](err); err != nil && (!ok || problem.Pos.Column() < 1) {
			t.Fatalf("%v has no position", err)
		}
		if line.Command == nil || !utf8.ValidString(text) { // files are decoded before they are parsed
			return
		}
		again, err := scenario.Parse(line.String())
		if err != nil || again.String() != line.String() || again.Node.Text != line.Node.Text {
			t.Fatalf("%q is written %q, which reads as %v, %v", text, line, again, err)
		}
	})
}
