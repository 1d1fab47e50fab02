package scenario

import (
	"bttui/engine"
	"bttui/engine/source"
)

// The commands that say which files a tree draws on. Each holds from the start, wherever it stands.
type (
	// Models reads the node models of a palette.
	Models struct{ Path string }
	// ModelsComplete makes it an error for a node to be neither built in nor modelled.
	ModelsComplete struct{}
	// Trees names a folder whose trees the robot registers together, so that they call each other without includes.
	Trees struct{ Folder string }
)

const completeWord = "complete"

func projectVerbs() []Verb {
	return []Verb{
		{
			Name: "models", Group: files, parse: parseModels,
			makes: []declaration{declare[Models](Loads), declare[ModelsComplete](Loads)},
			Forms: []Form{
				{Syntax: "FILE", Help: "Read a palette: a file with a TreeNodesModel."},
				{Syntax: completeWord, Help: "Make it an error for a node to be neither built in nor modelled."},
			},
		},
		{
			Name: "trees", Group: files, parse: parseTrees,
			makes: []declaration{declare[Trees](Loads)},
			Forms: []Form{{Syntax: "FOLDER", Help: "Look for subtrees in and below a folder that the robot registers as a whole."}},
		},
	}
}

func parseModels(c *reader) Command {
	if c.accept(completeWord) {
		return ModelsComplete{}
	}
	return Models{Path: c.word("the file").Text}
}

func parseTrees(c *reader) Command { return Trees{Folder: c.word("the folder").Text} }

func (c Models) spell(string) string {
	if line, _ := Parse("models " + Quote(c.Path)); line.Command == (ModelsComplete{}) {
		return "models ./" + c.Path
	}
	return "models " + Quote(c.Path)
}

func (ModelsComplete) spell(string) string { return "models " + completeWord }
func (c Trees) spell(string) string        { return "trees " + Quote(c.Folder) }

// Path returns the file or the folder that a `models` or a `trees` line names, as seen from the working folder. It is
// empty for any other line.
func (l Line) Path() string {
	switch command := l.Command.(type) {
	case Models:
		return source.Beside(l.Pos.File, command.Path)
	case Trees:
		return source.Beside(l.Pos.File, command.Folder)
	}
	return ""
}

// MovedTo returns the line as a file in another folder has to write it. With no folder, its path is absolute.
func (l Line) MovedTo(folder string) Line {
	switch l.Command.(type) {
	case Models:
		return Line{Command: Models{Path: source.PathFrom(folder, l.Path())}}
	case Trees:
		return Line{Command: Trees{Folder: source.PathFrom(folder, l.Path())}}
	}
	return l
}

// InProject returns the line as one of the project file, whose mocks give way to any that the user gives.
func (l Line) InProject() Line {
	l.FromProject = true
	if command, mocks := l.Command.(Mock); mocks && command.Mock != nil {
		mock := *command.Mock
		mock.Rank = engine.ProjectWide
		l.Command = Mock{Mock: &mock}
	}
	return l
}
