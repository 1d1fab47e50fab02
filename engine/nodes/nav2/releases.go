package nav2

import (
	"strings"

	"bttui/engine/dialect"
	"bttui/engine/prose"
)

// Releases is a set of Nav2's releases. It is not a range, because Nav2 adds nodes to an old release and not
// to the ones that have ended since.
type Releases uint16

// Nav2's nodes are known from Humble on. An older release runs as Humble does, and its files are not checked.
const (
	humble Releases = 1 << (dialect.Humble + iota)
	iron
	jazzy
	kilted
	lyrical
	rolling

	never       Releases = 0
	untilIron            = humble | iron
	untilJazzy           = untilIron | jazzy
	untilKilted          = untilJazzy | kilted
	fromLyrical          = lyrical | rolling
	fromKilted           = kilted | fromLyrical
	fromJazzy            = jazzy | fromKilted
	fromIron             = iron | fromJazzy
	always               = humble | fromIron
)

// Only returns the set of one release. It is empty for a release whose nodes are not known.
func Only(release dialect.Release) Releases { return 1 << release & always }

// Reading returns the releases that a file of some format may be meant for. A file that names no format is taken
// for format 3, and the later releases read that too.
func Reading(format dialect.Format) Releases {
	if format == dialect.Format3 {
		return always
	}
	return fromJazzy
}

// Has reports whether the set holds a release, or Humble in place of an older one.
func (r Releases) Has(release dialect.Release) bool { return r&Only(max(release, dialect.Humble)) != 0 }

// String lists the releases for people, as in "Humble, Jazzy and later".
func (r Releases) String() string {
	var names []string
	for release := dialect.Humble; release <= dialect.Rolling; release++ {
		if !r.Has(release) {
			continue
		}
		name := release.String()
		names = append(names, strings.ToUpper(name[:1])+name[1:])
		later := always &^ (Only(release)<<1 - 1)
		if later != 0 && r&later == later {
			return strings.Join(names, ", ") + " and later"
		}
	}
	return prose.List(names, len(names))
}
