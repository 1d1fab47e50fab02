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
	// marks has one for each goal. They are judged in order, since a proof may take a while.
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
	for _, goal := range page.Exercise.Goals {
		c.marks = append(c.marks, exercise.Mark{Goal: goal})
	}
	return c.judgeFrom(wanted, 0, then)
}

// judgeFrom judges the goals from an index on, while that is wanted.
func (c *checker) judgeFrom(wanted context.Context, index int, then func() ui.Reply) ui.Reply {
	if index == len(c.marks) {
		return then()
	}
	files := c.files
	goal := c.marks[index].Goal
	gone := func() bool { return wanted.Err() != nil }
	return ui.Background(ui.Computing, func() exercise.Mark { return exercise.Judge(files, goal, gone) }, func(mark exercise.Mark) ui.Reply {
		if gone() {
			return ui.Reply{}
		}
		c.marks[index] = mark
		return c.judgeFrom(wanted, index+1, then)
	})
}

// stop abandons the check that is under way, if one is.
func (c *checker) stop() {
	if c.abandon != nil {
		c.abandon()
	}
}

// marksOf returns those of a page's exercise, for the files that are on disk. It is nil while those are broken.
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

// firstUnmet is for a page that awaits its solution. Its error says why no goal is known to be unmet.
func (c *checker) firstUnmet(page lesson.Page) (exercise.Mark, error) {
	switch unmet := exercise.FirstUnmet(c.marksOf(page)); {
	case len(c.reloader.broken) > 0:
		return exercise.Mark{}, errors.New("the file has to load before it can be checked")
	case unmet == nil || unmet.Verdict == exercise.Unchecked:
		return exercise.Mark{}, errors.New("the goals are still being checked")
	default:
		return *unmet, nil
	}
}
