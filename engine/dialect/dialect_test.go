package dialect

import (
	"strings"
	"testing"
)

func TestOfFillsInTheLibraryAndTheUsualRelease(t *testing.T) {
	for _, c := range []struct {
		dialect Dialect
		library string
		release Release
	}{
		{dialect: Of(Format3, 0), library: "BT.CPP 3.8", release: Humble},
		{dialect: Of(Format4, 0), library: "BT.CPP 4.10", release: Rolling},
		{dialect: Of(Format4, Jazzy), library: "BT.CPP 4.9.1", release: Jazzy},
	} {
		if c.dialect.LibraryName() != c.library || c.dialect.Release != c.release {
			t.Errorf("got %s with %s, want %s with %s", c.dialect.LibraryName(), c.dialect.Release, c.library, c.release)
		}
	}
}

func TestARangeOfVersionsHasItsStartAndNotItsEnd(t *testing.T) {
	span := versions{from: Version{Major: 4, Minor: 6, Patch: 2}, before: Version{Major: 4, Minor: 10}}
	for version, want := range map[Version]bool{
		{Major: 3, Minor: 8}:           false,
		{Major: 4, Minor: 6, Patch: 1}: false,
		{Major: 4, Minor: 6, Patch: 2}: true,
		{Major: 4, Minor: 9, Patch: 1}: true,
		{Major: 4, Minor: 10}:          false,
	} {
		if span.contain(version) != want {
			t.Errorf("%s: want %t", version, want)
		}
	}
	if got := span.from.String(); got != "4.6.2" {
		t.Errorf("4.6.2 is written %s", got)
	}
}

func TestNav2QuirksEndWithTheirReleases(t *testing.T) {
	for quirk, last := range map[Quirk]Release{Nav2SleepsThroughWakeUps: Jazzy, RoundRobinAlwaysWraps: Kilted} {
		for release := Foxy; release <= Rolling; release++ {
			if Of(Format4, release).Has(quirk) != (release <= last) {
				t.Errorf("%s is wrong about: %s", release, quirk.Description())
			}
		}
	}
}

func TestEachQuirkIsDescribedAndTellsSomeDialectsApart(t *testing.T) {
	var dialects []Dialect
	for release := Foxy; release <= Rolling; release++ {
		dialects = append(dialects, Of(Format3, release), Of(Format4, release))
	}
	for _, version := range Versions {
		dialects = append(dialects, Dialect{Format: Format4, Library: version, Release: Rolling})
	}
	for quirk := range quirkCount {
		having := 0
		for _, d := range dialects {
			if d.Has(quirk) != d.Quirks().Has(quirk) {
				t.Errorf("the set of %v is wrong about quirk %d", d, quirk)
			}
			if d.Has(quirk) {
				having++
			}
		}
		if having == 0 || having == len(dialects) || !strings.HasSuffix(quirk.Description(), ".") {
			t.Errorf("%d dialects have quirk %d, which is described as %q", having, quirk, quirk.Description())
		}
	}
}

func TestParseRelease(t *testing.T) {
	for name, want := range map[string]Release{"foxy": Foxy, "Jazzy": Jazzy, "main": Rolling, Rolling.String(): Rolling} {
		if got, err := ParseRelease(name); got != want || err != nil {
			t.Errorf("%s gives %s and the error %v", name, got, err)
		}
	}
	if _, err := ParseRelease("humbel"); err == nil || !strings.Contains(err.Error(), `did you mean "humble"?`) {
		t.Errorf("a slip gives the error %v", err)
	}
}
