package wording

import (
	"fmt"
	"slices"
	"strings"

	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/prose"
	"bttui/engine/replay"
)

func quirkMet(tree *engine.Tree, node engine.NodeID, met replay.QuirkMet) string {
	var sentences []string
	has := tree.Dialect.Has(met.Quirk)
	isToldAsBug := has && met.Quirk.IsBug() && node != 0
	if isToldAsBug {
		sentences = append(sentences, knownBug(tree, node, met.Quirk)+".")
	}
	if !met.Rivals.Any() {
		return strings.Join(sentences, " ")
	}
	guess := tree.Dialect.LibraryName()
	others := versionRanges(met.Rivals.Versions)
	settles := "`btcpp VERSION`"
	if len(met.Rivals.Releases) > 0 {
		guess = "ROS " + tree.Dialect.Release.String()
		others = releaseNames(met.Rivals.Releases)
		settles = "`ros RELEASE`"
	}
	where := ""
	if node != 0 {
		where = " at " + tree.Called(node)
	}
	sentences = append(sentences, fmt.Sprintf("%s is a guess, and %s would differ%s.", guess, others, where))
	switch {
	case !has:
		sentences = append(sentences, "There: "+plainDescription(met.Quirk)+".")
	case !isToldAsBug:
		sentences = append(sentences, "Here: "+plainDescription(met.Quirk)+".")
	}
	return strings.Join(append(sentences, settles+" names yours."), " ")
}

// knownBug has no full stop.
func knownBug(tree *engine.Tree, node engine.NodeID, bug dialect.Quirk) string {
	mended := "no release mends it yet"
	if _, before := bug.Versions(); before != (dialect.Version{}) {
		mended = before.InFull() + " mends it"
	}
	owner := tree.Dialect.LibraryName()
	return fmt.Sprintf("%s met a known bug of %s, and %s. %s", tree.Called(node), owner, mended, plainDescription(bug))
}

// plainDescription has no full stop.
func plainDescription(quirk dialect.Quirk) string {
	return strings.TrimSuffix(quirk.Description(), ".")
}

// versionRanges names some of dialect.Versions, and joins those that follow each other.
func versionRanges(versions []dialect.Version) string {
	var ranges []string
	for len(versions) > 0 {
		following := dialect.Versions[slices.Index(dialect.Versions, versions[0]):]
		count := 1
		for count < len(versions) && versions[count] == following[count] {
			count++
		}
		named := versions[0].InFull()
		if count > 1 {
			named += " to " + versions[count-1].InFull()
		}
		ranges = append(ranges, named)
		versions = versions[count:]
	}
	return prose.List(ranges, len(ranges))
}

func releaseNames(releases []dialect.Release) string {
	var names []string
	for _, release := range releases {
		names = append(names, release.String())
	}
	return prose.List(names, len(names))
}

// WhoHas names the versions or the releases that have a quirk.
func WhoHas(quirk dialect.Quirk) string {
	var versions []dialect.Version
	for _, v := range dialect.Versions {
		if (dialect.Dialect{Library: v}).Has(quirk) {
			versions = append(versions, v)
		}
	}
	var releases []dialect.Release
	for release := dialect.Humble; release <= dialect.Rolling; release++ {
		if dialect.Of(release.Nav2Format(), release).Has(quirk) {
			releases = append(releases, release)
		}
	}
	from, through := quirk.Releases()
	inVersion3 := dialect.Of(dialect.Format3, 0).Has(quirk)
	switch {
	case from != 0 || through != 0:
		return "Nav2 " + releaseNames(releases)
	case !inVersion3:
		return versionRanges(versions)
	case len(versions) == 0:
		return dialect.Version3.String()
	}
	return dialect.Version3.String() + ", " + versionRanges(versions)
}
