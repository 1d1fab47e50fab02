package lesson

import (
	"errors"
	"slices"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/project"
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/task"
)

// Lesson is a learner's place in a session's scenario. The scenario may become a lesson, or cease to be one, on any
// reload.
type Lesson struct {
	session *debug.Session
	// first is the run at the first page, once the learner has left that, and later is the run at each page after it.
	first         debug.Branch
	later         []debug.Branch
	experimenting bool
	// leftAfter counts the lines after the set-up that had been done when the experiment began.
	leftAfter int
	feedback  *Feedback

	// knownTitle is the title in the files titleOf, since the screen asks for it several times a frame.
	titleOf    *project.Loaded
	knownTitle string
}

// New starts to follow a session that has been set up.
func New(session *debug.Session) *Lesson {
	l := &Lesson{session: session}
	session.OnUserChange(func() {
		if l.Title() != "" {
			l.leavePage()
		}
		l.experimenting = l.Title() != ""
	})
	return l
}

// Title is empty if the scenario is no lesson.
func (l *Lesson) Title() string {
	if files := l.session.Files(); files != l.titleOf {
		l.titleOf = files
		l.knownTitle = TitleIn(files.SetUp())
	}
	return l.knownTitle
}

// TitleIn returns the title that some lines give a lesson, or "".
func TitleIn(lines []scenario.Line) string {
	if titles := scenario.CommandsIn[scenario.Lesson](lines); len(titles) > 0 {
		return titles[0].Title
	}
	return ""
}

// Phrase returns some of the words round the lesson, as its author wants them.
func (l *Lesson) Phrase(name scenario.PhraseName) string {
	for _, line := range slices.Backward(l.session.Files().Scenario) {
		if phrase, translates := line.Command.(scenario.Phrase); translates && phrase.Name == name {
			return phrase.Text
		}
	}
	return scenario.EnglishPhrases[name]
}

// leavePage is called before the run leaves any page.
func (l *Lesson) leavePage() {
	if l.experimenting {
		return
	}
	l.leftAfter = l.session.LinesDone() - len(l.session.Files().SetUp())
	if len(l.later) == 0 {
		l.first = l.session.Branch()
	}
}

// linesDone counts the scenario's lines up to the end of the present page. An experiment stays on its page, even if it
// restarts the run.
func (l *Lesson) linesDone() int {
	if files := l.session.Files(); l.experimenting {
		return min(len(files.SetUp())+l.leftAfter, len(files.Scenario))
	}
	return l.session.LinesDone()
}

// Turn goes to the next page, given the learner's answer, which may be nil. If the learner is experimenting, it
// returns to the present page instead, and keeps the experiment for undo.
func (l *Lesson) Turn(meter *task.Meter, answer Answer) (debug.Result, error) {
	page, _ := l.Page()
	switch {
	case page.Experimenting:
		return l.returnTo(meter, len(l.later))
	case page.Last:
		return debug.Result{}, errors.New("this is the end of the lesson")
	}
	l.leavePage()
	l.feedback = nil
	logged := l.session.Run().Log().Position()
	ticks := l.session.Run().Machine().Ticks()
	result := l.followPage(meter)
	if !meter.Cancelled() {
		l.later = append(l.later, l.session.Branch())
		switch guess, guessed := answer.(Guess); {
		case page.Question != nil:
			l.feedback = page.Question.judge(answer)
		case page.Predict != 0 && guessed:
			l.feedback = l.judgeGuess(meter, page, engine.Outcome(guess), l.session.Run().Machine().Ticks() != ticks)
		}
	}
	l.experimenting = meter.Cancelled()
	result.Entries = l.session.Run().Log().Since(logged)
	return result, nil
}

// TurnToExercise goes on to the page of the first exercise, without the questions on the way.
func (l *Lesson) TurnToExercise(meter *task.Meter) (result debug.Result, err error) {
	for err == nil && !meter.Cancelled() && l.session.Run().Question() == 0 {
		if page, _ := l.Page(); !page.BeforeExercise {
			break
		}
		result, err = l.Turn(meter, nil)
		// What the pages on the way expect was written for another tree.
		result.Answer = nil
	}
	l.feedback = nil
	return result, err
}

// Visit shows another run of the same files, as an experiment on the present page.
func (l *Lesson) Visit(meter *task.Meter, run debug.Branch) (debug.Result, error) {
	l.leavePage()
	here := l.session.Branch()
	run.SetUp = here.SetUp
	run.Followed = here.Followed
	result, err := l.session.Switch(meter, run, l.experimenting)
	l.experimenting = l.experimenting || err == nil && !meter.Cancelled()
	return result, err
}

// followPage does the lines of the next page, or those up to a leaf's question. Its answer is the last of them that
// failed, if any did.
func (l *Lesson) followPage(meter *task.Meter) (result debug.Result) {
	end := pageEnd(l.session.Files().Scenario, l.session.LinesDone())
	for l.session.LinesDone() < end && l.session.Run().Question() == 0 && !meter.Cancelled() {
		next, err := l.session.Follow(meter)
		switch {
		case err != nil:
			result.Answer = &replay.LogEntry{Message: replay.Refused{Err: err}}
		case next.Answer != nil && next.Answer.IsFailure():
			result.Answer = next.Answer
		}
	}
	return result
}

// TurnBack returns to the page before.
func (l *Lesson) TurnBack(meter *task.Meter) (debug.Result, error) {
	if len(l.later) == 0 && !l.experimenting {
		return debug.Result{}, errors.New("there is no earlier page")
	}
	return l.returnTo(meter, max(len(l.later)-1, 0))
}

// returnTo plays the run again as it was after that many pages had been turned.
func (l *Lesson) returnTo(meter *task.Meter, turned int) (debug.Result, error) {
	wanted := l.first
	if turned > 0 {
		wanted = l.later[turned-1]
	}
	result, err := l.session.Switch(meter, wanted, l.experimenting)
	if err == nil && !meter.Cancelled() {
		l.later = l.later[:turned]
		l.experimenting = false
		l.feedback = nil
	}
	return result, err
}
