package views

import (
	"io/fs"
	"strings"

	tea "charm.land/bubbletea/v2"

	"bttui/engine/btxml"
	"bttui/engine/debug"
	"bttui/engine/source"
	"bttui/trees"
	"bttui/views/text"
)

func (m *model) opener(config debug.Config) func() (tea.Cmd, error) {
	return func() (tea.Cmd, error) {
		if err := m.open(config); err != nil || m.page != nil {
			return nil, err
		}
		return m.begin(), nil
	}
}

// filePicker offers the lessons and, unless only they are wanted, the trees in the working folder and
// the examples.
func (m *model) filePicker(config debug.Config, onlyLessons bool) *page {
	t := m.theme
	p := &page{title: "Open a tree", selects: true}
	var items []item
	heading := func(title string) {
		if len(items) > 0 {
			items = append(items, item{})
		}
		items = append(items, item{line: text.New(t.bold, title)})
	}
	offer := func(from fs.FS, path string, label text.Line) {
		choice := config
		choice.FS, choice.Path = from, path
		items = append(items, item{line: label, open: m.opener(choice)})
	}
	list := func(title string, from fs.FS, paths []string) {
		for i, path := range paths {
			if i == 0 {
				heading(title)
			}
			label := text.New(text.Plain, "  "+path)
			offer(from, path, label.Fit(max(28, label.Width()+2)).Add(t.dim, firstComment(from, path)))
		}
	}
	if onlyLessons {
		p.title = "Lessons"
	} else {
		list("In this folder", config.FS, treesHere(config.FS))
		list("Examples", trees.FS, trees.Examples())
		heading("Lessons")
	}
	for _, lesson := range trees.Lessons() {
		offer(trees.FS, lesson.Path, text.New(t.dim, "  "+lesson.Number+"  ").Add(text.Plain, lesson.Title))
		if m.session != nil && m.session.Loaded().Config().Path == lesson.Path {
			p.cursor = len(items) // the next one
		}
	}
	p.lay = func(int) []item { return items }
	return p
}

func treesHere(disk fs.FS) (paths []string) {
	files := source.NewFiles(disk)
	for _, path := range append(files.Trees("."), files.Trees("trees")...) {
		if file, err := files.Read(path); err == nil && (strings.Contains(file.Text, "<BehaviorTree") || strings.HasSuffix(path, ".btproj")) {
			paths = append(paths, path)
		}
	}
	return paths
}

// firstComment returns the first sentence of the comment that a file opens with.
func firstComment(from fs.FS, path string) string {
	file, err := source.NewFiles(from).Read(path)
	if err != nil {
		return ""
	}
	opening, _, _ := strings.Cut(file.Text[:min(len(file.Text), 2000)], "<root")
	_, comment, _ := strings.Cut(opening, "<!--")
	comment, _, _ = strings.Cut(comment, "-->")
	first, _, _ := strings.Cut(strings.Join(strings.Fields(comment), " "), ". ")
	return first
}

// treePicker offers the trees of a file that names no main one.
func (m *model) treePicker(config debug.Config, noMain *btxml.NoMainError) *page {
	return &page{title: "Which tree should run?", selects: true, lay: func(int) []item {
		items := []item{{line: text.New(m.theme.dim, config.Path+" names no main_tree_to_execute.")}, {}}
		for i, id := range noMain.Candidates {
			choice, line := config, text.New(text.Plain, id)
			if choice.Tree = id; i >= noMain.Uncalled {
				line = line.Add(m.theme.dim, "  called by another")
			}
			items = append(items, item{line: line, open: m.opener(choice)})
		}
		return items
	}}
}
