package picker

import (
	"fmt"
	"path/filepath"
	"slices"

	"bttui/engine/debug/lesson/course"
	"bttui/engine/project"
	"bttui/views/overlay"
	"bttui/views/simulation"
	"bttui/views/ui"
)

// Lessons reads which of a course's lessons are done, and offers them all. The cursor is on the one after the lesson
// whose tree is at a path or, if there is none, on the first that is not done.
func (p Picker) Lessons(config project.Config, of *course.Course, after string) *overlay.Page {
	choices := lessons(of)
	done := 0
	for _, c := range choices {
		if c.done {
			done++
		}
	}
	title := "Lessons"
	if !of.IsBuiltIn() {
		title += ": " + of.Folder
	}
	if done > 0 {
		title += fmt.Sprintf(" · %d of %d done", done, len(choices))
	}
	page := p.filePage(title, config, choices)
	next := 1 + slices.IndexFunc(choices, func(c choice) bool { return filepath.Base(c.path) == filepath.Base(after) })
	if next == 0 || next == len(choices) {
		next = max(slices.IndexFunc(choices, func(c choice) bool { return !c.done }), 0)
	}
	page.Select(next)
	return page
}

// OpenLesson is Open for a lesson of a course.
func (p Picker) OpenLesson(config project.Config, of *course.Course, lesson course.Lesson) ui.Reply {
	return p.show(config, p.prepareLesson(config, of, lesson))
}

func (p Picker) prepareLesson(config project.Config, of *course.Course, lesson course.Lesson) *simulation.Prepared {
	sitting, err := of.Open(lesson, config)
	if err != nil {
		return &simulation.Prepared{Err: err}
	}
	options := p.Options
	options.Sitting = sitting
	return simulation.Prepare(sitting.Config, options)
}

func lessons(of *course.Course) (choices []choice) {
	done := of.Done()
	for i, lesson := range of.Lessons {
		choices = append(choices, choice{files: of.FS, path: lesson.Path, course: of, lesson: lesson, done: done[i]})
	}
	return choices
}
