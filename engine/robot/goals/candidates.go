package goals

import (
	"cmp"
	"errors"
	"math"
	"os"
	"slices"
	"strings"

	"bttui/engine/btxml"
	"bttui/engine/dialect"
	"bttui/engine/project"
	"bttui/engine/robot"
	"bttui/engine/robot/topic"
	"bttui/engine/source"
)

// candidates are the trees that one stream may be about.
type candidates struct {
	options Options
	stream  *topic.Stream
	// named is the release that the user or the recording names, or 0.
	named dialect.Release

	found []candidate
	// searched counts the places that have been, and tried has the real paths of the files.
	searched int
	tried    map[string]bool
}

type candidate struct {
	*layout
	// suitsRelease is set if the file says that it is in the format of the robot's Nav2.
	suitsRelease bool
}

// newCandidates loads the trees that the user has named. Its error is that of one which cannot be loaded.
func newCandidates(options Options, stream *topic.Stream, recorded dialect.Release) (*candidates, error) {
	c := &candidates{options: options, stream: stream, named: recorded, tried: map[string]bool{}}
	if options.Config.PinRelease {
		c.named = options.Config.Release
	}
	for _, path := range options.Trees {
		c.searched = len(searchOrder)
		if err := c.load(robot.TreeOrigin{Place: robot.NamedByUser, File: path, Main: options.Config.Tree}); err != nil {
			return nil, err
		}
	}
	return c, nil
}

// ranked returns them with the likeliest first. It searches on until one has all the stream's labels.
func (c *candidates) ranked() (layouts []*layout) {
	for _, found := range c.found {
		found.learn(c.stream.Labels)
	}
	hasAll := func(found candidate) bool { return found.strangers() == 0 }
	for c.searched < len(searchOrder) && !slices.ContainsFunc(c.found, hasAll) {
		c.searchOn()
	}
	slices.SortStableFunc(c.found, func(a, b candidate) int {
		return cmp.Or(
			a.strangers()-b.strangers(),
			cmp.Compare(a.Origin.Place, b.Origin.Place),
			rankOf(a.suitsRelease)-rankOf(b.suitsRelease),
			a.unnamed()-b.unnamed(),
		)
	})
	for _, found := range c.found {
		layouts = append(layouts, found.layout)
	}
	return layouts
}

func rankOf(isGood bool) int {
	if isGood {
		return 0
	}
	return 1
}

// searchOn loads the trees in the next place, and reports whether there was one.
func (c *candidates) searchOn() bool {
	if c.searched == len(searchOrder) {
		return false
	}
	place := searchOrder[c.searched]
	c.searched++
	for _, path := range filesIn(place, c.options.Log, c.options.Config.XML.Prefixes) {
		identity := source.RealPath(path)
		if !c.tried[identity] && c.isWorthLoading(path) {
			_ = c.load(robot.TreeOrigin{Place: place, File: path}) // A file that does not load is not the robot's.
		}
		c.tried[identity] = true
	}
	return true
}

// isWorthLoading reports whether a file has a tree, and any of the stream's names.
func (c *candidates) isWorthLoading(path string) bool {
	const largest, mostNames = 4 << 20, 100
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > largest {
		return false
	}
	file, err := source.NewFiles(source.Disk).Read(path)
	isInFile := func(label topic.Label) bool { return strings.Contains(file.Text, label.Name) }
	labels := c.stream.Labels[:min(len(c.stream.Labels), mostNames)]
	return err == nil && strings.Contains(file.Text, "<BehaviorTree") && slices.ContainsFunc(labels, isInFile)
}

// load adds a file's main tree or, if it names none, each that nothing calls.
func (c *candidates) load(origin robot.TreeOrigin) error {
	config := c.options.Config
	config.FS = source.Disk
	config.Path = origin.File
	config.Tree = origin.Main
	config.Release = c.possibleReleases()[0]
	config.PinRelease = c.named != 0
	loaded := project.Load(config)
	if several, hasNoMain := errors.AsType[*btxml.NoMainError](loaded.Err); hasNoMain {
		var err error
		for _, id := range several.Candidates[:several.Uncalled] {
			origin.Main = id
			err = cmp.Or(err, c.load(origin))
		}
		return err
	}
	if loaded.Err != nil {
		return loaded.Err
	}
	tree, err := robot.NewTree(loaded.Built.Tree, nil, origin)
	if err != nil {
		return err
	}
	found := candidate{layout: newLayout(tree)}
	found.learn(c.stream.Labels)
	if origin.Place != robot.NamedByUser && found.strangers() == len(c.stream.Labels) {
		return nil
	}
	tree.Releases = c.releasesFor(loaded)
	file := loaded.Built.File
	saysFormat4 := file.Format == dialect.Format4 && !file.FormatGuessed && !file.FormatOverridden()
	found.suitsRelease = saysFormat4 == (config.Release.Nav2Format() == dialect.Format4)
	c.found = append(c.found, found)
	return nil
}

// possibleReleases returns those that publish what the stream has. The user's own, if it is among them, comes first.
func (c *candidates) possibleReleases() []dialect.Release {
	if c.named != 0 {
		return []dialect.Release{c.named}
	}
	releases := []dialect.Release{dialect.Humble, dialect.Iron}
	if hasUIDs(c.stream) {
		releases = []dialect.Release{dialect.Jazzy, dialect.Kilted, dialect.Lyrical, dialect.Rolling}
	}
	return preferring(releases, c.options.Config.Release)
}

func preferring(releases []dialect.Release, first dialect.Release) []dialect.Release {
	slices.SortStableFunc(releases, func(a, b dialect.Release) int { return rankOf(a == first) - rankOf(b == first) })
	return releases
}

// releasesFor puts first the releases under which a tree has the fewest faults, and among those the project's own.
func (c *candidates) releasesFor(loaded *project.Loaded) []dialect.Release {
	releases := preferring(c.possibleReleases(), loaded.Choice.Release)
	if len(releases) == 1 {
		return releases
	}
	faults := map[dialect.Release]int{}
	for _, release := range releases {
		choices := loaded.Choices()
		choices.Choice = loaded.Choice
		choices.Release = release
		faults[release] = math.MaxInt
		if built, err := loaded.Rebuild(choices); err == nil {
			faults[release] = len(built.Warnings)
		}
	}
	slices.SortStableFunc(releases, func(a, b dialect.Release) int { return cmp.Compare(faults[a], faults[b]) })
	return releases
}
