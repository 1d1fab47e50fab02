// Package project finds and loads the files of a tree: its XML, its project file, its scenario, and all
// that they include.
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
	// Lines stand in for those of the scenario's file, unless they are nil.
	Lines []scenario.Line
	// OptionalScenario is set if the scenario's file need not exist.
	OptionalScenario bool
	// WithoutChecks leaves the project file's invariants out.
	WithoutChecks bool
	// Typed holds the `models` and `trees` lines that the user has given at the prompt.
	Typed []scenario.Line
	// Folders may be nil.
	Folders *FolderCache

	// Choice is what the command line and the environment say. Of that, the project file and the scenario outrank only a
	// release that is not pinned.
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
	Built  *btxml.Built
	Choice dialect.Choice
	// XML is the Config's options, with what `models` and `trees` lines have added.
	XML btxml.Options
	// Project is the path of the project file, or empty if there is none.
	Project string
	// Scenario begins with those lines of the project file that apply to this tree.
	Scenario []scenario.Line
	// Warnings are about the project's checks that do not apply.
	Warnings source.Problems
	// Matcher carries the nodes of earlier versions over to Built.
	Matcher *match.Matcher

	file        *btxml.TreeFile
	setUpLength int
	// These hold the indexes of the lines that restart, and of those that look back on their run.
	restarts, lookingBack []int
	// kinds are those that the scenario defines.
	kinds    []*engine.Kind
	building *sync.Mutex
}

// Load reads and builds. It shares nothing with a running session, so it can run beside one.
func Load(config Config) *Loaded {
	loaded := &Loaded{Config: config, Files: source.NewFiles(config.FS), building: &sync.Mutex{}}
	for path, text := range config.Given {
		loaded.Files.Give(path, text)
	}
	loaded.Err = loaded.load()
	return loaded
}

func (l *Loaded) load() error {
	path, usual, projectErr := readFile(l.Files, filepath.Dir(l.Config.Path))
	own, scenarioErr := l.readScenario()
	usual = withoutRedefined(usual, own)
	if l.Config.WithoutChecks {
		usual = slices.DeleteFunc(usual, scenario.Line.IsCheck)
	}
	options, optionsErr := l.Config.optionsWith(l.Files, slices.Concat(l.Config.Typed, own, usual))
	file, treeErr := btxml.Open(l.Files, l.Config.Path, options)
	if err := cmp.Or(projectErr, optionsErr, treeErr, scenarioErr); err != nil {
		return err
	}
	l.Project = path
	l.XML = options
	l.file = file
	l.setScenario(slices.Concat(usual, own))
	choices := l.Choices()
	for _, line := range l.SetUp() {
		l.Config.Choose(&choices.Choice, line.Command, false)
	}
	built, buildErr := file.Build(choices)
	if buildErr == nil {
		usual, l.Warnings = linesFor(built.Tree, usual)
		l.setScenario(slices.Concat(usual, own))
	}
	if err := cmp.Or(checkEncodings(l.Scenario, file), buildErr); err != nil {
		return err
	}
	l.Choice = choices.Choice
	l.Built = built
	l.Matcher = match.NewMatcher(built.Tree)
	return nil
}

// WithScenario returns the same tree with another text for its scenario, without reading or building it again. The text must
// load, define and choose the same as the present one. The result's Files has only what the scenario reads.
func (l *Loaded) WithScenario(text string) *Loaded {
	other := new(*l)
	other.Config.Given = map[string]string{l.Config.Scenario: text}
	other.Files = source.NewFiles(l.Config.FS)
	other.Files.Give(l.Config.Scenario, text)
	own, err := other.readScenario()
	usual := slices.DeleteFunc(slices.Clone(l.Scenario), func(line scenario.Line) bool { return !line.FromProject })
	other.setScenario(slices.Concat(usual, own))
	other.Err = cmp.Or(err, checkEncodings(other.Scenario, l.file))
	return other
}

// checkEncodings refuses a scenario whose texts could not equal those of its tree.
func checkEncodings(lines []scenario.Line, file *btxml.TreeFile) error {
	if file.HasUndecodedText {
		return scenario.RequireTreesBytes(lines, file.Mentions)
	}
	return scenario.RequireUTF8(lines)
}

func (l *Loaded) readScenario() ([]scenario.Line, error) {
	path := l.Config.Scenario
	if path == "" || l.Config.Lines != nil {
		return l.Config.Lines, nil
	}
	if _, err := l.Files.Read(path); l.Config.OptionalScenario && source.IsMissing(err) {
		return nil, nil
	}
	return scenario.Load(l.Files, path)
}

func (l *Loaded) setScenario(lines []scenario.Line) {
	l.Scenario = lines
	l.kinds = definedKinds(lines)
	l.setUpLength = 0
	for l.setUpLength < len(lines) && !lines[l.setUpLength].Is(scenario.Moves) {
		l.setUpLength++
	}
	l.restarts, l.lookingBack = nil, nil
	for i := range lines {
		if _, restarts := lines[i].Command.(scenario.Restart); restarts {
			l.restarts = append(l.restarts, i)
		} else if scenario.Has(lines[i].Action(), scenario.LooksBack) {
			l.lookingBack = append(l.lookingBack, i)
		}
	}
}

// Declarations returns the `models`, `trees` and `define` lines that a scenario needs besides the project file's, as a
// file in a folder has to write them. With no folder, their paths are absolute.
func (l *Loaded) Declarations(folder string) []scenario.Line {
	var lines []scenario.Line
	for _, line := range slices.Concat(l.Config.Typed, l.Scenario) {
		_, defines := line.Command.(scenario.Define)
		if line.FromProject || !defines && !line.Is(scenario.Loads) {
			continue
		}
		moved := line.MovedTo(folder)
		// After a save over the scenario, that has the typed lines too.
		if defines || !slices.ContainsFunc(lines, func(other scenario.Line) bool { return other.Command == moved.Command }) {
			lines = append(lines, moved)
		}
	}
	return lines
}

// SetUp returns the scenario's lines before the first that moves the run.
func (l *Loaded) SetUp() []scenario.Line { return l.Scenario[:l.setUpLength] }

// QuestionsOfRun returns the lines of the scenario that look back on the same run as the one at an index: those from the
// `restart` before it to the next.
func (l *Loaded) QuestionsOfRun(index int) (lines []scenario.Line) {
	start, end := 0, len(l.Scenario)
	next, _ := slices.BinarySearch(l.restarts, index)
	if next > 0 {
		start = l.restarts[next-1]
	}
	if next < len(l.restarts) {
		end = l.restarts[next]
	}
	first, _ := slices.BinarySearch(l.lookingBack, start)
	last, _ := slices.BinarySearch(l.lookingBack, end)
	for _, i := range l.lookingBack[first:last] {
		lines = append(lines, l.Scenario[i])
	}
	return lines
}

// Choices returns how the tree is built, with the kinds that the scenario defines.
func (l *Loaded) Choices() btxml.Choices { return l.Config.choicesWith(l.kinds) }

// Choose changes a choice as a `ros` or a `btcpp` line asks. One from a file gives way to the command line.
func (c Config) Choose(choice *dialect.Choice, command scenario.Command, fromUser bool) {
	switch command := command.(type) {
	case scenario.Ros:
		if fromUser || !c.PinRelease {
			choice.Release = command.Release
		}
	case scenario.Btcpp:
		given := c.Library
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
