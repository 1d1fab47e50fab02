package simulation

import (
	"errors"
	"fmt"
	"strings"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/debug/lesson"
	"bttui/engine/task"
	"bttui/engine/wording"
	"bttui/keymap"
	"bttui/views/text"
	"bttui/views/ui"
)

// course shows a lesson, and takes the learner's keys.
type course struct {
	ctx     *ui.Context
	session *debug.Session
	worker  *worker
	lesson  *lesson.Lesson
	// declined is set while the learner has put the page's question off.
	declined bool
}

func newCourse(ctx *ui.Context, session *debug.Session, worker *worker) *course {
	return &course{ctx: ctx, session: session, worker: worker, lesson: lesson.New(session)}
}

func (c *course) isLesson() bool { return c.lesson.Title() != "" }

// isAsking reports whether the keys are answering the lesson's question.
func (c *course) isAsking() bool {
	page, _ := c.lesson.Page()
	return page.Predict != 0 && !page.Experimenting && !c.worker.busy() && !c.declined
}

// press returns the operation that turns the page for a key or, if there is none to do, nil and a reply.
func (c *course) press(binding keymap.Binding) (operation, ui.Reply) {
	page, isLesson := c.lesson.Page()
	wasDeclined := c.declined
	c.declined = binding.Action == keymap.Decline
	var guess *engine.Outcome
	switch {
	case !isLesson:
		return nil, ui.Fail(errors.New("this scenario is no lesson"))
	case binding.Action == keymap.Decline:
		return nil, ui.Reply{}
	case binding.Action == keymap.TurnBack:
		return c.lesson.TurnBack, ui.Reply{}
	case binding.Action == keymap.Guess:
		guess = &binding.Outcome
	case page.Experimenting:
	case page.Predict != 0 && wasDeclined:
		// The question is asked again.
		return nil, ui.Reply{}
	case page.Last:
		return nil, ui.Reply{Show: ui.LessonsPage}
	}
	return func(meter *task.Meter) (debug.Result, error) { return c.lesson.Turn(meter, guess) }, ui.Reply{}
}

// saysWhatHappened reports whether the narration stands in for the headline, on a screen whose panes need the rows.
func (c *course) saysWhatHappened() bool {
	const roomyHeight = 30
	page, isLesson := c.lesson.Page()
	return isLesson && !page.Experimenting && c.ctx.Height < roomyHeight && !c.worker.busy() && c.session.Run().Raised() == nil
}

// box draws the narration, in at most half of the screen. It is at least a few rows high, so that the panes hold still.
func (c *course) box() []text.Row {
	const leastRows, borderRows, widest = 4, 2, 110
	page, isLesson := c.lesson.Page()
	most := c.ctx.Height/2 - 1
	if !isLesson || most <= borderRows {
		return nil
	}
	t := c.ctx.Theme
	wrap := func(row text.Row) (rows []text.Row) {
		for _, part := range row.Wrap(min(c.ctx.Width-4, widest), 0) {
			rows = append(rows, text.Spaces(1).Join(part))
		}
		return rows
	}
	var rows []text.Row
	if feedback := page.Feedback; feedback != nil {
		style := t.Notice
		if feedback.Right {
			style = t.Outcomes[engine.Success]
		}
		rows = wrap(text.New(style, wording.Feedback(feedback)))
	}
	if len(page.Narration) > 0 {
		rows = append(rows, wrap(text.New(text.Plain, strings.Join(page.Narration, " ")))...)
	}
	for len(rows) < leastRows {
		rows = append(rows, nil)
	}
	// If not all of it fits, the invitation matters most.
	invitation := wrap(c.invitation(page))
	room := max(most-borderRows-len(invitation), 0)
	rows = append(rows[:min(len(rows), room)], invitation...)
	place := text.New(t.Dim, fmt.Sprintf("%d of %d", page.Number, page.Count))
	return t.Box(page.Title, place, rows, c.ctx.Width, min(len(rows)+borderRows, most))
}

// invitation says what the learner can do next.
func (c *course) invitation(page lesson.Page) text.Row {
	t := c.ctx.Theme
	enter := c.ctx.KeyRow(keymap.FollowScenario)
	var steps []string
	for _, line := range page.Next {
		steps = append(steps, wording.ForLearner(line))
	}
	next := strings.Join(steps, " › ")
	switch {
	case page.Experimenting:
		return text.New(t.Dim, "You are experimenting. ").Join(enter).Add(t.Dim, " returns to the lesson.")
	case page.Predict != 0 && c.declined:
		return text.New(t.Dim, "Experiment as you like. ").Join(enter).Add(t.Dim, " asks the question again.")
	case page.Predict != 0:
		question := "what will " + c.session.Built().Called(page.Predict) + " do?"
		return text.New(t.Dim, "Next: ").Add(t.Data, next).Add(t.Dim, ". ").Add(t.Key, "Predict: ").Add(t.Bold, question)
	case page.Last:
		return text.New(t.Dim, "The end. ").Join(enter).Add(t.Dim, " lists the lessons; any other key experiments.")
	case next == "":
		return enter.Add(t.Dim, " goes on.")
	}
	return enter.Add(t.Dim, " goes on: ").Add(t.Data, next)
}
