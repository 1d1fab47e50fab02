// Package dialect says which BehaviorTree.CPP and which Nav2 a tree runs as.
//
// A Dialect is an XML format, a version of the library and a release of ROS. Code that must act differently
// under some of them never compares those. It asks whether the dialect has a Quirk, and the table in
// quirks.go says, once for each quirk, which versions or releases have it.
package dialect

import (
	"cmp"
	"fmt"
)

// Format is a version of the XML, as BTCPP_format numbers it. Stored sessions hold this number.
// The zero Format means that none was chosen.
type Format uint8

// The formats.
const (
	Format3 Format = 3
	Format4 Format = 4
)

// Other returns the format that f is not.
func (f Format) Other() Format {
	if f == Format3 {
		return Format4
	}
	return Format3
}

// Version is a version of BehaviorTree.CPP.
type Version struct{ Major, Minor, Patch uint8 }

// Compare returns a negative number if v is older than other, 0 if they are the same, and else a positive one.
func (v Version) Compare(other Version) int {
	return cmp.Or(cmp.Compare(v.Major, other.Major), cmp.Compare(v.Minor, other.Minor), cmp.Compare(v.Patch, other.Patch))
}

// String leaves out a patch number of 0, and so gives "4.10" or "4.6.2".
func (v Version) String() string {
	if v.Patch == 0 {
		return fmt.Sprintf("%d.%d", v.Major, v.Minor)
	}
	return fmt.Sprintf("%d.%d.%d", v.Major, v.Minor, v.Patch)
}

// Dialect is everything that decides how a tree is read and how it runs, besides the tree itself.
type Dialect struct {
	Format  Format
	Library Version
	Release Release
}

// Of returns the dialect that bttui follows for a format. A release of 0 stands for the usual one of that format.
func Of(format Format, release Release) Dialect {
	if format == Format3 {
		return Dialect{Format: Format3, Library: Version{Major: 3, Minor: 8}, Release: cmp.Or(release, Humble)}
	}
	return Dialect{Format: Format4, Library: Version{Major: 4, Minor: 10}, Release: cmp.Or(release, Rolling)}
}

// LibraryName names the library for people, as in "BT.CPP 4.10".
func (d Dialect) LibraryName() string { return "BT.CPP " + d.Library.String() }

// Has reports whether the dialect has a quirk.
func (d Dialect) Has(quirk Quirk) bool { return quirks[quirk].appliesTo(d) }

// Quirks returns all the quirks that the dialect has.
func (d Dialect) Quirks() QuirkSet {
	var set QuirkSet
	for quirk := range quirkCount {
		if d.Has(quirk) {
			set |= 1 << quirk
		}
	}
	return set
}

// QuirkSet is a dialect's quirks, worked out once, for code that asks on every tick.
type QuirkSet uint64

// NoQuirks is the empty set.
const NoQuirks QuirkSet = 0

// This does not compile if there are more quirks than a QuirkSet has bits.
const _ QuirkSet = 1 << (quirkCount - 1)

// Has reports whether the set holds a quirk.
func (s QuirkSet) Has(quirk Quirk) bool { return s&(1<<quirk) != 0 }
