// Package course is a folder of lessons, and what a learner keeps of it between sittings: which lessons are done, and
// their own copies of those that have an exercise. It never writes to the course's folder.
package course

import (
	"cmp"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"bttui/engine/debug/lesson"
	"bttui/engine/pattern"
	"bttui/engine/project"
	"bttui/engine/scenario"
	"bttui/engine/source"
	"bttui/engine/spelling"
)

// Course is the lessons of a folder, in order. It never changes.
type Course struct {
	FS      fs.FS
	Folder  string
	Lessons []Lesson
}

// Lesson is a tree with a lesson beside it. The files are named NUMBER-NAME, or just NAME.
type Lesson struct {
	// Number is the file's own if every lesson has a different one, and otherwise the lesson's place in the course.
	Number, Name, Title string
	// Path is that of the tree.
	Path        string
	HasExercise bool
}

// Read lists the lessons in a folder. One whose scenario has a fault is listed too, so that opening it shows the fault.
func Read(from fs.FS, folder string) (*Course, error) {
	c := &Course{FS: from, Folder: filepath.Clean(folder)}
	if _, err := fs.ReadDir(from, c.Folder); err != nil {
		return nil, err
	}
	files := source.NewFiles(from)
	for _, path := range files.Trees(c.Folder) {
		beside := project.ScenarioBeside(path)
		if !files.Has(beside) {
			continue
		}
		lines, err := scenario.Load(files, beside)
		if title := lesson.TitleIn(lines); title != "" || err != nil {
			found := Lesson{Path: path, HasExercise: slices.ContainsFunc(lines, scenario.IsA[scenario.Exercise])}
			found.Number, found.Name = splitNumber(found.stem())
			found.Title = cmp.Or(title, found.Name)
			c.Lessons = append(c.Lessons, found)
		}
	}
	if len(c.Lessons) == 0 {
		return nil, fmt.Errorf("%s has no lesson: that is a NAME.xml beside a NAME.bts with the line “lesson TITLE”", folder)
	}
	c.putInOrder()
	return c, nil
}

// stem is the name of the lesson's files, composed as a keyboard types it even where the disk takes letters apart.
func (l Lesson) stem() string {
	return norm.NFC.String(strings.TrimSuffix(filepath.Base(l.Path), filepath.Ext(l.Path)))
}

func splitNumber(stem string) (number, name string) {
	rest := strings.TrimLeft(stem, "0123456789")
	return stem[:len(stem)-len(rest)], cmp.Or(strings.TrimLeft(rest, "-_. "), stem)
}

// putInOrder goes by the files' names, with 2 before 10.
func (c *Course) putInOrder() {
	slices.SortStableFunc(c.Lessons, func(a, b Lesson) int { return compareNaturally(a.stem(), b.stem()) })
	numbers := map[string]bool{}
	for _, each := range c.Lessons {
		if each.Number != "" {
			numbers[withoutZeros(each.Number)] = true
		}
	}
	if len(numbers) == len(c.Lessons) {
		return
	}
	for i := range c.Lessons {
		c.Lessons[i].Number = strconv.Itoa(i + 1)
	}
}

var digits = pattern.Lazy(`[0-9]+`)

// compareNaturally compares each run of digits as a number.
func compareNaturally(a, b string) int {
	const longest = 20
	padded := func(name string) string {
		return digits().ReplaceAllStringFunc(name, func(number string) string { return fmt.Sprintf("%0*s", longest, number) })
	}
	return strings.Compare(padded(a), padded(b))
}

func withoutZeros(number string) string { return strings.TrimLeft(number, "0") }

// Find returns the lesson with a number or a name.
func (c *Course) Find(wanted string) (Lesson, error) {
	wanted = norm.NFC.String(wanted)
	var names []string
	for _, each := range c.Lessons {
		hasNumber := wanted != "" && withoutZeros(wanted) == withoutZeros(each.Number)
		if hasNumber || wanted == each.Name || wanted == each.stem() {
			return each, nil
		}
		names = append(names, each.Name)
	}
	first := cmp.Or(withoutZeros(c.Lessons[0].Number), "0")
	last := cmp.Or(withoutZeros(c.Lessons[len(c.Lessons)-1].Number), "0")
	return Lesson{}, fmt.Errorf("there is no lesson %q among %s to %s%s", wanted, first, last, spelling.Suggest(wanted, slices.Values(names)))
}

// IsBuiltIn reports whether it is the course that comes with the program.
func (c *Course) IsBuiltIn() bool { return c.FS != source.Disk }

// Given returns a config for a lesson as its author wrote it. The rest comes from base.
func (c *Course) Given(chosen Lesson, base project.Config) project.Config {
	base.FS = c.FS
	base.Path = chosen.Path
	base.Scenario = project.ScenarioBeside(chosen.Path)
	return base
}
