// Package resume keeps debugging sessions in the user's state directory, so that they can be taken up again, also
// after the files have changed.
package resume

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"bttui/engine"
	"bttui/engine/btxml"
	"bttui/engine/debug"
	"bttui/engine/dialect"
	"bttui/engine/match"
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/selector"
	"bttui/engine/source"
)

// formatVersion is the version of Bookmark's stored form. Users have files in it, so any change but a new
// optional field needs a new number and a migration in Decode.
const formatVersion = 1

// Bookmark is a session in the form that is stored. It holds the files as they were, so that its nodes can be matched
// to today's like those of any earlier tree.
type Bookmark struct {
	Version int               `json:"version"`
	Path    string            `json:"path"`
	Tree    string            `json:"tree"`
	Format  dialect.Format    `json:"format"`
	Files   map[string]string `json:"files"`
	// Models and Registered are the palettes, and the files of each registered folder, that the tree was read with.
	Models     []string   `json:"models,omitempty"`
	Registered [][]string `json:"registered,omitempty"`
	// Typed holds the `models` and `trees` lines from the prompt, with absolute paths.
	Typed []string `json:"typed,omitempty"`
	SetUp []string `json:"setUp"`
	// ProjectLines counts the lines at the start of SetUp that the project file gave.
	ProjectLines int           `json:"projectLines,omitempty"`
	Followed     int           `json:"followed"`
	Past         []StoredInput `json:"past"`
	Future       []StoredInput `json:"future"`
	Breakpoints  []StoredInput `json:"breakpoints"`
	Tick         uint32        `json:"tick"`
}

// StoredInput is a line of the scenario language with the uids of its nodes.
type StoredInput struct {
	Line        string          `json:"line"`
	Nodes       []engine.NodeID `json:"nodes,omitempty"`
	Origin      replay.Origin   `json:"origin,omitempty"`
	FromProject bool            `json:"fromProject,omitempty"`
	Faulted     bool            `json:"faulted,omitempty"`
	Missed      bool            `json:"missed,omitempty"`
	Resumes     bool            `json:"resumes,omitempty"`
}

// Capture returns a session as it stands, even in the middle of a command.
func Capture(session *debug.Session) *Bookmark {
	branch := session.Branch()
	mark := &Bookmark{
		Version:  formatVersion,
		Path:     session.Files().Config.Path,
		Tree:     session.Built().ID,
		Format:   session.Built().Dialect.Format,
		Files:    session.Files().Files.Texts(),
		Followed: branch.Followed,
		Past:     storeAll(slices.Concat(replay.Tidy(branch.Past), choicesOfFlags(session)), session.Finder()),
		Future:   storeAll(replay.Tidy(branch.Future), session.Finder()),
		Tick:     session.Run().Machine().Ticks(),
	}
	mark.Models = session.Files().XML.Models
	for _, index := range session.Files().XML.Registered {
		mark.Registered = append(mark.Registered, index.Paths())
	}
	for _, line := range branch.Typed {
		mark.Typed = append(mark.Typed, line.MovedTo("").String())
	}
	for _, line := range branch.SetUp {
		mark.SetUp = append(mark.SetUp, line.Text)
		if line.FromProject {
			mark.ProjectLines++
		}
	}
	for _, b := range session.Breakpoints().All() {
		if b.Input.Origin != replay.FromSetUp {
			mark.Breakpoints = append(mark.Breakpoints, store(b.Input, session.Finder()))
		}
	}
	return mark
}

// choicesOfFlags returns the inputs that do what --btcpp and --ros did, since the next command line may lack those.
func choicesOfFlags(session *debug.Session) (inputs []replay.Input) {
	config := session.Files().Config
	running := session.Built().Dialect
	if config.Library.Format != 0 {
		library := dialect.Library{Format: running.Format}
		if running.Format == dialect.Format4 && !session.Built().Guessed.Version {
			library.Version = running.Library
		}
		inputs = append(inputs, replay.InputOf(scenario.Btcpp{Library: library}))
	}
	if config.PinRelease {
		inputs = append(inputs, replay.InputOf(scenario.Ros{Release: running.Release}))
	}
	return inputs
}

func storeAll(inputs []replay.Input, finder *selector.Finder) (stored []StoredInput) {
	for _, in := range inputs {
		stored = append(stored, store(in, finder))
	}
	return stored
}

