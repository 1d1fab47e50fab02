package scenario_test

import (
	"strings"
	"testing"

	"bttui/engine/scenario"
)

func TestTypographicCharactersAreRefusedByName(t *testing.T) {
	for text, want := range map[string]string{
		"set mode “dock”":                  "straight quotes",
		"set mode ‘two words’":             "straight quotes",
		"mock Find success with at=„home“": "straight quotes",
		"expect that mode == ‘dock’":       "straight quotes",
		"mock “Go home” failure":           "straight quotes",
		"set offset –5":                    "has no meaning",
		"set mode '“dock”'":                "",
		"set owner O’Brien":                "",
		"say “Hello”, it said":             "",
	} {
		_, err := scenario.Parse(text)
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives: %v", text, err)
		}
	}
}

func TestOnlyCommandsMustBeUTF8(t *testing.T) {
	for text, refused := range map[string]bool{"set mode '\xb4\xeb'": true, "set mode '대기'": false, "tick # caf\xe9": false, "say caf\xe9": false} {
		line, err := scenario.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		if err := scenario.RequireUTF8([]scenario.Line{line}); (err != nil) != refused {
			t.Errorf("%q gives: %v", text, err)
		}
	}
}

func TestATreeThatIsNotUTF8IsNamedByItsOwnBytes(t *testing.T) {
	treeHas := func(word string) bool { return word == "é" }
	for text, refused := range map[string]bool{"never that mode == '대기'": true, "set mode '\xb4\xeb'": false, "set room 'café'": false, "advance 5µs": false} {
		line, err := scenario.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		if err := scenario.RequireTreesBytes([]scenario.Line{line}, treeHas); (err != nil) != refused {
			t.Errorf("%q gives: %v", text, err)
		}
	}
}
