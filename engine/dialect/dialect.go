// Package dialect says which BehaviorTree.CPP and which Nav2 a tree runs as.
//
// A Dialect is an XML format, a version of the library and a release of ROS. Code that must act differently
// under some of them never compares those. It asks whether the dialect has a Quirk, and the table in
// quirks.go says, once for each quirk, which versions or releases have it.
package dialect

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

// Dialect is everything that decides how a tree is read and how it runs, besides the tree itself.
type Dialect struct {
	Format  Format
	Library Version
	Release Release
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
			set = set.With(quirk)
		}
	}
	return set
}

// QuirkSet is a dialect's quirks, worked out once, for code that asks on every tick.
type QuirkSet [quirkCount/wordBits + 1]uint64

const wordBits = 64

// Has reports whether the set holds a quirk.
func (s QuirkSet) Has(quirk Quirk) bool { return s[quirk/wordBits]&(1<<(quirk%wordBits)) != 0 }

// With returns the set with one more quirk.
func (s QuirkSet) With(quirk Quirk) QuirkSet {
	s[quirk/wordBits] |= 1 << (quirk % wordBits)
	return s
}
