package script_test

import (
	"errors"
	"strings"
	"testing"

	"bttui/engine/blackboard"
	"bttui/engine/dialect"
	"bttui/engine/script"
	"bttui/engine/value"
)

func run(text string) (value.Value, error) {
	program, err := script.Parse(text)
	if err != nil {
		return value.Value{}, err
	}
	board := blackboard.New(blackboard.NewLayout(dialect.QuirkSet{}))
	return program.Bind(board, blackboard.Root).Run(board)
}

func TestValues(t *testing.T) {
	for text, want := range map[string]string{
		"1 + 2 * 3":                  "7 double",
		"0x1F":                       "31 int64",
		"7 / 2":                      "3.5 double",
		"1 | 2 == 3":                 "1 double",
		"1 < 2 < 3 < 3":              "0 double",
		"1 == 1.0000001":             "1 double",
		"-2 * -~1":                   "-4 double",
		"'a' .. 1 .. 1.5":            "'a11.500000' string",
		"65..'x'":                    "'65x' string",
		`"it's" + ' ok'`:             "'it's ok' string",
		"'10' > 9 && 'true' == 1":    "1 double",
		"'10' > '9'":                 "0 double",
		"0 ? 1 : 0 ? 2 : 3":          "3 int64",
		"a := 1; a += 2.0; a":        "3 int64",
		"a := 1.5; a = 2; a":         "2 double",
		"a := 1; a = '2.5'; a":       "2.5 double",
		"a := b := 4 a * b":          "16 double",
		"0 && (a := 1); a":           "1 int64",
		"99999999999999999999":       "0 int64",
		"@a := 5; a":                 "5 int64",
		"s := 'x'; s += 'y'; s + ''": "'xy' string",
	} {
		if v, err := run(text); err != nil || v.String()+" "+v.Type().String() != want {
			t.Errorf("%s = %s %s, %v; want %s", text, v, v.Type(), err, want)
		}
	}
}

func TestErrors(t *testing.T) {
	for text, want := range map[string]string{
		"x + 1":           "x is not set",
		"x = 1":           ":= creates one",
		"a := 1; a = 0.5": "a keeps its type",
		"a := 'x'; a = 1": "a keeps its type",
		"a := 3; a /= 2":  "not a whole number",
		"2 && 1":          "needs true or false",
		"-1.0 || 1":       "needs true or false",
		"1.5 & 1":         "not a whole number",
		"'a' - 'b'":       "cannot combine",
		"!'a'":            "cannot be used with !",
		"'a' ? 1 : 2":     "not a number",
		"a := 1 .. 2":     "has no value",
		"1 = 2":           "only a key",
		"s := 'abcdefgh'; " + strings.Repeat("s += s; ", 22): "limit of 16 MiB",
	} {
		if _, err := run(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %v, want %q", text, err, want)
		}
	}
}

// In each script, ^ marks where the error is.
func TestSyntaxErrorsHavePositions(t *testing.T) {
	deep := strings.Repeat("(", script.MaxDepth)
	for _, marked := range []string{"^", "1 + ^", "(1 ^", "a := ^'open", "1 + ^3x", "^1.", "^0x", "^1e+", "a ^$ b", "a ? b ^; c", "1 + ^* 2", deep + "^(1"} {
		_, err := script.Parse(strings.Replace(marked, "^", "", 1))
		if syntax, ok := errors.AsType[*script.SyntaxError](err); !ok || syntax.Offset != strings.Index(marked, "^") {
			t.Errorf("%.40s: got %#v", marked, err)
		}
	}
}

func TestLongSumDoesNotNest(t *testing.T) {
	if v, err := run("0" + strings.Repeat(" + 1", 100_000)); err != nil || v.Float() != 100_000 {
		t.Fatal(v, err)
	}
}

func FuzzScript(f *testing.F) {
	for _, seed := range []string{"a := 1; a += 2 * (a > 0 ? 0x1F : ~3)", `s := 'x' .. 1.5e3; s == "y" || !true`, "1 < 2 <= 3 & 4 ^ 5"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, err := run(text)
		if syntax, ok := errors.AsType[*script.SyntaxError](err); ok && (syntax.Offset < 0 || syntax.Offset > len(text)) {
			t.Fatalf("offset %d is outside the script", syntax.Offset)
		}
		if v, err := run(script.Quote(text)); err != nil || v != value.Text(text) {
			t.Fatalf("quoted, it came back as %s, %v", v, err)
		}
	})
}
