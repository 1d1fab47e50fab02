package dialect

import (
	"fmt"
	"strings"
	"testing"
)

func TestParseLibrary(t *testing.T) {
	for text, want := range map[string]string{
		"3":       "3",
		"3.8.5":   "3",
		"4":       "4",
		"4.8":     "4.8.4",
		"v4.8.0":  "4.8.0",
		"4.10":    "4.10.0",
		"4.5.2":   "too old; the oldest that bttui knows is 4.6.0",
		"3.5":     "too old; the oldest that bttui knows is 3.8",
		"4.8.9":   "bttui knows no BT.CPP 4.8.9",
		"4.8.1.1": "is no version",
		"jazzy":   "is no version",
	} {
		library, err := ParseLibrary(text)
		if err == nil && library.String() != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %s, %v; want %s", text, library, err, want)
		}
	}
}

func TestTheFirstThingKnownChoosesTheVersion(t *testing.T) {
	onJazzy := Installed{Version: v4(7, 1), Release: Jazzy}
	for want, choice := range map[string]Choice{
		"4.8.3 false": {Library: Library{Format: Format4, Version: v4(8, 3)}, Release: Jazzy, Installed: onJazzy},
		"4.7.1 false": {Release: Jazzy, Installed: onJazzy},
		"4.9.0 true":  {Release: Kilted, Installed: onJazzy},
		"4.6.2 true":  {Release: Iron},
		"4.10 true":   {},
		"4.8.4 false": {Installed: Installed{Version: v4(8, 7)}},
	} {
		d, guessed, err := choice.Resolve(Format4)
		if got := fmt.Sprint(d.Library, " ", guessed.Version); got != want || err != nil {
			t.Errorf("%+v: got %s, %v; want %s", choice, got, err, want)
		}
	}
}

func TestAnInstalledLibraryThatIsTooOldMattersOnlyForItsFormat(t *testing.T) {
	choice := Choice{Installed: Installed{Version: v4(5, 2)}}
	if _, _, err := choice.Resolve(Format4); !strings.Contains(fmt.Sprint(err), "4.5.2 is too old") {
		t.Errorf("format 4 gives %v", err)
	}
	if _, _, err := choice.Resolve(Format3); err != nil {
		t.Errorf("format 3 gives %v", err)
	}
}
