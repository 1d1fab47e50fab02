package debug

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"bttui/engine"
	"bttui/engine/btxml"
	"bttui/engine/dialect"
	"bttui/engine/explore"
	"bttui/engine/match"
	"bttui/engine/scenario"
	"bttui/engine/source"
)

// Config says what to debug.
type Config struct {
	FS    fs.FS
	Given map[string]string // texts that stand in for files, by path
	Path  string
	XML   btxml.Options
	Tree  string // the main tree, if not the file's own

	Kinds []*engine.Kind // the user's own, written in Go

	Scenario string
	// OptionalScenario is set if the scenario's file need not exist.
	OptionalScenario bool

	Distro dialect.Release
	// PinDistro makes Distro outrank the scenario's choice.
	PinDistro bool
	// MaxTicks bounds a play with no duration; 0 is DefaultMaxTicks.
	MaxTicks uint32
	Bounds   explore.Bounds
}

// DefaultMaxTicks bounds a play with no duration.
const DefaultMaxTicks = 100_000

// ScenarioBeside returns the path of the scenario that belongs to a tree's file.
func ScenarioBeside(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) + ".bts" }

// Loaded is the files of a Config as they were at one time.
type Loaded struct {
	// Err is why they cannot be used. Files is good even then.
	Err   error
	Files *source.Files

	config  Config
	built   *btxml.Built
	lines   []scenario.Line
	title   string // empty if the scenario is no lesson
	matcher *match.Matcher
}

// Load reads and builds. It touches no session, so it can run beside one. previous, if not nil, is the
// tree that this one will replace; comparing them here saves the session the time.
func Load(config Config, previous *engine.Tree) *Loaded {
	l := &Loaded{config: config, Files: source.NewFiles(config.FS)}
	for path, text := range config.Given {
		l.Files.Give(path, text)
	}
	var scenarioErr error
	if config.Scenario != "" {
		if _, err := l.Files.Read(config.Scenario); !config.OptionalScenario || !source.IsMissing(err) {
			l.lines, scenarioErr = scenario.Load(l.Files, config.Scenario)
		}
	}
	l.title = lessonTitle(l.setUp())
	project, err := btxml.Open(l.Files, config.Path, config.XML)
	if l.Err = err; err == nil {
		l.Err = scenarioErr
	}
	if l.Err == nil {
		l.built, l.Err = project.Build(l.choices())
	}
	if l.Err == nil {
		if l.matcher = match.NewMatcher(l.built.Tree); previous != nil {
			l.matcher.Carry(match.Ref{Tree: previous, ID: engine.Root})
		}
	}
	return l
}

// Choices returns how the tree is to be built, before any scenario has its say.
func (c Config) Choices() btxml.Choices {
	return btxml.Choices{Tree: c.Tree, Release: c.Distro, Kinds: slices.Clone(c.Kinds)}
}

func (l *Loaded) choices() btxml.Choices {
	choices := l.config.Choices()
	choices.Likes = map[engine.NodeID]btxml.Like{}
	for _, line := range l.lines {
		if define, ok := line.Command.(scenario.Define); ok {
			choices.Kinds = append(choices.Kinds, define.Kind)
		}
	}
	return choices
}

// Config returns what was loaded.
func (l *Loaded) Config() Config { return l.config }

// setUp returns the scenario's commands before the first that moves the run.
func (l *Loaded) setUp() []scenario.Line {
	if first := slices.IndexFunc(l.lines, func(line scenario.Line) bool { return scenario.Has(line.Command, scenario.Moves) }); first >= 0 {
		return l.lines[:first]
	}
	return l.lines
}

// rebase carries a journal over to the loaded tree. An input whose node is gone stays as it is.
func rebase(journal []input, matcher *match.Matcher, find *finder) []input {
	journal = slices.Clone(journal)
	for i := range journal {
		in := &journal[i]
		carried := make([]match.Ref, len(in.nodes))
		for j, ref := range in.nodes {
			carried[j] = matcher.Carry(ref)
		}
		in.nodes = carried
		switch in.command().(type) {
		case scenario.Mock, scenario.Like, scenario.Break: // "every node of this type" also means those that are new
			if _, byKind := find.find(in.Node.Text); !byKind && len(in.nodes) > 0 {
				continue
			}
		default:
			if len(in.nodes) > 0 {
				continue
			}
		}
		if now, err := find.resolve(in.Line); err == nil && len(now.nodes) > 0 {
			fresh := map[match.Ref]bool{}
			for _, ref := range now.nodes {
				fresh[ref] = true
			}
			in.nodes = slices.Concat(now.nodes, slices.DeleteFunc(in.nodes, func(ref match.Ref) bool { return fresh[ref] }))
		}
	}
	return journal
}

// shape builds the tree again if a journal has commands that change it, and moves the journal to it.
func (l *Loaded) shape(journal []input) (*btxml.Built, error) {
	choices := l.choices()
	for _, in := range journal {
		switch command := in.Command.(type) {
		case scenario.Ros:
			if in.origin == fromUser || !l.config.PinDistro {
				choices.Release = command.Release
			}
		case scenario.Like:
			for _, ref := range in.nodes {
				if ref.Tree == l.built.Tree {
					choices.Likes[ref.ID] = btxml.Like{Kind: command.Kind, Ports: command.Ports, Pos: in.Pos}
				}
			}
		}
	}
	if len(choices.Likes) == 0 && (choices.Release == l.config.Distro || choices.Release == l.built.Dialect.Release) {
		return l.built, nil
	}
	built, err := l.built.File.Build(choices)
	if err != nil {
		return nil, err
	}
	for _, in := range journal {
		for i, ref := range in.nodes {
			if ref.Tree == l.built.Tree { // the two builds number their nodes alike
				in.nodes[i].Tree = built.Tree
			}
		}
	}
	return built, nil
}
