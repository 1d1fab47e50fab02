// Package project finds and loads the files of a tree: its XML, its scenario, and all that they include.
package project

import (
	"cmp"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"bttui/engine"
	"bttui/engine/btxml"
	"bttui/engine/dialect"
	"bttui/engine/match"
	"bttui/engine/scenario"
	"bttui/engine/source"
)

// FileName is that of the project file, which holds the set-up for every tree below it.
const FileName = "bttui.bts"

// Config says what to load.
type Config struct {
	FS fs.FS
	// Given holds texts that stand in for files, by path.
	Given map[string]string
	Path  string
	XML   btxml.Options
	// Tree is the ID of the main tree, if that is not the one that the file names.
	Tree string
	// Kinds are the user's own, written in Go.
	Kinds []*engine.Kind

	Scenario string
	// OptionalScenario is set if the scenario's file need not exist.
	OptionalScenario bool

	// Choice is what the command line and the environment say. The scenario outranks only a release that is not pinned.
	dialect.Choice
	PinRelease bool
}

// OnDisk reports whether the files are the user's, as against built in.
func (c Config) OnDisk() bool { return c.FS == source.Disk }

// Choices returns how the tree is to be built, before any scenario has its say.
func (c Config) Choices() btxml.Choices {
	return btxml.Choices{Tree: c.Tree, Choice: c.Choice, Kinds: slices.Clone(c.Kinds)}
}

// ScenarioBeside returns the path of the scenario that belongs to a tree's file.
func ScenarioBeside(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) + ".bts" }

// Loaded is the files of a Config as they were at one time. It never changes.
type Loaded struct {
	Config Config
	// Err is why the files cannot be used. If it is set, only Config and Files are good.
	Err   error
	Files *source.Files
	// Built is the tree, without the changes that the scenario's `like` lines make, and Choice what it was built for.
	Built    *btxml.Built
	Choice   dialect.Choice
	Scenario []scenario.Line
	// Matcher carries the nodes of earlier versions over to Built.
	Matcher *match.Matcher

	file        *btxml.TreeFile
	setUpLength int
	building    sync.Mutex
}

// Load reads and builds. It shares nothing with a running session, so it can run beside one.
func Load(config Config) *Loaded {
	loaded := &Loaded{Config: config, Files: source.NewFiles(config.FS)}
	for path, text := range config.Given {
		loaded.Files.Give(path, text)
	}
	scenarioErr := loaded.readScenario()
	file, treeErr := btxml.Open(loaded.Files, config.Path, config.XML)
	loaded.Err = cmp.Or(treeErr, scenarioErr)
	if loaded.Err == nil {
		loaded.Err = checkEncodings(loaded.Scenario, file)
	}
	if loaded.Err == nil {
		choices := loaded.Choices()
		for _, line := range loaded.SetUp() {
			loaded.Choose(&choices.Choice, line.Command, false)
		}
		loaded.file = file
		loaded.Choice = choices.Choice
		loaded.Built, loaded.Err = file.Build(choices)
	}
	if loaded.Err == nil {
		loaded.Matcher = match.NewMatcher(loaded.Built.Tree)
	}
	return loaded
}

// checkEncodings refuses a scenario whose texts could not equal those of its tree.
func checkEncodings(lines []scenario.Line, file *btxml.TreeFile) error {
	if file.HasUndecodedText {
		return scenario.RequireTreesBytes(lines, file.Mentions)
	}
	return scenario.RequireUTF8(lines)
}

func (l *Loaded) readScenario() (err error) {
	if l.Config.Scenario == "" {
		return nil
	}
	if _, err := l.Files.Read(l.Config.Scenario); l.Config.OptionalScenario && source.IsMissing(err) {
		return nil
	}
	l.Scenario, err = scenario.Load(l.Files, l.Config.Scenario)
	for l.setUpLength < len(l.Scenario) && !l.Scenario[l.setUpLength].Is(scenario.Moves) {
		l.setUpLength++
	}
	return err
}

// SetUp returns the scenario's lines before the first that moves the run.
func (l *Loaded) SetUp() []scenario.Line { return l.Scenario[:l.setUpLength] }

// Choices returns how the tree is built, with the kinds that the scenario defines.
func (l *Loaded) Choices() btxml.Choices {
	choices := l.Config.Choices()
	for _, line := range l.Scenario {
		if define, defines := line.Command.(scenario.Define); defines {
			choices.Kinds = append(choices.Kinds, define.Kind)
		}
	}
	return choices
}

// Choose changes a choice as a `ros` or a `btcpp` line asks. One from a scenario gives way to the command line.
func (l *Loaded) Choose(choice *dialect.Choice, command scenario.Command, fromUser bool) {
	switch command := command.(type) {
	case scenario.Ros:
		if fromUser || !l.Config.PinRelease {
			choice.Release = command.Release
		}
	case scenario.Btcpp:
		given := l.Config.Library
		// A flag that names only the format leaves the version open.
		refines := given.Version == dialect.Version{} && given.Format == command.Library.Format
		if fromUser || given.Format == 0 || refines {
			choice.Library = command.Library
		}
	}
}

// Rebuild builds the tree again with other choices. Both builds number their nodes alike. It is safe for concurrent use.
func (l *Loaded) Rebuild(choices btxml.Choices) (*btxml.Built, error) {
	l.building.Lock()
	defer l.building.Unlock()
	built, err := l.file.Build(choices)
	if err == nil && built.Len() != l.Built.Len() {
		return nil, fmt.Errorf("%s reads other nodes in this file, so it must be chosen on the command line or at the top of the scenario", built.Dialect.LibraryName())
	}
	return built, err
}

// Carry returns the node of the loaded tree that a node of another version has become, or 0. The first call for
// each other version compares the two trees.
func (l *Loaded) Carry(ref match.Ref) engine.NodeID {
	if carried := l.Matcher.Carry(ref); carried.Tree == l.Built.Tree {
		return carried.ID
	}
	return 0
}
