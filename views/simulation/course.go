package simulation

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"bttui/engine/debug"
	"bttui/engine/debug/lesson"
	syllabus "bttui/engine/debug/lesson/course"
	"bttui/engine/scenario"
	"bttui/engine/task"
	"bttui/engine/wording"
	"bttui/keymap"
	"bttui/views/ui"
)

// course takes a learner through a lesson. It turns their keys into operations, and lessonBox draws where they stand.
type course struct {
	ctx     *ui.Context
	session *debug.Session
	worker  *worker
	lesson  *lesson.Lesson
	checker *checker
	// sitting is nil unless the lesson was opened from a course.
	sitting *syllabus.Sitting

	// declined is set while the learner has put the page's question off.
	declined bool
	// rowsRead counts the rows of a long page that have been scrolled past.
	rowsRead int
	// view is the last that the lesson has asked for, or nil.
	view *scenario.View
	// remembered is set once the lesson has been marked as done.
	remembered bool
}

func newCourse(ctx *ui.Context, session *debug.Session, worker *worker, reloader *reloader, sitting *syllabus.Sitting) *course {
	return &course{
		ctx:     ctx,
		session: session,
		worker:  worker,
		lesson:  lesson.New(session),
		checker: &checker{session: session, reloader: reloader},
		sitting: sitting,
	}
}

func (c *course) isLesson() bool { return c.lesson.Title() != "" }

// isEdited reports whether the learner has changed their copy of the lesson.
func (c *course) isEdited() bool { return c.sitting != nil && c.sitting.IsEdited(c.session.Files()) }

// scopes returns the one that comes before the tree's own, if the page has keys.
func (c *course) scopes() []keymap.Scope {
	page, _ := c.lesson.Page()
	isAsking := !page.Experimenting && !c.worker.busy() && !c.declined
	switch {
	case isAsking && page.Question != nil && !c.checker.awaitsSolution(page):
		return []keymap.Scope{keymap.Quiz}
	case isAsking && page.Predict != 0 && !c.checker.awaitsSolution(page):
		return []keymap.Scope{keymap.Prediction}
	case page.Exercise != nil:
		return []keymap.Scope{keymap.Exercise}
	}
	return nil
}

// label returns the word in the footer for a key that answers a question.
func (c *course) label(binding keymap.Binding) string {
	switch binding.Action {
	case keymap.Guess:
		words := c.lesson.Phrase(scenario.PhraseName(binding.Outcome.String()))
		if c.ctx.Width < ui.SideBySideWidth {
			// The footer would otherwise drop the last of the answers.
			return strings.TrimPrefix(words, "is ")
		}
		return words
	case keymap.Pick:
		page, _ := c.lesson.Page()
		last := min(len(page.Question.Choices), len(binding.Keys)) - 1
		return fmt.Sprintf("… %s %s", binding.Keys[last], c.lesson.Phrase(scenario.PhraseChoose))
	case keymap.Decline:
		return c.lesson.Phrase(scenario.PhraseExperiment)
	default:
		return c.lesson.Phrase(scenario.PhraseShowMe)
	}
}

// press returns the operation that turns the page for a key or, if there is none to do, nil and a reply.
func (c *course) press(key ui.Key) (operation, ui.Reply) {
	page, isLesson := c.lesson.Page()
	if !isLesson {
		return nil, ui.Fail(errors.New("this scenario is no lesson"))
	}
	wasDeclined := c.declined
	c.declined = false
	switch binding := key.Binding; binding.Action {
	case keymap.Decline:
		c.declined = true
	case keymap.GiveHint:
		return nil, c.giveHint(page)
	case keymap.Guess:
		return c.turn(lesson.Guess(binding.Outcome)), ui.Reply{}
	case keymap.Pick:
		if pick := slices.Index(binding.Keys, key.Press.String()); pick < len(page.Question.Choices) {
			return c.turn(lesson.Pick(pick)), ui.Reply{}
		}
	case keymap.TurnBack:
		if c.rowsRead == 0 {
			return c.lesson.TurnBack, ui.Reply{}
		}
		c.rowsRead = 0
	default:
		return c.goOn(page, wasDeclined)
	}
	return nil, ui.Reply{}
}

// goOn does what the page's invitation has promised.
func (c *course) goOn(page lesson.Page, wasDeclined bool) (operation, ui.Reply) {
	switch fitted := c.fit(page); {
	case page.Experimenting:
	case fitted.hasMore:
		c.rowsRead += len(fitted.body)
		return nil, ui.Reply{}
	case c.checker.awaitsSolution(page):
		return c.showFailingRun(page)
	case page.Asks() && wasDeclined:
		// The question is asked again.
		return nil, ui.Reply{}
	case page.Last:
		return nil, ui.Reply{Show: ui.LessonsPage}
	}
	return c.turn(nil), ui.Reply{}
}

