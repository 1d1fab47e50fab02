package dialect

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Version is a version of BehaviorTree.CPP.
type Version struct{ Major, Minor, Patch uint8 }

func v4(minor, patch uint8) Version { return Version{Major: 4, Minor: minor, Patch: patch} }

// Versions are the releases of version 4 that bttui follows, oldest first.
var Versions = []Version{
	v4(6, 0), v4(6, 1), v4(6, 2),
	v4(7, 0), v4(7, 1), v4(7, 2), v4(7, 3),
	v4(8, 0), v4(8, 1), v4(8, 2), v4(8, 3), v4(8, 4),
	v4(9, 0), v4(9, 1),
	v4(10, 0),
}

// The ends of Versions, and the one version 3 that bttui follows.
var (
	Oldest   = Versions[0]
	Newest   = Versions[len(Versions)-1]
	Version3 = Version{Major: 3, Minor: 8}
)

// Compare returns a negative number if v is older than other, 0 if they are the same, and else a positive one.
func (v Version) Compare(other Version) int {
	return cmp.Or(cmp.Compare(v.Major, other.Major), cmp.Compare(v.Minor, other.Minor), cmp.Compare(v.Patch, other.Patch))
}

// String gives all three numbers, as in "4.6.0", unless two name the version beyond doubt, as in "4.10" and "3.8".
func (v Version) String() string {
	if v.Patch == 0 && !slices.Contains(Versions, Version{Major: v.Major, Minor: v.Minor, Patch: 1}) {
		return fmt.Sprintf("%d.%d", v.Major, v.Minor)
	}
	return v.InFull()
}

// InFull always gives three numbers, so that its meaning outlasts later releases.
func (v Version) InFull() string { return fmt.Sprintf("%d.%d.%d", v.Major, v.Minor, v.Patch) }

// ParseVersion reads up to three numbers with dots between them, and says how many there were. It returns 0 for
// any other text.
func ParseVersion(text string) (v Version, given int) {
	fields := []*uint8{&v.Major, &v.Minor, &v.Patch}
	for part := range strings.SplitSeq(text, ".") {
		number, err := strconv.ParseUint(part, 10, 8)
		if err != nil || given == len(fields) {
			return Version{}, 0
		}
		*fields[given] = uint8(number)
		given++
	}
	return v, given
}

// Library is a library as a user names it. The zero Library means that they named none.
type Library struct {
	Format Format
	// Version is zero if they named only the format, or version 3.
	Version Version
}

// String returns what ParseLibrary reads back.
func (l Library) String() string {
	if l.Version == (Version{}) {
		return strconv.Itoa(int(l.Format))
	}
	return l.Version.InFull()
}

// LibraryNames returns what completion offers for ParseLibrary.
func LibraryNames() []string {
	names := []string{"3", "4"}
	for _, v := range Versions {
		names = append(names, v.InFull())
	}
	return names
}

// ParseLibrary reads "3", "4", a release such as "4.8.3", or "4.8" for the last of its releases.
func ParseLibrary(text string) (Library, error) {
	wanted, given := ParseVersion(strings.TrimPrefix(strings.ToLower(text), "v"))
	isVersion3 := wanted.Major == Version3.Major && (given == 1 || wanted.Minor == Version3.Minor)
	switch {
	case given == 0:
		return Library{}, fmt.Errorf("%q is no version of the library; write 3, 4, or a release such as %s", text, Newest.InFull())
	case isVersion3:
		return Library{Format: Format3}, nil
	case given == 1 && wanted.Major == Newest.Major:
		return Library{Format: Format4}, nil
	case wanted.Compare(Oldest) < 0:
		return Library{}, tooOld(text, wanted)
	}
	for _, v := range slices.Backward(Versions) {
		if v == wanted || given == 2 && v.Major == wanted.Major && v.Minor == wanted.Minor {
			return Library{Format: Format4, Version: v}, nil
		}
	}
	return Library{}, fmt.Errorf("bttui knows no BT.CPP %s; it knows %s, and each release from %s to %s", text, Version3, Oldest, Newest.InFull())
}

func tooOld(name string, v Version) error {
	oldest := Oldest
	if v.Major < Oldest.Major {
		oldest = Version3
	}
	return fmt.Errorf("BT.CPP %s is too old; the oldest that bttui knows is %s", name, oldest)
}
