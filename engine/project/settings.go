package project

import (
	"slices"

	"bttui/engine"
	"bttui/engine/btxml"
	"bttui/engine/scenario"
	"bttui/engine/selector"
	"bttui/engine/source"
	"bttui/engine/spelling"
)

// Settings say how to read and build the trees of one folder, for a command that runs none of them.
type Settings struct {
	XML     btxml.Options
	Choices btxml.Choices
	// HostKeys are the keys of the root blackboard that the project file fills, as the robot's program would.
	HostKeys []string
}

// SettingsFor returns what the command line and the project file say about a folder. Its error is source.Problems.
func SettingsFor(config Config, files *source.Files, folder string) (Settings, error) {
	_, lines, err := readFile(files, folder)
	if err != nil {
		return Settings{}, err
	}
	options, err := config.optionsWith(files, lines)
	choices := config.choicesWith(definedKinds(lines))
	for _, line := range lines {
		config.Choose(&choices.Choice, line.Command, false)
	}
	choices.FindLikes = likeFinder(lines)
	return Settings{XML: options, Choices: choices, HostKeys: hostKeys(lines)}, err
}

// HostKeys returns those of the tree's Settings.
func (l *Loaded) HostKeys() []string { return hostKeys(l.SetUp()) }

// hostKeys passes over a subtree's keys. A program does not fill those, so a `set` of one only hides a missing remapping.
func hostKeys(lines []scenario.Line) (keys []string) {
	for _, line := range lines {
		if !line.FromProject || line.Node.Text != "" {
			continue
		}
		switch command := line.Command.(type) {
		case scenario.Set:
			keys = append(keys, command.Key)
		case scenario.Vary:
			keys = append(keys, command.Key)
		}
	}
	return keys
}

// likeFinder returns the function that finds the nodes of some lines' `like`s, or nil if there are none.
func likeFinder(lines []scenario.Line) func(*engine.Tree) map[engine.NodeID]btxml.Like {
	lines = slices.DeleteFunc(slices.Clone(lines), func(line scenario.Line) bool {
		_, imitates := line.Command.(scenario.Like)
		return !imitates
	})
	if len(lines) == 0 {
		return nil
	}
	return func(tree *engine.Tree) map[engine.NodeID]btxml.Like {
		finder := selector.NewFinder(tree)
		likes := map[engine.NodeID]btxml.Like{}
		for _, line := range lines {
			if absentNode(finder, line) != "" {
				continue
			}
			like := line.Command.(scenario.Like)
			ids, _ := finder.Resolve(line) // It is for a run to report a line that suits none of its nodes.
			for _, id := range ids {
				likes[id] = btxml.Like{Kind: like.Kind, Ports: like.Ports, Pos: line.Pos}
			}
		}
		return likes
	}
}

// choicesWith returns the config's choices with some more kinds.
func (c Config) choicesWith(kinds []*engine.Kind) btxml.Choices {
	choices := c.Choices()
	choices.Kinds = slices.Concat(choices.Kinds, kinds)
	return choices
}

func definedKinds(lines []scenario.Line) (kinds []*engine.Kind) {
	for _, line := range lines {
		if define, defines := line.Command.(scenario.Define); defines {
			kinds = append(kinds, define.Kind)
		}
	}
	return kinds
}

// optionsWith returns the config's options with what the `models` and `trees` among some lines add. The first palette
// to describe a node stands, so the lines come in order of rank. Its error is source.Problems.
func (c Config) optionsWith(files *source.Files, lines []scenario.Line) (btxml.Options, error) {
	options := c.XML
	options.Models = slices.Clone(options.Models)
	if c.Folders != nil {
		options.FolderIndex = func(folder string) *btxml.Index { return c.Folders.shallowIndex(files, folder) }
	}
	var problems source.Problems
	for _, line := range lines {
		switch command := line.Command.(type) {
		case scenario.ModelsComplete:
			options.ModelsComplete = true
		case scenario.Models:
			options.Models = append(options.Models, line.Path())
			if _, err := files.Read(line.Path()); err != nil {
				problems = append(problems, source.Problemf(line.Pos, "cannot read the palette %s%s", err, suggestComplete(command)))
			}
		case scenario.Trees:
			index, err := c.Folders.index(files, line.Path())
			options.Registered = append(options.Registered, index)
			if err != nil {
				problems = append(problems, source.Problemf(line.Pos, "cannot look for trees in %s", err))
			}
		}
	}
	return options, problems.Err()
}

// suggestComplete returns the end of a message about a palette whose name looks like a slip for a keyword, or "".
func suggestComplete(models scenario.Models) string {
	if spelling.Nearest(models.Path, slices.Values([]string{"complete"})) == "" {
		return ""
	}
	return `; did you mean "models complete"?`
}
