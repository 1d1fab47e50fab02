package script_test

import (
	"strings"
	"testing"

	"bttui/engine/blackboard"
	"bttui/engine/dialect"
	"bttui/engine/script"
)

func resultIn(t *testing.T, version, text string) string {
	t.Helper()
	library, err := dialect.ParseLibrary(version)
	if err != nil {
		t.Fatal(err)
	}
	program, err := script.ParseWith(text, dialect.Dialect{Library: library.Version}.Quirks())
	if err != nil {
		return "refused"
	}
	board := blackboard.New(blackboard.NewLayout(dialect.QuirkSet{}))
	result, err := program.Bind(board, blackboard.Root).Run(board)
	if err != nil {
		return "error"
	}
	return result.String()
}

func TestEachVersionParsesInItsOwnWay(t *testing.T) {
	versions := []string{"4.6.2", "4.8.4", "4.9.0"}
	for text, want := range map[string]string{
		"10-3-2":              "5 9 5",
		"12/3*2":              "8 2 8",
		"10-2*3-1":            "3 5 3",
		"1 || 0 && 0":         "0 0 1",
		"1 == -1":             "refused 0 0",
		"(1 + 1) == 2":        "1 1 1",
		"!0 && 1 + 1":         "refused refused 1",
		"!0 && (1 + 1)":       "1 1 1",
		"'a' .. 'b' == 'ab'":  "refused 1 1",
		"a := 1;":             "refused refused 1",
		"a := 1 b := 2":       "refused refused 2",
		"a := b := 1":         "refused refused 1",
		"0 ? 1 : 0 ? 2 : 3":   "refused refused 3",
		"0 ? 1 : (0 ? 2 : 3)": "3 3 3",
		"a := +1":             "1 1 refused",
		"été := 1":            "1 1 refused",
		"'é' == 'e'":          "refused refused 0",
		"trueish := 1":        "refused refused 1",
		"a := true; a = 1.5":  "error error 1.5",
	} {
		var got []string
		for _, version := range versions {
			got = append(got, resultIn(t, version, text))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s gives %v in %v, want %s", text, got, versions, want)
		}
	}
}
