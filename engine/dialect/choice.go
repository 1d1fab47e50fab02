package dialect

import (
	"cmp"
	"fmt"
	"slices"
)

// Choice is what is known of the user's robot. Any part may be zero.
type Choice struct {
	Library   Library
	Release   Release
	Installed Installed
}

// Installed is the version 4 library in the user's ROS installation.
type Installed struct {
	Version Version
	// Release is that of the installation. The version says nothing of a robot on another.
	Release Release
}

// Guesses says which parts of a dialect nobody has named.
type Guesses struct{ Version, Release bool }

// shipped is the version 4 library of each release that has one. Foxy and Galactic never had one.
var shipped = [Rolling + 1]Version{
	Humble:  v4(9, 1),
	Iron:    v4(6, 2),
	Jazzy:   v4(9, 1),
	Kilted:  v4(9, 0),
	Lyrical: v4(10, 0),
	Rolling: v4(10, 0),
}

// Nav2Format returns the format in which the release's Nav2 reads a file, whatever the file says.
func (r Release) Nav2Format() Format {
	if r >= Jazzy {
		return Format4
	}
	return Format3
}

// Resolve returns the dialect for a format: the version that was named, or else the installed one, or else the
// release's, or else the newest. It fails if the installed one is too old.
func (c Choice) Resolve(format Format) (Dialect, Guesses, error) {
	d := Of(format, c.Release)
	guessed := Guesses{Release: c.Release == 0}
	installed := c.Installed.Version
	switch {
	case format == Format3:
		return d, guessed, nil
	case c.Library.Version != Version{}:
		d.Library = c.Library.Version
	case installed == Version{} || c.Installed.Release != c.Release:
		guessed.Version = true
	case installed.Compare(Oldest) < 0:
		return d, guessed, fmt.Errorf("the installed %w. With --btcpp %s, it follows that", tooOld(installed.InFull(), installed), Oldest)
	default:
		// One that is newer than bttui runs as the last release before it.
		at, known := slices.BinarySearchFunc(Versions, installed, Version.Compare)
		if !known {
			at--
		}
		d.Library = Versions[at]
	}
	return d, guessed, nil
}

// Of returns the usual dialect of a format and a release. A release of 0 stands for the usual one of that format.
func Of(format Format, release Release) Dialect {
	if format == Format3 {
		return Dialect{Format: Format3, Library: Version3, Release: cmp.Or(release, Humble)}
	}
	return Dialect{Format: Format4, Library: cmp.Or(shipped[release], Newest), Release: cmp.Or(release, Rolling)}
}

// Rivals are the versions and the releases that the user's robot may have in place of a guess, and that would differ.
type Rivals struct {
	Versions []Version
	Releases []Release
}

// Any reports whether there are some.
func (r Rivals) Any() bool { return len(r.Versions)+len(r.Releases) > 0 }

// Rivals returns those that differ from the dialect in a quirk.
func (d Dialect) Rivals(quirk Quirk, guessed Guesses) (rivals Rivals) {
	if quirks[quirk].rare && guessed.Release {
		return rivals
	}
	for _, v := range Versions {
		other := d
		other.Library = v
		// A release has shipped older versions, but no newer ones.
		isPossible := guessed.Version && v.Compare(d.Library) < 0
		if isPossible && other.Has(quirk) != d.Has(quirk) {
			rivals.Versions = append(rivals.Versions, v)
		}
	}
	for release := Humble; release <= Rolling; release++ {
		other := d
		other.Release = release
		isPossible := guessed.Release && release.Nav2Format() == d.Format
		if isPossible && other.Has(quirk) != d.Has(quirk) {
			rivals.Releases = append(rivals.Releases, release)
		}
	}
	return rivals
}