func (c *course) turn(answer lesson.Answer) operation {
	c.rowsRead = 0
	return func(meter *task.Meter) (debug.Result, error) { return c.lesson.Turn(meter, answer) }
}

func (c *course) giveHint(page lesson.Page) ui.Reply {
	if len(page.Exercise.Hints) == 0 {
		return ui.Fail(errors.New("this exercise has no hints"))
	}
	c.checker.hints = c.checker.hints%len(page.Exercise.Hints) + 1
	if c.fit(page).hasMore {
		// The hint is near the end of the page.
		c.rowsRead = len(c.body(page))
	}
	return ui.Reply{}
}

// showFailingRun puts the run of the first goal that fails on the screen, as an experiment.
func (c *course) showFailingRun(page lesson.Page) (operation, ui.Reply) {
	unmet, err := c.checker.firstUnmet(page)
	if err != nil {
		return nil, ui.Fail(err)
	}
	return func(meter *task.Meter) (debug.Result, error) {
		run, err := unmet.FailingRun(meter)
		if err != nil || meter.Cancelled() {
			return debug.Result{}, err
		}
		return c.lesson.Visit(meter, run)
	}, ui.Reply{}
}

func (c *course) rememberIfDone() ui.Reply {
	page, _ := c.lesson.Page()
	if c.sitting == nil || c.remembered || !page.Last || c.checker.awaitsSolution(page) {
		return ui.Reply{}
	}
	c.remembered = true
	sitting := c.sitting
	return ui.Background(ui.Writing, func() error { return sitting.Course.MarkDone(sitting.Lesson) }, func(err error) ui.Reply {
		if err != nil {
			c.ctx.Warn(fmt.Sprintf("This lesson cannot be remembered as done (%s).", err))
		}
		return ui.Reply{}
	})
}

// saysWhatHappened reports whether the narration stands in for the headline, on a screen whose panes need the rows.
func (c *course) saysWhatHappened() bool {
	const roomyHeight = 30
	page, isLesson := c.lesson.Page()
	isBusy := c.worker.busy() || c.session.Run().Raised() != nil
	return isLesson && !page.Experimenting && c.ctx.Height < roomyHeight && !isBusy
}

// withoutRepeat takes from a headline the sentences that the reply to a wrong guess has just given.
func (c *course) withoutRepeat(headline string) string {
	page, _ := c.lesson.Page()
	if page.Feedback == nil || page.Feedback.Did == nil || page.Experimenting {
		return headline
	}
	did := page.Feedback.Did
	for _, link := range did.Why {
		headline = strings.Replace(headline, wording.Link(did.Tree, link), "", 1)
	}
	return strings.Join(strings.Fields(headline), " ")
}

// follow is told when the page or the files may have changed. It has an exercise checked, and a finished lesson
// remembered. A view that the learner has chosen stays until the lesson changes its own.
func (c *course) follow(setView func(ui.View)) ui.Reply {
	page, _ := c.lesson.Page()
	if page.View != nil && (c.view == nil || *page.View != *c.view) {
		c.view = page.View
		view := ui.Outline
		if page.View.Diagram {
			view = ui.Diagram
		}
		setView(view)
	}
	return c.checker.follow(page, c.rememberIfDone).And(c.rememberIfDone())
}

// turnPage does a key of a lesson.
func (s *Simulation) turnPage(key ui.Key) ui.Reply {
	turn, reply := s.course.press(key)
	if turn == nil {
		return reply
	}
	s.workspace.Outline.Following = true
	return s.command(scenario.Tick{}, turn)
}

// startAfresh gives the learner the exercise's own tree again, and keeps theirs.
func (s *Simulation) startAfresh() ui.Reply {
	sitting := s.course.sitting
	if sitting == nil {
		return ui.Fail(errors.New("there is no original: this is the lesson's own file, and not a copy that bttui learn has made"))
	}
	type reset struct {
		setAside []string
		err      error
	}
	return ui.Background(ui.Writing, func() reset {
		setAside, err := sitting.StartAfresh()
		return reset{setAside: setAside, err: err}
	}, func(done reset) ui.Reply {
		if done.err == nil && len(done.setAside) == 0 {
			return ui.Fail(errors.New("this is the original tree already"))
		}
		s.course.checker.setAside = done.setAside
		return ui.Fail(done.err).And(s.Reload())
	})
}
