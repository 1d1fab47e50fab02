// Package picker offers a choice of what to simulate: a file, an example, a lesson, or one of a file's trees.
package picker

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"bttui/engine"
	"bttui/engine/btxml"
	"bttui/engine/debug/lesson/course"
	"bttui/engine/project"
	"bttui/engine/source"
	"bttui/trees"
	"bttui/views/overlay"
	"bttui/views/scene"
	"bttui/views/simulation"
	"bttui/views/text"
	"bttui/views/ui"
)

// Picker opens the simulations of one command line.
type Picker struct {
	Context *ui.Context
	Options simulation.Options
}

// choice is a row of a list of files: a heading, a file, or nothing.
type choice struct {
	heading string
	files   fs.FS
	path    string
	// comment is that of a file which is no lesson.
	comment string
	// course is nil for such a file.
	course *course.Course
	lesson course.Lesson
	done   bool
}

// Files reads the working folder, and offers its trees, the examples and the lessons. config has the rest of what
// the command line said.
func (p Picker) Files(config project.Config) *overlay.Page {
	var choices []choice
	add := func(heading string, group []choice) {
		if len(group) > 0 && len(choices) > 0 {
			choices = append(choices, choice{})
		}
		if len(group) > 0 {
			choices = slices.Concat(choices, []choice{{heading: heading}}, group)
		}
	}
	add("In this folder", describe(config.FS, treesHere(config.FS)))
	add("Examples", describe(trees.FS, trees.Examples()))
	add("Lessons", lessons(trees.Course()))
	return p.filePage("Open a tree", config, choices)
}

func (p Picker) filePage(title string, config project.Config, choices []choice) *overlay.Page {
	var page *overlay.Page
	page = overlay.NewChoice(p.Context, title, func(int) (items []overlay.Item) {
		for _, c := range choices {
			item := overlay.Item{Row: p.draw(c)}
			chosen := config
			chosen.FS = c.files
			chosen.Path = c.path
			switch {
			case c.course != nil:
				prepare := func() *simulation.Prepared { return p.prepareLesson(config, c.course, c.lesson) }
				item.Choose = func() ui.Reply { return p.prepareInBackground(chosen, prepare, page) }
			case c.path != "":
				item.Choose = func() ui.Reply { return p.openInBackground(chosen, page) }
			}
			items = append(items, item)
		}
		return items
	})
	return page
}

func (p Picker) draw(c choice) text.Row {
	const pathCells = 28
	t := p.Context.Theme
	switch {
	case c.path == "":
		return text.New(t.Bold, c.heading)
	case c.course != nil:
		mark := text.Spaces(2)
		if c.done {
			mark = text.New(t.Outcomes[engine.Success], scene.Sign(engine.Did(engine.Success))+" ")
		}
		return mark.Add(t.Dim, fmt.Sprintf("%2s  ", c.lesson.Number)).Add(text.Plain, c.lesson.Title)
	}
	path := text.New(text.Plain, "  "+c.path)
	return path.Fit(max(pathCells, path.Width()+2)).Add(t.Dim, c.comment)
}

// Open loads a tree, and blocks while it does. Its reply has the simulation or, if the file names no main tree, the
// choice of one.
func (p Picker) Open(config project.Config) ui.Reply {
	return p.show(config, simulation.Prepare(config, p.Options))
}

func (p Picker) openInBackground(config project.Config, from *overlay.Page) ui.Reply {
	return p.prepareInBackground(config, func() *simulation.Prepared { return simulation.Prepare(config, p.Options) }, from)
}

func (p Picker) prepareInBackground(config project.Config, prepare func() *simulation.Prepared, from *overlay.Page) ui.Reply {
	return ui.Background(ui.Loading, prepare, func(prepared *simulation.Prepared) ui.Reply {
		if from.Closed() {
			// The user has changed their mind.
			prepared.Discard()
			return ui.Reply{}
		}
		reply := p.show(config, prepared)
		if reply.Err == nil {
			from.Close()
		}
		return reply
	})
}

func (p Picker) show(config project.Config, prepared *simulation.Prepared) ui.Reply {
	if noMain, needsChoice := errors.AsType[*btxml.NoMainError](prepared.Err); needsChoice {
		return ui.Open(p.treePage(config, noMain))
	}
	if prepared.Err != nil {
		return ui.Fail(prepared.Err)
	}
	return ui.Reply{Subject: simulation.New(p.Context, prepared)}
}

func (p Picker) treePage(config project.Config, noMain *btxml.NoMainError) *overlay.Page {
	var page *overlay.Page
	page = overlay.NewChoice(p.Context, "Which tree should run?", func(int) []overlay.Item {
		dim := p.Context.Theme.Dim
		items := overlay.Items(text.New(dim, config.Path+" names no main_tree_to_execute."), nil)
		for i, id := range noMain.Candidates {
			row := text.New(text.Plain, id)
			if i >= noMain.Uncalled {
				row = row.Add(dim, "  called by another")
			}
			chosen := config
			chosen.Tree = id
			items = append(items, overlay.Item{Row: row, Choose: func() ui.Reply { return p.openInBackground(chosen, page) }})
		}
		return items
	})
	return page
}

func treesHere(disk fs.FS) (paths []string) {
	files := source.NewFiles(disk)
	for _, path := range slices.Concat(files.Trees("."), files.Trees("trees")) {
		file, err := files.Read(path)
		if err == nil && (strings.Contains(file.Text, "<BehaviorTree") || strings.HasSuffix(path, ".btproj")) {
			paths = append(paths, path)
		}
	}
	return paths
}

func describe(files fs.FS, paths []string) (choices []choice) {
	for _, path := range paths {
		choices = append(choices, choice{files: files, path: path, comment: firstComment(files, path)})
	}
	return choices
}

// firstComment returns the first sentence of the comment that a file opens with.
func firstComment(files fs.FS, path string) string {
	const longestOpening = 2000
	file, err := source.NewFiles(files).Read(path)
	if err != nil {
		return ""
	}
	opening, _, _ := strings.Cut(file.Text[:min(len(file.Text), longestOpening)], "<root")
	_, comment, _ := strings.Cut(opening, "<!--")
	comment, _, _ = strings.Cut(comment, "-->")
	first, _, _ := strings.Cut(strings.Join(strings.Fields(comment), " "), ". ")
	return first
}
