// Package lesson follows a scenario a page at a time. A page is some commands, the narration after them, and perhaps
// an exercise, or a question that leads to the next page. The learner can experiment at any time, and come back.
package lesson

import (
	"slices"

	"bttui/engine"
	"bttui/engine/scenario"
)

// Page is where a lesson stands.
type Page struct {
	Title         string
	Number, Count int
	// Narration has a paragraph for each line. One may be empty.
	Narration []string
	// Feedback is the reply to the answer that led to this page, or nil.
	Feedback *Feedback
	// Exercise is nil unless the page sets one.
	Exercise *Exercise
	// Next is the lines with which the next page changes or moves the run.
	Next []scenario.Line
	// Predict is the node whose outcome after those lines the learner should guess, or 0.
	Predict engine.NodeID
	// Question is nil unless the next page begins with one.
	Question *Question
	// Show is the node to select, or 0.
	Show engine.NodeID
	// View is how to draw the tree, or nil if the lesson has not said.
	View *scenario.View
	// Experimenting is set if the learner has changed or moved the run since the page was turned.
	Experimenting bool
	// BeforeExercise is set if the lesson's first exercise is on a later page.
	BeforeExercise bool
	Last           bool

	// because is the teacher's reply to a guess, or empty.
	because string
}

// Asks reports whether the page ends in a question of either sort.
func (p Page) Asks() bool { return p.Predict != 0 || p.Question != nil }

// Exercise is what a learner is to make true of the tree.
type Exercise struct {
	Goals []scenario.Goal
	Hints []scenario.Hint
}

// Page returns the present page. It reports false if the scenario is no lesson.
func (l *Lesson) Page() (Page, bool) {
	if l.Title() == "" {
		return Page{}, false
	}
	lines := l.session.Files().Scenario
	done := l.linesDone()
	page := Page{
		Title:          l.Title(),
		Number:         1,
		Count:          1,
		Feedback:       l.feedback,
		Experimenting:  l.experimenting,
		BeforeExercise: slices.IndexFunc(lines, scenario.IsA[scenario.Exercise]) >= done,
		Last:           done == len(lines),
	}
	began := 0
	for from := len(l.session.Files().SetUp()); from < len(lines); from = pageEnd(lines, from) {
		page.Count++
		if from < done {
			page.Number = page.Count
			began = from
		}
	}
	// An edit may have taken a node away, and with it the selection or the question.
	for _, line := range slices.Backward(lines[:done]) {
		if scenario.IsA[scenario.Show](line) {
			page.Show, _ = l.session.Finder().One(line.Node)
			break
		}
	}
	if views := scenario.CommandsIn[scenario.View](lines[:done]); len(views) > 0 {
		page.View = &views[len(views)-1]
	}
	page.read(lines[began:done])
	l.lookAhead(&page, lines[done:pageEnd(lines, done)])
	return page, true
}

// read takes in the page's own lines.
func (p *Page) read(lines []scenario.Line) {
	for _, line := range lines {
		switch command := line.Command.(type) {
		case scenario.Say:
			p.Narration = append(p.Narration, command.Text)
		case scenario.Exercise:
			p.Narration = append(p.Narration, command.Task)
			p.Exercise = &Exercise{Goals: scenario.CommandsIn[scenario.Goal](lines), Hints: scenario.CommandsIn[scenario.Hint](lines)}
		}
	}
}

// lookAhead takes in the lines of the page after.
func (l *Lesson) lookAhead(page *Page, lines []scenario.Line) {
	page.Question = questionIn(lines)
	for _, line := range lines {
		switch command := line.Command.(type) {
		case scenario.Predict:
			page.Predict, _ = l.session.Finder().One(line.Node)
		case scenario.Because:
			page.because = joinSentences(page.because, command.Text)
		case scenario.Say:
		default:
			isExpectation := line.Is(scenario.Check) && line.Is(scenario.Inspects)
			if !isExpectation && !line.Is(scenario.FileOnly) {
				page.Next = append(page.Next, line)
			}
		}
	}
}

// pageEnd returns the index of the line after the page that begins at from.
func pageEnd(lines []scenario.Line, from int) int {
	// A page has begun once it has a line that does more than choose what is shown.
	var begun, narrated bool
	for i := from; i < len(lines); i++ {
		switch lines[i].Command.(type) {
		case scenario.Say:
			narrated = true
		case scenario.NewPage, scenario.Predict, scenario.Question:
			if begun {
				return i
			}
		case scenario.Exercise:
			if narrated {
				return i
			}
			return i + 1 + scenario.ExerciseLength(lines[i+1:])
		default:
			if narrated {
				return i
			}
		}
		onlyChooses := lines[i].Is(scenario.FileOnly) && !lines[i].Is(scenario.Moves) || scenario.IsA[scenario.NewPage](lines[i])
		begun = begun || !onlyChooses
	}
	return len(lines)
}
