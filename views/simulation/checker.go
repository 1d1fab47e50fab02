package simulation

import (
	"context"
	"errors"

	"bttui/engine/debug"
	"bttui/engine/debug/lesson"
	"bttui/engine/debug/lesson/exercise"
	"bttui/engine/project"
	"bttui/views/ui"
)

// checker judges the learner's tree by the goals of an exercise, in the background, whenever the files have changed.
type checker struct {
	session  *debug.Session
	reloader *reloader

	// page is the number of the exercise's page, or 0, and files the version that has been judged or is being judged.
	page  int
	files *project.Loaded
	// marks is nil until that is over.
	marks []exercise.Mark
	// abandon is nil unless a check has been started.
	abandon context.CancelFunc

	// hints is the number of the hint that is shown, or 0.
	hints int
	// setAside is where the learner's edits are, if they have gone back to the original tree.
	setAside []string
}

// follow starts a check if the page has an exercise and the last check was of another page or other files. It
// calls then once the marks are in.
func (c *checker) follow(page lesson.Page, then func() ui.Reply) ui.Reply {
	files := c.session.Files()
	if page.Number == c.page && files == c.files {
		return ui.Reply{}
	}
	c.stop()
	if page.Number != c.page {
		c.hints = 0
		c.setAside = nil
	}
	c.page = page.Number
	c.files = files
	c.marks = nil
	if page.Exercise == nil {
		return ui.Reply{}
	}
	wanted, abandon := context.WithCancel(context.Background())
	c.abandon = abandon
	gone := func() bool { return wanted.Err() != nil }
	check := func() []exercise.Mark { return exercise.Check(files, page.Exercise.Goals, gone) }
	return ui.Background(ui.Computing, check, func(marks []exercise.Mark) ui.Reply {
		if gone() {
			return ui.Reply{}
		}
		c.marks = marks
		return then()
	})
}

// stop abandons the check that is under way, if one is.
func (c *checker) stop() {
	if c.abandon != nil {
		c.abandon()
	}
}

// marksOf returns those of a page's exercise, for the files that are on disk. It is nil while those are broken or
// being judged.
func (c *checker) marksOf(page lesson.Page) []exercise.Mark {
	if len(c.reloader.broken) > 0 || page.Number != c.page || c.session.Files() != c.files {
		return nil
	}
	return c.marks
}

// awaitsSolution reports whether a page has an exercise whose goals are not known to hold.
func (c *checker) awaitsSolution(page lesson.Page) bool {
	marks := c.marksOf(page)
	return page.Exercise != nil && (marks == nil || exercise.FirstUnmet(marks) != nil)
}

// firstUnmet is for a page that awaits its solution. Its error says why there are no marks.
func (c *checker) firstUnmet(page lesson.Page) (*exercise.Mark, error) {
	switch {
	case len(c.reloader.broken) > 0:
		return nil, errors.New("the file has to load before it can be checked")
	case c.marksOf(page) == nil:
		return nil, errors.New("the goals are still being checked")
	}
	return exercise.FirstUnmet(c.marks), nil
}
