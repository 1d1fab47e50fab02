package lesson

import (
	"errors"
	"slices"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/debug/why"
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
	feedback      *Feedback

	// knownTitle is the title in the files titleOf, since the screen asks for it several times a frame.
	titleOf    *project.Loaded
	knownTitle string
}

// New starts to follow a session that has been set up.
func New(session *debug.Session) *Lesson {
	l := &Lesson{session: session}
	session.OnUserChange(func() {
		if l.Title() != "" {
			l.keepFirstPage()
		}
		l.experimenting = l.Title() != ""
	})
	return l
}

// Title is empty if the scenario is no lesson.
func (l *Lesson) Title() string {
	if files := l.session.Files(); files != l.titleOf {
		l.titleOf = files
		l.knownTitle = ""
		if i := slices.IndexFunc(files.SetUp(), is[scenario.Lesson]); i >= 0 {
			l.knownTitle = files.SetUp()[i].Command.(scenario.Lesson).Title
		}
	}
	return l.knownTitle
}

// keepFirstPage is called before the run leaves any page.
func (l *Lesson) keepFirstPage() {
	if !l.experimenting && len(l.later) == 0 {
		l.first = l.session.Branch()
	}
}

// Turn goes to the next page, given the learner's guess, which may be nil. If the learner is experimenting, it
// returns to the present page instead, and keeps the experiment for undo.
func (l *Lesson) Turn(meter *task.Meter, guess *engine.Outcome) (debug.Result, error) {
	page, _ := l.Page()
	switch {
	case page.Experimenting:
		return l.returnTo(meter, len(l.later))
	case page.Last:
		return debug.Result{}, errors.New("this is the end of the lesson")
	}
	l.keepFirstPage()
	l.feedback = nil
	logged := l.session.Run().Log().Position()
	ticks := l.session.Run().Machine().Ticks()
	result := l.followPage(meter)
	if !meter.Cancelled() {
		l.later = append(l.later, l.session.Branch())
		if page.Predict != 0 && guess != nil {
			l.feedback = l.judge(meter, page.Predict, *guess, l.session.Run().Machine().Ticks() != ticks)
		}
	}
	l.experimenting = meter.Cancelled()
	result.Entries = l.session.Run().Log().Since(logged)
	return result, nil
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

// judge compares a guess with what happened, and explains a wrong one from the real causes.
func (l *Lesson) judge(meter *task.Meter, node engine.NodeID, guess engine.Outcome, ticked bool) *Feedback {
	run := l.session.Run()
	feedback := &Feedback{Tree: run.Tree(), Node: node, Outcome: run.Machine().Outcome(node)}
	leftAlone := feedback.Outcome == engine.Unticked || !ticked && !run.Moment().InTick()
	guessFitsThat := guess == engine.Unticked || guess == engine.Did(engine.Running)
	feedback.LeftRunning = leftAlone && guessFitsThat && run.Machine().Status(node) == engine.Running
	feedback.Right = feedback.LeftRunning || guess == feedback.Outcome
	if feedback.Right {
		return feedback
	}
	result, _ := l.session.Do(meter, scenario.On(node, scenario.Why{}))
	if result.Answer == nil {
		return nil
	}
	const shown = 2
	links := result.Answer.Message.(why.Explanation).Links
	feedback.Why = links[:min(len(links), shown)]
	return feedback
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
