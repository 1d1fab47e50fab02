package report

import (
	"fmt"
	"io"
	"strings"

	"bttui/engine/dialect"
	"bttui/engine/project/survey"
	"bttui/engine/prose"
	"bttui/engine/scenario"
	"bttui/engine/source"
	"bttui/engine/wording"
)

// ProjectFile returns the text of a new project file. What was found is in force. What was guessed is in comments,
// so that no run and no test rests on it until the user has confirmed it.
func ProjectFile(found *survey.Project) string {
	var file starter
	file.comment("The set-up for every tree in and below this folder. A tree's own scenario and the flags outrank it.")
	file.comment("A line that is marked as a guess does nothing until you remove the # before it.")
	file.gap()
	if found.Outer != "" {
		file.line(scenario.Include{Path: found.Outer}, "the project file above, which this one would otherwise hide")
	}
	file.version(found)
	if len(found.Palettes) > 0 {
		file.gap()
		for _, palette := range found.Palettes {
			file.line(scenario.Models{Path: palette}, "")
		}
		file.guess(scenario.Line{Command: scenario.ModelsComplete{}}.String(), "guess: makes a node that has no model an error")
	}
	if len(found.Folders) > 0 {
		file.gap()
	}
	for _, folder := range found.Folders {
		file.guess(scenario.Line{Command: scenario.Trees{Folder: folder}}.String(), "guess: it has subtrees that are called and not included")
	}
	file.kinds(found.Kinds)
	return file.String()
}

// starter writes the lines of a project file.
type starter struct{ strings.Builder }

func (s *starter) gap() { s.WriteByte('\n') }

// comment keeps whatever the user's names hold on one line.
func (s *starter) comment(text string) { s.WriteString("# " + source.Printable(text) + "\n") }

func (s *starter) line(command scenario.Command, remark string) {
	s.WriteString(withRemark(scenario.Line{Command: command}.String(), remark) + "\n")
}

func (s *starter) guess(line, remark string) { s.comment(withRemark(line, remark)) }

func withRemark(line, remark string) string {
	if remark == "" {
		return line
	}
	return line + "   # " + source.Printable(remark)
}

func (s *starter) version(found *survey.Project) {
	const wanted = "name your robot's release, such as 4.8.3"
	version := found.Version
	library := scenario.Btcpp{Library: version.Library}
	var advice string
	if version.Library == (dialect.Library{Format: dialect.Format4}) {
		advice = "; " + wanted
	}
	switch {
	case version.LibraryFrom == survey.FromFlag:
		s.line(library, "from --btcpp")
	case found.Outer != "": // The file above has the last word on what the user has not just named.
	case version.LibraryFrom == survey.FromEnvironment:
		s.line(library, "installed below $AMENT_PREFIX_PATH")
	case version.LibraryFrom == survey.FromManifest:
		s.line(library, "from "+version.Manifest+advice)
	case version.LibraryFrom == survey.FromTrees && found.Formats[version.Library.Format] == found.Files-len(found.Problems):
		s.line(library, "the format of every tree"+advice)
	case version.LibraryFrom == survey.FromTrees:
		s.guess(scenario.Line{Command: library}.String(), "guess: some of the trees name no format")
	case len(found.Formats) > 1:
		s.comment("The trees are in formats 3 and 4, so there is no btcpp line, and each is read as its file says.")
	default:
		s.comment("No version of the library was found. Name it in a line such as: btcpp 3")
	}
	release := scenario.Ros{Release: version.Release}
	switch {
	case version.ReleaseFrom == survey.FromFlag:
		s.line(release, "from --ros")
	case version.ReleaseFrom == survey.FromEnvironment && found.Outer == "":
		s.line(release, "from $ROS_DISTRO")
	}
}

func (s *starter) kinds(kinds []survey.Kind) {
	if len(kinds) == 0 {
		return
	}
	s.gap()
	s.comment(prose.Count(len(kinds), "kind") + " of node that bttui does not know, the most used first. Until you say otherwise, a leaf succeeds")
	s.comment("at once, a decorator passes its child's result on, and a control acts as a Sequence.")
	for i := range kinds {
		kind := &kinds[i]
		s.gap()
		s.comment(fmt.Sprintf("%s: %s, %s; %s", scenario.Quote(kind.Type), kind.Category, prose.Count(kind.Uses, "use"), wording.KindPorts(kind)))
		s.guess("mock "+scenario.Quote(kind.Type)+" "+kind.Proposal.Answer, wording.Proposal(kind.Proposal))
	}
}

// Initialised says what a new project file holds, and what to do next.
func Initialised(out io.Writer, path string, found *survey.Project) error {
	summary := fmt.Sprintf("Wrote %s: %s of trees, %s, %s.", source.Printable(path),
		prose.Count(found.Files, "file"), prose.Count(len(found.Palettes), "palette"), prose.Count(len(found.Kinds), "unknown kind"))
	if len(found.Kinds) > 0 {
		summary += "\nEach kind has a line with a guess. Correct those that matter, and remove the # before them."
	}
	_, err := fmt.Fprintln(out, summary)
	return err
}