func store(in replay.Input, finder *selector.Finder) StoredInput {
	nodes := in.NodesIn(finder.Tree())
	// A name finds a node that is gone when it comes back, where a uid would find another.
	needsName := in.Node.Text == "" || len(nodes) == 0 && !finder.IsGeneral(in.Node.Text)
	if len(in.Nodes) > 0 && needsName {
		in.Node.Text = in.Nodes[0].Tree.Spec(in.Nodes[0].ID).Label()
	}
	return StoredInput{
		Line:        in.String(),
		Nodes:       nodes,
		Origin:      in.Origin,
		FromProject: in.FromProject,
		Faulted:     in.Faulted,
		Missed:      in.Missed,
		Resumes:     in.Resumes,
	}
}

func unreadable(err error) error { return fmt.Errorf("that session cannot be read: %w", err) }

// Decode reads a stored bookmark.
func Decode(data []byte) (*Bookmark, error) {
	// The version is read by itself, because another one may give the other fields other types.
	var header struct {
		Version int `json:"version"`
	}
	if err := json.Unmarshal(data, &header); err != nil {
		return nil, unreadable(err)
	}
	switch {
	case header.Version > formatVersion:
		return nil, fmt.Errorf("that session was saved by a newer bttui (format %d)", header.Version)
	case header.Version < formatVersion:
		return nil, unreadable(fmt.Errorf("its format is %d, and the oldest that bttui knows is %d", header.Version, formatVersion))
	}
	mark := new(Bookmark)
	if err := json.Unmarshal(data, mark); err != nil {
		return nil, unreadable(err)
	}
	return mark, nil
}

// Branch builds the bookmark's own tree, and returns its run for Session.Resume. options are those of the session.
func (b *Bookmark) Branch(options btxml.Options) (debug.Branch, error) {
	tree, err := b.buildTree(options)
	if err != nil {
		return debug.Branch{}, unreadable(err)
	}
	// A journal also holds the counts and the orders that the user has typed.
	const inJournal = scenario.Journalled | scenario.LooksBack
	past, pastErr := restoreAll(b.Past, tree, inJournal)
	future, futureErr := restoreAll(b.Future, tree, inJournal)
	breakpoints, breakpointsErr := restoreAll(b.Breakpoints, tree, scenario.Breakpoint)
	typed, typedErr := parseAll(b.Typed, scenario.Loads)
	if err := cmp.Or(pastErr, futureErr, breakpointsErr, typedErr); err != nil {
		return debug.Branch{}, unreadable(err)
	}
	branch := debug.Branch{Past: past, Future: future, Typed: typed, Breakpoints: breakpoints, Followed: b.Followed, LastTick: b.Tick}
	for i, text := range b.SetUp {
		branch.SetUp = append(branch.SetUp, scenario.Line{Text: text, FromProject: i < b.ProjectLines})
	}
	return branch, nil
}

func (b *Bookmark) buildTree(options btxml.Options) (*engine.Tree, error) {
	options.Format = b.Format
	options.Models = slices.DeleteFunc(slices.Concat(b.Models, options.Models), func(path string) bool { return b.Files[path] == "" })
	files := source.FilesOf(b.Files)
	for _, paths := range b.Registered {
		options.Registered = append(options.Registered, btxml.IndexThrough(files, paths))
	}
	file, err := btxml.Open(files, b.Path, options)
	if err != nil {
		return nil, err
	}
	built, err := file.Build(btxml.Choices{Tree: b.Tree})
	if err != nil {
		return nil, err
	}
	return built.Tree, nil
}

// restoreAll reads inputs that must all have a trait.
func restoreAll(stored []StoredInput, tree *engine.Tree, trait scenario.Traits) (inputs []replay.Input, err error) {
	for _, item := range stored {
		line, err := parse(item.Line, trait)
		if err != nil {
			return nil, err
		}
		if item.FromProject {
			line = line.InProject()
		}
		in := replay.Input{Line: line, Origin: item.Origin, Resumes: item.Resumes, Faulted: item.Faulted, Missed: item.Missed}
		for _, id := range item.Nodes {
			if id >= engine.Root && int(id) <= tree.Len() {
				in.Nodes = append(in.Nodes, match.Ref{Tree: tree, ID: id})
			}
		}
		inputs = append(inputs, in)
	}
	return inputs, nil
}

// parseAll reads lines that must all have a trait.
func parseAll(texts []string, trait scenario.Traits) (lines []scenario.Line, err error) {
	for _, text := range texts {
		line, err := parse(text, trait)
		if err != nil {
			return nil, err
		}
		lines = append(lines, line)
	}
	return lines, nil
}

func parse(text string, trait scenario.Traits) (scenario.Line, error) {
	line, _ := scenario.Parse(text)
	if !line.Is(trait) {
		return line, fmt.Errorf("it has the line %q", text)
	}
	return line, nil
}
